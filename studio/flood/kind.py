"""Flood-it as a kind of puzzle. Solvers are imported on first use, so that start-up is quick."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from studio.base.jobs import Job
from studio.base.text import tr_later
from studio.board.kind import UNDECIDED, Kind, Rating, Result
from studio.flood.board import HOLE, FloodPuzzle, Moves
from studio.flood.solution import Solution


class FloodKind(Kind[FloodPuzzle]):
    name = game = "flood"
    label = tr_later("Flood-it")
    storage = "studio.flood.files.storage:FloodStorage"
    publisher = "studio.flood.publishing:FloodPublisher"
    drawing = "studio.flood.ui.drawing:FloodDrawing"
    screens = "studio.flood.ui.screens:FLOOD_SCREENS"
    ways_in = "studio.flood.ui.ways_in:WAYS_IN"
    commands = "studio.flood.commands:FloodCommands"
    picture_reader = "studio.flood.files.picture:read_flood"
    picture_views = "studio.flood.ui.picture:PICTURE_VIEWS"
    par_summary = tr_later("Flood-it: par is proven for {proven} of {total}, at {span}.")

    def solve(self, puzzle: FloodPuzzle, known: Result | None = None, **terms: Any) -> Solution:
        from studio.flood import solver

        moves, least = (known.moves, known.lower_bound) if known else (puzzle.solution, 0)
        return solver.solve(puzzle.board, known=moves, at_least=least, **terms)

    def spell(self, puzzle: FloodPuzzle, moves: Sequence[int]) -> list[Any]:
        return [puzzle.board.symbols[color] for color in moves]

    def stored_moves(self, puzzle: FloodPuzzle) -> Moves | None:
        return puzzle.solution

    def solves(self, puzzle: FloodPuzzle, moves: Moves) -> bool:
        from studio.flood.rules import solves

        return solves(puzzle.board, moves)

    def with_solution(self, puzzle: FloodPuzzle, moves: Moves) -> FloodPuzzle:
        return replace(puzzle, solution=moves)

    def limit(self, puzzle: FloodPuzzle) -> int | None:
        return puzzle.limit

    def rate(self, puzzle: FloodPuzzle, seconds: float, job: Job) -> Rating:
        from studio.flood.design.difficulty import assess

        if puzzle.board.cut_off.any():
            return Rating(tr_later("Cells cut off"), fault=True)
        found = assess(puzzle.board, job=job, time_limit=seconds)
        return UNDECIDED if found is None else Rating(found.level.value, found.score)

    def facts(self, puzzle: FloodPuzzle) -> tuple[dict[str, Any], list[str]]:
        board, solution, labels = puzzle.board, puzzle.solution, (*puzzle.board.symbols, None)
        colors = len(set(board.cells.tobytes()) - {HOLE % 256})
        fields = {
            "cells": [[labels[color] for color in row] for row in board.cells.tolist()],
            "colors": colors,
            "limit": puzzle.limit,
            "solution": None if solution is None else self.spell(puzzle, solution),
            "history": self.spell(puzzle, puzzle.history),
            "played": puzzle.played,
        }
        phrases = [f"colors: {colors}"]
        if puzzle.limit is not None:
            phrases.append(f"move limit: {puzzle.limit}")
        if puzzle.history:
            phrases.append(f"moves played: {puzzle.played}")
        if solution is not None:
            phrases.append(f"stored solution: {len(solution)} moves")
        return fields, phrases


FLOOD = FloodKind()
