"""One board: a solution at once, then better ones and higher bounds until the two meet."""

import time
from collections.abc import Iterator

from studio.common.errors import UnmetError
from studio.common.jobs import UNWATCHED, Job
from studio.common.text import tr
from studio.flood.board import HOLE, FloodBoard, Moves
from studio.flood.regions import Regions, regions_of
from studio.flood.rules import solves
from studio.flood.solution import LimitTried, Phase, SearchProgress, Solution
from studio.flood.solver.greedy import greedy_moves, lower_bound

MAX_REGIONS = 1024


def can_prove(board: FloodBoard) -> bool:
    return sum(color != HOLE for color in regions_of(board).colors) <= MAX_REGIONS


def warm_up(job: Job = UNWATCHED) -> None:
    """Gets the solver ready for the first search."""
    job.check()


def _search(regions: Regions, most: int) -> Iterator[tuple[Moves, bool]]:
    """Yields each path tried, and whether it floods the board."""
    touches = [sum(1 << n for n in near) for near in regions.neighbors]
    members: dict[int, int] = {}
    for region, color in enumerate(regions.colors):
        if color != HOLE and region != regions.start:
            members[color] = members.get(color, 0) | 1 << region

    def play(reached: int, flooded: int, fresh: int, path: Moves) -> tuple[int, int, Moves]:
        while fresh:
            flooded |= fresh
            while fresh:
                region = fresh.bit_length() - 1
                reached |= touches[region]
                fresh ^= 1 << region
            for color, group in members.items():
                if group & reached == group and group & ~flooded:
                    fresh, path = group & ~flooded, (*path, color)
                    break
        return reached, flooded, path

    def steps(reached: int, flooded: int) -> int:
        count = 0
        while reached != flooded:
            reached, flooded, _ = play(reached, flooded, reached ^ flooded, ())
            count += 1
        return count

    start = 1 << regions.start
    stack = [(*play(start, 0, start, ()), most - len(members))]
    seen: dict[int, list[int]] = {}
    while stack:
        reached, flooded, path, left = stack.pop()
        yield path, reached == flooded and left >= 0
        if any(reached & other == reached for other in reversed(seen.setdefault(left, []))):
            continue
        seen[left].append(reached)
        children = []
        for color, group in members.items():
            child = play(reached, flooded, group & reached & ~flooded, (*path, color))
            if child[0] != reached and (bound := steps(*child[:2])) < left:
                children.append((child[0].bit_count() - 8 * bound, (*child, left - 1)))
        stack += [child for _, child in sorted(children)]


def solve(
    board: FloodBoard,
    *,
    job: Job = UNWATCHED,
    time_limit: float | None = None,
    memory_mb: float = 512,
    known: Moves | None = None,
) -> Solution:
    began = reported = time.monotonic()
    board.check_solvable()
    regions = regions_of(board)
    best, bound = greedy_moves(regions), lower_bound(regions)
    if known is not None and len(known) < len(best) and solves(board, known):
        best = known
    limits: list[LimitTried] = []

    def so_far() -> Solution:
        total = sum(tried.nodes for tried in limits)
        return Solution(best, bound, total, time.monotonic() - began, tuple(limits))

    job.report(SearchProgress(so_far(), Phase.IMPROVING))
    while bound < len(best) and can_prove(board):
        limits.append(LimitTried(bound, 0, None))
        for nodes, (path, found) in enumerate(_search(regions, bound), 1):
            limits[-1] = LimitTried(bound, nodes, found or None)
            now = time.monotonic()
            if found:
                best = path
            if found or job.stopped or (time_limit is not None and now - began >= time_limit):
                return so_far()
            if now - reported > 0.05:
                reported = now
                job.report(SearchProgress(so_far(), Phase.PROVING, path))
        limits[-1] = LimitTried(bound, limits[-1].nodes, False)
        bound += 1
    return so_far()


def solve_within(board: FloodBoard, most: int, *, job: Job = UNWATCHED) -> Moves | None:
    board.check_solvable()
    regions = regions_of(board)
    if len(moves := greedy_moves(regions)) <= most:
        return moves
    if lower_bound(regions) > most:
        return None
    if not can_prove(board):
        raise UnmetError(tr("this board has too many areas for an exact search"))
    for path, found in _search(regions, most):
        job.check()
        if found:
            return path
    return None
