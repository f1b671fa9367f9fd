"""A block of cells on the clipboard."""

import io
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from studio.board.board import Board
from studio.board.editing import Box
from studio.board.grid import Cell, Grid
from studio.ui.painting.scene import Scene


def _mime_type(board: Board) -> str:
    return f"application/x-puzzle-studio-{type(board).__name__.lower()}-block"


class Block(NamedTuple):
    """Copied cells."""

    cells: Grid
    # A "#rrggbb" for each value, where the board has a palette.
    looks: Sequence[str]
    # Where they were, which tells how the first cell lies in the tiling.
    corner: Cell = (0, 0)


def copy_block(board: Board, box: Box, scene: Scene, looks: Sequence[str]) -> None:
    box = box.within(board.shape)
    packed = io.BytesIO()
    np.savez(
        packed,
        cells=board.cells[box.slices],
        looks=np.array(looks, str),
        corner=(box.top, box.left),
    )
    data = QMimeData()
    data.setData(_mime_type(board), packed.getvalue())
    # As text it pastes into a spreadsheet.
    rows, cols = (range(part.start, part.stop) for part in box.slices)
    data.setText("".join("\t".join(scene.text((r, c)) or "_" for c in cols) + "\n" for r in rows))
    QGuiApplication.clipboard().setMimeData(data)


def copied_block(board: Board) -> Block | None:
    """The cells that were copied from a board of this kind."""
    data = QGuiApplication.clipboard().mimeData()
    if data is None or not data.hasFormat(_mime_type(board)):
        return None
    with np.load(io.BytesIO(data.data(_mime_type(board)).data())) as packed:
        return Block(packed["cells"], packed["looks"].tolist(), tuple(packed["corner"]))
