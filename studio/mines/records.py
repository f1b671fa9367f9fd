"""What follows from recorded games: streaks, averages, the pace, and the figures of each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from heapq import nsmallest
from statistics import fmean

import numpy as np

from studio.common.jobs import UNWATCHED, Job, Steps
from studio.common.records import Streak, utc_text
from studio.mines.board import MineBoard
from studio.mines.game_log import Entry, GameLog, Yardsticks
from studio.mines.metrics import solved_three_bv
from studio.mines.playthrough import Playthrough
from studio.mines.rules import Outcome

BEST_TIMES, RECENT = 5, 10
_PACE_POINTS = 400
_SEARCH_S = 1.2
# An export works out what so many of the latest games lack, which takes some seconds.
_MOST_WORKED_OUT = 300

# The game's clock, and the 3BV that was solved by then.
Pace = Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Records:
    """Of the ranked games alone. One that was given up ends a streak."""

    # Of each win, oldest first.
    times_ms: list[int]
    fastest: list[Entry]
    streak: int
    longest_streak: int
    # Of the last RECENT games, and of the last RECENT wins.
    recent_win_rate: float | None
    recent_time_ms: int | None
    recent_speed: float | None

    @classmethod
    def of(cls, history: Iterable[Entry]) -> "Records":
        games = [entry for entry in history if entry.ranked]
        results = [entry.score.outcome is Outcome.WON for entry in games]
        wins = [entry for entry, won in zip(games, results, strict=True) if won]
        times = [entry.score.time_ms for entry in wins]
        speeds = [speed for entry in wins[-RECENT:] if (speed := entry.score.speed) is not None]
        return cls(
            times,
            nsmallest(BEST_TIMES, wins, key=lambda entry: entry.score.time_ms),
            *Streak.of(results),
            fmean(results[-RECENT:]) if results else None,
            round(fmean(times[-RECENT:])) if times else None,
            fmean(speeds) if speeds else None,
        )


def pace_of(play: Playthrough, job: Job = UNWATCHED) -> Pace:
    """After each move; in a very long game, after evenly spaced ones."""
    count, score = len(play.moves), play.score()
    given = solved_three_bv(play.board, play.state_after(0).opened)
    points = [(0, 0)]
    for made in np.linspace(1, count, min(count, _PACE_POINTS)).round().astype(int).tolist():
        job.check()
        solved = solved_three_bv(play.board, play.state_after(made).opened)
        points.append((play.moves[made - 1].time_ms, solved - given))
    return [*points, (score.time_ms, score.solved_three_bv)]


def work_out(log: GameLog, entry: Entry, job: Job = UNWATCHED) -> Entry:
    """The entry with all that its recording tells, which the log then keeps."""
    # It may have been done since the history was read.
    entry = log.entry(entry.id) or entry
    if entry.complete or (saved := log.load(entry.id)) is None:
        return entry
    wasted = entry.score.wasted
    if wasted is None:
        wasted = Playthrough(*saved, job).score().wasted
    yardsticks = entry.yardsticks or _measure(saved[0], job)
    entry = replace(entry, score=replace(entry.score, wasted=wasted), yardsticks=yardsticks)
    log.note_figures(entry)
    return entry


def _measure(board: MineBoard, job: Job) -> Yardsticks:
    from studio.mines import clicks

    best = clicks.solve(board, job=job.quiet(), time_limit=_SEARCH_S)
    job.check()
    return Yardsticks(clicks.zini(board, job), len(best.moves), best.lower_bound)


def exported_games(log: GameLog, job: Job = UNWATCHED) -> list[dict[str, object]]:
    """Oldest first, without the games that can still be resumed. The keys are public."""
    entries: list[Entry] = []
    for category in [None, *log.categories()]:
        entries += [entry for entry in log.history(category, job) if not entry.resumable]
    entries.sort(key=lambda entry: entry.played)
    lacking = [index for index, entry in enumerate(entries) if not entry.complete]
    for done, index in enumerate(lacking := lacking[-_MOST_WORKED_OUT:]):
        job.check()
        job.report(Steps(done, len(lacking)))
        entries[index] = work_out(log, entries[index], job)
    return [_fields(entry) for entry in entries]


def _fields(entry: Entry) -> dict[str, object]:
    score, yardsticks = entry.score, entry.yardsticks
    return {
        "game": "mines",
        "played": utc_text(entry.played),
        **entry.preset._asdict(),
        "deal": entry.deal and entry.deal.value,
        "ranked": entry.ranked,
        "won": score.outcome is Outcome.WON,
        "finished": score.outcome is not Outcome.PLAYING,
        "seconds": score.time_ms / 1000,
        "clicks": sum(score.clicks),
        **score.clicks._asdict(),
        "wasted": score.wasted,
        "3bv": score.three_bv,
        "solved_3bv": score.solved_three_bv,
        "zini": yardsticks and yardsticks.zini,
        "par": yardsticks and yardsticks.par,
    }
