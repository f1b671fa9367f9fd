"""The next cell to open: in stages that give away more and more, or as a script's answer."""

import math
from dataclasses import dataclass, replace
from typing import Self

from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_count
from studio.board.editing import nearest_cell
from studio.board.grid import Cell, Mask, cells_of, spots_in
from studio.mines.board import FLAGGED
from studio.mines.logic.budget import Budget
from studio.mines.logic.chances import Analysis
from studio.mines.logic.clues import ClueReader
from studio.mines.logic.guess import Guess, best_guess, explain_guess
from studio.mines.logic.proof.prover import UNLIMITED, Proof, Prover
from studio.mines.logic.proof.rules import Facts, Number, Rule
from studio.mines.logic.proof.showing import TARGET, slides_of, where_to_look
from studio.mines.slides import CROWD, Annotation, Sign, Slide, Tone

_MOST_CELLS_TRIED = 200


@dataclass(frozen=True)
class Hint:
    cell: Cell
    safe: bool
    # Whether a guess is needed, and where to look.
    nudges: tuple[Slide, ...]
    # The cell, and why.
    answer: tuple[Slide, ...]
    proof: Proof | None = None


def best_cell(analysis: Analysis, *, job: Job = UNWATCHED) -> Cell | None:
    """Picks a proven safe cell, or else the best guess; None if every covered cell is a mine."""
    if analysis.safe.any():
        return analysis.position.geometry.cell(int(analysis.safe.argmax()))
    guess = best_guess(analysis, job)
    return guess.cell if guess else None


def hint(
    analysis: Analysis, *, job: Job = UNWATCHED, near: Cell = (0, 0), flags: Mask | None = None
) -> Hint | None:
    """Finds the safe cell with the easiest proof, the closest to `near` among equals; or a guess.

    A flag that is provably right needs no proof. `flags` are the position's own unless given.
    """
    if not analysis.safe.any():
        if analysis.safe_if_standard.any():
            return _hint_if_standard(analysis, job, near, flags)
        guess = best_guess(analysis, job)
        if guess is None:
            return None
        return Hint(
            guess.cell, False, (_must_guess(analysis),), (guess_slide(analysis, guess, job),)
        )

    geometry = analysis.position.geometry
    cursor = geometry.spot(nearest_cell(near, geometry.shape))

    def nearness(spot: int) -> tuple[float, int]:
        return geometry.distance(spot, cursor), spot

    flags = analysis.position.cells == FLAGGED if flags is None else flags
    by_numbers = analysis.survey.decided()[0]
    spots = sorted(by_numbers or spots_in(analysis.safe), key=nearness)[:_MOST_CELLS_TRIED]
    proof = _prover(analysis, flags, job).easiest(spots, bool(by_numbers))
    cell = geometry.cell(min(proof.conclusions()[0], key=nearness))
    where = replace(where_to_look(proof, cell), onward=tr("Show the cell"), spotlight=True)
    answer = _answer(analysis, proof, cell, flags)
    return Hint(cell, True, (_no_guess(tr("Where to look")), where), answer, proof)


def _hint_if_standard(analysis: Analysis, job: Job, near: Cell, flags: Mask | None) -> Hint:
    """Proves a cell safe with the standard total, and says so on every slide."""
    assert analysis.supposing is not None
    total = analysis.position.total
    given = replace(analysis.supposing, position=analysis.position.with_total(total))
    found = hint(given, job=job, near=near, flags=flags)
    assert found is not None
    first = replace(if_standard(analysis), notes={}, onward=tr("Where to look"))
    headline = tr("[X] is safe if there are {total} mines").format(total=total)
    answer = tuple(replace(slide, headline=headline, tone="warn") for slide in found.answer)
    marked = {cell for cell, note in answer[-1].notes.items() if note.sign is Sign.SAFE}
    if rest := len(set(cells_of(analysis.safe_if_standard)) - marked):
        more = tr_count("{n} more safe cell follows.", "{n} more safe cells follow.", rest)
        answer = *answer[:-1], replace(answer[-1], text=f"{answer[-1].text} {more}")
    return Hint(found.cell, False, (first, found.nudges[-1]), answer, found.proof)


def if_standard(analysis: Analysis) -> Slide:
    """Marks the cells of `safe_if_standard`."""
    cells, total = cells_of(analysis.safe_if_standard), analysis.position.total
    text = tr_count(
        "With {total} mines in all, the standard for this size, counting proves {n} cell safe.",
        "With {total} mines in all, the standard for this size, counting proves {n} cells safe.",
        len(cells),
        total=total,
    )
    notes = dict.fromkeys(cells, Annotation(sign=Sign.IF_SAFE, fresh=True))
    return Slide(tr("Safe if there are {total} mines").format(total=total), text, "warn", notes)


def start_hint(start: Cell) -> Hint:
    """Points out the start, which the rules make safe whatever the numbers say."""
    notes = {start: Annotation(TARGET, sign=Sign.SAFE, fresh=True)}
    answer = Slide(tr("[X] is safe"), tr("The start cell is safe."), "good", notes)
    return Hint(start, True, (_no_guess(tr("Show the cell")),), (answer,))


def explain_cell(
    analysis: Analysis, cell: Cell, *, job: Job = UNWATCHED, flags: Mask | None = None
) -> tuple[Slide, ...]:
    """Shows why a cell that the analysis has decided is safe, or a mine."""
    flags = analysis.position.cells == FLAGGED if flags is None else flags
    return _answer(analysis, proof_of(analysis, cell, flags, job), cell, flags)


def proof_of(analysis: Analysis, cell: Cell, flags: Mask, job: Job = UNWATCHED) -> Proof:
    """Proves a cell that the analysis has decided. Other flags that are right need no proof."""
    flags = flags.copy()
    flags[cell] = False
    spot, mine = analysis.position.geometry.spot(cell), bool(analysis.mines[cell])
    by_numbers = spot in analysis.survey.decided()[mine]
    return _prover(analysis, flags, job).of_cell(spot, mine, by_numbers)


def guess_slide(analysis: Analysis, guess: Guess, job: Job = UNWATCHED) -> Slide:
    reason = explain_guess(analysis, guess, job)
    notes = {cell: Annotation(tints=CROWD) for cell in reason.toss}
    for cell, letter, sign in (reason.safest, "B", None), (guess.cell, "A", Sign.GUESS):
        if cell is not None:
            notes[cell] = Annotation(letter, CROWD * (cell in reason.toss), sign, bool(sign))
    return Slide(tr("The best guess"), reason.text, "warn", notes)


def _no_guess(onward: str) -> Slide:
    return Slide(tr("No need to guess"), tr("Some cell can be proven safe."), "good", onward=onward)


def _must_guess(analysis: Analysis) -> Slide:
    headline = tr("Perhaps you must guess")
    if not analysis.exact:
        text = tr("No safe cell was found, but this position is too large to count exactly.")
    elif analysis.position.total_assumed:
        text = tr("The numbers alone prove no cell safe, and the mine total is not known.")
    else:
        headline, text = tr("Yes, you must guess"), tr("No cell can be proven safe.")
    return Slide(headline, text, "warn", onward=tr("Show the best guess"))


def _prover(analysis: Analysis, flags: Mask, job: Job) -> Prover:
    position, budget = analysis.position, Budget(UNLIMITED, job)
    known, shown = flags & analysis.mines, position.cells.tobytes()
    reader = ClueReader(position)
    needed = reader.full & position.geometry.touching.beside(reader.plain_mines & ~known)
    plain = {
        cell: Number(spot, shown[spot], cells, need)
        for spot, (cells, need) in reader.read(needed, known, budget).items()
        for cell in cells
    }
    known |= reader.plain_mines
    rest = frozenset(spots_in(position.covered & ~known)), position.total - int(known.sum())
    clues = reader.read(position.opened ^ reader.full, known, budget)
    total = None if position.total_assumed else rest
    return Prover(Facts(position.geometry, clues, shown, budget, total), plain)


def _answer(analysis: Analysis, proof: Proof, cell: Cell, flags: Mask) -> tuple[Slide, ...]:
    safe = bool(analysis.safe[cell])
    headline = tr("[X] is safe") if safe else tr("[X] is a mine")
    tone: Tone = "good" if safe else "bad"
    slides = [
        replace(slide, headline=headline, tone=tone, spotlight=True)
        for slide in slides_of(proof, analysis.position.total, cell)
    ]
    if proof.steps[0].rule is Rule.SUPPOSE:
        # Its first picture would show the opposite of the headline.
        notes = {cell: Annotation(TARGET, "", Sign.SAFE if safe else Sign.MINE, True)}
        text, onward = tr("To see why, suppose the opposite."), tr("Show why")
        slides.insert(0, Slide(headline, text, tone, notes, proof.label, onward, True))
    doubtful, text = flags & ~analysis.mines, "{sentence}"
    if doubtful[cell]:
        text = tr("The flag on [X] is wrong. {sentence}")
    elif any(doubtful[marked] for slide in slides for marked in slide.notes):
        text = tr("A flag that is not proven shows as a question mark. {sentence}")
    return replace(slides[0], text=text.format(sentence=slides[0].text)), *slides[1:]


@dataclass(frozen=True)
class AnalyzeResult:
    """The fields that `puzzle-studio analyze --json` prints."""

    # None for an opened cell.
    probabilities: list[list[float | None]]
    # The row and column to open next, counted from 1.
    best: list[int] | None
    exact: bool

    @classmethod
    def of(cls, analysis: Analysis) -> Self:
        best = best_cell(analysis)
        return cls(
            [[None if math.isnan(p) else p for p in row] for row in analysis.chances.tolist()],
            None if best is None else [int(best[0]) + 1, int(best[1]) + 1],
            bool(analysis.exact),
        )
