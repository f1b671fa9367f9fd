"""What each cell shows, as one number: a face, plus any accents drawn over it.

Painters and screen readers are given these numbers alone, so neither can give a mine away.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from studio.base.text import tr, tr_count, tr_later
from studio.board.geometry import Geometry
from studio.board.grid import Cell, Mask
from studio.mines.board import FLAGGED, MineBoard, Position
from studio.mines.rules import FLAG, QUESTION, GameState, Outcome
from studio.mines.slides import Annotations, Sign

if TYPE_CHECKING:
    from studio.mines.logic import Analysis

Tiles = NDArray[np.int32]

# Faces 0 to 12 are open cells.
RAISED, PRESSED, FLAG_FACE, QUESTION_FACE, MINE_FACE, HIT, WRONG_FLAG, PAINTED_MINE = range(13, 21)
# A covered cell that an opening has reached, when its spread is watched.
QUEUED = 21
HOLE_FACE = 22
# A designer sees the counts of covered cells: COUNT + 0 to 12.
COUNT = 25
# CHANCE + 0 to 100 in percent. Both ends mean certainty, which the two after them fall short of.
CHANCE = 40
NEARLY_SAFE, NEARLY_MINE = CHANCE + 101, CHANCE + 102
# The faces of a pencil board. Its clues are PAPER_CLUE + 0 to 12, and a zero is written out.
PAPER_BLANK, PAPER_SAFE, PAPER_MINE, PAPER_CLUE = range(150, 154)
FACE = 0xFF

START, FAIR_START, STUCK, CLUE, SAFE_PICK = (1 << bit for bit in range(8, 13))
# REMOTE is an uncertain chance that no number touches; they are all alike, and so drawn faintly.
CURRENT, ESTIMATE, REMOTE, PROVEN_MINE, AT_ODDS = (1 << bit for bit in range(13, 18))
# In hindsight: a click that made the best total worse, and one that would not have.
COSTLY, BETTER = 1 << 18, 1 << 19
# MUTED takes the color out of a covered cell, so that marks stand out. On a board that is won,
# PICTURE lets the mines stand out instead.
MUTED, PICTURE = 1 << 20, 1 << 21
# A cell that is changing has so many of these frames to go, in the bits from PHASE up.
PHASES, PHASE = 6, 22


def accent(tiles: Tiles, cells: Iterable[Cell | None], bit: int) -> Tiles:
    """Changes the tiles in place, and returns them."""
    for cell in cells:
        if cell is not None:
            tiles[cell] |= bit
    return tiles


def under_notes(tiles: Tiles, notes: Annotations) -> Tiles:
    """Makes room for the signs, and shows which flags a reason does not rest on."""
    if not any(note.sign for note in notes.values()):
        return tiles
    tiles = tiles.copy()
    for cell, note in notes.items():
        face = tiles[cell] & FACE
        if face >= PAPER_BLANK:
            signed = {Sign.SAFE: PAPER_SAFE, Sign.MINE: PAPER_MINE, None: face}
            tiles[cell] = signed.get(note.sign, PAPER_BLANK)
        elif face == FLAG_FACE and note.sign in (Sign.SAFE, Sign.WRONG_FLAG):
            tiles[cell] = WRONG_FLAG
        elif face == FLAG_FACE and note.sign is not Sign.MINE:
            tiles[cell] = RAISED if note.sign else QUESTION_FACE
        elif note.sign and (face == QUESTION_FACE or face >= CHANCE):
            tiles[cell] = RAISED
    return tiles


def game_tiles(state: GameState, pressed: Iterable[Cell] = ()) -> Tiles:
    board, flagged = state.board, state.marks == FLAG
    tiles = np.where(state.opened, board.counts, RAISED).astype(np.int32)
    tiles[state.marks == QUESTION] = QUESTION_FACE
    tiles[flagged] = FLAG_FACE
    if state.outcome is Outcome.WON:
        tiles[board.mines] = FLAG_FACE
    elif state.outcome is Outcome.LOST:
        tiles[board.mines & ~flagged] = MINE_FACE
        tiles[flagged & ~board.mines] = WRONG_FLAG
    for cell in state.hit:
        tiles[cell] = HIT
    for cell in pressed:
        tiles[cell] = PRESSED
    if board.start is not None and tiles[board.start] == RAISED and not state.over:
        tiles[board.start] |= START
    return tiles


def with_mines(tiles: Tiles, board: MineBoard, counts: bool = True) -> Tiles:
    """Shows faintly the mine, or else the count, that lies under each plain covered cell."""
    safe = tiles - RAISED + COUNT + board.counts if counts else tiles
    known = np.where(board.mines, tiles | PROVEN_MINE, safe)
    return np.where(tiles & FACE == RAISED, known, tiles).astype(np.int32)


def pencil_tiles(board: MineBoard, mines: Mask | None = None) -> Tiles:
    tiles = np.where(board.clues, board.counts.astype(np.int32) + PAPER_CLUE, PAPER_BLANK)
    return (tiles if mines is None else np.where(mines, PAPER_MINE, tiles)).astype(np.int32)


def design_tiles(board: MineBoard) -> Tiles:
    if board.pencil:
        return pencil_tiles(board, board.mines)
    tiles = np.where(GameState.begin(board).opened, board.counts, COUNT + board.counts)
    return accent(np.where(board.mines, PAINTED_MINE, tiles).astype(np.int32), [board.start], START)


def position_tiles(position: Position, flags: Mask | None = None) -> Tiles:
    covered = np.where(position.cells == FLAGGED if flags is None else flags, FLAG_FACE, RAISED)
    return np.where(position.covered, covered, position.cells).astype(np.int32)


def with_chances(tiles: Tiles, analysis: "Analysis") -> Tiles:
    """Writes the chance of a mine on each plain covered cell, and crosses out impossible flags."""
    position, chances = analysis.position, analysis.chances
    by_number = position.geometry.touching.beside(position.cells >= 0)
    shown: Mask = ((tiles == RAISED) | (tiles == QUESTION_FACE)) & ~np.isnan(chances)
    chance = chances[shown]
    faces = CHANCE + np.rint(100 * chance).astype(np.int32)
    faces[(chance > 0) & (chance < 0.01)] = NEARLY_SAFE
    faces[(chance > 0.99) & (chance < 1)] = NEARLY_MINE
    uncertain = (chance > 0) & (chance < 1)
    faces[uncertain & ~by_number[shown]] |= REMOTE
    faces[uncertain & analysis.rough[shown]] |= ESTIMATE
    result = np.where((tiles == FLAG_FACE) & (chances == 0), WRONG_FLAG, tiles).astype(np.int32)
    result[shown] = faces
    return result


def stuck_place(geometry: Geometry, stuck: Mask, opened: Mask) -> Mask:
    """Finds where logic stops: undecided cells beside numbers, and areas that none touches."""
    edge, areas = stuck & geometry.touching.beside(opened), geometry.touching.areas(stuck)
    return edge | (stuck & ~np.isin(areas, areas[edge]))


def chance_text(face: int) -> str:
    return {NEARLY_SAFE: "<1", NEARLY_MINE: ">99"}.get(face, str(face - CHANCE))


def tile_text(tile: int) -> str:
    """Gives one character for the cell, as in a plain grid."""
    face = tile & FACE
    if face < RAISED or COUNT <= face < CHANCE:
        return str(face % COUNT)
    if face >= PAPER_CLUE:
        return str(face - PAPER_CLUE)
    if face in (MINE_FACE, HIT, PAINTED_MINE, PAPER_MINE):
        return "*"
    return {FLAG_FACE: "F", WRONG_FLAG: "X", QUESTION_FACE: "?", PAPER_SAFE: "."}.get(face, "")


_FACE_NAMES = {
    0: tr_later("open, empty"),
    RAISED: tr_later("covered"),
    PRESSED: tr_later("covered"),
    HOLE_FACE: tr_later("hole"),
    QUEUED: tr_later("in the queue"),
    FLAG_FACE: tr_later("flag"),
    QUESTION_FACE: tr_later("question mark"),
    MINE_FACE: tr_later("mine"),
    PAINTED_MINE: tr_later("mine"),
    HIT: tr_later("mine that was hit"),
    WRONG_FLAG: tr_later("wrong flag"),
    PAPER_BLANK: tr_later("blank"),
    PAPER_SAFE: tr_later("marked safe"),
    PAPER_MINE: tr_later("mine"),
}
_ACCENT_NAMES = {
    START: tr_later("start"),
    FAIR_START: tr_later("fair start"),
    STUCK: tr_later("logic cannot decide it"),
    CLUE: tr_later("highlighted"),
    SAFE_PICK: tr_later("proven safe"),
    ESTIMATE: tr_later("estimate"),
    PROVEN_MINE: tr_later("proven to be a mine"),
    AT_ODDS: tr_later("contradictory"),
    COSTLY: tr_later("a costly click"),
    BETTER: tr_later("a better click"),
}


def describe(tile: int) -> str:
    """Words what a screen reader says."""
    face = tile & FACE
    if face in _FACE_NAMES:
        name = tr(_FACE_NAMES[face])
    elif face >= PAPER_CLUE:
        name = tr_count("clue, {n} mine around", "clue, {n} mines around", face - PAPER_CLUE)
    elif face >= CHANCE:
        name = tr("covered, {chance}% chance of a mine").format(chance=chance_text(face))
    elif face >= COUNT:
        name = tr_count("covered, {n} mine around", "covered, {n} mines around", face - COUNT)
    else:
        name = tr_count("open, {n} mine around", "open, {n} mines around", face)
    return ", ".join([name, *(tr(text) for bit, text in _ACCENT_NAMES.items() if tile & bit)])
