"""A pack's puzzles as the player takes them, and what their designer should know of that."""

import hashlib
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from studio.base.jobs import Job, Steps
from studio.base.solving import Bounded
from studio.base.text import tr, tr_later
from studio.board.kind import Result
from studio.board.puzzle import Puzzle
from studio.files.marks import with_hole_mark
from studio.files.publishing.publisher import publisher_of
from studio.files.publishing.titles import named_levels, renumbered
from studio.files.storage import Warn

# The `Level` of resources/web/rules.js.
Level = dict[str, Any]

_DIGITS = with_hole_mark("0123456789abcdefghijklmnopqrstuvwxyz")

PACK_SECONDS = 30.0
# Every level has a short turn before any has a long one, so that a hard board starves no other.
_TURNS = 0.25, 10.0
_NO_START = tr_later("{levels}: there is no start, so the page marks a safe cell to begin at.")
_UNPROVEN = tr_later('{levels}: par was not proven in time, so the page says "Best known".')
_TIGHT = tr_later(
    "{levels}: the move limit is below par, so nobody can win within it. The page says so, and "
    "lets players go on."
)
_DOUBTFUL = tr_later(
    "{levels}: no solution within the move limit was found. The page lets players go on."
)


def levels_of(puzzles: Sequence[Puzzle], job: Job, warn: Warn) -> list[Level]:
    remarks: dict[str, list[int]] = defaultdict(list)
    for number, puzzle in enumerate(puzzles, 1):
        job.check()
        if cause := _why_left_out(puzzle):
            remarks[cause].append(number)
    playable = playable_levels(puzzles)
    solutions = best_solutions(list(playable.values()), job)
    levels = []
    for (number, puzzle), best in zip(playable.items(), solutions, strict=True):
        job.check()
        level = _level(number, puzzle, best)
        levels.append(level)
        if not best.optimal:
            remarks[_UNPROVEN].append(number)
        if puzzle.board.start is None and level["start"] >= 0:
            remarks[_NO_START].append(number)
        if level["limit"] is not None and level["limit"] < len(best.moves):
            remarks[_TIGHT if level["limit"] < best.lower_bound else _DOUBTFUL].append(number)
    for remark, numbers in remarks.items():
        warn(tr(remark).format(levels=named_levels(numbers)))
    return levels


def playable_levels(puzzles: Sequence[Puzzle]) -> dict[int, Puzzle]:
    """Each keeps its number in the pack, even if one before it cannot be played."""
    return {
        number: puzzle
        for number, puzzle in enumerate(renumbered(puzzles), 1)
        if not _why_left_out(puzzle)
    }


def nothing_to_play(puzzles: Sequence[Puzzle]) -> str | None:
    if all(map(_why_left_out, puzzles)):
        return tr(
            "the page would have nothing to play: a position has no known mines, and a board with "
            "cut-off cells cannot be flooded"
        )
    return None


def digest(*parts: object) -> str:
    """Names progress in players' browsers, so it must never change."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def _level(number: int, puzzle: Puzzle, best: Result) -> Level:
    board, fewest = puzzle.board, len(best.moves)
    level: Level = {
        "number": number,
        "game": puzzle.kind.name,
        "title": puzzle.title,
        "note": puzzle.note,
        "rows": board.rows,
        "cols": board.cols,
        "cells": _DIGITS.line(board.cells),
        "start": -1 if board.start is None else int(board.start[0] * board.cols + board.start[1]),
        "best": fewest,
        "least": int(best.lower_bound),
        "limit": None,
    }
    level |= publisher_of(puzzle).page_fields(puzzle, best)
    level["id"] = digest(*(level[key] for key in ("game", "cols", "cells", "start")))
    return level


def _why_left_out(puzzle: Puzzle) -> str:
    return publisher_of(puzzle).why_not_on_page(puzzle)


def best_solutions(puzzles: Sequence[Puzzle], job: Job) -> list[Result]:
    """Finds the best solutions that the pack's share of time allows."""
    end = time.monotonic() + PACK_SECONDS
    found: dict[int, Result] = {}
    waiting, done = list(range(len(puzzles))), 0
    for turn in _TURNS:
        for place, index in enumerate(waiting):
            job.check()
            job.report(Steps(done, len(puzzles)))
            share = max(end - time.monotonic(), 0) / (len(waiting) - place)
            if share or index not in found:
                found[index] = _solve(puzzles[index], found.get(index), min(share, turn), job)
            done += found[index].optimal or turn == _TURNS[-1]
        waiting = [index for index in waiting if not found[index].optimal]
    job.check()
    return list(found.values())


def _solve(puzzle: Puzzle, earlier: Result | None, seconds: float, job: Job) -> Result:
    if not puzzle.kind.has_par:
        return Bounded((), 0)
    best = puzzle.kind.solve(puzzle, earlier, job=job.quiet(), time_limit=seconds)
    return best if earlier is None else best.merged(earlier)
