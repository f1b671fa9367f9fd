"""The only layout of a position, and the clues that make one, against every layout there is."""

from itertools import product

import numpy as np
import pytest

from studio.mines.board import COVERED, MINE, OPEN, SAFE, MineBoard, Position
from studio.mines.logic.budget import Budget
from studio.mines.pencil.uniqueness import NotUnique, Unproven, pencil_board, without_total

SHAPE = 3, 4
LAYOUTS = np.array(list(product((False, True), repeat=12))).reshape(-1, *SHAPE)
_PADDED = np.pad(LAYOUTS, ((0, 0), (1, 1), (1, 1))).astype(np.int8)
COUNTS = sum(_PADDED[:, r : r + 3, c : c + 4] for r in range(3) for c in range(3))


def fitting(cells, total=None, safe=False):
    shown = cells >= 0
    fits = ~((shown & (cells != COUNTS)) | (LAYOUTS & (shown | safe))).any(axis=(1, 2))
    return LAYOUTS[fits if total is None else fits & (LAYOUTS.sum(axis=(1, 2)) == total)]


def random_board(rng):
    return MineBoard(rng.choice([SAFE, MINE, OPEN], SHAPE, p=rng.dirichlet([3] * 3)), pencil=True)


def test_a_position_is_a_pencil_board_exactly_if_one_layout_fits():
    rng, seen = np.random.default_rng(1), []
    for _ in range(1500):
        board = random_board(rng)
        cells = np.where(board.clues, board.counts + (rng.random(SHAPE) < 0.02), COVERED)
        total = rng.choice([None, board.total, rng.integers(13)])
        safe = (cells < 0) & (rng.random(SHAPE) < 0.05)
        position = Position(cells, total=int(total or 0), total_assumed=total is None)
        layouts = fitting(cells, total, safe)
        seen.append(min(len(layouts), 2))
        if len(layouts) == 1:
            found = pencil_board(position, safe=safe)
            assert found.pencil and (found.mines == layouts[0]).all()
            assert (found.clues == (board.clues | safe)).all()
        else:
            with pytest.raises(NotUnique, match="several layouts" if len(layouts) else "no layout"):
                pencil_board(position, safe=safe)
    assert min(np.bincount(seen)) > 150


def test_the_added_clues_leave_one_layout_and_none_can_be_spared():
    rng, refused = np.random.default_rng(2), 0
    for _ in range(300):
        board = random_board(rng)
        if len(fitting(board.counts)) > 1:
            refused += 1
            with pytest.raises(NotUnique, match="only other mines"):
                without_total(board)
            continue
        fitted = without_total(board)
        assert (fitted.mines == board.mines).all() and fitted.clues[board.clues].all()
        cells = np.where(fitted.clues, board.counts, COVERED)
        assert len(fitting(cells)) == 1
        for cell in np.argwhere(fitted.clues & ~board.clues):
            fewer = cells.copy()
            fewer[tuple(cell)] = COVERED
            assert len(fitting(fewer)) > 1
    assert 5 < refused < 150


def test_nothing_is_claimed_once_the_work_is_spent():
    position = Position(np.array([[1, 2, 1], [COVERED] * 3]), total=2)
    assert pencil_board(position).mines.tolist() == [[False] * 3, [True, False, True]]
    with pytest.raises(Unproven):
        pencil_board(position, budget=Budget(10))
