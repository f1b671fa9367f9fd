"""Draws the ground of a Minesweeper or pencil board, and each cell from its face and accents."""

import numpy as np
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from studio.mines import faces
from studio.mines.ui.painting import art
from studio.mines.ui.painting.art import Colors, colors_for
from studio.ui.painting.piece import RADIUS, Piece, shaded
from studio.ui.painting.shapes import INK, PAPER, blend, circle, path, springy, stroke

# For each face, whether it lies on opened ground.
IS_OPEN = np.zeros(faces.FACE + 1, np.bool_)
IS_OPEN[: faces.RAISED] = IS_OPEN[faces.PAPER_CLUE :] = True
IS_OPEN[[faces.MINE_FACE, faces.HIT, faces.WRONG_FLAG, faces.PAPER_SAFE]] = True

_THICKNESS, _HOLLOW = 0.14, 0.34
_SMALLEST_RIMMED = 24
_GREEN, _ORANGE, _RED, _PICTURE = "#3ddc84", "#ffa726", "#f0443c", "#ff7a45"
# On light ground and on dark.
_STEEL = ("#737c9e", "#0d0f1a", "#313548"), ("#f4f6ff", "#59617f", "#8f95ac")
_PAINTED = faces.PAINTED_MINE, faces.PAPER_MINE
_SIGNS = faces.FAIR_START | faces.PROVEN_MINE | faces.STUCK | faces.CLUE


def draw_tray(piece: Piece, _: int) -> None:
    piece.painter.fillPath(piece.outline.path(0, RADIUS), QColor(colors_for(piece.theme).tray))


def draw_hollow(piece: Piece, _: int) -> None:
    colors = colors_for(piece.theme)
    piece.sink(colors.flat, colors.shaded, _HOLLOW)
    line = QColor(colors.faint)
    line.setAlphaF(0.13)
    piece.rule(line)


def draw_speck(piece: Piece, tile: int) -> None:
    """Fills a cell that is too small for a drawing with the drawing's color."""
    face, colors = tile & faces.FACE, colors_for(piece.theme)
    inks = {
        faces.MINE_FACE: colors.ink,
        faces.FLAG_FACE: colors.danger,
        faces.WRONG_FLAG: colors.warning,
    }
    color = _ground(tile, colors)
    if tile & (faces.START | faces.SAFE_PICK):
        color = QColor(colors.safe)
    elif 0 < face < faces.RAISED and not tile & faces.PICTURE:
        color = blend(colors.flat, colors.numbers[face - 1], 0.45)
    elif face >= faces.PAPER_CLUE and not tile & faces.PICTURE:
        color = QColor(colors.clue)
    elif face in inks and not tile & faces.PICTURE:
        color = QColor(inks[face])
    piece.fill(color)


def draw_tile(piece: Piece, tile: int) -> None:
    colors, face = colors_for(piece.theme), tile & faces.FACE
    # How far the cell has come in changing to this tile.
    done = 1 - (tile >> faces.PHASE) / (faces.PHASES + 1)
    lift, scale, ground = 0.0, 1.0, _ground(tile, colors)
    if piece.theme.classic:
        _draw_classic(piece, face, ground, colors)
        tile &= ~faces.PICTURE
    elif IS_OPEN[face]:
        scale = springy(done)
        if ground != QColor(colors.flat):
            piece.painter.fillPath(piece.edge(), ground)
    elif face == faces.PRESSED:
        piece.sink(ground, shaded(ground, 1.2), 0.26)
    else:
        if face in _PAINTED or (tile & faces.PICTURE and face == faces.FLAG_FACE):
            piece.painter.scale(springy(done), springy(done))
        _draw_raised(piece, ground)
        lift = piece.snap(_THICKNESS) / 2
    with piece.unit_square(scale, lift) as painter:
        if not tile & faces.PICTURE:
            _draw_face(painter, tile, piece, done)
            _draw_signs(painter, tile, colors)
        elif IS_OPEN[face]:
            painter.setOpacity(0.22)
            _draw_face(painter, tile, piece, done)
    _draw_rings(piece, tile, colors)
    if done < 1 and IS_OPEN[face] and not tile & faces.PICTURE:
        # The tile that lay here drops away.
        piece.painter.setOpacity(1 - done**2)
        piece.painter.scale(1 - 0.8 * done, 1 - 0.8 * done)
        _draw_raised(piece, QColor(colors.muted if face >= faces.PAPER_BLANK else colors.raised))


def _draw_raised(piece: Piece, color: QColor) -> None:
    """Draws a tile: its shadow, its front side, its lit rim, and its face."""
    painter, thickness = piece.painter, piece.snap(_THICKNESS)
    painter.fillPath(piece.edge().translated(0, piece.snap(0.03)), QColor(11, 13, 36, 80))
    painter.fillPath(piece.edge(), _shading(0.2, shaded(color, 0.5), shaded(color, 1.1)))
    gloss = 0.45 if piece.theme.dark else 0.65
    rim = _shading(-0.5, blend(color, PAPER, gloss), blend(color, PAPER, 0.12))
    painter.fillPath(piece.edge(bottom=thickness), rim)
    # On a small tile a rim all around would leave no face.
    line, narrow = piece.snap(0.022), piece.pixels < _SMALLEST_RIMMED
    face = piece.edge(0 if narrow else line, top=line * narrow, bottom=thickness)
    painter.fillPath(face, _shading(-0.5, blend(color, PAPER, 0.18), shaded(color, 0.15)))


def _shading(top: float, upper: QColor, lower: QColor) -> QLinearGradient:
    gradient = QLinearGradient(0, top, 0, 0.5)
    gradient.setStops([(0, upper), (1, lower)])
    return gradient


def _draw_classic(piece: Piece, face: int, ground: QColor, colors: Colors) -> None:
    piece.fill(ground)
    if IS_OPEN[face] or face >= faces.PAPER_BLANK:
        piece.rule(QColor(colors.line), around=True)
        return
    depth = piece.snap(0.06 if face == faces.PRESSED else 0.09)
    rims = (piece.outline.path(inset).toFillPolygon() for inset in (0, depth))
    art.draw_bevel(piece.painter, next(rims), next(rims), colors, sunk=face == faces.PRESSED)


def _ground(tile: int, colors: Colors) -> QColor:
    face = tile & faces.FACE
    written_on = face >= faces.COUNT or tile & (faces.MUTED | _SIGNS)
    base = colors.flat if IS_OPEN[face] else colors.muted if written_on else colors.raised
    if tile & faces.PICTURE and face in (faces.FLAG_FACE, faces.PAPER_MINE):
        return QColor(_PICTURE)
    if face == faces.HIT:
        return QColor(_RED)
    if face in _PAINTED:
        return blend(colors.painted, _ORANGE, 0.4 if tile & faces.STUCK else 0)
    if face == faces.PRESSED:
        return shaded(base, 0.25)
    if face == faces.QUEUED:
        return blend(colors.muted, colors.clue, 0.15)
    if tile & (faces.SAFE_PICK | faces.FAIR_START | faces.BETTER) or face == faces.CHANCE:
        return blend(base, _GREEN, 0.42)
    if tile & (faces.STUCK | faces.COSTLY):
        return blend(base, _ORANGE, 0.4)
    if tile & faces.CLUE:
        return blend(base, colors.clue, 0.16)
    if faces.CHANCE < face < faces.PAPER_BLANK and not tile & faces.REMOTE:
        # A certain mine is no risk, and needs no warning.
        shares = {faces.NEARLY_SAFE: 1, faces.NEARLY_MINE: 99, faces.CHANCE + 100: 0}
        return blend(base, _RED, 0.55 * shares.get(face, face - faces.CHANCE) / 100)
    return QColor(base)


def _draw_face(painter: QPainter, tile: int, piece: Piece, done: float) -> None:
    face, colors, classic = tile & faces.FACE, colors_for(piece.theme), piece.theme.classic
    if 0 < face < faces.RAISED:
        art.draw_text(painter, str(face), colors.numbers[face - 1], 0.47, 0.27)
    elif face >= faces.PAPER_CLUE:
        ink = colors.danger if tile & faces.AT_ODDS else colors.ink
        art.draw_text(painter, str(face - faces.PAPER_CLUE), ink, 0.44, 0.21)
    elif face == faces.PAPER_SAFE:
        painter.fillPath(circle(0.5, 0.5, 0.09), QColor(colors.safe))
    elif face == faces.FLAG_FACE and not classic:
        # One that is being planted is higher, and still furled.
        lift = 25 * max(1 - 1.6 * done, 0)
        art.draw(painter, "standing-flag", ink=colors.ink, unfurled=done, lift=lift)
    elif face in (faces.FLAG_FACE, faces.WRONG_FLAG):
        painter.setOpacity(1 if face == faces.FLAG_FACE else 0.55)
        art.draw(painter, "flag", ink=colors.ink, danger=colors.danger)
        painter.setOpacity(1)
        if face == faces.WRONG_FLAG:
            art.draw_cross(painter, colors.danger, 0.3, 0.09)
    elif face == faces.QUESTION_FACE:
        art.draw_text(painter, "?", colors.ink, 0.46, 0.22)
    elif face == faces.QUEUED:
        painter.fillPath(circle(0.5, 0.5, 0.11), QColor(colors.ink))
    elif face in (faces.MINE_FACE, faces.HIT) and not classic:
        lit, shade, spikes = _STEEL[piece.theme.dark and face != faces.HIT]
        art.draw(painter, "steel-mine", lit=lit, shade=shade, spikes=spikes)
    elif face in (faces.MINE_FACE, faces.HIT):
        body = INK.name() if face == faces.HIT else colors.ink
        art.draw(painter, "mine", body=body, shine=colors.flat)
    elif face in _PAINTED:
        art.draw(painter, "mine", body=colors.flat, shine=colors.painted)
    elif tile & faces.START or face == faces.PAPER_BLANK:
        return
    elif face >= faces.CHANCE:
        text = "~" * bool(tile & faces.ESTIMATE) + faces.chance_text(face)
        if tile & faces.REMOTE or face == faces.CHANCE + 100:
            art.draw_text(painter, text, colors.faint, 0.25, 0.12)
        else:
            art.draw_text(painter, text, colors.ink, 0.3, 0.16)
    elif face > faces.COUNT:
        art.draw_text(painter, str(face - faces.COUNT), colors.faint, 0.36, 0.19)


def _draw_signs(painter: QPainter, tile: int, colors: Colors) -> None:
    face = tile & faces.FACE
    if tile & faces.STUCK:
        hatching = "M.16 .36 L.36 .16 M.64 .84 L.84 .64"
        stroke(painter, path(hatching), colors.warning, 0.05)
    if tile & faces.FAIR_START:
        painter.fillPath(circle(0.76, 0.26, 0.08), QColor(colors.safe))
    if tile & faces.START and not (face and IS_OPEN[face]):
        art.draw_cross(painter, colors.flat, 0.17, 0.22)
        art.draw_cross(painter, colors.safe, 0.17, 0.13)
    if tile & faces.CLUE:
        stroke(painter, circle(0.5, 0.5, 0.42), colors.clue, 0.08)
    if tile & faces.BETTER:
        stroke(painter, circle(0.5, 0.5, 0.39), colors.safe, 0.13)
    if tile & faces.AT_ODDS:
        painter.fillPath(path("M.6 .06 L.94 .06 .94 .4 Z"), QColor(colors.danger))
    if tile & faces.PROVEN_MINE and face == faces.RAISED:
        faint = blend(colors.muted, colors.ink, 0.5).name()
        art.draw(painter, "mine", body=faint, shine=colors.muted)


def _draw_rings(piece: Piece, tile: int, colors: Colors) -> None:
    face = tile & faces.FACE
    for holds, color, width in (
        # The rim tells it from the other mines without the color.
        (face == faces.HIT, INK, 0.05),
        (tile & faces.START and face and IS_OPEN[face], colors.safe, 0.09),
        (tile & faces.AT_ODDS, colors.danger, 0.1),
        (tile & faces.COSTLY, colors.warning, 0.12),
        (tile & faces.CURRENT, colors.ink, 0.08),
        (tile & faces.SAFE_PICK, colors.safe, 0.1),
    ):
        if holds:
            piece.ring(color, width)
