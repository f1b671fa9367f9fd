import errno
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from studio.app import recovery
from studio.app.saving import RecentFiles
from studio.files.writing import write_bytes
from studio.flood.solver import solve
from studio.ui.models.document import Mode
from studio.ui.models.settings import SYMBOLS, THEME, Settings
from tests.driver import Driver
from tests.flood.ui.boards import drawn, puzzle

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


def test_a_kill_at_any_step_of_a_save_leaves_the_latest_board_and_no_dispute(
    studio, tmp_path, monkeypatch
):
    moments, replace = [], os.replace
    (path := tmp_path / "work.puzzle").write_bytes(write_bytes([puzzle("1111")], "puzzle"))
    studio.open_file(path)
    paint(studio)
    assert studio.window.recovery.store_now()
    studio.click((0, 2))
    level = studio.document.level
    level.result, solved = None, solve(level.puzzle.board)

    def note_what_a_kill_would_leave(draft, target):
        replace(draft, target)
        # As if the search for par ended between the stored copy and the file.
        level.result = solved
        tabs = {str(each): each.read_bytes() for each in studio.folder.glob("tabs/*/*")}
        moments.append(tabs | {str(path): path.read_bytes()})

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", note_what_a_kill_would_leave)
        studio.key("Ctrl+S")
    assert not studio.window.recovery.busy
    states = []
    for files in moments:
        studio.quit()
        for name, data in files.items():
            Path(name).write_bytes(data)
        studio.launch()
        assert drawn(studio) == "1331" and "Another program" not in studio.banner
        states.append((studio.document.modified, b"1331" in path.read_bytes()))
    assert set(states) == {(True, False), (False, True)}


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
    assert studio.window.recovery.store_now()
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


@pytest.fixture
def disk(monkeypatch):
    """Files in the folders that are put into this list cannot be written."""
    full, replace = [], os.replace

    def refuse(draft, target):
        if any(Path(target).is_relative_to(folder) for folder in full):
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(draft, target)

    monkeypatch.setattr(os, "replace", refuse)
    monkeypatch.setattr(recovery, "_RETRY_MS", 10)
    return full


def paint(studio):
    studio.key("3")
    studio.click((0, 1))


def test_a_full_disk_is_told_until_there_is_room(studio, disk, tmp_path):
    studio.open_puzzles([puzzle("12")])
    studio.quit()
    disk.append(studio.folder)
    studio.launch()
    assert drawn(studio) == "12"
    studio.wait(lambda: "No space left" in studio.banner)
    paint(studio)
    studio.open_puzzles([puzzle("14")])
    studio.answers.append(tmp_path / "elsewhere.puzzle")
    studio.click_button("Save elsewhere…")
    assert '"13"' in (tmp_path / "elsewhere.puzzle").read_text()
    assert "No space left" in studio.banner
    studio.open_puzzles([puzzle("12")])
    paint(studio)
    studio.answers.append("Keep for later")
    assert not studio.window.close()
    disk.clear()
    studio.wait(lambda: not studio.banner, timeout=20_000)


def test_keeping_for_later_on_a_full_disk_says_why_not_and_can_quit_anyway(studio, disk):
    studio.open_puzzles([puzzle("12")])
    assert studio.window.recovery.store_now()
    disk.append(studio.folder)
    paint(studio)
    for _ in range(2):
        studio.answers.append("Keep for later")
        assert not studio.window.close()
        assert "No space left" in studio.banner
        studio.window.banner.hold("tabs", "")
        studio.settle()
    studio.click_button("Quit anyway")
    assert not studio.window.isVisible()
    disk.clear()
    studio.restart()
    assert drawn(studio) == "12"


def test_a_failed_save_offers_another_place(studio, disk, tmp_path):
    studio.open_puzzles([puzzle("12")])
    disk.append(tmp_path / "full.puzzle")
    studio.answers.extend([tmp_path / "full.puzzle", tmp_path / "roomy.puzzle"])
    studio.key("Ctrl+S")
    studio.click_button("Save as…")
    assert studio.document.path == tmp_path / "roomy.puzzle"


def test_a_copy_that_cannot_be_read_for_now_waits_for_the_next_launch(studio, monkeypatch):
    studio.open_puzzles([puzzle("12")])
    studio.quit()
    with monkeypatch.context() as patch:
        patch.setattr(recovery, "file_bytes", lambda path, read=recovery.file_bytes: read(HERE))
        studio.launch()
    assert studio.document is None and "kept for the next launch" in studio.banner
    studio.restart()
    assert drawn(studio) == "12"


def test_a_result_reaches_a_busy_database_by_itself(studio):
    progress = studio.window.profile.progress
    with closing(sqlite3.connect(progress.database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        studio.open_puzzles([puzzle("12")], Mode.PLAY)
        studio.key("2")
        assert "Flooded" in studio.texts() and not studio.banner
        other.execute("COMMIT")
        studio.wait(lambda: other.execute("SELECT count(*) FROM progress").fetchone() == (2,))


def test_settings_with_a_byte_order_mark_a_comment_and_a_lock_that_a_kill_left(tmp_path):
    path = tmp_path / "settings.ini"
    path.write_text("[look]\r\n# Mine\r\ntheme=dark\r\n", "utf-8-sig")
    path.with_name("settings.ini.lock").touch()
    settings = Settings(path)
    assert list(tmp_path.iterdir()) == [path]
    settings.set(SYMBOLS, True)
    settings.flush()
    assert (Settings(path).get(THEME), Settings(path).get(SYMBOLS)) == ("dark", True)


@pytest.mark.parametrize("character", '\u2028\u2029\x85\x0b\x0c\x1c\r\t ;#=,\\"@%[\ufeff😀')
def test_no_character_in_a_recent_files_name_costs_the_settings(tmp_path, character):
    # On Windows, a byte order mark at the beginning of a name does not survive the settings.
    first = "" if (character, sys.platform) == ("\ufeff", "win32") else character
    settings, recent = Settings(tmp_path / "settings.ini"), Path(f"/{first}a{character}")
    settings.set(THEME, "dark")
    RecentFiles(settings).add(recent)
    settings.flush()
    # Under another name, since QSettings remembers a file that it has written.
    again = Settings(Path(shutil.copy(tmp_path / "settings.ini", tmp_path / "again.ini")))
    assert (again.get(THEME), RecentFiles(again).paths()) == ("dark", [recent])
