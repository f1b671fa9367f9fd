"""Chooses the rounds that solve a Flood-it board: beams for solutions, and proofs for bounds."""

import math
from contextlib import closing, suppress
from functools import partial

from studio.base.jobs import Stopped
from studio.base.kernels.layout import LANES
from studio.flood.board import HOLE, FloodBoard, Moves
from studio.flood.rules import LimitTried, SearchProgress, regions_of, solves
from studio.flood.solver.attempt import Attempt
from studio.flood.solver.greedy import estimate
from studio.flood.solver.kernel import KERNEL
from studio.flood.solver.search import MOST_CHILDREN, Search

MAX_REGIONS = 1024
# The greedy solution often meets the bound on a board this small.
_TINY_CELLS = 25

# Each beam is wider than the last. The first few run under any cap, so the cap cannot change what
# they find; they take well under 1 MB on common boards.
_FIRST_WIDTH, _SECOND_WIDTH, _WIDENING, _UNCAPPED_WIDTH = 16, 128, 4, 512
# A wider beam runs when the next round of the proof should take this many times its nodes.
_PROOF_PER_BEAM = 2
# Limits rise by two, and such a round takes about this many times the nodes of the one before.
_GROWTH = 6
# Merging at first spares this many states times the square of the colors: with many colors it
# gains little. Each time that it proves nothing it spares more, which takes more nodes.
_FIRST_SPARED, _SPARING, _RETRY_GROWTH = 2, 4, 2
# The last round is far closer to a solution, and spares one in this many of the nodes expected.
_NODES_PER_SPARED = 60
# On a large board the limits stay far below par, where few need be spared.
_LARGE_SPARED = 16
# On a board this small the last round is mostly over at once, so it is tried first, and
# with this many times more states spared.
_QUICK_REGIONS, _QUICK_SPARING = 256, 6
# A proof's room for children: a generous amount, and more for each node expected.
_SPARE_ROOM, _ROOM_PER_NODE = 16384, 2
# It gets this much under any cap. With less, the lanes run nearly empty.
_UNCAPPED_ROOM = 1024

# With no time limit, a large board gets this much work, 1 to 2 s.
_LARGE_WORK = 2_000_000_000


class FloodAttempt(Attempt[FloodBoard]):
    """The beams form a fixed series, each looking for less than the last one found. The answer is
    the solution of the first beam to reach par, whatever else found one before it. That is why
    neither timing nor the memory cap, which alter the rounds of the proof, alter the answer.
    """

    kernel, large_seconds = KERNEL, 4.0

    def __post_init__(self) -> None:
        self.board.check_solvable()
        super().__post_init__()
        self._width, cells = _FIRST_WIDTH, self.board.cells.size
        # For the next round of the proof: the nodes expected, and the states to spare.
        self._expected = self._spared = 0
        # Once a limit short of the last has needed more spared, so will each later one.
        self._tight = False
        # The next beam looks for at most this many moves.
        self._beam_limit = cells if self.enough is None else min(self.enough, cells)
        if self.known is not None and solves(self.board, self.known):
            self.known = tuple(self.known)
            self._beam_limit = min(self._beam_limit, len(self.known) - 1)
        else:
            self.known = None

    @staticmethod
    def can_prove(board: FloodBoard) -> bool:
        if board.cells.size <= MAX_REGIONS:
            return True
        colors = regions_of(board).colors
        return len(colors) - colors.count(HOLE) <= MAX_REGIONS

    def _offer(self, moves: Moves) -> Moves:
        if self.known is None or len(moves) < len(self.known):
            self.known = moves
        return self.known

    def _estimate(self) -> Moves:
        moves, bound = estimate(regions_of(self.board))
        self.at_least = max(self.at_least, bound)
        return self._offer(moves)

    def _take_stock(self) -> Moves:
        return self.known if self.known is not None and self.at_least else self._estimate()

    def _run(self) -> None:
        if self._large or self.board.cells.size <= _TINY_CELLS:
            self._estimate()
            if self._settled:
                return
        with suppress(Stopped), self.cores:
            if self._large:
                self._improve_large()
            else:
                self._prove(Search(self.board))

    @property
    def _goal(self) -> int:
        """The limit whose failure would settle the matter."""
        if self.enough is not None:
            return self.enough
        return self._beam_limit if self.known is None else len(self.known) - 1

    @property
    def _settled(self) -> bool:
        best, goal = self.known, self._goal
        return self.at_least > goal or (best is not None and len(best) <= goal)

    @property
    def _answered(self) -> bool:
        """Whether it is settled, and no later beam could put its own solution in place."""
        return self._settled and (self.enough is not None or self._beam_limit < self.at_least)

    def _prove(self, search: Search) -> None:
        """Gives the two bounds about equal work, until they meet."""
        self._spared = _LARGE_SPARED if self._large else math.ceil(_FIRST_SPARED * search.colors**2)
        while not self._settled:
            worth = self._expected // (_PROOF_PER_BEAM * (self._goal + 1))
            due = self._width <= max(worth, 0 if self._large else _SECOND_WIDTH)
            if due and self._run_beam(search):
                continue
            # Only the last limit is needed for the proof; every other one shows the bound rise.
            limit = self.at_least + (self._goal - self.at_least) % 2
            if search.regions <= _QUICK_REGIONS and not self._expected:
                limit, self._spared = self._goal, _QUICK_SPARING * self._spared
            if not (self._run_proof(search, limit) or self._run_beam(search)):
                return
        while not self._answered and self._run_beam(search):
            pass

    def _improve_large(self) -> None:
        timed = self.time_limit is not None
        self._check()
        # A beam finds a bound for each move, and each step of a bound covers much of the board.
        first_beam = 2 * self._goal * self.at_least * len(regions_of(self.board).colors)
        affordable = first_beam <= _LARGE_WORK
        if not (affordable or timed):
            return
        search = Search(self.board)
        self._width = width = min(self._width, LANES // search.colors)
        while affordable and not self._settled and self._run_beam(search):
            affordable, width = search.work * self._width / width <= _LARGE_WORK, self._width
        if timed and not self._settled:
            self._prove(search)

    def _run_beam(self, search: Search) -> bool:
        """Returns False if the next beam does not fit in memory."""
        limit, needed = self._beam_limit, not self._settled
        size = search.beam_bytes(limit, self._width)
        with self._memory.reserve(size) as granted:
            if granted < size and self._width > (_FIRST_WIDTH if self._large else _UNCAPPED_WIDTH):
                return False
            search.begin_beam(limit, self._width)
            self._finish_round(search)
        self._width = max(self._width * _WIDENING, _SECOND_WIDTH)
        if search.found:
            moves = search.moves
            self._beam_limit = len(moves) - 1
            if self.known is None or len(moves) <= len(self.known):
                self.known = moves
        # A beam that never had to drop a state was a whole round of the proof.
        if needed and search.exhaustive:
            reached = search.lower_bound if search.found else limit
            self._limits[reached] = LimitTried(reached, search.nodes, search.found)
        self._check()
        return True

    def _run_proof(self, search: Search, limit: int) -> bool:
        """Returns False if not even the smallest batches fit, which takes a very large board."""
        wanted = _SPARE_ROOM + _ROOM_PER_NODE * self._expected
        size = search.proof_bytes(limit, wanted)
        with self._memory.reserve(size) as granted:
            room = wanted if granted == size else search.room_within(limit, granted)
            if self._large and not room:
                return False
            room = min(max(room, 0 if self._large else _UNCAPPED_ROOM), MOST_CHILDREN)
            spared = max(self._spared, self._expected // _NODES_PER_SPARED * (limit == self._goal))
            search.begin_proof(limit, room, min(spared, room))
            over = self._finish_round(search, limit, room_to_grow=room == wanted)
        self._limits.pop(limit, None)
        if search.found:
            self._offer(search.moves)
        if search.found or search.refuted:
            self._limits[limit] = LimitTried(limit, search.nodes, search.found)
            self._expected = _GROWTH * search.nodes
            self._spared *= _SPARING if self._tight else 1
        elif over:
            self._expected, self._spared = _RETRY_GROWTH * search.nodes, _SPARING * spared
            self._tight |= limit < self._goal
        else:
            self._expected = _RETRY_GROWTH * max(search.nodes, room)
        self._check()
        return True

    def _finish_round(
        self, search: Search, limit: int | None = None, room_to_grow: bool = False
    ) -> bool:
        """Returns False if it gave up a round that would be quicker with more room."""
        before = self._nodes
        with closing(search):
            while True:
                over = search.advance()
                self._nodes = before + search.nodes
                self.at_least = max(self.at_least, search.lower_bound)
                if over:
                    return True
                if limit is not None:
                    self._limits[limit] = LimitTried(limit, search.nodes, None)
                self._check(partial(SearchProgress, path=search.moves))
                if room_to_grow and search.cramped:
                    return False
                search.hire(self.cores, self._memory)
