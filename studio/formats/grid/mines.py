"""Whether a sheet is Minesweeper, and the boards or positions that it then holds."""

from collections.abc import Mapping, Sequence

from studio.common.grid import Grid, cell_name, cells_of
from studio.common.text import tr, tr_count
from studio.formats.errors import FormatError, at_line, located
from studio.formats.grid.labels import Sheet
from studio.formats.grid.meanings import (
    LETTERS,
    MANY_NUMBERS,
    MINE_MARKS,
    NUMBERS,
    UNHEARD_OF,
    Meaning,
    meanings_of,
    naming_letters,
)
from studio.formats.grid.rows import is_integer
from studio.formats.text.marks import HOLE_MARK
from studio.formats.text.roles import BOARD_ROLES, POSITION_ROLES, Role, as_option, in_words
from studio.mines.board import COVERED, FLAGGED, MineBoard, MinePuzzle, Position, PositionPuzzle

_MINE, _UNNUMBERED = -1, -2
_VALUES = {
    Role.COVERED: COVERED,
    Role.ZERO: 0,
    Role.FLAG: FLAGGED,
    Role.MINE: _MINE,
    Role.SAFE: _UNNUMBERED,
}
_COUNTS = {**NUMBERS, **dict.fromkeys(MINE_MARKS, _MINE), ".": _UNNUMBERED}
_BITS = {"0": _UNNUMBERED, "1": _MINE}
POSITION_VALUES = {**NUMBERS, ".": COVERED, "F": FLAGGED}

_MOST_OFFERS, _TOO_ODD = 3, 9


def is_minesweeper(sheet: Sheet, best: Meaning) -> bool:
    """Whether the best meaning is good enough to be taken unasked, in place of colors."""
    signs = best.roles.keys()
    if sheet.source.wants_mines or (best.is_own and signs != {"F"}):
        return True
    if best.oddness >= _TOO_ODD:
        return False
    has_total = sheet.drafts[0].total is not None
    if not best.numbers:
        is_blank = best.habits == [0] and not "".join(signs).isalnum()
        is_blank &= min(sheet.drafts[0].shape) > 2
        return is_blank or best.oddness <= 2 or (has_total and UNHEARD_OF not in best.habits)
    if best.faults:
        # A mistyped number, in what has every other mark of a game.
        return best.oddness < 2 and _is_slip(best)
    has_blank_row = sheet.drafts[0].cells.startswith(" " * sheet.drafts[0].shape[1])
    return has_total or has_blank_row or best.numbers >= MANY_NUMBERS or not _may_be_colors(best)


def _may_be_colors(best: Meaning) -> bool:
    """These are colors and holes as often as signs, so only the rules can speak for them."""
    are_plain = all(sign in (HOLE_MARK, " ") or sign.isdigit() for sign in best.roles)
    return are_plain or UNHEARD_OF in best.habits or LETTERS in best.roles


def _is_slip(best: Meaning) -> bool:
    return not _may_be_colors(best) and MANY_NUMBERS * best.faults <= best.numbers


def may_be_minesweeper(best: Meaning) -> bool:
    """Whether to offer it beside the colors."""
    if best.numbers:
        return LETTERS in best.roles or _is_slip(best) or 15 * best.faults <= best.numbers
    signs = best.roles.keys()
    are_colors = all(map(is_integer, signs)) or signs <= {*"abAB_"}
    return len(signs) == 2 and not are_colors and best.oddness <= 2 * UNHEARD_OF


def minesweeper_puzzles(
    sheet: Sheet, meanings: Sequence[Meaning], may_be_flood: bool = False
) -> Sequence[MinePuzzle | PositionPuzzle]:
    """Takes the first meaning, says which it is, and offers the others."""
    source, best = sheet.source, meanings[0]
    taken = tr("a Minesweeper position") if best.is_position else tr("a Minesweeper board")
    if rivals := _rivals(meanings) if source.signs is None else []:
        taken = _described(best)
    elif not (best.is_own or source.signs == best.roles):
        source.note(tr("Read as {meaning}.").format(meaning=_described(best)))
    for rival in rivals:
        source.offer(taken, _described(rival), {"signs": as_option(rival.roles)})
    if may_be_flood and source.game is None and source.found.game is None:
        source.offer(taken, tr("Flood-it"), {"game": "flood"})
    values = NUMBERS | {sign: _VALUES[role] for sign, role in best.roles.items()}
    if LETTERS in best.roles:
        values |= dict.fromkeys(naming_letters(sheet), COVERED)
    if not best.is_position:
        return _boards(sheet, values)
    if best.faults and not best.is_own:
        source.note(tr("No layout of mines fits the numbers: one may be mistyped."))
    return _positions(sheet, values)


def mine_puzzles(sheet: Sheet, any_signs: bool = True) -> Sequence[MinePuzzle | PositionPuzzle]:
    """For a format that holds only boards."""
    meanings = meanings_of(sheet, BOARD_ROLES) if any_signs else []
    if sheet.source.format is None:
        meanings = [meaning for meaning in meanings if UNHEARD_OF not in meaning.habits]
    if meanings and (meanings[0].is_own or not meanings[0].faults):
        return minesweeper_puzzles(sheet, meanings)
    return _boards(sheet, _BITS if sheet.labels <= _BITS.keys() else _COUNTS)


def position_puzzles(sheet: Sheet) -> Sequence[MinePuzzle | PositionPuzzle]:
    """For a format that holds only positions."""
    meanings = meanings_of(sheet, POSITION_ROLES)
    return minesweeper_puzzles(sheet, meanings) if meanings else _positions(sheet, POSITION_VALUES)


def _described(meaning: Meaning) -> str:
    if meaning.is_position:
        return tr("a position in which {signs}").format(signs=in_words(meaning.roles))
    return tr("a board in which {signs}").format(signs=in_words(meaning.roles))


def _rivals(meanings: Sequence[Meaning]) -> list[Meaning]:
    """The others that obey the rules, without those that only swap flags and covered cells."""
    best = meanings[0]
    limit = best.rank + (2 if best.is_own else 8)
    distinct: dict[object, Meaning] = {}
    for meaning in meanings:
        is_far = meaning.faults or (best.is_own and UNHEARD_OF in meaning.habits)
        if meaning is best or (meaning.rank <= limit and not is_far):
            key = meaning.is_position, meaning.signs_for(Role.ZERO), meaning.signs_for(Role.MINE)
            distinct.setdefault(key, meaning)
    return list(distinct.values())[1 : 1 + _MOST_OFFERS]


def cell_values(sheet: Sheet, meanings: Mapping[str, int]) -> dict[int, int]:
    for character in sorted(sheet.characters):
        if sheet.label(character) not in meanings:
            raise sheet.wrong_cell(character, tr("{label} at {cell} is not a Minesweeper cell"))
    return {ord(c): meanings[sheet.label(c)] % 256 for c in sheet.characters}


def _boards(sheet: Sheet, meanings: Mapping[str, int]) -> list[MinePuzzle]:
    values = cell_values(sheet, meanings)
    numbered = any(value in NUMBERS.values() for value in values.values())
    puzzles = []
    for draft in sheet.each():
        grid = draft.grid(values)
        with located(draft.line):
            board = MineBoard.from_mines(grid == _MINE, draft.start)
            if numbered:
                check_counts(grid, board, draft.row_lines)
        puzzles.append(MinePuzzle(board, draft.title))
    return puzzles


def _positions(sheet: Sheet, meanings: Mapping[str, int]) -> list[MinePuzzle | PositionPuzzle]:
    from studio.formats.foreign.clues import ClueGrid, clue_puzzles, is_scattered

    values, grids = cell_values(sheet, meanings), []
    # Among published clues, # beside another sign for the empty cells is a hole.
    unknown = {sign for sign in sheet.labels if meanings[sign] < 0}
    has_hashes = sheet.source.signs is None and unknown in ({"#", "-"}, {"#", "."})
    for draft in sheet.each():
        cells, total = draft.grid(values), draft.total
        if has_hashes and is_scattered(Position(cells)):
            cause = tr('"#" seems to mark holes, and a Minesweeper board cannot have any')
            raise FormatError(cause, at_line(draft.line))
        if total is not None and draft.counts_down:
            total += int((cells == FLAGGED).sum())
        grids.append(ClueGrid(cells, total, draft.title))
    return list(clue_puzzles(sheet.source, grids, typed=True))


def check_counts(grid: Grid, board: MineBoard, row_lines: Sequence[int] = ()) -> None:
    wrong = (grid >= 0) & (grid != board.counts)
    if wrong.any():
        cell = cells_of(wrong)[0]
        raise FormatError(
            tr_count(
                "{cell} says {number}, but it touches {n} mine",
                "{cell} says {number}, but it touches {n} mines",
                int(board.counts[cell]),
                cell=cell_name(cell),
                number=grid[cell],
            ),
            at_line(row_lines[cell[0]]) if row_lines else "",
        )
