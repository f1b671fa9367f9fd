"""A converted replay names its program, its player and its date, and passes for no original."""

import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from studio.files.writing import write_bytes
from studio.mines.recording import STUDIO, Credit
from tests.files.helpers import read
from tests.files.replays.builders import COUNTS, REPLAYS, WON, mvf, mvf_096, rawvf
from tests.files.replays.peer import parsed, result

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)
CLONE_DATE = datetime(2012, 1, 2, 12, tzinfo=UTC)
FIRST_SECOND = datetime(1970, 1, 1, 0, 0, 1, tzinfo=UTC)
CREDITS = {
    "avf": Credit("Arbiter", "A Player", NOON),
    "3.evf": Credit("Demo", "玩家"),
    "4.evf": Credit("Demo", "A Player"),
    "rawvf": Credit(),
    "1.rmv": Credit("Viennasweeper", "A", FIRST_SECOND),
    "2.rmv": Credit("Viennasweeper", "A", FIRST_SECOND),
    "097.mvf": Credit("0.97 beta", "A", CLONE_DATE),
    "2007.mvf": Credit("Minesweeper Clone 2007 release 1", "A", CLONE_DATE),
}
_CONVERTED = 0x08


def through(data, *formats):
    (puzzle,) = read(data).puzzles
    for name in formats:
        (puzzle,) = read(write_bytes([puzzle], name)).puzzles
    return puzzle


@pytest.mark.parametrize("name", CREDITS)
@pytest.mark.parametrize("way", ["", "puzzle", "code", "rawvf", "evf", "evf puzzle rawvf"])
def test_the_credit_survives_any_way_and_the_file_is_marked(name, way):
    puzzle = through(REPLAYS[name](WON), *way.split())
    program, player, date = CREDITS[name]
    assert puzzle.recording.credit == CREDITS[name]
    assert b"\nConvertedBy: Puzzle Studio\n" in write_bytes([puzzle], "rawvf")
    data = write_bytes([puzzle], "evf")
    video, start = parsed(data), round(1e6 * date.timestamp()) if date else 0
    assert data[1] & _CONVERTED and b"\0Puzzle Studio\0utf-8\0" in data
    assert (video.software, video.player_identifier) == (program, player)
    assert (video.start_time, video.end_time) == (start, start + 1_230_000)


def test_real_replays_keep_what_ms_toollib_finds_in_them(shared):
    paths = sorted(shared.glob("mines/files/*.[ae]vf"))
    for path in paths:
        data = path.read_bytes()
        copy = write_bytes([through(data, "puzzle", "rawvf")], "evf")
        before, after = (
            (video.software, video.player_identifier.strip(), video.start_time)
            for video in (parsed(data, path.suffix[1:]), parsed(copy))
        )
        assert before == after, path.name
    assert len(paths) > 10


def test_the_oldest_clone_names_only_its_player():
    assert through(mvf_096(WON)).recording.credit == Credit("Minesweeper Clone", "A Player")


@pytest.mark.parametrize(
    ("stamp", "date"),
    [
        ("1.1.2026.12:00:00:0000", NOON),
        ("2026-01-01T12:00:00", NOON),
        ("2026-01-01 13:00:00+01:00", NOON),
        ("1767268800", NOON),
        ("0.1.2026.12:00:00:0000", None),
        ("0001-01-01T00:00+01:00", None),
        ("yesterday", None),
    ],
)
def test_the_dates_of_rawvf(stamp, date):
    header = f"Program: Arbiter\nVersion: 0.52\nPlayer: Zoë McKay\nTimestamp: {stamp}\n"
    assert through(rawvf(WON, header)).recording.credit == ("Arbiter 0.52", "Zoë McKay", date)


def test_the_studios_own_game_is_an_original():
    puzzle = through(rawvf(WON))
    own = replace(puzzle, recording=replace(puzzle.recording, credit=Credit(STUDIO, date=NOON)))
    data = write_bytes([through(write_bytes([own], "rawvf"), "puzzle")], "evf")
    assert not data[1] & _CONVERTED and b"Converted" not in write_bytes([own], "rawvf")
    assert (parsed(data).software, parsed(data).start_time) == (STUDIO, 1e6 * NOON.timestamp())


@pytest.mark.parametrize(
    "credit",
    ["text", {"date": 5, "player": []}, {"player": "a\0\nBoard:\ud800", "date": "1900-01-01"}],
)
@pytest.mark.parametrize("name", ["evf", "rawvf"])
def test_an_odd_credit_breaks_no_file(credit, name):
    file = json.loads(write_bytes([through(rawvf(WON))], "puzzle"))
    file["puzzles"][0]["recorded_by"] = credit
    assert result(through(json.dumps(file), name)) == (COUNTS, "won", 1230)


@pytest.mark.parametrize(
    ("stored", "time_ms"), [(1230, 1230), (1220, 1220), (0, 1220), (9000, 1220)]
)
def test_clones_own_time_holds_if_it_is_near_that_of_the_mouse(stored, time_ms):
    events = [WON[0], (10, "lr", 0, 0), *WON[2:]]
    puzzle = through(mvf(events, 2005, time_ms=stored), "evf")
    assert result(puzzle) == (COUNTS, "won", time_ms)
