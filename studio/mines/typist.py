"""Types a position cell by cell, as one types text."""

from collections import deque

from studio.board import editing
from studio.board.grid import MAX_SIDE, Cell
from studio.mines.board import COVERED, Position

_KEYS_KEPT = 1000


class Typist:
    """One run of keys. The board grows with it: the first row sets the width while the rows
    below are blank, and a row that is begun past the last is added."""

    def __init__(self, position: Position, caret: Cell) -> None:
        self.position = position
        # It may be just past the end of a row, so that Enter after a full row skips none.
        self._caret = caret
        self._before: deque[tuple[Position, Cell]] = deque(maxlen=_KEYS_KEPT)

    @property
    def row(self) -> int:
        return self._caret[0]

    @property
    def cursor(self) -> Cell:
        """The cell that the next sign goes to, or the nearest that there is."""
        return editing.nearest_cell(self._target() or self._caret, self.position.shape)

    def put(self, value: int) -> bool:
        """Types one cell. Returns False at the end of the last row."""
        if (cell := self._target()) is not None:
            shape = max(self.position.rows, cell[0] + 1), max(self.position.cols, cell[1] + 1)
            self._before.append((self.position, self._caret))
            self.position = _with_cell(editing.resize(self.position, shape, COVERED), cell, value)
            self._caret = cell[0], cell[1] + 1
        return cell is not None

    def next_row(self) -> None:
        if self.row < min(self.position.rows, MAX_SIDE - 1):
            self._before.append((self.position, self._caret))
            self._caret = self.row + 1, 0

    def back(self) -> None:
        """Takes back the last key; with none left, covers the cell before the caret."""
        if self._before:
            self.position, self._caret = self._before.pop()
        elif self._caret != (0, 0):
            row, col = self._caret
            self._caret = (row, col - 1) if col else (row - 1, self.position.cols - 1)
            self.position = _with_cell(self.position, self._caret, COVERED)

    def ended(self) -> Position:
        """Cuts the position off after the last cell typed, or else after the cursor's."""
        carets = [self._caret, *(caret for _, caret in reversed(self._before))][:-1]
        last = next(((row, col - 1) for row, col in carets if col), self.cursor)
        return editing.resize(self.position, (last[0] + 1, last[1] + 1), COVERED)

    def _target(self) -> Cell | None:
        (row, col), position = self._caret, self.position
        widens = row == 0 and col < MAX_SIDE and (position.cells[1:] == COVERED).all()
        if col < position.cols or widens:
            return row, col
        return (row + 1, 0) if row + 1 < position.rows else None


def _with_cell(position: Position, cell: Cell, value: int) -> Position:
    return editing.paint(position, editing.Box(*cell, 1, 1).mask(position.shape), value)
