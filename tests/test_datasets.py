import re

import pytest

from gnb_core.datasets import NAMES, data_path, load
from tools.build_data import as_csv, self_contained
from tools.spam_subjects import is_fit

SHAPES = {
    "iris": (150, 5, "species", 3),
    "wine": (178, 14, "cultivar", 3),
    "breast_cancer": (569, 31, "diagnosis", 2),
    "digits": (1797, 65, "digit", 10),
    "penguins": (344, 7, "species", 3),
    "glass": (214, 10, "type", 6),
    "tennis": (14, 5, "play", 2),
    "fruit": (1000, 4, "fruit", 3),
    "votes": (435, 17, "party", 2),
    "spam": (3826, 2, "label", 2),
}


@pytest.mark.parametrize("name", NAMES)
def test_each_table_is_tidy_and_credited(name):
    table = load(name)
    assert (*table.shape, table.columns[-1], table.iloc[:, -1].nunique()) == SHAPES[name]
    assert all(re.fullmatch("[a-z][a-z0-9_]*", column) for column in table)
    assert table.isna().sum().sum() == {"penguins": 19, "votes": 392}.get(name, 0)
    assert f"| `{name}` | {len(table):,} |" in data_path(name).with_name("README.md").read_text()


def test_the_script_rebuilds_the_committed_files():
    for name, table in self_contained().items():
        assert as_csv(name, table) == data_path(name).read_text(), name


def test_iris_is_fishers_table():
    means = load("iris").groupby("species").mean().loc["setosa"]
    assert list(means) == pytest.approx([5.006, 3.428, 1.462, 0.246])


def test_malignant_is_the_smaller_class():
    assert load("breast_cancer")["diagnosis"].value_counts()["malignant"] == 212


def test_glass_has_the_published_types_and_its_oxides_make_up_the_weight():
    glass = load("glass")
    sizes = glass.groupby("type", sort=False).size()
    assert sizes.tolist() == [70, 76, 17, 13, 9, 29]
    assert sizes.index[[0, 2, 5]].tolist() == ["building_float", "vehicle", "headlamp"]
    assert glass.filter(like="_percent").sum(axis=1).between(99, 100.2).all()


def test_fruit_has_the_published_totals():
    fruit = load("fruit")
    assert list(fruit.dtypes[:3]) == [bool] * 3
    totals = fruit.groupby("fruit").sum().to_numpy().tolist()
    assert totals == [[400, 350, 450], [0, 150, 300], [100, 150, 50]]


def test_spam_lines_are_distinct_and_meet_the_rule():
    subjects = load("spam")["subject"]
    assert subjects.is_unique
    assert subjects.map(is_fit).all()


@pytest.mark.parametrize(
    "line",
    ["mail jo@example.org", "call 555-0100", "see www.example", "XXX", "V*agra", "!!", "é ok"],
)
def test_the_spam_rule_refuses(line):
    assert not is_fit(line)


def test_the_spam_rule_spares_innocent_words():
    assert is_fit("I assume the title of the Essex document is final")


@pytest.mark.parametrize("name", ["Iris", "iris.csv", "../README", None])
def test_an_unknown_name_lists_the_choices(name):
    with pytest.raises(ValueError, match="Choose one of: iris, wine"):
        load(name)
