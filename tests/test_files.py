import errno
from pathlib import Path

import pytest

from gnb_core._support.files import write_new


def test_text_is_saved_as_utf8_with_nothing_left_over(tmp_path):
    path = write_new(tmp_path / "é.txt", "σ\n")
    assert path.read_bytes() == b"\xcf\x83\n"
    assert list(tmp_path.iterdir()) == [path]


def test_an_existing_file_is_kept(tmp_path):
    path = write_new(tmp_path / "a", "mine")
    with pytest.raises(FileExistsError, match="already exists"):
        write_new(path, "theirs")
    assert path.read_text() == "mine"


@pytest.mark.parametrize("mishap", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_failed_write_leaves_no_file(mishap, tmp_path, monkeypatch):
    def write_half(path, data):
        path.write_text("ha")
        raise mishap

    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(type(mishap)):
        write_new(tmp_path / "a", "half")
    assert not any(tmp_path.iterdir())


def test_a_file_that_appears_meanwhile_is_kept(tmp_path, monkeypatch):
    target = tmp_path / "a"
    monkeypatch.setattr(Path, "write_bytes", lambda *_: target.write_text("mine"))
    with pytest.raises(FileExistsError):
        write_new(target, "theirs")
    assert target.read_text() == "mine"
