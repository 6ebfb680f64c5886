"""Cut text into words."""

import re
import unicodedata

# Accents and the vowel signs of many scripts are "marks", which \w alone would cut a word at.
MARKS = "".join(c for c in map(chr, range(0x300, 0x2000)) if unicodedata.category(c)[0] == "M")
WORD = re.compile(rf"\w[\w{MARKS}]*")
LETTER = re.compile(rf".[{MARKS}]*")
# Scripts with no spaces between words: Thai and Lao, Burmese, Khmer, Japanese kana and Chinese.
UNSPACED = re.compile(
    "([\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u31f0-\u31ff"
    "\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]+)"
)


def runs(text: str) -> list[str]:
    """The runs of letters and digits in a text, in lower case."""
    return WORD.findall(unicodedata.normalize("NFC", text.lower()))


def words(text: str) -> list[str]:
    """The words of a text: runs of letters and digits, in lower case.

    Chinese, Japanese and Thai put no spaces between words. There, each character counts as a word,
    and so does each pair of neighbours.

    >>> words("Win a FREE phone, today!")
    ['win', 'a', 'free', 'phone', 'today']
    >>> words("USB很好用")
    ['usb', '很', '好', '用', '很好', '好用']
    """
    if text.isascii() or not UNSPACED.search(text):
        return runs(text)
    found = []
    for piece in (piece for run in runs(text) for piece in UNSPACED.split(run) if piece):
        letters = LETTER.findall(piece) if UNSPACED.match(piece) else [piece]
        found += [*letters, *map(str.__add__, letters, letters[1:])]
    return found


def word_count(text: object) -> float:
    """About how many words a value has. Where no space divides them, two characters make one."""
    if not isinstance(text, str):
        return 0
    return max(len(text.split()), sum(map(len, UNSPACED.findall(text))) / 2)
