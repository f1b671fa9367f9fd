import csv
import io
from contextlib import closing

import pytest

from studio.base import records
from studio.base.records import Records
from studio.mines import game_log, playthrough
from studio.mines.game_log import Aid, ClickTargets, Entry, Game, GameLog
from studio.mines.playthrough import Clicks, Score
from studio.mines.presets import BEGINNER, Deal, Preset
from studio.mines.rules import Outcome
from studio.results import results_csv
from tests.mines.games import drawn, played

RESULTS = {"W": Outcome.WON, "L": Outcome.LOST, "U": Outcome.PLAYING}


def history(results):
    """Game n takes n seconds for 10 3BV. A small letter is an aided game, and "-" a win that
    never counted."""
    return [
        Entry(
            str(n),
            n,
            BEGINNER,
            Deal.SAFE,
            Aid(not letter.isupper()),
            Score(RESULTS.get(letter.upper(), Outcome.WON), 1000 * n, Clicks(10), 10, 10),
            counted=letter != "-",
        )
        for n, letter in enumerate(results, 1)
    ]


@pytest.mark.parametrize(
    ("results", "now", "longest"),
    [
        *[("", 0, 0), ("L", 0, 0), ("WWWLW", 1, 3), ("WWU", 0, 2), ("LLLW", 1, 1)],
        *[("WlW", 1, 1), ("WWwW", 1, 2), ("WuW", 1, 1), ("W-W-W", 3, 3)],
    ],
)
def test_all_but_a_win_without_aid_ends_a_streak(results, now, longest):
    assert Records.of(history(results)).streak == (now, longest)


def test_the_records_of_a_history():
    found = Records.of(history("wW" + "W" * 10 + "LLLw-"))
    assert (found.games, found.wins, found.recent) == (16, 13, [True] * 6 + [False] * 4)
    assert found.costs == list(range(2000, 13_000, 1000))
    assert [entry.id for entry in found.best] == list("23456")


def test_the_pace_leaves_out_what_was_open_and_ends_with_the_game(monkeypatch):
    play = played(drawn("o*.*.*."), "open02 flag01 open02 open04 open05")
    assert play.pace() == [(0, 0), (0, 1), (100, 1), (300, 2), (400, 2), (400, 2)]
    monkeypatch.setattr(playthrough, "_PACE_POINTS", 2)
    assert play.pace() == [(0, 0), (0, 1), (400, 2), (400, 2)]


def test_figures_are_worked_out_once_and_kept(tmp_path, monkeypatch):
    # The fewest: the middle of a side, the flag, and chords on the middles of three sides.
    play = played(drawn("... .*. ..."), "open00 open00 open11")
    with closing(GameLog(tmp_path / "log")) as log:
        log.save(game := Game(play))
        log.database.amend([game.id], {"wasted": None})
        entry = log.work_out(log.history(None)[0])
    assert (entry.score.wasted, entry.targets.par) == (1, 5)
    monkeypatch.setattr(game_log, "_measure", None)
    with closing(GameLog(tmp_path / "log")) as log:
        assert log.history(None) == [entry] == [log.work_out(entry)]


def test_clicks_that_are_not_proven_the_fewest_are_not_called_par(tmp_path, monkeypatch):
    monkeypatch.setattr(game_log, "_measure", lambda board, job: ClickTargets(9, 8, 7))
    with closing(GameLog(tmp_path / "log")) as log:
        log.save(Game(played(drawn(".*."), "open00")))
        assert [(game["zini"], game["par"]) for game in log.exported()] == [(9, None)]


def test_pages_neither_skip_nor_repeat_games_of_the_same_moment(tmp_path, monkeypatch):
    monkeypatch.setattr(records, "_PAGE", 2)
    monkeypatch.setattr(game_log.time, "time", lambda: 5.0)
    games = [Game(played(drawn(".*."), "open00"), Deal.SAFE) for _ in range(5)]
    with closing(GameLog(tmp_path / "log")) as log:
        for game in games:
            log.save(game)
        found = log.history((Preset(1, 3, 1), Deal.SAFE))
    assert [entry.id for entry in found] == [game.id for game in games]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", "\t=1", "\r=1", " \n=1", "＝1"])
def test_text_never_becomes_a_formula(text):
    (row,) = csv.DictReader(io.StringIO(results_csv([{"deal": text, "seconds": -1.5}])))
    assert (row["deal"], row["seconds"]) == ("'" + text.strip(), "-1.5")
