"""Give the learner their own copy of the lessons."""

import hashlib
import json
from pathlib import Path

from gnb_core._support.files import shipped, write_new


def version(notebook: bytes) -> str:
    """Return a fingerprint of a lesson's text and code. Redrawn outputs do not change it."""
    sources = ["".join(cell["source"]) for cell in json.loads(notebook)["cells"]]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()


def copy_lessons(folder: Path) -> list[str]:
    """Copy each lesson that the folder lacks, and return the lines to tell the learner."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Name a folder to keep the lessons in.")
    # The learner edits their copy, so only a record can tell which version it came from.
    records = folder / ".lesson-versions"
    records.mkdir(parents=True, exist_ok=True)
    outdated = []
    for lesson in sorted(shipped("notebooks").glob("*.ipynb")):
        content, record = lesson.read_bytes(), records / lesson.stem
        try:
            write_new(folder / lesson.name, content)
        except FileExistsError:
            if record.exists() and record.read_text() != version(content):
                outdated.append(lesson.name)
        else:
            record.write_text(version(content))
    lines = [f"Your lessons are in {folder.resolve()}"]
    if outdated:
        lines += [f"{name} has a newer version." for name in outdated]
        lines.append(
            "Your copy stays as it is. To get the new one beside it, rename yours "
            f"(to old_{outdated[0]}, say) and start the course again."
        )
    return lines
