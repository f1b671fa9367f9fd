"""Draws Flood-it for export."""

from dataclasses import replace

import numpy as np

from studio.base.jobs import Job
from studio.base.text import tr, tr_count
from studio.files.picture.frame import Label
from studio.flood.board import FloodPuzzle, Moves, color_of
from studio.flood.coach import limit_sentence
from studio.flood.design.palette import palette_of
from studio.flood.rules import Solution, flood_times
from studio.flood.ui.scene import FloodScene, MoveTimeline
from studio.ui.export.drawing import Drawing, Figure
from studio.ui.painting.scene import Look, Scene, Timeline

_SOLVE_SECONDS = 10.0


class FloodDrawing(Drawing[FloodPuzzle]):
    def name_and_rule(self) -> tuple[str, str]:
        return tr("Flood-it"), tr(
            "Make the board one color in few moves. A move recolors the area that holds the "
            "ring, which then joins its neighbors of that color."
        )

    def still(self, puzzle: FloodPuzzle, look: Look, solved: bool) -> Scene:
        return FloodScene(puzzle.board, symbols=look.symbols)

    def timeline(self, puzzle: FloodPuzzle, job: Job) -> Timeline:
        moves = _best_solution(puzzle, job).moves if puzzle.solution is None else puzzle.solution
        return MoveTimeline(puzzle.board, moves)

    def figures(self, puzzle: FloodPuzzle, look: Look, job: Job) -> tuple[Figure, Figure]:
        board = puzzle.board
        if look.symbols:
            board = replace(board, palette=tuple(map(_tint, palette_of(board))))
        scene = FloodScene(board, symbols=look.symbols)
        if board.cut_off.any():
            unsolvable = Figure(tr("No solution: holes cut cells off"), scene)
            return unsolvable, unsolvable
        solution = _best_solution(puzzle, job)
        moves, count = solution.moves, len(solution.moves)
        if solution.optimal:
            goal = result = tr("Par {moves}").format(moves=count)
        else:
            goal = tr_count("Can be done in {n} move", "Can be done in {n} moves", count)
            result = tr("{moves} moves; the best is between {least} and {moves}").format(
                moves=count, least=solution.lower_bound
            )
        if (limit := puzzle.limit) is not None:
            goal += " · " + tr("Move limit {moves}").format(moves=limit)
        remark = limit_sentence(limit, solution) if limit is not None and limit < count else ""
        colors = palette_of(board)
        swatches = [
            (colors[color], board.symbols[color][:3] if look.symbols else str(number))
            for number, color in enumerate(map(color_of, moves), 1)
        ]
        solved, legend = self.solved_scene(scene, moves)
        question = Figure(goal, scene, remark=remark)
        if (last := board.target_color) is not None:
            swatch = colors[last], board.symbols[last][:3] if look.symbols else ""
            question = Figure(
                f"{goal} · {tr('End in the color below')}", scene, [swatch], "", remark
            )
        return question, Figure(result, solved, swatches, legend if moves else "")

    def solved_scene(self, scene: FloodScene, moves: Moves) -> tuple[FloodScene, str]:
        """Marks a solution on the board, and says how to read it."""
        board = scene.board
        areas = board.geometry.sides.areas(board.cells).ravel()
        sizes = np.bincount(areas)
        middles = board.geometry.mask(areas.argsort(kind="stable")[sizes.cumsum() - 1 - sizes // 2])
        times = np.where(middles & board.solid, flood_times(board, moves), 0)
        legend = tr("Play the colors under each board. An area shows the move that floods it.")
        return FloodScene(board, numbers=times), legend

    def png_note(self, puzzle: FloodPuzzle, cell: int) -> str:
        board = puzzle.board
        return Label(board.shape, board.start, cell, board.tiling).text()


def _best_solution(puzzle: FloodPuzzle, job: Job) -> Solution:
    # A board that cannot be proven would use up any time that it is given.
    state = puzzle.board.after()
    seconds = _SOLVE_SECONDS if state.provable else None
    solution = state.solve(job=job.quiet(), time_limit=seconds, known=puzzle.solution)
    job.check()
    return solution


def _tint(look: str) -> str:
    """Lightens a color enough for black symbols, on any printer."""
    return "#" + bytes(round(115 + 0.55 * part) for part in bytes.fromhex(look[1:])).hex()
