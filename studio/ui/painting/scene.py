"""Scenes and timelines: what the screen and the exports know of a board and of a replay."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter

from studio.base.text import tr
from studio.board.geometry import SQUARES, Geometry
from studio.board.grid import Cell, Labels, Shape, cell_name
from studio.ui.painting.shapes import CellPainter
from studio.ui.painting.theme import LIGHT, Theme


class Look(NamedTuple):
    """The user's choices that change how a board is painted."""

    dark: bool = False
    # Whether a color is also named by its symbol.
    symbols: bool = False


class Scene:
    """An immutable picture of a board. Its words give away no more than its pixels."""

    # A title that is written into the picture.
    heading = ""

    @property
    def shape(self) -> Shape:
        raise NotImplementedError

    @property
    def geometry(self) -> Geometry:
        return SQUARES.geometry(self.shape)

    def pixels(self, size: int) -> QSize:
        """Returns the room that the board takes, with cells `size` wide."""
        width, height = self.geometry.extent
        return QSize(math.ceil(width * size), math.ceil(height * size))

    def cell_painter(self, painter: QPainter, size: float) -> CellPainter:
        return CellPainter.of(painter, self.geometry, size)

    def text(self, cell: Cell) -> str:
        """Returns the cell's sign, as in a plain grid."""
        return ""

    def describe(self, cell: Cell) -> str:
        """Returns what a screen reader says of the cell."""
        return cell_name(cell)

    def paint(self, painter: QPainter, size: float, theme: Theme = LIGHT) -> None:
        """Paints the board from the painter's origin, with cells `size` wide."""
        self.draw(CellPainter.of(painter, self.geometry, size, theme))

    def draw(self, cells: CellPainter) -> None:
        raise NotImplementedError

    def paint_labels(self, painter: QPainter, size: float) -> None:
        """Paints again the small print that the keyboard cursor may not cover."""

    def bare(self) -> "Scene":
        """Returns the scene without writing, for a print whose cells are too small to read."""
        return self


class TileScene(Scene):
    """A scene whose cells repeat a few detailed pictures, which a file need store only once."""

    tiles: Labels

    @property
    def shape(self) -> Shape:
        return self.tiles.shape[0], self.tiles.shape[1]

    def paint_tile(self, painter: QPainter, size: float, tile: int) -> None:
        """Paints one cell at the painter's origin."""
        raise NotImplementedError

    def paint_above(self, painter: QPainter, size: float) -> None:
        """Paints all that is not a tile."""


class Timeline:
    """What a replay steps through, on the screen and in a GIF. Steps run from 0 to `length`."""

    length = 0
    # How long a step stays at normal speed.
    step_ms = 600
    # Whether the pauses are a player's own, which a GIF does not speed up.
    real_time = False
    # The colors that a GIF must get exactly right.
    colors: Sequence[str] = ()

    def scene(self, step: int, look: Look) -> Scene:
        raise NotImplementedError

    def label(self, step: int) -> str:
        return tr("Step {step} of {length}").format(step=step, length=self.length)

    def stay_ms(self, step: int) -> int:
        return self.step_ms
