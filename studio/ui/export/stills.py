"""Draws one board as a PNG or an SVG, with no margin. Holes are transparent."""

import io
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from xml.sax.saxutils import escape

import numpy as np
from PIL import Image, PngImagePlugin
from PySide6.QtCore import QBuffer, QRect, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from studio.base.jobs import Job, Steps
from studio.board.puzzle import Puzzle
from studio.files.storage import Warn
from studio.ui.export.drawing import VECTOR_CELL, drawing_of
from studio.ui.export.typesetting import check_fonts, without_controls
from studio.ui.painting.scene import Scene, TileScene

_USUAL_SIDE = 1200
# Symbols and numbers stay readable in the smallest cell.
_SMALLEST_CELL, _LARGEST_CELL = 16, 96
_ROWS_AT_ONCE = 8


def usual_cell(scene: Scene) -> int:
    return min(max(_USUAL_SIDE // max(scene.shape), _SMALLEST_CELL), _LARGEST_CELL)


def painted(scene: Scene, size: int, job: Job) -> QImage:
    image = QImage(scene.pixels(size), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        for top in range(0, image.height(), _ROWS_AT_ONCE * size):
            job.check()
            job.report(Steps(top, image.height()))
            painter.setClipRect(QRect(0, top, image.width(), _ROWS_AT_ONCE * size))
            scene.paint(painter, size)
    return image


def png(scene: Scene, puzzle: Puzzle, cell: int, job: Job, warn: Warn) -> bytes:
    check_fonts([scene.heading], warn)
    size = cell or usual_cell(scene)
    image = painted(scene, size, job)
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
    box, shown = scene.pixels(VECTOR_CELL), scene.pixels(cell or VECTOR_CELL)
    parts = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{shown.width()}" height="{shown.height()}" '
        f'viewBox="0 0 {box.width()} {box.height()}">',
        f"<title>{escape(without_controls(title))}</title>",
        # Smoothed edges would let the background show between neighboring cells.
        "<style>rect { shape-rendering: crispEdges }</style>",
        *(_tiled(scene, job) if isinstance(scene, TileScene) else [_elements(scene.paint)]),
        "</svg>\n",
    ]
    job.check()
    return "\n".join(parts).encode()


def _tiled(scene: TileScene, job: Job) -> Iterator[str]:
    """Draws each tile once and then refers to it, which keeps the file small."""
    yield "<defs>"
    for tile in np.unique(scene.tiles).tolist():
        yield f'<g id="tile{tile}">{_elements(partial(scene.paint_tile, tile=tile))}</g>'
    yield "</defs>"
    for row, line in enumerate(scene.tiles.tolist()):
        job.check()
        for col, tile in enumerate(line):
            yield f'<use xlink:href="#tile{tile}" x="{col * VECTOR_CELL}" y="{row * VECTOR_CELL}"/>'
    yield _elements(scene.paint_above)


def _elements(paint: Callable[[QPainter, float], None]) -> str:
    """Returns what is painted, without the document that Qt puts around it."""
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setResolution(72)
    with QPainter(generator) as painter:
        paint(painter, VECTOR_CELL)
    document = without_controls(bytes(buffer.data().data()).decode())
    return document[document.index("</defs>") + len("</defs>") : document.rindex("</svg>")].strip()
