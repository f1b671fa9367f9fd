import hashlib
import json

import numpy as np
import pytest

import studio
from studio.base.paths import resource
from studio.board.editing import flip, rotate
from studio.board.tilings import TILINGS
from studio.flood.board import FloodBoard, blank_puzzle
from studio.flood.design.generator import generate
from studio.flood.design.palette import remove_color
from studio.flood.design.tuning import Target
from studio.flood.kind import FLOOD
from studio.flood.rules import regions_of
from studio.free.board import FreePuzzle, middle_spots
from studio.free.kind import FREE
from tests.cli.conftest import run  # noqa: F401
from tests.free.reference import board_of, noise, par, wins

SAMPLES = {level.title: level for level in studio.load(resource("samples", "free-flood-it.puzzle"))}


def pack(**fields):
    entry = {"game": "free-flood", "symbols": "ab", "cells": ["aba", "_b_"]} | fields
    return json.dumps({"format": "puzzle-studio", "version": 2, "puzzles": [entry]})


@pytest.mark.parametrize("tiling", TILINGS)
def test_any_options_played_in_turn_win_by_the_rules(tiling):
    rng = np.random.default_rng(0)
    for seed in range(6):
        state = (board := noise(6, 7, 4, seed, 0.3, [None, "2"][seed % 2], tiling)).after()
        while options := list(state.options()):
            state = state.play(options[rng.integers(len(options))])
            assert state.current == board.after(state.moves).current
        assert state.solved
        assert wins(board, state.moves)


def test_a_move_that_changes_nothing_is_none():
    state = (board := board_of("12_")).after()
    assert state.play(board.move_at((0, 0), 0)) is state
    assert state.play(board.move_at((0, 2), 0)) is state
    assert state.gain(board.move_at((0, 0), 1)).tolist() == [[False, True, False]]


def test_a_move_can_raise_par():
    board = board_of("121")
    worse = board.after((board.move_at((0, 0), 2),))
    assert (par(board), par(worse.current)) == (1, 2)
    assert worse.way_on(board.after().solve().moves) is None


def test_the_rules_switch_and_keep_the_painting():
    free = FreePuzzle(board_of("_12", "231", target="2", tiling="hexagon"), "Title", limit=4)
    fixed = FLOOD.adopt(FREE.with_solution(free, FREE.solve(free).moves))
    back = FREE.adopt(fixed)
    assert (fixed.board.start, fixed.solution, back.title, back.limit) == ((0, 1), None, "Title", 4)
    assert back.board == board_of("_12", "231", tiling="hexagon")
    assert not back.board.plays_like(free.board)


def test_the_target_follows_its_color():
    board = board_of("123", target="3")
    assert remove_color(board, 0).target_color == 1
    assert remove_color(board, 2).target is None


def test_a_file_keeps_the_target_and_the_moves(tmp_path):
    moves = [[1, 2, "a"], [1, 1, "b"]]
    puzzles = studio.loads(pack(target="b", solution=moves, history=moves, played=1, limit=3))
    studio.save(puzzles, path := tmp_path / "level.puzzle")
    written = json.loads(path.read_text())
    assert (written["version"], written["puzzles"][0]["solution"]) == (2, moves)
    assert list(studio.load(path)) == list(puzzles)
    assert studio.solve(puzzles[0]).moves == 2


@pytest.mark.parametrize(
    "fields",
    [
        {"target": "c"},
        {"target": 1},
        {"solution": "ab"},
        {"solution": [[0, 1, "a"]]},
        {"solution": [[1, 4, "a"]]},
        {"history": [[1, 1, "c"]]},
        {"history": [[1, True, "a"]]},
    ],
)
def test_a_bad_field_is_named(fields):
    with pytest.raises(studio.InputError, match=next(iter(fields))):
        studio.loads(pack(**fields))


def test_a_grid_is_solved_under_the_free_rules(run):  # noqa: F811
    grid = "1 2 1 2 1\n"
    (answer,) = run("solve - --game free-flood --json", grid).objects
    assert (answer["moves"], answer["optimal"]) == (2, True)
    board = board_of("12121")
    assert wins(
        board, [board.move_at((r - 1, c - 1), int(s) - 1) for r, c, s in answer["solution"]]
    )
    assert run("solve - --target 2", grid).out == "3\n"
    absent = run("solve - --target 7", grid)
    assert (absent.out, "No cell has" in absent.err) == ("3\n", True)
    assert "not one of the board's colors" in run("solve - --target x", grid).err


@pytest.mark.parametrize("tiling", TILINGS)
def test_a_generated_board_has_its_par_and_large_areas(tiling):
    rng = np.random.default_rng(1)
    board = generate(FREE.adopt(blank_puzzle(14, 14, 4, TILINGS[tiling])), Target(6), rng).board
    assert len(board.after().solve().moves) == 6
    assert len(board.used_colors) == 4
    assert len(regions_of(board).sizes) < board.cells.size / 5


def test_a_seed_deals_the_same_board_in_every_release():
    boards = (FREE.dealt_cells(t.geometry((18, 18)), 5, "2030-01-01") for t in TILINGS.values())
    assert hashlib.sha256(b"".join(map(bytes, boards))).hexdigest()[:12] == "bb26a17a5060"


@pytest.mark.parametrize("level", SAMPLES.values(), ids=SAMPLES)
def test_a_sample_stores_a_best_solution(level):
    assert wins(level.board, level.solution)
    assert len(level.board.after().solve().moves) == len(level.solution)


def test_the_lesson_on_two_places_is_true():
    board = SAMPLES["Two eyes"].board
    starts = (FloodBoard(board.cells, board.geometry.cell(spot)) for spot in middle_spots(board))
    assert (par(board), min(len(each.after().solve().moves) for each in starts)) == (3, 4)


@pytest.mark.parametrize("title", SAMPLES)
def test_greedy_play_is_as_long_on_a_flipped_or_turned_level(title):
    board = SAMPLES[title].board
    views = board, flip(board, True), flip(board, False), rotate(board)
    assert len({len(view.after().greedy_moves()) for view in views}) == 1
