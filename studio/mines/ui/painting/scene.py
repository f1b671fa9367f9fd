"""Paints a Minesweeper board with a slide's marks, and the waves in which it changes."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPen

from studio.board.board import Board
from studio.board.geometry import Geometry, Tiling
from studio.board.grid import Cell, cell_name
from studio.mines import faces
from studio.mines.faces import Tiles, describe, tile_text
from studio.mines.rules import NO_SPREAD, Outcome, Spread
from studio.mines.slides import Annotation, Annotations, Sign, Slide, color_of
from studio.mines.ui.painting import art, tiles
from studio.mines.ui.painting.art import Colors, colors_for
from studio.ui.painting.cells import CellPainter, Codes, codes_of
from studio.ui.painting.piece import Piece
from studio.ui.painting.scene import Scene
from studio.ui.painting.shapes import circle, path, stroke

# All carry white letters. Green and red are left to mean safe and mine, and the first two, which
# most reasons need, stay apart for color-blind eyes.
_HUES = "#1f66e5", "#c95a00", "#9440d8", "#00808f", "#cf2f86", "#7a7400", "#8a5230", "#52708f"
_SMALLEST_BADGE, _TINT, _DIMMED = 12.0, 0.75, 0.6
_MOST_AT_A_GLANCE = 150
_HALVES = "M-2 -2 L2 -2 -2 2 Z", "M2 -2 L2 2 -2 2 Z"
# One cell changes in this time, and an opening's last cell begins after the second.
_CELL_MS, _RIPPLE_MS, _ENDING_MS = 130, 110, 650
# A wave over fewer cells, or over a shorter way, takes less than that.
_LARGE_OPENING, _LONG_WAY = 30, 10
_GLOW_MS, _GLOW_ALPHAS = 260, (60, 120, 130, 105, 80, 55, 30, 12)
_LOSS, _WIN, _RECORD = "ff3b30", "ffffff", "ffc93c"


@dataclass(frozen=True, eq=False)
class MineScene(Scene):
    tiles: Tiles
    tiling: Tiling
    notes: Annotations = field(default_factory=dict)
    spotlight: bool = False
    # A light that passes over the board: each cell's index into these colors.
    glow: tuple[Codes, list[str]] | None = None

    @classmethod
    def of(cls, board: Board, tiles: Tiles, slide: Slide | None = None) -> "MineScene":
        """Lays the tiles out on the board, of which it takes only the tiling and the holes."""
        tiles = np.where(board.solid, tiles, np.int32(faces.HOLE_FACE))
        if slide is None:
            return cls(tiles, board.tiling)
        notes = slide.notes
        return cls(faces.under_notes(tiles, notes), board.tiling, notes, slide.spotlight)

    @property
    def geometry(self) -> Geometry:
        return self.tiling.geometry(self.tiles.shape)

    def text(self, cell: Cell) -> str:
        return tile_text(int(self.tiles[cell]))

    def describe(self, cell: Cell) -> str:
        marks = self.notes[cell].describe() if cell in self.notes else []
        return f"{cell_name(cell)}: " + ", ".join([describe(int(self.tiles[cell])), *marks])

    def muted(self) -> "MineScene":
        """Returns it with pale tiles, on which marks show."""
        return replace(self, tiles=self.tiles | faces.MUTED)

    def draw(self, cells: CellPainter) -> None:
        shown = (self.muted() if self.notes else self).tiles
        face = shown & faces.FACE
        solid = face != faces.HOLE_FACE
        small = cells.is_raster and not cells.detailed
        if not (small or cells.theme.classic):
            cells.areas(codes_of(solid), tiles.draw_tray)
            cells.areas(codes_of(tiles.IS_OPEN[face]), tiles.draw_hollow)
            solid &= shown != 0
        cells.stamp(codes_of(solid, shown), tiles.draw_speck if small else tiles.draw_tile)
        if self.glow is not None:
            cells.fill_each(*self.glow)
        if self.spotlight and self.notes and self.tiles.size > _MOST_AT_A_GLANCE:
            self._dim_the_rest(cells)
        for cell, note in self.notes.items():
            cells.draw_at(cell, _draw_note, (note, int(face[cell])))
        self.draw_labels(cells)

    def draw_labels(self, cells: CellPainter) -> None:
        """Draws the letters. Each juts out of its cell, so as not to hide the digit."""
        painter, size, colors = cells.painter, cells.size, colors_for(cells.theme)
        side, font = max(0.5 * size, _SMALLEST_BADGE), painter.font()
        font.setBold(True)
        font.setPixelSize(round(0.8 * side))
        painter.setFont(font)
        for cell, note in self.notes.items():
            if note.letter:
                corner, (fill, ink) = cells.square(cell), letter_colors(note.letter, colors)
                left, top = (max(at + 0.38 * size - side, 0) for at in (corner.x(), corner.y()))
                badge = QRectF(left, top, side, side)
                painter.setPen(QPen(QColor(colors.flat), 1))
                painter.setBrush(QColor(fill))
                painter.drawRoundedRect(badge, side / 4, side / 4)
                painter.setPen(QColor(ink))
                painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, note.letter)

    def _dim_the_rest(self, cells: CellPainter) -> None:
        """Dims all but the marked cells and their neighbors."""
        geometry, veil = self.geometry, QColor(colors_for(cells.theme).flat)
        marked = geometry.mask(map(geometry.spot, self.notes))
        veil.setAlphaF(_DIMMED)
        rest = ~(marked | geometry.touching.beside(marked))
        cells.fill(rest & (self.tiles != faces.HOLE_FACE), veil)


def letter_colors(letter: str, colors: Colors) -> tuple[str, str]:
    """Returns the colors of a badge and of the letter on it."""
    hue = color_of(letter)
    return (colors.ink, colors.flat) if hue is None else (_HUES[hue], "#ffffff")


def _draw_note(piece: Piece, marks: tuple[Annotation, int]) -> None:
    (note, face), colors, edge = marks, colors_for(piece.theme), piece.edge()
    for letter, half in zip(sorted(note.tints), _HALVES, strict=False):
        hue = QColor(letter_colors(letter, colors)[0])
        # Over gray the badge's own color would be muddy.
        lightness = 0.38 if piece.theme.dark else 0.7
        alpha = _TINT if face == faces.RAISED else _TINT / 2
        tint = QColor.fromHslF(hue.hslHueF(), min(hue.hslSaturationF(), 0.8), lightness, alpha)
        piece.painter.fillPath(edge & path(half) if len(note.tints) > 1 else edge, tint)
    if note.letter and not note.fresh:
        piece.ring(letter_colors(note.letter, colors)[0], 0.1)
    if note.sign is not None:
        _draw_sign(piece, note.sign, note.fresh, face, colors)


def _draw_sign(piece: Piece, sign: Sign, fresh: bool, face: int, colors: Colors) -> None:
    """Draws a verdict. What is only supposed is hollow and never green, so nobody clicks it."""
    blank = face == faces.RAISED
    with piece.unit_square() as painter:
        if sign is Sign.GUESS:
            if face != faces.HIT:
                stroke(painter, path("M.5 .02 L.98 .5 .5 .98 .02 .5 Z"), colors.warning, 0.08)
            if blank:
                art.draw_text(painter, "?", colors.ink, 0.34, 0.22)
        elif sign is Sign.SAFE and blank:
            painter.fillPath(circle(0.5, 0.5, 0.33), QColor(colors.safe))
            stroke(painter, path("M.33 .51 L.45 .64 .68 .37"), colors.flat, 0.1)
        elif sign is Sign.MINE and blank:
            art.draw(painter, "mine", body=colors.ink, shine=colors.muted)
        elif sign is Sign.IF_MINE:
            art.draw(painter, "mine", body=colors.ink, shine=colors.ink)
            painter.fillPath(circle(0.5, 0.5, 0.17), QColor(colors.flat))
        elif sign is Sign.IF_SAFE:
            stroke(painter, path("M.3 .52 L.44 .67 .71 .35"), colors.ink, 0.07)
    if sign is Sign.SAFE and (fresh or not blank):
        piece.ring(colors.safe, 0.1)
    elif sign is Sign.MINE and fresh:
        piece.ring(colors.danger, 0.09)
    elif sign in (Sign.IF_MINE, Sign.IF_SAFE):
        dashes = QPen(QColor(colors.ink), 0.08 if fresh else 0.03)
        dashes.setDashPattern([2, 2] if fresh else [4, 6])
        painter.strokePath(piece.edge(0.04), dashes)


class Cause(NamedTuple):
    """The click that has changed the board."""

    cell: Cell
    outcome: Outcome
    spread: Spread = NO_SPREAD
    record: bool = False


class Wave:
    """Turns the tiles that were on show into those of a new scene, each after its own delay."""

    def __init__(self, before: Tiles, after: MineScene, cause: Cause) -> None:
        self._before, self._after, self._glow = before, after.tiles, ""
        if cause.outcome is Outcome.PLAYING:
            # Each ring of the queue is longer than the last, and should take the same time.
            order = np.arange(len(cause.spread)) / max(len(cause.spread), _LARGE_OPENING)
            self._delays = np.zeros(after.shape)
            self._delays.ravel()[cause.spread] = _RIPPLE_MS * np.sqrt(order)
        else:
            distance = after.distances(cause.cell)
            self._delays = _ENDING_MS * distance / max(distance.max(), _LONG_WAY)
            won = _RECORD if cause.record else _WIN
            self._glow = _LOSS if cause.outcome is Outcome.LOST else won
        self.ms = round(self._delays.max()) + (_GLOW_MS if self._glow else _CELL_MS)

    def __call__(self, scene: MineScene, share: float) -> MineScene:
        age = share * self.ms - self._delays
        # A cell that has changed again since is left alone.
        moving = (scene.tiles == self._after) & (self._before != self._after) & (age < _CELL_MS)
        to_go = np.ceil(faces.PHASES * (1 - np.maximum(age, 0) / _CELL_MS)).astype(np.int32)
        changing = np.where(age < 0, self._before, scene.tiles | to_go << faces.PHASE)
        scene = replace(scene, tiles=np.where(moving, changing, scene.tiles))
        if not self._glow:
            return scene
        level = np.floor(age / _GLOW_MS * len(_GLOW_ALPHAS)).astype(np.int32)
        lit = (level < len(_GLOW_ALPHAS)) & (scene.tiles != faces.HOLE_FACE)
        colors = [f"#{alpha:02x}{self._glow}" for alpha in _GLOW_ALPHAS]
        return replace(scene, glow=(np.where(lit, level, -1), colors))
