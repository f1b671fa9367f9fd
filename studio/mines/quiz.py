"""A position as a question: which cell is safe? Every answer is judged by what can be proven."""

from dataclasses import replace
from typing import NamedTuple

from studio.common.grid import Cell, Mask
from studio.common.jobs import UNWATCHED, Job
from studio.common.text import tr
from studio.mines.analysis import Analysis, ClickKind, hint, percent
from studio.mines.analysis.hints import explain_cell, if_standard
from studio.mines.analysis.review import judge_guess
from studio.mines.slides import Annotation, Sign, Slide


class Answer(NamedTuple):
    # None for a hint, or if the position is too large to tell or its total is not known.
    right: bool | None
    slides: tuple[Slide, ...]


def ask_total() -> Slide:
    text = tr("The answer can depend on it. Give it above, or say that it is not known.")
    return Slide(tr("First, the mine total"), text, "warn")


def needs_total(analysis: Analysis, cell: Cell | None) -> bool:
    """Tells whether a verdict on a cell, or on the whole position, could change with the total."""
    proven = analysis.safe.any() if cell is None else analysis.safe[cell] or analysis.mines[cell]
    return analysis.position.total_assumed and not proven


def opened(analysis: Analysis, flags: Mask, cell: Cell, job: Job = UNWATCHED) -> Answer:
    if analysis.safe[cell] or analysis.mines[cell]:
        proof = explain_cell(analysis, cell, job=job, flags=flags)
        if analysis.safe[cell]:
            return _right(tr("Right: [X] is safe"), proof)
        return _wrong(tr("No: [X] is a mine"), proof)
    if analysis.safe_if_standard[cell]:
        return Answer(None, (if_standard(analysis),))
    judgment = judge_guess(analysis, cell, flags, job)
    if judgment.kind is ClickKind.UNDECIDED:
        return Answer(None, judgment.slides)
    verdict, proof = judgment.slides[:1], judgment.slides[1:]
    return Answer(False, _wrong(tr("No: that is a guess"), verdict).slides + proof)


def flagged(analysis: Analysis, flags: Mask, cell: Cell, job: Job = UNWATCHED) -> Answer:
    """A wrong flag does not give a safe cell away, unless it is on one."""
    if analysis.mines[cell] or analysis.safe[cell]:
        proof = explain_cell(analysis, cell, job=job, flags=flags)
        if analysis.mines[cell]:
            return _right(tr("Right: [X] is a mine"), proof)
        return _wrong(tr("No: [X] is safe"), proof)
    notes = {cell: Annotation("X", sign=Sign.GUESS, fresh=True)}
    if not analysis.exact:
        text = tr("This position is too large to count exactly, and no proof was found for [X].")
        return Answer(None, (Slide(tr(ClickKind.UNDECIDED.value), text, "", notes),))
    text = tr("[X] is not certain to be a mine: its chance is {chance}.")
    text = text.format(chance=percent(float(analysis.chances[cell])))
    return _wrong(tr("No: that is a guess"), (Slide("", text, "", notes),))


def none_safe(analysis: Analysis, flags: Mask, job: Job = UNWATCHED) -> Answer:
    found = hint(analysis, job=job, flags=flags)
    if found and found.safe:
        return _wrong(tr("No: [X] is safe"), found.answer)
    if found and (not analysis.exact or analysis.safe_if_standard.any()):
        return Answer(None, found.answer)
    headline = tr("Right: no cell is safe")
    if analysis.position.total_assumed:
        headline = tr("Right: the numbers prove no cell safe")
    return _right(headline, found.answer if found else (Slide(""),))


def hinted(analysis: Analysis, flags: Mask, job: Job = UNWATCHED) -> Answer:
    """Gives a hint, but for its first stage: whether a cell is safe is the question itself."""
    found = hint(analysis, job=job, flags=flags)
    return Answer(None, (found.nudges[-1], *found.answer) if found else ())


def _right(headline: str, slides: tuple[Slide, ...]) -> Answer:
    return Answer(True, tuple(replace(slide, headline=headline, tone="good") for slide in slides))


def _wrong(headline: str, slides: tuple[Slide, ...]) -> Answer:
    return Answer(False, tuple(replace(slide, headline=headline, tone="bad") for slide in slides))
