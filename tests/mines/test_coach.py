import random
import re

import numpy as np
import pytest

from studio.board.grid import cells_of
from studio.mines.coach import judge_move, luck, review
from studio.mines.faces import WRONG_FLAG, game_tiles, under_notes
from studio.mines.logic import ClickKind
from studio.mines.playthrough import Playthrough
from studio.mines.recording import Action, Event, Input
from studio.mines.rules import FLAG
from studio.mines.ui.painting.timelines import (
    ClickTimeline,
    OpeningTimeline,
    SolverTimeline,
    TimedTimeline,
)
from tests.mines.games import drawn, played, scattered
from tests.mines.logic.brute import cells_in, layouts, sealed_cells, touching


def careless_game(seed):
    """It mostly knows where the mines are, and so lasts long enough to be worth a review."""
    rng, play = random.Random(seed), Playthrough(scattered(seed, (3, 5), 3))
    for ms in range(0, 6000, 100):
        cell = rng.randrange(3), rng.randrange(5)
        flags = play.board.mines[cell] != (rng.random() < 0.1)
        kind = Input.CHORD if play.state.opened[cell] else Input.FLAG if flags else Input.OPEN
        play.feed(Event(ms, kind, cell))
    return play


def test_verdicts_match_brute_force():
    met, chords = set(), 0
    for play in map(careless_game, range(60)):
        judged, survival = review(play), 1.0
        for index, judgment in enumerate(judged):
            before = play.state_after(index)
            if judgment is None:
                continue
            ways, targets = layouts(before.position), play.moves[index].targets
            chances = {c: np.mean([c in way for way in ways]) for c in cells_of(~before.opened)}
            risk = np.mean([not way.isdisjoint(targets) for way in ways])
            lowest, worst = min(chances.values()), max(chances[cell] for cell in targets)
            assert judgment.chance == pytest.approx(risk)
            if not lowest and 0 < risk < 1:
                sealed = [sealed_cells(before.position, c) for c in targets if chances[c]]
                lowest = min(map(chances.get, set().union(*sealed))) if all(sealed) else 0
            guess = ClickKind.FORCED_GUESS if lowest else ClickKind.NEEDLESS_GUESS
            assert judgment.kind is {0: ClickKind.SAFE, 1: ClickKind.KNOWN_MINE}.get(risk, guess)
            if judgment.kind is guess:
                assert min(map(chances.get, judgment.slides[0].notes)) == pytest.approx(lowest)
                survival *= 1 - risk
            met.add(judgment.kind)
            chords += risk > worst
        assert luck(judged) == pytest.approx(survival)
    assert len(met) == 4 and chords


def test_a_chord_that_loses_names_and_marks_each_wrong_flag():
    flags_named = set()
    for play in map(careless_game, range(400)):
        if play.state.hit and (move := play.moves[-1]).action is Action.CHORD:
            verdict = judge_move(play, len(play.moves) - 1).slides[0]
            wrong = cells_in((play.state.marks == FLAG) & ~play.board.mines)
            wrong &= touching(move.cell, play.board)
            named = re.findall(r"\[(.)\]", verdict.text.partition("which")[0])
            assert {cell for cell, note in verdict.notes.items() if note.letter in named} == wrong
            before = game_tiles(play.state_after(len(play.moves) - 1))
            assert wrong <= cells_in(under_notes(before, verdict.notes) == WRONG_FLAG)
            assert verdict.headline == "Wrong flag"
            flags_named.add(len(wrong))
    assert flags_named


def test_the_start_cell_is_safe_and_passing_it_over_is_needless():
    board = drawn(".*.*.", start=(0, 0))
    assert review(played(board, "open00"))[0].kind is ClickKind.SAFE
    (judgment,) = review(played(board, "open02"))
    assert judgment.kind is ClickKind.NEEDLESS_GUESS and judgment.slides[0].focus == (0, 0)


@pytest.mark.parametrize("seed", range(8))
def test_every_story_ends_where_its_game_does(seed):
    play = careless_game(seed)
    for timeline in ClickTimeline(play), TimedTimeline(play), SolverTimeline(play.board):
        opened = [timeline.frame(step).state.opened.sum() for step in range(timeline.length + 1)]
        assert opened == sorted(opened) and opened[0] == 0
        assert timeline.frame(timeline.length).state is timeline.play.state
    assert timeline.play.state.over


def test_the_queue_is_first_in_first_out():
    play = played(drawn("...... ...... .....*"), "open11")
    timeline = OpeningTimeline(play, 0)
    assert timeline.queue(0) == [(1, 1)] and len(timeline.queue(1)) == 8
    for step in range(timeline.length):
        now, after = timeline.queue(step), timeline.queue(step + 1)
        assert after[: len(now) - 1] == now[1:] and timeline.frame(step + 1).focus == now[0]
    assert np.array_equal(timeline.frame(timeline.length).state.opened, play.state.opened)


def test_a_first_click_without_a_start_is_never_called_proven():
    assert review(played(drawn(".*.*."), "open00")) == (None,)
    assert review(played(drawn(".*.*."), "open01"))[0].kind is ClickKind.FORCED_GUESS
