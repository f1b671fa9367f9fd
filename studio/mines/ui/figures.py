"""Words the figures of a game, for Play, Replay and the statistics."""

from collections import Counter

from studio.base.text import tr, tr_count
from studio.board.kind import Result
from studio.mines.board import MineBoard, Position
from studio.mines.clicks import zini
from studio.mines.coach import luck
from studio.mines.game_log import Summary
from studio.mines.logic import percent
from studio.mines.logic.review import ClickKind
from studio.mines.playthrough import Score
from studio.mines.presets import Preset
from studio.mines.rules import Outcome
from studio.mines.ui.models.findings import Findings
from studio.mines.ui.painting.par_timelines import HindsightTimeline, clicks_text
from studio.mines.ui.painting.timelines import ClickTimeline, ending
from studio.ui.models.par import bounds_figure
from studio.ui.widgets.panel import NO_VALUE, PENDING, figure


def seconds(time_ms: int | None, decimals: int = 3) -> str:
    if time_ms is None:
        return NO_VALUE
    return tr("{seconds} s").format(seconds=f"{time_ms / 1000:.{decimals}f}")


def score_figures(score: Score, with_three_bv: bool = True) -> dict[str, str]:
    figures = {
        tr("Time"): seconds(score.time_ms, 1 if score.outcome is Outcome.PLAYING else 3),
        tr("Clicks"): str(sum(score.clicks)),
    }
    solved = tr("{solved} of {total}").format(solved=score.solved_three_bv, total=score.three_bv)
    telling = {
        tr("3BV"): solved,
        tr("3BV per second"): figure(score.speed, ".2f"),
        tr("Efficiency"): figure(score.efficiency, ".0%"),
    }
    return figures | telling if with_three_bv else figures


def size_text(board: MineBoard | Position) -> str:
    if isinstance(board, Position) and board.total_assumed:
        return f"{board.rows} × {board.cols}"
    return Preset(*board.shape, board.total).size


def par_figure(result: Result | None) -> str:
    return PENDING if result is None else bounds_figure(result.lower_bound, len(result.moves))


def zini_figure(par: Findings) -> str:
    return PENDING if (clicks := par.of(zini)) is None else str(clicks)


def summary_figures(summary: Summary) -> dict[str, str]:
    games, wins, best_ms = summary
    won = tr("{rate:.0%} of {games}").format(rate=wins / games, games=games) if games else NO_VALUE
    return {tr("Best time"): seconds(best_ms), tr("Won without aid"): won}


def split_text(score: Score) -> str:
    left, right, chords = score.clicks
    return tr_count(
        "{left} left, {right} right, {n} chord",
        "{left} left, {right} right, {n} chords",
        chords,
        left=left,
        right=right,
    )


def guess_figures(timeline: ClickTimeline, no_luck: bool) -> dict[str, str]:
    kinds = Counter(judgment.kind for judgment in timeline.review if judgment)
    score, moves = timeline.play.score(), len(timeline.play.moves)
    figures = score_figures(score)
    values = {ending(timeline.play.state).headline: figures.pop(tr("Time"))} | figures
    if score.wasted:
        text = tr("{steps} + {wasted} wasted")
        values[tr("Clicks")] = text.format(steps=moves, wasted=score.wasted)
    guesses = tr("{forced} forced, {needless} needless").format(
        forced=kinds[ClickKind.FORCED_GUESS], needless=kinds[ClickKind.NEEDLESS_GUESS]
    )
    checked = len(timeline.review) == moves
    values[tr("Guesses")] = guesses if checked else tr("Checking…")
    if checked and not no_luck and (chance := luck(timeline.review)) < 1:
        rough = "~" * bool(kinds[ClickKind.UNDECIDED])
        values[tr("Luck")] = tr("{chance} to survive them").format(chance=rough + percent(chance))
    if kinds[ClickKind.UNDECIDED]:
        values[tr("Undecided")] = str(kinds[ClickKind.UNDECIDED])
    return values


def loss_figures(timeline: HindsightTimeline, par: Result | None) -> dict[str, str]:
    values = {tr("Clicks"): str(timeline.length), tr("Par"): par_figure(par)}
    if not timeline.complete:
        return values | {tr("Clicks lost"): tr("Checking…")}
    runs = [lost for _, lost in timeline.costly_runs()]
    text = tr_count("{lost}, in {n} place", "{lost}, in {n} places", len(runs), lost=sum(runs))
    values[tr("Clicks lost")] = text if runs else "0"
    if unproven := timeline.losses().count(None):
        values[tr("Not proven")] = clicks_text(unproven)
    return values
