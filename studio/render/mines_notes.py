"""Draws a slide's letters, tints and signs over a Minesweeper board."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from studio.mines import tiling
from studio.mines.slides import Annotation, Annotations, Sign, color_of
from studio.mines.tiling import Tiles
from studio.render import mines_art as art
from studio.render.mines_art import Colors, path, stroke
from studio.render.shapes import CellPainter

# All carry white letters. Green and red are left to mean safe and mine, and the first two, which
# most reasons need, stay apart for color-blind eyes.
_HUES = "#1f66e5", "#c95a00", "#9440d8", "#00808f", "#cf2f86", "#7a7400", "#8a5230", "#52708f"
_SMALLEST_BADGE, _TINT, _DIMMED = 12.0, 0.75, 0.6
_MOST_AT_A_GLANCE = 150
_RING = "M.06 .06 L.94 .06 .94 .94 .06 .94 Z"
_HALVES = "M0 0 L1 0 1 1 0 1 Z", "M0 0 L1 0 0 1 Z", "M1 0 L1 1 0 1 Z"


def letter_colors(letter: str, colors: Colors) -> tuple[str, str]:
    """The badge, and the letter on it."""
    hue = color_of(letter)
    return (colors.ink, colors.flat) if hue is None else (_HUES[hue], "#ffffff")


def paint_notes(cells: CellPainter, notes: Annotations, tiles: Tiles, colors: Colors) -> None:
    painter, size = cells.painter, cells.size
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for cell, note in notes.items():
        painter.save()
        painter.translate(cells.square(cell).topLeft())
        painter.scale(size, size)
        _draw_note(painter, note, int(tiles[cell]) & tiling.FACE, colors)
        painter.restore()
    painter.restore()
    paint_badges(cells, notes, colors)


def paint_badges(cells: CellPainter, notes: Annotations, colors: Colors) -> None:
    """Draws the letters. Each juts out of its cell, so as not to hide the digit."""
    painter, size = cells.painter, cells.size
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    side, font = max(0.5 * size, _SMALLEST_BADGE), painter.font()
    font.setBold(True)
    font.setPixelSize(round(0.8 * side))
    painter.setFont(font)
    for cell, note in notes.items():
        if note.letter:
            corner, (fill, ink) = cells.square(cell), letter_colors(note.letter, colors)
            left, top = (max(at + 0.38 * size - side, 0) for at in (corner.x(), corner.y()))
            badge = QRectF(left, top, side, side)
            painter.setPen(QPen(QColor(colors.flat), 1))
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(badge, side / 4, side / 4)
            painter.setPen(QColor(ink))
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, note.letter)
    painter.restore()


def dim_the_rest(cells: CellPainter, notes: Annotations, colors: Colors) -> None:
    """Dims all but the marked cells and their neighbors, unless the board is seen at a glance."""
    geometry = cells.geometry
    if geometry.size > _MOST_AT_A_GLANCE:
        marked, veil = geometry.mask(map(geometry.spot, notes)), QColor(colors.flat)
        veil.setAlphaF(_DIMMED)
        cells.fill(~(marked | geometry.touching.beside(marked)), veil)


def _draw_note(painter: QPainter, note: Annotation, face: int, colors: Colors) -> None:
    shapes = _HALVES[1:] if len(note.tints) > 1 else _HALVES
    for letter, shape in zip(sorted(note.tints), shapes, strict=False):
        hue = QColor(letter_colors(letter, colors)[0])
        # Over gray the badge's own color would be muddy.
        lightness = 0.38 if colors is art.DARK else 0.7
        alpha = _TINT if face == tiling.RAISED else _TINT / 2
        tint = QColor.fromHslF(hue.hslHueF(), min(hue.hslSaturationF(), 0.8), lightness, alpha)
        painter.fillPath(path(shape), tint)
    if note.letter and not note.fresh:
        stroke(painter, path(_RING), letter_colors(note.letter, colors)[0], 0.11)
    if note.sign is not None:
        _draw_sign(painter, note.sign, note.fresh, face, colors)


def _draw_sign(painter: QPainter, sign: Sign, fresh: bool, face: int, colors: Colors) -> None:
    """What is only supposed is hollow, and never green, so that nobody clicks it."""
    blank = face == tiling.RAISED
    if sign is Sign.GUESS:
        if face != tiling.HIT:
            stroke(painter, path("M.5 .02 L.98 .5 .5 .98 .02 .5 Z"), colors.warning, 0.08)
        if blank:
            art.draw_text(painter, "?", colors.ink, 0.34, 0.22)
    elif sign is Sign.SAFE:
        if blank:
            painter.fillPath(art.circle(0.5, 0.5, 0.33), QColor(colors.safe))
            stroke(painter, path("M.33 .51 L.45 .64 .68 .37"), colors.flat, 0.1)
        if fresh or not blank:
            stroke(painter, path(_RING), colors.safe, 0.11)
    elif sign is Sign.MINE:
        if blank:
            art.draw_mine(painter, colors.ink, colors.raised)
        if fresh:
            stroke(painter, path(_RING), colors.danger, 0.09)
    elif sign is not Sign.WRONG_FLAG:
        if sign is Sign.IF_MINE:
            art.draw_mine(painter, colors.ink, colors.ink)
            painter.fillPath(art.circle(0.5, 0.5, 0.17), QColor(colors.flat))
        else:
            stroke(painter, path("M.3 .52 L.44 .67 .71 .35"), colors.ink, 0.07)
        dashes = QPen(QColor(colors.ink), 0.08 if fresh else 0.03)
        dashes.setDashPattern([2, 2] if fresh else [4, 6])
        painter.strokePath(path(_RING), dashes)
