"""Scenes and timelines: what the screen and the exports know of a board and of a replay."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from studio.base.jobs import UNWATCHED, Job, Steps
from studio.base.text import tr
from studio.board.geometry import Geometry, Points
from studio.board.grid import Cell, Shape, cell_name
from studio.ui.painting.cells import FORMAT, CellPainter, whole_scale
from studio.ui.painting.theme import LIGHT, Theme

SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_PIXELS_AT_ONCE = 2_000_000


class Look(NamedTuple):
    """The user's choices that change what a scene holds."""

    # Whether a color is also named by its symbol.
    symbols: bool = False


class Scene:
    """An immutable picture of a board. Its words give away no more than its pixels."""

    # A title that is written into the picture.
    heading = ""

    @property
    def geometry(self) -> Geometry:
        raise NotImplementedError

    @property
    def shape(self) -> Shape:
        return self.geometry.shape

    def text(self, cell: Cell) -> str:
        """Returns the cell's sign, as in a plain grid."""
        return ""

    def describe(self, cell: Cell) -> str:
        """Returns what a screen reader says of the cell."""
        return cell_name(cell)

    def draw(self, cells: CellPainter) -> None:
        raise NotImplementedError

    def draw_labels(self, cells: CellPainter) -> None:
        """Draws again the small print that the keyboard cursor may not cover."""

    def distances(self, origin: Cell) -> Points:
        """Measures how far each cell is from this one, for a wave that spreads from it."""
        centers = self.geometry.centers
        apart: Points = np.hypot(*np.moveaxis(centers - centers[origin], -1, 0))
        return apart

    def pixels(self, size: float) -> QSize:
        """Returns the size of `image`."""
        extent = whole_scale(self.geometry.tiling, size) * self.geometry.extent
        return QSize(*(math.ceil(length - 1e-6) for length in extent))

    def image(self, size: float, theme: Theme = LIGHT, job: Job = UNWATCHED) -> QImage:
        """Paints the board on a clear ground, with cells of about `size` whole pixels."""
        image = QImage(self.pixels(size), FORMAT)
        image.fill(0)
        band = _PIXELS_AT_ONCE // image.width()
        for top in range(0, image.height(), band):
            job.check()
            job.report(Steps(top, image.height()))
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setClipRect(QRect(0, top, image.width(), band))
                painter.scale(*(whole_scale(self.geometry.tiling, size) / size))
                self.draw(CellPainter(painter, self.geometry, size, theme))
        return image

    def fitted(self, side: float, theme: Theme = LIGHT, job: Job = UNWATCHED) -> QImage:
        """Paints the board with its longer side so many pixels long."""
        # Cells of whole pixels, then scaled down smoothly, all come out equally wide.
        size = side / max(self.geometry.extent)
        target = (QSizeF(*self.geometry.extent) * size).toSize().expandedTo(QSize(1, 1))
        smooth = Qt.TransformationMode.SmoothTransformation
        return self.image(math.ceil(size + 1), theme, job).scaled(target, mode=smooth)

    def paint(self, painter: QPainter, size: float, theme: Theme = LIGHT) -> None:
        """Paints the board from the painter's origin, with cells exactly `size` wide."""
        cells = CellPainter(painter, self.geometry, size, theme)
        painter.save()
        painter.setRenderHints(SMOOTH)
        if cells.is_sharp:
            self.draw(cells)
        else:
            board = QRectF(QPointF(), QSizeF(*self.geometry.extent) * size)
            target = painter.deviceTransform().mapRect(board)
            painter.drawImage(board, self.fitted(max(target.width(), target.height()), theme))
        painter.restore()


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
