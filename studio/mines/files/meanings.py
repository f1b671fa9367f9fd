"""Tries every meaning that the signs of a grid can have in Minesweeper, and lets the rules choose.

A meaning has faults where it breaks the rules, and flaws where it shows what games seldom do.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from enum import StrEnum
from itertools import product
from string import ascii_letters
from typing import NamedTuple

import numpy as np

from studio.base.text import tr, tr_later
from studio.board.geometry import Tiling
from studio.board.grid import Grid, Shape
from studio.files.errors import FormatError, quoted
from studio.files.grid.labels import Sheet
from studio.files.grid.margins import Total
from studio.files.marks import HOLE_MARK, LISTED_HOLE, MINE_MARKS, shade_of
from studio.files.source import plain_forms
from studio.mines.board import COVERED, FLAGGED, HOLE, Position


class Role(StrEnum):
    """What a sign can stand for. The values are public."""

    COVERED = "covered"
    ZERO = "zero"
    FLAG = "flag"
    MINE = "mine"
    SAFE = "safe"
    HOLE = "hole"


Roles = dict[str, Role]
POSITION_ROLES = Role.COVERED, Role.ZERO, Role.FLAG, Role.HOLE
BOARD_ROLES = Role.MINE, Role.SAFE, Role.HOLE

_SPACE = "space"
_CHOICE = re.compile(rf"\s*({'|'.join(Role)})=([^\s,]+)\s*")
_PHRASES = {
    Role.COVERED: tr_later("{sign} is covered"),
    Role.ZERO: tr_later("{sign} is 0"),
    Role.FLAG: tr_later("{sign} is a flag"),
    Role.MINE: tr_later("{sign} is a mine"),
    Role.SAFE: tr_later("{sign} is safe"),
    Role.HOLE: tr_later("{sign} is a hole"),
}

# A board's cells, where they are no numbers.
MINED, UNNUMBERED = -1, -2
_VALUES = dict(zip(Role, (COVERED, 0, FLAGGED, MINED, UNNUMBERED, HOLE), strict=True))
NUMBERS = {str(number): number for number in range(9)}
_LARGE_NUMBERS = NUMBERS | {"9": 9, "10": 10, "11": 11, "12": 12, "a": 10, "b": 11, "c": 12}
# Stands for all the letters that each name one covered cell.
LETTERS = "a-z"
# The signs that the studio writes, which go without saying.
OWN = {(".", Role.COVERED), ("F", Role.FLAG), (".", Role.SAFE), (HOLE_MARK, Role.HOLE)}
OWN |= {(LISTED_HOLE, Role.HOLE)} | {(mark, Role.MINE) for mark in MINE_MARKS}

# For each role the usual signs, and those seen now and then. ␣ is a space.
_HABITS = {
    Role.COVERED: (
        ". ? # x X H h U u ■ █ ▓ ▒ ░ ⬛ 🟦 🟩 ❓ ❔",
        "- _ ␣ * ~ + = @ % □ ◻ ◼ ▢ ☐ ⬜ 🔲 🔳 口 E C c o O -1 9 10 a-z",
    ),
    Role.ZERO: ("0 ␣ .", "_ - / o O B b Z z E e □ ◻ ▫ ⬜ 空"),
    Role.FLAG: ("F f ! P 🚩 ⚑ ⚐ ⛳ 🏴 旗", "* M m x X @ > ^ # B 💣 💥 雷 -2 11"),
    Role.MINE: ("* -1 💣 💥 M m 雷 ● ✱ ☼ ¤ true True TRUE", "x X # @ B b F o O 9 ■"),
    Role.SAFE: (". ␣ false False FALSE", "_ - + 0 o O E e □ ⬜"),
    Role.HOLE: (f"# {LISTED_HOLE}", HOLE_MARK),
}
USUAL, OCCASIONAL, UNHEARD_OF = range(3)
_RARITY = {
    (sign.replace("␣", " "), role): rarity
    for role, tiers in _HABITS.items()
    for rarity, signs in enumerate(tiers)
    for sign in signs.split()
}

_FIXED = {LETTERS: Role.COVERED, LISTED_HOLE: Role.HOLE}
_MOST_SIGNS = 5
# Of 360 published puzzles, none has more than half of its clues in one area.
_TOGETHER_IN_A_GAME = 2 / 3
# The first boards of a pack speak for all of it.
_MOST_BOARDS, _MOST_CELLS = 6, 20_000
# Beyond this, counting each number's neighbors is test enough.
_MOST_CELLS_SOLVED = 2_500


class Meaning(NamedTuple):
    roles: Roles
    is_position: bool
    # How many numbers it was tested on, and how many of them break the rules.
    numbers: int
    faults: int
    flaws: int

    @property
    def is_own(self) -> bool:
        return OWN.issuperset(self.roles.items())

    @property
    def rarities(self) -> list[int]:
        return [_RARITY.get(pair, UNHEARD_OF) for pair in self.roles.items()]


def meanings_of(sheet: Sheet, only: tuple[Role, ...] = ()) -> list[Meaning]:
    """Returns those that the user's choice of signs leaves, best first. `only` can leave just the
    roles of a position, or of a board."""
    source = sheet.source
    letters = set() if only == BOARD_ROLES else _naming_letters(sheet)
    signs = sorted(sheet.labels - numbers_of(sheet).keys() - letters) + [LETTERS] * bool(letters)
    # Beside nothing but mines, 0 marks a safe cell and counts nothing.
    if len(sheet.labels) == 2 and "0" in sheet.labels and signs not in ([], ["."], [" "]):
        signs.append("0")
    are_colors = all(map(shade_of, signs)) and sheet.labels.isdisjoint(NUMBERS)
    if not signs or len(signs) > _MOST_SIGNS or (are_colors and not source.named_game):
        return []
    tester, fixed = _Tester(sheet, signs), parse_roles(source.signs) | _FIXED

    def may_mean(sign: str, role: Role) -> bool:
        if sign in fixed:
            return role is fixed[sign]
        if sign == "?" and not source.signs:
            return role is not Role.MINE and role is not Role.HOLE
        return role is not Role.HOLE or sign == HOLE_MARK or (sign == "#" and not source.signs)

    found = []
    for kind in (only,) if only else (POSITION_ROLES, BOARD_ROLES):
        for choice in product(*([r for r in kind if may_mean(sign, r)] for sign in signs)):
            roles = dict(zip(signs, choice, strict=True))
            if meaning := tester.position(roles) if kind is POSITION_ROLES else tester.board(roles):
                found.append(meaning)

    def rank(meaning: Meaning) -> tuple[object, ...]:
        # Whoever gives a total apart from the file has a position in mind.
        goes_first = not meaning.is_position and source.mines is None
        is_own_position = meaning.roles == {".": Role.COVERED, "F": Role.FLAG}
        order = not is_own_position, not goes_first, not meaning.is_position
        rarity = sum(meaning.rarities), Role.HOLE in meaning.roles.values()
        # One slip in a grid of counts is to be reported, and not explained away.
        is_slip = meaning.is_own and goes_first and meaning.faults == 1 and not tester.has_total
        # If nothing fits, the studio's own signs say which cell is wrong.
        faults = meaning.faults and (1 if meaning.is_own and goes_first else 1 + meaning.faults)
        return 0 if is_slip else faults, meaning.flaws, order, rarity

    return sorted(found, key=rank)


def numbers_of(sheet: Sheet) -> dict[str, int]:
    """Returns the labels that are numbers. Where cells touch at most eight others, 9 is a sign."""
    most = (len(tiling.geometry((1, 1)).touching.on_plane((0, 0))) for tiling in sheet.tilings)
    return NUMBERS if max(most, default=0) <= 8 else _LARGE_NUMBERS


def _naming_letters(sheet: Sheet) -> set[str]:
    """Finds letters such as a, b, c that each occur once. As colors, letters would follow a 9."""
    labels, drafts = sheet.labels, sheet.drafts[:_MOST_BOARDS]
    letters = (labels & set(ascii_letters)) - {*parse_roles(sheet.source.signs), *numbers_of(sheet)}
    once = {letter for letter in letters if all(d.cells.count(letter) < 2 for d in drafts)}
    names = once - {"F", "f"}
    following = {chr(ord(letter) + 1) for letter in names}
    if "9" in labels or labels.isdisjoint(NUMBERS) or names.isdisjoint(following):
        return set()
    # F is a flag, unless it is next in line.
    return names | (once & following)


def _are_usual(signs: set[str], role: Role) -> bool:
    return all(_RARITY.get((sign, role)) == USUAL for sign in signs)


def values_of(sheet: Sheet, roles: Roles) -> dict[str, int]:
    """Returns the cell that each label stands for."""
    values = numbers_of(sheet) | {sign: _VALUES[role] for sign, role in roles.items()}
    return values | dict.fromkeys(_naming_letters(sheet) if LETTERS in roles else (), COVERED)


def cell_values(sheet: Sheet, values: Mapping[str, int]) -> dict[int, int]:
    """Returns what `Draft.grid` takes, or names the first label that has no value."""
    for character in sorted(sheet.characters):
        if sheet.label(character) not in values:
            raise sheet.wrong_cell(character, tr("{label} at {cell} is not a Minesweeper cell"))
    return {ord(c): values[sheet.label(c)] % 256 for c in sheet.characters}


class _Tester:
    """Tests meanings on the first grids of a sheet. Unless the user has chosen signs, it drops
    those that nobody would write."""

    def __init__(self, sheet: Sheet, signs: list[str]) -> None:
        self._sheet, self._is_chosen = sheet, sheet.source.signs is not None
        most = min(_MOST_BOARDS, 1 + _MOST_CELLS // len(sheet.drafts[0].cells))
        self._drafts = sheet.drafts[:most]
        cells = "".join(draft.cells for draft in self._drafts)
        self._counts = Counter({sheet.label(c): cells.count(c) for c in sheet.characters})
        self._numbers = sum(self._counts[label] for label in numbers_of(sheet).keys() - signs)
        self._totals: dict[tuple[bytes, Shape], range] = {}
        self.has_total = sheet.source.mines is None and any(d.total for d in self._drafts)

    def _grids(self, roles: Roles) -> Iterator[tuple[Grid, Tiling, Total | None]]:
        values = cell_values(self._sheet, values_of(self._sheet, roles))
        for draft in self._drafts:
            self._sheet.source.job.check()
            yield draft.grid(values), draft.tiling, draft.total if self.has_total else None

    def board(self, roles: Roles) -> Meaning | None:
        mines, safe, holes = ({s for s in roles if roles[s] is role} for role in BOARD_ROLES)
        is_own = OWN.issuperset(roles.items())
        is_simple = len(mines) == 1 >= len(safe) and " " not in mines
        is_thinkable = is_simple or (is_own and bool(mines or not self._numbers))
        is_thinkable &= "#" not in holes and bool(safe or self._numbers or HOLE_MARK not in holes)
        if not (self._is_chosen or is_thinkable):
            return None
        faults, unnumbered, wrong_total = 0, False, False
        for cells, tiling, total in self._grids(roles):
            counts = tiling.geometry(cells.shape).touching.count(mined := cells == MINED)
            faults += int(((cells >= 0) & (cells != counts)).sum())
            unnumbered |= bool(self._numbers and counts[cells == UNNUMBERED].any())
            if total and not total.may_be_size:
                wrong_total |= total.counts_down or total.mines != mined.sum()
        # Without numbers, nothing else tells the mines from the safe cells.
        share = sum(self._counts[sign] for sign in mines) / self._counts.total()
        is_crowded = not self._numbers and share > 0.4 and not _are_usual(mines, Role.MINE)
        flaws = wrong_total + (unnumbered and not is_own) + is_crowded
        # Beside numbers _ is more often covered than a hole, and beside a 0 it is hardly another.
        flaws += bool(self._numbers and HOLE_MARK in (holes | safe if self._counts["0"] else holes))
        return self._meaning(roles, False, faults, flaws, unnumbered and " " in safe)

    def position(self, roles: Roles) -> Meaning | None:
        covered, zeros, flags, holes = ({s for s in roles if roles[s] is r} for r in POSITION_ROLES)
        # A question mark, or a sign that occurs once, points to one of the covered cells.
        pointers = {sign for sign in covered if sign == "?" or self._counts[sign] == 1}
        usual_flags = _are_usual(flags, Role.FLAG)
        is_thinkable = (
            len(covered - pointers - {LETTERS}) < 2
            and " " not in flags | (covered if len(covered) > 1 else set())
            and (zeros == {"0"} if "0" in roles else len(zeros) + ("0" in self._sheet.labels) < 2)
            and bool(covered or (flags and not zeros))
            and ("#" not in holes or (len(roles) == 2 and covered <= {".", "-"}))
            and (self._numbers or (len(covered) < 2 and zeros <= {"0"} and usual_flags))
        )
        if not (self._is_chosen or is_thinkable):
            return None
        faults, unspread, wrong_total, wrong_flags, is_played = 0, False, False, False, False
        for cells, tiling, total in self._grids(roles):
            flagged, count = cells == FLAGGED, tiling.geometry(cells.shape).touching.count
            around = count(flagged | (cells == COVERED))
            faults += int((cells > around).sum())
            unspread |= bool(around[cells == 0].any())
            wrong_flags |= bool(((cells >= 0) & (count(flagged) > cells)).any())
            mines = None if total is None or total.counts_down else total.mines
            wrong_flags |= mines is not None and bool(flagged.sum() > mines)
            # Only among published clues does # mark a hole.
            is_played |= "#" in holes and not is_scattered(Position(cells, tiling=tiling))
            if not faults and cells.size <= _MOST_CELLS_SOLVED:
                totals = self._total_range(np.where(flagged, np.int8(COVERED), cells), tiling)
                faults += not totals
                wrong_total |= mines is not None and mines not in totals
        # In a game a zero opens its neighbors.
        flaws = wrong_total + wrong_flags + (unspread and bool(zeros - {"0"}))
        flaws += len(covered - {LETTERS}) > 1
        # A player may misplace a flag, but that is no ground to take a rare sign for one.
        is_forced = is_played or (wrong_flags and not usual_flags) or (unspread and " " in zeros)
        return self._meaning(roles, True, faults, flaws, is_forced)

    def _total_range(self, cells: Grid, tiling: Tiling) -> range:
        from studio.mines.logic import total_range

        if (key := (cells.tobytes(), cells.shape)) not in self._totals:
            self._totals[key] = total_range(Position(cells, tiling=tiling), self._sheet.source.job)
        return self._totals[key]

    def _meaning(
        self, roles: Roles, is_position: bool, faults: int, flaws: int, is_forced: bool
    ) -> Meaning | None:
        unheard_of = len(roles.items() - _RARITY.keys())
        meaning = Meaning(roles, is_position, self._numbers, faults, flaws + bool(unheard_of))
        is_far = unheard_of > 2 or meaning.flaws > 1 + (not unheard_of and self.has_total)
        is_sound = not is_forced and (meaning.is_own or not is_far)
        return meaning if is_sound or self._is_chosen else None


def is_scattered(position: Position) -> bool:
    """Tells whether the numbers lie as clues do. In a game, zeros spread and numbers touch."""
    covered, geometry = position.covered, position.geometry
    if geometry.touching.beside(covered)[position.cells == 0].any():
        return True
    sizes = np.bincount(geometry.sides.areas(position.opened)[position.opened])
    return bool(sizes.size and sizes.max() <= _TOGETHER_IN_A_GAME * sizes.sum())


def parse_roles(text: str | None) -> Roles:
    """Reads a choice such as "covered=x,zero=space"."""
    roles = {}
    for part in () if text is None else plain_forms(text).split(","):
        if not (choice := _CHOICE.fullmatch(part)):
            cause = tr("expected signs such as covered=x,zero=. with the words {roles}, not {text}")
            raise FormatError(cause, roles=", ".join(Role), text=quoted(part))
        roles[" " if choice[2] == _SPACE else choice[2]] = Role(choice[1])
    if not any(set(roles.values()) <= set(kind) for kind in (POSITION_ROLES, BOARD_ROLES)):
        raise FormatError(tr("mine and safe are signs of a board, and go with no other"))
    return roles


def as_option(roles: Roles) -> str:
    return ",".join(f"{role}={_SPACE if sign == ' ' else sign}" for sign, role in _in_order(roles))


def in_words(roles: Roles) -> str:
    return tr(", ").join(
        tr(_PHRASES[role]).format(sign=tr("a space") if sign == " " else quoted(sign))
        for sign, role in _in_order(roles)
    )


def _in_order(roles: Roles) -> list[tuple[str, Role]]:
    return sorted(roles.items(), key=lambda pair: list(Role).index(pair[1]))
