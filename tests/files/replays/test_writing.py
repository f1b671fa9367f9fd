import json
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from studio.base.errors import UnmetError
from studio.board.grid import cells_of
from studio.files.writing import losses, obstacle, write_bytes
from studio.mines.board import OPEN, MineBoard, MinePuzzle
from studio.mines.playthrough import Playthrough
from studio.mines.recording import Event, Input, Recording, Standing
from studio.mines.rules import BLANK, FLAG
from tests.files.helpers import read
from tests.files.replays.builders import COUNTS, LOST, WON, rawvf
from tests.files.replays.peer import parsed, peer_result, result

_OPENS = ["lc lr", "open", "lc mv lr"]
_FLAGS = ["rc rr", "flag"]
_CHORDS = ["lc rc lr rr", "lc rc rr lr", "rc lc lr rr", "rc lc rr lr", "mc mr", "sc lr", "chord"]
_CHORDS += ["lc lr", "rc lc lr lc lr rr"]


def random_game(seed):
    """Mostly sound play by every kind of input, with stray presses, pauses and toggles between."""
    rng = random.Random(seed)
    shape = rng.randint(1, 9), rng.randint(2, 12)
    mines = np.random.default_rng(seed).random(shape) < rng.choice((0.1, 0.2))
    mines[0, 0] = False
    board = MineBoard.from_mines(mines)
    play = Playthrough(board, Recording((), rng.random() < 0.5, rng.random() < 0.5))
    ms, slips = rng.randint(-500, 90_000), rng.choice((0, 0.1, 0.4))
    everywhere = cells_of(np.ones(shape, bool))
    for _ in range(rng.choice((8, 300))):
        state, dice = play.state, rng.random()
        wrong = (state.marks != BLANK) & ~mines
        if dice < slips:
            inputs, cells = rng.choice(list(Input)), [*everywhere, None, None]
        elif dice > 0.97 and slips:
            inputs, cells = rng.choice(_OPENS), cells_of(mines)
        elif dice < 0.55:
            inputs, cells = rng.choice(_FLAGS), cells_of(wrong | mines & (state.marks != FLAG))
        elif dice < 0.8:
            inputs, cells = rng.choice(_CHORDS), cells_of(state.opened)
        else:
            inputs, cells = rng.choice(_OPENS), cells_of(~state.opened & ~mines)
        cell = rng.choice(cells or [None])
        for kind in inputs.split():
            ms += rng.choice((0, 1, 40, 255, 256, 900, 70_000 * (rng.random() < 0.05)))
            play.feed(Event(ms, Input(kind), cell))
    return MinePuzzle(board, recording=replace(play.recording, standing=rng.choice(list(Standing))))


@pytest.fixture(scope="module")
def games():
    puzzles = [puzzle for puzzle in map(random_game, range(150)) if not obstacle([puzzle], "evf")]
    outcomes = Counter(result(puzzle)[1] for puzzle in puzzles)
    assert min(outcomes[outcome] for outcome in ("won", "lost", "playing")) > 10
    return puzzles


def moves_of(puzzle):
    play = Playthrough(puzzle.board, puzzle.recording)
    return [(move.action, move.cell, move.time_ms, move.mark) for move in play.moves]


def test_ms_toollib_reads_the_same_board_result_and_time(games):
    for puzzle in games:
        assert peer_result(write_bytes([puzzle], "evf")) == result(puzzle)


def test_every_move_comes_back(games):
    for puzzle in games:
        text, binary = (read(write_bytes([puzzle], name)).puzzles[0] for name in ("rawvf", "evf"))
        assert result(text) == result(binary) == result(puzzle)
        assert moves_of(text) == moves_of(puzzle)
        said = "Question marks" in " ".join(losses([puzzle], "evf"))
        assert said == (moves_of(binary) != moves_of(puzzle))


def test_real_replays_convert(shared):
    paths = sorted(shared.glob("mines/files/*vf"))
    for path in paths:
        (puzzle,) = read(path.read_bytes()).puzzles
        assert peer_result(write_bytes([puzzle], "evf")) == result(puzzle), path.name
    assert len(paths) > 10


def game(standing=Standing.FAIR, events=WON):
    (puzzle,) = read(rawvf(events)).puzzles
    return replace(puzzle, recording=replace(puzzle.recording, standing=standing))


def test_the_text_of_a_game():
    events = [(0, "rc", 0, 3), (10, "rr", 0, 3), (900, "lc", 0, 1), (1000, "lr", 0, 0)]
    lines = write_bytes([game(events=[*events, (1500, "mv", 9, 9)])], "rawvf").decode().split("\n")
    assert lines[2:] == [
        *("Level: custom", "Width: 4", "Height: 3", "Mines: 2", "Marks: Off", "Mode: classic"),
        *("Time: 0.500", "BBBV: 3", "Board:", "000*", "0000", "00*0", "Events:"),
        *("-1.000 rc 4 1 (56 8)", "-1.000 rr 4 1 (56 8)", "-0.100 lc 2 1 (24 8)"),
        *("0.000 lr 1 1 (8 8)", "0.500 mv 5 4 (64 48)", ""),
    ]


def test_a_chord_that_begins_with_the_right_button_stays_one_click():
    events = [*WON[:7], (900, "rc", 1, 2), (950, "lc", 1, 2), WON[-1]]
    (back,) = read(write_bytes([game(events=events)], "evf")).puzzles
    assert Playthrough(back.board, back.recording).clicks == (1, 2, 1)


def test_a_clock_that_runs_backward():
    events = [(5000, "rc", 0, 3), (4000, "rr", 0, 3), (100, "lc", 0, 0), (200, "lr", 0, 0)]
    puzzle = game(events=[*events, (9000, "mv", 1, 1), (50, "lc", 2, 2), (700, "lr", 2, 2)])
    for name in "evf", "rawvf":
        assert result(read(write_bytes([puzzle], name)).puzzles[0]) == (COUNTS, "lost", 500)


MARKS = [
    (Standing.FAIR, 0, "classic", ""),
    (Standing.FAIR_OPENING, 4, "opening", ""),
    (Standing.FAIR_NO_GUESS, 5, "no-guess", ""),
    (Standing.KNOWN_BOARD, 1, "upk", "known board"),
    (Standing.AIDED, 2, "cheat", "aided"),
    (Standing.UNKNOWN, 1, "upk", "Nothing shows"),
]


@pytest.mark.parametrize(("standing", "mode", "word", "warning"), MARKS)
@pytest.mark.parametrize("events", [WON, LOST])
def test_only_a_fair_game_is_written_as_fair(standing, mode, word, warning, events):
    puzzle = game(standing, events)
    binary, text = write_bytes([puzzle], "evf"), write_bytes([puzzle], "rawvf")
    assert f"Mode: {word}\n".encode() in text
    for name, data in ("evf", binary), ("rawvf", text):
        said = " ".join(losses([puzzle], name))
        assert warning in said and bool(said) == bool(warning)
        back = read(data).puzzles[0].recording.standing
        assert back is (Standing.KNOWN_BOARD if standing is Standing.UNKNOWN else standing)
    video = parsed(binary)
    assert (video.mode, video.is_official) == (mode, False)
    assert video.is_fair == (events is WON and not warning)


@pytest.mark.parametrize("standing", Standing)
def test_the_studios_file_keeps_the_standing_and_none_means_unknown(standing):
    file = json.loads(write_bytes([game(standing)], "puzzle"))
    assert file["version"] == 1
    assert read(json.dumps(file)).puzzles[0].recording.standing is standing
    for other in {}, {"standing": "a later word"}, {"standing": ["fair"]}:
        file["puzzles"][0].pop("standing", None)
        file["puzzles"][0] |= other
        assert read(json.dumps(file)).puzzles[0].recording.standing is Standing.UNKNOWN


def test_playing_on_does_not_inherit_the_standing():
    puzzle = game()
    assert Playthrough(puzzle.board, puzzle.recording).recording.standing is Standing.UNKNOWN


@pytest.mark.parametrize("name", ["evf", "rawvf"])
def test_what_a_replay_cannot_hold_is_refused(name):
    puzzle = game()
    cells = puzzle.board.cells.copy()
    cells[2, 3] = OPEN
    flag = Recording((Event(0, Input.FLAG, (0, 0)),))
    for unfit, cause in (
        (puzzle.unplayed(), "no recorded game"),
        (replace(puzzle, recording=flag), "no cell is opened"),
        (replace(puzzle, board=MineBoard(cells)), "open from the start"),
    ):
        with pytest.raises(UnmetError, match=cause):
            write_bytes([unfit], name)


def test_the_largest_boards():
    def lost_in_the_corner(cols):
        mines = np.zeros((255, cols), bool)
        mines[-1, -1] = True
        click = Event(0, Input.OPEN, (254, cols - 1))
        return [MinePuzzle(MineBoard.from_mines(mines), recording=Recording((click,)))]

    assert "255 × 256" in obstacle(lost_in_the_corner(256), "evf")
    for name, cols in ("evf", 255), ("rawvf", 256):
        (back,) = read(write_bytes(lost_in_the_corner(cols), name)).puzzles
        assert result(back)[1] == "lost"


def test_a_pack_gives_its_first_recorded_game():
    puzzles = [game().unplayed(), game(events=LOST), game()]
    assert result(read(write_bytes(puzzles, "evf")).puzzles[0])[1] == "lost"
    assert "2 of the 3 puzzles" in losses(puzzles, "evf")[0]


@pytest.mark.parametrize(
    ("start", "lost"), [((0, 0), []), ((1, 1), ["The start cell is not kept."])]
)
def test_the_first_click_stands_for_the_start(start, lost):
    puzzle = game()
    assert losses([replace(puzzle, board=replace(puzzle.board, start=start))], "evf") == lost
