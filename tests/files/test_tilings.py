"""Tilings and Minesweeper's holes, in every format."""

import json

import numpy as np
import pytest

import studio
from studio.base.errors import UnmetError
from studio.board.tilings import TILINGS
from studio.files.errors import FormatError
from studio.files.registry import FORMATS
from studio.files.writing import write_bytes
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.mines.board import HOLE, MineBoard, MinePuzzle, PositionPuzzle
from studio.ui.export import export
from tests.files.helpers import picture, read

OTHERS = [name for name in TILINGS if name != "square"]
WRITTEN = [name for name, entry in FORMATS.items() if entry.writable and not entry.drawing]


def puzzles_on(tiling, holes=False, seed=0):
    """A Flood-it board, a Minesweeper board, a pencil puzzle and a position."""
    rng, tiling = np.random.default_rng(seed), TILINGS[tiling]
    gone = (rng.random((6, 6)) < 0.2) & holes
    gone[0, 0], gone[5, 5] = False, holes
    colors = np.where(gone, -1, rng.integers(0, 4, gone.shape))
    board = MineBoard(np.where(gone, HOLE, rng.random(gone.shape) < 0.25), tiling=tiling)
    clues = board.safe & (rng.random(gone.shape) < 0.5)
    return [
        FloodPuzzle(FloodBoard(colors, symbols=tuple("1234"), tiling=tiling)),
        MinePuzzle(board),
        MinePuzzle(MineBoard(board.with_clues(clues).cells, pencil=True, tiling=tiling)),
        PositionPuzzle(board.position(clues)),
    ]


def file_of(version, **entry):
    return json.dumps({"format": "puzzle-studio", "version": version, "puzzles": [entry]})


@pytest.mark.parametrize("holes", [False, True])
@pytest.mark.parametrize("tiling", TILINGS)
def test_the_studios_own_formats_keep_them_in_the_first_version_that_can(tiling, holes):
    puzzles = puzzles_on(tiling, holes)
    for name in "puzzle", "code":
        assert list(read(write_bytes(puzzles, name)).puzzles) == puzzles
    for puzzle in puzzles:
        version = 2 if tiling != "square" or (holes and puzzle.game == "mines") else 1
        assert json.loads(write_bytes([puzzle], "puzzle"))["version"] == version
        assert write_bytes([puzzle], "code").startswith(b"ps%d:" % version)
    mixed = [puzzles_on("square")[0], *puzzles]
    assert json.loads(write_bytes(mixed, "puzzle"))["version"] == 1 + (holes or tiling != "square")


def test_a_position_has_letters_for_the_largest_numbers():
    text = file_of(2, game="mines", tiling="triangle", total=12, cells=["_9abcF."])
    (puzzle,) = read(text).puzzles
    assert puzzle.board.cells.tolist() == [[HOLE, 9, 10, 11, 12, -2, -1]]
    assert json.loads(write_bytes([puzzle], "puzzle"))["puzzles"][0]["cells"] == ["_9abcF."]


def test_an_unknown_tiling_is_refused_unless_version_1_allowed_the_key():
    entry = {"game": "flood", "tiling": "penrose", "cells": ["12"]}
    with pytest.raises(FormatError, match=r'one of square, hexagon.*not "penrose"'):
        read(file_of(2, **entry))
    reading = read(file_of(1, **entry))
    assert '"penrose" is unknown' in reading.notes[0]
    assert b'"other_tiling": "penrose"' in write_bytes(reading.puzzles, "puzzle")


@pytest.mark.parametrize("name", sorted(set(WRITTEN) - {"puzzle", "code", "html"}))
def test_other_formats_refuse_what_they_cannot_hold(name):
    for puzzle in (each for tiling in OTHERS for each in puzzles_on(tiling)):
        with pytest.raises(UnmetError, match=r"only square cells|this kind of puzzle"):
            export(name, [puzzle])
    for puzzle in puzzles_on("square", holes=True)[1:] * (name not in ("grid", "csv")):
        with pytest.raises(UnmetError, match=r"with holes|this kind of puzzle"):
            export(name, [puzzle])


@pytest.mark.parametrize("name", ["grid", "csv"])
def test_plain_grids_keep_minesweepers_holes(name):
    for seed in range(40):
        _, board, _, position = puzzles_on("square", True, seed)
        reading = read(write_bytes([board], name))
        assert (reading.puzzles, reading.notes) == ((board,), ())
        options = {"format": "position", "mines": position.board.total}
        assert read(write_bytes([position], name), **options).puzzles == (position,)


@pytest.mark.parametrize("indent", ["", " "])
@pytest.mark.parametrize("tiling", OTHERS)
def test_a_typed_grid_is_read_on_the_tiling_that_is_given(tiling, indent):
    def typed(rows):
        lines = (indent * (r % 2) + " ".join(map(str, row)) for r, row in enumerate(rows))
        return "\n".join(lines).replace("-3", "_")

    for seed in range(5):
        flood, mines, _, position = puzzles_on(tiling, seed=seed)
        assert read(typed(flood.board.cells + 1), tiling=tiling).puzzles == (flood,)
        assert read(typed(mines.board.counts), tiling=tiling).puzzles == (mines,)
        text = typed(position.board.cells).replace("-1", ".")
        found = read(text, tiling=tiling, format="position", mines=position.board.total)
        assert found.puzzles == (position,)


def test_numbers_are_checked_by_the_tilings_neighbors():
    # On squares the top left cell would touch the mine too.
    assert picture(read("011\n1*1\n011", tiling="hexagon").puzzles[0]) == ". . . / . * . / . . ."
    with pytest.raises(FormatError, match="says 0, but it touches 1 mine"):
        read("011\n1*1\n011")
    for twelve in ". . . . .\n. . 12 . .\n. . . . .", ".....\n..c..\n.....":
        text = ". . . . .\n" * 2 + twelve if " " in twelve else ".....\n" * 2 + twelve
        (puzzle,) = read(text, tiling="triangle", mines=13).puzzles
        assert puzzle.board.cells.max() == 12


def test_staggered_rows_are_offered_as_hexagons():
    reading = read("1 2 3\n 2 3 1\n3 1 2\n 1 1 2")
    assert [other.options for other in reading.alternatives] == [{"tiling": "hexagon"}]
    assert not read("1 2 3\n 2 3 1\n3 1 2\n 1 1 2", tiling="hexagon").alternatives


def test_python_takes_a_tiling():
    # On hexagons the 1s share a side, so that the flood begins with both.
    for tiling, par in ("square", 2), ("hexagon", 1):
        assert studio.solve(studio.loads("21\n12", tiling=tiling, start=(1, 2))[0]).moves == par
    with pytest.raises(studio.InputError, match="tiling must be"):
        studio.loads("12\n21", tiling="round")
