"""A good solution and a weak bound in plain Python, for when there is no proof."""

import math
from bisect import bisect_left, bisect_right
from dataclasses import replace
from heapq import heappop, heappush

import numpy as np

from studio.base.jobs import UNWATCHED, Job
from studio.board.grid import Mask
from studio.mines.board import MineBoard
from studio.mines.clicks.problem import Problem
from studio.mines.rules import GameState

_TURNS_PER_CHECK = 64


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
        shape, size = problem.choices.shape, problem.choices.size
        by_column = np.arange(size).reshape(shape).T.ravel()
        self._node_at = by_column.data
        self._place = np.arange(size).reshape(shape[::-1]).T.ravel().data
        self._name, self._in_hub = problem.names.data, problem.hubs.tobytes()
        hubs, rim = problem.rims(problem.choices)
        self._hubs, self._rim = hubs.data, rim.data
        self._choice = problem.choices.tobytes()
        self._lone = problem.lone.tobytes()
        self._mine = bytearray(problem.mines.tobytes())
        covered = (problem.choices & ~problem.rooted) | problem.hubs
        self._covered = bytearray(covered.tobytes())
        self._tasks = iter(by_column[(problem.lone | problem.hubs).T.ravel()].data)
        gain = around.count(problem.lone) + problem.lone - around.count(problem.mines) - 1 - covered
        premium = gain.ravel() + np.bincount(rim, minlength=size)
        self._premium: list[int] = premium.tolist()
        entries = np.asarray(self._place) - premium * size
        self._queue: list[int] = np.sort(entries[problem.choices.ravel() & (premium >= 0)]).tolist()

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
        return self._place[node] - self._premium[node] * len(self._place)

    def _best_chord(self) -> int | None:
        while self._queue:
            entry = heappop(self._queue)
            node = self._node_at[entry % len(self._place)]
            if entry == self._entry(node):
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
