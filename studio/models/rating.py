"""One word for a level: how hard it is, or what is wrong with it."""

import math
from dataclasses import dataclass

from studio.common.jobs import Job, Stopped, Timed
from studio.common.text import tr_later
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.formats.puzzle import Puzzle
from studio.mines.board import MineBoard, MinePuzzle, PositionPuzzle


@dataclass(frozen=True)
class Rating:
    # Not yet translated.
    word: str
    # Orders the levels of one game.
    rank: float = math.inf
    fault: bool = False


UNDECIDED = Rating(tr_later("Undecided"))


def rate(puzzle: Puzzle, seconds: float, job: Job) -> Rating:
    match puzzle:
        case FloodPuzzle():
            return _rate_flood(puzzle.board, seconds, job)
        case MinePuzzle():
            try:
                return _rate_mines(puzzle.board, Timed(job, seconds))
            except Stopped:
                job.check()
                return UNDECIDED
        case PositionPuzzle():
            return Rating(tr_later("Position"))


def _rate_flood(board: FloodBoard, seconds: float, job: Job) -> Rating:
    from studio.flood.difficulty import assess

    if board.cut_off.any():
        return Rating(tr_later("Cells cut off"), fault=True)
    found = assess(board, job=job, time_limit=seconds)
    return UNDECIDED if found is None else Rating(found.level.value, found.score)


def _rate_mines(board: MineBoard, job: Job) -> Rating:
    from studio.mines.design.difficulty import Difficulty
    from studio.mines.design.fairness import has_beginning, verdict
    from studio.mines.pencil.uniqueness import is_unique

    if board.pencil:
        if (unique := is_unique(board, job=job)) is None:
            return UNDECIDED
        if unique:
            return Rating(tr_later("One solution"), int((~board.clues).sum()))
        return Rating(tr_later("Several solutions"), fault=True)
    if not has_beginning(board):
        return Rating(tr_later("No start yet"), fault=True)
    found = verdict(board, job=job)
    if found.fair:
        return Rating(Difficulty.of(found.hardest).word, found.hardest)
    return UNDECIDED if found.fair is None else Rating(tr_later("Needs a guess"), fault=True)
