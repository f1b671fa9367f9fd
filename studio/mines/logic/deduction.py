"""Plays a board by logic alone, always with the simplest reasoning that gets further."""

from collections.abc import Collection, Iterable
from copy import copy
from enum import IntEnum
from typing import Self

import numpy as np

from studio.base.jobs import UNWATCHED, Job, Steps
from studio.base.text import tr, tr_later
from studio.board.grid import Mask, spots_in
from studio.mines.board import MineBoard
from studio.mines.logic.budget import DEFAULT_WORK, Budget
from studio.mines.logic.clues import Clue, Clues, telling_pairs
from studio.mines.logic.survey import Survey

# Any number of spots.
Some = Collection[int]

UNDECIDED, OPENED, FLAGGED, CLEARED = range(4)


class Reasoning(IntEnum):
    """What a deduction needs, from the easiest up."""

    NONE = 0
    ONE_NUMBER = 1
    TWO_NUMBERS = 2
    MANY_NUMBERS = 3
    MINE_TOTAL = 4

    @property
    def label(self) -> str:
        return tr(_LABELS[self])


_LABELS = (
    tr_later("None"),
    tr_later("One number at a time"),
    tr_later("Two numbers together"),
    tr_later("Several numbers together"),
    tr_later("Counting the mines left"),
)


class Deducer:
    """A game in progress, by spot. Its reasoning reads only the numbers of opened cells.

    On a pencil board a cell that is proven safe is CLEARED, and shows no number. So is a hole.
    """

    # How many single numbers make one conclusion.
    at_once = 1000

    def __init__(self, board: MineBoard, job: Job = UNWATCHED, work: int = DEFAULT_WORK) -> None:
        self.geometry, self._pencil = board.geometry, board.pencil
        self.job, self._work = job, work
        self._touching = self.geometry.touching.lists
        # Like the counts of `_lay`, it is a list since those index faster than bytes.
        self.state = list((~board.solid * np.int8(CLEARED)).tobytes())
        self._lay(board.mines)
        self.mines_left = board.total
        self.safe_left = self._safe_cells = int(np.count_nonzero(board.safe))
        self.hardest = Reasoning.NONE
        # False if the last attempt to get further met a group that was too large to count.
        self.exact = True
        self._ready: list[int] = []
        self._numbers: list[int] = []
        self._compared: Clues = {}

    def fork(self) -> Self:
        twin = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, bytearray | list | dict) and value is not self._touching:
                setattr(twin, name, value.copy())
        return twin

    @property
    def won(self) -> bool:
        """Whether all safe cells are open. A pencil game needs its mines marked too."""
        return not (self.safe_left or (self._pencil and self.mines_left))

    @property
    def progress(self) -> Steps:
        return Steps(self._safe_cells - self.safe_left, self._safe_cells)

    @property
    def quarter(self) -> int:
        """How many quarters of the safe cells are open, rounded down."""
        return 4 * self.progress.done // self._safe_cells

    def mask(self, state: int) -> Mask:
        mask: Mask = np.frombuffer(bytearray(self.state), np.uint8) == state
        return mask.reshape(self.geometry.shape)

    @property
    def mines(self) -> Mask:
        return np.frombuffer(self.is_mine, np.bool_).reshape(self.geometry.shape).copy()

    def frontier(self) -> Mask:
        """Finds the undecided cells that touch a number."""
        return self.mask(UNDECIDED) & self.geometry.touching.beside(self.mask(OPENED))

    def undecided(self) -> list[int]:
        return spots_in(self.mask(UNDECIDED))

    def clue(self, number: int) -> Clue:
        state, cells = self.state, []
        for spot in self._touching[number]:
            if not state[spot]:
                cells.append(spot)
        return frozenset(cells), self._need[number]

    def clues(self) -> Clues:
        need, spare, known, clues = self._need, self._spare, self._compared, {}
        for number in sorted(self._numbers):
            if left := need[number] + spare[number]:
                clue = known.get(number)
                clues[number] = clue if clue and len(clue[0]) == left else self.clue(number)
        self._numbers = list(clues)
        return clues

    def open(self, spots: Iterable[int], to: int = OPENED) -> None:
        """Opens safe cells, or marks them as CLEARED. Zeros spread, but not on a pencil board."""
        state, need, spare, ready = self.state, self._need, self._spare, self._ready
        waiting, touching, opens = list(spots), self._touching, not self._pencil
        while waiting:
            spot = waiting.pop()
            if state[spot]:
                continue
            state[spot] = to
            self.safe_left = left = self.safe_left - 1
            if not left % 2048:
                self.job.check()
            for other in touching[spot]:
                spare[other] = count = spare[other] - 1
                if not count and need[other] and state[other] == OPENED:
                    ready.append(other)
            if opens and not self.number[spot]:
                waiting += touching[spot]
            elif to == OPENED and (need[spot] or spare[spot]):
                self._numbers.append(spot)
                if not (need[spot] and spare[spot]):
                    ready.append(spot)

    def flag(self, spots: Iterable[int]) -> None:
        state, need, touching = self.state, self._need, self._touching
        for spot in spots:
            if state[spot]:
                continue
            state[spot] = FLAGGED
            self.mines_left -= 1
            for other in touching[spot]:
                need[other] = count = need[other] - 1
                if not count and state[other] == OPENED:
                    self._ready.append(other)

    def toggle(self, spot: int) -> None:
        """Adds or removes the mine of an undecided cell.

        What one or two numbers proved earlier stays proven: a single number leaves no undecided
        neighbor behind, and a pair only those that count toward both.
        """
        change = -1 if self.is_mine[spot] else 1
        self.is_mine[spot] += change
        self.mines_left += change
        self.safe_left -= change
        for other in self._touching[spot]:
            self.number[other] += change
            self._need[other] += change
            self._spare[other] -= change
            if self.state[other] == OPENED:
                self._compared.pop(other, None)
                self._ready.append(other)

    def shuffle_unseen(self, among: Mask, random: np.random.Generator) -> None:
        """Lays the mines that no number touches anew, which changes nothing that was proven."""
        mines, unseen = self.mines, among & self.mask(UNDECIDED) & ~self.frontier()
        mines[unseen] = random.permutation(mines[unseen])
        self._lay(mines)

    def _lay(self, mines: Mask) -> None:
        count, undecided = self.geometry.touching.count, self.mask(UNDECIDED)
        self.is_mine, self.number = bytearray(mines.tobytes()), bytearray(count(mines).tobytes())
        # Around each cell: the mines not yet flagged, and how many more cells are undecided.
        self._need = list(count(undecided & mines).tobytes())
        self._spare = list(count(undecided & ~mines).tobytes())

    def provable(self) -> tuple[set[int], set[int]]:
        """Finds all the safe cells and mines that follow from what shows now, with the total."""
        return self._by_total(self._survey(self.clues(), thorough=True))

    def advance(self, up_to: Reasoning = Reasoning.MINE_TOTAL) -> bool:
        """Plays until it has won, which it returns, or reasoning of this kind finds no more."""
        while True:
            self._use_single_numbers()
            if self.won:
                return True
            if up_to >= Reasoning.TWO_NUMBERS and self._use_pairs():
                continue
            if up_to < Reasoning.MANY_NUMBERS or not self._count_layouts(up_to):
                return False

    def conclude(self, kind: Reasoning, numbers: Some, safe: Some, mines: Some) -> None:
        if kind > self.hardest:
            self.hardest = kind
        if mines:
            self.flag(mines)
        if safe:
            self.open(safe, CLEARED if self._pencil else OPENED)

    def _use_single_numbers(self) -> None:
        state, need, spare, ready = self.state, self._need, self._spare, self._ready
        kind, touching, batch = Reasoning.ONE_NUMBER, self._touching, slice(-self.at_once, None)
        while ready and (self.safe_left or self._pencil):
            numbers: list[int] = []
            safe: list[int] = []
            mines: list[int] = []
            for number in ready[batch]:
                if (not need[number]) is not (not spare[number]):
                    numbers.append(number)
                    proven = mines if need[number] else safe
                    for spot in touching[number]:
                        if not state[spot]:
                            proven.append(spot)
            del ready[batch]
            if numbers:
                self.conclude(kind, numbers, safe, mines)

    def _use_pairs(self) -> bool:
        before, clues = self._compared, self.clues()
        self._compared = clues
        changed = [number for number, clue in clues.items() if before.get(number) is not clue]
        paced, found = Budget(0, self.job).paced(changed), False
        self.job.check()
        for pair, safe, mines in telling_pairs(paced, clues, self._touching):
            if not self.won:
                found = True
                self.conclude(Reasoning.TWO_NUMBERS, pair, safe, mines)
        return found

    def _survey(self, clues: Clues, thorough: bool) -> Survey:
        found = Survey(clues, self.geometry.cols, Budget(self._work, self.job), thorough)
        self.exact = not found.too_hard
        return found

    def _count_layouts(self, up_to: Reasoning) -> bool:
        clues = self._compared
        # A hard group is often broken up by what the easy ones prove, so it waits its turn.
        for thorough in (False, True):
            if self._use_groups(found := self._survey(clues, thorough), clues):
                return True
            if self.exact:
                break
        safe, mines = self._by_total(found) if up_to is Reasoning.MINE_TOTAL else ((), ())
        if safe or mines:
            self.conclude(Reasoning.MINE_TOTAL, clues, sorted(safe), sorted(mines))
        return bool(safe or mines)

    def _use_groups(self, found: Survey, clues: Clues) -> bool:
        groups = zip(found.groups, found.counted, strict=True)
        proofs = [(group, *counts.decided()) for group, counts in groups]
        if found.safe or found.mines:
            proofs = [(clues, sorted(found.safe), sorted(found.mines))]
        proofs = [proof for proof in proofs if proof[1] or proof[2]]
        for group, safe, mines in proofs:
            if not self.won:
                self.conclude(Reasoning.MANY_NUMBERS, group, safe, mines)
        return bool(proofs)

    def _by_total(self, found: Survey) -> tuple[set[int], set[int]]:
        free = found.free_cells(self.mines_left + self.safe_left)
        safe, mines, free_mines = found.decided_by_total(free, self.mines_left)
        if free_mines is not None:
            unseen = self.mask(UNDECIDED) & ~self.frontier()
            (mines if free_mines else safe).update(spots_in(unseen))
        return safe, mines
