"""Uniqueness, clues and steps, against a list of every layout."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from studio.base.errors import InputError
from studio.base.jobs import Job, Stopped
from studio.board.grid import cells_of
from studio.board.symmetry import Symmetry
from studio.mines.board import MINE, OPEN, SAFE, MineBoard
from studio.mines.design import deal, verdict
from studio.mines.logic.proof.prover import Pattern
from studio.mines.pencil.choosing import (
    Ease,
    Undecidable,
    choose_clues,
    generate,
    on_paper,
    solvable_on_paper,
    with_clues_added,
)
from studio.mines.pencil.marking import Mark, Marking, Walkthrough
from studio.mines.pencil.uniqueness import differs_near, is_unique, uniqueness
from tests.mines.logic.brute import touching
from tests.mines.logic.checker import check

SHAPES = [(1, 7), (2, 6), (3, 5), (4, 4)]


@cache
def all_layouts(shape, total):
    """Each layout, and the mines around each of its cells."""
    size = shape[0] * shape[1]
    mines = np.array(
        [[i in picks for i in range(size)] for picks in combinations(range(size), total)]
    )
    touch = np.zeros((*shape, *shape), int)
    for cell in np.ndindex(shape):
        for other in sorted(touching(cell, MineBoard(np.zeros(shape)))):
            touch[(*cell, *other)] = 1
    return mines.reshape(-1, *shape), (mines @ touch.reshape(size, size)).reshape(-1, *shape)


def fitting(board):
    mines, counts = all_layouts(board.shape, board.total)
    return mines[(~mines & (counts == board.counts))[:, board.clues].all(axis=1)]


def random_board(rng, shape=None, shown=None):
    shape = shape or SHAPES[rng.integers(len(SHAPES))]
    mines = rng.random(shape) < rng.uniform(0.1, 0.7)
    clues = rng.random(shape) < (shown or rng.random())
    return MineBoard(np.where(mines, MINE, np.where(clues, OPEN, SAFE)), pencil=True)


def without(board, cell):
    cells = board.cells.copy()
    cells[cell] = SAFE
    return board.with_cells(cells)


def board_of(*rows):
    return MineBoard(np.array([[".*o".index(c) for c in row] for row in rows]), pencil=True)


def test_uniqueness_and_the_undecided_cells():
    rng, answers = np.random.default_rng(1), set()
    for _ in range(600):
        board = random_board(rng)
        layouts, found = fitting(board), uniqueness(board)
        assert found.exact and found.unique == is_unique(board) == (len(layouts) == 1)
        assert np.array_equal(found.undecided, layouts.any(0) & ~layouts.all(0))
        assert found.unique == verdict(board).fair
        assert not (found.unique and differs_near(board, (0, 0)))
        answers.add(found.unique)
    assert answers == {True, False}


@pytest.mark.parametrize("work", [0, 60, 200])
def test_too_little_work_gives_no_wrong_answer(work):
    rng, inexact = np.random.default_rng(work), 0
    for _ in range(200):
        board = random_board(rng)
        layouts, found = fitting(board), uniqueness(board, work=work)
        assert {found.unique, is_unique(board, work=work)} <= {None, len(layouts) == 1}
        assert found.undecided[layouts.any(0) & ~layouts.all(0)].all()
        inexact += not found.exact
    assert inexact


def test_a_large_board_with_few_clues_is_seen_to_have_several_solutions():
    assert is_unique(random_board(np.random.default_rng(0), (60, 60), shown=0.4)) is False


def test_a_zero_does_not_spread_and_the_start_is_no_clue():
    ordinary = replace(board_of("o..*."), pencil=False, start=(0, 2))
    assert is_unique(ordinary) is False
    assert solvable_on_paper(ordinary)


def test_no_clue_can_be_spared():
    rng = np.random.default_rng(2)
    for _ in range(150):
        painted = random_board(rng)
        board = choose_clues(painted, symmetry=Symmetry.NONE, seed=rng)
        assert np.array_equal(board.mines, painted.mines) and len(fitting(board)) == 1
        assert all(len(fitting(without(board, cell))) > 1 for cell in cells_of(board.clues))


def test_locked_cells_stay_or_are_named_as_the_obstacle():
    rng, refused = np.random.default_rng(3), 0
    for _ in range(150):
        painted = random_board(rng, shown=0.2)
        painted = replace(painted, locks=rng.random(painted.shape) < 0.5)
        layouts = fitting(
            painted.with_cells(np.where(painted.locked | painted.mines, painted.cells, OPEN))
        )
        try:
            board = choose_clues(painted, symmetry=Symmetry.NONE, seed=rng)
        except Undecidable as error:
            refused += 1
            assert error.cells.any()
            assert np.array_equal(error.cells, layouts.any(0) & ~layouts.all(0))
            continue
        assert (board.cells == painted.cells)[painted.locked].all() and len(fitting(board)) == 1
        for cell in cells_of(board.clues & ~board.locked):
            assert len(fitting(without(board, cell))) > 1
    assert 0 < refused < 150


@pytest.mark.parametrize("seed", range(4))
def test_an_easier_puzzle_has_more_clues_and_plainer_steps(seed):
    boards = [generate((12, 12), 32, ease, seed=seed) for ease in Ease]
    easy, medium, spare = (int(board.clues.sum()) for board in boards)
    assert easy > medium >= spare
    solutions = [Walkthrough(board) for board in boards]
    hardest = [max(step.why.pattern.rank for step in each.proofs) for each in solutions]
    assert Pattern.ONE_NUMBER.rank == hardest[0] < hardest[1] <= Pattern.TWO_NUMBERS.rank
    assert not solutions[2].unproven.any()
    assert generate((12, 12), 32, seed=seed) == boards[2]


@pytest.mark.parametrize("shape, mines", [((3, 3), 0), ((3, 3), 9), ((1, 1), 1)])
def test_a_puzzle_needs_a_mine_and_a_safe_cell(shape, mines):
    with pytest.raises(InputError):
        generate(shape, mines)


def test_choosing_can_be_stopped():
    job = Job(lambda steps: job.stop())
    with pytest.raises(Stopped):
        generate((20, 20), 80, job=job)


def test_the_steps_prove_exactly_what_every_layout_shares():
    rng, patterns = np.random.default_rng(4), set()
    for _ in range(400):
        board = random_board(rng)
        layouts, solution = fitting(board), Walkthrough(board)
        undecided = layouts.any(0) & ~layouts.all(0)
        slides = [solution.slide(step) for step in range(1, solution.length)]
        proven = check(board.position(board.clues), slides)
        assert proven == {cell: board.mines[cell] for cell in cells_of(~board.clues & ~undecided)}
        assert np.array_equal(solution.unproven, undecided)
        assert ("do not decide" in solution.slide(solution.length).text) == undecided.any()
        assert solution.marking(solution.length).won
        patterns |= {step.why.pattern for step in solution.proofs}
    assert patterns >= {Pattern.ONE_ONE, Pattern.TWO_NUMBERS, Pattern.SUPPOSING, Pattern.COUNTING}


@pytest.mark.parametrize("seed", range(3))
def test_each_step_of_a_hard_puzzle_follows_from_those_before(seed):
    board = generate((8, 8), 16, seed=seed)
    solution = Walkthrough(board)
    proven = check(board.position(board.clues), map(solution.slide, range(1, solution.length)))
    assert proven == {cell: board.mines[cell] for cell in cells_of(~board.clues)}


def test_clues_for_paper_keep_all_that_showed():
    for seed in range(20):
        board = deal((4, 4), 4, (0, 0), seed=seed)
        assert solvable_on_paper(board) == (len(fitting(on_paper(board))) == 1)
        mended = with_clues_added(board)
        assert mended.clues[on_paper(board).clues].all() and len(fitting(mended)) == 1


def test_exactly_the_fitting_layouts_win():
    rng = np.random.default_rng(5)
    for _ in range(20):
        board = random_board(rng, (2, 4))
        tries = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(bool).reshape(-1, 2, 4)
        tries = tries[~tries[:, board.clues].any(axis=1)]
        won = [mines for mines in tries if Marking(board, mines.astype(np.int8)).won]
        assert {mines.tobytes() for mines in won} == {mines.tobytes() for mines in fitting(board)}


def test_marks_spare_clues_and_show_what_cannot_hold():
    game, top = Marking.begin(board_of("o*.", "...")), np.array([[1, 1, 1], [0, 0, 0]], bool)
    assert game.finish_clue((0, 0)) is game and game.finish_clue((1, 1)) is game
    game = game.mark(top, Mark.MINE)
    assert (game.text, game.mines_left, game.broken.any()) == ("011000", -1, False)
    assert game.finish_clue((0, 0)).text == "011220"
    assert cells_of(game.mark(~top, Mark.MINE).broken) == [(0, 0)]
    assert cells_of(game.mark(top | True, Mark.SAFE).broken) == [(0, 0)]
    assert Marking.begin(game.board).mark(~top, Mark.SAFE).finish_clue((0, 0)).won


@pytest.mark.parametrize("text, read", [("112", "012"), ("11", "000"), ("1x2", "000"), (7, "000")])
def test_stored_marks_are_checked(text, read):
    assert Marking.from_text(board_of("o*."), text).text == read
