import json
import os
import pickle
import warnings
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest

import studio

FLOODTEST = "".join(
    "123456"[(row * col) % 6] + "\n" * (col == 18) for row in range(19) for col in range(19)
)


def test_loads_takes_text_bytes_and_codes(tmp_path):
    (puzzle,) = studio.loads("红,绿\n绿,蓝")
    assert studio.loads("红,绿\n绿,蓝".encode("utf-16")) == [puzzle]
    studio.save(puzzle, tmp_path / "code", "code")
    assert studio.loads((tmp_path / "code").read_text()) == [puzzle]


@pytest.mark.parametrize(
    ("start", "cell"), [((2, 3), (1, 2)), ([1, np.int64(2)], (0, 1)), ("center", (1, 1))]
)
def test_the_start_counts_from_1_and_the_boards_from_0(start, cell):
    assert studio.loads("121\n332\n212", start=start)[0].board.start == cell


def test_a_floodtest_board_warns_as_the_command_line_does(run):
    Path("board.txt").write_text(FLOODTEST)
    with pytest.warns(UserWarning, match="starts in the center") as caught:
        assert studio.load("board.txt")[0].board.start == (9, 9)
    (warning,) = caught
    assert warning.filename == __file__
    assert (
        str(warning.message).replace("pass start=(1, 1)", "add --start 1,1")
        in run("info board.txt")[2]
    )
    with warnings.catch_warnings(action="error"):
        assert studio.load("board.txt", start=(1, 1))[0].board.start == (0, 0)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"game": "minesweeper"}, '"flood", "free-flood" or "mines", not .minesweeper'),
        ({"format": "png"}, '"puzzle", .*"grid", .*"picture"'),
        *(({"start": start}, "counted from 1") for start in ((0, 0), (1,), "12", (1.5, 1), 3)),
        ({"start": (3, 1)}, "row 3, column 1"),
        *(({"mines": mines}, "whole number from 0") for mines in (-1, "3", 2.5, True)),
    ],
)
def test_a_wrong_argument_says_what_is_allowed(options, said):
    with pytest.raises(studio.InputError, match=said):
        studio.loads("12\n21", **options)


@pytest.mark.parametrize("text", ["1..\n...", "3x2x1\n1HH\nHHH", "3x3:0,0,u008"])
def test_analyze_gives_what_the_command_prints(run, text):
    result = studio.analyze(studio.loads(text, game="mines", mines=1)[0])
    assert asdict(result) == json.loads(run("analyze - --json --mines 1", text)[1])


def test_analyze_refuses_what_it_cannot_answer():
    with pytest.warns(UserWarning, match="number of mines"):
        (guessed,) = studio.loads("1..\n...", game="mines")
    (impossible,) = studio.loads("3.\n..", game="mines", mines=1)
    for puzzle, said in (
        (guessed, "mines=N"),
        (impossible, "mine"),
        (studio.loads("12\n21")[0], "Minesweeper"),
        ([], "one"),
    ):
        with pytest.raises(studio.InputError, match=said):
            studio.analyze(puzzle)


def test_save_warns_of_losses_and_keeps_the_old_file_if_it_fails(tmp_path, monkeypatch):
    puzzles, path = studio.loads("12\n23", start=(2, 2)), tmp_path / "board.txt"
    with pytest.warns(UserWarning, match="start cell is not kept"):
        studio.save(puzzles, path)
    with pytest.raises(studio.UnmetError, match="cannot hold"):
        studio.save(puzzles, path, "mbf")
    with warnings.catch_warnings(action="error"), pytest.raises(UserWarning):
        studio.save(puzzles, path, "csv")

    def full(handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(studio.UnmetError, match="No space"):
        studio.save(puzzles, path, "puzzle")
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "12\n23\n")


def test_save_names_what_is_wrong_with_its_arguments(tmp_path):
    puzzles, path = studio.loads("12\n23"), tmp_path / "board.puzzle"
    for arguments in ((puzzles, tmp_path / "board.doc"), (puzzles, path, "xlsx")):
        with pytest.raises(studio.InputError, match=r'"puzzle", .*"grid"'):
            studio.save(*arguments)
    with pytest.raises(studio.InputError, match="takes puzzles"):
        studio.save(["12"], path)


def test_save_draws(tmp_path, qapp):
    with pytest.warns(UserWarning, match="first of 2"):
        studio.save(studio.loads("12\n23\n\n32\n21"), tmp_path / "board.svg")
    assert "<svg" in (tmp_path / "board.svg").read_text()


def test_a_loaded_list_keeps_its_title_through_changes_and_pickle(tmp_path):
    pack = {
        "format": "puzzle-studio",
        "version": 1,
        "title": "Pack",
        "puzzles": [{"game": "mines", "cells": [".*"]}],
    }
    puzzles = pickle.loads(pickle.dumps(studio.loads(json.dumps(pack))))
    puzzles += puzzles
    studio.save(puzzles, tmp_path / "pack.puzzle")
    assert json.loads((tmp_path / "pack.puzzle").read_text()) == pack | {
        "puzzles": pack["puzzles"] * 2
    }
