"""Words the figures of a game, for Play, Replay and the statistics."""

from studio.base.text import tr, tr_count
from studio.board.kind import Result
from studio.mines.board import MineBoard, Position
from studio.mines.clicks import zini
from studio.mines.game_log import Summary
from studio.mines.playthrough import Score
from studio.mines.presets import Preset
from studio.mines.rules import Outcome
from studio.mines.ui.models.findings import Findings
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
