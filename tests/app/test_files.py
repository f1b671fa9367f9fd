import errno
import gc
import json
import os
import threading
import weakref
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage
from PySide6.QtWidgets import QApplication, QLineEdit

import studio as package
from studio.files.writing import write_bytes
from studio.mines.board import MineBoard, MinePuzzle
from studio.ui import dialogs
from studio.ui.models.document import Mode
from tests.driver import LEFT, PLAIN
from tests.flood.ui.boards import LESSON, drawn, puzzle


@pytest.fixture
def saved(studio, tmp_path):
    """A file that is open, with one unsaved stroke."""
    path = tmp_path / "one.puzzle"
    studio.open_puzzles([puzzle("123")])
    studio.answers.append(path)
    studio.key("Ctrl+S", "6")
    studio.click((0, 2))
    return path


def last_color(path):
    return package.load(path)[0].board.cells[0, 2] + 1


def test_bad_input_is_named_and_loses_nothing(studio, saved, tmp_path):
    bad = tmp_path / "bad.txt"
    bad.write_text("1 2 3\n1 2 3\n1 2\n")
    studio.open_file(bad)
    assert "bad.txt" in studio.banner
    assert "line 3" in studio.banner
    assert drawn(studio) == "126"


@pytest.mark.parametrize(
    ("answer", "open_tabs", "color"), [(None, 1, 3), ("Discard", 0, 3), ("Save", 0, 6)]
)
def test_closing_asks(studio, saved, answer, open_tabs, color):
    studio.answers.append(answer)
    studio.key("Ctrl+W")
    assert (len(studio.window.workspace.documents), last_color(saved)) == (open_tabs, color)


@pytest.mark.parametrize(
    ("answer", "shown", "color"),
    [("Keep for later", "126", 3), ("Discard", "123", 3), ("Save", "126", 6)],
)
def test_quitting_asks(studio, saved, answer, shown, color):
    studio.quit(answer)
    studio.launch()
    assert (drawn(studio), last_color(saved)) == (shown, color)
    assert studio.document.modified == (answer == "Keep for later")


def test_a_failed_save_says_so_and_keeps_the_old_file_and_the_tab(studio, saved, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        studio.answers.append("Save")
        studio.key("Ctrl+W")
    assert "No space left" in studio.banner
    assert (last_color(saved), drawn(studio), studio.document.modified) == (3, "126", True)


def test_another_programs_change_is_not_overwritten_unasked(studio, saved):
    theirs = saved.read_text() + "\n"
    saved.write_text(theirs)
    studio.restart()
    studio.answers.append(None)
    studio.key("Ctrl+S")
    assert saved.read_text() == theirs
    studio.answers.append("Overwrite")
    studio.key("Ctrl+S")
    assert last_color(saved) == 6


def test_save_never_writes_over_a_file_of_another_format(studio, tmp_path):
    source = tmp_path / "grid.txt"
    source.write_text("123\n321\n")
    studio.open_file(source)
    studio.click((0, 0))
    studio.answers.append(tmp_path / "grid.puzzle")
    studio.key("Ctrl+S")
    assert source.read_text() == "123\n321\n"


def test_a_file_opens_once_and_is_listed_as_recent(studio, tmp_path):
    path = tmp_path / "a, b.txt"
    path.write_text("123\n321\n")
    studio.open_file(path)
    studio.open_file(path)
    studio.key("Ctrl+W")
    studio.restart()
    studio.click_button("a, b.txt")
    assert drawn(studio) == "123 321"


@pytest.mark.parametrize(("choice", "game"), [(0, "flood"), (1, "mines")])
def test_an_ambiguous_grid_is_asked_about_and_the_answer_is_kept(studio, tmp_path, choice, game):
    def choose(dialog):
        dialog.choices.button(choice).click()
        studio.wait(lambda: "2 × 3" in dialog.summary.text())

    path = tmp_path / "bits.txt"
    path.write_text("0 1 0\n0 0 1\n")
    studio.answers.append(choose)
    studio.open_file(path)
    assert studio.document.puzzle.game == game
    studio.restart()
    assert studio.document.puzzle.game == game


def test_a_dropped_file_opens(studio, tmp_path):
    path = tmp_path / "grid.csv"
    path.write_text("1,2,3\n3,2,1\n")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    studio.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    studio.wait(lambda: studio.document)
    assert drawn(studio) == "123 321"


@pytest.mark.parametrize("copy", ["Copy the board's code", "Copy a link to Tatham's web version"])
def test_what_is_copied_can_be_pasted(studio, copy):
    first = studio.open_puzzles([puzzle(LESSON)])
    studio.trigger(copy)
    studio.key("Ctrl+V")
    assert studio.document is not first
    assert (studio.document.puzzle.board.cells == first.puzzle.board.cells).all()


def test_a_lossy_export_is_announced_first(studio, tmp_path):
    def choose(dialog):
        dialog.format.setCurrentText("For another program")
        dialog.other_format.setCurrentIndex(dialog.other_format.findData("lines"))
        studio.wait(dialog.confirm.isEnabled)
        assert "start" in dialog.warning.text()

    studio.open_puzzles([puzzle("123456 " * 6)])
    studio.key("S")
    studio.click((2, 2))
    studio.answers.extend([choose, tmp_path / "out.txt"])
    studio.key("Ctrl+E")
    assert (tmp_path / "out.txt").read_text() == "123456" * 6 + "\n"


def test_an_exported_picture_can_be_pasted(studio, tmp_path):
    first = studio.open_puzzles([puzzle("123456 234561 345612 654321 135246")])
    studio.answers.extend([lambda dialog: None, tmp_path / "out.png"])
    studio.key("Ctrl+E")
    QGuiApplication.clipboard().setImage(QImage(str(tmp_path / "out.png")))
    studio.answers.append(lambda dialog: studio.wait_idle())
    studio.key("Ctrl+V")
    assert studio.document is not first
    assert studio.document.puzzle.board.shape == (5, 6)


def test_titles_stay_plain_text(studio):
    studio.open_puzzles([puzzle("12", title="<b>R&D</b>")])
    assert studio.window.top_bar.tabs.tabText(0) == "<b>R&&D</b>"
    studio.window.tell("<b>x</b>")
    assert studio.window.banner.message.textFormat() == Qt.TextFormat.PlainText


def test_a_canceled_save_that_hangs_never_counts_as_done(studio, saved, monkeypatch):
    """Otherwise its late end would mark whatever was painted meanwhile as saved."""
    disk_answers, real_sync = threading.Event(), os.fsync
    monkeypatch.setattr(os, "fsync", lambda handle: disk_answers.wait(60) and real_sync(handle))
    monkeypatch.setattr(dialogs, "_PATIENCE_MS", 1)
    monkeypatch.setattr(dialogs, "_GRACE_MS", 20)
    cancel = QTimer(interval=10)
    cancel.timeout.connect(lambda: (box := QApplication.activeModalWidget()) and box.close())
    cancel.start()
    studio.key("Ctrl+S")
    cancel.stop()
    disk_answers.set()
    studio.wait_idle()
    assert studio.document.modified


def test_ctrl_tab_goes_both_ways(studio):
    for row in "12", "13", "14":
        studio.open_puzzles([puzzle(row)])
    studio.key("Ctrl+Tab")
    assert drawn(studio) == "12"
    studio.key("Ctrl+Shift+Tab", "Ctrl+Shift+Backtab")
    assert drawn(studio) == "13"


def test_each_of_several_files_has_its_say_when_its_tab_is_shown(studio, tmp_path):
    doubtful, plain = tmp_path / "doubtful.puzzle", tmp_path / "plain.puzzle"
    doubtful.write_bytes(write_bytes([puzzle("123", solution=(1,))], "puzzle"))
    plain.write_bytes(write_bytes([puzzle("12")], "puzzle"))
    studio.window.opener.open_paths([doubtful, plain])
    assert not studio.banner
    studio.key("Ctrl+Tab")
    assert "does not flood its board" in studio.banner
    studio.key("Ctrl+Tab", "Ctrl+Tab")
    assert not studio.banner


def test_a_drop_never_asks_its_source_to_delete_the_original(studio):
    data = QMimeData()
    data.setText("1 2\n2 3\n")
    either = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    drop = QDropEvent(QPointF(), either, data, LEFT, Qt.KeyboardModifier.ShiftModifier)
    assert drop.proposedAction() == Qt.DropAction.MoveAction
    studio.window.dropEvent(drop)
    assert (drop.isAccepted(), drop.dropAction()) == (True, Qt.DropAction.CopyAction)
    studio.wait(lambda: studio.document)


@pytest.mark.parametrize("mode", [Mode.DESIGN, Mode.PLAY])
def test_export_tells_only_the_author_that_a_board_needs_a_guess(studio, mode):
    def look(dialog):
        studio.wait_idle()
        assert dialog.fairness.isVisible() == (mode is Mode.DESIGN)
        return False

    coin_toss = MineBoard.from_mines(np.array([[0, 0, 0, 1], [0, 0, 0, 0]], bool))
    studio.open_puzzles([MinePuzzle(replace(coin_toss, start=(0, 0)))], mode)
    studio.answers.append(look)
    studio.key("Ctrl+E")


@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize(
    ("answer", "tabs"),
    [
        ("Keep my changes", [("126", True)]),
        (None, [("126", True)]),
        ("Discard mine and reload", [("321", True)]),
        ("Open both", [("126", False), ("321", True)]),
    ],
)
def test_a_file_changed_here_and_outside_has_one_tab_and_a_question(
    studio, saved, named, answer, tabs
):
    saved.write_bytes(write_bytes([puzzle("321")], "puzzle"))
    studio.quit("Keep for later")
    studio.answers.append(answer)
    studio.launch([str(saved)] * named)
    if not named:
        assert "Another program has changed one.puzzle" in studio.banner
        studio.click_button("Choose which to keep…")
    assert studio.window.dialogs.asked == ["one.puzzle has been changed by another program."]
    found = [(each.puzzle.board, each.path == saved) for each in studio.window.workspace.documents]
    assert found == [(puzzle(rows).board, is_file) for rows, is_file in tabs]


def test_a_file_has_one_tab_under_any_of_its_names(studio, saved):
    (saved.parent / "folder").mkdir()
    studio.open_file(saved.parent / "folder" / ".." / saved.name)
    assert len(studio.window.workspace.documents) == 1


@pytest.mark.parametrize(
    "fields",
    [
        {"game": "flood", "cells": ["12", "34"], "start": [1, 1], "symbols": "123456"},
        {"game": "mines", "cells": [".*", ".."]},
        {"game": "mines", "cells": ["1.", ".."], "total": 1},
    ],
)
def test_notes_and_unknown_keys_survive_editing(studio, tmp_path, fields):
    kept = {"note": "Mind the <b>corner</b>", "rating": {"stars": [4.5, None]}}
    head = {"format": "puzzle-studio", "version": 1, "author": "作者", "about": "A\nB", "x": [1]}
    path = tmp_path / "pack.puzzle"
    path.write_text(json.dumps(head | {"puzzles": [fields | kept]}))
    studio.open_file(path)
    studio.trigger("Flip left to right")
    studio.key("Ctrl+D")
    studio.answers.append(lambda dialog: dialog.findChild(QLineEdit).setText("Renamed"))
    studio.trigger("Pack details…")
    studio.restart()
    studio.key("Ctrl+S")
    saved = json.loads(path.read_bytes())
    levels = saved.pop("puzzles")
    assert saved == head | {"title": "Renamed"}
    assert [level["cells"] for level in levels] == [[row[::-1] for row in fields["cells"]]] * 2
    assert [{key: level[key] for key in kept} for level in levels] == [kept] * 2


@pytest.mark.parametrize("fields", [{"history": (5, 1), "played": 1}, {"solution": (5, 1)}])
def test_a_color_that_was_played_can_be_removed(studio, tmp_path, fields):
    studio.open_puzzles([puzzle("12", **fields)], Mode.PLAY)
    studio.key("Ctrl+1", "6")
    studio.trigger("Remove this color")
    studio.answers.append(path := tmp_path / "fewer.puzzle")
    studio.key("Ctrl+S")
    (back,) = package.load(path)
    assert (back.board.colors, back.played) == (5, 0)
    assert (back.history or back.solution) == (1,)
    studio.key("Ctrl+2", "2")
    assert "Flooded" in studio.texts()


def test_an_export_is_not_written_under_another_formats_name(studio, tmp_path):
    studio.open_puzzles([puzzle("123")])
    studio.answers += [lambda dialog: None, tmp_path / "picture.html"]
    studio.key("Ctrl+E")
    assert "Nothing was exported" in studio.banner and not (tmp_path / "picture.html").exists()


def test_what_was_waited_for_is_not_kept(studio):
    result = weakref.ref(studio.window.wait_for("", lambda job: {"a large file"}))
    studio.settle()
    gc.collect()
    assert result() is None
