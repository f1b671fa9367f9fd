"""Where a game of Flood-it lost ground, and what was better."""

from dataclasses import dataclass

from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_count
from studio.flood.board import FloodBoard, Moves
from studio.flood.coach import (
    LOSS_UNKNOWN,
    NO_LOSS,
    ONE_LOST,
    SECONDS_PER_POSITION,
    Span,
    is_safe,
    way_on,
)
from studio.flood.rules import FloodState, flood_times
from studio.flood.solution import Solution
from studio.flood.solver import solve

# Earlier positions are harder, so after this many failed proofs the rest get a glance only.
FAILURES_BEFORE_HURRY = 3
GLANCE_SECONDS = 0.1


@dataclass(frozen=True)
class Verdict:
    """What one move of a game cost."""

    # To play this move again, go on from moves[:index].
    index: int
    color: int
    lost: Span
    # A color that led to a shorter finish than any found after the one played.
    better: int | None
    symbols: tuple[str, ...]

    @property
    def mistake(self) -> bool:
        return self.lost.least > 0

    @property
    def sentence(self) -> str:
        if not self.lost.most:
            text = tr("Move {move}, color {color}, kept the best total.")
        elif self.better is None and self.mistake:
            text = tr("Move {move}, color {color}, lost one move.")
        elif self.mistake:
            text = tr("Move {move}, color {color}, lost one move. Color {better} was better.")
        elif self.better is None:
            text = tr("Move {move}, color {color}, is not proven good or bad.")
        else:
            text = tr(
                "Move {move}, color {color}, may have lost one move: "
                "the shortest finish found begins with color {better}."
            )
        better = "" if self.better is None else self.symbols[self.better]
        return text.format(move=self.index + 1, color=self.symbols[self.color], better=better)


@dataclass(frozen=True)
class Review:
    verdicts: tuple[Verdict, ...]
    par: Span
    # The best total still possible after the moves; for a finished game, its length.
    total: Span
    # The shortest whole game found, once every move has been looked at.
    best: Moves | None

    @property
    def complete(self) -> bool:
        return self.best is not None

    @property
    def mistakes(self) -> tuple[Verdict, ...]:
        return tuple(verdict for verdict in self.verdicts if verdict.mistake)

    @property
    def proven(self) -> bool:
        return all(verdict.lost.proven for verdict in self.verdicts)

    @property
    def sentence(self) -> str:
        count = len(self.mistakes)
        if not self.proven:
            return tr_count(
                "Moves that lost ground: at least {count}. {n} move is undecided.",
                "Moves that lost ground: at least {count}. {n} moves are undecided.",
                sum(not verdict.lost.proven for verdict in self.verdicts),
                count=count,
            )
        if not count:
            return tr("No move lost ground.")
        return tr_count(
            "{n} move lost ground. Par is {par}; the best total after these moves is {total}.",
            "{n} moves lost ground. Par is {par}; the best total after these moves is {total}.",
            count,
            par=self.par.text,
            total=self.total.text,
        )


class _Findings:
    """Bounds on the game's best total, for the position before each move and after the last."""

    def __init__(self, board: FloodBoard, moves: Moves) -> None:
        self._board, self._moves = board, moves
        self.least = list(range(len(moves) + 1))
        self.finishes: dict[int, Moves] = {}
        self.safe: set[int] = set()

    def review(self) -> Review:
        last, first = len(self._moves), min(self.finishes)
        most = [max(i, first) + len(self.finishes[max(i, first)]) for i in range(last + 1)]
        least = self.least.copy()
        # From one position to the next, the best total stays or rises by one.
        for i in reversed(range(last)):
            least[i] = max(least[i], least[i + 1] - (i not in self.safe))
        for i in range(last):
            least[i + 1] = max(least[i + 1], least[i])
            most[i + 1] = min(most[i + 1], most[i] + (i not in self.safe))
        totals = [Span(*bounds) for bounds in zip(least, most, strict=True)]
        verdicts = tuple(self._verdict(i, totals[i], totals[i + 1]) for i in range(last))
        return Review(verdicts, totals[0], totals[-1], self.finishes.get(0))

    def _verdict(self, index: int, before: Span, after: Span) -> Verdict:
        color, better = self._moves[index], None
        if index in self.safe or before.least >= after.most:
            lost = NO_LOSS
        else:
            lost = ONE_LOST if before.most < after.least else LOSS_UNKNOWN
            finish = self.finishes.get(index)
            if finish and finish[0] != color and index + len(finish) < after.most:
                better = finish[0]
        return Verdict(index, color, lost, better, self._board.symbols)


def review(
    board: FloodBoard,
    moves: Moves,
    *,
    job: Job = UNWATCHED,
    time_limit: float | None = SECONDS_PER_POSITION,
    known: Solution | None = None,
) -> Review:
    """Judges a game, finished or not. It reports, and when stopped returns, a partial Review.

    It works from the last move back, since late positions are the quickest to prove. It starts
    from what is `known` about the board.
    """
    board.check_solvable()
    times = flood_times(board, moves)
    findings = _Findings(board, moves)
    findings.least[0] = par_at_least = known.lower_bound if known else 0
    finish: Moves | None = None
    failures = 0
    for index in reversed(range(len(moves) + 1)):
        state = FloodState(board, moves[:index], times <= index)
        if finish is not None:
            if is_safe(state, moves[index]):
                findings.safe.add(index)
            if state.gain(moves[index]).any():
                finish = (moves[index], *finish)
        if known is not None:
            other = way_on(state, known.moves)
            finish = other if finish is None or len(other) < len(finish) else finish
        if finish is None or index not in findings.safe:
            seconds, least = time_limit, max(par_at_least - index, 0)
            if seconds is not None and failures >= FAILURES_BEFORE_HURRY:
                seconds = min(seconds, GLANCE_SECONDS)
            best = solve(
                state.current, job=job.quiet(), time_limit=seconds, known=finish, at_least=least
            )
            failures += not best.optimal
            finish = best.moves
            findings.least[index] = index + best.lower_bound
        findings.finishes[index] = finish
        if job.stopped:
            break
        if job.watched:
            job.report(findings.review())
    return findings.review()
