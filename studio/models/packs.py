"""Changes to the order and number of a pack's levels. Each is one undo step."""

from collections.abc import Sequence
from dataclasses import replace

from studio.common.text import tr
from studio.formats.puzzle import Puzzle
from studio.models.document import Document
from studio.models.level import Level


def add(document: Document, puzzles: Sequence[Puzzle]) -> None:
    _insert(document, [Level(puzzle) for puzzle in puzzles], tr("Add level"))


def duplicate(document: Document) -> None:
    _insert(document, [replace(document.level)], tr("Duplicate level"))


def delete(document: Document) -> None:
    """The last level stays, since a file is never empty."""
    levels, row = document.levels, document.row
    if len(levels) > 1:
        rest = levels[:row] + levels[row + 1 :]
        document.arrange(rest, min(row, len(rest) - 1), tr("Delete level"))


def move(document: Document, row: int) -> None:
    levels = list(document.levels)
    row = min(max(row, 0), len(levels) - 1)
    levels.insert(row, levels.pop(document.row))
    document.arrange(levels, row, tr("Move level"))


def sort_by_par(document: Document) -> None:
    """By the shortest solution known. Levels without one go last, in their order."""
    levels = sorted(document.levels, key=lambda level: (level.best_known is None, level.best_known))
    document.arrange(levels, levels.index(document.level), tr("Sort by par"))


def _insert(document: Document, new: list[Level], label: str) -> None:
    row = document.row + 1
    document.arrange(document.levels[:row] + new + document.levels[row:], row, label)
