import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from studio.formats.writing import write_bytes
from studio.models.document import Mode
from studio.models.settings import SYMBOLS, THEME
from tests.driver import Driver
from tests.views.flood.boards import drawn, puzzle

HERE = Path(__file__).parent


@pytest.mark.parametrize("moment", ["mid-edit", "mid-save"])
def test_work_is_found_again_after_a_kill(studio, tmp_path, moment):
    path = tmp_path / "work.puzzle"
    path.write_bytes(original := write_bytes([puzzle("1111")], "puzzle"))
    studio.quit()
    command = [sys.executable, HERE / "doomed.py", moment, studio.folder, path]
    killed = subprocess.run(command, capture_output=True, timeout=120)
    studio.launch()
    assert killed.returncode not in (0, 1), killed.stderr
    assert path.read_bytes() == original
    assert (drawn(studio), studio.document.path, studio.document.modified) == ("1311", path, True)
    assert "unsaved work is back" in studio.banner


def test_tabs_return_in_their_order_mode_and_level(studio):
    studio.open_puzzles([puzzle("12")])
    second = studio.open_puzzles([puzzle("13"), puzzle("14")], Mode.PLAY)
    studio.key("Ctrl+PgDown")
    studio.open_puzzles([puzzle("15")])
    studio.window.workspace.switch_to(second)
    studio.restart()
    assert [len(each.levels) for each in studio.window.workspace.documents] == [1, 2, 1]
    assert (drawn(studio), studio.document.mode) == ("14", Mode.PLAY)


def test_two_running_copies_keep_their_own_work_and_settings(studio, qtbot):
    studio.open_puzzles([puzzle("12")])
    assert studio.window.recovery.shelve_now()
    other = Driver(qtbot, studio.folder)
    assert other.document is None
    other.open_puzzles([puzzle("13")])
    other.window.profile.settings.set(SYMBOLS, True)
    studio.window.profile.settings.set(THEME, "dark")
    other.quit()
    studio.restart()
    found = {each.puzzle.board for each in studio.window.workspace.documents}
    assert found == {puzzle("12").board, puzzle("13").board}
    settings = studio.window.profile.settings
    assert (settings.get(SYMBOLS), settings.get(THEME)) == (True, "dark")


def test_damaged_files_are_set_aside_and_the_work_is_still_found(studio):
    studio.open_puzzles([puzzle("12")], Mode.PLAY)
    studio.quit()
    (tabs,) = studio.folder.glob("tabs/*/tabs.json")
    for path in tabs, studio.folder / "settings.ini", studio.folder / "progress.sqlite":
        path.write_bytes(b"\xff\x00 garbage" * 200)
    (tabs.parent / "broken.puzzle").write_text('{"format": "puzzle-studio", "ver')
    studio.launch()
    studio.key("Ctrl+2", "2")
    assert "Flooded" in studio.texts()
    assert len(list(studio.folder.glob("*.damaged-*"))) == 2
    assert (studio.folder / "unreadable-broken.puzzle").exists()


def test_a_newer_versions_tabs_are_left_alone(studio):
    studio.quit()
    folder = studio.folder / "tabs" / "newer"
    folder.mkdir()
    (folder / "tabs.json").write_text(json.dumps({"version": 2}))
    studio.launch()
    assert (folder / "tabs.json").exists()


def test_a_file_that_has_gone_is_named(studio, tmp_path):
    path = tmp_path / "gone.txt"
    path.write_text("123\n321\n")
    studio.open_file(path)
    path.unlink()
    studio.restart()
    assert "gone.txt" in studio.banner


def test_user_data_of_version_1_opens(studio):
    studio.quit()
    shutil.rmtree(studio.folder)
    shutil.copytree(HERE / "user-data-1", studio.folder)
    studio.launch()
    assert studio.window.profile.settings.get(THEME) == "dark"
    assert (studio.document.puzzle.title, studio.document.modified) == ("Kept", True)
    studio.wait(lambda: drawn(studio) == "2234")
    assert "Your best\n3" in studio.texts()


def test_a_full_disk_at_the_launch_loses_no_work(studio, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    studio.open_puzzles([puzzle("12")])
    studio.quit()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        studio.launch()
    studio.restart()
    assert drawn(studio) == "12"
