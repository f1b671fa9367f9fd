"""What a file may expand to. The time and memory of a refusal are in the `costly` benchmark."""

import json
from dataclasses import replace

import numpy as np
import pytest

from studio.base.errors import UnmetError
from studio.files import limits, native
from studio.files.errors import FormatError
from studio.files.reading import read_bytes
from studio.files.writing import write_bytes
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.mines.recording import Event, Input, Recording
from tests.files import costly
from tests.files.helpers import read

SLOW = ("many boards in a workbook", "far too many events", "unknown numbers", "unknown words")


@pytest.mark.parametrize("name", [name for name in costly.REFUSED if name not in SLOW])
def test_a_costly_file_is_refused(name):
    make, cause = costly.REFUSED[name]
    with pytest.raises(FormatError, match=cause):
        read(make())


def recorded(count, kind=Input.FLAG, pace=0):
    events = tuple(Event(pace * index, kind, (1, 1)) for index in range(count))
    return replace(read(".*\n..").puzzles[0], recording=Recording(events))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: [FloodPuzzle(FloodBoard(np.zeros((256, 256))))] * 150, "cells"),
        (lambda: [FloodPuzzle(FloodBoard(np.zeros((1, 1))), history=(1,) * 600_000)] * 2, "moves"),
        (lambda: [FloodPuzzle(FloodBoard(np.zeros((1, 1))), note="a" * 3_000_000)], "unpacked"),
        (lambda: [recorded(30_000)], "events"),
    ],
)
def test_what_would_outrun_a_code_is_not_written_as_one_but_fits_a_puzzle_file(make, cause):
    puzzles = make()
    with pytest.raises(UnmetError, match=cause):
        write_bytes(puzzles, "code")
    assert list(read(write_bytes(puzzles, "puzzle")).puzzles) == puzzles


@pytest.mark.parametrize("name", ["puzzle", "code"])
def test_a_pack_holds_several_of_the_longest_games_and_the_pointer_is_free(monkeypatch, name):
    too_long = write_bytes([recorded(30_001, pace=7)], name)
    monkeypatch.setattr(limits, "LONGEST_GAME", 30_000)
    monkeypatch.setattr(native, "_MOST_LISTS", 31_000)
    puzzles = [recorded(30_000, pace=7)] * 2 + [recorded(50_000, Input.MOVE, pace=7)]
    assert list(read(write_bytes(puzzles, name)).puzzles) == puzzles
    with pytest.raises(FormatError, match="a game may have at most 30,000 events"):
        read(too_long)
    with pytest.raises(UnmetError, match="a game may have at most 30,000 events"):
        write_bytes([recorded(30_001, pace=7)], name)


def test_the_largest_puzzle_file_has_fewer_events_than_the_budget():
    one, two = (
        len(
            write_bytes(
                [replace(recorded(0), recording=Recording((Event(0, Input.MOVE, None),) * count))],
                "puzzle",
            )
        )
        for count in (1, 2)
    )
    assert limits.MAX_BYTES / (two - one) < limits.MAX_EVENTS


@pytest.mark.parametrize(
    "event",
    [
        5,
        "mv",
        [0],
        [0, []],
        ["0", "mv"],
        [0, "mv", 1],
        [0, "mv", 3, 1],
        [0, "mv", [], []],
        [2**31, "mv"],
        {"a": 1, "mv": 2},
    ],
)
def test_a_faulty_event(event):
    entry = json.dumps({"game": "mines", "cells": [".*", ".."], "events": [event]})
    with pytest.raises(FormatError, match='"events" does not hold a valid value'):
        read(costly.pack(entry.encode()))


@pytest.mark.parametrize(
    "board",
    ["https://puzz.link/p?mines/3/2/121i", "3x2:010221,3", "[[1,2],[2,1]]", "12\n21"],
)
def test_endless_text_beside_a_board_is_refused(board):
    words = "Some long words, and more of them, in a line that is as long as any mail has it"
    text = f"{board}\n\n" + f"{words}\n\nAnd one more\n\n" * 4000
    assert len(read_bytes(text.encode()).puzzles) == 1
    with pytest.raises(FormatError, match="10,000 lines of text"):
        read_bytes((text + text.partition("\n\n")[2]).encode())
