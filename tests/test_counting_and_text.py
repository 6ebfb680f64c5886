"""The pictures and exercises of lessons 09 and 10."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import precision_score, recall_score

import gnb_core as gnb
from gnb_core.exercises.checker import Outcome, judge
from gnb_core.exercises.lessons import TASKS
from gnb_core.plots.style import percent

QUICK = settings(max_examples=40, derandomize=True, deadline=None)
DAY = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "wind": "strong"}
INBOX = pd.DataFrame(
    {
        "subject": ["free prize free", "free free offer", "free cash", "free lunch today"],
        "label": ["spam", "spam", "spam", "ham"],
    }
)


def written(picture):
    """The labels that move, in the order in which they were made."""
    texts = [text for axes in picture.figure.axes for text in axes.texts if text.get_animated()]
    return [text.get_text() for text in texts if text.get_text()]


def text_model(table, alpha=1):
    return gnb.NaiveBayes(kinds="text", alpha=alpha).fit(table[["subject"]], table["label"])


def test_tennis_shows_the_textbook_fractions():
    live = gnb.widgets.counted_posterior(gnb.load("tennis"), "play", DAY)
    no = ["5/14", "3/5", "1/5", "4/5", "3/5", "0.02057", "79.5%"]
    yes = ["9/14", "2/9", "3/9", "3/9", "3/9", "0.00529", "20.5%"]
    assert written(live.picture) == [*DAY.values(), *no, *yes]
    live.controls["alpha"].value = 1
    assert written(live.picture)[4:11] == ["5/14", "4/8", "2/8", "5/7", "4/7", "0.01822", "72.0%"]


@pytest.mark.parametrize("alpha", [0, 1, 30])
@pytest.mark.parametrize("name", ["fruit", "votes"])
def test_counted_posteriors_are_the_models_for_every_row(name, alpha):
    table = gnb.load(name).iloc[:, -4:]
    X, target = table.iloc[:, :-1], table.columns[-1]
    model = gnb.NaiveBayes(alpha=alpha).fit(X, table[target])
    picture = gnb.plots.counted_posterior(table, target)
    for values in product(*([*X[feature].dropna().unique(), None] for feature in X)):
        row = dict(zip(X, values, strict=True))
        shown = [text for text in written(picture.at(alpha=alpha, **row)) if text.endswith("%")]
        shares = [float(text.strip("<>%")) / 100 for text in shown]
        assert shares == pytest.approx(model.posterior(row).tolist(), abs=0.001)


def test_a_row_that_every_class_rules_out_says_so_until_alpha_rises():
    row = {"outlook": "overcast", "wind": "strong"}
    live = gnb.widgets.counted_posterior(gnb.load("tennis").head(3), "play", row)
    assert "rules out every class" in live.caption.value
    assert written(live.picture).count("0/0") == 2
    live.controls["alpha"].value = 1
    assert "Most probable: no" in live.caption.value


def test_a_class_with_no_values_is_not_ruled_out():
    table = pd.DataFrame({"x": ["u", "v", None], "y": ["a", "a", "b"]})
    assert written(gnb.plots.counted_posterior(table, "y").at(x="u"))[-1] == "33.3%"


@pytest.fixture(scope="module")
def spam():
    table = gnb.load("spam")
    model = text_model(table)
    return table, model, gnb.widgets.word_pulls(model)


def test_pulls_follow_the_typed_order_and_add_up():
    picture = gnb.plots.word_pulls(text_model(INBOX)).at(line="Today: FREE free lunch, free zebra")
    assert written(picture)[4:] == [
        *("(the prior)", "+1.10", "today", "−1.13", "free × 3", "+1.97"),
        *("lunch", "−1.13", "(total)", "+0.80"),
    ]
    assert "69.0%" in picture.caption and "left out: zebra." in picture.caption


@pytest.mark.filterwarnings("error", "ignore::DeprecationWarning")
def test_a_word_that_the_font_lacks_is_named_in_the_caption():
    texts = pd.DataFrame({"subject": ["好 free", "مرحبا lunch"]})
    model = gnb.NaiveBayes(kinds="text").fit(texts, ["spam", "ham"])
    picture = gnb.plots.word_pulls(model).at(line="好 free مرحبا")
    picture.pixels()
    assert written(picture)[6:12:2] == ["(word 1)", "free", "(word 3)"]
    assert picture.caption.endswith(" Word 1 is 好. Word 3 is مرحبا.")


@pytest.mark.filterwarnings("error", "ignore::DeprecationWarning")
@pytest.mark.parametrize("line", ["", "  ?! ", "🎉 你好 مرحبا", "qzqz" * 5000])
def test_a_line_with_no_known_words_gets_the_prior(spam, line):
    _, model, live = spam
    live.controls["line"].value = line
    assert f"{percent(model.prior_['spam'])}. With no known words" in live.caption.value
    assert len(live.picture.caption) < 200


def test_typed_markup_is_only_words(spam):
    live = spam[2]
    live.controls["line"].value = "<b>$5-$10</b> <img src=x onerror=zqz>"
    assert {"5", "10"} <= set(written(live.picture))
    assert "<b>" not in live.caption.value and "<img" not in live.caption.value


@QUICK
@given(st.lists(st.integers(0, 3000), max_size=60), st.text(max_size=8))
def test_the_bars_fit_and_add_up_to_the_models_verdict(spam, rows, extra):
    table, model, live = spam
    line = " ".join([*table["subject"].iloc[rows], extra])
    picture = live.picture.at(line=line)
    *pulls, total = (bar.get_width() for bar in picture.figure.axes[0].patches)
    reach = float(written(picture)[3].replace(",", ""))
    ham, junk = model.predict_log_proba(pd.DataFrame({"subject": [line]}))[0]
    assert sum(pulls) == pytest.approx(total)
    assert total * reach == pytest.approx(junk - ham)


def test_zero_counts_in_text_are_certain_or_leave_no_answer():
    picture = gnb.plots.word_pulls(text_model(INBOX, alpha=0))
    assert "spam: 100%" in picture.at(line="cash").caption
    assert "rules out both" in picture.at(line="cash lunch").caption
    assert picture.png().startswith(b"\x89PNG")


@pytest.fixture(scope="module")
def trade():
    random = np.random.RandomState(0)
    chances = random.randint(0, 101, 200) / 100  # many lie exactly on a threshold
    actual = np.where(random.rand(200) < chances, "spam", "ham")
    return actual, chances, gnb.plots.threshold_trade(actual, chances)


@QUICK
@given(st.integers(0, 98))
def test_precision_and_recall_are_scikit_learns(trade, step):
    actual, chances, picture = trade
    truth, flagged = actual == "spam", chances > step / 100
    caption = picture.at(threshold=step / 100).caption
    assert f"or {percent(precision_score(truth, flagged))}. Recall" in caption
    assert caption.endswith(f"or {percent(recall_score(truth, flagged))}.")
    cells = [truth & ~flagged, truth & flagged, ~truth & ~flagged, ~truth & flagged]
    assert [int(text.split()[0]) for text in written(picture)] == [cell.sum() for cell in cells]


@pytest.mark.filterwarnings("error", "ignore::DeprecationWarning")
def test_precision_has_no_value_when_nothing_is_flagged(trade):
    assert "precision has no value" in trade[2].at(threshold=1).caption


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: gnb.plots.counted_posterior(gnb.load("spam"), "label"), "counts categories"),
        (lambda: gnb.plots.word_pulls(gnb.NaiveBayes().fit([[1], [2]], [0, 1])), "column of text"),
        (lambda: gnb.plots.threshold_trade(["a", "b"], [0, 1]), "one of them 'spam'"),
        (lambda: gnb.plots.threshold_trade(["ham", "spam"], [0, 70]), "from 0 to 1"),
        (lambda: gnb.plots.threshold_trade(["ham", "spam"], [0.5]), "for each row"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_the_reason(draw, message):
    with pytest.raises(ValueError, match=message):
        draw()


def by_pandas(day, rows, label):
    table = pd.DataFrame(rows)
    own = table[table.iloc[:, -1] == label]
    return len(own) / len(table) * (own.iloc[:, :-1] == day).mean().prod()


def by_scikit_learn(actual, predicted):
    return [score(actual, predicted, pos_label="spam") for score in (precision_score, recall_score)]


def by_series(bag, vocabulary, alpha):
    counts = pd.Series(bag).reindex(vocabulary, fill_value=0) + alpha
    return counts / counts.sum()


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("value_share", lambda v, vs: Fraction(Counter(vs)[v], len(vs))),
        ("value_share", lambda v, vs: sum(Fraction(own == v) for own in vs) / len(vs)),
        ("counted_joint", by_pandas),
        ("laplace", lambda n, total, k, a: Fraction(n + a, total + k * a)),
        ("bernoulli_likelihood", lambda x, p: np.where(x, p, 1 - np.array(p)).prod()),
        ("bag_of_words", lambda messages: Counter(word for m in messages for word in m)),
        ("word_chances", by_series),
        ("log_joint", lambda m, p, c: math.fsum(np.log([p, *(c.get(word, 1) for word in m)]))),
        ("precision_recall", by_scikit_learn),
    ],
)
def test_other_right_answers_pass(name, function):
    assert judge(TASKS[name], function).outcome is Outcome.RIGHT
