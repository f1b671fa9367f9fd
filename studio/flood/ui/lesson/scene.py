"""Paints a position of the search, with the moves that its bound counts."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QColor

from studio.base.text import tr
from studio.board.grid import Cell, Mask
from studio.flood.board import FloodBoard
from studio.flood.design.palette import palette_of
from studio.flood.textbook.bounds import Bound
from studio.flood.textbook.search import Event, EventKind, Node, TextbookSearch
from studio.flood.ui.scene import FloodScene
from studio.ui.painting.cells import CellPainter
from studio.ui.painting.piece import Piece
from studio.ui.painting.scene import Look
from studio.ui.painting.shapes import INK, PAPER, circle, ink_on

# In pixels: on small cells a badge covers its neighbors, to stay legible.
_SMALLEST_BADGE = 20


@dataclass(frozen=True, eq=False)
class BoundScene(FloodScene):
    # One cell for each move that the bound counts.
    counted: tuple[Cell, ...] = ()

    def describe(self, cell: Cell) -> str:
        text = tr("{cell}, adds 1 to h") if cell in self.counted else "{cell}"
        return text.format(cell=super().describe(cell))

    def draw_labels(self, cells: CellPainter) -> None:
        for cell in self.counted:
            cells.draw_at(cell, _draw_badge, palette_of(self.board)[self.board.cells[cell]])


def board_at(search: TextbookSearch, node: Node) -> FloodBoard:
    board, flooded = search.board, search.bits.mask(node.flooded)
    if not node.path:
        return board
    return board.with_cells(np.where(flooded, np.int8(node.path[-1]), board.cells))


def step_scene(search: TextbookSearch, event: Event, look: Look) -> BoundScene:
    node, mask = event.node, search.bits.mask
    board, flooded, gained = board_at(search, node), mask(node.flooded), None
    if node.parent and event.kind is EventKind.TRIED:
        gained = mask(node.flooded ^ node.parent.flooded)
    moves = map(mask, search.counted_moves(node.flooded))
    if search.bound is not Bound.DISTANCE:
        counted = tuple(map(_middle, moves))
        return BoundScene(board, flooded, gained, symbols=look.symbols, counted=counted)
    numbers = np.zeros(board.shape, np.int32)
    for number, cells in enumerate(moves, 1):
        numbers[cells] = number
    return BoundScene(board, flooded, gained, numbers=numbers)


def _middle(cells: Mask) -> Cell:
    rows, cols = np.nonzero(cells)
    return int(rows[len(rows) // 2]), int(cols[len(cols) // 2])


def _draw_badge(piece: Piece, color: str) -> None:
    scale = max(0.66, _SMALLEST_BADGE / (piece.pixels * piece.room))
    # A badge that hides its cell takes the cell's color.
    face = QColor(color) if scale > 0.9 else PAPER
    piece.painter.scale(scale, scale)
    piece.painter.fillPath(circle(0, -0.03, 0.56 * piece.room), INK)
    piece.painter.fillPath(circle(0, -0.03, 0.51 * piece.room), face)
    piece.write("+1", ink_on(face))
