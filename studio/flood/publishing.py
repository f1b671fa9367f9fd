"""Checks a Flood-it level before it is published, and fits it to a format."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

import numpy as np

from studio.base.color import differences, lab_of, rgb_of
from studio.base.jobs import Job
from studio.base.text import tr, tr_count, tr_later
from studio.board.grid import cell_name, cells_of
from studio.files.publishing import CHECK_SECONDS, Finding, Offers, PageLevel, Publisher, ready_fix
from studio.files.storage import Format, Part
from studio.flood.board import HOLE, FloodPuzzle
from studio.flood.coach import above_limit, limit_sentence
from studio.flood.design.palette import change_color, next_look, palette_of
from studio.flood.files.storage import filled
from studio.flood.rules import two_star_goal

# In CIE76. Colors that are nearer look the same, even side by side.
_SAME_COLOR = 3.0
_TIGHT = tr_later("The move limit is below par. The page says so, and lets players go on.")
_DOUBTFUL = tr_later("No solution within the move limit was found. The page lets players go on.")


class FloodPublisher(Publisher[FloodPuzzle]):
    def findings(self, puzzle: FloodPuzzle, job: Job) -> Iterator[Finding]:
        board = puzzle.board
        if board.cut_off.any():
            message = tr_count(
                "Holes cut {n} cell off from the start, at {cell}.",
                "Holes cut {n} cells off from the start, the first at {cell}.",
                int(board.cut_off.sum()),
                cell=cell_name(cells_of(board.cut_off)[0]),
            )
            mended = puzzle.with_board(board.with_cells(np.where(board.cut_off, HOLE, board.cells)))
            yield Finding(message, True, ready_fix(tr("Make them holes"), mended))
        elif board.after().solved:
            yield Finding(tr("Nothing to solve: the board is one color already."))
        elif puzzle.limit is not None and (best := above_limit(puzzle, CHECK_SECONDS, job)):
            mended = replace(puzzle, limit=len(best.moves), solution=best.moves)
            label = tr("Raise the limit to {moves}").format(moves=mended.limit)
            proven = puzzle.limit < best.lower_bound
            yield Finding(limit_sentence(puzzle.limit, best), proven, ready_fix(label, mended))
        yield from _like_colors(puzzle)

    def likeness(self, puzzle: FloodPuzzle) -> Hashable:
        """Numbers the colors as they appear, since other colors make no other puzzle."""
        cells = puzzle.board.cells.tobytes()
        colors = bytes(color for color in dict.fromkeys(cells) if color != HOLE % 256)
        return cells.translate(bytes.maketrans(colors, bytes(range(len(colors)))))

    def refit(
        self, puzzle: FloodPuzzle, format: Format, seconds: float, job: Job
    ) -> tuple[FloodPuzzle, str]:
        if Part.LIMIT not in format.keeps:
            return puzzle, ""
        board, limit = puzzle.board, puzzle.limit
        cells = board.cells if Part.HOLES in format.keeps else filled(board)
        start = board.start if Part.START in format.keeps else format.start_read_back(puzzle)
        exported = replace(board, cells=cells, start=start or (0, 0))
        if exported.plays_like(board):
            above = above_limit(puzzle, seconds, job)
            return puzzle, "" if limit is None or above is None else limit_sentence(limit, above)
        terms = {"time_limit": seconds, "known": puzzle.solution}
        best, spare = exported.after().solve_for(job, **terms), 0
        if limit is not None and not board.cut_off.any():
            # The player keeps as many moves to spare as the designer gave.
            spare = max(limit - len(board.after().solve_for(job, **terms).moves), 0)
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

    def why_not_on_page(self, puzzle: FloodPuzzle) -> str:
        cause = tr("Left out of play, since holes cut cells off from the start.")
        return cause if puzzle.board.cut_off.any() else ""

    def on_page(self, puzzle: FloodPuzzle, offers: Offers, seconds: float, job: Job) -> PageLevel:
        best = puzzle.kind.solve(puzzle, job=job, time_limit=seconds)
        fewest, limit = len(best.moves), None if puzzle.limit is None else int(puzzle.limit)
        two_stars = two_star_goal(fewest)
        remarks = [] if best.optimal else [tr('Par is not proven, so the page says "Best known".')]
        if limit is not None and limit < fewest:
            remarks.append(tr(_TIGHT if limit < best.lower_bound else _DOUBTFUL))
        elif limit is not None:
            two_stars = min(two_stars, limit)
        fields = {
            "best": fewest,
            "least": int(best.lower_bound),
            "limit": limit,
            "goals": [fewest, two_stars],
            "palette": palette_of(puzzle.board),
            "symbols": puzzle.board.symbols,
            "target": puzzle.board.target_color,
        }
        if offers.solutions:
            fields["solution"] = [int(move) for move in best.moves]
        return PageLevel(fields, remarks, best.optimal)


def _like_colors(puzzle: FloodPuzzle) -> Iterator[Finding]:
    board = puzzle.board
    used = board.used_colors
    looks = lab_of(rgb_of(palette_of(board)))[used]
    alike = np.triu(differences(looks, looks) < _SAME_COLOR, 1)
    for second in np.flatnonzero(alike.any(axis=0)).tolist():
        first, color = used[alike[:, second].argmax()], used[second]
        message = tr("Colors {first} and {second} cannot be told apart.").format(
            first=board.symbols[first], second=board.symbols[color]
        )
        mended = puzzle.with_board(change_color(board, color, next_look(palette_of(board))))
        label = tr("Change color {symbol}").format(symbol=board.symbols[color])
        yield Finding(message, True, ready_fix(label, mended))
