"""How levels are named. A title such as "Level 2" only names a place, and so must follow it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from studio.base.text import tr
from studio.board.puzzle import Puzzle

# A pack is generated in one of the studio's languages, and may be reordered in the other.
_NUMBERED = re.compile(r"(?i:level) ?([0-9]{1,6})|第 ?([0-9]{1,6}) ?关")
_MOST_NAMED = 10


def number_in(title: str) -> int | None:
    found = _NUMBERED.fullmatch(title)
    return int(found[1] or found[2]) if found else None


def at_place(title: str, index: int) -> str:
    return re.sub("[0-9]+", str(index + 1), title)


def place_names(puzzles: Sequence[Puzzle]) -> list[int]:
    """Lists the levels whose titles name places. Numbers that rise but begin elsewhere, as in a
    second volume or after an introduction, are the author's own."""
    numbers = {i: n for i, puzzle in enumerate(puzzles) if (n := number_in(puzzle.title))}
    if all(first < second for first, second in pairwise(numbers.values())):
        return [index for index, number in numbers.items() if number == index + 1]
    return list(numbers) if min(numbers.values()) <= len(puzzles) else []


def renumbered(puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    """Makes such titles name their places again, after another program reordered the pack."""
    result = list(puzzles)
    for index in place_names(puzzles):
        if number_in(title := result[index].title) != index + 1:
            result[index] = replace(result[index], title=at_place(title, index))
    return result


def named_levels(numbers: Sequence[int]) -> str:
    named, more = ", ".join(map(str, numbers[:_MOST_NAMED])), len(numbers) - _MOST_NAMED
    if more > 0:
        levels = tr("Levels {numbers} and {more} more")
    else:
        levels = tr("Levels {numbers}") if len(numbers) > 1 else tr("Level {n}")
    return levels.format(n=named, numbers=named, more=more)


def about_levels(numbers: Sequence[int], total: int, remark: str) -> str:
    """Puts the levels' numbers before a remark, unless the pack has only one."""
    text = tr("{levels}: {remark}") if total > 1 else "{remark}"
    return text.format(levels=named_levels(numbers), remark=remark)
