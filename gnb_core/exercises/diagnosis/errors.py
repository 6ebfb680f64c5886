"""Python's errors in plain words, at the learner's own line."""

import builtins
import difflib
import linecache
import re
import traceback
from dataclasses import dataclass, field
from keyword import iskeyword
from numbers import Real
from types import FrameType, ModuleType
from typing import Any

from gnb_core.exercises.attempt import arguments_of, exercise_name
from gnb_core.exercises.compare import plain
from gnb_core.exercises.diagnosis.error_words import (
    ASIDES,
    ERRORS,
    IMPORTS,
    NONE_FROM,
    ROW,
    SYNTAX,
    TYPES,
)
from gnb_core.exercises.lessons import TASKS
from gnb_core.exercises.showing import kind, shown

Evidence = tuple[tuple[str, str], ...]


@dataclass
class _Place:
    """The last of the learner's own lines that ran before an error.

    names: all that the line can see. own: those of them that are the function's own.
    cell: the text of the whole cell.
    helper: the frame of another exercise's function, if the line called it and it failed.
    library: the same, for any other function that is written in Python.
    """

    number: int = 0
    text: str = ""
    names: dict[str, Any] = field(default_factory=dict)
    own: dict[str, Any] = field(default_factory=dict)
    cell: str = ""
    helper: FrameType | None = None
    library: FrameType | None = None

    @property
    def code(self) -> str:
        return re.sub(r"""(["']).*?\1|#.*""", "''", self.text)

    def calls(self, name: str) -> bool:
        return bool(re.search(rf"(?<![\w.]){name}\(", self.code))

    @property
    def values(self) -> dict[str, Any]:
        """The variables that the line reads."""
        read = re.sub(r"^[\w, ]+=(?!=)|^for .*? in ", "", self.code)
        words = re.findall(r"(?<![\w.])[A-Za-z_]\w*", read)
        return {
            word: self.names[word] for word in words if word in self.names and not iskeyword(word)
        }


def explain_error(error: BaseException, home: Any = None) -> str:
    """What the error means, and what to do. `home` is the namespace of the learner's code."""
    if isinstance(error, SyntaxError):
        advice = _first_rule(SYNTAX, f"{error.msg} @ {(error.text or '').strip()}")
        return f"Python cannot read line {error.lineno or 1}, so nothing ran. {advice}"
    place, text = _place(error, home), f"{type(error).__name__}: {error}"
    words = (
        _in_helper(place)
        or _unknown_name(error, place)
        or _wrong_call(text)
        or _wrong_variable(text, place)
        or _in_library(error, place)
        or _text_for_number(text, place)
        or _first_rule(ERRORS, f"{text} @ {place.code}".replace("\n", " "))
    )
    held = " ".join(kind(value, depth=3) for value in (place.values | place.own).values())
    return without_asides(words, f"{held} {place.cell}")


def without_asides(words: str, context: str) -> str:
    """Leave out the sentences about things that the learner's code and variables do not have."""
    for aside, sign in ASIDES.items():
        words = words if re.search(sign, context) else words.replace(f" {aside}", "")
    return words


def is_setup_error(error: BaseException | None, solution: str) -> bool:
    """Whether the error is only about an import, or a function that the solution fetches too."""
    name = (error.name or "") if type(error) is NameError else ""
    is_fetched = name in TASKS and bool(re.search(rf"\b{name}\(", solution))
    return is_fetched or "import " in IMPORTS.get(name, "") or isinstance(error, ImportError)


def error_evidence(error: BaseException, home: Any = None) -> Evidence:
    """The learner's line, what its variables held, and Python's own words."""
    if isinstance(error, SyntaxError):
        line = (f"Your line {error.lineno or 1}", (error.text or "").strip())
        return line, ("Error", f"{type(error).__name__}: {error.msg}")
    place = _place(error, home)
    lines = [(f"Your line {place.number}", place.text)] if place.text else []
    lines += variables(place.values)
    if place.helper:
        lines.append(("Your call", call(place.helper.f_code.co_name, arguments_of(place.helper))))
    return *lines, ("Error", f"{type(error).__name__}: {error}"[:300])


def variables(values: dict[str, Any]) -> list[tuple[str, str]]:
    """A line of evidence for each variable that holds data."""
    return [
        (
            f"Your variable {name}",
            f"{shown(value, 100)} ({'no value' if value is None else kind(value, depth=0)})",
        )
        for name, value in values.items()
        if name.isidentifier() and not callable(value) and not isinstance(value, ModuleType)
    ][:6]


def call(name: str, arguments: dict[str, Any]) -> str:
    """A call as Python text."""
    return f"{name}({', '.join(f'{key}={shown(value)}' for key, value in arguments.items())})"


def _place(error: BaseException, home: Any) -> _Place:
    place, inside = _Place(), set[str]()
    for frame, number in traceback.walk_tb(error.__traceback__):
        name, module = frame.f_code.co_qualname, str(frame.f_globals.get("__name__"))
        is_own = frame.f_globals is home and not module.startswith("gnb_core.")
        if exercise_name(frame) and place.number and (not is_own or inside - {name}):
            place.helper = frame
            break
        if is_own:
            inside |= {name} & TASKS.keys()
            # A comprehension's frame sees the variables of the function around it.
            around = place.own if frame.f_code.co_name.startswith("<") else {}
            own = {} if frame.f_locals is home else around | dict(frame.f_locals)
            text = linecache.getline(frame.f_code.co_filename, number).strip()
            # From Python 3.12, a comprehension's variables are gone once it has failed.
            gone = set(frame.f_code.co_varnames) - own.keys()
            if not name.endswith(">"):
                gone |= set(re.findall(r"\w+", " ".join(re.findall(r" for (.+?) in ", text))))
            names = {k: v for k, v in (vars(builtins) | home | own).items() if k not in gone}
            cell = "".join(linecache.getlines(frame.f_code.co_filename))
            place = _Place(number, text, names, own, cell)
        elif place.number and not place.library:
            place.library = frame
    return place


def _first_rule(rules: dict[str, str], text: str) -> str:
    """The words of the first rule that matches. Each table's last rule matches anything."""
    found, words = next((m, rules[sign]) for sign in rules if (m := re.search(sign, text)))
    groups = [group or "" for group in found.groups()]
    return words.format(*groups, a=[TYPES.get(name, f"a `{name}`") for name in groups])


def wrong_argument(name: str, given: dict[str, Any], code: str, describe: Any = None) -> str | None:
    """Say so if a call in `code` gives an exercise's function a value of the wrong form."""
    task, describe = TASKS[name], describe or _nesting
    for position, value in enumerate(list(given.values())[: len(task.parameters)]):
        examples = [case[position] for case in task.cases]
        if describe(value) not in map(describe, examples) and plain(value) not in ([], {}):
            which = ["first", "second", "third", "fourth"][position] + " " if len(given) > 1 else ""
            needs = kind(examples[0], depth=int(_nesting(examples[0]) == "list "))
            has_class = needs == "a list of numbers" and "text" in kind(value)
            return (
                f"In {_typed_call(name, code)}, the {which}argument is `{shown(value, 50)}`. "
                f"`{name}` needs {needs} there, such as "
                f"`{shown(examples[0], 90)}`.{f' {ROW}' * has_class}"
            )
    return None


def _typed_call(name: str, code: str) -> str:
    """The learner's call of a function, if the code has exactly one."""
    calls = re.findall(rf"(?<!def )\b{name}\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)", code)
    return f"`{calls[0]}`" if len(calls) == 1 else f"your call of `{name}`"


def _nesting(value: Any, depth: int = 4) -> str:
    """The containers around a value's first item, such as "dict list"."""
    value = plain(value)
    if not isinstance(value, list | dict) or not depth:
        return ""
    items = list(value.values()) if isinstance(value, dict) else value
    return f"{type(value).__name__} {_nesting(items[0], depth - 1) if items else ''}"


def _in_helper(place: _Place) -> str | None:
    if not place.helper:
        return None
    name, given = place.helper.f_code.co_name, arguments_of(place.helper)
    words = wrong_argument(name, given, place.text, lambda x: kind(x).replace("tuple", "list"))
    return words or (
        f"There was an error inside {_typed_call(name, place.text)}, which cannot use the values "
        "that it got. They are shown below."
    )


def _in_library(error: BaseException, place: _Place) -> str | None:
    """The rules describe the learner's own line, so they are untrue of a line in other code."""
    is_about_code = isinstance(error, AttributeError | LookupError | ZeroDivisionError | TypeError)
    if (
        not place.library
        or not is_about_code
        or re.search(r"[Ss]eed|Rational|Cannot cast", str(error))
    ):
        return None
    name = place.library.f_code.co_name
    if name == "__getattr__":  # the learner's own dot
        return None
    if name.startswith("_"):  # a class, or an operator
        name = place.library.f_code.co_qualname.partition(".")[0]
    typed = _typed_call(name, place.text)
    return f"There was an error inside {typed}, which cannot use the value that it got."


def _unknown_name(error: BaseException, place: _Place) -> str | None:
    name = error.name if type(error) is NameError else None
    if not name or "free variable" in str(error):  # the function makes that one further down
        return None
    start = f"Python does not know the name `{name}`."
    if name in IMPORTS:
        return f"{start} {IMPORTS[name]}"
    for cut in range(1, len(name)):
        if all(isinstance(place.own.get(part), Real) for part in (name[:cut], name[cut:])):
            return f"{start} To multiply, write the `*`: `{name[:cut]} * {name[cut:]}`."
    close = difflib.get_close_matches(name.lower(), place.own, 1, 0.8)
    if name in TASKS and (place.calls(name) or not place.code):
        other = f" Or did you mean your variable `{close[0]}`?" if close else ""
        fetch = f'`{name} = gnb.use("{name}")`'
        return f"This notebook has no `{name}` yet. If you need it, fetch it with {fetch}.{other}"
    known = [key for key, value in place.names.items() if callable(value)]
    is_called = place.calls(name)
    if close := difflib.get_close_matches(name, known, 1, 0.78) if is_called else close:
        start += f" A name with a similar spelling is `{close[0]}`."
        is_item = close[0] == f"{name}s" and isinstance(place.own.get(close[0]), list)
        return start + f" To take one item at a time, loop with `for {name} in {name}s:`." * is_item
    if is_called:
        return f"{start} No function has that name here."
    is_compared = re.search(rf"(== ?|!= ?|count\(){name}\b", place.code)
    quotes = f' If you mean the word itself, put it in quotes: `"{name}"`.' if is_compared else ""
    start += _own_variables(place)
    return f"{start} To use `{name}`, give it a value before this line.{quotes}"


def _own_variables(place: _Place) -> str:
    own = ", ".join(f"`{key}`" for key in place.own if key.isidentifier())
    return f" Your function has these variables to work with: {own}." if own else ""


def _wrong_call(text: str) -> str | None:
    found = re.match(r"TypeError: (\w+)\(\) (missing|takes|got)", text)
    if not found or found[1] not in TASKS:
        return None
    task = TASKS[found[1]]
    return (
        f"Your call of `{task.name}` does not match its arguments. Call it as "
        f"`{task.header[4:-1]}`, with one value for each name, in that order."
    )


def _wrong_variable(text: str, place: _Place) -> str | None:
    """Name the variable that is to blame, where the error's type shows which it is."""
    for name, value in place.values.items():
        if isinstance(value, ModuleType):
            continue
        is_called = place.calls(name)
        is_to_blame = re.search(rf"\b{type(value).__name__}\b", text)
        if value is None and is_to_blame:
            return f"`{name}` is `None`, which means no value. {NONE_FROM}"
        if is_called and is_to_blame and "not callable" in text:
            return _not_a_function(name, value, place)
        if callable(value) and is_to_blame and not is_called and not isinstance(value, type):
            if name in place.own:
                return (
                    f"`{name}` holds a function, and not its answer. In the line that sets "
                    f"`{name}`, put round brackets after the function's name."
                )
            if name not in TASKS and re.search(rf"\bin {name} *[]:)}}]", place.code):
                return f"`{name}` is a function, so it has no items.{_own_variables(place)}"
            use = TASKS[name].header[4:-1] if name in TASKS else f"{name}(...)"
            return (
                f"`{name}` is a function, but this line uses it as a value. To get its answer, "
                f"call it with round brackets: `{use}`. If you meant a variable, check its name."
            )
    return None


def _not_a_function(name: str, value: Any, place: _Place) -> str:
    start = f"`{name}` holds {kind(value, depth=0)} here, so `{name}(...)` cannot call it."
    if not hasattr(builtins, name) and name not in TASKS:
        if hasattr(value, "__len__"):
            return f"{start} To take an item out of it, use square brackets: `{name}[...]`."
        return f"{start} To multiply, write the `*`: `{name} * (...)`."
    start += f" A variable has taken the name of the function `{name}`."
    if name in place.own:
        return f"{start} Give the variable another name."
    back = f'{name} = gnb.use("{name}")' if name in TASKS else f"del {name}"
    return f"{start} It is outside your function. Rename it, then run `{back}` once in a new cell."


def _text_for_number(text: str, place: _Place) -> str | None:
    """Name a variable that holds text where the line calculates with it."""
    if not re.search(r"operand.*'str'|instances of.*'str'|number, not str|multiply seq", text):
        return None
    sign = r"(?:[-+*/<>]=?|\*\*)"
    for name, value in reversed(place.values.items()):
        in_sum = rf"{sign} *{name}\b(?![.[(])|\b{name} *{sign}|(log|sqrt|exp)\({name}\)"
        if isinstance(value, str) and re.search(in_sum, place.code):
            start = f"`{name}` holds the text `{shown(value, 30)}`, but this line needs a number."
            for other, held in place.own.items():
                if isinstance(held, dict) and isinstance(held.get(value), Real):
                    return (
                        f"{start} That text is a key of `{other}`, and `{other}[{name}]` gives "
                        "its value. Keep keys and numbers in separate variables."
                    )
            is_number = re.fullmatch(r"-?[\d.]+", value)
            return f"{start} `float({name})` makes it one." if is_number else f"{start} {ROW}"
    return None
