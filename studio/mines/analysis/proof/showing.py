"""Turns a proof into slides, with the same letter for a number from the first to the last."""

from collections.abc import Iterable, Iterator, Mapping

from studio.common.geometry import Geometry
from studio.common.grid import Cell
from studio.common.text import tr
from studio.mines.analysis.proof.patterns import Pattern
from studio.mines.analysis.proof.prover import Proof
from studio.mines.analysis.proof.rules import PAIRS, Inference, Number, Rule
from studio.mines.analysis.proof.sentences import listed, sentence
from studio.mines.slides import (
    CELL_LETTERS,
    COLORS,
    CROWD,
    NUMBER_LETTERS,
    Annotation,
    Sign,
    Slide,
    color_of,
)

Notes = dict[Cell, Annotation]
TARGET = CELL_LETTERS[0]


def slides_of(proof: Proof, total: int, target: Cell | None = None) -> Iterator[Slide]:
    """One for each step, with no headline. `target` is the cell in question, and is called X."""
    letters, (safe, _) = _letters(proof), proof.conclusions()
    geometry = proof.facts.geometry
    named: dict[int, str] = {} if target is None else {geometry.spot(target): TARGET}
    # The signs that hold at the outset, and under each supposition.
    levels = [{spot: Sign.SAFE if spot in safe else Sign.MINE for spot in named}]
    supposed: list[int] = []
    for index, step in enumerate(proof.steps, 1):
        supposing = len(supposed)
        if step.rule is Rule.SUPPOSE:
            supposed += step.safe | step.mines
            spare = (letter for letter in CELL_LETTERS if letter not in named.values())
            named.setdefault(supposed[-1], next(spare))
            levels.append(dict(levels[-1]))
        elif step.rule is Rule.REFUTED:
            levels.pop()
        fresh = _signs(step, certain=len(levels) == 1)
        levels[-1] |= fresh
        names = _names(step.numbers, letters)
        notes = _tinted(geometry, step.numbers, names)
        for spot, sign in levels[-1].items():
            note = notes.get(cell := geometry.cell(spot), Annotation())
            notes[cell] = Annotation(named.get(spot, ""), note.tints, sign, spot in fresh)
        text = sentence(step, names | named, supposing, total)
        yield Slide("", text, notes=notes, caption=_caption(proof, index))
        if step.rule is Rule.REFUTED and geometry.cell(spot := supposed.pop()) != target:
            del named[spot]


def where_to_look(proof: Proof, target: Cell) -> Slide:
    """Names the numbers that lead to a safe cell, and leaves the conclusion to the player."""
    pattern, geometry = proof.pattern, proof.facts.geometry
    numbers = [proof.facts.number(key) for key in _key_numbers(proof)]
    beside = [number for number in numbers if geometry.spot(target) in number.cells]
    names = _names(numbers, _letters(proof))
    notes = _tinted(geometry, numbers, names)
    if pattern is Pattern.SUPPOSING or _supposes(proof):
        text = tr("Try a mine in one tinted cell at a time. Can {numbers} all still be right?")
        if pattern is Pattern.COUNTING:
            text = tr(
                "Try a mine in one tinted cell at a time. Can {numbers} and the mine total all "
                "still be right?"
            )
        notes = _untinted(notes) | (
            _tinted(geometry, beside, names) or _tinted_rest(proof, numbers)
        )
    elif pattern is Pattern.COUNTING and numbers:
        text = tr("Count the mines that are left, and see how many go beside {numbers}.")
    elif pattern is Pattern.COUNTING:
        text = tr("Count the mines that are left.")
    elif pattern is Pattern.ONE_NUMBER:
        text = tr("Look at {numbers}. Does it already touch all its mines?")
        # A tint would be the answer.
        notes = _untinted(notes)
    else:
        text = tr("Look at {numbers} together, and at the cells that they share.")
        if proof.reduced:
            text = tr(
                "Look at {numbers} together, and take off the mines that each already touches."
            )
        if any(n.spot not in names for step in proof.steps[proof.lead :] for n in step.numbers):
            text += " " + tr("They prove a mine, and that leads on to a safe cell.")
    text = text.format(numbers=listed([f"[{names[number.spot]}]" for number in numbers]))
    return Slide(tr("Where to look"), text, notes=notes, caption=proof.label)


def _supposes(proof: Proof) -> bool:
    return any(step.rule is Rule.SUPPOSE for step in proof.steps)


def _key_numbers(proof: Proof) -> list[int]:
    """Lists the numbers that the proof is named for, as it first meets them."""
    steps = [step for step in proof.steps[proof.lead :] if step.numbers]
    if proof.pattern not in (Pattern.SUPPOSING, Pattern.COUNTING):
        steps = [step for step in steps if step.rule in PAIRS][:1] or steps[-1:]
    numbers = sorted(proof.line) or [number for step in steps for number in step.numbers]
    return list(dict.fromkeys(number.spot for number in numbers))


def _tinted_rest(proof: Proof, numbers: list[Number]) -> Notes:
    """Tints the undecided cells that none of the numbers touches."""
    rest = proof.facts.rest()[0].difference(*(number.cells for number in numbers))
    return dict.fromkeys(proof.facts.geometry.cells(rest), Annotation(tints=CROWD))


def _untinted(notes: Notes) -> Notes:
    return {cell: note for cell, note in notes.items() if note.letter}


def _caption(proof: Proof, index: int) -> str:
    if len(proof.steps) == 1:
        return proof.label
    text = tr("{pattern}, step {step} of {length}")
    return text.format(pattern=proof.label, step=index, length=len(proof.steps))


def _letters(proof: Proof) -> dict[int, str]:
    """Numbers that appear together get different colors."""
    groups = [_key_numbers(proof), *([n.spot for n in step.numbers] for step in proof.steps)]
    spots = [group for group in groups if len(group) <= COLORS]
    letters: dict[int, str] = {}
    for spot in dict.fromkeys(spot for group in spots for spot in group):
        seen_with = {other for group in spots if spot in group for other in group}
        taken = {color_of(letters[other]) for other in seen_with if other in letters}
        used = list(letters.values())
        letters[spot] = min(NUMBER_LETTERS, key=lambda x: (color_of(x) in taken, used.count(x)))
    return letters


def _names(numbers: Iterable[Number], letters: Mapping[int, str]) -> dict[int, str]:
    names = {number.spot: letters.get(number.spot, CROWD) for number in numbers}
    apart = len(set(names.values()) - {CROWD}) == len(names) <= COLORS
    return names if apart else dict.fromkeys(names, CROWD)


def _tinted(geometry: Geometry, numbers: Iterable[Number], names: Mapping[int, str]) -> Notes:
    notes: Notes = {}
    for number in numbers:
        letter = names[number.spot]
        notes[geometry.cell(number.spot)] = Annotation(letter)
        for cell in geometry.cells(number.cells):
            tints = notes.get(cell, Annotation()).tints
            notes[cell] = Annotation(tints=tints if letter in tints else tints + letter)
    return notes


def _signs(step: Inference, certain: bool) -> dict[int, Sign]:
    safe, mine = (Sign.SAFE, Sign.MINE) if certain else (Sign.IF_SAFE, Sign.IF_MINE)
    return dict.fromkeys(step.safe, safe) | dict.fromkeys(step.mines, mine)
