"""Draws one board as a PNG or an SVG, with no margin. Holes are transparent."""

import io
import re
from typing import Any
from xml.sax.saxutils import escape

from PIL import Image, PngImagePlugin
from PySide6.QtCore import QBuffer, QPointF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from studio.base.jobs import Job
from studio.board.geometry import Geometry
from studio.board.grid import cells_of
from studio.board.puzzle import Puzzle
from studio.files.storage import Warn
from studio.ui.export.drawing import VECTOR_CELL, drawing_of
from studio.ui.export.typesetting import check_fonts, without_controls
from studio.ui.painting.cells import CellPainter, Codes, Draw, Values
from studio.ui.painting.scene import Scene

_USUAL_SIDE = 1200
# Symbols and numbers stay readable in the smallest cell.
_SMALLEST_CELL, _LARGEST_CELL = 16, 96


def usual_cell(scene: Scene) -> int:
    return min(max(int(_USUAL_SIDE / max(scene.geometry.extent)), _SMALLEST_CELL), _LARGEST_CELL)


def png(scene: Scene, puzzle: Puzzle, cell: int, job: Job, warn: Warn) -> bytes:
    check_fonts([scene.heading], warn)
    size = cell or usual_cell(scene)
    image = scene.image(size, job=job)
    # Pillow encodes in pieces and without the GIL, so the window stays alive and can stop it.
    image.convertTo(QImage.Format.Format_RGBA8888)
    notes = PngImagePlugin.PngInfo()
    if title := without_controls(puzzle.title):
        notes.add_itxt("Title", title)
    for keyword, text in drawing_of(puzzle).png_notes(puzzle, size).items():
        notes.add_text(keyword, text)
    file = _StoppableFile(job)
    size_in_pixels = image.width(), image.height()
    Image.frombytes("RGBA", size_in_pixels, bytes(image.constBits())).save(
        file, "PNG", pnginfo=notes
    )
    return file.getvalue()


class _StoppableFile(io.BytesIO):
    def __init__(self, job: Job) -> None:
        super().__init__()
        self._job = job

    def write(self, data: Any, /) -> int:
        self._job.check()
        return super().write(data)


def svg(scene: Scene, title: str, cell: int, job: Job) -> bytes:
    wide, high = (round(length * VECTOR_CELL, 2) for length in scene.geometry.extent)
    zoom = (cell or VECTOR_CELL) / VECTOR_CELL
    cells = _SvgCells(scene.geometry, job)
    with cells.painter:
        scene.draw(cells)
        cells.flush()
    parts = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{wide * zoom:g}" height="{high * zoom:g}" viewBox="0 0 {wide:g} {high:g}">',
        f"<title>{escape(without_controls(title))}</title>",
        *cells.parts,
        "</svg>\n",
    ]
    return "\n".join(parts).encode()


class _SvgCells(CellPainter):
    """Draws each kind of cell once and then refers to it, which keeps the file small."""

    def __init__(self, geometry: Geometry, job: Job) -> None:
        self.parts: list[str] = []
        self._job = job
        super().__init__(QPainter(self._new_sheet()), geometry, VECTOR_CELL)

    def _new_sheet(self) -> QSvgGenerator:
        self._buffer, self._generator = QBuffer(), QSvgGenerator()
        self._generator.setOutputDevice(self._buffer)
        self._generator.setResolution(72)
        return self._generator

    def flush(self, opening: str = "", closing: str = "") -> str:
        """Adds what has been painted since the last call, and returns a name for it."""
        self._job.check()
        self.painter.end()
        text, name = bytes(self._buffer.data().data()).decode(), f"part{len(self.parts)}"
        # Each document that Qt writes numbers its gradients from the start.
        text = re.sub(r'(id="|url\(#)gradient', rf"\1{name}-", without_controls(text))
        body = text[text.index("<defs>") : text.rindex("</svg>")]
        self.parts.append(opening.format(name) + body + closing)
        self.painter.begin(self._new_sheet())
        return name

    def stamp(self, codes: Codes, draw: Draw, values: Values = None) -> None:
        self.flush()
        down, across = self.geometry.tiling.period
        drawn: dict[tuple[int, ...], tuple[str, QPointF]] = {}
        for row, col in cells_of(codes >= 0):
            code, center = codes.item(row, col), self.square((row, col)).center()
            if (key := (row % down, col % across, code)) not in drawn:
                self.draw_at((row, col), draw, values[code] if values else code)
                drawn[key] = self.flush('<defs><g id="{}">', "</g></defs>"), center
            name, shift = drawn[key][0], center - drawn[key][1]
            self.parts.append(f'<use xlink:href="#{name}" x="{shift.x():g}" y="{shift.y():g}"/>')
