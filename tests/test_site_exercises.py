"""The site's exercises and its kept work, in a real browser."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect, sync_playwright

from gnb_core._support.files import lesson_files
from gnb_core.exercises.checker import judge
from gnb_core.exercises.lessons import LESSONS, TASKS
from tools.browser import launch_options
from tools.site import node
from tools.site.serving import served

PAGES = {p.stem[:2]: f"notebooks/{p.stem}.html" for p in lesson_files()}
CONDITIONAL = "def conditional(p_both, p_given):\n    return p_both / p_given"
PATIENCE = 120_000  # milliseconds
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def launch(chromium):
    options = launch_options()
    with sync_playwright() as playwright:
        yield partial(playwright.chromium.launch_persistent_context, **options)


@pytest.fixture
def browse(site_url, launch, tmp_path):
    """Starts a browser that keeps its profile, and checks that nothing went wrong in it."""

    @contextmanager
    def browse(**options):
        with launch(tmp_path / "profile", base_url=site_url, **options) as context:
            context.set_default_timeout(PATIENCE)
            context.errors, context.asked = [], []
            context.on("weberror", lambda error: context.errors.append(error.error))
            context.on("request", lambda request: context.asked.append(request.url))
            yield context
        assert not context.errors
        assert all(url.startswith(("http://127.0.0.1:", "file:", "blob:")) for url in context.asked)

    return browse


@pytest.fixture
def usual_browser(browse):
    with browse(reduced_motion="reduce") as context:
        yield context


@pytest.fixture
def browser(browse):
    """It does not optimize WebAssembly, which takes longer than the checks that it would speed."""
    quick = [*launch_options()["args"], "--js-flags=--liftoff-only"]
    with browse(reduced_motion="reduce", args=quick) as context:
        yield context


def opened(browser, address):
    page = browser.new_page()
    page.goto(PAGES.get(address, address))
    return page


class Box:
    """An exercise, as a learner works it."""

    def __init__(self, page, name):
        self.page, self.all = page, page.locator(f"[data-exercise={name}]")
        self.code, self.verdict = self.all.locator(".cm-content"), self.all.get_by_role("status")
        page.bring_to_front()
        self.all.scroll_into_view_if_needed()
        self.code.wait_for()

    def press(self, button):
        self.all.get_by_role("button", name=button, exact=True).click()

    def write(self, source):
        self.code.focus()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def check(self, source=None):
        if source:
            self.write(source)
        self.press("Run and check")
        expect(self.verdict).not_to_have_attribute("data-outcome", "WORKING")
        return self.verdict.inner_text()

    def text(self):
        return "\n".join(self.code.locator(".cm-line").all_text_contents())


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download with your code").click()
    return nbformat.read(download.value.path(), as_version=4)


def progress(page, lesson):
    return page.locator(f".toctree-wrapper a[href='{PAGES[lesson]}'] .work-progress")


def test_every_solution_passes_in_its_box_and_the_finale_runs_as_a_notebook(
    browser, tmp_path, monkeypatch
):
    page, verdicts = browser.new_page(), {}
    for address in PAGES.values():
        page.goto(address)
        for found in page.locator("[data-exercise]").all():
            name = found.get_attribute("data-exercise")
            verdicts[name] = Box(page, name).check(f"{TASKS[name].source}\n\nprint('a trial')")
    assert set(verdicts) == set(TASKS)
    assert [text for text in verdicts.values() if not text.startswith("Right.")] == []
    assert "normal_density" in verdicts["classify"] and "course's" not in verdicts["classify"]

    page.goto(PAGES["06"])
    expect(page.locator("[data-finale]")).to_be_visible()
    assert "Paste your" not in page.locator("article").inner_text()
    notebook = downloaded(page)
    nbformat.validate(notebook)
    assert notebook.cells[0].id == "install"
    # The first cell really installs the site's wheel, but into a folder of this test's own.
    (packages := tmp_path / "packages").mkdir()
    for name in "PIP_TARGET", "PYTHONPATH":
        monkeypatch.setenv(name, str(packages))
    monkeypatch.setenv("PIP_NO_DEPS", "1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    notebook.cells.append(nbformat.v4.new_code_cell("print(gnb.__file__)"))
    with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop
        client = NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}})
        pool.submit(client.execute).result()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    said = "\n".join(o.get("text") or o["data"].get("text/plain", "") for o in outputs)
    assert str(packages) in notebook.cells[-1].outputs[0].text
    assert said.count("Right. ") == said.count("a trial") == 4
    assert "Using your prior." in said and "Using your classify." in said
    summary = next(line for line in said.splitlines() if line.startswith("Using your `"))
    assert all(f"`{name}`" in summary for name in ("parse_row", "split", "mean", "likelihood"))


def test_every_known_mistake_gets_the_verdict_that_it_gets_in_a_notebook(browser):
    cases = [(name, i) for name, task in TASKS.items() for i in range(len(task.mistakes))]
    tasks = "import importlib\ntasks = importlib.import_module('gnb_core.exercises.lessons').TASKS"
    requests = [
        {"name": name, "source": f"{tasks}\n{name} = tasks[{name!r}].mistakes[{i}].example"}
        for name, i in cases
    ]
    results = opened(browser, "index.html").evaluate(
        """async (requests) => {
            const worker = new Worker("_static/exercises/worker.js", {type: "module"}), all = [];
            for (const request of requests) all.push(await new Promise((resolve, reject) => {
                worker.onmessage = ({data}) =>
                    data.failed ? reject(data.failed) : data.result && resolve(data.result);
                worker.postMessage({request: {...request, passed: {}}});
            }));
            return all;
        }""",
        requests,
    )
    here = [judge(TASKS[name], TASKS[name].mistakes[i].example) for name, i in cases]
    assert [(r["outcome"], r["message"]) for r in results] == [("MISTAKE", v.message) for v in here]


def test_slips_that_are_read_from_the_code_are_named_too(browser):
    box = Box(opened(browser, "04"), "mean")
    assert "Not tried yet" in box.check()
    for body, advice in {
        "for x in values:\n        return x / 7": "ends the loop in its first pass",
        "return 7": "never uses its argument values",
        "return rows[0][0]": "reads rows, a variable from elsewhere",
        "print(sum(values) / len(values))": "uses print, but it returns nothing",
        "import pandas": "pandas needs the notebook",
        "return input()": "cannot ask a question",
        "import numpy\n    return numpy.mean(values)": "Right.",
    }.items():
        assert advice in box.check(f"def mean(values):\n    {body}")
    assert "cannot read line 2" in box.check("def mean(values):\n    return (sum(values)")
    expect(box.all.locator(".faulty")).to_have_text("return (sum(values)")


def test_nothing_big_loads_until_it_is_needed(browser):
    page = opened(browser, "04")
    assert not [url for url in browser.asked if "editor.js" in url or "worker.js" in url]
    box = Box(page, "mean")
    assert not [url for url in browser.asked if "worker.js" in url]
    held = []
    browser.route("**/*.wasm", lambda route: held.append(route))
    box.press("Run and check")
    expect(box.verdict).to_contain_text("Loading Python")
    page.wait_for_function("() => document.querySelector('progress').value > 0.1")
    held[0].abort()
    expect(box.verdict).to_contain_text("Check your connection")
    browser.unroute("**/*.wasm")
    assert "Right." in box.check(TASKS["mean"].source)
    assert not [url for url in browser.asked if "numpy" in url]


def test_every_kind_of_hang_is_stopped_and_the_next_check_works(usual_browser):
    page = opened(usual_browser, "00")
    page.clock.install()
    box = Box(page, "conditional")
    for source, advice in {
        "while True: pass": "never ends",
        "while True: print('more')": "never ends",
        "def conditional(a, b):\n    while a: b += 1": "never ends",
        "def conditional(a, b): return conditional(a, b)": "calls itself",
        "import sys\nsys.setrecursionlimit(10**6)\nf = lambda n: [*map(f, [n])]\nf(0)": "itself",
    }.items():
        assert advice in box.check(source)
    for ending, advice in {"wait": "still running after 10 seconds", "stop": "You stopped"}.items():
        box.write(f"print('{ending}')\nsum(range(10**9)) + 9**9**9")
        box.press("Run and check")
        expect(box.all.locator(".exercise-printed")).to_contain_text(ending)
        page.clock.fast_forward(10_000) if ending == "wait" else box.press("Stop")
        expect(box.verdict).to_contain_text(advice)
    assert "Right." in box.check(CONDITIONAL)


def test_the_keyboard_alone_works_an_exercise_and_can_leave_it(browser):
    page = opened(browser, "00")
    box, keys = Box(page, "conditional"), page.keyboard
    check = box.all.get_by_role("button", name="Run and check")
    box.code.focus()
    keys.press("Tab")
    expect(check).to_be_focused()
    assert box.text() == TASKS["conditional"].blank
    keys.press("Shift+Tab")
    keys.type("if p_given:\nreturn p_both / p_given")
    keys.press("Tab")
    keys.press("Shift+Tab")
    assert box.text().endswith('"""\n    if p_given:\n        return p_both / p_given')
    keys.press("Shift+Enter")
    expect(box.verdict).to_contain_text("Right.")
    keys.press("Escape")
    keys.press("Tab")
    expect(check).to_be_focused()


def test_on_a_phone_hints_come_in_turn_text_stays_text_and_axe_finds_no_barrier(browse):
    phone = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
    with browse(**phone, reduced_motion="reduce") as browser:
        page = opened(browser, "02")
        box, markup = Box(page, "accuracy"), "<img src=x>" * 40
        source = f"print('{markup}')\ndef accuracy(a, p):\n    return '{markup}' + a[0] + p[0]"
        assert "<img src=x>" in box.check(source)
        assert markup in box.all.locator(".exercise-printed").inner_text()
        assert box.all.locator("img[src]").count() == 0
        folds = box.all.locator(".exercise-help summary:visible")
        for number in range(len(TASKS["accuracy"].hints)):
            expect(folds.last).to_have_text(f"Hint {number + 1}")
            folds.last.tap()
        folds.last.tap()
        expect(box.all.locator(".highlight pre")).to_have_text(TASKS["accuracy"].source)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.add_script_tag(path=node.packages() / "axe-core" / "axe.min.js")
        for scheme in "light", "dark":
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate("axe.run('.exercise')")["violations"] == []
        box.press("Start again")
        assert box.text() == TASKS["accuracy"].blank
        box.press("Undo")
        assert box.text() == source
        box = Box(page, "split")
        box.code.locator(".cm-line").last.tap()
        page.keyboard.type("for row in rows:\npass\n")
        box.press("Indent")
        page.keyboard.type("x")
        assert box.text().endswith('"""\n    for row in rows:\n        pass\n            x')


def test_work_is_there_the_next_day(browse):
    with browse(reduced_motion="reduce") as browser:
        page = opened(browser, "00")
        Box(page, "conditional").check(CONDITIONAL)
        Box(page, "bayes_rule").write("# half-way, é\n")
        page.locator(".guess input").first.fill("about a half")
        page.locator("details.answer summary").first.click()
        page.locator(".quiz [data-right]").first.check()
        page.locator(".quiz input:not([data-right])").last.check()
        page.goto(PAGES["01"])
    with browse(reduced_motion="reduce") as browser:
        page = opened(browser, "index.html")
        expect(progress(page, "00")).to_have_text(f"2/{2 + len(LESSONS['00'].QUIZ)}")
        expect(progress(page, "01")).to_be_hidden()
        expect(page.locator("[data-continue]")).to_have_text("Continue with lesson 01")
        page.goto(PAGES["py"])
        page.locator(".exercise").first.wait_for()
        page.goto("index.html")
        expect(page.locator("[data-continue]")).to_have_text("Continue with the primer")
        page.goto(PAGES["00"])
        expect(page.locator(".guess input").first).to_have_value("about a half")
        expect(page.locator("details.answer").first).to_have_attribute("open", "")
        expect(page.locator(".quiz [data-reply]:visible b")).to_have_text(["Right.", "No."])
        expect(page.locator(".exercise-passed:visible")).to_have_count(1)
        assert Box(page, "conditional").text() == CONDITIONAL
        box = Box(page, "bayes_rule")
        assert box.text() == "# half-way, é\n"
        assert "It used your conditional" in box.check("conditional(1, 2)")


def test_two_tabs_add_to_each_others_work(browser):
    contents, one, other = (opened(browser, address) for address in ("index.html", "00", "00"))
    Box(other, "conditional")
    Box(one, "conditional").write("# from one")
    Box(other, "bayes_rule").write("# from the other")
    other.locator(".quiz [data-right]").first.check()
    box = Box(other, "conditional")
    expect(box.code).to_have_text("# from one")
    box.code.press("End")
    other.keyboard.type(", and more")
    expect(Box(one, "conditional").code).to_have_text("# from one, and more")
    expect(progress(contents, "00")).to_contain_text("1/")
    one.close()
    other.reload()
    assert Box(other, "conditional").text() == "# from one, and more"
    assert Box(other, "bayes_rule").text() == "# from the other"


def test_two_sites_on_one_host_keep_their_work_apart(browser, site, tmp_path):
    for name in "a", "b":
        shutil.copytree(site, tmp_path / "host" / name, ignore=shutil.ignore_patterns("python"))
    with served(tmp_path / "host") as host:
        Box(page := opened(browser, f"{host}a/{PAGES['00']}"), "conditional").write("# in a")
        page.goto(f"{host}b/{PAGES['00']}")
        assert Box(page, "conditional").text() == TASKS["conditional"].blank


def test_version_1_of_the_store_opens_and_damaged_entries_are_passed_over(browser):
    stored = {
        "code/conditional": json.dumps("# kept"),
        "passed/conditional": json.dumps(CONDITIONAL),
        "quiz/00/1": '{"choice": "an option that has gone", "solved": true}',
        "code/bayes_rule": "{",
        "last-lesson": '"an old name"',
    }
    page = opened(browser, "index.html")
    for key, value in stored.items():
        entry = [f"naive-bayes-course:1:/course/:{key}", value]
        page.evaluate("entry => localStorage.setItem(...entry)", entry)
    page.reload()
    expect(progress(page, "00")).to_contain_text("2/")
    page.goto(PAGES["00"])
    assert Box(page, "conditional").text() == "# kept"
    assert Box(page, "bayes_rule").text() == TASKS["bayes_rule"].blank


def test_full_storage_gets_a_message_and_is_used_again_once_there_is_room(browser):
    page = opened(browser, "00")
    page.evaluate(
        """() => { for (let size = 2 ** 23; size >= 1; size /= 2)
            try { localStorage.setItem(size, "x".repeat(size)) } catch {} }"""
    )
    box = Box(page, "conditional")
    box.write("# no room for this")
    expect(page.get_by_role("alert")).to_contain_text("storage for the site is full")
    page.evaluate("localStorage.clear()")
    Box(page, "bayes_rule").write("# room again")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.reload()
    assert Box(page, "conditional").text() == "# no room for this"


def test_blocked_storage_gets_a_message_and_the_work_can_still_be_downloaded(browse, tmp_path):
    (profile := tmp_path / "profile" / "Default").mkdir(parents=True)
    blocking = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (profile / "Preferences").write_text(json.dumps(blocking))
    with browse(reduced_motion="reduce") as browser:
        page = opened(browser, "00")
        expect(page.get_by_role("alert")).to_contain_text("blocks the site's storage")
        page.get_by_role("button", name="Close", exact=True).click()
        assert "Right." in Box(page, "conditional").check(CONDITIONAL)
        assert CONDITIONAL in [cell.source for cell in downloaded(page).cells]
        with page.expect_event("dialog") as asked:
            page.close(run_before_unload=True)
        assert asked.value.type == "beforeunload"
        asked.value.dismiss()
        # The theme fails to read its choice of light or dark, and then follows the system's.
        browser.errors[:] = [error for error in browser.errors if "/exercises/" in error.stack]


def test_from_a_folder_the_page_says_what_to_do(browser, site):
    box = Box(opened(browser, (site / PAGES["00"]).as_uri()), "conditional")
    assert "python3 -m http.server" in box.check(CONDITIONAL)
