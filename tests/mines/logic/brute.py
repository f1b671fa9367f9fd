"""Minesweeper by trying every layout: slow, plain, and independent of the code under test."""

from functools import cache
from itertools import combinations

import numpy as np

from studio.mines.board import COVERED, HOLE, MINE, OPEN, SAFE, MineBoard, Position
from tests.base.test_geometry import TILINGS


def position_of(*rows, total):
    cells = [[int(symbol) if symbol.isdigit() else COVERED for symbol in row] for row in rows]
    return Position(np.array(cells), total=total)


def board_of(*rows, start=None):
    return MineBoard(np.array([[".*o".index(symbol) for symbol in row] for row in rows]), start)


def touching(cell, board):
    near = [(cell[0] + down, cell[1] + right) for down, right in TILINGS[board.tiling](*cell)[1]]
    return {other for other in near if board.contains(other) and board.cells[other] != HOLE}


def cells_in(mask):
    return {(int(row), int(col)) for row, col in np.argwhere(mask)}


def layouts(position):
    """Every set of mines that fits the numbers and the total."""
    numbers = [(touching(c, position), position.cells[c]) for c in cells_in(position.cells >= 0)]
    candidates = map(frozenset, combinations(sorted(cells_in(position.covered)), position.total))
    return [mines for mines in candidates if all(len(mines & near) == n for near, n in numbers)]


def fits(position, numbers, mines=()):
    """Whether some layout of any total has these mines and satisfies just these numbers."""
    covered = cells_in(position.covered)

    def extend(numbers, mines, decided):
        if not numbers:
            return True
        near = touching(numbers[0], position) & covered
        need = position.cells[numbers[0]] - len(near & mines)
        return need >= 0 and any(
            extend(numbers[1:], mines | set(more), decided | near)
            for more in combinations(near - decided, need)
        )

    return extend(list(numbers), set(mines), set(mines))


def spread(board, opened, cells):
    """The opened cells after clicking these."""
    opened, waiting = opened.copy(), list(cells)
    while waiting:
        cell = waiting.pop()
        if not opened[cell]:
            opened[cell] = True
            if board.counts[cell] == 0:
                waiting += touching(cell, board)
    return opened


def beginning(board):
    clicks = cells_in(board.cells == OPEN) | ({board.start} if board.start else set())
    return spread(board, np.zeros(board.shape, bool), clicks)


def opened_by_logic(board):
    opened = beginning(board)
    while safe := cells_in(board.solid & ~opened).difference(*layouts(board.position(opened))):
        opened = spread(board, opened, safe)
    return opened


def is_fair(board):
    return bool((opened_by_logic(board) == board.safe).all())


def wins_by_cell(position):
    """For each covered cell, the layouts won by opening it and playing perfectly from there."""
    covered = cells_in(position.covered)
    near = {cell: touching(cell, position) for cell in covered}

    def after(possible, cell):
        by_number = {}
        for mines in possible:
            if cell not in mines:
                by_number.setdefault(len(mines & near[cell]), []).append(mines)
        return [frozenset(part) for part in by_number.values()]

    @cache
    def wins(possible):
        if len(possible) == 1:
            return 1
        splits = (after(possible, cell) for cell in covered)
        return max(sum(map(wins, parts)) for parts in splits if parts != [possible])

    everything = frozenset(layouts(position))
    return {cell: sum(map(wins, after(everything, cell))) for cell in covered}


def random_board(random, most_cells=20, most_mines=5):
    rows = int(random.integers(1, 5))
    cols = int(random.integers(2, most_cells // rows + 1))
    mines = np.zeros(rows * cols, bool)
    mines[: random.integers(1, min(most_mines, mines.size - 1) + 1)] = True
    return MineBoard.from_mines(random.permutation(mines).reshape(rows, cols))


def shaped_board(random, tiling, shape=(4, 5), density=0.3):
    """A board with a few holes, a start, and at least one mine."""
    cells = random.choice([SAFE, MINE, HOLE], shape, p=[0.85 - density, density, 0.15])
    start, mine = (np.unravel_index(n, shape) for n in random.choice(cells.size, 2, replace=False))
    cells[start], cells[mine] = SAFE, MINE
    return MineBoard(cells, tuple(map(int, start)), tiling=tiling)


def random_positions(seed, count, **sizes):
    """Numbers shown at random, as a designer might paint them."""
    random = np.random.default_rng(seed)
    for _ in range(count):
        board = random_board(random, **sizes)
        yield board.position(~board.mines & (random.random(board.shape) < random.uniform(0.1, 0.7)))


def painted(shape, density, shown, seed):
    """A board, and a position that shows a share of its numbers."""
    random = np.random.default_rng(seed)
    board = MineBoard.from_mines(random.random(shape) < density)
    return board, board.position(~board.mines & (random.random(shape) < shown))


def sealed_cells(position, cell):
    """The fewest undecided cells with this one, if any, that hold the same number of mines in every
    layout and show the same to every cell outside them that may be safe."""
    ways = layouts(position)
    mines = frozenset.intersection(*ways)
    others = sorted(frozenset.union(*ways) - mines - {cell})
    onlookers = {c: touching(c, position) for c in cells_in(position.solid) if c not in mines}
    for size in range(len(others) + 1):
        for inside in ({cell, *more} for more in combinations(others, size)):
            views = [inside, *(near & inside for c, near in onlookers.items() if c not in inside)]
            if all(len({len(way & view) for way in ways}) == 1 for view in views):
                return inside
    return None
