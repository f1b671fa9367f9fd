"""Draws one cell of a Minesweeper or pencil board, from the number of its face and accents."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from studio.mines import faces
from studio.mines.ui.painting import art
from studio.mines.ui.painting.art import Colors, blend, path, stroke

# Below this many pixels a drawing is a smudge, so the cell takes the drawing's color instead.
SMALLEST_DRAWN = 7
_FLAT_FACES = (*range(13), faces.MINE_FACE, faces.HIT, faces.WRONG_FLAG)


def draw_tile(painter: QPainter, tile: int, width: float, height: float, colors: Colors) -> None:
    """Draws a cell at the painter's origin. Edges are whole units thick, to be sharp in pixels."""
    rect, side, face = QRectF(0, 0, width, height), min(width, height), tile & faces.FACE
    if face >= faces.PAPER_MARGIN:
        _draw_paper(painter, tile, rect, colors)
        return
    if side < SMALLEST_DRAWN:
        painter.fillRect(rect, _speck(tile, colors))
        if side > 3 and face not in _FLAT_FACES:
            art.draw_bevel(painter, rect, 1, colors.raised, colors.shaded)
        return
    painter.fillRect(rect, _ground(tile, colors))
    depth = max(1, round(side / 11))
    if face in _FLAT_FACES:
        line = max(1, round(side / 40))
        painter.fillRect(QRectF(0, 0, width, line), QColor(colors.line))
        painter.fillRect(QRectF(0, 0, line, height), QColor(colors.line))
    elif face == faces.PRESSED:
        art.draw_bevel(painter, rect, max(1, round(side / 16)), colors.shaded, colors.raised)
    else:
        art.draw_bevel(painter, rect, depth, colors.lit, colors.shaded)
    painter.save()
    painter.scale(width, height)
    _draw_face(painter, tile, colors)
    _draw_accents(painter, tile, colors)
    painter.restore()


def _draw_paper(painter: QPainter, tile: int, rect: QRectF, colors: Colors) -> None:
    painter.fillRect(rect, _paper_ground(tile, colors))
    if min(rect.width(), rect.height()) >= SMALLEST_DRAWN:
        _draw_rules(painter, tile, rect, colors)
        painter.save()
        painter.scale(rect.width(), rect.height())
        _draw_paper_face(painter, tile, colors)
        _draw_accents(painter, tile, colors)
        painter.restore()
    elif tile & faces.FACE >= faces.PAPER_CLUE:
        painter.fillRect(rect, QColor(colors.paper_line))


def _ground(tile: int, colors: Colors) -> QColor:
    face = tile & faces.FACE
    base = colors.flat if face in _FLAT_FACES else colors.raised
    if face == faces.HIT:
        return QColor("#e8352e")
    if face == faces.PAINTED_MINE:
        return QColor(colors.ink)
    if face == faces.PRESSED:
        return QColor(colors.pressed)
    if face == faces.QUEUED:
        return blend(base, colors.clue, 0.35)
    if tile & (faces.SAFE_PICK | faces.FAIR_START | faces.BETTER) or face == faces.CHANCE:
        return blend(base, "#3ddc84", 0.42)
    if tile & (faces.STUCK | faces.COSTLY):
        return blend(base, "#ffa726", 0.4)
    if tile & faces.CLUE:
        return blend(base, colors.clue, 0.16)
    if face > faces.CHANCE and not tile & faces.REMOTE:
        percent = {faces.NEARLY_SAFE: 1, faces.NEARLY_MINE: 99}.get(face, face - faces.CHANCE)
        return blend(base, "#f0443c", 0.55 * percent / 100)
    return QColor(base)


def _speck(tile: int, colors: Colors) -> QColor:
    face = tile & faces.FACE
    if tile & (faces.START | faces.SAFE_PICK):
        return QColor(colors.safe)
    if 1 <= face <= 12:
        return blend(colors.flat, colors.numbers[(face - 1) % 8], 0.45)
    inks = {
        faces.MINE_FACE: colors.ink,
        faces.FLAG_FACE: colors.danger,
        faces.WRONG_FLAG: colors.warning,
    }
    return QColor(inks[face]) if face in inks else _ground(tile, colors)


def _draw_face(painter: QPainter, tile: int, colors: Colors) -> None:
    face = tile & faces.FACE
    if 1 <= face <= 12:
        art.draw_text(painter, str(face), colors.numbers[(face - 1) % 8], 0.47, 0.27)
    elif face == faces.FLAG_FACE:
        art.draw_flag(painter, colors)
    elif face == faces.QUESTION_FACE:
        art.draw_text(painter, "?", colors.ink, 0.46, 0.22)
    elif face == faces.QUEUED:
        painter.fillPath(art.circle(0.51, 0.51, 0.11), QColor(colors.ink))
    elif face == faces.MINE_FACE:
        art.draw_mine(painter, colors.ink, colors.flat)
    elif face == faces.HIT:
        art.draw_mine(painter, art.LIGHT.ink, art.LIGHT.lit)
        # A rim tells it from the other mines without the color.
        stroke(painter, path("M.06 .06 L.96 .06 .96 .96 .06 .96 Z"), art.LIGHT.ink, 0.06)
    elif face == faces.PAINTED_MINE:
        art.draw_mine(painter, colors.flat, colors.ink)
    elif face == faces.WRONG_FLAG:
        painter.setOpacity(0.55)
        art.draw_flag(painter, colors)
        painter.setOpacity(1)
        art.draw_cross(painter, colors.danger, 0.3, 0.09)
    elif tile & faces.START:
        return
    elif face >= faces.CHANCE:
        text = faces.chance_text(face)
        rough = "~" if tile & faces.ESTIMATE else ""
        if tile & faces.REMOTE:
            art.draw_text(painter, rough + text, colors.faint, 0.25, 0.12)
        else:
            art.draw_text(painter, rough + text, colors.ink, 0.3, 0.16)
    elif face > faces.COUNT:
        art.draw_text(painter, str(face - faces.COUNT), colors.faint, 0.36, 0.19)


def _draw_accents(painter: QPainter, tile: int, colors: Colors) -> None:
    ring = path("M.06 .06 L.94 .06 .94 .94 .06 .94 Z")
    plain = tile & faces.FACE == faces.RAISED
    if tile & faces.STUCK:
        hatching = "M.12 .36 L.36 .12 M.64 .88 L.88 .64 M.12 .22 L.22 .12 M.78 .88 L.88 .78"
        stroke(painter, path(hatching), colors.warning, 0.045)
    if tile & faces.FAIR_START:
        painter.fillPath(art.circle(0.78, 0.22, 0.08), QColor(colors.safe))
    if tile & faces.START:
        if tile & faces.FACE in _FLAT_FACES[1:]:
            stroke(painter, ring, colors.safe, 0.09)
        else:
            art.draw_cross(painter, colors.safe, 0.19, 0.13)
    if tile & faces.CLUE:
        stroke(painter, art.circle(0.51, 0.51, 0.43), colors.clue, 0.08)
    if tile & faces.PROVEN_MINE and plain:
        painter.setOpacity(0.5)
        art.draw_mine(painter, colors.ink, colors.raised)
        painter.setOpacity(1)
    if tile & faces.AT_ODDS:
        stroke(painter, ring, colors.danger, 0.11)
        painter.fillPath(path("M.62 0 L1 0 1 .38 Z"), QColor(colors.danger))
    if tile & faces.COSTLY:
        stroke(painter, ring, colors.warning, 0.13)
    if tile & faces.BETTER:
        stroke(painter, art.circle(0.51, 0.51, 0.42), colors.safe, 0.13)
    if tile & faces.CURRENT:
        stroke(painter, ring, colors.ink, 0.09)
    if tile & faces.SAFE_PICK:
        stroke(painter, ring, colors.safe, 0.11)
        if plain:
            stroke(painter, path("M.3 .52 L.44 .67 .71 .35"), colors.ink, 0.1)


def _paper_ground(tile: int, colors: Colors) -> QColor:
    face = tile & faces.FACE
    base = colors.paper if face < faces.PAPER_CLUE else colors.paper_clue
    if face == faces.PAPER_MINE:
        base = colors.ink
    if tile & faces.STUCK:
        return blend(base, "#ffa726", 0.4)
    if tile & faces.CURRENT:
        return blend(base, colors.clue, 0.45)
    return blend(base, colors.clue, 0.16 if tile & faces.CLUE else 0)


def _draw_rules(painter: QPainter, tile: int, rect: QRectF, colors: Colors) -> None:
    """Rules all four sides, so that the board has an edge wherever it ends."""
    line, color = max(1, round(min(rect.width(), rect.height()) / 64)), QColor(colors.paper_line)
    if tile & faces.FACE != faces.PAPER_MARGIN:
        for x in 0, rect.width() - line:
            painter.fillRect(QRectF(x, 0, line, rect.height()), color)
        for y in 0, rect.height() - line:
            painter.fillRect(QRectF(0, y, rect.width(), line), color)


def _draw_paper_face(painter: QPainter, tile: int, colors: Colors) -> None:
    """Draws a clue or a mark in the unit square."""
    face = tile & faces.FACE
    if face >= faces.PAPER_CLUE:
        ink = colors.danger if tile & faces.AT_ODDS else colors.ink
        art.draw_text(painter, str(face - faces.PAPER_CLUE), ink, 0.44, 0.18)
    elif face == faces.PAPER_MINE:
        art.draw_mine(painter, colors.paper, colors.ink)
    elif face == faces.PAPER_SAFE:
        painter.fillPath(art.circle(0.5, 0.5, 0.09), QColor(colors.safe))
