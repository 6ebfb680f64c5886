import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pandas as pd
import pytest
from bs4 import BeautifulSoup

import gnb_core as gnb
from gnb_core.classroom.worksheet import render
from gnb_core.cli import main
from tools.browser import offline_page, printed_pages

THREE_FIGURES = Context(prec=3, rounding=ROUND_HALF_UP).create_decimal


def articles(page):
    return BeautifulSoup(page, "html.parser").select("article")


def cells(article, table):
    rows = article.select(f"{table} tr")
    return [[cell.get_text().strip() for cell in row.select("td")] for row in rows if row.td]


def exact(cell):
    """The fraction in a cell of the key, once the decimal beside it is seen to match."""
    working, decimal = cell.split(" ≈ ")
    fraction = Fraction(working.split()[-1])
    assert float(decimal) == pytest.approx(float(fraction), 0.005)
    return fraction


def two_places(value):
    return str(Decimal(value).quantize(Decimal("0.01"), ROUND_HALF_UP))


@pytest.fixture(scope="module")
def printed():
    """Forty sheets with their keys, as a reader of the paper has them."""
    return list(zip(*map(articles, render(range(40))), strict=True))


def test_the_flower_key_follows_from_the_printed_numbers(printed):
    for sheet, key in printed:
        flower = [float(x) for x in re.findall(r"([\d.]+) cm", sheet.get_text())]
        *steps, [marginal], posteriors, [verdict] = cells(key, ".flower .working")
        joints, unrounded = [], []
        for column, row in enumerate(cells(sheet, ".flower .given")):
            prior, numbers = Decimal(row[0]) / 100, [float(x) for x in row[1:]]
            densities = [
                math.exp(-(((x - mean) / sd) ** 2) / 2) / (sd * math.sqrt(2 * math.pi))
                for x, mean, sd in zip(flower, numbers[::2], numbers[1::2], strict=True)
            ]
            length, width = map(THREE_FIGURES, densities)
            likelihood = THREE_FIGURES(length * width)
            joints.append(THREE_FIGURES(prior * likelihood))
            unrounded.append(float(prior) * math.prod(densities))
            expected = [prior, length, width, likelihood, joints[-1]]
            assert [Decimal(step[column]) for step in steps] == expected
        assert Decimal(marginal) == THREE_FIGURES(sum(joints))
        assert posteriors == [two_places(joint / Decimal(marginal)) for joint in joints]
        assert posteriors == [two_places(joint / sum(unrounded)) for joint in unrounded]
        assert verdict.startswith(["setosa", "versicolor", "virginica"][joints.index(max(joints))])


def test_the_tennis_key_agrees_with_the_model_on_the_printed_days(printed):
    for sheet, key in printed:
        *features, play = cells(sheet, ".tennis .given")
        days = pd.DataFrame(dict(zip("abc", features, strict=True)))
        today = dict(zip("abc", [b.get_text() for b in sheet.select(".tennis p b")], strict=True))
        model = gnb.NaiveBayes(alpha=1).fit(days, play)
        *steps, [marginal], posteriors, [verdict] = cells(key, ".tennis .working")
        steps, marginal = [list(map(exact, step)) for step in steps], exact(marginal)
        for column, name in enumerate(["yes", "no"]):
            prior, *factors, likelihood, joint = (step[column] for step in steps)
            assert (likelihood, joint) == (math.prod(factors), prior * likelihood)
            assert float(joint) == pytest.approx(model.joint(today)[name])
            assert float(posteriors[column]) == pytest.approx(joint / Fraction(marginal), abs=0.005)
        assert Fraction(marginal) == sum(map(Fraction, steps[-1]))
        assert verdict == model.posterior(today).idxmax()


def test_every_counting_part_has_a_zero_count(printed):
    assert all("(0 + 1)" in key.select_one(".tennis").get_text() for _, key in printed)


def test_without_a_seed_only_the_teacher_can_make_the_sheets_again(tmp_path, capsys):
    def make(name, *options):
        assert main(["worksheet", "--copies", "2", "-o", str(tmp_path / name), *options]) == 0
        return (tmp_path / name).read_text(encoding="utf-8")

    first = make("a.html")
    (seed,) = re.findall(r"--seed (\d+)", capsys.readouterr().out)
    assert make("b.html", "--seed", seed) == first
    assert first not in (make("c.html"), make("d.html", "--seed", "1"))
    assert "sheet 2<" in first
    assert not any(seed[:8] in path.read_text(encoding="utf-8") for path in tmp_path.iterdir())


def test_sheets_differ_and_give_nothing_away(printed):
    for part in (".flower", ".tennis"):
        assert len({sheet.select_one(part).get_text() for sheet, _ in printed}) == len(printed)
    assert not any(any(row) for sheet, _ in printed for row in cells(sheet, ".working"))


def test_one_sheet_can_be_printed_again(printed):
    assert articles(render(range(17, 18))[0]) == [printed[17][0]]


@pytest.mark.parametrize("taken", ["worksheet-5-6.html", "worksheet-5-6-key.html"])
def test_a_taken_name_leaves_the_folder_as_it_was(taken, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / taken).write_text("mine")
    assert main(["worksheet", "--seed", "5", "--copies", "2"]) == 1
    assert f"{taken} already exists" in capsys.readouterr().err
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {taken: "mine"}


@pytest.mark.parametrize(
    ("option", "advice"),
    [
        ("--copies=0", "from 1 to 500"),
        ("--copies=501", "from 1 to 500"),
        ("--seed=-1", "0 or more"),
        ("--output=sheet.pdf", "print that page"),
        ("--output=nowhere/sheet.html", "no folder nowhere"),
    ],
)
def test_bad_options_get_one_line(option, advice, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["worksheet", option]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert advice in line
    assert not any(tmp_path.iterdir())


def test_a_sheet_prints_on_two_sides_and_a_key_on_one(chromium, tmp_path):
    assert main(["worksheet", "--seed=1", "--copies=3", "-o", str(tmp_path / "class.html")]) == 0
    with offline_page() as page:
        for name, sides in ("class.html", 6), ("class-key.html", 3):
            page.goto((tmp_path / name).as_uri())
            assert printed_pages(page) == {sides}
