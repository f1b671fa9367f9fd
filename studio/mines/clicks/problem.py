"""A game in play as a choice of cells to chord. All else follows from that choice:

clicks = chords + flags next to them + chains to begin + lone numbers that no chord opens
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from studio.common.grid import Grid, Labels, Mask, count_around, label_areas
from studio.mines.clicks.kernel.state import CHOICE, FREE, HUB, LONE, MINE, ROOT, ROOTED
from studio.mines.rules import FLAG, QUESTION, GameState


def _bordered(mask: Mask) -> Mask:
    larger = np.zeros((mask.shape[0] + 2, mask.shape[1] + 2), np.bool_)
    larger[1:-1, 1:-1] = mask
    return larger


def _beside(mask: Mask) -> Mask:
    return count_around(mask) > 0


def _name_hubs(hubs: Mask, rooted: Mask) -> Labels:
    areas = label_areas(hubs, diagonal=True)
    names = np.empty(areas.size, np.int32)
    names[areas.ravel()] = np.arange(areas.size)
    names[areas[hubs & rooted]] = ROOT
    return np.where(hubs, names[areas], np.int32(ROOT))


@dataclass(frozen=True, eq=False)
class Problem:
    """The masks have an empty border around the board. state.py says what each kind of cell is."""

    choices: Mask
    free: Mask
    rooted: Mask
    lone: Mask
    mines: Mask
    # The mines with a question mark, which take a second click to flag.
    doubted: Mask
    hubs: Mask
    # Each hub is named after one of its cells.
    hub_of: Labels
    # The clicks for chords that are decided already, with their flags.
    spent: int = 0

    @classmethod
    def of(cls, state: GameState) -> Self:
        """Takes wrong flags as gone. Where one has stopped an opening, a zero can be chorded."""
        board, opened = state.board, state.opened
        covered = ~opened & ~board.mines
        zeros = covered & (board.counts == 0)
        numbers = covered & ~zeros
        hubs, nothing = _bordered(zeros), _bordered(np.zeros_like(zeros))
        return cls(
            choices=_bordered(numbers | (opened & _beside(covered))),
            free=nothing,
            rooted=_bordered(opened),
            lone=_bordered(numbers & ~_beside(zeros)),
            mines=_bordered(board.mines & (state.marks != FLAG)),
            doubted=_bordered(board.mines & (state.marks == QUESTION)),
            hubs=hubs,
            hub_of=_name_hubs(hubs, nothing),
        )

    @property
    def stride(self) -> int:
        return int(self.choices.shape[1])

    @property
    def steps(self) -> tuple[int, ...]:
        """From a node to its eight neighbors."""
        down = self.stride
        return -down - 1, -down, -down + 1, -1, 1, down - 1, down, down + 1

    @cached_property
    def hub_names(self) -> list[int]:
        """Without the root, which takes no click."""
        names = self.hub_of.ravel()
        found: list[int] = np.flatnonzero(names == np.arange(names.size))[1:].tolist()
        return found

    @property
    def plain_cost(self) -> int:
        """The clicks if nothing more is chorded."""
        return self.spent + len(self.hub_names) + int(np.count_nonzero(self.lone))

    def rims(self, among: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Each hub with each of these cells that touches it, as two arrays sorted by hub."""
        nodes = np.flatnonzero(among & _beside(self.hubs))
        around = np.add.outer(nodes, self.steps)
        hubs = self.hub_of.ravel()[around].astype(np.intp)
        pairs = np.sort((hubs * among.size + nodes[:, None])[hubs != ROOT])
        return np.divmod(pairs[np.diff(pairs, prepend=0) != 0], among.size)

    def kinds(self) -> Grid:
        """A byte for each node, as the kernel takes them."""
        bits = (
            (self.choices, CHOICE),
            (self.free, FREE),
            (self.rooted, ROOTED),
            (self.lone, LONE),
            (self.mines, MINE),
            (self.hubs, HUB),
        )
        kinds = np.zeros((2, *self.choices.shape), np.int8)
        for mask, bit in bits:
            kinds[0] |= mask * np.int8(bit)
        kinds[1][self.doubted] = MINE
        kinds[0].flat[ROOT] = HUB
        return kinds

    def given(self, chords: Mask, band: Mask) -> Self:
        """What is left to choose in the band, with these chords outside it. They act as hubs."""
        fixed = chords & ~band
        done, hubs = fixed | _beside(fixed), self.hubs | fixed
        clicks = (fixed, self.mines & done, self.doubted & done)
        return replace(
            self,
            choices=self.choices & band,
            lone=self.lone & ~done,
            mines=self.mines & ~done,
            doubted=self.doubted & ~done,
            hubs=hubs,
            hub_of=_name_hubs(hubs, self.rooted),
            spent=sum(int(np.count_nonzero(mask)) for mask in clicks),
        )

    def cost(self, chords: Mask) -> int:
        return self.given(chords, np.zeros_like(chords)).plain_cost

    def share(self, band: Mask) -> Self:
        """The clicks that fall in the band, even if all outside it is open and chords for nothing.

        No click falls in two bands, so their shares add up to a lower bound.
        """
        outer = np.zeros(band.size, np.bool_)
        outer[self.hub_of[~band]] = True
        rim = _beside(band) & ~band
        return replace(
            self,
            choices=self.choices & (band | rim),
            free=rim,
            rooted=self.rooted | rim,
            lone=self.lone & band,
            mines=self.mines & band,
            doubted=self.doubted & band,
            hub_of=np.where(outer[self.hub_of], np.int32(ROOT), self.hub_of),
        )
