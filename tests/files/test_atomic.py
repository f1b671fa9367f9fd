import errno
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from types import SimpleNamespace

import pytest

from studio.base.atomic import set_aside, write_atomically
from studio.base.errors import UnmetError
from tests.faults import held_open, read_tree, trees_after_faults, write_tree


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "work" / "pack.puzzle"
    path.parent.mkdir()
    path.write_bytes(b"old")
    return path


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_failed_save_leaves_the_old_file_and_nothing_else(saved, monkeypatch, failure):
    def fail(handle):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((UnmetError, KeyboardInterrupt)) as raised:
        write_atomically(saved, b"new")
    assert str(raised.value) in (f"cannot save {saved}: No space left", "")
    assert [path.read_bytes() for path in saved.parent.iterdir()] == [b"old"]


def test_permissions_and_links_are_kept(saved):
    saved.chmod(0o640)
    mode = saved.stat().st_mode
    link = saved.with_name("link")
    with suppress(OSError):
        link.symlink_to(saved)
    if not link.is_symlink():
        pytest.skip("Windows makes symbolic links only with a privilege, and Wine makes none")
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (saved.read_bytes(), saved.stat().st_mode) == (b"new", mode)


def test_a_read_only_file_is_spared(saved):
    saved.chmod(0o444)
    with pytest.raises(UnmetError, match="read-only"):
        write_atomically(saved, b"new")
    assert saved.read_bytes() == b"old"


def test_a_missing_folder_and_a_folder_in_the_way(saved):
    for path, cause in (saved.parent / "missing" / "file", "No such"), (saved.parent, "Is a dir"):
        with pytest.raises(UnmetError, match=f"cannot save .*: {cause}"):
            write_atomically(path, b"new")


def test_a_scanner_that_reads_the_file_for_a_moment_is_waited_for(saved):
    with held_open(saved, refusals=3):
        write_atomically(saved, b"new")
    with held_open(saved, refusals=3):
        assert set_aside(saved).read_bytes() == b"new"


def test_a_file_that_stays_open_is_called_in_use(saved):
    holding = saved.open() if sys.platform == "win32" else held_open(saved)
    with holding, pytest.raises(UnmetError, match=r"pack\.puzzle: the file is in use"):
        write_atomically(saved, b"new")
    assert read_tree(saved.parent) == {saved.name: b"old"}


def test_a_name_of_the_greatest_length(saved):
    path = saved.with_name("图" * 85)
    write_atomically(path, b"new")
    assert path.read_bytes() == b"new"


def test_the_next_save_clears_what_a_killed_one_left(saved):
    def save(fault):
        with fault.active(), suppress(UnmetError):
            write_atomically(saved, b"new")
        assert saved.read_bytes() in (b"old", b"new")
        left.append(len(read_tree(saved.parent)) - len(start))
        write_atomically(saved, b"next")
        assert read_tree(saved.parent) == start | {saved.name: b"next"}

    left, start = [], {saved.name: b"old", ".pack.puzzle.mine.tmp": b""}
    write_tree(saved.parent, start)
    trees_after_faults(saved.parent, start, save)
    assert max(left) == 1


def test_a_save_that_another_overtakes_still_succeeds(saved, monkeypatch):
    def save_meanwhile(handle):
        monkeypatch.undo()
        write_atomically(saved, b"other")

    monkeypatch.setattr(os, "fsync", save_meanwhile)
    write_atomically(saved, b"new")
    assert read_tree(saved.parent) == {saved.name: b"new"}


def test_many_saves_at_once_all_succeed_and_leave_one_of_them_whole(saved):
    contents = [bytes([number]) * 10_000 for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(partial(write_atomically, saved), contents))
    assert saved.read_bytes() in contents and list(saved.parent.iterdir()) == [saved]


def test_a_mac_is_asked_to_empty_the_drives_cache(saved, monkeypatch):
    asked = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda handle, command: asked.append(command))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(sys, "platform", "darwin")
    write_atomically(saved, b"new")
    assert 51 in asked
