import json
import sqlite3
import zlib
from contextlib import closing

import pytest

from studio.mines.game_log import Aid, Game, GameLog, Summary
from studio.mines.presets import Deal, Preset
from studio.mines.recording import Standing
from tests.mines.games import drawn, played

BOARD = drawn(".*. ***", start=(0, 0))
CATEGORY = Preset(2, 3, 4), Deal.SAFE


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mines.sqlite"


@pytest.fixture
def statistics(path):
    with closing(GameLog(path)) as opened:
        yield opened


def game(text, aids=Aid.NONE, deal=Deal.SAFE):
    return Game(played(BOARD, text, question_marks=True), deal, aids)


def test_only_unaided_dealt_games_are_ranked(statistics):
    for text in ("open00 mv mv open02", "open00 mv open02", "open00 open01", "open00"):
        statistics.save(game(text))
    for aid in Aid:
        statistics.save(game("open00 open02", aid))
    statistics.save(game("open00 open02", deal=None))
    statistics.save(game("open00 open02", deal=Deal.NO_GUESS))
    running = game("open00")
    statistics.in_play.add(running.id)
    statistics.save(running, resumable=True)
    assert statistics.summary(*CATEGORY) == Summary(games=4, wins=2, best_ms=200)
    assert len(statistics.history(None)) == 1
    assert [deal for _, deal in statistics.categories()] == [Deal.NO_GUESS, Deal.SAFE]


@pytest.mark.parametrize(
    ("games", "counted"),
    [
        ([("open00 open01", Aid.HELP)], [True]),
        ([("open00 open02", Aid.SEEN | Aid.UNDO)], [True]),
        # Lost, taken back and won; and won after help, then played again.
        ([("open00 open01", Aid.NONE), ("open00 open02", Aid.UNDO)], [True, False]),
        ([("open00 open02", Aid.HELP), ("open00 open02", Aid.SEEN)], [True, False]),
        ([("open00 open01", Aid.CHOSEN | Aid.HELP), ("open00 mv", Aid.SEEN)], [False, False]),
        # Dealt for the solver, as it is noted now and as earlier releases did.
        ([("open00 open02", Aid.SOLVER | Aid.SEEN)], [False]),
        ([("open00", Aid.SEEN), ("open00 open02", Aid.SEEN | Aid.UNDO)], [False, False]),
    ],
)
def test_a_board_counts_by_its_first_game_whatever_aid_it_had(statistics, games, counted):
    for text, aids in games:
        statistics.save(game(text, aids))
    assert [entry.counted for entry in statistics.history(CATEGORY)] == counted
    assert [each["counted"] for each in statistics.exported()] == counted
    assert statistics.summary(*CATEGORY) == Summary(games=sum(counted))


def test_a_game_comes_back_whole(statistics):
    saved = game("lc00 mv lr00 rc01 rr01 open02")
    statistics.save(saved)
    (entry,) = statistics.history(CATEGORY)
    assert entry.score == saved.play.score() and entry.ranked
    assert statistics.load(entry.id) == (BOARD, saved.play.recording)
    assert statistics.seen(BOARD) and not statistics.seen(drawn(".* .* **"))


@pytest.mark.parametrize(
    ("aids", "deal", "standing"),
    [
        (Aid.NONE, Deal.SAFE, Standing.FAIR),
        (Aid.NONE, Deal.NO_GUESS, Standing.FAIR_NO_GUESS),
        (Aid.NONE, None, Standing.KNOWN_BOARD),
        (Aid.SEEN, Deal.SAFE, Standing.KNOWN_BOARD),
        (Aid.SEEN | Aid.HELP, Deal.SAFE, Standing.AIDED),
        (Aid.UNDO, None, Standing.AIDED),
    ],
)
def test_a_recording_has_its_standing_even_if_an_aid_came_after_the_save(
    statistics, aids, deal, standing
):
    saved = game("open00", deal=deal)
    statistics.save(saved)
    saved.aids = aids
    statistics.note(saved)
    assert statistics.load(saved.id)[1].standing is saved.recording.standing is standing


def test_a_game_stored_without_a_standing_has_that_of_its_aids(statistics, path):
    saved = game("open00")
    statistics.save(saved, resumable=True)
    with closing(sqlite3.connect(path)) as database, database:
        fields = json.loads(zlib.decompress(*database.execute("SELECT game FROM games").fetchone()))
        del fields["standing"]
        database.execute("UPDATE games SET game = ?", [zlib.compress(json.dumps(fields).encode())])
    resumed = statistics.resume(BOARD)
    recording = resumed.saved
    assert recording.standing is resumed.recording.standing is saved.recording.standing
    assert recording.standing.fair
    resumed.aids = Aid.HELP
    statistics.note(resumed)
    assert statistics.load(resumed.id)[1].standing is Standing.AIDED


def test_two_copies_that_resume_one_game_both_keep_theirs(statistics, path):
    first = game("open00", Aid.HELP)
    statistics.save(first, resumable=True)
    assert statistics.resume(drawn("o*. ***", start=(0, 0))) is None
    with closing(GameLog(path)) as other:
        second = other.resume(BOARD)
        assert (second.saved, second.aids) == (first.play.recording, Aid.HELP)
        other.save(second)
    statistics.save(first)
    assert len(statistics.history(CATEGORY)) == 2
    assert statistics.resume(BOARD) is None


def test_a_damaged_file_is_set_aside(path):
    path.write_bytes(b"no database" * 99)
    with closing(GameLog(path)) as statistics:
        statistics.save(game("open00 open02"))
        assert statistics.summary(*CATEGORY).wins == 1
    assert len(list(path.parent.glob("*.damaged-*"))) == 1


def test_a_damaged_recording_is_passed_over(statistics, path):
    statistics.save(game("open00"), resumable=True)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE games SET game = x'0102'")
    assert statistics.resume(BOARD) is None
