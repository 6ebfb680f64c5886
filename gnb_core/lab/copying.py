"""Give the learner their own copy of the lessons, and find the one that they last worked on."""

import contextlib
import hashlib
import json
from pathlib import Path

from gnb_core._support.files import lesson_files, shipped, write_new

RECORDS = ".lesson-versions"  # for each file, its version when it was copied
FORMULAS = "formulas.md"
CLOCK_STEP = 2  # seconds: the coarsest with which a disk dates its files


def learners_copy(lesson: Path) -> bytes:
    """A notebook as the learner gets it: the answer to a "Predict" appears when its cell is run."""
    text = lesson.read_text(encoding="utf-8")
    notebook = json.loads(text.replace(f"](../docs/{FORMULAS}", f"]({FORMULAS}"))
    for cell in notebook["cells"]:
        if "answer" in cell.get("metadata", {}).get("tags", []) and "outputs" in cell:
            cell.update(outputs=[], execution_count=None)
            cell["metadata"].pop("collapsed", None)
            cell["metadata"].pop("jupyter", None)
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode() + b"\n"


def version(name: str, content: bytes) -> str:
    """Return a fingerprint of a file's text and code. Redrawn outputs do not change it."""
    if name.endswith(".ipynb"):
        sources = ["".join(cell["source"]) for cell in json.loads(content)["cells"]]
        content = json.dumps(sources).encode()
    return hashlib.sha256(content).hexdigest()


def copy_lessons(folder: Path) -> list[str]:
    """Copy each file that the folder lacks, and return the lines to tell the learner."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Name a folder to keep the lessons in.")
    files = {path.name: learners_copy(path) for path in shipped("notebooks").glob("*.ipynb")}
    files[FORMULAS] = (shipped("docs") / FORMULAS).read_bytes()
    # The learner edits their copy, so only a record can tell which version it came from.
    (folder / RECORDS).mkdir(parents=True, exist_ok=True)
    outdated = []
    for name, content in sorted(files.items()):
        record = folder / RECORDS / Path(name).stem
        try:
            write_new(folder / name, content)
        except FileExistsError:
            if record.exists() and record.read_text() != version(name, content):
                outdated.append(name)
        else:
            record.write_text(version(name, content))
    lines = [f"Your lessons are in {folder.resolve()}"]
    if outdated:
        lines += [f"{name} has a newer version." for name in outdated]
        lines.append(
            "Your copy stays as it is. To get the new one beside it, rename yours "
            f"(to old_{outdated[0]}, say) and start the course again. Keep it in the same "
            "folder, and the lessons still use the functions that you wrote in it."
        )
    return lines


def last_worked_on(folder: Path) -> str:
    """The name of the lesson that the learner saved last, or else of the first lesson."""
    worked = []
    for lesson in lesson_files():
        record = folder / RECORDS / lesson.stem
        copied = record.stat().st_mtime if record.exists() else 0
        for path in folder.glob(f"*{lesson.stem}*.ipynb"):
            with contextlib.suppress(OSError, ValueError, LookupError, TypeError):  # it is damaged
                saved, content = path.stat().st_mtime, path.read_bytes()
                is_edited = version(path.name, content) != (copied and record.read_text())
                seems_saved = saved > copied + CLOCK_STEP or path.name != lesson.name
                # Copying a whole folder gives new dates, so a date alone proves nothing.
                if (is_edited or seems_saved) and content != learners_copy(lesson):
                    # A file that was renamed to make room for a newer lesson leads to that one.
                    made_room = path.name == f"old_{lesson.name}" and saved < copied
                    worked.append((saved, lesson.name if made_room else path.name))
    return max(worked)[1] if worked else lesson_files()[0].name
