import csv
import io
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from studio.flood import dealing as flood
from studio.flood.dealing import Deal
from studio.mines.game_log import FILE_NAME, Game, GameLog
from studio.results import COLUMNS
from tests.faults import read_tree
from tests.flood.test_dealing import CLASSIC, DAILY
from tests.mines.games import drawn, played


@pytest.fixture
def released(data_folder):
    shutil.copytree(Path(__file__).parents[1] / "released" / "078d8e9" / "data", data_folder)
    return data_folder


def test_the_games_of_the_release_get_the_new_figures_and_stay_as_they_are(run, released):
    before = read_tree(released)
    games, table = run("stats --json").objects, run("stats")
    assert read_tree(released) == before and (table.status, table.err) == (0, "")
    assert [(game["won"], game["seconds"]) for game in games[:2]] == [
        (False, 0.466),
        (False, 1.496),
    ]
    assert games[2:] == [
        {"game": "mines", "played": "2026-12-25T06:05:03Z", "rows": 9, "cols": 9, "mines": 10}
        | {"deal": "opening", "ranked": True, "won": True, "finished": True, "seconds": 20.642}
        | {"clicks": 49, "left": 48, "right": 1, "chords": 0, "wasted": 32}
        | {"3bv": 13, "solved_3bv": 13, "zini": 12, "par": 12, "counted": True}
        | {"tiling": "square", "imported": False}
    ]
    header, *rows = csv.reader(io.StringIO(table.out.lower()))
    assert header == list(COLUMNS) and set(header) == {*games[0], "colors", "moves", "limit"}
    assert rows == [[str(game.get(key, "")).lower() for key in header] for game in games]


def test_both_games_are_listed_in_order_of_time(run, released):
    won = flood.Entry(
        Deal(DAILY, "early"), 5, 20, 20, 86400, 61500, 22, 24, True, True, undone=True
    )
    with closing(flood.GameLog(released / flood.FILE_NAME)) as log:
        log.save(flood.Entry(Deal(CLASSIC, "late"), 0, played=4e9))
        log.save(won)
    games = run("stats --json").objects
    assert [game["game"] for game in games] == ["flood", "mines", "mines", "mines", "flood"]
    assert games[0] == (
        {"game": "flood", "played": "1970-01-02T00:00:00Z", "rows": 14, "cols": 14, "colors": 6}
        | {"deal": "daily", "ranked": False, "won": True, "finished": True, "seconds": 61.5}
        | {"clicks": 24, "moves": 22, "par": 20, "limit": 25, "counted": True, "tiling": "square"}
    )
    assert set(games[0]) < set(COLUMNS)


def test_with_no_games_nothing_is_created_and_qt_is_not_loaded(run, data_folder):
    assert run("stats --json") == (0, "", "")
    code = "import sys, studio.cli as c; c.main(['stats']); assert 'PySide6' not in sys.modules"
    out = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert out == ",".join(COLUMNS) + "\n" and not data_folder.exists()


def test_the_latest_game_of_a_running_copy_is_there(run, released):
    with closing(GameLog(released / FILE_NAME)) as log:
        log.save(Game(played(drawn(".*."), "open00 open02")))
        before = read_tree(released)
        games = run("stats --json").objects
        assert read_tree(released) == before
    assert [game["deal"] for game in games if game["cols"] == 3] == [None] and len(games) == 4


def test_a_damaged_file_gives_its_sound_games_and_is_left_in_place(run, released):
    path = released / FILE_NAME
    path.write_bytes(path.read_bytes().replace(b"lost", b"most", 1))
    before, outcome = read_tree(released), run("stats --json")
    assert len(outcome.objects) == 2 and read_tree(released) == before
    assert outcome.err.count("\n") == 1 and "damaged" in outcome.err


def test_a_file_that_cannot_be_read_is_not_taken_for_an_empty_one(run, data_folder):
    (data_folder / FILE_NAME).mkdir(parents=True)
    outcome = run("stats")
    assert (outcome.status, outcome.out) == (1, "") and "cannot read" in outcome.err


def test_import_adds_a_replay_once_and_names_what_it_skips(run, shared, tmp_path, data_folder):
    shutil.copy(shared / "mines/files/expert.avf", tmp_path / "one.avf")
    assert run("import one.avf") == (0, "replays added: 1\n", "")
    again = run("import one.avf missing.evf")
    assert (again.status, again.out) == (1, "replays added: 0\n")
    assert "one.avf" in again.err and "missing.evf" in again.err
    [game] = run("stats --json").objects
    assert game["imported"] and game["counted"] and game["played"].startswith("2017-12-31")
