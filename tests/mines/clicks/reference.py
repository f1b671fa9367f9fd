"""What the fewest clicks are checked against: the rules, and a search that knows only them."""

import numpy as np

from studio.board.grid import cells_of
from studio.mines.board import OPEN, MineBoard
from studio.mines.recording import Action
from studio.mines.rules import FLAG, QUESTION, GameState, Outcome
from tests.mines.logic.brute import touching


def random_board(seed, rows, cols, mines):
    layout = np.zeros(rows * cols, bool)
    layout[np.random.default_rng(seed).choice(rows * cols, mines, replace=False)] = True
    return MineBoard.from_mines(layout.reshape(rows, cols))


def board_of(rows):
    return MineBoard.from_mines(np.array([[cell == "*" for cell in row] for row in rows]))


def after(state, action, cell):
    moves = {Action.OPEN: state.open, Action.FLAG: state.mark, Action.CHORD: state.chord}
    return moves[action](cell)


def clears(state, clicks):
    """Whether each click does something, and the last one wins."""
    for click in clicks:
        before, state = state, after(state, click.action, click.cell)
        if state is before:
            return False
    return state.outcome is Outcome.WON


def random_game(seed, rows, cols):
    """By turns a plain board, one with a start, one with open cells, both, and a game under way."""
    rng = np.random.default_rng(seed)
    board = random_board(seed, rows, cols, rng.integers(1, max(2, rows * cols // 3)))
    safe, cells, start = cells_of(~board.mines), board.cells.copy(), None
    if seed % 6 in (1, 3):
        start = safe[rng.integers(len(safe))]
    for _ in range(rng.integers(1, 3) * (seed % 6 in (2, 3))):
        cells[safe[rng.integers(len(safe))]] = OPEN
    state = GameState.begin(MineBoard(cells, start))
    for _ in range(rng.integers(1, 3 + rows * cols // 3) * (seed % 6 > 3)):
        cell = int(rng.integers(rows)), int(rng.integers(cols))
        if board.mines[cell] or rng.random() < 0.4:
            state = state.mark(cell, question_marks=True)
        else:
            state = state.open(cell)
    return state


def breadth_first_clicks(state, wrong_flags=False):
    """Tries every click in every state, as sets of bits. It may also place wrong flags."""
    board = state.board
    cells = cells_of(board.solid)
    bit = {cell: 1 << index for index, cell in enumerate(cells)}
    near = {bit[cell]: sum(bit[other] for other in touching(cell, board)) for cell in cells}

    def bits(mask):
        return sum(bit[cell] for cell in cells_of(mask))

    mines, safe = bits(board.mines), bits(board.safe)

    def reveal(opened, flags, new):
        while new:
            one = new & -new
            opened |= one
            new = (new | (0 if near[one] & mines else near[one])) & ~opened & ~flags
        return opened

    def following(opened, flags, doubts):
        for one, neighbors in near.items():
            if one & opened:
                fits = (neighbors & flags).bit_count() == (neighbors & mines).bit_count()
                if fits and not neighbors & mines & ~flags:
                    yield reveal(opened, flags, neighbors & ~opened & ~flags), flags, doubts
                continue
            if one & doubts:
                yield opened, flags, doubts ^ one
            elif one & (mines ^ flags) or wrong_flags:
                yield opened, flags ^ one, doubts
            if one & safe & ~flags:
                yield reveal(opened, flags, one), flags, doubts

    opened, flags, clicks = bits(state.opened), bits(state.marks == FLAG), 0
    if board.start is not None and not state.opened[board.start]:
        opened, clicks = reveal(opened, flags, bit[board.start]), 1
    level = {(opened, flags, bits(state.marks == QUESTION))}
    seen = set(level)
    while all(opened != safe for opened, _, _ in level):
        level = {new for old in level for new in following(*old)} - seen
        seen |= level
        clicks += 1
    return clicks
