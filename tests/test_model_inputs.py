"""Input that cannot mean what the caller intends gets the right reading, or a clear error."""

import io
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import sparse
from sklearn.ensemble import VotingClassifier

import gnb_core as gnb
from gnb_core.likelihoods import words
from tests.test_model import MODEL, X, Y, tables

RANDOM = np.random.RandomState(0)
NOISE = pd.DataFrame(RANDOM.randn(200, 3), columns=list("abc"))
NOISE["kind"] = RANDOM.choice(["oak", "elm", "ash"], 200)
CODES = pd.factorize(NOISE["kind"])[0]


def fit(X, y, **settings):
    return gnb.NaiveBayes(**settings).fit(X, y)


@pytest.mark.parametrize(
    "action",
    [
        lambda y: fit(X, y),
        lambda y: fit(X["petal_width"], y.to_frame()),
        lambda y: gnb.NaiveBayes().fit(X, Y.to_numpy(), y.str.len()),
        lambda y: MODEL.score(X, y),
        lambda y: gnb.accuracy(Y, y),
        lambda y: gnb.confusion_matrix(y, Y),
        lambda y: gnb.calibration(y, MODEL.posterior(X)),
        lambda y: gnb.plots.threshold_trade(y == "setosa", MODEL.posterior(X)["setosa"], True),
    ],
)
def test_the_same_row_labels_in_another_order_are_refused(action):
    with pytest.raises(ValueError, match="same row labels in different orders"):
        action(Y.sample(frac=1, random_state=0))


def test_rows_with_other_labels_are_paired_by_position():
    _, test = gnb.split(X.join(Y))
    assert gnb.accuracy(test["species"], pd.Series(MODEL.predict(test))) > 0.9


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("form", [pd.Series.to_numpy, pd.Series.to_frame, list, pd.Categorical])
def test_the_class_column_is_left_out_however_y_is_held(form):
    assert list(fit(NOISE, form(NOISE["kind"])).kinds_) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("table", "y", "settings"),
    [
        (NOISE, CODES, {}),
        (NOISE, NOISE["kind"] == "oak", {}),
        (NOISE.assign(kind=CODES), CODES, {}),
        (np.c_[CODES, NOISE[["a", "b", "c"]]], CODES, {}),
        (sparse.csr_array(np.c_[NOISE[["a", "b", "c"]] > 0, CODES]), CODES, {"kinds": "bernoulli"}),
    ],
)
def test_the_class_in_another_spelling_is_left_out_with_a_warning(table, y, settings):
    with pytest.warns(UserWarning, match="gives every row's class away, so it was left out"):
        model = fit(table, y, **settings)
    assert len(model.kinds_) == 3 and model.score(table, y) < 0.75


def test_noise_does_not_score_well_inside_a_voting_classifier():
    with pytest.warns(UserWarning, match="'kind'"):
        voters = VotingClassifier([("ours", gnb.NaiveBayes())]).fit(NOISE, NOISE["kind"])
    assert voters.score(NOISE, NOISE["kind"]) < 0.5


@pytest.mark.filterwarnings("error")
def test_a_perfect_feature_is_named_unless_the_caller_names_it():
    table = NOISE.assign(kind=CODES)
    with pytest.warns(UserWarning, match="may be a copy of y"):
        assert "kind" in fit(table, NOISE["kind"].to_numpy()).kinds_
    assert fit(table, CODES, kinds={"kind": "categorical"}).score(table, CODES) == 1


@pytest.mark.filterwarnings("error")
def test_a_strong_feature_is_not_doubted_on_a_few_training_rows():
    assert gnb.repeated_splits(gnb.load("votes"), "party", 0.04, 20).mean() > 0.85


@given(tables())
def test_a_class_that_never_varies_is_no_wider_than_one_that_does(case):
    table, y = case
    values = table["size"].groupby(y).nunique()
    sd = fit(table[["size"]], y, kinds={"size": "gaussian"}).sd_["size"]
    assert not sd[values == 1].max() > sd[values > 1].min()


def test_ink_does_not_speak_for_a_digit_that_never_has_it():
    digits = gnb.load("digits")
    model = fit(digits, digits["digit"])
    assert model.explain(dict.fromkeys(digits) | {"pixel_6_7": 1}, [0, 8]).log_factor.max() <= 0.03


@pytest.mark.parametrize("copies", [1, 200])
@pytest.mark.parametrize("others", [[0.3, 0.4, 0.5, 0.3], [0.3] * 4, [0.7] * 4])
@pytest.mark.parametrize("twins", [(0.3, 0.1 + 0.2), (0, 0.1 + 0.2 - 0.3), (3e8, 3e9 * 0.1 + 6e-8)])
def test_the_rounding_of_floats_is_no_variance(twins, others, copies):
    x, y = np.array([*twins * 8, *others * 4] * copies), ([0] * 16 + [1] * 16) * copies
    noisy, clean = (fit(v, y, kinds={0: "gaussian"}).sd_ for v in (x, x.round(5)))
    assert noisy.to_numpy() == approx(clean.to_numpy(), 1e-6, 0)


def test_a_class_of_truly_tiny_values_keeps_its_curve():
    model = fit([1e-30, 3e-30, 0.2, 0.8], list("aabb"))
    assert model.sd_[0]["a"] == approx(2**0.5 * 1e-30, 1e-9, 0)


@pytest.mark.parametrize(
    ("filler", "bad", "good"),
    [
        ("他们昨天在商店里看见这件衣服", ["难用", "退货"], ["满意", "推荐"]),
        ("これはきのうみせでかったもの", ["ダメ", "最悪"], ["最高", "ステキ"]),
        ("กขคงจชซดตทนบ", ["แย่มาก", "ผิดหวัง"], ["ดีมาก", "ชอบเลย"]),
    ],
)
def test_text_with_no_spaces_is_learnt(filler, bad, good):
    random, y = np.random.RandomState(0), [0, 1] * 100
    pieces = [[*random.choice(list(filler), 12), random.choice([bad, good][c])] for c in y]
    table = pd.DataFrame({"review": ["".join(random.permutation(p)) for p in pieces], "y": y})
    assert gnb.cross_validate(table, "y").mean() > 0.95


@given(st.text("ab é1_,ж한"))
def test_text_with_spaces_is_cut_at_spaces_and_punctuation_alone(text):
    assert words(text) == text.replace(",", " ").split()


def test_a_thai_letter_keeps_its_vowel_sign():
    assert words("ดีมาก") == ["ดี", "ม", "า", "ก", "ดีม", "มา", "าก"]


def test_sentences_are_text_but_repeated_answers_are_categories():
    spam = gnb.load("spam").assign(answer=lambda t: np.resize(["I do not agree", "I do"], len(t)))
    assert fit(spam, spam["label"]).kinds_ == {"subject": "text", "answer": "categorical"}


@pytest.mark.parametrize(
    "convert",
    [
        lambda column: column.map(lambda value: Decimal(str(value)), na_action="ignore"),
        lambda column: column.astype(pd.SparseDtype(float)),
        lambda column: column.astype(pd.SparseDtype(float, 0.2)),
        lambda column: column.astype("Float64"),
    ],
)
def test_other_types_of_number_are_measurements(convert):
    plain = X.mask(X == 1.4)
    table = plain.assign(petal_width=convert(plain["petal_width"]))
    assert fit(table, Y).predict_proba(table) == approx(fit(plain, Y).predict_proba(plain))
    pd.testing.assert_frame_equal(
        gnb.summarize(table.join(Y), "species"), gnb.summarize(plain.join(Y), "species")
    )
    report = gnb.report(table.join(Y), "species")
    assert (report.predict(table)["predicted"] == Y).mean() > 0.9


AGES = RANDOM.randint(18, 80, 150)
TICKS = [{"win": True, "cash": True}, {"lunch": True}, {"win": True}, {"see": True, "lunch": True}]


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (
            lambda: fit(pd.read_csv(io.StringIO(X.to_csv(index=False).replace("5.9,", "?,"))), Y),
            r"'sepal_length' holds numbers as text.* beside '\?'",
        ),
        (lambda: fit(X.assign(age=[*AGES[1:], "n/a"]), Y), "'age' holds numbers as text"),
        (lambda: fit(X.astype(str).replace(r"\.", ",", regex=True), Y), "such as '4,3'"),
        (lambda: fit(np.c_[X, Y.str[0]].astype(str), Y), "Column 0 holds numbers as text"),
        (lambda: fit(X.iloc[:, :3], X["petal_width"]), "looks like a measurement"),
        (lambda: fit(X, AGES), "looks like a measurement"),
        (lambda: fit(X, np.arange(150)), "looks like a measurement"),
        (lambda: gnb.cross_validate(X, "petal_width"), "looks like a measurement"),
        (lambda: fit(TICKS, list("shsh")), "fillna"),
        (lambda: fit(pd.DataFrame(TICKS).astype(float), list("shsh"), kinds="bernoulli"), "fillna"),
        (lambda: fit([1, 2, 3], [0, 1, np.inf]), "class cannot be infinite"),
        (lambda: fit(X.to_numpy() + 1j, Y), "Complex data"),
        (lambda: fit(X.assign(z=1j), Y), "Complex data .* 'z'"),
        (lambda: MODEL.predict(X + 1j), "Complex data"),
        (lambda: fit(Y, Y.to_numpy()), "only the classes"),
        (lambda: gnb.NaiveBayes().fit(X, Y, -np.ones(150)), "0 or more"),
        (lambda: gnb.NaiveBayes().fit(X, Y, [1, 2]), "each of the 150 rows"),
    ],
)
def test_input_that_cannot_mean_what_was_intended_is_refused(action, message):
    with pytest.raises(ValueError, match=message):
        action()


def test_classes_that_are_accepted_once_are_accepted_in_every_part():
    table = NOISE.assign(kind=np.r_[np.repeat(np.arange(24) * 100, 8), [9000] * 8])
    assert len(gnb.repeated_splits(table.assign(c="x"), "kind", 0.3, 2)) == 2
    table.loc[199, "kind"] = 9900
    assert gnb.predict(table, table[:1], "kind")["predicted"].dtype.kind == "i"


def test_the_advice_of_those_errors_works_and_their_neighbours_are_accepted():
    ticked = pd.DataFrame(TICKS).fillna(0)
    assert fit(ticked, list("shsh"), kinds="bernoulli").score(ticked, list("shsh")) == 1
    codes = X.assign(age=AGES.astype(str), zip=[f"0{age}" for age in AGES], doors=["2", "4"] * 75)
    assert [*fit(codes, Y, kinds={"age": "categorical"}).kinds_.values()][4:] == ["categorical"] * 3
    for y in AGES.astype(str), np.arange(150) % 40, np.arange(150) % 5 / 2:
        assert len(fit(X, y).classes_) == len(set(y))
