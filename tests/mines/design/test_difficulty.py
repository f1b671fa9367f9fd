from collections import Counter
from itertools import product

import numpy as np
import pytest

from studio.base.errors import InputError, UnmetError
from studio.base.jobs import Job, Stopped
from studio.mines.board import OPEN, MineBoard
from studio.mines.design import Difficulty, Span, deal, deal_no_guess, usual_span, verdict
from studio.mines.logic.clues import telling_pairs
from tests.mines.design.rating import cleared_by, left_clicks, word_for
from tests.mines.design.test_dealing import cleared_by_analysis

GRADES = Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD


def test_the_rule_for_two_numbers_finds_all_that_they_prove():
    """For every overlap of two numbers, neither of which decides anything alone."""
    for own, shared, other in product(range(8), range(1, 5), range(8)):
        first, second = frozenset(range(own + shared)), frozenset(range(own, own + shared + other))
        parts = first - second, first & second, second - first
        for needs in product(range(1, len(first)), range(1, len(second))):
            splits = [(needs[0] - both, both, needs[1] - both) for both in range(shared + 1)]
            splits = [s for s in splits if 0 <= s[0] <= own and 0 <= s[2] <= other]
            if not splits:
                continue
            safe, mines = set(), set()
            for part, counts in zip(parts, zip(*splits, strict=True), strict=True):
                safe |= part if max(counts) == 0 else set()
                mines |= part if min(counts) == len(part) else set()
            clues = {0: (first, needs[0]), 1: (second, needs[1])}
            found = [pair[1:] for pair in telling_pairs([0], clues, dict.fromkeys(first, (0, 1)))]
            assert found == [(safe, mines)] * bool(safe or mines)


def test_the_rating_is_that_of_an_independent_player():
    random, words = np.random.default_rng(0), Counter()
    for number in range(400):
        board = deal((6, 7), int(random.integers(5, 10)), (2, 3), opening=True, seed=random)
        if number % 2:
            given = ~board.mines & (random.random(board.shape) < 0.2)
            board = MineBoard(np.where(given, OPEN, board.cells).astype(np.int8))
        if (found := verdict(board)).fair:
            words[word := word_for(board)] += 1
            assert Difficulty.of(found.hardest) == word
        else:
            assert not cleared_by(board, 2)
    assert min(words[difficulty] for difficulty in GRADES) >= 20


@pytest.mark.parametrize("difficulty", GRADES)
@pytest.mark.parametrize(
    ("shape", "mines", "start", "span"),
    [
        ((9, 9), 10, (0, 0), None),
        ((9, 9), 30, None, None),
        ((16, 30), 99, (15, 3), None),
        ((9, 9), 10, (4, 4), Span(30, 35)),
        ((16, 30), 99, None, Span(110, 110)),
    ],
)
def test_a_board_is_dealt_as_hard_as_was_asked(shape, mines, start, span, difficulty):
    board = deal_no_guess(shape, mines, start, difficulty=difficulty, three_bv=span, seed=1)
    assert (board.shape, board.total, board.start) == (shape, mines, start or board.start)
    assert board.counts[board.start] == 0
    assert cleared_by_analysis(board) and word_for(board) == difficulty
    assert span is None or span.low <= left_clicks(board) <= span.high


@pytest.mark.parametrize("span", [Span(2, 3), Span(15, 15), Span(50, 999)])
@pytest.mark.parametrize("opening", [False, True])
def test_any_game_keeps_its_promise_within_a_range(span, opening):
    for seed in range(3):
        board = deal((9, 9), 10, (1, 7), opening=opening, three_bv=span, seed=seed)
        assert span.low <= left_clicks(board) <= span.high and board.total == 10
        assert board.counts[1, 7] == 0 if opening else not board.mines[1, 7]


def test_what_cannot_be_dealt_is_refused():
    with pytest.raises(UnmetError, match="that difficulty"):
        deal_no_guess((4, 4), 0, difficulty=Difficulty.HARD, seed=0)
    for dealer in deal, deal_no_guess:
        with pytest.raises(UnmetError, match="over 71"):
            dealer((9, 9), 10, three_bv=Span(72, 80))
        with pytest.raises(InputError, match="above the highest"):
            dealer((9, 9), 10, three_bv=Span(9, 8))
        for mines in 0, 1:
            with pytest.raises(UnmetError, match="found no such board"):
                dealer((9, 9), mines, three_bv=Span(20, 30), seed=0)


def test_a_search_for_a_range_can_be_stopped():
    job = Job()
    job.stop()
    with pytest.raises(Stopped):
        deal((256, 256), 9000, three_bv=Span(1, 2), job=job)


def test_the_usual_range_holds_most_boards():
    low, high = usual_span((9, 9), 10)
    inside = sum(low <= left_clicks(deal((9, 9), 10, seed=s)) <= high for s in range(1000, 1200))
    assert 165 < inside < 198
