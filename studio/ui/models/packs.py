"""Changes to the order and number of a pack's levels, each one undo step, and its summary."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from studio.base.text import tr
from studio.board.kind import KINDS, all_kinds
from studio.board.puzzle import Puzzle
from studio.files.publishing.titles import named_levels
from studio.ui.models.document import Document, Level


def add(document: Document, puzzles: Sequence[Puzzle]) -> None:
    _insert(document, [Level(puzzle) for puzzle in puzzles], tr("Add level"))


def duplicate(document: Document) -> None:
    copies = [replace(level) for level in _split(document)[0]]
    _insert(document, copies, tr("Duplicate level"))


def delete(document: Document) -> None:
    """Deletes the chosen levels, unless they are all: a file is never empty."""
    chosen, rest = _split(document)
    if rest:
        row = min(document.levels.index(chosen[0]), len(rest) - 1)
        document.arrange(rest, row, tr("Delete level"))


def move(document: Document, row: int) -> None:
    """Gathers the chosen levels, so that the current one comes as near to this row as it can."""
    chosen, rest = _split(document)
    at = max(row - chosen.index(document.level), 0)
    levels = rest[:at] + chosen + rest[at:]
    document.arrange(levels, levels.index(document.level), tr("Move level"))


def shift(by: int, document: Document) -> None:
    move(document, document.row + by)


def sort_by_par(document: Document) -> None:
    """By the shortest solution known."""
    _sort(document, _par, tr("Sort by par"))


def sort_by_difficulty(document: Document) -> None:
    def key(level: Level) -> tuple[float, float]:
        return level.rating.rank if level.rating else math.inf, _par(level)

    _sort(document, key, tr("Sort by difficulty"))


def summary(document: Document, spoilers: bool) -> str:
    """What is known of the whole pack, game by game."""
    levels, sentences = document.levels, []
    for kind in all_kinds():
        alike = [level for level in levels if level.kind is kind]
        pars = [level.best_known or 0 for level in alike if level.proven]
        if pars and (spoilers or not kind.has_secrets):
            span = kind.moves_text(max(pars))
            span = f"{min(pars)}–{span}" if min(pars) < max(pars) else span
            sentences.append(
                tr(kind.par_summary).format(proven=len(pars), total=len(alike), span=span)
            )
    remarks: dict[str, list[int]] = defaultdict(list)
    for number, level in enumerate(levels, 1):
        if (rating := level.rating) and rating.fault:
            if spoilers or not level.kind.has_secrets:
                remarks[tr(rating.word)].append(number)
        elif level.kind.has_par and not level.proven:
            remarks[tr("Par not proven")].append(number)
        if level.over_limit:
            remarks[tr("Limit below par")].append(number)
    sentences += [
        tr("{remark}: {levels}.").format(remark=remark, levels=named_levels(numbers))
        for remark, numbers in remarks.items()
    ]
    return " ".join(sentences)


def _par(level: Level) -> float:
    return math.inf if level.best_known is None else level.best_known


def _sort(document: Document, key: Callable[[Level], Any], label: str) -> None:
    """Moves are not clicks, so each kind is sorted apart, those without a par last. Of each,
    levels with nothing to sort by go last, in their order."""
    place = {kind: index if kind.has_par else len(KINDS) for index, kind in enumerate(all_kinds())}
    levels = sorted(document.levels, key=lambda level: (place[level.kind], key(level)))
    document.arrange(levels, levels.index(document.level), label)


def _split(document: Document) -> tuple[list[Level], list[Level]]:
    """Lists the chosen levels and the others, each in their order."""
    levels, chosen = document.levels, document.chosen
    return [each for each in levels if each in chosen], [
        each for each in levels if each not in chosen
    ]


def _insert(document: Document, new: list[Level], label: str) -> None:
    row = document.levels.index(_split(document)[0][-1]) + 1
    document.arrange(document.levels[:row] + new + document.levels[row:], row, label)
