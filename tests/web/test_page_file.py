"""The page as a file: what export says and works out, and that it opens as the pack again."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

import studio
from studio.base.errors import UnmetError
from studio.base.jobs import Job, Steps, Stopped
from studio.base.paths import resource
from studio.board.puzzle import PackDetails
from studio.board.tilings import TILINGS
from studio.cli import main
from studio.files.errors import FormatError
from studio.files.web.words import words
from studio.files.writing import losses, write_bytes
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.flood.rules import solves
from studio.mines.board import Position, PositionPuzzle
from tests.files.helpers import read
from tests.web.boards import CORNERS, HOSTILE, SPLASH, dealt, flood, mines, with_board

POSITION = PositionPuzzle(Position(np.array([[1, -1]], np.int8), total=1))


def exported(*puzzles, **details):
    said = []
    page = write_bytes(puzzles, "html", PackDetails(**details), warn=said.append).decode()
    return json.loads(re.search('id="data">(.*?)</script>', page)[1]), said


def test_the_player_is_small():
    assert sum(len(path.read_bytes()) for path in resource("web").iterdir()) < 100_000


def test_the_player_is_ascii_so_that_no_charset_can_change_it():
    assert all(path.read_bytes().isascii() for path in resource("web").iterdir())


def test_the_player_has_every_word_that_it_names():
    source = "".join(path.read_text("utf-8") for path in resource("web").iterdir())
    assert set(re.findall(r'say\("(\w+)"', source)) <= set(words())


def test_a_page_opens_as_the_same_pack():
    odd = replace(SPLASH, title=HOSTILE, note=HOSTILE, unknown='{"</script>":[1,"<!--"]}')
    puzzles = (odd, POSITION, flood("1_2"), CORNERS, mines("o* ..", pencil=True))
    details = PackDetails("ps1:AAAA " + HOSTILE, HOSTILE, HOSTILE, '{"x":null}')
    data = write_bytes(puzzles, "html", details)
    for copy in data, data.replace(b"\n", b"\r\n"):
        reading = read(copy)
        assert (reading.puzzles, reading.details, reading.notes) == (puzzles, details, ())
    assert losses(puzzles, "html", details) == []


def test_a_damaged_page_names_its_line():
    page = write_bytes([SPLASH], "html").decode()
    line = page[: page.index('"game"')].count("\n") + 1
    with pytest.raises(FormatError, match=f"line {line}: puzzle 1: row 2 is not as long"):
        read(page.replace('"1223"', '"122"'))
    with pytest.raises(FormatError, match="cut off"):
        read(page[: page.index('"1223"')])
    with pytest.raises(FormatError, match="not a page that Puzzle Studio exported"):
        read("<!doctype html><p>12", format="html")


def test_a_page_spends_the_files_budget():
    page = write_bytes([SPLASH], "html").decode()
    with pytest.raises(FormatError, match="at most 1,000,000 moves"):
        read(page.replace('"cells"', f'"history": "{"1" * 1_000_001}", "cells"', 1))


@pytest.mark.parametrize("stored", [None, (1, 2, 0, 3, 2), (1,)])
def test_a_stored_solution_is_not_taken_for_par(stored):
    (level,) = exported(replace(SPLASH, solution=stored))[0]["levels"]
    assert (level["best"], level["least"]) == (3, 3)
    assert solves(SPLASH.board, level["solution"])


def test_without_time_there_is_a_solution_but_no_par(monkeypatch):
    monkeypatch.setattr("studio.files.web.levels.PACK_SECONDS", 0)
    board = FloodBoard(np.random.default_rng(1).integers(0, 6, (30, 30), np.int8))
    data, said = exported(FloodPuzzle(board))
    (level,) = data["levels"]
    assert solves(board, level["solution"]) and level["least"] < level["best"]
    assert said == ['Par is not proven, so the page says "Best known".']


def test_export_says_what_is_left_out_or_added():
    startless = mines(".*.... **.... ...... ......")
    data, said = exported(POSITION, flood("1_2"), replace(SPLASH, limit=2), startless, POSITION)
    assert [level["number"] for level in data["levels"]] == [3, 4]
    assert [sentence[:40] for sentence in said] == [
        "Levels 1, 5: Left out of play, since a p",
        "Level 2: Left out of play, since holes c",
        "Level 3: The move limit is below par. Th",
        "Level 4: There is no start, so the page ",
    ]
    assert startless.board.counts.flat[data["levels"][1]["start"]] == 0
    assert exported(replace(SPLASH, limit=3), CORNERS, mines("o* .."))[1] == []
    with pytest.raises(UnmetError, match="nothing to play"):
        exported(POSITION)


def test_the_names_of_progress_never_change():
    data, _ = exported(SPLASH, title="Pack", author="Me")
    assert (data["id"], data["levels"][0]["id"]) == ("a5d5f5a6766be299", "b80e7988ded14bd6")


def test_a_tiling_is_one_period_and_part_of_a_boards_name():
    data, _ = exported(*(with_board(SPLASH, tiling=tiling) for tiling in TILINGS.values()))
    assert len({level["id"] for level in data["levels"]}) == len(TILINGS)
    assert [len(each["forms"]) for each in data["tilings"].values()] == [1, 2, 4, 2, 4]


def test_hints_that_time_cuts_short_are_named(monkeypatch):
    monkeypatch.setattr("studio.files.web.levels.PACK_SECONDS", 0)
    (said,) = exported(dealt((9, 9), 10))[1]
    assert "hints for only a part" in said


@pytest.mark.parametrize(("solutions", "hints"), [(True, False), (False, True)])
def test_the_author_decides_on_solutions_and_hints(tmp_path, solutions, hints):
    pack, by_python, by_command = (tmp_path / name for name in ("a.puzzle", "b.html", "c.html"))
    studio.save([replace(SPLASH, solution=(1, 3, 2)), CORNERS], pack)
    studio.save(studio.load(pack), by_python, solutions=solutions, hints=hints)
    main(["convert", str(pack), str(by_command), "--no-hints" if solutions else "--no-solutions"])
    page = by_python.read_text("utf-8")
    assert page == by_command.read_text("utf-8")
    assert ('"solution":[' in page, '"hints":[' in page) == (solutions, hints)
    assert (studio.load(by_python)[0].solution is not None) == solutions


def test_export_reports_progress_and_can_be_stopped():
    reports = []
    job = Job(lambda steps: (reports.append(steps), steps.done and job.stop()))
    with pytest.raises(Stopped):
        write_bytes([SPLASH] * 5, "html", job=job)
    assert reports == [Steps(0, 5), Steps(1, 5)]


def test_convert_and_save_pass_the_warnings_on(tmp_path, capsys):
    pack, page = tmp_path / "pack.puzzle", tmp_path / "pack.html"
    studio.save(replace(SPLASH, limit=2), pack)
    assert main(["convert", str(pack), str(page)]) == 0
    assert "The move limit is below par" in capsys.readouterr().err
    assert studio.load(page) == studio.load(pack)
    with pytest.warns(UserWarning, match="below par"):
        studio.save(studio.load(pack), page)
