"""A pack's puzzles as the player takes them, and what their designer should know of that."""

import hashlib
import time
from collections.abc import Sequence
from typing import Any

import numpy as np

from studio.base.jobs import Job, Steps
from studio.base.text import tr
from studio.board.geometry import SQUARES, Tiling
from studio.board.puzzle import Puzzle
from studio.files.marks import with_hole_mark
from studio.files.publishing import Offers, PageLevel, publisher_of
from studio.files.publishing.changes import tell_remarks
from studio.files.publishing.titles import renumbered
from studio.files.storage import Warn

# The `Level` of resources/web/common.js.
Level = dict[str, Any]

_DIGITS = with_hole_mark("0123456789abcdefghijklmnopqrstuvwxyz")

PACK_SECONDS = 30.0
# Every level has a short turn before any has a long one, so that a hard board starves no other.
_SHORT_TURN, _LONG_TURN = 0.25, 10.0


def levels_of(puzzles: Sequence[Puzzle], offers: Offers, job: Job, warn: Warn) -> list[Level]:
    """Describes the levels that the page can play, each numbered by its place in the pack."""
    causes, numbered = list(map(_why_left_out, puzzles)), enumerate(renumbered(puzzles), 1)
    playable = {number: puzzle for number, puzzle in numbered if not causes[number - 1]}
    parts = _work_out(playable, offers, job)
    tell_remarks([[why] if why else parts[n].remarks for n, why in enumerate(causes, 1)], warn)
    return [_level(number, puzzle, parts[number]) for number, puzzle in playable.items()]


def nothing_to_play(puzzles: Sequence[Puzzle]) -> str | None:
    if all(map(_why_left_out, puzzles)):
        return tr("positions and boards with cut-off cells leave the page nothing to play")
    return None


def digest(*parts: object) -> str:
    """Names progress in players' browsers, so it must never change."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def period_of(tiling: Tiling) -> dict[str, Any]:
    """Describes one period of a tiling, as the `Tiling` of resources/web/grid.js."""
    geometry = tiling.geometry(tiling.period)
    forms = []
    for cell in geometry.cells(range(geometry.size)):
        center = geometry.center(cell)
        corners = np.subtract(geometry.polygon(cell), center)
        # A point just past the middle of each edge.
        beyond = center + 0.55 * (corners + np.roll(corners, -1, axis=0))
        sides = np.subtract([geometry.cell_at(x, y) for x, y in beyond], cell).tolist()
        touching = np.subtract(geometry.touching.on_plane(cell), cell).tolist()
        shape = {"center": center, "corners": corners.tolist()}
        forms.append(shape | {"sides": sides, "touching": touching})
    shift = np.subtract(geometry.center(tiling.period), geometry.center((0, 0))).tolist()
    return {"period": tiling.period, "shift": shift, "forms": forms}


def _level(number: int, puzzle: Puzzle, part: PageLevel) -> Level:
    board = puzzle.board
    level: Level = {
        "number": number,
        "game": puzzle.kind.name,
        "title": puzzle.title,
        "note": puzzle.note,
        "tiling": board.tiling.name,
        "rows": board.rows,
        "cols": board.cols,
        "extent": board.geometry.extent,
        "cells": _DIGITS.line(np.where(board.solid, board.cells, np.int8(-1))),
        "start": -1 if board.start is None else board.geometry.spot(board.start),
        "limit": None,
    } | part.fields
    names = [level[key] for key in ("game", "cols", "cells", "start")]
    # A board that the first pages could play keeps the name that it had there.
    if board.tiling is not SQUARES or level.get("target") is not None:
        names += board.tiling.name, level.get("target")
    return level | {"id": digest(*names)}


def _why_left_out(puzzle: Puzzle) -> str:
    return publisher_of(puzzle).why_not_on_page(puzzle)


def _work_out(puzzles: dict[int, Puzzle], offers: Offers, job: Job) -> dict[int, PageLevel]:
    """Gives each level its share of the pack's time."""
    end = time.monotonic() + PACK_SECONDS
    parts: dict[int, PageLevel] = {}
    waiting, done = list(puzzles), 0
    for turn in _SHORT_TURN, _LONG_TURN:
        for place, number in enumerate(waiting):
            job.check()
            job.report(Steps(done, len(puzzles)))
            seconds = min(max(end - time.monotonic(), 0) / (len(waiting) - place), turn)
            if seconds > _SHORT_TURN or number not in parts:
                puzzle = puzzles[number]
                parts[number] = publisher_of(puzzle).on_page(puzzle, offers, seconds, job.quiet())
            done += parts[number].finished or turn == _LONG_TURN
        waiting = [number for number in waiting if not parts[number].finished]
    job.check()
    return parts
