import hashlib
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date

import pytest

from studio.base.records import Records
from studio.board.tilings import TILINGS
from studio.flood import dealing
from studio.flood.dealing import Deal, Entry, GameLog, Preset, named_presets
from studio.flood.kind import FLOOD
from studio.flood.rules import solves

CLASSIC, DAILY = Preset(14, 14, 6), Preset(14, 14, 6, daily=True)


@pytest.mark.parametrize(
    ("day", "first_row", "digest", "par"),
    [
        ("2026-12-25", "13643226121151", "82fb265f5223", 19),
        ("2028-02-29", "66626643213232", "5decd8cecd7b", 20),
        ("2100-01-01", "23246463632613", "7c9314e74f71", 20),
    ],
)
def test_the_board_of_a_day_never_changes(day, first_row, digest, par, monkeypatch):
    # Even on a machine that gets nothing done in the time that other boards are given.
    monkeypatch.setattr(dealing, "_SEARCH_SECONDS", 0)
    board, best = Deal(DAILY, day).puzzle().board, Deal(DAILY, day).measure()
    assert "".join(board.symbols[color] for color in board.cells[0]) == first_row
    assert hashlib.sha256(board.cells.tobytes()).hexdigest()[:12] == digest
    assert (len(best.moves), best.optimal, solves(board, best.moves)) == (par, True, True)


def test_only_the_day_seeds_its_board():
    assert Deal.new(DAILY).seed == date.today().isoformat()
    assert Deal.new(CLASSIC).puzzle().board != Deal.new(CLASSIC).puzzle().board


def test_no_board_is_flooded_already():
    assert all(Deal(Preset(2, 2, 2), str(seed)).puzzle().board.cells.std() for seed in range(100))


def games():
    won = Entry(Deal(CLASSIC, ""), 5, 20, 20, moves=20, finished=True, won=True)
    kinds = [{}, {"moves": 23}, {"undone": True}, {"won": False}, {"par": None}]
    return [
        replace(won, deal=Deal(CLASSIC, f"seed{n}"), played=n, **kind)
        for n, kind in enumerate(kinds)
    ]


def test_records():
    found = Records.of(games())
    assert (found.games, found.wins, len(found.unaided)) == (5, 4, 3)
    assert (found.costs, found.streak) == ([0, 3], (1, 2))
    assert Records.of([]) == Records(0, 0, [], [], [], (0, 0), [])


def test_a_damaged_log_keeps_its_sound_games(tmp_path):
    path = tmp_path / "flood.sqlite"
    with closing(GameLog(path)) as log:
        for entry in games():
            log.save(entry)
        log.save(replace(games()[1], moves=-1))
    with closing(GameLog(path)) as log:
        assert log.history(CLASSIC) == games()[:1] + games()[2:]
        assert len(list(tmp_path.glob("*damaged*"))) == 1 and log.history(DAILY) == []


def test_the_first_versions_games_are_on_squares_and_other_tilings_have_their_own(tmp_path):
    path = tmp_path / "flood.sqlite"
    with closing(GameLog.table.in_memory(1)) as old, closing(sqlite3.connect(path)) as file:
        old.execute("INSERT INTO games VALUES (14,14,6,0,'seed0',5,20,20,0,0,20,0,1,1,0,0)")
        old.execute("PRAGMA user_version = 1")
        old.backup(file)
    hexagons = replace(games()[1], deal=Deal(CLASSIC._replace(tiling="hexagon"), "other"))
    with closing(GameLog(path)) as log:
        log.save(hexagons)
        assert log.history(CLASSIC) == games()[:1]
        assert log.history(hexagons.deal.preset) == [hexagons]
        assert [game["tiling"] for game in log.exported()] == ["square", "hexagon"]


@pytest.mark.parametrize("tiling", TILINGS.values())
def test_a_tilings_classic_board_is_about_square_and_as_large(tiling):
    preset = next(p for p, name in named_presets(FLOOD, tiling).items() if name == "Classic")
    board = Deal.new(preset).puzzle().board
    width, height = board.geometry.extent
    assert (
        board.tiling is tiling and abs(board.cells.size - 196) < 10 and 0.9 < width / height < 1.1
    )
