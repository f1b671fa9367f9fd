import numpy as np
import pytest

from studio.board.grid import cells_of
from studio.mines import faces, hindsight
from studio.mines.clicks import solve
from studio.mines.hindsight import best_total, outlooks, standing
from studio.mines.playthrough import Playthrough
from studio.mines.recording import Action, Event, Input, Recording
from studio.mines.rules import Outcome
from studio.mines.slides import Slide
from studio.mines.ui.painting.par_timelines import FewestTimeline, HindsightTimeline
from tests.mines.clicks.reference import after, breadth_first_clicks, random_board, random_game
from tests.mines.games import drawn, script

CORNER = drawn("*.* ... ...")


def sloppy_win(board, seed, start_first=True):
    """Random clicks of every kind, with wrong flags and question marks, that hit no mine."""
    rng, play = np.random.default_rng(seed), Playthrough(board, Recording((), seed % 2 == 0))
    if board.start is not None and start_first:
        play.feed(Event(0, Input.OPEN, board.start))
    while not play.state.over:
        cell = int(rng.integers(board.rows)), int(rng.integers(board.cols))
        kind = [Input.OPEN, Input.OPEN, Input.CHORD, Input.CHORD, Input.FLAG][rng.integers(5)]
        opens = play.state.chord_cells(cell) if kind is Input.CHORD else [cell]
        if kind is Input.FLAG or not any(board.mines[each] for each in opens):
            play.feed(Event(0, kind, cell))
    return play


def reviewed(play):
    timeline = HindsightTimeline(play)
    timeline.outlooks = outlooks(play, {})
    return timeline


@pytest.mark.parametrize("seed", range(24))
def test_each_loss_and_better_click_is_what_brute_force_finds(seed):
    play = sloppy_win(random_game(seed, 3, 4).board, seed)
    timeline = reviewed(play)
    states = [play.state_after(moves) for moves in range(len(play.moves) + 1)]
    fewest = [breadth_first_clicks(state) for state in states]
    for counted, lost in zip(timeline.clicks, timeline.losses(), strict=True):
        before = counted.moves
        assert lost == 1 + fewest[before + (not counted.wasted)] - fewest[before]
        best = timeline.outlooks[before].best
        better = after(states[before], best.action, best.cell)
        assert breadth_first_clicks(better) == fewest[before] - 1


@pytest.mark.parametrize("seed", range(8))
def test_the_losses_of_a_win_add_up_to_its_clicks_over_par(seed):
    board = random_game(seed, 8, 8).board
    play = sloppy_win(board, seed, start_first=seed < 4)
    timeline = reviewed(play)
    assert timeline.length == sum(play.clicks)
    assert sum(counted.wasted for counted in timeline.clicks) == play.score().wasted
    assert sum(timeline.losses()) == sum(play.clicks) - len(solve(board).moves)


def test_a_right_press_that_becomes_a_chord_is_one_click():
    play = Playthrough(CORNER, script("open10 flag00 rc10 rr10 rc10 lc10 lr10 rr10"))
    found = [(each.click.action, each.wasted) for each in play.counted_clicks()]
    assert [action for action, _ in found] == [Action.OPEN, Action.FLAG, Action.FLAG, Action.CHORD]
    assert [wasted for _, wasted in found] == [False, False, True, False]


def test_leaving_out_the_start_is_said_to_save_a_click():
    timeline = reviewed(Playthrough(drawn("*...", start=(0, 1)), script("open03")))
    assert (
        timeline.losses() == [-1] and "Par begins at the start" in timeline.frame(0).slides[0].text
    )


def test_the_click_that_loses_gets_no_cost():
    play = Playthrough(CORNER, script("open11 open11 open00"))
    timeline = reviewed(play)
    assert len(timeline.losses()) == 2 and timeline.title(2).headline == "Hit a mine"
    assert best_total(*standing(play)) == 2 + breadth_first_clicks(play.state_after(1))


def test_nothing_is_marked_without_a_proof(monkeypatch):
    monkeypatch.setattr(hindsight, "_SECONDS_PER_STATE", 0)
    board = random_board(1, 16, 30, 99)
    opens = (Event(0, Input.OPEN, cell) for cell in cells_of(board.counts > 0)[:6])
    timeline = reviewed(Playthrough(board, Recording(tuple(opens))))
    assert timeline.complete and timeline.losses() == [None] * 6
    assert timeline.title(0) == Slide("Not proven")
    assert not (timeline.frame(6).tiles & faces.COSTLY).any()


def test_the_fewest_clicks_say_what_each_gains():
    board = drawn("*.* ... *.*")
    timeline = FewestTimeline(board, solve(board).moves)
    assert timeline.play.state.outcome is Outcome.WON
    board = drawn("... .*. ...")
    clicks = solve(board).moves
    texts = [FewestTimeline(board, clicks).frame(step).slides[0].text for step in range(1, 4)]
    assert texts[0] == "This click opens a number to chord from."
    assert "chords on the ringed cells share it" in texts[1]
    assert texts[2].startswith("This chord opens 4 cells for 1 flag.")
