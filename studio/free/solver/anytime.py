"""Chooses the rounds that solve a Free Flood-it board, part by part."""

import math
from contextlib import closing, suppress
from dataclasses import dataclass, field

import numpy as np

from studio.base.errors import UnmetError
from studio.base.jobs import Job, Stopped
from studio.base.kernels.layout import LANES
from studio.flood.board import HOLE, MAX_COLORS, FloodBoard, Moves
from studio.flood.rules import LimitTried, SearchProgress, Solution, regions_of
from studio.flood.solver.anytime import MAX_REGIONS, FloodAttempt
from studio.flood.solver.attempt import Attempt
from studio.free.areas import solves
from studio.free.board import FreeBoard, middle_spots
from studio.free.solver.kernel import KERNEL
from studio.free.solver.parts import Part, parts_of
from studio.free.solver.search import Search

_FIRST_WIDTH, _WIDENING, _FEW_REGIONS = 8, 4, 40
# A wider beam runs once the last exact round has taken this many times the last beam's work.
_EXACT_PER_BEAM = 1.5
# An exact round has room for this many times the patches of the one before. The least room is
# given under any cap, and takes about 1 MB on common boards.
_ROOM_GROWTH, _LEAST_ROOM = 128, 1024
# A part with more regions than this, and a part that has taken this much work, is also played
# from one start after another, for this share of the time.
_MANY_REGIONS, _MUCH_WORK, _START_SHARE = 200, 500_000_000, 0.15
# The least time for a start, for each region.
_START_SECONDS = 0.0001
# A board that has a part of more regions than this is too large to prove.
_PROVABLE_REGIONS = 256


@dataclass
class _Effort:
    """How far the search of one part has gone, for one last color."""

    # The next beam's width, or 0 if it does not fit in memory; likewise the next round's room.
    width: int = _FIRST_WIDTH
    room: int = _LEAST_ROOM
    beam_work: int = 0
    exact_work: int = 0
    # The regions that it has been played from, and for how long.
    starts: set[int] = field(default_factory=set)
    start_seconds: float = 0.0


class FreeAttempt(Attempt[FreeBoard]):
    kernel, large_seconds = KERNEL, 1.0

    def __post_init__(self) -> None:
        super().__post_init__()
        board, known = self.board, self.known
        self.known = tuple(known) if known is not None and solves(board, known) else None
        self._parts = parts_of(regions_of(board))
        self._efforts: dict[tuple[Part, int | None], _Effort] = {}
        self._search: Search | None = None
        # The lower bound for the last color being tried.
        self._floor = 0
        # Whether an exact round has found a plan that did not win when it was played.
        self._misled = False
        # The colors that the board may end in. Only separate parts have to agree on one.
        self._lasts: list[int | None] = [board.target_color]
        if board.target is None and sum(len(part.copies) for part in self._parts) > 1:
            self._lasts = [*board.used_colors]

    @staticmethod
    def can_prove(board: FreeBoard) -> bool:
        if board.cells.size <= _PROVABLE_REGIONS:
            return True
        parts, labels = board.geometry.sides.areas(board.solid), regions_of(board).labels
        firsts = np.unique(labels, return_index=True)[1]
        return bool(np.bincount(parts.flat[firsts]).max() <= _PROVABLE_REGIONS)

    def _least(self, last: int | None) -> int:
        return sum(part.least(last) * len(part.copies) for part in self._parts)

    def _most(self, last: int | None) -> int:
        return sum(part.most(last) * len(part.copies) for part in self._parts)

    def _take_stock(self) -> Moves:
        last, spots = min(self._lasts, key=self._most), middle_spots(self.board)
        moves = tuple(
            spots[copy[region]] * MAX_COLORS + color
            for part in self._parts
            for copy in part.copies
            for region, color in part.plan(last)
        )
        self.at_least = max(self.at_least, min(map(self._least, self._lasts)))
        return moves if self.known is None else min(self.known, moves, key=len)

    def _run(self) -> None:
        with suppress(Stopped, UnmetError):
            while self._sweep():
                pass
            if self._misled:
                self._try_first_moves()

    def _sweep(self) -> bool:
        """Gives each part a turn, for the likeliest last color. Returns False when it is over."""
        most = min(*map(self._most, self._lasts), len(self.known or ()) or math.inf)
        goal = int(most) - 1 if self.enough is None else self.enough
        if most <= goal or self.at_least > goal:
            return False
        for last in sorted(self._lasts, key=self._least):
            self._floor = self._least(last)
            spare = goal - self._floor
            if spare >= 0 and sum(self._turn(part, last, spare) for part in self._parts):
                return True
        return False

    def _turn(self, part: Part, last: int | None, spare: int) -> bool:
        """Takes a step on a part, and finishes a small one rather than let it wait for the rest."""
        stepped = self._step(part, last, spare)
        small = len(part.reach) <= _FEW_REGIONS and part is not self._parts[-1]
        while stepped and small and self._step(part, last, spare):
            pass
        return stepped

    def _step(self, part: Part, last: int | None, spare: int) -> bool:
        """Takes a step on a part, if one can help a board with so many moves over its bound."""
        limit = part.least(last) + spare // len(part.copies)
        if last is not None and last not in part.colors:
            last, limit = None, limit - 1
        elif self.board.target is None and part.least(None) < part.most(None):
            # What holds for any last color serves them all.
            last = None
        limit = min(limit, part.most(last) - 1)
        if limit < part.least(last):
            return False
        self._check()
        effort = self._efforts.setdefault((part, last), _Effort())
        spent, count = self._seconds, len(part.distances)
        hard = count > _MANY_REGIONS or effort.exact_work > _MUCH_WORK
        due = hard and effort.start_seconds < _START_SHARE * spent and len(effort.starts) < count
        if due or count > MAX_REGIONS:
            self._play_from_start(part, effort)
            return True
        if self._search is None or self._search.graph is not part.graph:
            self._search = Search(part.graph, part.distances)
            part.needs(None, self._search.radius)
        due = _EXACT_PER_BEAM * effort.beam_work <= effort.exact_work
        if effort.width and (due or not effort.room):
            self._run_beam(self._search, part, last, limit, effort)
        elif effort.room:
            # Only the last limit is needed for the proof; every other one shows the bound rise.
            limit = min(limit, part.least(last) + (limit - part.least(last)) % 2)
            self._run_exact(self._search, part, last, limit, effort)
        else:
            return False
        return True

    def _run_beam(
        self, search: Search, part: Part, last: int | None, limit: int, effort: _Effort
    ) -> None:
        room = max(-(-effort.width * limit // LANES) * LANES, _LEAST_ROOM) + _LEAST_ROOM
        size, most = search.bytes_for(room), part.most(last)
        with self._memory.reserve(size) as granted:
            if granted < size and effort.width > _FIRST_WIDTH:
                effort.width = 0
                return
            search.begin(limit, last, effort.width, room)
            self._finish_round(search, part, last, limit)
        # A beam that has found something is tried again, since a lower limit guides it better.
        if part.most(last) == most:
            effort.width, effort.beam_work = effort.width * _WIDENING, search.work

    def _run_exact(
        self, search: Search, part: Part, last: int | None, limit: int, effort: _Effort
    ) -> None:
        # A limit is shown for the whole board.
        total = self._floor + limit - part.least(last)
        with self._memory.reserve(search.bytes_for(effort.room)) as granted:
            room = effort.room
            while room > _LEAST_ROOM and search.bytes_for(room) > granted:
                room = max(room * 3 // 4 // LANES * LANES, _LEAST_ROOM)
            search.begin(limit, last, 0, room)
            self._finish_round(search, part, last, limit, total)
        effort.exact_work = search.work
        if not search.exhaustive:
            self._limits.pop(total, None)
            effort.room = _WIDENING**2 * room if room == effort.room else 0
            return
        effort.room = max(room, _ROOM_GROWTH * search.most_kept // LANES * LANES)
        self._limits[total] = LimitTried(total, search.nodes, part.least(last) <= limit)
        if part.least(last) <= limit < part.most(last):
            self._misled, effort.room, effort.width = True, 0, 0

    def _finish_round(
        self, search: Search, part: Part, last: int | None, limit: int, total: int | None = None
    ) -> None:
        """Gives the part what the round finds."""

        def with_patch(best: Solution) -> SearchProgress:
            held = [part.copies[0][region] for region in search.latest()]
            return SearchProgress(best, patch=np.isin(regions_of(self.board).labels, held))

        before = self._nodes
        with self.cores, closing(search):
            while not search.advance():
                self._nodes = before + search.nodes
                if total is not None:
                    self._limits[total] = LimitTried(total, search.nodes, None)
                self._check(with_patch)
                search.hire(self.cores, self._memory)
            plan = search.plan()
        self._nodes = before + search.nodes
        if plan is not None:
            part.offer(plan)
        if search.exhaustive:
            part.needs(last, limit + 1 if plan is None else len(plan))

    def _play_from_start(self, part: Part, effort: _Effort) -> None:
        """Plays one area throughout, which is Flood-it, from the most central new start."""
        untried = (at for at in range(len(part.reach)) if at not in effort.starts)
        start = min(untried, key=part.reach.__getitem__, default=0)
        effort.starts.add(start)
        board, members = self.board, part.copies[0]
        cells = np.where(np.isin(regions_of(board).labels, members), board.cells, HOLE)
        cell = board.geometry.cell(middle_spots(board)[members[start]])
        alone = FloodBoard(cells, cell, symbols=board.symbols, tiling=board.tiling)

        def take(moves: Moves) -> None:
            if len(moves) <= part.most(None):
                part.offer([(start, color) for color in moves])

        def follow(progress: object) -> None:
            assert isinstance(progress, SearchProgress)
            take(progress.best.moves)
            self._check()

        # The flood's solver cannot resume, so each start gets longer than the last.
        seconds = max(effort.start_seconds / 2, _START_SECONDS * len(members))
        job, memory = Job(follow, self._timed), self.memory_mb
        found = FloodAttempt.solve(
            alone, job=job, time_limit=seconds, memory_mb=memory, cores=self.cores
        )
        take(found.moves)
        effort.start_seconds += found.seconds
        self._nodes += found.nodes

    def _try_first_moves(self) -> None:
        """Looks for a move after which par is one less, since a plan that short has failed."""
        best, state = self._solution(), self.board.after()
        for move in state.options() if not best.optimal else ():
            rest = state.play(move).solve_within(best.lower_bound - 1, self._timed)
            if rest is not None:
                self.known = (move, *rest)
                return
