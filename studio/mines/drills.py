"""Positions to practice on: those that need one pattern, and those in which a game was lost."""

from collections.abc import Container, Iterator
from enum import StrEnum
from heapq import merge
from itertools import chain

import numpy as np

from studio.common.grid import Mask
from studio.common.jobs import UNWATCHED, Job
from studio.common.text import tr
from studio.mines.analysis import analyze, hint
from studio.mines.analysis.budget import Budget
from studio.mines.analysis.clues import cells_under
from studio.mines.analysis.deduction import FLAGGED as PROVEN
from studio.mines.analysis.deduction import OPENED, Deducer, Reasoning
from studio.mines.analysis.proof.patterns import Pattern, name
from studio.mines.analysis.proof.prover import UNLIMITED, Proof
from studio.mines.analysis.proof.rules import Facts, make
from studio.mines.analysis.proof.search import pairs_of
from studio.mines.board import FLAGGED, Position
from studio.mines.design.dealing import Seed, deal
from studio.mines.design.fairness import begin
from studio.mines.game_log import GameLog
from studio.mines.playthrough import Playthrough
from studio.mines.rules import FLAG, Outcome

_SHAPE, _MINES = (8, 8), 12
_MOST_STEPS = 7
# With fewer cells open, the same few positions would come again and again.
_FEWEST_OPEN = 16


class Topic(StrEnum):
    """The values are stored with users' tabs."""

    ONE_ONE = Pattern.ONE_ONE.value
    ONE_TWO = Pattern.ONE_TWO.value
    ONE_TWO_ONE = Pattern.ONE_TWO_ONE.value
    ONE_TWO_TWO_ONE = Pattern.ONE_TWO_TWO_ONE.value
    REDUCED = "reduced"
    SUPPOSING = Pattern.SUPPOSING.value
    COUNTING = Pattern.COUNTING.value
    LOSSES = "losses"

    @property
    def label(self) -> str:
        if self is Topic.LOSSES:
            return tr("Your lost games")
        return tr("Reduced patterns") if self is Topic.REDUCED else Pattern(self.value).label()


_EASIER = {Topic.SUPPOSING: Reasoning.TWO_NUMBERS, Topic.COUNTING: Reasoning.MANY_NUMBERS}


def drill(topic: Topic, seed: Seed = None, job: Job = UNWATCHED) -> Position:
    """A position from real play in which no easier reasoning opens a cell. Its flags are proven."""
    rng = np.random.default_rng(seed)
    easier = _EASIER.get(topic, Reasoning.ONE_NUMBER)
    while True:
        start = int(rng.integers(_SHAPE[0])), int(rng.integers(_SHAPE[1]))
        board = deal(_SHAPE, _MINES, start, opening=True, seed=rng)
        play = begin(board, job)
        while not play.advance(easier):
            job.check()
            varied = play.state.count(OPENED) >= _FEWEST_OPEN
            if varied and (topic in _EASIER or _only_pairs_of(topic, play)):
                position = _flagged(board.position(play.mask(OPENED)), play.mask(PROVEN))
                found = hint(analyze(position, job=job), job=job)
                if found and found.proof and _suits(found.proof, topic):
                    return position
            # The game goes on by luck.
            near = sorted(cells_under(play.clues().values()))
            safe = [spot for spot in near if not play.is_mine[spot]]
            if not safe:
                break
            play.open([safe[rng.integers(len(safe))]])


def lost_positions(
    log: GameLog, skipped: Container[str] = (), job: Job = UNWATCHED
) -> Iterator[tuple[str, Position]]:
    """Each lost game that had a safe cell before its last click, newest first, with its id."""
    histories = (
        chain.from_iterable(log.pages(kind, shown=False)) for kind in [*log.categories(), None]
    )
    for entry in merge(*histories, key=lambda entry: -entry.played):
        job.check()
        lost = entry.score.outcome is Outcome.LOST and entry.id not in skipped
        if lost and (game := log.load(entry.id)):
            play = Playthrough(*game, job)
            state = play.state_after(max(len(play.moves) - 1, 0))
            if (analysis := analyze(state.position, job=job)).safe.any():
                yield entry.id, _flagged(state.position, (state.marks == FLAG) & analysis.mines)


def _flagged(position: Position, flags: Mask) -> Position:
    return position.with_cells(np.where(flags, np.int8(FLAGGED), position.cells))


def _only_pairs_of(topic: Topic, play: Deducer) -> bool:
    facts = Facts(play.geometry, play.clues(), play.number, Budget(UNLIMITED, play.job))
    made = (make(facts, look) for number in facts.clues for look in pairs_of(facts, number))
    topics = (_topic(Proof(facts, tuple(steps), *name(facts, steps))) for steps in made if steps)
    return next(topics, None) is topic and all(other is topic for other in topics)


def _topic(proof: Proof) -> Topic | None:
    if proof.reduced:
        return Topic.REDUCED
    return Topic(proof.pattern.value) if proof.pattern.value in list(Topic) else None


def _suits(proof: Proof, topic: Topic) -> bool:
    """Counting down to no mine at all is too plain to practice."""
    return (
        _topic(proof) is topic
        and len(proof.steps) <= _MOST_STEPS
        and any(step.numbers for step in proof.steps)
    )
