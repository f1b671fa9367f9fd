"""Every Minesweeper engine against brute force, on each tiling and with holes."""

from collections import Counter
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from studio.base.errors import InputError
from studio.board.geometry import SQUARES
from studio.board.symmetry import Symmetry
from studio.board.tilings import TILINGS
from studio.mines.board import COVERED, HOLE, MineBoard, Position
from studio.mines.clicks import search, solve, solve_from, zini
from studio.mines.clicks.problem import Problem
from studio.mines.design import (
    Difficulty,
    deal,
    deal_no_guess,
    fair_starts,
    move_mines,
    open_cells,
    verdict,
)
from studio.mines.logic import (
    ClickKind,
    analyze,
    assume_total,
    autoplay,
    best_cell,
    hint,
    judge_click,
)
from studio.mines.logic.forecast import has_toss
from studio.mines.logic.hints import explain_cell
from studio.mines.metrics import solved_three_bv, three_bv
from studio.mines.pencil.choosing import Ease, choose_clues, generate
from studio.mines.pencil.marking import Mark, Marking, Walkthrough
from studio.mines.pencil.uniqueness import pencil_board, uniqueness
from studio.mines.rules import GameState, Outcome, after_start
from tests.mines.clicks import test_anytime
from tests.mines.clicks.reference import breadth_first_clicks, clears
from tests.mines.design import rating
from tests.mines.logic import brute
from tests.mines.logic.brute import cells_in, layouts, shaped_board, touching
from tests.mines.logic.checker import check, check_where_to_look

pytestmark = pytest.mark.parametrize("tiling", TILINGS.values(), ids=repr)


def boards(tiling, count, shape=(4, 5), density=0.22):
    random = np.random.default_rng(count)
    return [shaped_board(random, tiling, shape, density) for _ in range(count)]


def positions(tiling, count, shape=(4, 5)):
    random = np.random.default_rng(count)
    for board in boards(tiling, count, shape):
        yield board.position(board.safe & (random.random(shape) < random.uniform(0.25, 0.6)))


def outline(board):
    return board.tiling, board.solid.tolist()


def test_a_hole_is_no_cell_and_a_game_is_won_without_it(tiling):
    for board in boards(tiling, 20, (6, 7), 0.1):
        state, mines = GameState.begin(board), cells_in(board.mines)
        for hole in cells_in(~board.solid):
            assert state.open(hole) is state.mark(hole) is state.chord(hole) is state
            with pytest.raises(InputError, match="hole"):
                replace(board, start=hole)
        for cell in cells_in(board.safe):
            assert board.counts[cell] == len(touching(cell, board) & mines)
            expected, state = brute.spread(board, state.opened, [cell]), state.open(cell)
            assert (state.opened == expected).all()
        assert state.outcome is Outcome.WON and outline(state.position) == outline(board)
        assert three_bv(board) == solved_three_bv(board, state.opened) == rating.left_clicks(board)


def test_chances_and_proofs(tiling):
    for position in positions(tiling, 40):
        analysis, ways = analyze(position), layouts(position)
        assert np.isnan(analysis.chances[~position.covered]).all()
        for cell in cells_in(position.covered):
            chance = sum(cell in mines for mines in ways) / len(ways)
            assert analysis.chances[cell] == pytest.approx(chance)
            assert (analysis.safe[cell], analysis.mines[cell]) == (chance == 0, chance == 1)
        for cell in sorted(cells_in(analysis.safe | analysis.mines))[::4]:
            assert check(position, explain_cell(analysis, cell))[cell] == analysis.mines[cell]
        if analysis.safe.any():
            advice = hint(analysis)
            assert check(position, advice.answer)[advice.cell] is False
            check_where_to_look(position, advice.nudges[-1], advice.cell)
            assert tiling is SQUARES or not advice.proof.line


def test_the_highest_numbers(tiling):
    cells = np.full((5, 5), COVERED)
    most = len(touching((2, 2), Position(cells, tiling=tiling)))
    for number in most // 2, most - 1, most:
        cells[2, 2] = number
        position = Position(cells.copy(), total=most, tiling=tiling)
        for cell in touching((2, 2), position):
            assert analyze(position).chances[cell] == pytest.approx(number / most)
        assert hint(analyze(position)).safe == (number == most)


def test_only_a_full_board_of_squares_has_a_standard_total(tiling):
    cells = np.full((9, 9), COVERED)
    assert (assume_total(Position(cells.copy(), tiling=tiling)).total == 10) == (tiling is SQUARES)
    cells[0, 0] = HOLE
    assert assume_total(Position(cells, tiling=tiling)).total == 13


def test_a_guess_in_a_small_position_wins_the_most(tiling):
    analyses = (analyze(position) for position in positions(tiling, 150, (3, 4)))
    stuck = [
        each for each in analyses if not each.safe.any() and 1 < len(layouts(each.position)) < 40
    ]
    assert len(stuck) > 10
    for analysis in stuck:
        wins = brute.wins_by_cell(analysis.position)
        assert wins[best_cell(analysis)] == wins[hint(analysis).cell] == max(wins.values())


def test_reviews(tiling):
    met = Counter()
    for position in positions(tiling, 60, (3, 5)):
        ways, covered = layouts(position), cells_in(position.covered)
        for cell in sorted(covered)[::2]:
            if (mined := sum(cell in mines for mines in ways)) in (0, len(ways)):
                kind = ClickKind.KNOWN_MINE if mined else ClickKind.SAFE
            elif covered == frozenset.union(*ways) or brute.sealed_cells(position, cell):
                kind = ClickKind.FORCED_GUESS
            else:
                kind = ClickKind.NEEDLESS_GUESS
            assert judge_click(position, cell).kind is kind
            met[kind] += 1
    assert len(met) == 4


def test_fairness_and_repairs(tiling):
    met = Counter()
    for board in boards(tiling, 25, (4, 4)):
        found = verdict(board)
        met[found.fair] += 1
        assert (found.opened == brute.opened_by_logic(board)).all()
        assert found.fair == brute.is_fair(board) and not (found.stuck & ~board.solid).any()
        starts = {
            cell for cell in cells_in(board.safe) if brute.is_fair(replace(board, start=cell))
        }
        assert cells_in(fair_starts(board)) == starts
        assert brute.is_fair(opened := open_cells(board)) and outline(opened) == outline(board)
        assert found.fair or any(step.guess for step in autoplay(board))
    assert len(met) == 2
    for board in boards(tiling, 4, (9, 9), 0.12):
        moved = move_mines(replace(board, start=None))
        assert verdict(moved).fair and (moved.total, outline(moved)) == (
            board.total,
            outline(board),
        )


def test_deals(tiling):
    holes = np.zeros((10, 12), bool)
    holes[4:7, 5:8] = holes[0, :3] = True
    for seed, difficulty in enumerate([None, Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD]):
        board = deal_no_guess(
            (10, 12), 18, difficulty=difficulty, tiling=tiling, holes=holes, seed=seed
        )
        assert (board.total, outline(board)) == (18, (tiling, (~holes).tolist()))
        assert verdict(board).fair and difficulty in (None, rating.word_for(board))
    assert verdict(deal_no_guess((10, 12), 36, tiling=tiling, holes=holes, seed=0)).fair
    dealt = [
        deal((10, 12), 25, (8, 2), opening=True, tiling=tiling, holes=holes, seed=n)
        for n in range(80)
    ]
    assert all(board.counts[8, 2] == 0 and (board.solid == ~holes).all() for board in dealt)
    rejected = [board for board in dealt if has_toss(board, board.mines)]
    assert rejected and not any(verdict(board).fair for board in rejected)


def test_pencil_puzzles(tiling):
    for seed, board in enumerate(boards(tiling, 6, (4, 4))):
        puzzle = choose_clues(board, symmetry=Symmetry.NONE, seed=seed)
        assert (
            outline(puzzle) == outline(board) and len(layouts(puzzle.position(puzzle.clues))) == 1
        )
        assert pencil_board(puzzle.position(puzzle.clues)) == puzzle
        for clue in cells_in(puzzle.clues):
            fewer = puzzle.with_clues(
                puzzle.clues & ~puzzle.geometry.mask([puzzle.geometry.spot(clue)])
            )
            ways = layouts(fewer.position(fewer.clues))
            undecided = frozenset.union(*ways) - frozenset.intersection(*ways)
            assert undecided and cells_in(uniqueness(fewer).undecided) == undecided
        assert not Walkthrough(puzzle).unproven.any()
        marking = Marking.begin(puzzle).mark(puzzle.mines | ~puzzle.solid, Mark.MINE)
        assert marking.won and not marking.marks[~puzzle.solid].any()
    assert generate((5, 6), 7, tiling=tiling, seed=0).tiling is tiling


@pytest.mark.parametrize("ease", Ease)
def test_clues_keep_the_symmetry_of_the_mines(tiling, ease):
    geometry, random = tiling.geometry((7, 9)), np.random.default_rng(3)
    for symmetry in Symmetry.LEFT_RIGHT, Symmetry.HALF_TURN:
        mines = symmetry.spread(geometry, random.random((7, 9)) < 0.12)
        puzzle = choose_clues(MineBoard.from_mines(mines, None, tiling), ease, seed=1)
        assert (symmetry.spread(geometry, puzzle.clues) == puzzle.clues).all()
        assert uniqueness(puzzle).unique and puzzle.clues.sum() < 0.8 * puzzle.safe.sum()


def test_fewest_clicks(tiling):
    for shape in (2, 6), (3, 4), (4, 3), (3, 5):
        for number, board in enumerate(boards(tiling, 10, shape)):
            state = (
                after_start(board) if number % 2 else GameState.begin(replace(board, start=None))
            )
            solution, fewest = solve_from(state), breadth_first_clicks(state)
            assert (len(solution.moves), solution.lower_bound) == (fewest, fewest)
            assert clears(state, solution.moves) and (number % 2 or fewest <= zini(board))


def test_bands_stay_on_their_side_of_par(tiling, monkeypatch):
    monkeypatch.setattr(search, "_FIRST_BOUND_HEIGHT", 2)
    monkeypatch.setattr(search, "_FIRST_HEIGHT", 3)
    for board in boards(tiling, 8, (8, 9), 0.15):
        state = GameState.begin(replace(board, start=None))
        par, problem, terms = solve(state.board).lower_bound, Problem.of(state), test_anytime.TERMS
        assert max(search.lower_bounds(problem, *terms)) <= par
        shorter = islice(search.shorter_solutions(problem, np.zeros_like(board.mines), *terms), 12)
        assert min(swept.cost for swept in shorter) >= par


def test_the_kernel_writes_only_inside_its_arrays(tiling, monkeypatch):
    monkeypatch.setattr(MineBoard, "geometry", property(lambda board: tiling.geometry(board.shape)))
    test_anytime.test_the_kernel_writes_only_inside_its_arrays(monkeypatch)
