"""Judges each click of a game by what its player could know at the time."""

from math import prod

from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr
from studio.mines.logic import ClickKind, Judgment, judge_click
from studio.mines.logic.review import safe_click, with_wrong_flags
from studio.mines.mouse import Action
from studio.mines.playthrough import Playthrough
from studio.mines.rules import FLAG

# One entry per move. None is a flag, or a first click on a board that names no start: most programs
# make that click safe, but a recording does not say so.
Review = tuple[Judgment | None, ...]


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
    judgment = judge_click(before.position, *targets, flags=flags, start=start, job=job)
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
