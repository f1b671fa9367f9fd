"""Pencil puzzles on the command line and in Python."""

import io
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

import studio


def file_of(*rows, **keys):
    puzzle = {"game": "mines", "cells": rows} | keys
    return json.dumps({"format": "puzzle-studio", "version": 1, "puzzles": [puzzle]})


def test_generated_puzzles_are_unique_and_repeatable(run):
    line = "generate mines --pencil --rows 6 --cols 7 --mines 9 --count 3 --seed 4"
    made = run(line)
    assert made == run(line) and (made.status, made.err) == (0, "")
    facts = run("info - --json", made.out).objects
    keys = "pencil", "unique", "mines", "start", "no_guess", "3bv"
    assert [[each[key] for key in keys] for each in facts] == [
        [True, True, 9, None, None, None]
    ] * 3


@pytest.mark.parametrize("option", ["--mines 0", "--mines 16", "--start 1,1"])
def test_impossible_requests_are_refused(run, option):
    made = run(f"generate mines --pencil --rows 4 --cols 4 {option}")
    assert (made.status, made.out) == (2, "") and "pencil puzzle" in made.err


@pytest.mark.parametrize("row, unique", [("...*.", None), ("o..*.", False), ("o..*o", True)])
def test_unique_is_told_of_any_board(run, row, unique):
    assert run("info - --json", file_of(row)).objects[0]["unique"] is unique


def test_there_are_no_fewest_clicks_and_no_zero_spreads(run):
    text = file_of("o..*.", pencil=True)
    solved = run("solve -", text)
    assert (solved.status, solved.out) == (1, "no answer\n") and "pencil" in solved.err
    with pytest.raises(studio.UnmetError):
        studio.solve(studio.loads(text)[0])
    (answer,) = run("analyze - --json", text).objects
    assert answer["probabilities"][0][1:] == pytest.approx([0, 1 / 3, 1 / 3, 1 / 3])


@pytest.mark.parametrize(
    "text, target, warned",
    [
        (file_of("....*..", start=[1, 1]), "pdf", False),
        (file_of("..*.*..", start=[1, 1]), "pdf", True),
        (file_of("..*.*..", start=[1, 1]), "png", False),
        (file_of("o..*.", pencil=True), "png", True),
        (file_of("o..*o", pencil=True), "pdf", False),
    ],
)
def test_a_print_that_cannot_be_solved_is_warned_of(run, text, target, warned):
    done = run(f"convert - out.{target}", text)
    assert done.status == 0 and ("cannot be solved on paper" in done.err) == warned


def test_pictures_show_the_puzzle_and_its_solution(run):
    text = file_of("o..*o", pencil=True, title="A <b> & c")
    for target in "svg", "gif":
        assert run(f"convert - out.{target}", text) == (0, "", "")
    drawing = ElementTree.parse("out.svg").getroot()
    words = "".join(drawing.itertext())
    assert all(part in words for part in ("A <b> & c", "1 mine", "Find every mine", "Solution"))
    assert Image.open(io.BytesIO(Path("out.gif").read_bytes())).n_frames == 5
