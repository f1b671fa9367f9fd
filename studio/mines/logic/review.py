"""Judges a click by what could be known before it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum

import numpy as np

from studio.base.errors import InputError
from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_count, tr_later
from studio.board.grid import Cell, Mask, cell_name, cells_of
from studio.mines.board import Position
from studio.mines.logic.budget import DEFAULT_WORK, Budget, TooHard
from studio.mines.logic.chances import ROUNDING, Analysis, analyze, linked_cells, percent
from studio.mines.logic.hints import Hint, explain_cell, hint, start_hint
from studio.mines.logic.proof.showing import listed
from studio.mines.slides import CROWD, Annotation, Sign, Slide, Tone


class ClickKind(Enum):
    SAFE = tr_later("Proven safe")
    FORCED_GUESS = tr_later("Forced guess")
    NEEDLESS_GUESS = tr_later("Needless guess")
    KNOWN_MINE = tr_later("Known mine")
    # The position was too large to count exactly.
    UNDECIDED = tr_later("Undecided")


_TONES: dict[ClickKind, Tone] = {
    ClickKind.SAFE: "good",
    ClickKind.FORCED_GUESS: "warn",
    ClickKind.NEEDLESS_GUESS: "bad",
    ClickKind.KNOWN_MINE: "bad",
    ClickKind.UNDECIDED: "",
}


@dataclass(frozen=True)
class Judgment:
    """Whether a click was safe or a guess, and what was better."""

    kind: ClickKind
    cell: Cell
    # Of a mine in any of the cells that were opened.
    chance: float
    # The verdict, and then any proof that it rests on.
    slides: tuple[Slide, ...]


def safe_click(cell: Cell, reason: str = "") -> Judgment:
    return Judgment(ClickKind.SAFE, cell, 0.0, (_verdict(ClickKind.SAFE, reason, {}),))


def judge_click(
    position: Position,
    *cells: Cell,
    flags: Mask | None = None,
    start: Cell | None = None,
    with_proof: bool = False,
    job: Job = UNWATCHED,
    work: int = DEFAULT_WORK,
) -> Judgment:
    """Judges cells that were opened together, as by a chord, by the first of the riskiest.

    `position` is what the player saw, and `start` a cell that the rules promise to be safe.
    A safe click gets its reason only `with_proof`.
    """
    for cell in cells:
        if not position.contains(cell) or not position.covered[cell]:
            raise InputError(tr("{cell} is not a covered cell").format(cell=cell_name(cell)))
    analysis = analyze(position, job=job, work=work)
    cell = max(cells, key=lambda cell: float(analysis.chances[cell]))
    chance = float(analysis.chances[cell])
    if analysis.safe[cell] and with_proof:
        proof, title = explain_cell(analysis, cell, job=job, flags=flags), tr(ClickKind.SAFE.value)
        shown = (replace(slide, headline=title) for slide in proof if not slide.onward)
        return Judgment(ClickKind.SAFE, cell, 0.0, tuple(shown))
    if analysis.safe[cell]:
        return safe_click(cell)
    if analysis.mines[cell]:
        kind, notes = ClickKind.KNOWN_MINE, {cell: Annotation("X", "", Sign.MINE, True)}
        verdict = _verdict(kind, tr("This was no guess: [X] could be proven to be a mine."), notes)
        proof = explain_cell(analysis, cell, job=job, flags=flags)
        return Judgment(kind, cell, 1.0, _with_proof(verdict, proof))
    if (risk := 1 - _all_safe(analysis, cells, job, work)) == 1 and analysis.exact:
        kind, notes = ClickKind.KNOWN_MINE, dict.fromkeys(cells, Annotation(tints=CROWD))
        text = tr("This was no guess: one of the tinted cells had to be a mine.")
        return Judgment(kind, cell, 1.0, (_verdict(kind, text, notes),))
    safe, sealed = known_safe(analysis, start), None
    try:
        if safe.any() and analysis.exact:
            sealed = sealed_cells(analysis, cells, safe, Budget(work, job))
    except TooHard:
        analysis = replace(analysis, exact=False)
    if sealed is not None:
        judgment = _forced_guess(analysis, cell, sealed)
    elif start is not None and safe[start] and not analysis.safe.any():
        judgment = _needless_guess(analysis, cell, start_hint(start))
    else:
        judgment = judge_guess(analysis, cell, flags, job)
    verdict, *steps = judgment.slides
    if percent(risk) != percent(chance):
        text = tr("{sentence} For all the cells of this chord, the risk was {chance}.")
        verdict = replace(verdict, text=text.format(sentence=verdict.text, chance=percent(risk)))
    return Judgment(judgment.kind, cell, risk, (verdict, *steps))


def judge_guess(analysis: Analysis, cell: Cell, flags: Mask | None, job: Job) -> Judgment:
    """Sets an undecided cell against a safe one, or else against the lowest chance."""
    if analysis.safe.any() and (safe := hint(analysis, job=job, near=cell, flags=flags)):
        return _needless_guess(analysis, cell, safe)
    return _forced_guess(analysis, cell)


def with_wrong_flags(judgment: Judgment, flags: Sequence[Cell]) -> Judgment:
    """Names and marks the flags that made a chord open a mine."""
    verdict, *steps = judgment.slides
    notes = dict(verdict.notes)
    for flag in flags:
        note = notes.get(flag, Annotation())
        notes[flag] = note._replace(letter=note.letter or "Z", sign=note.sign or Sign.WRONG_FLAG)
    text = tr_count(
        "The chord trusted the flag on {flags}, which was wrong.",
        "The chord trusted the flags on {flags}, which were wrong.",
        len(flags),
        flags=listed(sorted({f"[{notes[flag].letter}]" for flag in flags})),
    )
    verdict = replace(
        verdict, headline=tr("Wrong flag"), text=f"{text} {verdict.text}", tone="bad", notes=notes
    )
    return replace(judgment, slides=(verdict, *steps))


def known_safe(analysis: Analysis, start: Cell | None) -> Mask:
    """Adds the start, which the rules promise, to the covered cells that are proven safe."""
    safe = analysis.safe.copy()
    if start is not None:
        safe[start] = analysis.position.covered[start]
    return safe


def sealed_cells(
    analysis: Analysis, cells: Sequence[Cell], safe: Mask, budget: Budget
) -> Mask | None:
    """Finds the cells that could shed light on these, and on those in turn. None if one is `safe`.

    Otherwise play elsewhere can teach nothing about them, so one must be guessed at these odds.
    """
    position, geometry = analysis.position, analysis.position.geometry
    touching, unopened = geometry.touching, position.covered & ~analysis.mines
    free, beside_safe = ~touching.beside(position.opened), touching.beside(safe)
    sealed = geometry.mask(map(geometry.spot, cells)) & ~safe
    tried = np.zeros_like(sealed)
    while not (sealed & safe).any():
        # A cell that can tell anything about the sealed ones can tell something about a neighbor.
        waiting, outside = sealed & ~tried, unopened & ~sealed
        if not (outside & ~safe).any():
            waiting &= beside_safe
        elif (tried & free).any():
            # Cells beside no number are all linked to the same others.
            waiting &= ~free | touching.beside(outside)
        if not waiting.any():
            return sealed
        cell = geometry.cell(int((waiting * (1 + free + 2 * beside_safe)).argmax()))
        tried[cell] = True
        sealed |= linked_cells(analysis, cell, budget)[0]
    return None


def _all_safe(analysis: Analysis, cells: Sequence[Cell], job: Job, work: int) -> float:
    """Gives the chance that all the cells are safe: each as if those before it are."""
    risky = [cell for cell in cells if not analysis.safe[cell]]
    chance = 1.0
    for index, cell in enumerate(risky):
        if index:
            analysis = analyze(analysis.position, job=job, work=work, if_safe=risky[:index])
        if not (chance := chance * (1 - float(analysis.chances[cell]))):
            break
    return chance


def _verdict(kind: ClickKind, text: str, notes: dict[Cell, Annotation]) -> Slide:
    return Slide(tr(kind.value), text, _TONES[kind], notes)


def _with_proof(verdict: Slide, proof: tuple[Slide, ...]) -> tuple[Slide, ...]:
    """Puts the verdict before a proof, in place of a slide that only announces it."""
    return replace(verdict, onward=tr("Show why")), *(slide for slide in proof if not slide.onward)


def _needless_guess(analysis: Analysis, cell: Cell, safe: Hint) -> Judgment:
    kind, chance = ClickKind.NEEDLESS_GUESS, float(analysis.chances[cell])
    text = tr("The chance of a mine in [Y] was {chance}, while [X] could be proven safe.")
    if not analysis.exact:
        kind = ClickKind.UNDECIDED
        text = tr(
            "This position is too large to count exactly, and no proof was found for [Y]. "
            "[X] could be proven safe."
        )
    notes = {
        cell: Annotation("Y", sign=Sign.GUESS),
        safe.cell: Annotation("X", "", Sign.SAFE, True),
    }
    verdict = _verdict(kind, text.format(chance=percent(chance)), notes)
    return Judgment(kind, cell, chance, _with_proof(verdict, safe.answer))


def _forced_guess(analysis: Analysis, cell: Cell, sealed: Mask | None = None) -> Judgment:
    """Sets a guess against the lowest chance on the board, or among the `sealed` cells."""
    chances = analysis.chances if sealed is None else np.where(sealed, analysis.chances, np.nan)
    better = analysis.position.geometry.cell(int(np.nanargmin(chances)))
    chance, lowest = float(chances[cell]), float(chances[better])
    kind, tint = ClickKind.FORCED_GUESS, "" if sealed is None else CROWD
    notes = {} if sealed is None else dict.fromkeys(cells_of(sealed), Annotation(tints=tint))
    notes[cell] = Annotation("A", tint, Sign.GUESS, True)
    why = tr("No cell was safe.")
    if sealed is not None:
        why = tr(
            "Nothing elsewhere could ever shed light on the tinted cells, so a guess among them "
            "had to come."
        )
    if not analysis.exact:
        kind = ClickKind.UNDECIDED
        why = tr("This position is too large to count exactly, and no safe cell was found.")
        risk = tr("The estimated chance of a mine in [A] was {chance}.")
    elif chance <= lowest + ROUNDING:
        risk = tr("The chance of a mine in [A] was {chance}, and no cell had less.")
    else:
        notes[better] = Annotation("B", tint)
        risk = tr("The chance of a mine was {chance} in [A], and {lowest} in [B].")
    text = f"{why} {risk.format(chance=percent(chance), lowest=percent(lowest))}"
    return Judgment(kind, cell, chance, (_verdict(kind, text, notes),))
