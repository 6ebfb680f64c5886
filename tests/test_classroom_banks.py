"""The question banks: what each file tells its system to do, and what others' parsers read."""

import json
import re
import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from gnb_core.classroom.bank import as_html, lessons, problem_html
from gnb_core.cli import main

CONTENT = lessons(seed=5, variants=3)
QUIZZES = [question for lesson in CONTENT for question in lesson["quiz"]]
GROUPS = [problems for lesson in CONTENT for _, problems in lesson["calculations"]]
PROBLEMS = [problem for problems in GROUPS for problem in problems]


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bank") / "questions"
    assert main(["questions", "--seed", "5", "--variants", "3", "-o", str(folder)]) == 0
    with zipfile.ZipFile(folder / "canvas.zip") as archive:
        archive.extractall(folder / "canvas")
    return folder


def canvas_files(bank):
    manifest = ElementTree.parse(bank / "canvas" / "imsmanifest.xml")
    return [bank / "canvas" / file.get("href") for file in manifest.findall(".//{*}file")]


def test_moodle_marks_the_answer_right_and_explains_each_known_wrong_number(bank):
    categories = {}
    for question in ElementTree.parse(bank / "moodle.xml").getroot():
        if question.get("type") == "category":
            inside = categories.setdefault(question.findtext("category/text"), [])
        elif question.get("type") == "numerical":
            inside.append(question)
    groups = list(filter(None, categories.values()))
    assert list(map(len, groups)) == [3] * len(GROUPS)

    def marked(question, typed):
        for answer in question.findall("answer"):  # Moodle takes the first that matches
            if abs(float(answer.findtext("text")) - typed) <= float(answer.findtext("tolerance")):
                return answer.get("fraction"), answer.findtext("feedback/text")
        return None

    for question, problem in zip([q for group in groups for q in group], PROBLEMS, strict=True):
        assert marked(question, float(f"{problem.answer:.3g}")) == ("100", "Right.")
        for message, wrong in problem.mistakes.items():
            assert marked(question, float(f"{wrong:.3g}")) == ("0", as_html(message))


def test_canvas_deals_one_of_each_group_and_gives_marks_for_the_right_answers_alone(bank):
    roots = [ElementTree.parse(path).find(".//{*}section") for path in canvas_files(bank)]
    groups = [group for root in roots for group in root.findall("{*}section")]
    assert [group.findtext(".//{*}selection_number") for group in groups] == ["1"] * len(GROUPS)
    choices = [item for root in roots for item in root.findall("{*}item")]
    numeric = [item for group in groups for item in group.findall("{*}item")]
    assert len({item.get("ident") for item in choices + numeric}) == len(QUIZZES + PROBLEMS)
    for item, asked in zip(choices + numeric, QUIZZES + PROBLEMS, strict=True):
        (scoring,) = item.findall(".//{*}respcondition[{*}setvar]")
        links = {shown.get("linkrefid") for shown in item.findall(".//{*}displayfeedback")}
        assert links == {feedback.get("ident") for feedback in item.findall("{*}itemfeedback")}
        if item in choices:
            right = item.find(
                f".//{{*}}response_label[@ident='{scoring.findtext('.//{*}varequal')}']"
            )
            assert right.findtext(".//{*}mattext") == as_html(asked.right[0])
        else:
            low, high = (float(scoring.findtext(f".//{{*}}var{end}")) for end in ("gte", "lte"))
            assert low <= float(f"{asked.answer:.3g}") <= high
            assert not any(low <= wrong <= high for wrong in asked.mistakes.values())


def test_maths_is_in_brackets_and_tables_are_whole():
    texts = [text for q in QUIZZES for text in (q.text, *sum(q.options, ()))]
    for page in [*map(as_html, texts), *map(problem_html, PROBLEMS)]:
        assert not re.search(r"[$`\\]", re.sub(r"\\\(.+?\\\)", "", page))
        rows = BeautifulSoup(page, "html.parser").select("tr")
        assert len({len(row.select("th, td")) for row in rows}) <= 1


def test_another_programs_parser_reads_the_moodle_file(bank, require, tmp_path):
    require(npm := shutil.which("npm"), "npm")
    install = [npm, "install", "--ignore-scripts", "--prefix", ".", "moodlexml-to-json@1.1.3"]
    subprocess.run(install, cwd=tmp_path, check=True)
    script = """const read = require("moodlexml-to-json");
        read(fs.readFileSync(0, "utf8"), found => console.log(JSON.stringify(found)));"""
    xml = (bank / "moodle.xml").read_bytes()
    read = json.loads(subprocess.check_output(["node", "-e", script], input=xml, cwd=tmp_path))
    choices, numeric = (
        [q for q in read["questions"] if q["type"] == kind] for kind in ("multichoice", "numerical")
    )
    rights = [[str(q["answers"][i]["text"]) for i in q["correctAnswer"]] for q in choices]
    assert rights == [[as_html(question.right[0])] for question in QUIZZES]
    assert [q["questiontext"] for q in numeric] == list(map(problem_html, PROBLEMS))
    assert [q["correctAnswer"] for q in numeric] == [[round(p.answer, 4)] for p in PROBLEMS]


def test_another_programs_parser_reads_the_canvas_files(bank, teachers_python):
    script = """import json, sys, qti2latex as q, xml.etree.ElementTree as ET
items = [i for path in sys.argv[1:] for i in q.findall_anyns(ET.parse(path).getroot(), "item")]
print(json.dumps([(q.guess_type(q.get_qti_metadata(i), i), q.get_item_stem(i),
                   q.get_choices(i), list(q.get_correct_idents(i))) for i in items]))"""
    read = json.loads(subprocess.check_output([teachers_python, "-c", script, *canvas_files(bank)]))
    numeric = [(text, float(right[0])) for kind, text, _, right in read if "numerical" in kind]
    assert numeric == [(problem_html(p), round(p.answer, 4)) for p in PROBLEMS]
    choices = [[text for _, text in options] for kind, _, options, _ in read if "choice" in kind]
    assert choices == [[as_html(text) for text, _ in question.options] for question in QUIZZES]


@pytest.mark.parametrize("command", [["questions", "--variants", "1"], ["homework"]])
def test_a_taken_folder_is_left_as_it_is(command, tmp_path, capsys):
    assert main([*command, "-o", str(tmp_path)]) == 1
    assert "already exists" in capsys.readouterr().err and not any(tmp_path.iterdir())


def test_the_private_seed_is_printed_and_makes_the_same_bank(tmp_path, capsys):
    def make(name, *options):
        assert main(["questions", "--variants", "1", "-o", str(tmp_path / name), *options]) == 0
        return (tmp_path / name / "moodle.xml").read_text(encoding="utf-8")

    first = make("a")
    (seed,) = re.findall(r"--seed (\d+)", capsys.readouterr().out)
    assert make("b", "--seed", seed) == first != make("c") and seed[:8] not in first
