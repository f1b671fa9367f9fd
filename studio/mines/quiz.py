"""Positions as questions: judges answers by what can be proven, and finds positions to drill."""

from collections.abc import Container, Iterator
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_later
from studio.board.grid import Cell, Mask
from studio.mines.board import Position
from studio.mines.dealing import Seed, deal
from studio.mines.design.fairness import begin
from studio.mines.game_log import GameLog
from studio.mines.logic import Analysis, ClickKind, analyze, hint, percent
from studio.mines.logic.budget import Budget
from studio.mines.logic.clues import cells_under
from studio.mines.logic.deduction import FLAGGED as PROVEN
from studio.mines.logic.deduction import OPENED, Deducer, Reasoning
from studio.mines.logic.hints import explain_cell, if_standard
from studio.mines.logic.proof.prover import UNLIMITED, Pattern, Proof, name
from studio.mines.logic.proof.rules import Facts, make, pairs_of
from studio.mines.logic.review import judge_guess
from studio.mines.playthrough import Playthrough
from studio.mines.rules import FLAG, Outcome
from studio.mines.slides import Annotation, Sign, Slide, Tone

_SHAPE, _MINES = (8, 8), 12
_MOST_STEPS = 7
# With fewer cells open, the same few positions would come again and again.
_FEWEST_OPEN = 16


class Answer(NamedTuple):
    # None for a hint, or if the position is too large to tell or its total is not known.
    right: bool | None
    slides: tuple[Slide, ...]


def ask_total(analysis: Analysis, cell: Cell | None) -> Answer | None:
    """Asks for the mine total, if a verdict on a cell or on the whole position depends on it."""
    if analysis.safe.any() if cell is None else analysis.safe[cell] or analysis.mines[cell]:
        return None
    text = tr("The answer can depend on it. Give it above, or say that it is not known.")
    return Answer(None, (Slide(tr("First, the mine total"), text, "warn"),))


def opened(analysis: Analysis, flags: Mask, cell: Cell, job: Job = UNWATCHED) -> Answer:
    if analysis.safe[cell] or analysis.mines[cell]:
        return _decided(analysis, flags, cell, bool(analysis.safe[cell]), job)
    if analysis.safe_if_standard[cell]:
        return Answer(None, (if_standard(analysis),))
    judgment = judge_guess(analysis, cell, flags, job)
    if judgment.kind is ClickKind.UNDECIDED:
        return Answer(None, judgment.slides)
    verdict, proof = judgment.slides[:1], judgment.slides[1:]
    return Answer(False, _answer(False, tr("No: that is a guess"), verdict).slides + proof)


def flagged(analysis: Analysis, flags: Mask, cell: Cell, job: Job = UNWATCHED) -> Answer:
    """Judges a flag. A wrong one gives no safe cell away, unless it is on one."""
    if analysis.mines[cell] or analysis.safe[cell]:
        return _decided(analysis, flags, cell, bool(analysis.mines[cell]), job)
    notes = {cell: Annotation("X", sign=Sign.GUESS, fresh=True)}
    if not analysis.exact:
        text = tr("This position is too large to count exactly, and no proof was found for [X].")
        return Answer(None, (Slide(tr(ClickKind.UNDECIDED.value), text, "", notes),))
    text = tr("[X] is not certain to be a mine: its chance is {chance}.")
    text = text.format(chance=percent(float(analysis.chances[cell])))
    return _answer(False, tr("No: that is a guess"), (Slide("", text, "", notes),))


def none_safe(analysis: Analysis, flags: Mask, job: Job = UNWATCHED) -> Answer:
    found = hint(analysis, job=job, flags=flags)
    if found and found.safe:
        return _answer(False, tr("No: [X] is safe"), found.answer)
    if found and (not analysis.exact or analysis.safe_if_standard.any()):
        return Answer(None, found.answer)
    headline = tr("Right: no cell is safe")
    if analysis.position.total_assumed:
        headline = tr("Right: the numbers prove no cell safe")
    return _answer(True, headline, found.answer if found else (Slide(""),))


def _decided(analysis: Analysis, flags: Mask, cell: Cell, right: bool, job: Job) -> Answer:
    safe = tr("Right: [X] is safe") if right else tr("No: [X] is safe")
    mine = tr("Right: [X] is a mine") if right else tr("No: [X] is a mine")
    proof = explain_cell(analysis, cell, job=job, flags=flags)
    return _answer(right, safe if analysis.safe[cell] else mine, proof)


def _answer(right: bool, headline: str, slides: tuple[Slide, ...]) -> Answer:
    tone: Tone = "good" if right else "bad"
    return Answer(right, tuple(replace(slide, headline=headline, tone=tone) for slide in slides))


class Topic(StrEnum):
    """The values are stored with users' tabs."""

    ONE_ONE = Pattern.ONE_ONE.value
    ONE_TWO = Pattern.ONE_TWO.value
    ONE_TWO_ONE = Pattern.ONE_TWO_ONE.value
    ONE_TWO_TWO_ONE = Pattern.ONE_TWO_TWO_ONE.value
    REDUCED = "reduced"
    TWO_NUMBERS = Pattern.TWO_NUMBERS.value
    SUPPOSING = Pattern.SUPPOSING.value
    COUNTING = Pattern.COUNTING.value
    MIXED = "mixed"
    LOSSES = "losses"

    @property
    def label(self) -> str:
        return tr(_NAMES[self]) if self in _NAMES else Pattern(self.value).label()


_NAMES = {
    Topic.REDUCED: tr_later("Reduced patterns"),
    Topic.MIXED: tr_later("All patterns, mixed"),
    Topic.LOSSES: tr_later("Your lost games"),
}
PATTERNS = [topic for topic in Topic if topic not in (Topic.MIXED, Topic.LOSSES)]
_EASIER = {Topic.SUPPOSING: Reasoning.TWO_NUMBERS, Topic.COUNTING: Reasoning.MANY_NUMBERS}


def drill(topic: Topic, seed: Seed = None, job: Job = UNWATCHED) -> Position:
    """Finds a position from real play in which no easier reasoning opens a cell.

    Its flags are proven.
    """
    rng = np.random.default_rng(seed)
    topic = PATTERNS[rng.integers(len(PATTERNS))] if topic is Topic.MIXED else topic
    easier = _EASIER.get(topic, Reasoning.ONE_NUMBER)
    while True:
        start = int(rng.integers(_SHAPE[0])), int(rng.integers(_SHAPE[1]))
        board = deal(_SHAPE, _MINES, start, opening=True, seed=rng)
        play = begin(board, job)
        while not play.advance(easier):
            job.check()
            varied = play.state.count(OPENED) >= _FEWEST_OPEN
            if varied and (topic in _EASIER or _only_pairs_of(topic, play)):
                position = board.position(play.mask(OPENED)).with_flags(play.mask(PROVEN))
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
    """Yields the id and last position of each game lost while a cell was safe, newest first."""
    for entry in log.newest():
        job.check()
        lost = entry.score.outcome is Outcome.LOST and entry.id not in skipped
        if lost and (game := log.load(entry.id)):
            play = Playthrough(*game, job)
            state = play.state_after(max(len(play.moves) - 1, 0))
            if (analysis := analyze(state.position, job=job)).safe.any():
                yield entry.id, state.position.with_flags((state.marks == FLAG) & analysis.mines)


def _only_pairs_of(topic: Topic, play: Deducer) -> bool:
    facts = Facts(play.geometry, play.clues(), play.number, Budget(UNLIMITED, play.job))
    made = (make(facts, look) for number in facts.clues for look in pairs_of(facts, number))
    topics = (topic_of(Proof(facts, tuple(steps), *name(facts, steps))) for steps in made if steps)
    return next(topics, None) is topic and all(other is topic for other in topics)


def topic_of(proof: Proof) -> Topic | None:
    if proof.reduced:
        return Topic.REDUCED
    return Topic(proof.pattern.value) if proof.pattern.value in list(Topic) else None


def _suits(proof: Proof, topic: Topic) -> bool:
    """Tells whether a proof makes a drill. Counting down to no mine at all is too plain."""
    return (
        topic_of(proof) is topic
        and len(proof.steps) <= _MOST_STEPS
        and any(step.numbers for step in proof.steps)
    )
