"""Counts a board's best solutions. resources/manual/difficulty.md gives the method."""

from dataclasses import dataclass

import numpy as np

from studio.base.errors import UnmetError
from studio.base.jobs import UNWATCHED, Job, Stopped, Timed
from studio.base.parallel import memory_cap
from studio.base.text import tr, tr_count
from studio.board.grid import Labels
from studio.flood.board import FloodBoard, Moves
from studio.flood.solver.search import Search

# Room for so many sets at first, and so many times more whenever that is too little.
_FIRST_ROOM, _GROWTH = 1 << 15, 4
_ROWS_PER_SUM = 16384


@dataclass(frozen=True, eq=False)
class BestSolutions:
    """All best solutions, as the paths from the last of some flooded sets to set 1."""

    par: int
    colors: list[int]
    # For each set and color, the set that it leads to. Set 0 is nowhere.
    leads_to: Labels
    # For each set, the ways to finish in par.
    ways: list[int]

    @property
    def count(self) -> int:
        return self.ways[-1]

    def solution(self, index: int) -> Moves:
        """Returns the solution at a place, counted from 0 in the order of a dictionary."""
        if not 0 <= index < self.count:
            raise IndexError(index)
        moves, at = [], -1
        for _ in range(self.par):
            for color, child in zip(self.colors, self.leads_to[at].tolist(), strict=True):
                if index < self.ways[child]:
                    moves.append(color)
                    at = child
                    break
                index -= self.ways[child]
        return tuple(moves)

    def index(self, moves: Moves) -> int:
        """Finds the place of one of the best solutions."""
        index, at = 0, -1
        for color in moves:
            *earlier, at = self.leads_to[at, : self.colors.index(color) + 1].tolist()
            index += sum(self.ways[child] for child in earlier)
        return index


def count_text(count: int) -> str:
    return tr_count("{count} best solution", "{count} best solutions", count, count=f"{count:,}")


def best_solutions(
    board: FloodBoard,
    par: int,
    *,
    job: Job = UNWATCHED,
    time_limit: float | None = None,
    memory_mb: float | None = None,
) -> BestSolutions:
    """Finds all solutions of a proven par. Raises UnmetError if time or memory runs out."""
    board.check_solvable()
    search, cap, room = Search(board), memory_cap(memory_mb), _FIRST_ROOM
    timed, found = Timed(job, time_limit), None
    while room > 2 and search.count_layout(par, room).size > cap.on_offer:
        room //= 2
    try:
        while found is None:
            size = search.count_layout(par, room).size
            with cap.reserve(size) as granted:
                if granted < size:
                    text = tr("the memory ran out before the best solutions were counted")
                    raise UnmetError(text)
                found, room = search.best_moves(par, room, timed), room * _GROWTH
        colors, leads_to = found
        ways = [0, 1]
        while len(ways) < len(leads_to):
            timed.check()
            for row in leads_to[len(ways) : len(ways) + _ROWS_PER_SUM].tolist():
                ways.append(sum([ways[child] for child in row]))
    except Stopped:
        job.check()
        raise UnmetError(tr("the time ran out before the best solutions were counted")) from None
    return BestSolutions(par, sorted(colors), leads_to[:, np.argsort(colors)], ways)
