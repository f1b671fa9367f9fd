"""Rates a board and counts its 3BV straight from the definitions."""

from itertools import combinations, product

from tests.mines.logic.brute import cells_in, touching


def _cells(board):
    cells = set(product(range(board.rows), range(board.cols))) - cells_in(~board.solid)
    return cells, {cell for cell in cells if board.mines[cell]}


def _decided(clues):
    """The cells that are the same in every layout that these numbers allow."""
    cells = sorted(set().union(*(covered for covered, _ in clues)))
    layouts = [set()]
    for covered, need in clues:
        done = set().union(*(c for c, _ in clues[: clues.index((covered, need))]))
        new = sorted(covered - done)
        choices = [set(some) for n in range(len(new) + 1) for some in combinations(new, n)]
        layouts = [a | b for a in layouts for b in choices if len((a | b) & covered) == need]
    return {cell for cell in cells if len({cell in layout for layout in layouts}) == 1}


def cleared_by(board, at_once):
    """Whether the board falls to a player who looks at so many numbers together."""
    cells, mines = _cells(board)
    given = {cell for cell in cells if board.clues[cell] or cell == board.start}
    return cells - mines <= known_by(board, at_once, given)


def known_by(board, at_once, known):
    """The cells that such a player opens or flags, going on from those known."""
    (cells, mines), known = _cells(board), set(known)
    while not cells - mines <= known:
        covered = {frozenset(touching(cell, board) - known) for cell in known - mines}
        clues = [(under, len(under & mines)) for under in covered if under]
        found = set().union(*(_decided([clue]) for clue in clues))
        if not found and at_once == 2:
            pairs = (pair for pair in combinations(clues, 2) if pair[0][0] & pair[1][0])
            found = set().union(*map(_decided, pairs))
        if not found:
            break
        known |= found
    return known


def word_for(fair_board):
    if cleared_by(fair_board, 1):
        return "easy"
    return "medium" if cleared_by(fair_board, 2) else "hard"


def left_clicks(board):
    """Clicks every zero that is still covered, and then every number."""
    cells, mines = _cells(board)
    zeros = {cell for cell in cells - mines if not touching(cell, board) & mines}
    opened, clicks = set(), 0
    for cell in [*zeros, *(cells - mines - zeros)]:
        clicks += cell not in opened
        waiting = [cell]
        while waiting:
            if (cell := waiting.pop()) not in opened:
                opened.add(cell)
                waiting += touching(cell, board) if cell in zeros else ()
    return clicks
