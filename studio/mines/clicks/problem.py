"""A game in play as a choice of cells to chord, a greedy choice, and the clicks that follow:

clicks = chords + flags next to them + chains to begin + lone numbers that no chord opens
"""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import heappop, heappush
from typing import Self

import numpy as np
from numpy.typing import NDArray

from studio.base.jobs import UNWATCHED, Job
from studio.board.geometry import Geometry
from studio.board.grid import Grid, Labels, Mask, spots_in
from studio.mines.board import MineBoard
from studio.mines.clicks.kernel.state import CHOICE, FREE, HUB, LONE, MINE, ROOTED
from studio.mines.recording import Action, Click
from studio.mines.rules import FLAG, QUESTION, GameState

_TURNS_PER_CHECK = 64


def _name_hubs(geometry: Geometry, hubs: Mask, rooted: Mask) -> Labels:
    spots, root = np.arange(geometry.size, dtype=np.int32), np.int32(geometry.size)
    # Joining the other cells into areas too would take most of the time.
    areas = geometry.touching.areas(np.where(hubs, root, spots.reshape(hubs.shape)))
    names = np.empty(areas.size, np.int32)
    names[areas.ravel()] = spots
    names[areas[hubs & rooted]] = root
    return np.append(np.where(hubs, names[areas], root), root)


@dataclass(frozen=True, eq=False)
class Problem:
    """What is left to choose. kernel/state.py says what each kind of cell is."""

    geometry: Geometry
    choices: Mask
    free: Mask
    rooted: Mask
    lone: Mask
    mines: Mask
    # The mines with a question mark, which take a second click to flag.
    doubted: Mask
    hubs: Mask
    # For each node, its hub, which is named after one of its spots. It is the root for a node of no
    # hub. The root's own entry comes last, and so answers for NO_CELL too.
    hub_of: Labels
    # The clicks for chords that are decided already, with their flags.
    spent: int = 0

    @classmethod
    def of(cls, state: GameState) -> Self:
        """Takes wrong flags as gone. Where one has stopped an opening, a zero can be chorded."""
        board, opened = state.board, state.opened
        covered = board.safe & ~opened
        zeros = covered & (board.counts == 0)
        numbers = covered & ~zeros
        nothing, beside = np.zeros_like(zeros), board.geometry.touching.beside
        return cls(
            board.geometry,
            choices=numbers | (opened & beside(covered)),
            free=nothing,
            rooted=opened,
            lone=numbers & ~beside(zeros),
            mines=board.mines & (state.marks != FLAG),
            doubted=board.mines & (state.marks == QUESTION),
            hubs=zeros,
            hub_of=_name_hubs(board.geometry, zeros, nothing),
        )

    @property
    def root(self) -> int:
        return self.geometry.size

    @property
    def names(self) -> Labels:
        """For each spot, its hub if it is part of one, and otherwise itself."""
        return np.where(self.hubs.ravel(), self.hub_of[:-1], np.arange(self.root, dtype=np.int32))

    @cached_property
    def hub_names(self) -> list[int]:
        """Lists the hubs but for the root, which takes no click."""
        return spots_in(self.hub_of[:-1] == np.arange(self.root))

    @property
    def plain_cost(self) -> int:
        """The clicks if nothing more is chorded."""
        return self.spent + len(self.hub_names) + int(np.count_nonzero(self.lone))

    def rims(self, among: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Pairs each hub with those of these cells that touch it, as two arrays sorted by hub."""
        around = self.geometry.touching
        nodes = np.flatnonzero(among & around.beside(self.hubs))
        hubs = self.hub_of[around.table[nodes]].astype(np.intp)
        pairs = np.sort((hubs * among.size + nodes[:, None])[hubs != self.root])
        return np.divmod(pairs[np.diff(pairs, prepend=-1) != 0], among.size)

    def kinds(self) -> Grid:
        """A byte for each node, as the kernel takes them."""
        masks = self.choices, self.free, self.rooted, self.lone, self.mines, self.hubs
        kinds = np.zeros((2, self.root + 1), np.int8)
        for mask, bit in zip(masks, (CHOICE, FREE, ROOTED, LONE, MINE, HUB), strict=True):
            kinds[0, :-1] |= mask.ravel() * np.int8(bit)
        kinds[1, :-1][self.doubted.ravel()] = MINE
        kinds[0, self.root] = HUB
        return kinds

    def given(self, chords: Mask, band: Mask) -> Self:
        """Restricts the choice to a band, with these chords outside it, which act as hubs."""
        fixed = chords & ~band
        done, hubs = fixed | self.geometry.touching.beside(fixed), self.hubs | fixed
        clicks = (fixed, self.mines & done, self.doubted & done)
        return replace(
            self,
            choices=self.choices & band,
            lone=self.lone & ~done,
            mines=self.mines & ~done,
            doubted=self.doubted & ~done,
            hubs=hubs,
            hub_of=_name_hubs(self.geometry, hubs, self.rooted),
            spent=sum(int(np.count_nonzero(mask)) for mask in clicks),
        )

    def cost(self, chords: Mask) -> int:
        return self.given(chords, np.zeros_like(chords)).plain_cost

    def share(self, band: Mask) -> Self:
        """Keeps the clicks that fall in the band even if all outside is open and chords for free.

        No click falls in two bands, so their shares add up to a lower bound.
        """
        outer = np.zeros(self.root + 1, np.bool_)
        outer[self.hub_of[:-1][~band.ravel()]] = True
        rim = self.geometry.touching.beside(band) & ~band
        return replace(
            self,
            choices=self.choices & (band | rim),
            free=rim,
            rooted=self.rooted | rim,
            lone=self.lone & band,
            mines=self.mines & band,
            doubted=self.doubted & band,
            hub_of=np.where(outer[self.hub_of], np.int32(self.root), self.hub_of),
        )


def spell(problem: Problem, chords: Mask) -> list[Click]:
    """Lists the clicks for these chords, in an order that the rules allow.

    It begins each chain and chords along it, then opens the lone numbers that are left. A chord
    that would open nothing of use is left out, so it may take less than their cost.
    """
    clicks: list[Click] = []
    cols, flag, chord = problem.geometry.cols, Action.FLAG, Action.CHORD
    around, names = problem.geometry.touching.lists, problem.names.data
    chosen = chords.tobytes()
    flags = bytearray(np.add(problem.mines, problem.doubted, dtype=np.int8).tobytes())
    wanted = bytearray(((chords & ~problem.rooted) | problem.lone | problem.hubs).tobytes())
    rims = defaultdict(list)
    for hub, node in zip(*(side.tolist() for side in problem.rims(chords)), strict=True):
        rims[hub].append(node)
    ready = spots_in(chords & problem.rooted)[::-1]

    def reveal(node: int) -> None:
        for opened in (node, *rims[node]) if node in rims else (node,):
            if wanted[opened]:
                wanted[opened] = False
                if chosen[opened]:
                    ready.append(opened)

    def chord_on() -> None:
        while ready:
            node, useful = ready.pop(), False
            for other in around[node]:
                if wanted[names[other]]:
                    reveal(names[other])
                    useful = True
            if useful:
                for other in around[node]:
                    if flags[other]:
                        clicks.extend([Click(flag, divmod(other, cols))] * flags[other])
                        flags[other] = 0
                clicks.append(Click(chord, divmod(node, cols)))

    chord_on()
    for node in (*problem.hub_names, *spots_in(chords)):
        if wanted[node]:
            clicks.append(Click(Action.OPEN, divmod(node, cols)))
            reveal(node)
            chord_on()
    left = spots_in(problem.lone.ravel() & np.frombuffer(wanted, np.bool_))
    return clicks + [Click(Action.OPEN, divmod(node, cols)) for node in left]


def zini(board: MineBoard, job: Job = UNWATCHED) -> int:
    """The clicks of greedy ZiNi. Like 3BV, it takes no notice of a start or of open cells."""
    bare = replace(board.with_clues(np.zeros_like(board.mines)), start=None, pencil=False)
    greedy = Greedy(Problem.of(GameState.begin(bare)))
    if not greedy.play(job):
        job.check()
    return greedy.clicks


def weak_bound(problem: Problem) -> int:
    """Bounds the clicks: each opening or lone number costs a share of the best click for it."""
    hubs, rim = problem.rims(problem.choices)
    around = problem.geometry.touching
    tasks = around.count(problem.lone).ravel() + np.bincount(rim, minlength=problem.root)
    # The last item answers for NO_CELL.
    tasks = np.append(np.maximum(tasks * problem.choices.ravel(), 1), 1)
    best = np.ones_like(tasks)
    np.maximum.at(best, hubs, tasks[rim])
    lone = np.flatnonzero(problem.lone)
    best[lone] = tasks[around.table[lone]].max(axis=1)
    # Every number of tasks that one click can do divides this.
    whole = math.lcm(*range(1, around.most + 1))
    shares = int((whole // best[lone]).sum() + (whole // best[problem.hub_names]).sum())
    return -(-shares // whole)


class Greedy:
    """ZiNi: chords where the premium is highest, or does the first task if all are below zero.

    A premium is the tasks that a chord does, less its clicks. First is column by column.
    """

    def __init__(self, problem: Problem) -> None:
        self.clicks = 0
        self.chords: Mask = np.zeros_like(problem.choices)
        around = problem.geometry.touching
        self._around = around.lists
        self._cols, self._size = problem.geometry.cols, problem.geometry.size
        self._name, self._in_hub = problem.names.data, problem.hubs.tobytes()
        hubs, rim = problem.rims(problem.choices)
        self._hubs, self._rim = hubs.data, rim.data
        self._choice = problem.choices.tobytes()
        self._lone = problem.lone.tobytes()
        self._mine = bytearray(problem.mines.tobytes())
        covered = (problem.choices & ~problem.rooted) | problem.hubs
        self._covered = bytearray(covered.tobytes())
        col, row = (problem.lone | problem.hubs).T.nonzero()
        self._tasks = iter((row * self._cols + col).data)
        gain = around.count(problem.lone) + problem.lone - around.count(problem.mines) - 1 - covered
        premium = gain.ravel() + np.bincount(rim, minlength=self._size)
        self._premium: list[int] = premium.tolist()
        self._queue = sorted(map(self._entry, spots_in(problem.choices.ravel() & (premium >= 0))))

    def play(self, job: Job) -> bool:
        """Plays to the end. Returns False if stopped; the chords so far still make a solution."""
        while True:
            for _ in range(_TURNS_PER_CHECK):
                if (node := self._best_chord()) is not None:
                    self._chord(node)
                elif (node := next(filter(self._is_covered, self._tasks), None)) is not None:
                    self.clicks += 1
                    self._open(node)
                else:
                    return True
            if job.stopped:
                return False

    def _entry(self, node: int) -> int:
        return (node % self._cols - self._premium[node] * self._cols) * self._size + node

    def _best_chord(self) -> int | None:
        while self._queue:
            entry = heappop(self._queue)
            if entry == self._entry(node := entry % self._size):
                return node
        return None

    def _change(self, node: int, by: int) -> None:
        self._premium[node] += by
        if self._premium[node] >= 0 and self._choice[node]:
            heappush(self._queue, self._entry(node))

    def _is_covered(self, node: int) -> int:
        return self._covered[self._name[node]]

    def _chord(self, node: int) -> None:
        self.chords.flat[node] = True
        self.clicks += 1 + self._covered[node]
        self._open(node)
        for other in self._around[node]:
            if self._mine[other]:
                self._mine[other] = False
                self.clicks += 1
                for further in self._around[other]:
                    self._change(further, 1)
            else:
                self._open(other)

    def _open(self, node: int) -> None:
        name = self._name[node]
        if not self._covered[name]:
            return
        self._covered[name] = False
        if self._in_hub[node]:
            for other in self._rim[bisect_left(self._hubs, name) : bisect_right(self._hubs, name)]:
                self._change(other, self._covered[other] - 1)
                self._covered[other] = False
        elif self._lone[node]:
            for other in self._around[node]:
                self._change(other, -1)
        else:
            self._change(node, 1)
