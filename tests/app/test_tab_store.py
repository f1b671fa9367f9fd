import errno
import json
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from filelock import FileLock

from studio.app.tab_store import Tab, TabStore, list_bytes
from studio.base.errors import UnmetError
from tests.faults import held_open, read_tree, trees_after_faults, write_tree


@pytest.fixture
def root(tmp_path):
    return tmp_path / "tabs"


def leave(folder, tabs, **copies):
    folder.mkdir(parents=True)
    if tabs is not None:
        (folder / "tabs.json").write_bytes(list_bytes(tabs))
    for key, text in copies.items():
        (folder / f"{key}.puzzle").write_text(text)


def clean(key):
    return Tab(key, copied=False, modified=False, path=f"{key}.txt")


def packs(**copies):
    return [(key, text.encode()) for key, text in copies.items()]


def shown(store):
    """Each tab's file and unsaved content, in order."""
    tabs = store.take_over()
    assert len({tab.key for tab in tabs}) == len(tabs)
    return [(tab.path, store.copies[tab.key].read_text() if tab.copied else None) for tab in tabs]


def launch(root):
    store = TabStore(root)
    try:
        return shown(store)
    finally:
        store.release()


def take_over(root):
    def run(fault):
        store = TabStore(root)
        with fault.active():
            store.take_over()
        store.release()

    return run


def test_taking_over_survives_a_fault_at_each_step_and_another_in_the_recovery(root):
    leave(root / "a", [clean("file"), Tab("one", path="one.txt")], one="1")
    leave(root / "b", [Tab("two", notes={"order": True}), clean("other")], two="2", unlisted="3")
    # Under a key that is taken: one the same, and one that is other work.
    leave(root / "c", [Tab("one"), Tab("two", path="two.txt")], one="1", two="4")
    start, expected = read_tree(root), launch(root)
    assert {text: path for path, text in expected if text} == dict(
        zip("1234", ["one.txt", None, None, "two.txt"], strict=True)
    )
    assert len(expected) == 6
    first = trees_after_faults(root, start, take_over(root))
    assert len(first) > 8
    for tree in first:
        for after in tree, *trees_after_faults(root, tree, take_over(root), ["kill"]):
            write_tree(root, after)
            assert sorted(launch(root), key=str) == sorted(expected, key=str)
            assert [name for name in read_tree(root) if name.endswith((".json", ".tmp"))] == [
                str(Path("a", "tabs.json"))
            ]


def test_autosave_survives_a_fault_at_each_step_and_another_in_the_recovery(root):
    before = [Tab("edited"), Tab("saved"), Tab("closed"), clean("touched")]
    leave(root / "a", before, edited="old", saved="draft", closed="closed")
    after = [Tab("edited"), clean("saved"), Tab("touched", path="touched.txt"), Tab("new")]
    changes = packs(edited="edit", touched="touch", new="new")
    final = [(None, "edit"), ("saved.txt", None), ("touched.txt", "touch"), (None, "new")]
    # The copies arrive one by one, and then the list does all the rest at once.
    states = [[(None, "old"), (None, "draft"), (None, "closed"), ("touched.txt", None)]]
    states.append([(None, "edit"), *states[0][1:]])
    states.append([*states[1][:3], ("touched.txt", "touch")])
    states += [[*states[2], (None, "new")], final]

    def autosave(fault):
        store, written = TabStore(root), False
        store.take_over()
        with fault.active(), suppress(OSError, UnmetError):
            store.write(after, changes)
            written = True
        if fault.kind == "once" and not written:
            store.write(after, changes)
        store.release()
        if written or fault.kind == "once":
            assert launch(root) == final

    met = []
    for tree in trees_after_faults(root, read_tree(root), autosave):
        write_tree(root, tree)
        met.append(state := launch(root))
        for again in trees_after_faults(root, tree, take_over(root)):
            write_tree(root, again)
            assert launch(root) == state
    assert sorted(set(map(states.index, met))) == list(range(5))


def test_a_write_after_a_failed_take_over_loses_and_doubles_nothing(root):
    leave(root / "a", [Tab("one")], one="1")
    leave(root / "b", [Tab("two"), clean("file")], two="2")

    def run(fault):
        store = TabStore(root)
        with fault.active():
            tabs = store.take_over()
        store.write(tabs)
        store.release()
        assert sorted(text or path for path, text in launch(root)) == ["1", "2", "file.txt"]

    trees_after_faults(root, read_tree(root), run, ["once"])


@pytest.mark.parametrize("name", ["tabs.json", "one.puzzle", "two.puzzle"])
def test_a_scanner_that_reads_the_files_for_a_moment_is_waited_for(root, name):
    leave(root / "a", [Tab("one")], one="1")
    leave(root / "b", [Tab("two")], two="2")
    store = TabStore(root)
    with held_open(root / name, refusals=2):
        store.take_over()
    assert not (root / "b").exists()
    with held_open(root / name, refusals=2):
        store.write([Tab("two")], packs(two="new"))
    store.release()
    assert launch(root) == [(None, "new")]


@pytest.mark.parametrize("lock", ["a.lock", "a.lock.rmlock"])
@pytest.mark.parametrize("content", [b"", b"1\nsystemd\nelsewhere\n", b"\xff\0"])
def test_a_lock_that_nobody_holds_hides_nothing(root, lock, content):
    leave(root / "a", [Tab("one")], one="1")
    (root / lock).write_bytes(content)
    assert launch(root) == [(None, "1")]


@pytest.mark.parametrize("moved_to", ["0", "z"])
def test_tabs_that_an_earlier_version_doubled_come_back_once(root, moved_to):
    tabs = [clean("file"), Tab("one", path="one.txt")]
    leave(root / "a", [Tab("one"), *tabs, *tabs])
    leave(root / moved_to, None, one="1")
    assert launch(root) == launch(root) == [("one.txt", "1"), ("file.txt", None)]


def test_a_running_studios_tabs_are_left_alone(root):
    leave(root / "a", [Tab("one")], one="1")
    running = TabStore(root)
    assert shown(running) == [(None, "1")]
    before = read_tree(root / "a")
    assert launch(root) == [] and read_tree(root / "a") == before
    running.release()
    assert launch(root) == [(None, "1")]


def test_a_copy_whose_name_is_no_key_comes_back_and_stays(root):
    leave(root / "a", None, **{"x" * 201: "1"})
    leave(root / "b", [Tab("two")], two="2")
    assert launch(root) == launch(root) == [(None, "2"), (None, "1")]


def test_the_lock_of_a_killed_process_is_free(root):
    leave(root / "a", [Tab("one")], one="1")
    code = "import sys, filelock; "
    code += "held = filelock.FileLock(sys.argv[1]); held.acquire(); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, root / "a.lock"], **pipes) as holder:
        holder.stdout.readline()
        assert launch(root) == []
        holder.kill()
    assert launch(root) == [(None, "1")]


def test_tabs_shown_without_a_lock_never_overwrite_later_work(root, monkeypatch):
    def refuse(lock):
        raise OSError(errno.EROFS, "Read-only file system")

    leave(root / "a", [Tab("one")], one="1")
    first, second = TabStore(root), TabStore(root)
    with monkeypatch.context() as patch:
        patch.setattr(FileLock, "acquire", refuse)
        assert shown(first) == [(None, "1")]
    second.write([*second.take_over(), Tab("two")], packs(one="theirs", two="2"))
    second.release()
    first.write([Tab("one")], packs(one="ours"))
    first.release()
    assert sorted(text for _, text in launch(root)) == ["2", "ours", "theirs"]


def test_one_bad_entry_costs_no_other_tab(root):
    leave(root / "a", [clean("file")], one="1")
    listed = json.loads((path := root / "a" / "tabs.json").read_text())
    listed["tabs"] += [7, {"key": "one", "row": "x"}, {"key": "../up"}, {"key": "C:up"}]
    path.write_text(json.dumps(listed))
    assert launch(root) == [("file.txt", None), (None, "1")]


def test_a_whole_folder_that_was_duplicated_gives_its_tabs_once(root):
    leave(root / "a", [clean("file"), Tab("one")], one="1")
    shutil.copytree(root / "a", root / "b")
    assert launch(root) == [("file.txt", None), (None, "1")]
