"""How a puzzle plays once a format has moved its start, filled its holes or covered its cells."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from studio.common.jobs import Job, Steps, Stopped, Timed
from studio.common.text import tr
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.flood.limit import above_limit, limit_sentence
from studio.flood.solution import Solution
from studio.flood.solver import solve
from studio.formats.grid.numbering import filled
from studio.formats.pack.titles import named_levels
from studio.formats.puzzle import Puzzle
from studio.formats.registry import Format, Part, Warn
from studio.mines.board import MineBoard, MinePuzzle, PositionPuzzle

# A quick solution stands in for a proof once the time is up.
LEVEL_SECONDS, PACK_SECONDS = 3.0, 10.0
_MOST_REMARKS = 10


def refit(
    puzzles: Sequence[Puzzle], format: Format, job: Job, warn: Warn, spoilers: bool = True
) -> list[Puzzle]:
    """Gives each puzzle the move limit of its board as exported, and tells how play changes.

    Without `spoilers`, it does not give away whether a board is fair.
    """
    result = list(puzzles)
    if format.drawing or format.replay or format.keeps == ~Part.NONE:
        return result
    remarks: dict[str, list[int]] = defaultdict(list)
    end = time.monotonic() + PACK_SECONDS
    for index in format.places_held(puzzles):
        job.check()
        job.report(Steps(index, len(puzzles)))
        seconds, remark = min(LEVEL_SECONDS, max(end - time.monotonic(), 0)), ""
        match puzzle := puzzles[index]:
            case _ if format.refit:
                result[index], remark = format.refit(puzzle, job)
            case FloodPuzzle() if Part.LIMIT in format.keeps:
                result[index], remark = _refit_limit(puzzle, format, seconds, job)
            # A format that keeps the total writes the position after the first click.
            case MinePuzzle() if Part.TOTAL not in format.keeps:
                remark = _lost_fairness(puzzle, format, seconds if spoilers else 0, job)
            case FloodPuzzle() | MinePuzzle() | PositionPuzzle():
                pass
        if remark:
            remarks[remark].append(index + 1)
    tell_remarks(remarks, len(puzzles), warn)
    return result


def tell_remarks(remarks: dict[str, list[int]], total: int, warn: Warn) -> None:
    """Each remark once, with the numbers of the levels that it is about."""
    listed = list(remarks.items())
    if rest := sorted(number for _, numbers in listed[_MOST_REMARKS:] for number in numbers):
        listed[_MOST_REMARKS:] = [(tr("Likewise, with other figures."), rest)]
    for remark, numbers in listed:
        text = tr("{levels}: {remark}") if total > 1 else "{remark}"
        warn(text.format(levels=named_levels(numbers), remark=remark))


def _refit_limit(
    puzzle: FloodPuzzle, format: Format, seconds: float, job: Job
) -> tuple[FloodPuzzle, str]:
    board, limit = puzzle.board, puzzle.limit
    cells = board.cells if Part.HOLES in format.keeps else filled(board)
    start = board.start if Part.START in format.keeps else format.start_read_back(puzzle)
    exported = replace(board, cells=cells, start=start or (0, 0))
    if exported.plays_like(board):
        above = above_limit(puzzle, seconds, job)
        return puzzle, "" if limit is None or above is None else limit_sentence(limit, above)
    best = _best(exported, puzzle, seconds, job)
    spare = 0
    if limit is not None and not board.cut_off.any():
        # The player keeps as many moves to spare as the designer gave.
        spare = max(limit - len(_best(board, puzzle, seconds, job).moves), 0)
    moves = len(best.moves)
    if best.optimal:
        found = tr("As exported, the board has par {moves}.")
    else:
        found = tr("As exported, the board can be done in {moves}; its par is not proven.")
    if limit is None:
        change = tr("The move limit is set to {new}.")
    elif limit == moves + spare:
        change = tr("The move limit stays {new}.")
    else:
        change = tr("The move limit is changed from {old} to {new}.")
    remark = f"{found} {change}".format(moves=moves, old=limit, new=moves + spare)
    return replace(puzzle, limit=moves + spare), remark


def _best(board: FloodBoard, puzzle: FloodPuzzle, seconds: float, job: Job) -> Solution:
    best = solve(board, job=job.quiet(), time_limit=seconds, known=puzzle.solution)
    job.check()
    return best


def _lost_fairness(puzzle: MinePuzzle, format: Format, seconds: float, job: Job) -> str:
    board = puzzle.board
    exported = MineBoard(
        board.cells if Part.OPEN_CELLS in format.keeps else board.mines.astype(np.int8),
        board.start if Part.START in format.keeps else format.start_read_back(puzzle),
    )
    covered = bool((exported.cells != board.cells).any())
    if not board.total or not (covered or exported.start != board.start):
        return ""
    before = _is_fair(board, seconds, job)
    after = None if before is False else _is_fair(exported, seconds, job)
    if before is False or after:
        return ""
    if before is None or after is None:
        return tr("Without its start or its open cells, the board may need a guess.")
    if covered:
        return tr("The board is fair only with its open cells: as exported, it needs a guess.")
    return tr("The board is fair only from its start: as exported, it needs a guess.")


def _is_fair(board: MineBoard, seconds: float, job: Job) -> bool | None:
    from studio.mines.design.fairness import has_beginning, verdict
    from studio.mines.pencil.uniqueness import is_unique

    if not seconds:
        return None
    try:
        if board.pencil:
            return is_unique(board, job=Timed(job, seconds))
        return has_beginning(board) and verdict(board, job=Timed(job, seconds)).fair
    except Stopped:
        job.check()
        return None
