"""Writes a timeline as an animated GIF."""

import io
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PySide6.QtGui import QColor, QImage, QPainter

from studio.base.jobs import Job, Steps
from studio.ui.export.typesetting import draw_strips, text_lines
from studio.ui.painting.scene import Look, Timeline
from studio.ui.painting.theme import DARK

# A longer replay shows several steps a frame, and a larger board gets fewer frames.
MOST_FRAMES = 300
_MOST_PIXELS = 60_000_000
_BOARD_SIDE, _SMALLEST_CELL, _LARGEST_CELL = 640, 3, 56
_MARGIN, _CAPTION_HEIGHT, _NARROWEST = 12, 34, 220
# Browsers slow down frames that are shorter than 20 ms.
_SHORTEST_MS, _LONGEST_MS, _FIRST_MS, _LAST_MS = 40, 2000, 1000, 2500
_LONGEST_SOLUTION_MS = 40_000
# So many colors are kept exactly.
_COMMON = 112

Codes = NDArray[np.uint32]


def gif(timeline: Timeline, look: Look, job: Job) -> bytes:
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


def _draw(timeline: Timeline, step: int, look: Look) -> Codes:
    """Returns the frame's pixels as 0xRRGGBB."""
    scene = timeline.scene(step, look)
    size = min(max(int(_BOARD_SIDE / max(scene.geometry.extent)), _SMALLEST_CELL), _LARGEST_CELL)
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

    def __init__(self, samples: Sequence[Codes], exact: Sequence[str], job: Job) -> None:
        job.check()
        seen, counts = np.unique(np.stack(samples)[:, ::2], return_counts=True)
        common = [int(name[1:], 16) for name in exact] + seen[np.argsort(-counts)].tolist()
        # The rest of the palette spans the rare colors, such as those of a small flag.
        rare = Image.fromarray(_channels(seen).astype(np.uint8)[None]).quantize(256 - _COMMON)
        kept = _channels(np.array(common[:_COMMON], np.uint32))
        self._colors = np.concatenate([kept, np.reshape(rare.getpalette() or [], (-1, 3))])[:256]
        # For each of the 2^24 colors, its index plus one, once it has been met.
        self._known = np.zeros(1 << 24, np.uint16)

    def apply(self, frame: Codes) -> Image.Image:
        new = np.unique(frame[self._known[frame] == 0])
        apart = np.square(_channels(new)[:, None] - self._colors).sum(axis=2)
        self._known[new] = apart.argmin(axis=1) + 1
        image = Image.fromarray((self._known[frame] - 1).astype(np.uint8))
        image.putpalette(self._colors.astype(np.uint8).tobytes())
        return image


def _channels(codes: Codes) -> NDArray[np.int32]:
    return (codes[:, None].astype(np.int32) >> np.array([16, 8, 0], np.int32)) & np.int32(0xFF)
