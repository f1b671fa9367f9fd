"""Why a guess is the best, in a player's words. [A] is the guess, and [B] a safer cell."""

from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf

from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr
from studio.board.grid import Cell, cells_of
from studio.mines.logic.budget import Budget, TooHard
from studio.mines.logic.chances import ROUNDING, Analysis, linked_cells, percent
from studio.mines.logic.forecast import Forecast, Tosses, sealed_guess
from studio.mines.logic.guess import Guess

_FORECAST_WORK, _REASON_WORK, _TOSS_WORK = 20_000, 8_000, 100_000
# A smaller lead in the chance of progress would not be worth a risk.
_CLEAR_LEAD = 0.05


@dataclass(frozen=True)
class GuessReason:
    text: str
    # A cell whose chance of a mine is lower, even when rounded.
    safest: Cell | None = None
    # The cells of a 50/50 that is proven to stay one.
    toss: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class _Prospect:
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
        forecast = Forecast(counted, Budget(_FORECAST_WORK, job))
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
    return GuessReason(
        text,
        None if rival is None else forecast.geometry.cell(rival),
        toss,
    )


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
    budget = Budget(_TOSS_WORK, job)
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
        with suppress(TooHard):
            if sealed_guess(forecast, Budget(_REASON_WORK, job)) == spot:
                return tr(
                    "[B] has only {lowest}, but nothing elsewhere can shed light on the cells at "
                    "[A], so a guess there cannot be avoided."
                )
        return tr(
            "[B] has only {lowest}, but a mine at [A] would leave you a 50/50 anyway, so opening "
            "it now costs nothing."
        )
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
