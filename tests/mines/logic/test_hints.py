from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from studio.board.grid import spots_in
from studio.mines.board import COVERED, Position
from studio.mines.design import deal_no_guess
from studio.mines.logic import analyze, best_cell, hint
from studio.mines.logic.deduction import OPENED, Deducer, Reasoning
from studio.mines.logic.hints import explain_cell
from studio.mines.logic.proof import prover
from studio.mines.slides import color_of
from tests.mines.logic.brute import (
    beginning,
    cells_in,
    layouts,
    painted,
    position_of,
    random_positions,
    spread,
)
from tests.mines.logic.checker import check, check_where_to_look, possible


def checked(position, flags=None):
    analysis = analyze(position)
    advice = hint(analysis, flags=flags)
    if advice and advice.safe:
        given = () if flags is None else cells_in(flags & analysis.mines)
        assert check(position, advice.answer, given)[advice.cell] is False
        check_where_to_look(position, advice.nudges[-1], advice.cell, given)
        for slide in advice.nudges + advice.answer:
            letters = {note.letter for note in slide.notes.values()} - set("XYZWV") - {""}
            assert len(set(map(color_of, letters))) == len(letters)
    return advice


# Boards that need nested cases, or end a supposition in one of the rarer ways.
RARE = [62, 66, 103, 121, 151, 213, 252, 303, 838, 987, 1065, 1191, 1442, 1527, 1590, 1591, 2335]


def stuck_positions(seeds, reasoning):
    """Scattered numbers, played on until this reasoning opens nothing more."""
    for seed in seeds:
        board, position = painted((6, 6), density=0.3, shown=0.3, seed=seed)
        play = Deducer(board)
        play.open(spots_in(~position.covered))
        if not play.advance(reasoning):
            yield board.position(play.mask(OPENED))


def test_each_step_of_a_hint_follows_from_those_before():
    random, words = np.random.default_rng(1), ""
    for position in (
        *stuck_positions(range(80), Reasoning.ONE_NUMBER),
        *stuck_positions([*range(80), *RARE], Reasoning.TWO_NUMBERS),
    ):
        for flags in None, position.covered & (random.random(position.shape) < 0.5):
            if (advice := checked(position, flags)) and advice.safe:
                words += " ".join(slide.text for slide in advice.nudges + advice.answer)
    kinds = "two cases|too few cells|more mines than|more are needed|at least|too few other|fill"
    kinds += "|all still be right|and the mine total|go beside|They prove a mine|take off"
    assert [kind for kind in kinds.split("|") if kind not in words] == []
    assert "too many to show" not in words


def test_any_decided_cell_can_be_explained():
    explained = Counter()
    for position in random_positions(6, 150, most_cells=24, most_mines=9):
        analysis = analyze(position)
        for cell in sorted(cells_in(analysis.mines | analysis.safe))[::3]:
            proven = check(position, explain_cell(analysis, cell))
            assert proven[cell] == analysis.mines[cell]
            explained[proven[cell]] += 1
    assert min(explained.values()) > 50


def test_the_checker_refuses_a_proof_with_a_step_left_out():
    position = position_of("...", "121", total=2)
    slides = hint(analyze(position)).answer
    assert check(position, slides) == {(0, 0): True, (0, 1): False, (0, 2): True}
    with pytest.raises(AssertionError):
        check(position, slides[1:])


@pytest.mark.parametrize("seed", range(3))
def test_hints_alone_clear_a_no_guess_expert_board(seed):
    board = deal_no_guess((16, 30), 99, seed=seed)
    opened, flags = beginning(board), np.zeros(board.shape, bool)
    while not (opened | board.mines).all():
        position = board.position(opened)
        slides = hint(analyze(position), flags=flags).answer
        proven = check(position, slides, cells_in(flags))
        assert len(slides) <= 10 and all(board.mines[c] == mine for c, mine in proven.items())
        for cell, mine in proven.items():
            flags[cell] = mine and seed > 0
        opened = spread(board, opened, [cell for cell, mine in proven.items() if not mine])


def simplest(position):
    """How many numbers at a time it takes to find a safe cell, mines found on the way included."""
    numbers, covered = sorted(cells_in(~position.covered)), cells_in(position.covered)
    for size in 1, 2:
        known, before = {}, None
        while known != before:
            before = dict(known)
            for group in combinations(numbers * (len(numbers) == 1) + numbers, size):
                for cell in covered - known.keys():
                    if not possible(position, group, known | {cell: True}, False):
                        return size
                    if not possible(position, group, known | {cell: False}, False):
                        known[cell] = True
    return 3


def test_the_easiest_kind_of_deduction_comes_first():
    sizes = Counter()
    for position in random_positions(8, 250, most_cells=20, most_mines=8):
        if not (position.cells == 0).any() and (advice := checked(position)) and advice.safe:
            size = {"One number": 1, "What if": 3, "Counting the mines": 3}.get(
                advice.proof.label, 2
            )
            assert size == simplest(position)
            sizes[size] += 1
    assert min(sizes[size] for size in (1, 2, 3)) > 5


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(
    ("rows", "name", "proves"),
    [
        (("...", "11.", "..."), "1-1 pattern", "??o ??o ??o"),
        (("...", "121"), "1-2-1 pattern", "*o*"),
        (("....", "1221"), "1-2-2-1 pattern", "o**o"),
    ],
)
def test_patterns_go_by_the_names_that_players_know(rows, name, proves, turned):
    position = position_of(*rows, total=proves.count("*") or 1)
    signs = np.array([list(row) for row in proves.split()])
    if turned:
        position, signs = position.with_cells(position.cells.T), signs.T
    advice = checked(position)
    assert advice.proof.label == name and advice.nudges[1].caption == name
    expected = {cell: signs[cell] == "*" for cell in cells_in(signs != "?")}
    assert check(position, advice.answer) == expected


def test_a_short_count_comes_before_a_longer_what_if():
    advice = checked(position_of("01..", "12.2", "....", "....", total=3))
    assert (advice.proof.label, len(advice.answer)) == ("Counting the mines", 1)


def test_a_pattern_is_reduced_where_known_mines_hide_it():
    position = position_of("...", "232", "1.1", "111", total=3)
    advice = checked(position)
    assert advice.proof.label == "Reduced 1-2-1 pattern"
    assert "[A] has 1 of its 2 mines. [B] needs 2 more mines" in advice.answer[1].text


def test_the_stages_give_away_more_and_more():
    advice = hint(analyze(position_of("11..", "....", "....", total=3)), near=(1, 2))
    must, where = advice.nudges
    assert (must.headline, must.notes) == ("No need to guess", {})
    assert not any(note.sign for note in where.notes.values())
    assert {c: n.letter for c, n in where.notes.items() if n.letter} == {(0, 0): "A", (0, 1): "B"}
    (why,) = advice.answer
    assert why.text == (
        "[A] needs 1 mine, and all its cells touch [B] too. That is all that [B] needs, "
        "so the other 2 cells of [B] are safe."
    )
    assert why.spoken().startswith(
        "X (row 2, column 3) is safe. A (row 1, column 1) needs 1 mine, and all its cells touch "
        "B (row 1, column 2) too."
    )


def test_a_right_flag_needs_no_proof_and_a_wrong_one_is_pointed_out():
    position = position_of("1.1", "11.", total=1)
    flags = np.zeros(position.shape, bool)
    assert len(checked(position, flags).answer) == 2
    flags[0, 1] = True
    assert len(checked(position, flags).answer) == 1
    flags[1, 2] = True
    assert checked(position, flags).answer[0].text.startswith("The flag on [X] is wrong.")


def test_an_assumed_total_is_in_no_proof():
    for position in random_positions(9, 200):
        advice = hint(analyze(replace(position, total_assumed=True)))
        assert not (advice and advice.safe and advice.proof.label == "Counting the mines")


def test_a_proof_too_long_to_show_says_so_and_still_holds(monkeypatch):
    monkeypatch.setattr(prover, "_SEARCH_WORK", 0)
    for position in stuck_positions(RARE[:8], Reasoning.TWO_NUMBERS):
        assert "too many to show" in checked(position).answer[-1].text


def test_with_no_safe_cell_the_hint_is_the_best_guess_and_its_chance():
    position = position_of("1.....", "......", "......", "......", total=5)
    advice = hint(analysis := analyze(position))
    assert not advice.safe and advice.cell == best_cell(analysis)
    assert cells_in(position.covered) == set().union(*layouts(position))
    assert [slide.headline for slide in advice.nudges] == ["Yes, you must guess"]
    assert advice.answer[0].notes[advice.cell].letter == "A" and "20%" in advice.answer[0].text


def test_nothing_is_advised_when_only_mines_are_left():
    analysis = analyze(position_of("1.", total=1))
    assert hint(analysis) is None and best_cell(analysis) is None


def test_past_the_limit_a_hint_is_still_true_or_says_that_it_estimates():
    board, position = painted((16, 30), density=0.22, shown=0.3, seed=3)
    advice = hint(analyze(position, work=0))
    assert check(position, advice.answer)[advice.cell] is False and not board.mines[advice.cell]

    cells = np.full((9, 9), COVERED)
    cells[1::2, 1::2] = 3
    advice = hint(analyze(Position(cells, total=30), work=0))
    assert not advice.safe and advice.nudges[0].headline == "Perhaps you must guess"
    assert "estimated" in advice.answer[0].text and "No cell is safe" not in advice.answer[0].text
