"""Reads the cells of a frame as a Flood-it board, with everything that is unsure about it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import cast

import numpy as np

from studio.base.color import look_of, rgb_of
from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_count
from studio.board.editing import move_start
from studio.board.geometry import Geometry
from studio.board.grid import Cell, Grid, Labels, Mask, cell_name, cells_of, check_size, frozen
from studio.board.kind import kind_named
from studio.files.errors import FormatError
from studio.files.picture.decode import Picture
from studio.files.picture.drawing import Drawing
from studio.files.picture.frame import Frame, Place
from studio.files.picture.pixels import ALIKE, Colors, Floats, distance
from studio.files.picture.reading import Reading
from studio.files.source import Source
from studio.flood.board import DEFAULT_SYMBOLS, HOLE, FloodBoard, FloodPuzzle
from studio.flood.files import picture_colors
from studio.flood.files.picture_colors import Samples
from studio.flood.kind import FloodKind

_FREE_GAME = "free-flood"
# In a board of fewer cells, a row is often of one color by chance.
_SMALLEST_FRAMED = 20


class Role(Enum):
    HOLE = auto()
    START = auto()


@dataclass(frozen=True)
class Correction(Place):
    # A color as "#rrggbb", since a new reading may number its colors differently.
    value: str | Role


@dataclass(frozen=True, eq=False)
class FloodReading(Reading):
    board: FloodBoard
    picture: Picture

    def puzzle(self, source: Source) -> FloodPuzzle:
        puzzle, board = adopted(self.board, self.game), self.board
        read = tr_count(
            "read the picture as {rows} × {cols} cells in {n} color; "
            "open it in the window to check or correct that",
            "read the picture as {rows} × {cols} cells in {n} colors; "
            "open it in the window to check or correct that",
            board.colors,
            rows=board.rows,
            cols=board.cols,
        )
        source.note(read)
        if (self.support[~self.doubtful] < 0).sum() > 3:
            source.note(tr("some cells carry marks: if the game is Minesweeper, add --game mines"))
        if source.start is None and (start := puzzle.board.start) is not None:
            source.note(tr("the start was taken to be {cell}").format(cell=cell_name(start)))
        if source.chosen_game is None and self.game != FloodPuzzle.game:
            source.note(tr("moves were taken to be made anywhere: if not, add --game flood"))
        for warning in self.warnings():
            source.note(warning)
        return puzzle

    def corrected(self, corrections: Iterable[Correction]) -> "FloodReading":
        board, doubtful = self.board, self.doubtful.copy()
        for correction in corrections:
            if (cell := correction.cell_in(self.frame)) is None:
                continue
            if correction.value is Role.START:
                board = move_start(board, cell)
                continue
            value = HOLE if correction.value is Role.HOLE else _color_like(correction.value, board)
            if value is not None and (value != HOLE or board.solid.sum() > 1):
                cells = board.cells.copy()
                cells[cell], doubtful[cell] = value, False
                start = cells_of(cells != HOLE)[0] if cells[board.start] == HOLE else board.start
                board = replace(board, cells=cells, start=start)
        return replace(self, board=board, doubtful=frozen(doubtful))


def adopted(board: FloodBoard, game: str, title: str = "") -> FloodPuzzle:
    """Puts the board under the rules of either kind of Flood-it."""
    return cast(FloodKind, kind_named(game)).adopt(FloodPuzzle(board, title))


def _color_like(look: str, board: FloodBoard) -> int | None:
    colors = rgb_of((look, *board.palette)).astype(np.float32)
    apart = distance(colors[1:], colors[0])
    return int(apart.argmin()) if apart.min() < ALIKE else None


def read_flood(
    picture: Picture, frame: Frame, job: Job = UNWATCHED, colors: int | None = None
) -> FloodReading:
    check_size(*frame.shape)
    samples = picture_colors.sample(picture, frame, job)
    if not (solid := samples.solid).any():
        raise FormatError(tr("this part of the picture has no cells"))
    cells, doubtful = np.full(frame.shape, HOLE, np.int8), ~samples.whole
    palette, cells[solid], unsure = picture_colors.group(frame, samples, colors, job)
    if picture.label is None:
        cells, stray = picture_colors.without_strays(frame, cells, samples, palette, colors is None)
        doubtful |= stray | _like_buttons(cells)
        doubtful[solid] |= unsure
    doubtful &= frame.inside
    cells[solid], looks = _in_reading_order(cells[solid], samples.colors[solid])
    areas, marked = frame.geometry.sides.areas(cells), _marked_start(samples, solid)
    start = marked or _flooded_corner(cells, areas)
    # Shades of paper that are hard to tell apart make it no less a board.
    support = _support(cells, areas, samples, ~samples.whole if samples.paper else doubtful)
    # A dealt board has small areas, but for the flood.
    sizes = np.sort(np.bincount(areas[solid]))[:-1]
    free = frame.window and not marked and (samples.paper or sizes.sum() > 5 * (sizes > 0).sum())
    if picture.label and frame == picture.label.frame:
        start, free, support = picture.label.start, not picture.label.start, support + 1
    else:
        # Stripes look the same, so this casts doubt but does not speak against the board.
        doubtful |= _like_a_margin(frame.geometry, cells)
    game, board = _FREE_GAME if free else FloodPuzzle.game, _board(cells, looks, frame, start)
    return FloodReading(game, frame, frozen(doubtful), support, board, picture)


def _board(cells: Grid, looks: tuple[str, ...], frame: Frame, start: Cell | None) -> FloodBoard:
    start, symbols = start or cells_of(cells != HOLE)[0], DEFAULT_SYMBOLS[: len(looks)]
    return FloodBoard(cells, start, symbols=symbols, palette=looks, tiling=frame.tiling)


def drawn_board(drawing: Drawing, colors: int, job: Job = UNWATCHED) -> FloodBoard:
    cells = np.full(drawing.solid.shape, HOLE, np.int8)
    cells[drawing.solid], looks = drawing.in_colors(colors, job)
    return _board(cells, looks, drawing.frame, None)


def _support(cells: Grid, areas: Labels, samples: Samples, doubtful: Mask) -> Floats:
    """Counts what a board is full of, and bars, panels and drawings are not: areas and corners.

    Both count only where the cells are whole and have the usual shape.
    """
    first = np.zeros(cells.size, np.bool_)
    first[np.unique(areas, return_index=True)[1]] = True
    across, down = cells[:, 1:] != cells[:, :-1], cells[1:] != cells[:-1]
    sound = samples.shapely & ~doubtful
    corners = (across[1:] | across[:-1]) & (down[:, 1:] | down[:, :-1])
    corners &= sound[1:, 1:] & sound[1:, :-1] & sound[:-1, 1:] & sound[:-1, :-1]
    support = 0.5 * (first.reshape(cells.shape) & sound) + 0.5 * np.pad(corners, (1, 0))
    # The cells of a checkerboard or another pattern say nothing new.
    support[1:, 1:-1] *= (cells[1:, 1:-1] != cells[:-1, :-2]) | (cells[1:, 1:-1] != cells[:-1, 2:])
    # Cells that all come in blocks are parts of larger ones. An area all round is the page.
    block = np.gcd.reduce(np.concatenate([across.nonzero()[1], down.nonzero()[0]]) + 1)
    rim = np.concatenate([areas[0], areas[-1], areas[:, 0], areas[:, -1]])
    support *= 0.2 if block > 1 or (cells[0, 0] != HOLE and (rim == rim[0]).mean() > 0.85) else 1
    # Creases show every cell of paper, however large its area is.
    support += 0.1 * (samples.paper & samples.solid)
    # A patch of a photograph has a new color in every few cells.
    support *= min(1, max(12, cells.size / 6) / (cells.max() + 1)) ** 4
    # A game writes on every cell or on none. Dots and rings mark the start, or a hint.
    written = samples.marked & ~samples.dotted & (samples.marked.mean() < 0.8)
    return np.where(written, -1, np.where(doubtful, -0.5, support))


def _like_a_margin(geometry: Geometry, cells: Grid) -> Mask:
    """Finds whole outer rows or columns of one color, unless it spreads inward as a flood does."""
    mask, solid = np.zeros(cells.shape, np.bool_), cells != HOLE
    for color in cells[solid][[0, -1]]:
        others = np.argwhere(solid & (cells != color))
        if len(others) >= _SMALLEST_FRAMED:
            margin = cells == color
            margin[tuple(map(slice, others.min(axis=0), others.max(axis=0) + 1))] = False
            inward = cells[geometry.sides.beside(margin) & solid & ~margin]
            mask |= margin & (4 * (inward == color).sum() < len(inward) - 3)
    return mask


def _like_buttons(cells: Grid) -> Mask:
    """Finds a last row with each color once, which may be the game's buttons."""
    mask, (rows, cols) = np.zeros(cells.shape, np.bool_), cells.shape
    mask[-1] = rows > cols > 3 and len(set(cells[-1].tolist())) == cols
    return mask


def _in_reading_order(chosen: Grid, colors: Colors) -> tuple[Grid, tuple[str, ...]]:
    """Numbers the colors as they first occur, and gives each the middle look of its cells."""
    used, first, places = np.unique(chosen, return_index=True, return_inverse=True)
    looks = (look_of(np.median(colors[chosen == color], axis=0)) for color in used[first.argsort()])
    return first.argsort().argsort()[places].astype(np.int8), tuple(looks)


def _marked_start(samples: Samples, solid: Mask) -> Cell | None:
    """Finds the only marked cell, if its mark is round."""
    chosen = cells_of(samples.dotted & solid)
    return chosen[0] if chosen and (samples.marked & solid).sum() <= 1 else None


def _flooded_corner(cells: Grid, areas: Labels) -> Cell | None:
    """Finds the corner of an area that is far too large for chance, and for the other areas."""
    sizes = np.bincount(areas[cells != HOLE], minlength=areas.max() + 2)
    colors = int(cells.max()) + 1
    if colors < 3:
        return None
    # A corner of a random board has an area of this size about once in 1,000 boards.
    needed = max(2 + 24 / (colors - 2), 2 * np.sort(sizes)[-2])
    bottom, right = cells.shape[0] - 1, cells.shape[1] - 1
    corners = (0, 0), (bottom, 0), (0, right), (bottom, right)
    return next((corner for corner in corners if sizes[areas[corner]] >= needed), None)
