"""Find the course's own files, and write new files without harming a user's."""

import errno
import os
import shutil
from collections.abc import Mapping
from pathlib import Path


def shipped(folder: str) -> Path:
    """Return the course's `data` or `notebooks` folder.

    A wheel carries them inside the package. A checkout has them beside it.
    """
    package = Path(__file__).resolve().parents[1]
    inside = package / folder
    return inside if inside.is_dir() else package.parent / folder


def lesson_files() -> list[Path]:
    """The lessons in order, then the primer. The first two letters of a name are its number."""
    return sorted(shipped("notebooks").glob("??_*.ipynb"))


def write_folder(folder: Path, files: Mapping[str, str | bytes]) -> None:
    """Make a folder that does not exist yet, with all these files in it or not at all."""
    if os.path.lexists(folder):
        raise FileExistsError(f"{folder} already exists. Choose another name, or move that folder.")
    folder.mkdir(parents=True)
    try:
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_new(folder / name, content)
    except BaseException:
        shutil.rmtree(folder)
        raise


def write_new(path: str | os.PathLike[str], content: str | bytes) -> Path:
    """Write a file that does not exist yet, whole or not at all. Text is saved as UTF-8.

    Raises FileExistsError if the name is taken, and leaves that file as it is.
    """
    path = Path(path)
    data = content.encode() if isinstance(content, str) else content
    if os.path.lexists(path):
        raise FileExistsError(f"{path} already exists. Choose another name, or move that file.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {path.parent}. Make it, or choose another.")
    draft = path.with_name(f".gnb-{os.urandom(8).hex()}.part")
    try:
        draft.write_bytes(data)
        # Exclusive creation claims the name, also against a program that has raced us to it.
        path.touch(exist_ok=False)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno or errno.EIO, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)
    return path
