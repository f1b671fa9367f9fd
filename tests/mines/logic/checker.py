"""Checks a proof as a reader meets it, by its English words and its marks, and by trying every
layout of the few numbers that a slide names. It knows nothing of how proofs are found."""

import re
from itertools import combinations

from tests.mines.logic.brute import cells_in, touching

MINE_SIGNS = {"MINE": True, "IF_MINE": True, "SAFE": False, "IF_SAFE": False}


def fillings(position, numbers, known):
    """Each way to decide the other cells around these numbers, as a dict like `known`."""
    if not numbers:
        yield known
        return
    near = {cell for cell in touching(numbers[0], position) if position.covered[cell]}
    free = sorted(near - known.keys())
    need = position.cells[numbers[0]] - sum(known.get(cell, False) for cell in near)
    for mines in combinations(free, need) if need >= 0 else ():
        yield from fillings(position, numbers[1:], known | {c: c in mines for c in free})


def possible(position, numbers, known, counting):
    cells = int(position.covered.sum())
    return any(
        not counting or 0 <= position.total - sum(way.values()) <= cells - len(way)
        for way in fillings(position, numbers, known)
    )


def check(position, slides, flags=()):
    """Returns the cells that the slides prove, True for a mine. `flags` are taken as proven."""
    levels, supposed, failed = [dict.fromkeys(flags, True)], [], False
    # A slide with a way onward of its own only announces the result.
    for slide in (slide for slide in slides if not slide.onward):
        text, known = slide.text, levels[-1]
        numbers = [c for c, note in slide.notes.items() if note.letter and not position.covered[c]]
        fresh = {c: MINE_SIGNS[note.sign.name] for c, note in slide.notes.items() if note.fresh}
        counting = "left to place" in text or "than the board has" in text
        _check_words(position, slide, numbers, known)
        assert failed == bool(re.match("That (cannot be|case fails)", text))
        if failed:
            cell, mine = supposed.pop()
            levels.pop()
            assert fresh == {cell: not mine}
        elif "uppose that" in text:
            ((cell, mine),) = fresh.items()
            assert cell not in known and ("is a mine" in text) == mine
            supposed.append((cell, mine))
            levels.append(dict(known))
        elif text.startswith("But"):
            assert supposed and not fresh and not possible(position, numbers, known, counting)
        elif "marked mines are certain" in text:
            for cell, mine in fresh.items():
                beside = touching(cell, position) - cells_in(position.covered)
                assert mine and not all(possible(position, [n], {cell: False}, 0) for n in beside)
        else:
            assert fresh and fresh.keys().isdisjoint(known)
            assert possible(position, numbers, known, counting)
            for cell, mine in fresh.items():
                assert not possible(position, numbers, known | {cell: not mine}, counting)
        failed = text.startswith("But")
        levels[-1].update(fresh)
        for cell in fresh:
            assert slide.notes[cell].sign.name.startswith("IF_") == bool(supposed)
    assert not (supposed or failed)
    return {cell: mine for cell, mine in levels[0].items() if cell not in flags}


def _check_words(position, slide, numbers, known):
    """Every letter is on the board, the tints are right, and so are the figures."""
    places = {note.letter: cell for cell, note in slide.notes.items() if note.letter}
    assert set(re.findall(r"\[(.)\]", slide.headline + slide.text)) <= places.keys()
    for number in numbers:
        letter, near = slide.notes[number].letter, touching(number, position)
        need = position.cells[number] - sum(known.get(cell, False) for cell in near)
        assert f"[{letter}]" in slide.text or "than the board has" in slide.text
        if letter != "N":
            assert places[letter] == number
            tinted = {cell for cell, note in slide.notes.items() if letter in note.tints}
            assert tinted == (near & cells_in(position.covered)) - known.keys()
            said = (
                rf"\[{letter}\] (?:needs|allows only|has room for only) (\d)|(\d) beside \[{letter}"
            )
            assert all(int("".join(found)) == need for found in re.findall(said, slide.text))
    for figures in re.findall(r"(\d+) \w+ \w+ left to place .(\d+) in all, (\d+)", slide.text):
        placed = sum(known.values())
        assert list(map(int, figures)) == [position.total - placed, position.total, placed]


def check_where_to_look(position, slide, answer, flags=()):
    """Whoever does just what the slide says gets on, and where it promises, to the answer."""
    covered, text = cells_in(position.covered), slide.text
    known = dict.fromkeys(flags, True)
    for number in cells_in(position.opened):
        if len(near := touching(number, position) & covered) == position.cells[number]:
            known |= dict.fromkeys(near, True)
    letters = {cell: note.letter for cell, note in slide.notes.items() if note.letter}
    numbers, tinted = sorted(letters), {cell for cell, note in slide.notes.items() if note.tints}
    assert set(re.findall(r"\[(.)\]", text)) == set(letters.values())
    assert covered.isdisjoint(numbers) and tinted <= covered - known.keys()
    assert not any(note.sign for note in slide.notes.values())
    for number, letter in letters.items():
        own = {cell for cell in tinted if letter in slide.notes[cell].tints}
        if own and letter != "N":
            assert own == (touching(number, position) & covered) - known.keys()
    counting = "mine total" in text or "Count the mines" in text
    if "Try a mine" in text:
        assert answer in tinted and (counting or len(tinted) > 1)
    if "They prove a mine" in text:
        assert any(not possible(position, numbers, known | {c: False}, False) for c in tinted)
    else:
        assert not possible(position, numbers, known | {answer: True}, counting)
