"""Chooses the guess that is most likely to win the game, and words why.

Its effort is bounded by work. In the words, [A] is the guess and [B] a safer cell.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from math import inf, prod
from operator import mul
from typing import NamedTuple

import numpy as np

from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_later
from studio.board.geometry import NO_CELL
from studio.board.grid import Cell, cells_of
from studio.mines.logic.budget import Budget, TooHard
from studio.mines.logic.chances import ROUNDING, Analysis, linked_cells, percent
from studio.mines.logic.endgame import Endgame, all_layouts, sealed_guess
from studio.mines.logic.forecast import Forecast, Outcomes, Tosses

_LOOKAHEAD_WORK, _TOSS_WORK, _ENDGAME_WORK = 20_000, 8_000, 90_000
_ENDGAME_LAYOUTS, _ENDGAME_CELLS = 1000, 100
# With this few layouts the search is quicker than a look-ahead that would tell it where to begin.
_FEW_LAYOUTS = 100

_MOST_RATED = 20
_MOST_CONSIDERED = 300
# No risk counts as more than this, as a worse cell would not be chosen.
_EVEN = 0.5

# Cells are tried in the order of their safety less this much for each neighbor, until even the
# margin would not make one the best.
_ORDER_PER_NEIGHBOR, _MARGIN = 0.0035, 0.02

# What each thing adds to the chance of winning, relative to the position's. The values come from
# a regression over games that were played on from each of the best rated cells.
_PER_NEIGHBOR, _PER_FREE_NEIGHBOR = -0.0019, 0.0029
_PER_TOSS_INSIDE, _PER_TOSS_BESIDE = 0.62, 0.53
# Doubt is the variance of a cell's being a mine, summed over the cells.
_PER_DOUBT = -0.032
# A safe cell whose number is known beforehand lessens the doubt, but to no use.
_PER_DEAD_CELL, _MOST_DEAD_CELLS = -0.016, 4
# If the number proves no useful cell safe.
_STALL, _PER_LOWEST_RISK, _PER_SECOND_RISK = -0.043, -0.63, -0.27
# If it does: shared among the safe cells; and for the chance that none of them clears all around.
_LATER_STALL, _PER_LATER_RISK = -0.035, -0.25
_NO_CLEARING = -0.026

_REASON_WORK, _LINK_WORK = 8_000, 100_000
# A smaller lead in the chance of progress would not be worth a risk.
_CLEAR_LEAD = 0.05
_SEALED = tr_later(
    "[B] has only {lowest}, but nothing elsewhere can shed light on the cells at [A], so a guess "
    "there cannot be avoided."
)
_TOSS_ANYWAY = tr_later(
    "[B] has only {lowest}, but a mine at [A] would leave you a 50/50 anyway, so opening it now "
    "costs nothing."
)


@dataclass(frozen=True)
class Guess:
    cell: Cell
    # Why this risk has to be taken sooner or later, if it has; not yet translated.
    unavoidable: str = ""
    # The exact search that chose the cell, which can say what another would win.
    search: Endgame | None = field(default=None, compare=False, repr=False)


def best_guess(analysis: Analysis, job: Job = UNWATCHED) -> Guess | None:
    """Chooses a cell where none is safe. Returns None if every covered cell is a mine."""
    undecided = analysis.position.covered & ~analysis.mines
    if not undecided.any():
        return None
    if (supposing := analysis.supposing) is not None:
        if not supposing.safe.any() and (guess := best_guess(supposing, job)):
            return guess
    elif analysis.exact:
        with suppress(TooHard):
            if guess := _considered_guess(analysis, job):
                return guess
    # Among cells of the same risk, one with few neighbors is the most likely to prove something.
    geometry = analysis.position.geometry
    risks = analysis.chances + 1e-9 * geometry.touching.count(undecided)
    return Guess(geometry.cell(int(np.where(undecided, risks, np.inf).argmin())))


def _considered_guess(analysis: Analysis, job: Job) -> Guess | None:
    forecast = Forecast(analysis, Budget(_LOOKAHEAD_WORK, job))
    if not forecast.layouts:
        # Only the stand-in for a large position can have none.
        return None
    endgame_budget = Budget(_ENDGAME_WORK, job)
    if forecast.layouts < _FEW_LAYOUTS and (guess := _searched(forecast, None, endgame_budget)):
        return guess
    with suppress(TooHard):
        if (spot := sealed_guess(forecast, Budget(_TOSS_WORK, job))) is not None:
            return Guess(forecast.geometry.cell(spot), _SEALED)
    tosses = Tosses(analysis, forecast, Budget(_TOSS_WORK, job))
    if tosses.unavoidable is not None:
        return Guess(forecast.geometry.cell(tosses.unavoidable), _TOSS_ANYWAY)
    spot = Lookahead(forecast, tosses, Budget(_LOOKAHEAD_WORK, job)).best()
    rated = None if spot is None else Guess(forecast.geometry.cell(spot))
    return _searched(forecast, spot, endgame_budget) or rated


def _searched(forecast: Forecast, favorite: int | None, budget: Budget) -> Guess | None:
    """Finds the best cell by exact search; if cut short, one proven no worse than `favorite`."""
    if forecast.layouts > _ENDGAME_LAYOUTS or len(forecast.chance) > _ENDGAME_CELLS:
        return None
    cells = sorted(forecast.chance)
    best = None
    try:
        groups = [group.clues for group in forecast.groups]
        endgame = Endgame(
            forecast.geometry, cells, all_layouts(groups, cells, forecast.total, budget), budget
        )
        for cell, _ in endgame.improvements(favorite):
            best = Guess(forecast.geometry.cell(cell), search=endgame)
    except TooHard:
        return None if favorite is None else best
    return best


class Lookahead:
    def __init__(self, forecast: Forecast, tosses: Tosses, budget: Budget) -> None:
        self._forecast, self._tosses, self._budget = forecast, tosses, budget
        self._box_of = {
            cell: box[0] for group in forecast.groups for box in group.boxes for cell in box
        }
        self._safest = sorted(forecast.group_of, key=forecast.chance.__getitem__)
        self._best_rating = 0.0

    def best(self) -> int | None:
        """Finds the best rated cell; None if none that it rated can show more than one number."""
        best = None
        with suppress(TooHard):
            for cell in islice(self._candidates(), _MOST_RATED):
                if (rating := self._rate(cell)) > self._best_rating + 1e-12:
                    best, self._best_rating = cell, rating
        return best

    def _candidates(self) -> Iterator[int]:
        """Yields the most promising cells while they have a hope of being best; no two alike."""
        forecast, box_of = self._forecast, self._box_of
        inside, beside = self._tosses.inside, self._tosses.beside
        bounds = {cell: 1 - chance for cell, chance in forecast.chance.items()}
        for cell in inside.keys() | beside.keys():
            bounds[cell] += min(inside[cell] + beside[cell], forecast.chance[cell])
        for cell, count in forecast.neighbor_count.items():
            bounds[cell] -= _ORDER_PER_NEIGHBOR * count
        seen = set()
        for cell in sorted(bounds, key=bounds.__getitem__, reverse=True)[:_MOST_CONSIDERED]:
            if bounds[cell] + _MARGIN <= self._best_rating:
                return
            boxes = sorted([box_of.get(other, NO_CELL) for other in forecast.neighbors(cell)])
            if (kind := (bounds[cell], box_of.get(cell), *boxes)) not in seen:
                seen.add(kind)
                if not self._is_dead(cell, cell):
                    yield cell

    def _rate(self, cell: int) -> float:
        forecast, tosses = self._forecast, self._tosses
        outcomes = forecast.outcomes(cell, self._budget)
        if len(outcomes.shares) < 2:
            return 0.0
        near, chance = forecast.neighbors(cell), forecast.chance[cell]
        free = sum([other not in forecast.group_of for other in near])
        worth = 1 + _PER_NEIGHBOR * len(near) + _PER_FREE_NEIGHBOR * free
        worth += _PER_DOUBT * self._added_doubt(cell, outcomes)
        worth += sum(map(mul, outcomes.shares, self._prospects(cell, outcomes)))
        return (
            (1 - chance) * worth
            + _PER_TOSS_INSIDE * min(tosses.inside[cell], chance)
            + _PER_TOSS_BESIDE * min(tosses.beside[cell], chance)
        )

    def _added_doubt(self, cell: int, outcomes: Outcomes) -> float:
        before = [
            self._forecast.chance[other] for box in [[cell], *outcomes.boxes] for other in box
        ]
        after = np.array(outcomes.chances)
        doubts = (after * (1 - after)) @ list(map(len, outcomes.boxes))
        return float(doubts @ outcomes.shares) - sum([chance * (1 - chance) for chance in before])

    def _prospects(self, cell: int, outcomes: Outcomes) -> Iterator[float]:
        """Rates, under each number, the cells proven safe and the lowest risks left."""
        forecast = self._forecast
        elsewhere = (
            forecast.chance[other]
            for other in self._safest
            if forecast.group_of[other] not in outcomes.touched and not self._is_dead(other, other)
        )
        unchanged = [*islice(elsewhere, 2), _EVEN, _EVEN]
        box_at = {other: index for index, box in enumerate(outcomes.boxes) for other in box}
        useful: dict[int, int] = {}
        for chances, free_chance in zip(outcomes.chances, outcomes.free_chances, strict=True):
            safe, dead, no_clearing = 0 if free_chance else outcomes.free, 0, 1.0
            risks = [free_chance] * min(outcomes.free, 2) if free_chance else []
            risks = sorted(risks + unchanged)[:2]
            for index, chance in enumerate(chances):
                if chance >= risks[1]:
                    continue
                box = outcomes.boxes[index]
                if index not in useful:
                    useful[index] = sum([not self._is_dead(other, cell) for other in box])
                if chance:
                    risks = sorted(risks + [chance] * useful[index])[:2]
                    continue
                safe += useful[index]
                dead += len(box) - useful[index]
                for proven in box if useful[index] else ():
                    around = [
                        chances[box_at[other]] if other in box_at else forecast.chance[other]
                        for other in forecast.neighbors(proven) - {cell}
                    ]
                    if odds := [1 - risk for risk in around if 0 < risk < 1 - 1e-9]:
                        no_clearing *= 1 - prod(odds)
            if safe:
                worth = (_LATER_STALL + _PER_LATER_RISK * risks[0]) / safe
                worth += _NO_CLEARING * no_clearing
            else:
                worth = _STALL + _PER_LOWEST_RISK * risks[0] + _PER_SECOND_RISK * risks[1]
            yield worth + _PER_DEAD_CELL * min(dead, _MOST_DEAD_CELLS)

    def _is_dead(self, cell: int, opened: int) -> bool:
        """Tells whether it is plain what number the cell would show, once `opened` is safe too."""
        forecast = self._forecast
        near = forecast.neighbors(cell) - {opened}
        if not near:
            return True
        return cell in forecast.group_of and any(
            near <= cells and cells - near <= {cell, opened}
            for cells, _ in forecast.groups[forecast.group_of[cell]].clues
        )


class GuessReason(NamedTuple):
    text: str
    # A cell whose chance of a mine is lower, even when rounded.
    safest: Cell | None = None
    # The cells of a 50/50 that is proven to stay one.
    toss: tuple[Cell, ...] = ()


class _Prospect(NamedTuple):
    """What opening a cell leads to, if it is safe."""

    numbers: int = 1
    # The chance that some cell is then proven safe, and how many are on average.
    progress: float = 0.0
    cells_proven: float = 0.0
    # The chance that the safest cell of the next move has a mine.
    next_risk: float = 0.0


def explain_guess(analysis: Analysis, guess: Guess, job: Job = UNWATCHED) -> GuessReason:
    """Words the choice of `best_guess`, and what speaks for it if another cell is safer."""
    text, counted = _verdict(analysis, guess.cell), analysis.supposing or analysis
    if not counted.exact or counted.safe.any():
        return GuessReason(text)
    try:
        forecast = Forecast(counted, Budget(_LOOKAHEAD_WORK, job))
    except TooHard:
        return GuessReason(text)
    spot = forecast.geometry.spot(guess.cell)
    toss = _toss(analysis, guess.cell, job)
    rival = _rival(forecast, spot)
    if rival is not None:
        if guess.cell in toss:
            reason = tr("[B] has only {lowest}, but this risk has to be taken sooner or later.")
        else:
            reason = _advantage(counted, forecast, guess, rival, job)
        text += " " + reason.format(lowest=percent(forecast.chance[rival]))
    if toss:
        text += " " + tr("The tinted cells are a 50/50 that nothing can resolve.")
    return GuessReason(text, None if rival is None else forecast.geometry.cell(rival), toss)


def _verdict(analysis: Analysis, cell: Cell) -> str:
    if not analysis.exact:
        text = tr(
            "No safe cell was found, but this position is too large to count exactly. "
            "The best guess is [A], with an estimated {chance} chance of a mine."
        )
    elif analysis.supposing is None:
        text = tr("No cell is safe. The best guess is [A], whose chance of a mine is {chance}.")
    elif analysis.supposing.safe[cell]:
        text = tr(
            "The numbers alone prove no cell safe. The best guess is [A]: it has no mine "
            "if the assumed total of {total} is right."
        )
    else:
        text = tr(
            "No cell is proven safe. With the assumed total of {total}, the best guess is [A], "
            "whose chance of a mine is {chance}."
        )
    return text.format(chance=percent(analysis.chances[cell]), total=analysis.position.total)


def _toss(analysis: Analysis, guessed: Cell, job: Job) -> tuple[Cell, ...]:
    """Finds cells that hold one of two layouts, which nothing can tell apart: the guessed cell's,
    or else any. None that rests on an assumed total counts."""
    counted = replace(analysis.supposing or analysis, mines=analysis.mines)
    budget = Budget(_LINK_WORK, job)
    even = (abs(counted.chances - 0.5) < ROUNDING) & ~analysis.rough
    with suppress(TooHard):
        while even.any():
            cell = guessed if even[guessed] else analysis.position.geometry.cell(int(even.argmax()))
            linked, chances = linked_cells(counted, cell, budget)
            decided = (chances == 0) | (chances == 1)
            if (even & decided)[linked].all():
                return tuple(cells_of(linked))
            even &= ~decided
    return ()


def _rival(forecast: Forecast, spot: int) -> int | None:
    """Picks the safest cell that a player would try: one with few neighbors, but some."""
    lowest = min(forecast.chance.values())
    if percent(lowest) == percent(forecast.chance[spot]) or forecast.chance[spot] < lowest + 1e-9:
        return None
    safest = [cell for cell, chance in forecast.chance.items() if chance < lowest + 1e-9]
    return min(safest, key=lambda cell: forecast.neighbor_count[cell] or inf)


def _advantage(analysis: Analysis, forecast: Forecast, guess: Guess, rival: int, job: Job) -> str:
    """Words the first true thing that favors the guess, with `{lowest}` still to be filled in."""
    spot = forecast.geometry.spot(guess.cell)
    if guess.unavoidable:
        return tr(guess.unavoidable)
    with suppress(TooHard):
        if search := guess.search:
            budget = Budget(_REASON_WORK, job)
            wins, fewer = search.wins_after(spot, budget), search.wins_after(rival, budget)
            if wins > fewer:
                return tr(
                    "[B] has only {lowest}, but with perfect play [A] wins {wins} of the "
                    "{layouts} layouts left, and [B] {fewer}."
                ).format(lowest="{lowest}", wins=wins, layouts=search.layouts, fewer=fewer)
    with suppress(TooHard):
        if forecast.whole and (reason := _next_move(forecast, spot, rival, job)):
            return reason
    tosses = Tosses(analysis, forecast, Budget(_REASON_WORK, job))
    if tosses.inside[spot] + tosses.beside[spot] > tosses.inside[rival] + tosses.beside[rival]:
        return tr("[B] has only {lowest}, but opening [A] heads off a possible 50/50.")
    return tr("[B] has only {lowest}, but [A] is estimated to leave the better position.")


def _next_move(forecast: Forecast, spot: int, rival: int, job: Job) -> str | None:
    ours, theirs = (_prospect(forecast, cell, Budget(_REASON_WORK, job)) for cell in (spot, rival))
    if theirs.numbers == 1:
        text = tr("[B] has only {lowest}, but its number would tell you nothing new.")
        return text if ours.numbers > 1 else None
    if ours.progress >= theirs.progress + _CLEAR_LEAD:
        text = tr(
            "[B] has only {lowest}, but if [A] is safe it proves another cell safe {ours} of the "
            "time, and [B] {theirs}."
        )
        figures = percent(ours.progress), percent(theirs.progress)
    elif ours.cells_proven >= theirs.cells_proven + 0.2:
        text = tr(
            "[B] has only {lowest}, but if [A] is safe it proves {ours} more cells safe on "
            "average, and [B] {theirs}."
        )
        figures = f"{ours.cells_proven:.1f}", f"{theirs.cells_proven:.1f}"
    elif ours.next_risk <= theirs.next_risk - 0.011:
        text = tr(
            "[B] has only {lowest}, but the move after [A] risks {ours} on average, and the move "
            "after [B] {theirs}."
        )
        figures = percent(ours.next_risk), percent(theirs.next_risk)
    else:
        return None
    return text.format(lowest="{lowest}", ours=figures[0], theirs=figures[1])


def _prospect(forecast: Forecast, spot: int, budget: Budget) -> _Prospect:
    if not forecast.neighbors(spot):
        return _Prospect()
    outcomes = forecast.outcomes(spot, budget, everywhere=True)
    sizes = [*map(len, outcomes.boxes), outcomes.free]
    progress = proven = risk = 0.0
    for share, chances, free_chance in zip(
        outcomes.shares, outcomes.chances, outcomes.free_chances, strict=True
    ):
        risks = [pair for pair in zip([*chances, free_chance], sizes, strict=True) if pair[1]]
        lowest = min(risks)[0]
        progress += share * (not lowest)
        # Where only mines are left the game is won.
        if lowest < 1 - 1e-9:
            risk += share * lowest
        proven += share * sum(size for chance, size in risks if not chance)
    return _Prospect(len(outcomes.shares), round(progress, 9), proven, risk)
