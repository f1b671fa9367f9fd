"""Draws one board as a PNG or an SVG, whose holes are transparent, or a timeline as a GIF."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any
from xml.sax.saxutils import escape

import numpy as np
from numpy.typing import NDArray
from PIL import Image, PngImagePlugin
from PySide6.QtCore import QBuffer, QPointF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from studio.base.jobs import Job, Steps
from studio.board.geometry import Geometry
from studio.board.grid import cells_of
from studio.board.puzzle import Puzzle
from studio.files.picture.frame import KEYWORD
from studio.files.storage import Warn
from studio.ui.export import Options
from studio.ui.export.drawing import (
    VECTOR_CELL,
    check_fonts,
    draw_strips,
    drawing_of,
    text_lines,
    without_controls,
)
from studio.ui.painting.cells import CellPainter, Codes, Draw, Values
from studio.ui.painting.scene import Look, Scene, Timeline
from studio.ui.painting.theme import DARK

_USUAL_SIDE = 1200
# Symbols and numbers stay readable in the smallest cell.
_SMALLEST_CELL, _LARGEST_CELL = 16, 96
# A longer replay shows several steps a frame, and a larger board gets fewer frames.
MOST_FRAMES = 300
_MOST_PIXELS = 60_000_000
_BOARD_SIDE, _LEAST_GIF_CELL, _MOST_GIF_CELL = 640, 3, 56
_MARGIN, _CAPTION_HEIGHT, _NARROWEST = 12, 34, 220
# Browsers slow down frames that are shorter than 20 ms.
_SHORTEST_MS, _LONGEST_MS, _FIRST_MS, _LAST_MS = 40, 2000, 1000, 2500
_LONGEST_SOLUTION_MS = 40_000
# So many colors are kept exactly.
_COMMON = 112

# Each is 0xRRGGBB.
_Pixels = NDArray[np.uint32]


def usual_cell(scene: Scene) -> int:
    return min(max(int(_USUAL_SIDE / max(scene.geometry.extent)), _SMALLEST_CELL), _LARGEST_CELL)


def still(puzzle: Puzzle, options: Options) -> Scene:
    look = Look(options.symbols)
    return options.scene or drawing_of(puzzle).still(puzzle, look, options.solutions)


def png(puzzle: Puzzle, options: Options, job: Job, warn: Warn) -> bytes:
    scene = still(puzzle, options)
    check_fonts([scene.heading], warn)
    size = options.cell or usual_cell(scene)
    image = scene.image(size, job=job)
    # Pillow encodes in pieces and without the GIL, so the window stays alive and can stop it.
    image.convertTo(QImage.Format.Format_RGBA8888)
    notes = PngImagePlugin.PngInfo()
    if title := without_controls(puzzle.title):
        notes.add_itxt("Title", title)
    if note := drawing_of(puzzle).png_note(puzzle, size):
        notes.add_text(KEYWORD, note)
    file = _StoppableFile(job)
    pixels = Image.frombytes("RGBA", (image.width(), image.height()), bytes(image.constBits()))
    pixels.save(file, "PNG", pnginfo=notes)
    return file.getvalue()


class _StoppableFile(io.BytesIO):
    def __init__(self, job: Job) -> None:
        super().__init__()
        self._job = job

    def write(self, data: Any, /) -> int:
        self._job.check()
        return super().write(data)


def svg(puzzle: Puzzle, options: Options, job: Job) -> bytes:
    scene = still(puzzle, options)
    wide, high = (round(length * VECTOR_CELL, 2) for length in scene.geometry.extent)
    zoom = (options.cell or VECTOR_CELL) / VECTOR_CELL
    cells = _SvgCells(scene.geometry, job)
    with cells.painter:
        scene.draw(cells)
        cells.flush()
    parts = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{wide * zoom:g}" height="{high * zoom:g}" viewBox="0 0 {wide:g} {high:g}">',
        f"<title>{escape(without_controls(puzzle.title))}</title>",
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


def gif(puzzle: Puzzle, options: Options, job: Job) -> bytes:
    timeline, look = drawing_of(puzzle).timeline(puzzle, job), Look(options.symbols)
    last, times = timeline.length, _times(timeline)
    samples = [_draw(timeline, step, look) for step in (0, last // 3, 2 * last // 3, last)]
    palette = _Palette(samples, timeline.colors, job)
    steps = _shown_steps(times, min(MOST_FRAMES, _MOST_PIXELS // samples[0].size))
    stays = np.clip(np.diff([times[step] for step in steps]), _SHORTEST_MS, _LONGEST_MS)

    def frames() -> Iterator[Image.Image]:
        for done, step in enumerate(steps):
            job.check()
            job.report(Steps(done, len(steps)))
            yield palette.apply(_draw(timeline, step, look))

    file, rest = io.BytesIO(), frames()
    durations = [*(int(round(stay, -1)) for stay in stays.tolist()), _LAST_MS]
    next(rest).save(
        file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False
    )
    return file.getvalue()


def _times(timeline: Timeline) -> list[int]:
    """Returns when each step shows, in milliseconds. A long solution is sped up."""
    longest = _LONGEST_MS if timeline.real_time else _LONGEST_SOLUTION_MS / max(timeline.length, 1)
    stays = (min(timeline.stay_ms(step), longest) for step in range(1, timeline.length))
    return [0, *map(round, accumulate(stays, initial=_FIRST_MS))][: timeline.length + 1]


def _shown_steps(times: Sequence[int], most: int) -> list[int]:
    """Picks the first step, the last, and the latest step of each tick in between."""
    tick = max(_SHORTEST_MS, times[-1] // (most - 2) + 1)
    latest = {time // tick: step for step, time in enumerate(times)}
    return sorted({0, *latest.values()})


def _draw(timeline: Timeline, step: int, look: Look) -> _Pixels:
    """Returns the frame's pixels as 0xRRGGBB."""
    scene = timeline.scene(step, look)
    size = min(max(int(_BOARD_SIDE / max(scene.geometry.extent)), _LEAST_GIF_CELL), _MOST_GIF_CELL)
    board = scene.image(size, DARK)
    width, bottom = max(board.width() + 2 * _MARGIN, _NARROWEST), board.height() + _MARGIN
    image = QImage(width, bottom + _CAPTION_HEIGHT, QImage.Format.Format_RGB32)
    image.fill(QColor(DARK.stage))
    with QPainter(image) as painter:
        painter.drawImage((width - board.width()) // 2, _MARGIN, board)
        caption = text_lines(timeline.label(step), width, 15, QColor(DARK.text), centered=True)
        draw_strips(painter, caption, 0, bottom + _MARGIN // 2)
    return np.frombuffer(image.constBits(), np.uint32).reshape(-1, width) & np.uint32(0xFFFFFF)


class _Palette:
    """One set of 256 colors for all frames, so that nothing flickers and only changes are stored.

    Pillow's own mapping to a given palette rounds colors first, and so shifts the flat ones.
    """

    def __init__(self, samples: Sequence[_Pixels], exact: Sequence[str], job: Job) -> None:
        job.check()
        seen, counts = np.unique(np.stack(samples)[:, ::2], return_counts=True)
        common = [int(name[1:], 16) for name in exact] + seen[np.argsort(-counts)].tolist()
        # The rest of the palette spans the rare colors, such as those of a small flag.
        rare = Image.fromarray(_channels(seen).astype(np.uint8)[None]).quantize(256 - _COMMON)
        kept = _channels(np.array(common[:_COMMON], np.uint32))
        self._colors = np.concatenate([kept, np.reshape(rare.getpalette() or [], (-1, 3))])[:256]
        # For each of the 2^24 colors, its index plus one, once it has been met.
        self._known = np.zeros(1 << 24, np.uint16)

    def apply(self, frame: _Pixels) -> Image.Image:
        new = np.unique(frame[self._known[frame] == 0])
        apart = np.square(_channels(new)[:, None] - self._colors).sum(axis=2)
        self._known[new] = apart.argmin(axis=1) + 1
        image = Image.fromarray((self._known[frame] - 1).astype(np.uint8))
        image.putpalette(self._colors.astype(np.uint8).tobytes())
        return image


def _channels(codes: _Pixels) -> NDArray[np.int32]:
    return (codes[:, None].astype(np.int32) >> np.array([16, 8, 0], np.int32)) & np.int32(0xFF)
