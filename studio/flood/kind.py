"""Flood-it as a kind of puzzle. Solvers are imported on first use, so that start-up is quick."""

# Annotations would load NumPy's generators at each start.
from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from inspect import signature
from typing import Any, ClassVar, TypeVar

import numpy as np

from studio.base.jobs import Job
from studio.base.text import tr_later
from studio.board.geometry import Geometry
from studio.board.grid import Grid, cells_of
from studio.board.kind import UNDECIDED, Kind, Rating, Result
from studio.flood.board import FloodBoard, FloodPuzzle, Moves
from studio.flood.rules import Solution

Value = TypeVar("Value")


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

    # Where a move is played, for the choice of rules.
    where = tr_later("From the start")
    # The rows, columns and colors of dealt games on squares; then of a first game and the day's.
    presets: ClassVar[dict[tuple[int, int, int], str]] = {
        (9, 9, 4): tr_later("Small"),
        (14, 14, 6): tr_later("Classic"),
        (18, 18, 6): tr_later("Large"),
        (12, 12, 9): tr_later("Many colors"),
    }
    usual, daily = (14, 14, 6), (14, 14, 6)
    # The moves that a dealt game has to spare, until the player chooses.
    slack = 5

    def adopt(self, puzzle: FloodPuzzle) -> FloodPuzzle:
        """Puts a painting under this kind's rules. Moves made under other rules are dropped."""
        if puzzle.kind is self:
            return puzzle
        start = next(iter(cells_of(puzzle.board.solid)), (0, 0))
        board = recast(puzzle.board, FloodBoard, start=start)
        return recast(puzzle.unplayed(), FloodPuzzle, board=board)

    def draft(self, like: FloodBoard, rng: np.random.Generator) -> FloodBoard:
        """Paints a board at random. It is not solved, unless it has only one cell or one color."""
        while True:
            cells = rng.integers(like.colors, size=like.shape, dtype=np.int8)
            if cells.min() != cells.max() or min(like.colors, cells.size) == 1:
                return like.with_cells(cells)

    def draft_for(
        self, like: FloodBoard, par: int, rng: np.random.Generator, job: Job
    ) -> FloodBoard | None:
        """Paints a board near a par, if the kind has a better way than to tune any draft."""
        return None

    def dealt_cells(self, geometry: Geometry, colors: int, seed: str) -> Grid:
        """Paints a dealt board. This must never change: all releases deal the same boards."""
        stream = hashlib.shake_256(
            f"flood {geometry.rows} {geometry.cols} {colors} {seed}".encode()
        )
        cells = np.frombuffer(stream.digest(4 * geometry.size), ">u4") % colors
        if cells.min() == cells.max():
            cells[-1] = (cells[0] + 1) % colors
        return np.array(cells, np.int8).reshape(geometry.shape)

    def solve(self, puzzle: FloodPuzzle, known: Result | None = None, **terms: Any) -> Solution:
        moves, least = (known.moves, known.lower_bound) if known else (puzzle.solution, 0)
        return puzzle.board.after().solve(known=moves, at_least=least, **terms)

    def spell(self, puzzle: FloodPuzzle, moves: Sequence[int]) -> list[Any]:
        return [puzzle.board.symbols[color] for color in moves]

    def stored_moves(self, puzzle: FloodPuzzle) -> Moves | None:
        return puzzle.solution

    def solves(self, puzzle: FloodPuzzle, moves: Moves) -> bool:
        return puzzle.board.after(moves).solved

    def with_solution(self, puzzle: FloodPuzzle, moves: Moves) -> FloodPuzzle:
        return replace(puzzle, solution=moves)

    def limit(self, puzzle: FloodPuzzle) -> int | None:
        return puzzle.limit

    def rate(self, puzzle: FloodPuzzle, seconds: float, job: Job) -> Rating:
        from studio.flood.design.difficulty import assess

        if puzzle.board.cut_off.any():
            return Rating(tr_later("Cells cut off"), fault=True)
        found = assess(puzzle.board, job=job, time_limit=seconds)
        return UNDECIDED if found is None else Rating(found.grade.value, found.score)

    def facts(self, puzzle: FloodPuzzle) -> tuple[dict[str, Any], list[str]]:
        board, solution, labels = puzzle.board, puzzle.solution, (*puzzle.board.symbols, None)
        colors = len(board.used_colors)
        facts = {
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
        return facts, phrases


def recast(value: object, shape: type[Value], **changes: object) -> Value:
    """Makes a board or a puzzle of another kind, from the fields that the two share."""
    shared = {
        name: getattr(value, name) for name in signature(shape).parameters if hasattr(value, name)
    }
    return shape(**{**shared, **changes})


FLOOD = FloodKind()
