from itertools import pairwise
from pathlib import Path

import pytest

from studio.base.jobs import Job, Stopped
from studio.files import limits
from studio.files.errors import FormatError
from studio.mines.playthrough import Playthrough
from studio.mines.recording import Input, Standing
from tests.files.helpers import read
from tests.files.replays import builders
from tests.files.replays.builders import COUNTS, LOST, REPLAYS, WON, evf_3, evf_4, mvf, rawvf, rmv
from tests.files.replays.peer import peer_result, result

GAMES = [
    (WON, "won", 1230, (1, 2, 1)),
    (builders.BY_MIDDLE, "won", 1230, (1, 2, 1)),
    (LOST, "lost", 70_120, (2, 0, 0)),
    (builders.UNFINISHED, "playing", 600, (1, 1, 0)),
]
games = pytest.mark.parametrize(("events", "outcome", "time_ms", "clicks"), GAMES)


def game(data, **options):
    (puzzle,) = read(data, **options).puzzles
    return puzzle


@pytest.mark.parametrize("name", REPLAYS)
@games
def test_board_result_time_and_clicks(name, events, outcome, time_ms, clicks):
    reading = read(REPLAYS[name](events))
    (puzzle,) = reading.puzzles
    assert (reading.format.name, reading.notes) == (name.rpartition(".")[2], ())
    assert result(puzzle) == (COUNTS, outcome, time_ms)
    assert Playthrough(puzzle.board, puzzle.recording).clicks == clicks


@pytest.mark.parametrize("name", ["avf", "3.evf", "4.evf", "1.rmv", "2.rmv", "097.mvf"])
@games
def test_ms_toollib_reads_the_built_files_alike(name, events, outcome, time_ms, clicks):
    extension = name.rpartition(".")[2]
    assert peer_result(REPLAYS[name](events), extension) == (COUNTS, outcome, time_ms)


@pytest.mark.parametrize("name", ["avf", "1.rmv", "2.rmv", "097.mvf", "2007.mvf"])
@pytest.mark.parametrize("marks", [False, True])
def test_the_setting_for_question_marks(name, marks):
    assert game(REPLAYS[name](WON, marks=marks)).recording.question_marks is marks


@pytest.mark.parametrize("build", [evf_3, evf_4])
def test_evf_flags_before_the_start_and_the_other_button(build):
    events = [(0, "pf", 0, 3), (0, "pf", 2, 2), *WON[:2], (900, "lc", 1, 2), (950, "cc", 1, 2)]
    assert result(game(build([*events, WON[-1]]))) == (COUNTS, "won", 1230)


@pytest.mark.parametrize(
    "event",
    ["64 05 0202", "79 05 0000", "c8 05 2710 3ff0000000000000", "c9 05 2710 6f6b00", "5205"],
)
def test_evf_events_that_are_not_the_mouses_only_take_time(event):
    data = evf_4(WON[:-1], last=bytes.fromhex(event + "03 0a 0000 0000"))
    assert result(game(data)) == (COUNTS, "won", 950 + 5 + 10)


@pytest.mark.parametrize("data", [evf_4(WON, mode=65535), evf_4(WON, summary=8)])
def test_evf_without_rules_or_converted_needs_no_extension(data):
    assert result(game(data)) == (COUNTS, "won", 1230)


@pytest.mark.parametrize("version", [1, 2])
def test_rmv_flags_before_the_start(version):
    puzzle = game(rmv([*WON[:2], *WON[-3:]], version, flags=builders.MINES))
    assert result(puzzle) == (COUNTS, "won", 1230)


def test_rmv_short_moves_go_in_every_direction():
    path = [(0, 0), (0.25, 0), (0.5, 0), (0.75, 0), (0.75, 0.25), (0.75, 0.5), (0.75, 0.75)]
    path += [(0.75, 1), (0.5, 1), (0.5, 0.75)]
    steps = [(10, "mv", row, col) for row, col in path]
    whole = [(ms, code, int(x), int(y)) for ms, code, x, y in builders.pixels(steps, 24)]
    moves = b"".join(
        bytes([28, 1, (x - last[2]) % 16 << 4 | (y - last[3]) % 16])
        for last, (_, _, x, y) in pairwise(whole)
    )
    data = rmv(WON[:2], 2)
    events = game(data[:-7] + moves + data[-7:]).recording.events
    seen = [(ms, cell) for ms, kind, cell in events if kind is Input.MOVE]
    assert seen == [(3, (1, 0)), (7, (1, 1)), (8, (0, 1)), (9, (0, 0))]


def test_rmv_with_damaged_moves_still_gives_its_board():
    reading = read(rmv(WON, 2)[:-12])
    assert reading.puzzles[0].recording is None
    assert reading.puzzles[0].board.counts.tolist() == COUNTS
    assert "not the moves" in reading.notes[0] and "the file is cut off" in reading.notes[0]


@pytest.mark.parametrize("key", [0, 1, 999, 65535])
def test_mvf_with_any_key(key):
    for year in 2005, 2007:
        assert result(game(mvf(WON, year, key=key))) == (COUNTS, "won", 1230)


@pytest.mark.parametrize("time_ms", [4560, 300_040])
def test_mvf_before_the_header(time_ms):
    events = [*WON[:2], (time_ms // 2, "lc", 6, 0), (time_ms // 2, "lr", 6, 0)]
    puzzle = game(builders.mvf_096([*events, (time_ms, "lc", 5, 7), (time_ms, "lr", 5, 7)]))
    play = Playthrough(puzzle.board, puzzle.recording)
    assert [move.cell for move in play.moves] == [(0, 0), (6, 0), (5, 7)]
    assert result(puzzle)[1:] == ("lost", time_ms)


@pytest.mark.parametrize(
    ("data", "standing"),
    [
        (builders.avf(WON), Standing.UNKNOWN),
        (evf_3(WON, 0xE0), Standing.FAIR),
        (evf_4(WON, 0xA0, mode=5), Standing.FAIR_NO_GUESS),
        (evf_4(WON, 0x80), Standing.UNKNOWN),
        (evf_4(LOST), Standing.UNKNOWN),
        (evf_4(WON, 0xA0, mode=1), Standing.KNOWN_BOARD),
        (evf_3(WON, 0xE0, mode=2), Standing.AIDED),
        (evf_4(WON, 0xA0, mode=9), Standing.NO_LUCK),
        (evf_4(WON, 0xA0, mode=10), Standing.UNKNOWN),
        (rawvf(WON), Standing.UNKNOWN),
        (rawvf(WON, "Mode: Classic\n"), Standing.FAIR),
        (rawvf(WON, "Mode: UPK\n"), Standing.KNOWN_BOARD),
        (rmv(WON, 1), Standing.FAIR),
        (rmv(WON, 2, mode=1), Standing.KNOWN_BOARD),
        (mvf(WON, 2005, mode=3), Standing.KNOWN_BOARD),
        (mvf(WON, 2006, mode=4), Standing.AIDED),
        (builders.mvf_096(WON), Standing.UNKNOWN),
    ],
    ids=lambda value: getattr(value, "value", ""),
)
def test_a_game_is_fair_only_if_its_file_says_so(data, standing):
    assert game(data).recording.standing is standing


def test_other_rules_are_said():
    assert "recursive" in read(rmv(WON, 2, mode=11)).notes[0]


@pytest.mark.parametrize("name", [name for name in REPLAYS if name != "rawvf"])
def test_a_file_that_is_cut_off_says_where(name):
    data = REPLAYS[name](WON)
    for length in (20, 33) if "rmv" in name else (20, len(data) // 2):
        with pytest.raises(FormatError, match=rf"byte {length}: the file is cut off"):
            read(data[:length], name=f"game.{name}")


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"\2" + evf_3(WON)[1:], "a.evf", "byte 1: this version of the format is unknown"),
        (evf_4(WON, last=b"\x4d\0\0\0\0\0"), "a.evf", "the event code 77 is unknown"),
        (rmv(WON, 2).replace(b"v\0\2", b"v\0\3"), "", "byte 6: this version"),
        (mvf(WON, 2019), "", "byte 28: this version"),
        (builders.mvf_096(WON)[:-30], "a.mvf", "cut off, or is of a version before 0.8"),
        (rawvf(WON).replace(b"Mines: 2", b"Mines: 3"), "", "line 5: the header gives 3"),
        (rawvf(WON) + b"1.5 lc 1", "", "line 31: the event"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_faults_name_their_place_and_cause(data, name, cause):
    with pytest.raises(FormatError, match=cause):
        read(data, name=name)


@pytest.mark.parametrize("name", REPLAYS)
def test_the_limit_on_events(monkeypatch, name):
    monkeypatch.setattr(limits, "LONGEST_GAME", 5)
    if "rmv" in name:
        assert "too long" in read(REPLAYS[name](WON)).notes[0]
    else:
        with pytest.raises(FormatError, match=r"(byte|line) \d+: the replay is too long"):
            read(REPLAYS[name](WON))


@pytest.mark.parametrize("name", REPLAYS)
def test_reading_can_be_stopped(name):
    job = Job()
    job.stop()
    with pytest.raises(Stopped):
        read(REPLAYS[name](WON), job=job)


def test_a_clone_replay_from_another_writer():
    puzzle = game(Path(__file__).with_name("clone-097.mvf").read_bytes())
    counts, outcome, time_ms = result(puzzle)
    assert (counts[6], outcome, time_ms) == ([-1, 4, -1, 3, 3, -1, 2, 0], "won", 6000)
