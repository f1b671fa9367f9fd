"""Turns a proof into slides, with the same letter for a number from the first to the last.

A step's sentence can follow a "Then", so none begins with a capital.
"""

from collections.abc import Iterable, Iterator, Mapping

from studio.base.text import tr, tr_count
from studio.board.geometry import Geometry
from studio.board.grid import Cell
from studio.mines.logic.proof.prover import Pattern, Proof
from studio.mines.logic.proof.rules import PAIRS, Inference, Number, Rule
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
    """Makes a slide with no headline for each step. `target`, the cell in question, is X."""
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
        caption = tr("{pattern}, step {step} of {length}") if proof.steps[1:] else "{pattern}"
        caption = caption.format(pattern=proof.label, step=index, length=len(proof.steps))
        yield Slide("", text, notes=notes, caption=caption)
        if step.rule is Rule.REFUTED and geometry.cell(spot := supposed.pop()) != target:
            del named[spot]


def where_to_look(proof: Proof, target: Cell) -> Slide:
    """Names the numbers that lead to a safe cell, and leaves the conclusion to the player."""
    pattern, geometry = proof.pattern, proof.facts.geometry
    numbers = [proof.facts.number(key) for key in _key_numbers(proof)]
    beside = [number for number in numbers if geometry.spot(target) in number.cells]
    names = _names(numbers, _letters(proof))
    notes = _tinted(geometry, numbers, names)
    if pattern is Pattern.SUPPOSING or any(step.rule is Rule.SUPPOSE for step in proof.steps):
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


def _letters(proof: Proof) -> dict[int, str]:
    """Gives each number a letter, so that those which appear together differ in color."""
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


def sentence(step: Inference, letters: Mapping[int, str], supposing: int, total: int) -> str:
    """Words a step that is made under `supposing` suppositions."""
    names = [f"[{letters[number.spot]}]" for number in step.numbers]
    rule, safe, mines, left = step.rule, len(step.safe), len(step.mines), _left(step, total)
    match rule:
        case Rule.FULL | Rule.SHORT:
            text = _one(step.numbers[0], names[0], safe)
        case Rule.INSIDE | Rule.OUTSIDE:
            text = _two(step, *names)
        case Rule.COUNT_SAFE | Rule.COUNT_MINES:
            text = _count(step, _shares(step, names), left)
        case Rule.PLAIN:
            return tr(
                "The marked mines are certain: each touches a number that has no other cells "
                "for its mines."
            )
        case Rule.SUPPOSE | Rule.REFUTED:
            (cell,) = step.safe | step.mines
            return _case(rule, bool(mines), supposing).format(cell=f"[{letters[cell]}]")
        case Rule.TOO_MANY | Rule.TOO_FEW | Rule.CLASH | Rule.COUNT_OVER | Rule.COUNT_UNDER:
            return _failure(step, names, left)
        case Rule.TRIED_ALL | Rule.TRIED_ALL_COUNTING:
            return _tried_all(step, names, left)
    return tr("Then {sentence}").format(sentence=text) if supposing else text


def listed(names: list[str]) -> str:
    if names[:1] == [f"[{CROWD}]"]:
        return tr("the numbers marked {letter}").format(letter=names[0])
    if len(names) < 2:
        return "".join(names)
    return tr("{others} and {last}").format(others=tr(", ").join(names[:-1]), last=names[-1])


def _one(number: Number, name: str, safe: int) -> str:
    if not safe:
        return tr_count(
            "{a} needs {mines} and has just one cell left, so that cell is a mine.",
            "{a} needs {mines} and has just {n} cells left, so they are mines.",
            number.need,
            a=name,
            mines=_needs(number),
        )
    if not number.shown:
        return tr("{a} touches no mine, so every cell around it is safe.").format(a=name)
    return tr_count(
        "{a} already touches {mines}, so its other cell is safe.",
        "{a} already touches {mines}, so its other {n} cells are safe.",
        safe,
        a=name,
        mines=tr_count("its mine", "its {n} mines", number.shown),
    )


def _two(step: Inference, a: str, b: str) -> str:
    first, second = step.numbers
    if step.mines:
        text = tr_count(
            "{a} needs {mines}, but {b} allows only {most} in the cells that they share. "
            "So the other cell of {a} is a mine.",
            "{a} needs {mines}, but {b} allows only {most} in the cells that they share. "
            "So the other {n} cells of {a} are mines.",
            len(step.mines),
            a=a,
            b=b,
            mines=_needs(first),
            most=second.need,
        )
    else:
        text = tr_count(
            "{a} needs {mines}, and all its cells touch {b} too. That is all that {b} needs, "
            "so the other cell of {b} is safe.",
            "{a} needs {mines}, and all its cells touch {b} too. That is all that {b} needs, "
            "so the other {n} cells of {b} are safe.",
            len(step.safe),
            a=a,
            b=b,
            mines=_needs(first),
        )
    found = second.shown - second.need
    so_far = tr("{a} has {found} of its {all} mines.").format(a=b, found=found, all=second.shown)
    return f"{so_far} {text}" if found else text


def _needs(number: Number) -> str:
    if number.need == number.shown:
        return tr_count("{n} mine", "{n} mines", number.need)
    return tr_count("{n} more mine", "{n} more mines", number.need)


def _shares(step: Inference, names: list[str]) -> str:
    """Words what the numbers need, as in "1 beside A and 2 beside B"."""
    text = tr("{count} beside {a}")
    if names[:1] == [f"[{CROWD}]"]:
        return text.format(count=sum(number.need for number in step.numbers), a=listed(names))
    pairs = zip(step.numbers, names, strict=True)
    return listed([text.format(count=number.need, a=name) for number, name in pairs])


def _left(step: Inference, total: int) -> str:
    return tr_count(
        "{n} mine is left to place ({total} in all, {placed} placed)",
        "{n} mines are left to place ({total} in all, {placed} placed)",
        step.left,
        total=total,
        placed=total - step.left,
    )


def _count(step: Inference, shares: str, left: str) -> str:
    if step.safe and shares:
        text = tr("{left}, just what the numbers need: {shares}. So every other cell is safe.")
    elif step.safe:
        text = tr("{left}, so every other cell is safe.")
    elif shares:
        text = tr("{left}, with only {shares}. The rest fill all the other cells.")
    else:
        text = tr("{left}, and just as many cells, so all of them are mines.")
    return text.format(left=left, shares=shares)


def _case(rule: Rule, mine: bool, supposing: int) -> str:
    if rule is Rule.REFUTED and supposing > 1:
        if_safe = tr("That case fails, which leaves the other: {cell} is safe.")
        if_mine = tr("That case fails, which leaves the other: {cell} is a mine.")
    elif rule is Rule.REFUTED:
        if_safe = tr("That cannot be, so {cell} is safe after all.")
        if_mine = tr("That cannot be, so {cell} is a mine after all.")
    elif supposing:
        if_safe = tr("Now there are two cases. First, suppose that {cell} is safe.")
        if_mine = tr("Now there are two cases. First, suppose that {cell} is a mine.")
    else:
        if_safe, if_mine = tr("Suppose that {cell} is safe."), tr("Suppose that {cell} is a mine.")
    return if_mine if mine else if_safe


def _failure(step: Inference, names: list[str], left: str) -> str:
    rule, shares = step.rule, _shares(step, names)
    if rule is Rule.COUNT_OVER:
        if not shares or step.left < 0:
            return tr("But that makes more mines than the board has.")
        text = tr("But {left}, and more are needed: {shares}.")
    elif rule is Rule.COUNT_UNDER and shares:
        text = tr("But {left}, with only {shares}, and too few other cells for the rest.")
    elif rule is Rule.COUNT_UNDER:
        text = tr("But {left}, and there are too few cells for that.")
    elif rule is Rule.CLASH:
        first, second = step.numbers
        text = tr(
            "But {a} needs at least {least} mines in the cells that it shares with {b}, "
            "and {b} has room for only {most}."
        )
        least = first.need - len(first.cells - second.cells)
        return text.format(a=names[0], b=names[1], least=least, most=second.need)
    else:
        (number,) = step.numbers
        if rule is Rule.TOO_MANY:
            text = tr("But now {a} touches more mines than its {shown}.")
        else:
            text = tr("But now {a} has too few cells left to reach {shown}.")
        return text.format(a=names[0], shown=number.shown)
    return text.format(left=left, shares=shares)


def _tried_all(step: Inference, names: list[str], left: str) -> str:
    if step.rule is Rule.TRIED_ALL:
        text = tr("Every way to satisfy {numbers} gives this result.")
    else:
        text = tr("{left}. Every way to satisfy {numbers} with them gives this result.")
    text = text.format(numbers=listed(names), left=left)
    return tr("{sentence} The cases are too many to show.").format(sentence=text)
