"""`dump` writes a whole file or leaves the old one."""

import os
import stat

import pytest

from cardrules import UsageError, dump, dumps, load, loads
from records.samples import example

RECORD = loads(example("ezra-game.txt"))
needs_posix = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX files")


@pytest.mark.parametrize(("name", "start"), [("a.txt", "f"), ("a.json", "{"), ("A.JSON", "{")])
def test_the_name_chooses_the_spelling(tmp_path, name, start):
    dump(RECORD, tmp_path / name)
    assert (tmp_path / name).read_text("utf-8").startswith(start)
    assert load(str(tmp_path / name)) == RECORD


@needs_posix
def test_a_full_disk_leaves_the_old_file_and_no_other(tmp_path):
    import resource

    file = tmp_path / "friday.txt"
    file.write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(OSError, match=r"friday\.txt"):
            dump(RECORD, file)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("friday.txt", "old")]


@needs_posix
def test_a_link_and_the_permissions_are_kept(tmp_path):
    file, link = tmp_path / "private.txt", tmp_path / "link.txt"
    file.touch(0o600)
    link.symlink_to(file)
    dump(RECORD, link)
    assert link.is_symlink()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert load(file) == RECORD


def test_a_read_only_file_is_refused(tmp_path):
    (file := tmp_path / "kept.txt").write_text("old")
    file.chmod(0o444)
    with pytest.raises(PermissionError, match=r"read-only.*kept\.txt"):
        dump(RECORD, file)
    assert file.read_text() == "old"


@needs_posix
def test_a_descriptor_that_is_open_for_appending_is_appended_to(tmp_path):
    (file := tmp_path / "log.txt").write_text("old\n")
    with file.open("a") as log:
        dump(RECORD, f"/dev/fd/{log.fileno()}")
    assert file.read_text("utf-8") == "old\n" + dumps(RECORD)


def test_only_replacing_a_file_waits_for_the_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", (synced := []).append)
    for waits in (0, 1):
        dump(RECORD, tmp_path / "a.txt")
        assert len(synced) == waits


def test_wrong_arguments_write_nothing(tmp_path):
    file = tmp_path / "a.txt"
    for call in (
        lambda: dump(file, RECORD),
        lambda: dump("game = ezra", file),
        lambda: dump(RECORD, file, format="xml"),
        lambda: dumps(None),
        lambda: loads(file),
        lambda: load(0),
    ):
        with pytest.raises(UsageError):
            call()
    assert not list(tmp_path.iterdir())
