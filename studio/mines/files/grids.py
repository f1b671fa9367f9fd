"""Reads the labels of a sheet as Minesweeper boards, positions or pencil puzzles."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from studio.base.text import tr, tr_count
from studio.board.geometry import SQUARES, Tiling
from studio.board.grid import Grid, Mask, cell_name, cells_of
from studio.board.puzzle import Puzzle
from studio.files.errors import FormatError, located, quoted
from studio.files.grid.labels import Evidence, Sense, Sheet
from studio.files.grid.plain import headed, rows_text, sheet_of
from studio.files.grid.splitting import is_integer, is_word
from studio.files.marks import HOLE_MARK, MINE_MARKS, Marks
from studio.files.source import Source, used_up
from studio.mines.board import COVERED, FLAGGED, MineBoard, MinePuzzle, Position, PositionPuzzle
from studio.mines.files import meanings
from studio.mines.files.meanings import MINED, Meaning, Role, Roles, as_option, numbers_of

_COUNTS = {**dict.fromkeys(MINE_MARKS, MINED), ".": meanings.UNNUMBERED, HOLE_MARK: MineBoard.hole}
_BITS, _BIT_MARKS = {"0": meanings.UNNUMBERED, "1": MINED}, Marks("010")

# Signs that are no colors.
_TELLTALE = MINE_MARKS | {*".?-!🚩"}
_NAMES_MINES = re.compile(r"\bmines?\b|雷", re.IGNORECASE)
# So many numbers hardly fit a meaning by chance.
_MANY_NUMBERS = 6
_MOST_OFFERS = 3


def view_signs(covered: str, flags: str) -> dict[str, int]:
    """Returns the cell for each sign of a position."""
    return meanings.NUMBERS | dict.fromkeys(covered, COVERED) | dict.fromkeys(flags, FLAGGED)


def read_boards(source: Source) -> Sequence[Puzzle]:
    return mine_puzzles(sheet_of(source))


def sense(sheet: Sheet) -> Sense:
    source = sheet.source
    only = meanings.POSITION_ROLES if source.format == "position" else ()
    is_stated = source.found.kind and not (source.signs or only)
    ranked = [] if is_stated else meanings.meanings_of(sheet, only)
    if not ranked or (evidence := _evidence(sheet, ranked[0])) is None:
        return Sense(tr("Minesweeper"), _evidence_of_signs(sheet), lambda: _in_own_signs(sheet))
    best, rivals = ranked[0], _rivals(ranked) if source.signs is None else []
    label = tr("a Minesweeper position") if best.is_position else tr("a Minesweeper board")
    is_sure = not best.faults and best.numbers >= 2 * _MANY_NUMBERS
    is_sure |= best.is_own and not best.is_position
    puzzles = partial(_puzzles, sheet, best, rivals)
    return Sense(label, evidence, puzzles, best.flaws, has_rivals=not is_sure)


def _evidence(sheet: Sheet, best: Meaning) -> Evidence | None:
    """Weighs the best meaning. Returns None if it breaks the rules too often to be worth a word."""
    source, first, signs = sheet.source, sheet.drafts[0], best.roles.keys()
    # These are colors and holes as often as signs, so only the rules can speak for them.
    may_be_colors = all(sign in (HOLE_MARK, " ") or sign.isdigit() for sign in signs)
    may_be_colors |= meanings.UNHEARD_OF in best.rarities or meanings.LETTERS in signs
    is_telltale = source.named_game is not None or not _TELLTALE.isdisjoint(signs)
    if best.faults:
        is_slip = _MANY_NUMBERS * best.faults <= best.numbers and not (best.flaws or may_be_colors)
        if " " not in signs and (is_slip or (best.is_own and is_telltale)):
            return Evidence.LIKELY
        if source.named_game:
            return Evidence.FAULTY
        is_near = meanings.LETTERS in signs or 15 * best.faults <= best.numbers
        return Evidence.POSSIBLE if is_near else None
    if best.numbers and signs <= MINE_MARKS and not best.is_position:
        return Evidence.CERTAIN
    if best.numbers:
        has_blank_row = first.cells.startswith(" " * first.shape[1])
        is_enough = best.numbers >= _MANY_NUMBERS or first.total is not None or has_blank_row
        is_proven = is_enough or not may_be_colors
    else:
        is_proven = len(signs) > 1 and not (may_be_colors or best.flaws)
        is_proven &= len(first.cells) > 8 or meanings.USUAL in best.rarities
    if is_proven or source.signs is not None:
        return Evidence.PROVEN
    is_blank = first.total is not None or (best.rarities == [meanings.USUAL] and first.shape[0] > 2)
    if is_telltale or (is_blank and len(signs) == 1 and not first.cells.isalnum()):
        return Evidence.LIKELY
    are_colors = all(map(is_integer, signs)) or signs <= {*"abAB_"} or len(signs) < 2
    is_named = _NAMES_MINES.search(source.text, 0, 2**16)
    return Evidence.POSSIBLE if best.numbers or is_named or not are_colors else Evidence.NONE


def _evidence_of_signs(sheet: Sheet) -> Evidence:
    """Weighs a sheet for which no meaning is sound."""
    labels, cells = sheet.labels, sheet.drafts[0].cells
    if labels <= _BITS.keys():
        return Evidence.PLAIN
    has_mines = not (labels.isdisjoint(MINE_MARKS) or any(map(is_word, labels)))
    # One stray sign among digits is a slip in a grid of colors.
    is_common = 5 * sum(map(cells.count, _TELLTALE)) > len(cells)
    is_faulty = has_mines or (is_common and len(labels - numbers_of(sheet).keys()) < 6)
    return Evidence.FAULTY if is_faulty else Evidence.NONE


def _rivals(ranked: Sequence[Meaning]) -> list[Meaning]:
    """Returns those that are about as good, and differ in more than the flags."""
    best = ranked[0]
    most_flaws = best.flaws + (not best.is_own)
    distinct: dict[object, Meaning] = {}
    for meaning in ranked:
        if meaning is best or (not meaning.faults and meaning.flaws <= most_flaws):
            roles = (Role.COVERED if role is Role.FLAG else role for role in meaning.roles.values())
            distinct.setdefault((meaning.is_position, *roles), meaning)
    others = list(distinct.values())[1:]
    # Beside the studio's own signs, only a rival that numbers speak for is worth a word.
    if best.is_own:
        others = [m for m in others if m.numbers and (best.is_position or m.is_own)]
    return others[:_MOST_OFFERS]


def _described(meaning: Meaning) -> str:
    position, board = tr("a position in which {signs}"), tr("a board in which {signs}")
    text = position if meaning.is_position else board
    return text.format(signs=meanings.in_words(meaning.roles))


def _puzzles(sheet: Sheet, best: Meaning, rivals: Sequence[Meaning] = ()) -> Sequence[Puzzle]:
    """Takes this meaning, says which it is, and offers the others."""
    source = sheet.source
    source.found.is_typed |= not best.is_own
    values = meanings.values_of(sheet, best.roles)
    if best.is_position and best.faults and not best.is_own:
        source.note(tr("No layout of mines fits the numbers: one may be mistyped."))
    if rivals or not (best.is_own or meanings.parse_roles(source.signs) == best.roles):
        source.found.meaning = _described(best)
    puzzles = _positions(sheet, values, best.roles) if best.is_position else _boards(sheet, values)
    for rival in rivals:
        source.offer(source.found.meaning, _described(rival), {"signs": as_option(rival.roles)})
    return puzzles


def mine_puzzles(sheet: Sheet, any_signs: bool = True) -> Sequence[Puzzle]:
    """Reads a format that holds only boards."""
    ranked = meanings.meanings_of(sheet, meanings.BOARD_ROLES) if any_signs else []
    if sheet.source.format is None:
        ranked = [meaning for meaning in ranked if meanings.UNHEARD_OF not in meaning.rarities]
    if ranked and not ranked[0].faults:
        return _puzzles(sheet, ranked[0])
    return _boards(sheet, _BITS if sheet.labels <= _BITS.keys() else numbers_of(sheet) | _COUNTS)


def _in_own_signs(sheet: Sheet) -> Sequence[Puzzle]:
    """Reads digits alone, or names the signs that have no meaning."""
    source, signs = sheet.source, sheet.labels - numbers_of(sheet).keys()
    if len(signs - _COUNTS.keys() - {"F"}) > 1:
        cause = tr(
            "no meaning of the signs {signs} obeys the rules of Minesweeper; --signs can give one"
        )
        shown = tr(", ").join(map(quoted, sorted(signs)[:6]))
        raise FormatError(cause, sheet.drafts[0].line, signs=shown)
    wants_position = source.mines is not None or "position" in (source.format, source.found.kind)
    if (wants_position or "F" in signs) and signs.isdisjoint(MINE_MARKS):
        values = numbers_of(sheet) | view_signs(".", "F") | {HOLE_MARK: Position.hole}
        return _positions(sheet, values, {".": Role.COVERED})
    return mine_puzzles(sheet, any_signs=False)


def _boards(sheet: Sheet, signs: Mapping[str, int]) -> list[MinePuzzle]:
    values = meanings.cell_values(sheet, signs)
    numbered = any(value < 128 for value in values.values())
    # A board's cells are 1 for a mine, and 0 for all others but its holes.
    kept = {MINED % 256: 1, MineBoard.hole % 256: MineBoard.hole % 256}
    layout = {character: kept.get(value, 0) for character, value in values.items()}
    puzzles = []
    for draft in used_up(sheet.drafts, sheet.source.job):
        with located(draft.line):
            board = MineBoard(draft.grid(layout), draft.start, tiling=draft.tiling)
            if numbered:
                check_counts(draft.grid(values), board, draft.row_lines)
        puzzles.append(MinePuzzle(board, draft.title))
    return puzzles


def _positions(sheet: Sheet, signs: Mapping[str, int], roles: Roles) -> Sequence[Puzzle]:
    source, values, grids = sheet.source, meanings.cell_values(sheet, signs), []
    # In a pack, what is said of the first total stands for the others.
    if (first := sheet.drafts[0].total) and first.line and source.mines is None:
        source.found.is_typed = True
        if first.counts_down:
            note = tr("Line {number} was taken as the mines left: {count}, besides the flags.")
        else:
            note = tr("Line {number} was taken as the number of mines: {count}.")
        source.note(note, number=first.line.number, count=first.mines)
    for draft in used_up(sheet.drafts, sheet.source.job):
        cells, total = draft.grid(values), draft.total
        flags = int((cells == FLAGGED).sum()) if total and total.counts_down else 0
        mines = total.mines + flags if total else None
        grids.append(ClueGrid(cells, mines, draft.title, tiling=draft.tiling))
    puzzles = list(clue_puzzles(source, grids, typed=True))
    if any(isinstance(puzzle, MinePuzzle) for puzzle in puzzles):
        taken = tr("a pencil puzzle in which {signs}").format(signs=meanings.in_words(roles))
        source.found.meaning = taken
        source.offer(taken, tr("a position"), {"format": "position"})
    return puzzles


def check_counts(grid: Grid, board: MineBoard, row_lines: Sequence[int] = ()) -> None:
    if (wrong := (grid >= 0) & (grid != board.counts)).any():
        cell = cells_of(wrong)[0]
        cause = tr_count(
            "{cell} says {number}, but it touches {n} mine",
            "{cell} says {number}, but it touches {n} mines",
            int(board.counts[cell]),
            cell=cell_name(cell),
            number=grid[cell],
        )
        raise FormatError(cause, row_lines[cell[0]] if row_lines else "")


def check_total(board: MineBoard, total: int) -> None:
    if board.total != total:
        cause = tr("the header gives {total} as the number of mines, but the board has {found}")
        raise FormatError(cause, total=total, found=board.total)


def write_counts(puzzles: Iterable[MinePuzzle]) -> Iterator[str]:
    for above, puzzle in headed(puzzles):
        rows = ([f"{count:2}" for count in row] for row in puzzle.board.counts.tolist())
        yield above + rows_text(rows, " ")


def write_bits(puzzles: Iterable[MinePuzzle]) -> Iterator[str]:
    for above, puzzle in headed(puzzles):
        yield above + rows_text(_BIT_MARKS.rows(puzzle.board.cells), " ")


# What one file may spend on proofs: enough for the largest board, and more as the file grows.
_FREE_WORK, _WORK_PER_BYTE, _MOST_WORK = 3_500_000, 40, 15_000_000
# In a long pack only the first totals are fitted to the numbers. Analysis fits them anyway.
_MOST_CELLS_FITTED = 10_000


class ClueGrid(NamedTuple):
    # Numbers, COVERED, FLAGGED and HOLE.
    cells: Grid
    total: int | None = None
    title: str = ""
    # Covered cells that are known to have no mine.
    safe: Mask | None = None
    tiling: Tiling = SQUARES


def clue_puzzles(
    source: Source, grids: Iterable[ClueGrid], *, typed: bool = False
) -> Iterator[MinePuzzle | PositionPuzzle]:
    """Yields a puzzle for each grid. A `typed` one stays a position if it looks like a game."""
    from studio.mines.logic import assume_total
    from studio.mines.logic.budget import Budget
    from studio.mines.pencil.uniqueness import NotUnique, Unproven, pencil_board

    work = min(_FREE_WORK + _WORK_PER_BYTE * len(source.data), _MOST_WORK)
    budget, fitted = Budget(work, source.job), 0
    for cells, total, title, safe, tiling in grids:
        source.job.check()
        total = total if source.mines is None else source.mines
        position = Position(cells, total=total or 0, total_assumed=total is None, tiling=tiling)
        is_game = typed and (FLAGGED in cells or not meanings.is_scattered(position))
        if not (is_game or source.format == "position"):
            try:
                board = pencil_board(position, safe=safe, budget=budget)
            except Unproven:
                if not typed:
                    source.note(tr("Clues that are too hard to check were read as a position."))
            except NotUnique:
                pass
            else:
                yield MinePuzzle(board, title)
                continue
        if total is None:
            fitted += cells.size
            position = assume_total(position, source.job, fitted <= _MOST_CELLS_FITTED)
            source.found.total_guessed = True
            guess = tr("The number of mines is not given, so {count} is a guess.")
            source.note(guess, count=position.total)
        yield PositionPuzzle(position, title, lacks_total=total is None)
