import json
import random

import numpy as np
import pytest

from studio.mines.playthrough import Playthrough
from studio.mines.recording import Event, Input, Recording
from studio.mines.rules import FLAG, QUESTION, Outcome
from tests.files.helpers import read_file
from tests.mines.games import drawn, played, scattered

# The 1 at row 1, column 1 is open, and its mine is in the corner.
BOARD = drawn("*...* .o... ....*")
CHORDED = 8


def opened(play):
    return int(play.state.opened.sum())


def test_left_opens_on_release_where_the_pointer_is_then():
    play = played(BOARD, "lc00 mv01")
    assert opened(play) == 1 and play.mouse.pressed(play.state) == [(0, 1)]
    play = played(BOARD, "lc00 mv01 lr01")
    assert play.state.opened[0, 1] and not play.mouse.pressed(play.state)


def test_a_release_off_the_board_is_no_click():
    play = played(BOARD, "lc00 mv lr")
    assert (opened(play), sum(play.clicks)) == (1, 0)


def test_right_flags_on_press():
    assert played(BOARD, "rc00").state.marks[0, 0] == FLAG


@pytest.mark.parametrize(
    "chord",
    [
        "lc11 rc11 lr11",
        "lc11 rc11 rr11",
        "rc11 lc11 lr11",
        "rc11 lc11 rr11",
        "mc11 mr11",
        "sc11 lr11",
    ],
)
def test_every_way_to_chord_is_one_click(chord):
    play = played(BOARD, f"rc00 rr00 {chord}")
    assert opened(play) >= CHORDED and play.clicks == (0, 1, 1)


def test_the_second_release_of_a_chord_does_nothing():
    play = played(BOARD, "lc11 rc11 rr11 mv00")
    assert not play.mouse.pressed(play.state)
    assert played(BOARD, "lc11 rc11 rr11 mv00 lr00").state.outcome is Outcome.PLAYING


def test_a_chord_presses_the_block_but_no_flag():
    play = played(BOARD, "rc00 rr00 mc11")
    assert len(play.mouse.pressed(play.state)) == 7


@pytest.mark.parametrize("flags", ["", "flag00 flag01"])
def test_a_chord_needs_exactly_its_number_of_flags(flags):
    assert opened(played(BOARD, f"{flags} mc11 mr11")) == 1


def test_a_wrong_flag_loses():
    assert played(BOARD, "flag01 mc11 mr11").state.hit == ((0, 0),)


def test_a_zero_chords_once_its_neighbor_is_unflagged():
    play = played(drawn("....*"), "flag01 open00 flag01 mc00 mr00")
    assert play.state.outcome is Outcome.WON


def test_one_and_a_half_clicks_flag_and_chord_again_and_again():
    play = played(BOARD, "rc00 mv11 lc11 lr11 mv12 lc12 lr12 rr12")
    assert opened(play) >= CHORDED and play.clicks == (0, 1, 2)


def test_a_right_press_off_the_board_takes_back_no_click():
    assert played(BOARD, "rc00 rr00 rc mv11 lc11 lr11 rr11").clicks == (0, 1, 1)


def test_left_chording_is_a_setting():
    assert opened(played(BOARD, "flag00 lc11 lr11")) == 1
    assert opened(played(BOARD, "flag00 lc11 lr11", left_chord=True)) >= CHORDED
    assert opened(played(BOARD, "flag00 lt lc11 lr11")) >= CHORDED


def test_a_question_mark_opens_and_is_no_flag():
    assert played(BOARD, "flag00 flag00", question_marks=True).state.marks[0, 0] == QUESTION
    assert opened(played(BOARD, "mt flag00 flag00 chord11")) == 1
    assert played(BOARD, "mt flag01 flag01 open01").state.opened[0, 1]
    assert not played(BOARD, "mt flag00 flag00 flag00").state.marks.any()


def test_the_clock_runs_from_the_first_opening_release_to_the_last():
    play = played(drawn(".*."), "rc01 rr01 lc00 lr00 lc02 lr02 mv00")
    assert play.score().time_ms == play.time_at(10**6) == 200
    assert (play.score().speed, play.score().efficiency) == (10, 2 / 3)


def test_cancel_lets_go_without_acting():
    assert sum(played(BOARD, "lc00 cancel lr00").clicks) == 0


@pytest.mark.parametrize("seed", range(15))
def test_any_input_can_be_wound_back(seed):
    rng, board = random.Random(seed), scattered(seed, (6, 9), 6)
    play = Playthrough(board, Recording(()))
    states = [play.state]
    for ms in range(300):
        cell = rng.choice([None, (9, 9), *[(rng.randrange(6), rng.randrange(9))] * 6])
        if play.feed(Event(ms, rng.choice(list(Input)), cell)):
            states.append(play.state)
        assert play.mouse.held or not play.mouse.pressed(play.state)
        assert min(play.clicks) >= 0
    for count, state in enumerate(states[:-1]):
        resumed = play.before(count)
        replayed = Playthrough(board, resumed.recording)
        assert not resumed.mouse.held and resumed.mouse == replayed.mouse
        assert (resumed.score(), resumed.started_ms) == (replayed.score(), replayed.started_ms)
        for again in (play.state_after(count), resumed.state, replayed.state):
            assert np.array_equal(again.opened, state.opened)
            assert np.array_equal(again.marks, state.marks)


def test_real_replays_reach_their_recorded_results(shared):
    folder = shared / "mines/files"
    cases = {
        k: v for k, v in json.loads((folder / "expected.json").read_text()).items() if "left" in v
    }
    assert cases
    for name, case in cases.items():
        (puzzle,) = read_file(folder / name).puzzles
        score = Playthrough(puzzle.board, puzzle.recording).score()
        expected = case["result"], case["time_ms"], (case["left"], case["right"], case["chords"])
        assert (score.outcome, score.time_ms, score.clicks) == expected, name
        assert score.solved_three_bv == case.get("bbbv_solved", case["bbbv"]), name


def test_the_mouse_at_any_event_is_that_of_a_game_which_ended_there():
    board, words = drawn("*...* .o... ....*"), "lc01 mv02 mt lr02 rc00 mv11 lc11 lr11 lt rr mc12 mv"
    whole = played(board, words)
    for fed in range(len(whole.events) + 1):
        assert whole.mouse_after(fed) == played(board, " ".join(words.split()[:fed])).mouse


@pytest.mark.parametrize(
    ("text", "wasted"),
    [
        ("open00 flag01", 0),
        ("open00 open00 flag00 chord00", 3),
        ("open00 flag01 open01", 1),
        # The right press that begins a chord is part of it.
        ("open00 rc00 lc00 lr00 rr00", 1),
    ],
)
def test_a_click_that_changes_nothing_is_wasted(text, wasted):
    assert played(drawn(".*. ***"), text).score().wasted == wasted
