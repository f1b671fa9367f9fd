"""Judges each click by what its player could know, and finds the patterns that need practice."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import islice
from math import prod
from statistics import median
from typing import NamedTuple

from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr
from studio.board.grid import Mask
from studio.mines.game_log import Aid, GameLog
from studio.mines.logic import ClickKind, Judgment, hint, judge_click
from studio.mines.logic.chances import analyze
from studio.mines.logic.clues import ClueReader
from studio.mines.logic.hints import proof_of
from studio.mines.logic.proof.prover import Proof
from studio.mines.logic.review import safe_click, with_wrong_flags
from studio.mines.playthrough import Playthrough
from studio.mines.quiz import Topic, topic_of
from studio.mines.recording import Action
from studio.mines.rules import FLAG

# One entry per move. None is a flag, or a first click on a board that names no start: most programs
# make that click safe, but a recording does not say so.
Review = tuple[Judgment | None, ...]
# A safe click that took this long is shown with its reason.
_THOUGHT_MS = 1000


def judge_move(play: Playthrough, index: int, job: Job = UNWATCHED) -> Judgment | None:
    move, start = play.moves[index], play.board.start
    if move.action is Action.FLAG:
        return None
    before = play.state_after(index)
    # The start cell is promised to be safe, which no number shows.
    targets = [cell for cell in move.targets if cell != start]
    if not targets:
        return safe_click(move.cell, tr("The start cell is safe."))
    if start is None and not before.opened.any() and not play.board.mines[move.cell]:
        return None
    mines, flags = play.board.mines, before.marks == FLAG
    # Among cells of equal risk, the verdict speaks of the mine.
    targets.sort(key=lambda cell: not mines[cell])
    slow = index > 0 and move.time_ms - play.moves[index - 1].time_ms >= _THOUGHT_MS
    judgment = judge_click(
        before.position, *targets, flags=flags, start=start, with_proof=slow, job=job
    )
    if move.action is Action.CHORD and mines[targets[0]]:
        near = play.board.geometry.touching.of(move.cell)
        return with_wrong_flags(judgment, [c for c in near if flags[c] and not mines[c]])
    return judgment


def review(play: Playthrough, known: Review = (), job: Job = UNWATCHED) -> Review:
    """Goes on from the moves already `known`, and reports the review as it grows."""
    for index in range(len(known), len(play.moves)):
        job.check()
        known += (judge_move(play, index, job),)
        job.report(known)
    return known


def luck(judged: Review) -> float:
    """Gives the chance of surviving all the guesses that were made. A known mine was no guess."""
    guesses = (each for each in judged if each and each.kind is not ClickKind.KNOWN_MINE)
    return prod(1 - guess.chance for guess in guesses)


# The coach looks back this far, so that old habits are forgotten.
GAMES_REMEMBERED = 50


class Lessons(NamedTuple):
    """What one game shows of its player. The log keeps it as JSON."""

    # None unless the game was lost.
    needless_loss: bool | None
    # For each click that took a pattern: its topic, the ms before it, and whether it was missed.
    met: list[tuple[str, int, bool]]


class Skill(NamedTuple):
    topic: Topic
    met: int
    missed: int
    usual_ms: int


def lessons_of(play: Playthrough, job: Job = UNWATCHED) -> Lessons:
    met, since, needless = [], 0, False
    for index, move in enumerate(play.moves):
        job.check()
        if move.action is Action.FLAG:
            continue
        # A flag that was set since the last opening is part of this step.
        flags = play.state_after(since).marks == FLAG
        proof, needless = _reasoning(play, index, flags, job) if since else (None, False)
        if proof and (topic := topic_of(proof)):
            met.append((topic.value, move.time_ms - play.moves[since - 1].time_ms, needless))
        since = index + 1
    return Lessons(needless if play.state.hit else None, met)


def _reasoning(play: Playthrough, index: int, flags: Mask, job: Job) -> tuple[Proof | None, bool]:
    """Finds the proof that a move took beyond one number, and tells whether it was overlooked."""
    position, board = play.state_after(index).position, play.board
    touching = board.geometry.touching
    known = ClueReader(position).plain_mines | (flags & board.mines)
    plain = touching.beside(position.cells == touching.count(known)) & board.safe
    cells = [cell for cell in play.moves[index].targets if not plain[cell]]
    if not cells:
        return None, False
    cell, analysis = max(cells, key=lambda cell: board.mines[cell]), analyze(position, job=job)
    if analysis.safe[cell] or analysis.mines[cell]:
        return proof_of(analysis, cell, flags, job), bool(analysis.mines[cell])
    judged = judge_move(play, index, job)
    if judged is None or judged.kind not in (ClickKind.NEEDLESS_GUESS, ClickKind.KNOWN_MINE):
        return None, False
    found = hint(analysis, job=job, near=cell, flags=flags) if analysis.safe.any() else None
    return found.proof if found else None, True


def skills(games: Iterable[Lessons]) -> list[Skill]:
    """Sums up the patterns: those that are missed most often first, and then the slowest."""
    seen = defaultdict(list)
    for topic, ms, missed in (each for game in games for each in game.met):
        seen[Topic(topic)].append((ms, missed))
    found = [
        Skill(topic, len(met), sum(missed for _, missed in met), round(median(ms for ms, _ in met)))
        for topic, met in seen.items()
    ]
    # One miss in one meeting says less than five in six.
    return sorted(found, key=lambda skill: (-skill.missed / (skill.met + 2), -skill.usual_ms))


def remember(log: GameLog, job: Job = UNWATCHED) -> tuple[Lessons, ...]:
    """Collects the lessons of the latest games on unseen boards, and reports them as they grow."""
    games: tuple[Lessons, ...] = ()
    unseen = (e for e in log.newest() if e.finished and not e.aids & (Aid.SEEN | Aid.SOLVER))
    for entry in islice(unseen, GAMES_REMEMBERED):
        if stored := log.lessons(entry, partial(lessons_of, job=job), job):
            job.report(games := (*games, Lessons(*stored)))
    return games
