"""Lesson 11's panel, in Python and in real JupyterLab."""

import io
from datetime import datetime

import numpy as np
import pandas as pd
import pytest

import gnb_core as gnb
from gnb_core.widgets.panel import words
from tools.browser import open_lab

IRIS = gnb.load("iris")
APPLES = gnb.data_path("iris").with_name("apples.csv")
TRAIN = "x,label\n" + "".join(f"{n % 2 * 5 + n / 50:.2f},{'ab'[n % 2]}\n" for n in range(30))


@pytest.fixture
def start(monkeypatch):
    """Make a panel that does not draw its report, which takes most of the time."""
    monkeypatch.setattr(words, "page", lambda report, name: "")

    def start(*files, **options):
        return gnb.widgets.your_data(
            *(f.encode() if isinstance(f, str) else f for f in files), **options
        )

    return start


def press(box, label):
    (button,) = [button for button in box.children if button.description.startswith(label)]
    button.click()


def upload(place, content, name="t.csv"):
    """Do what the browser does, for either version of ipywidgets."""
    button, content = place.button, content.encode() if isinstance(content, str) else content
    if isinstance(button.value, dict):
        button.set_trait("value", {name: {"metadata": {"name": name}, "content": content}})
    else:
        about = {"type": "", "size": len(content), "last_modified": datetime(2024, 1, 1)}
        button.value = [{"name": name, "content": memoryview(content), **about}]


def test_the_pickers_change_the_report_and_a_bad_choice_can_be_undone(start):
    panel = start(APPLES, APPLES.with_name("apples_new.csv"))
    choices = panel.choices
    assert panel.report.leaks == ["shelf"] and "lack" in panel.new.said.value
    choices.column.value = "shelf"
    choices.kind.value = "gaussian"
    assert panel.report is None and "does not hold numbers" in panel.verdict.value
    choices.kind.value = "ignore"
    assert panel.predictions["predicted"].tolist() == ["Gala", "Bramley", "Cox", "Bramley", "Cox"]
    choices.target.value = "id"
    assert panel.predictions is None and "an identifier" in panel.verdict.value
    choices.target.value = "shelf"
    assert panel.report.leaks == ["variety"]
    choices.target.label = "choose for me"
    choices.column.value = "shelf"
    choices.kind.label = "choose for me"
    assert panel.report.leaks == ["shelf"]


def test_each_fix_leads_on_to_a_table_and_can_be_undone(start):
    lines = TRAIN.splitlines()
    lines[4], lines[9], lines[20] = '1.1,"a', '1.2,"a', "soon,a"
    panel, stops = start("\n".join(lines)), []
    while panel.table is None:
        assert panel.training.said.value not in stops
        stops.append(panel.training.said.value)
        panel.training.fixes.children[0].click()
    assert len(stops) >= 2 and panel.report
    while panel.training.steps:
        panel.training.fixes.children[-1].click()
    assert panel.table is None and panel.training.said.value == stops[0]


def test_each_upload_has_its_own_sheet_even_if_the_first_cannot_be_read(start):
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        broken = IRIS.astype(object)
        broken.iloc[7, 0] = "soon"
        for name, sheet in {"all": broken, "some": IRIS[::3], "new": IRIS.iloc[:2, :4]}.items():
            sheet.to_excel(writer, sheet_name=name, index=False)
    panel = start(book.getvalue(), book.getvalue())
    assert panel.table is None
    press(panel.training.fixes, "Leave out line 9")
    panel.training.pickers["sheet"].value = "some"
    panel.new.pickers["sheet"].value = "new"
    assert len(panel.table) == 50 and panel.predictions["predicted"].tolist() == ["setosa"] * 2


def test_each_upload_has_its_own_encoding(start):
    train = TRAIN.replace(",a", ",дуб").replace(",b", ",ель").encode("cp1251")
    panel = start(train, "x,město\n0.1,Třebíč\n".encode("cp1250"))
    panel.training.pickers["encoding"].value = "cp1251"
    panel.new.pickers["encoding"].value = "cp1250"
    assert panel.predictions.loc[0, ["město", "predicted"]].tolist() == ["Třebíč", "дуб"]


def test_new_rows_can_be_declared_to_have_no_header(start):
    panel = start(gnb.data_path("tennis"), "snow,icy,wet,gale\nsunny,hot,high,weak\n")
    panel.new.pickers["header"].label = "none"
    assert panel.predictions["outlook"].tolist() == ["snow", "sunny"]


def test_a_file_uploaded_again_starts_afresh_and_keeps_the_choices_about_its_columns(start):
    panel, broken = start(TRAIN), TRAIN.replace("0.08", "soon")
    upload(panel.training, broken)
    press(panel.training.fixes, "Leave out line 6")
    panel.choices.kind.value = "categorical"
    upload(panel.training, broken)
    assert panel.table is None
    upload(panel.training, TRAIN)
    assert len(panel.table) == 30 and panel.report.plan.kinds == {"x": "categorical"}
    upload(panel.training, TRAIN, "other.csv")
    assert panel.report.plan.kinds == {"x": "gaussian"}


def test_classes_in_a_file_of_their_own_get_an_upload_when_they_are_needed(start):
    panel = start(IRIS.iloc[:, :4].to_csv(index=False))
    assert panel.report is None and panel.labels.layout.display is None
    upload(panel.labels, "a\nb\n" * 4)
    assert "each of the 150 rows" in panel.labels.said.value
    upload(panel.labels, IRIS["species"].to_csv(index=False))
    assert panel.report.answer == "Yes. Naive Bayes predicts 'species' well."


def test_the_grouping_can_be_named_or_switched_off(start):
    people = np.arange(120) // 6
    size = np.random.RandomState(0).randn(120).round(2) + people
    table = pd.DataFrame(
        {"patient_id": people, "ward": people // 2, "size": size, "ill": people % 2}
    )
    panel = start(table.to_csv(index=False))
    assert panel.report.folds.tie.name == "patient_id"
    panel.choices.group.value = "ward"
    assert panel.report.folds.tie.name == "ward"
    panel.choices.group.label = "nothing"
    assert panel.report.folds.tie is None


def test_a_missing_code_can_be_overruled_and_that_undone(start):
    panel = start(TRAIN + "-999,a\n-999,b\n" * 2)
    assert panel.report.plan.missing_codes == {"x": [-999]}
    press(panel.choices.codes, "Take -999 in 'x' as a real value")
    assert panel.report.plan.missing_codes == {}
    press(panel.choices.codes, "Undo")
    assert panel.report.plan.missing_codes == {"x": [-999]}


def test_a_value_can_be_missing_in_one_column_and_a_class_in_another(start):
    panel = start(TRAIN.replace(",a", ",0").replace(",b", ",1"), "x\n0\n")
    panel.choices.gap.value = "0"
    panel.choices.add_gap.click()
    assert panel.table.isna().sum().tolist() == [1, 0]
    assert "the prior" in panel.predictions["warning"][0]
    press(panel.training.fixes, "Undo: Count '0' in 'x' as missing")
    assert not panel.table.isna().any(axis=None)


def test_another_unit_stops_the_predictions_and_both_are_named(start):
    train = TRAIN.replace(",a", " kg,0,a").replace(",b", " kg,1,b").replace("x,", "x,z,")
    panel = start(train, "x,z\n11 lb,1\n")
    assert panel.predictions is None
    assert "kg" in panel.new.said.value and "lb" in panel.new.said.value
    panel.choices.kind.value = "ignore"
    assert panel.predictions.loc[0, ["x", "predicted"]].tolist() == ["11 lb", "b"]


def test_the_preview_says_which_rows_it_shows_and_hides_no_warning(start):
    new = "x,code\n" + "".join(f"{900 if n == 24 else 0.2},{n:03}\n" for n in range(1, 26))
    shown = start(TRAIN, new).rows.value
    assert "Show 10 of the 25 rows" in shown and "Resembles no class" in shown
    assert "<th>24</th>" in shown and "<td>024</td>" in shown and "<td>010</td>" not in shown


@pytest.mark.usefixtures("chromium")
def test_a_learner_uploads_a_broken_file_and_downloads_both_results(tmp_path):
    table = IRIS.replace({"setosa": "=1+1", "versicolor": "$5-$10", "virginica": "<b>"})
    lines = table.to_csv(index=False, sep=";", decimal=",").splitlines()
    lines[9] = lines[9].replace(";", " ", 1)
    (tmp_path / "flowers.csv").write_text("\n".join(lines), encoding="utf-16")
    (tmp_path / "new.csv").write_text(f"{','.join(IRIS.columns[:4])}\n5,3.4,1.5,0.2\n51,35,14,2\n")

    with open_lab() as lab:
        lab.open("11_your_own_data.ipynb")
        lab.run_all()
        assert lab.errors() == []
        page, panel = lab.page, lab.page.locator(".gnb-your-data")

        def upload(button, name):
            with page.expect_file_chooser() as chooser:
                panel.get_by_role("button", name=button).click()
            chooser.value.set_files(tmp_path / name)

        def download(link):
            with page.expect_download() as started:
                panel.get_by_role("link", name=link).click()
            started.value.save_as(tmp_path / started.value.suggested_filename)

        upload("Upload your table", "flowers.csv")
        fix = panel.get_by_role("button", name="Leave out line 10", exact=True)
        fix.click()
        panel.get_by_role("button", name="Undo: Leave out line 10").wait_for()
        upload("Upload your table", "flowers.csv")
        fix.click()
        panel.get_by_text("Always guessing '$5-$10'").first.wait_for()
        download("Download the report")
        upload("Upload rows to classify", "new.csv")
        panel.get_by_text("Classified 2 rows, 1 with a warning").wait_for()
        panel.get_by_text("Show here").last.click(position={"x": 30, "y": 10})
        panel.get_by_role("cell", name="<b>", exact=True).wait_for()
        download("Download the predictions")
        assert panel.locator("mjx-container").count() == 0

        page.goto((tmp_path / "flowers-report.html").as_uri())
        assert "of 149 rows" in page.locator(".box").first.text_content()
        assert page.evaluate("[...document.images].map(i => i.naturalWidth > 0)") == [True] * 3
        assert lab.blocked == []

    saved = pd.read_csv(tmp_path / "new-predictions.csv")
    assert saved["predicted"].tolist() == ["'=1+1", "<b>"]
    assert saved["warning"].notna().tolist() == [False, True]
