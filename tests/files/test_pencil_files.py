"""The pencil flag through files, edits and kept progress."""

import json
from dataclasses import replace

import numpy as np
import pytest

import studio
from studio.board import editing
from studio.files.writing import losses, write_bytes
from studio.mines.board import MineBoard, MinePuzzle
from studio.ui.models.profile import Progress

BOARD = MineBoard(np.array([[2, 0, 1], [0, 2, 0], [2, 0, 0]]), pencil=True)
ORDINARY = replace(BOARD, pencil=False)


@pytest.mark.parametrize("format", ["puzzle", "code"])
@pytest.mark.parametrize("board", [BOARD, ORDINARY])
def test_the_studios_own_formats_keep_the_rules(format, board):
    puzzle = MinePuzzle(board, "Title")
    assert list(studio.loads(write_bytes([puzzle], format).decode())) == [puzzle]
    assert losses([puzzle], format) == []


@pytest.mark.parametrize("format", ["grid", "discord", "mine", "mbf"])
def test_other_formats_warn(format):
    assert any("pencil" in line for line in losses([MinePuzzle(BOARD)], format))
    assert not any("pencil" in line for line in losses([MinePuzzle(ORDINARY)], format))


def test_another_programs_pencil_key_is_kept():
    file = json.loads(write_bytes([MinePuzzle(ORDINARY)], "puzzle"))
    file["puzzles"][0]["pencil"] = "HB"
    (puzzle,) = studio.loads(json.dumps(file))
    assert not puzzle.board.pencil
    assert json.loads(write_bytes([puzzle], "puzzle"))["puzzles"][0]["pencil"] == "HB"


def test_edits_keep_the_rules_and_add_no_start():
    edited = editing.move_start(editing.resize(editing.rotate(BOARD), (4, 5), 0), (3, 3))
    assert edited.pencil and edited.start is None
    assert not BOARD.plays_like(ORDINARY) and not ORDINARY.plays_like(BOARD)


def test_progress_is_kept_apart(tmp_path):
    progress = Progress(tmp_path / "progress.sqlite")
    progress.put(ORDINARY, "won", True)
    assert progress.get(BOARD, "won") is None
    progress.close()
