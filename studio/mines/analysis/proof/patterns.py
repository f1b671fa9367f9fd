"""Gives a proof the name that players know it by."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from studio.common.geometry import Geometry
from studio.common.text import tr, tr_later
from studio.mines.analysis.proof.rules import COUNTS, PAIRS, Facts, Inference, Number, Rule


class Pattern(StrEnum):
    """From the easiest up."""

    ONE_NUMBER = "one number"
    ONE_ONE = "1-1"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    ONE_TWO = "1-2"
    TWO_NUMBERS = "two numbers"
    SUPPOSING = "supposing"
    COUNTING = "counting"

    @property
    def rank(self) -> int:
        return list(Pattern).index(self)

    def label(self, reduced: bool = False) -> str:
        if self in _NAMES:
            return tr(_NAMES[self])
        text = tr("Reduced {digits} pattern") if reduced else tr("{digits} pattern")
        return text.format(digits=self.value)


_NAMES = {
    Pattern.ONE_NUMBER: tr_later("One number"),
    Pattern.TWO_NUMBERS: tr_later("Two numbers"),
    Pattern.SUPPOSING: tr_later("What if"),
    Pattern.COUNTING: tr_later("Counting the mines"),
}


def name(facts: Facts, steps: Sequence[Inference]) -> tuple[Pattern, tuple[Number, ...]]:
    """By the hardest kind of step. A pattern of digits comes with its numbers, in their order."""
    rules = {step.rule for step in steps}
    if not rules.isdisjoint(COUNTS):
        return Pattern.COUNTING, ()
    if rules & {Rule.SUPPOSE, Rule.TRIED_ALL}:
        return Pattern.SUPPOSING, ()
    for step in steps:
        if step.rule in PAIRS:
            return _of_pair(facts, *step.numbers)
        facts = facts.after(step)
    return Pattern.ONE_NUMBER, ()


def in_line(geometry: Geometry, first: int, second: int, steps: Iterable[int]) -> list[int]:
    """Lists the spots on the board so many steps from one square toward another at its side."""
    (row, col), (next_row, next_col) = geometry.cell(first), geometry.cell(second)
    down, right = next_row - row, next_col - col
    cells = [(row + down * k, col + right * k) for k in steps if abs(down) + abs(right) == 1]
    return [
        geometry.spot((r, c)) for r, c in cells if 0 <= r < geometry.rows and 0 <= c < geometry.cols
    ]


def _of_pair(facts: Facts, first: Number, second: Number) -> tuple[Pattern, tuple[Number, ...]]:
    geometry = facts.geometry
    if second.need != 1 or first.need > 2 or geometry.distance(first.spot, second.spot) != 1:
        return Pattern.TWO_NUMBERS, ()
    if first.need == 1:
        return Pattern.ONE_ONE, (first, second)
    # Each 2 has its cells in a row of three along the line, all on the same side.
    across = int(geometry.cell(first.spot)[0] != geometry.cell(second.spot)[0])
    line, wall = [second, first], geometry.cell(min(first.cells))[across]
    for spot in in_line(geometry, second.spot, first.spot, (2, 3)):
        sides = [cell[across] for cell in geometry.cells(line[-1].cells)]
        if line[-1].need != 2 or sides != [wall] * 3 or spot not in facts.clues:
            break
        line.append(facts.number(spot))
    if len(line) > 2 and line[-1].need == 1:
        return Pattern.ONE_TWO_ONE if len(line) == 3 else Pattern.ONE_TWO_TWO_ONE, tuple(line)
    return Pattern.ONE_TWO, (second, first)
