from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studio.base.errors import InputError, UnmetError
from studio.base.jobs import Job, Stopped
from studio.board.geometry import SQUARES
from studio.board.symmetry import Symmetry
from studio.board.tilings import TILINGS
from studio.flood.board import HOLE, FloodBoard, blank_puzzle
from studio.flood.design import tuning
from studio.flood.design.difficulty import Grade, assess
from studio.flood.design.generator import generate_pack
from studio.flood.design.retouching import specks_on
from studio.flood.design.tuning import Target, tune
from studio.flood.rules import solves
from studio.flood.textbook import Bound, solve_textbook
from tests.base.test_geometry import TILINGS as STEPS
from tests.flood.boards import random_board
from tests.flood.repainting import LESSON, generate, needed, position, tiled_boards
from tests.flood.solver import reference
from tests.flood.test_counting import par_and_count
from tests.flood.test_tilings import best_games

rng = np.random.default_rng


@pytest.fixture(autouse=True)
def no_clock(monkeypatch):
    monkeypatch.setattr(tuning, "_SEARCHES", 3)
    monkeypatch.setattr(tuning, "_SPARE_SECONDS", None)


def par_of(board):
    return len(solve_textbook(board, bound=Bound.DISTANCE).moves)


@settings(max_examples=12)
@given(tiled_boards(colors=3), st.integers(2, 6), st.integers(0, 99))
def test_tuning_keeps_locks_and_holes_and_claims_only_what_is_true(board, target, seed):
    board = replace(board, locks=rng(seed).random(board.shape) < 0.3)
    tuned = tune(board, Target(target), rng(seed))
    assert not (tuned.changed & (board.locked | (board.cells == HOLE))).any()
    assert tuned.board == board.with_cells(tuned.board.cells)
    assert solves(tuned.board, tuned.moves)
    assert tuned.par == needed(position(tuned.board))
    assert tuned.miss[0] <= abs(needed(position(board)) - target)


@pytest.mark.parametrize("step", [-2, 0, 2])
def test_a_small_step_changes_few_cells(step):
    board = random_board(8, 8, 5, rng(3))
    target = par_of(board) + step
    tuned = tune(board, Target(target), rng(0))
    assert par_of(tuned.board) == target
    assert tuned.changed.sum() <= 3 * abs(step)


def test_whole_areas_change_when_single_cells_cannot_help():
    bands = FloodBoard(np.indices((12, 6))[0] // 3, symbols=tuple("1234"))
    tuned = tune(bands, Target(1), rng(0))
    assert par_of(tuned.board) == 1


def test_a_target_out_of_reach_gets_the_nearest():
    tuned = tune(FloodBoard(np.array([[0, 0, 0, 1]]), symbols=("a", "b")), Target(9), rng(0))
    assert (tuned.reached, tuned.par) == (False, 3)
    assert (
        tuned.sentence
        == "The target was not reached. The nearest found, with 1 cell changed: par 3."
    )
    locked = tune(replace(LESSON, locks=np.ones((4, 4), bool)), Target(6), rng(0))
    assert (locked.par, locked.changed.any()) == (4, False)


def test_stopped_tuning_returns_the_nearest_so_far():
    job = Job(lambda tuned: tuned.par > 4 and job.stop())
    tuned = tune(LESSON, Target(12), rng(0), job=job)
    assert 4 < tuned.par == par_of(tuned.board) < 12


def test_random_boards_are_never_solved_already():
    source = rng(0)
    assert all(len(np.unique(random_board(1, 2, 2, source).cells)) == 2 for _ in range(20))
    assert random_board(1, 1, 6, source).shape == (1, 1)
    assert not random_board(3, 3, 1, source).cells.any()


@pytest.mark.parametrize(
    ("rows", "cols", "colors", "par", "start"),
    [
        (10, 10, 6, 5, (0, 0)),
        (10, 10, 6, 9, (0, 0)),
        (7, 7, 6, 15, (0, 0)),
        (5, 8, 4, 7, (2, 3)),
        (1, 9, 3, 8, (0, 0)),
        (6, 6, 2, 10, (0, 0)),
        (2, 2, 6, 1, (1, 1)),
        (60, 40, 4, 6, (30, 20)),
        (50, 50, 3, 80, (0, 0)),
    ],
)
def test_a_generated_board_has_the_par_and_every_color(rows, cols, colors, par, start):
    puzzle = generate(rows, cols, colors, rng(1), par=par, start=start)
    board = puzzle.board
    assert (board.shape, board.start) == ((rows, cols), start)
    assert len(np.unique(board.cells)) == colors or colors > rows * cols
    assert len(puzzle.solution) == par == par_of(board)
    assert solves(board, puzzle.solution)


def test_a_seed_gives_the_same_board():
    first, again, other = (generate(6, 6, 4, rng(seed), par=9) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("size", "par", "error", "message"),
    [
        ((10, 10, 6), 4, UnmetError, "no such board exists: 6 colors need at least 5"),
        ((10, 10, 2), 19, UnmetError, "no such board exists.* 18 moves"),
        ((1, 1, 6), 1, UnmetError, "no such board exists"),
        ((4, 4, 1), 1, UnmetError, "no such board exists"),
        ((2, 3, 3), 5, UnmetError, "no such board was found; the nearest had par 4"),
        ((4, 4, 3), 0, InputError, "at least 1"),
        ((4, 4, 37), 5, InputError, "1 to 36 colors"),
        ((0, 4, 3), 5, InputError, "rows and columns"),
    ],
)
def test_a_par_that_cannot_be_met_says_why(size, par, error, message):
    with pytest.raises(error, match=message):
        generate(*size, rng(0), par=par)


def test_generating_can_be_stopped():
    job = Job(lambda progress: job.stop())
    with pytest.raises(Stopped):
        generate(10, 10, 6, rng(0), par=23, job=job)


def test_a_pack_gets_harder():
    pack = generate_pack(blank_puzzle(6, 6, 4), 4, rng(0))
    assert [puzzle.title for puzzle in pack] == ["Level 1", "Level 2", "Level 3", "Level 4"]
    pars = [par_of(puzzle.board) for puzzle in pack]
    assert pars == [len(puzzle.solution) for puzzle in pack] == sorted(set(pars))
    scores = [assess(puzzle.board).score for puzzle in pack]
    assert scores == sorted(set(scores))


@pytest.mark.parametrize("seed", [0, 1, 3])
def test_tuning_to_one_best_solution_keeps_par_locks_and_holes(seed):
    board = reference.random_board(seed, 6, 6, 4, holes=0.05, anywhere=seed % 2)
    board = replace(board, locks=rng(seed).random(board.shape) < 0.2)
    par, count = par_and_count(board)
    tuned = tune(board, Target(unique=True), rng(0))
    assert count > 1 and tuned.reached and par_and_count(tuned.board) == (par, 1)
    assert not (tuned.changed & (board.locked | (board.cells == HOLE))).any()
    assert tuned.sentence.endswith("1 best solution.")


@pytest.mark.parametrize("grade", [Grade.TRIVIAL, Grade.EASY, Grade.HARD])
def test_tuning_to_a_word(grade):
    board = random_board(6, 6, 4, rng(1))
    tuned = tune(board, Target(grade=grade), rng(0))
    assert assess(board).grade is not grade
    assert tuned.reached and assess(tuned.board).grade is grade


@pytest.mark.parametrize("target", [Target(unique=True), Target(grade=Grade.EXPERT)])
def test_a_target_that_locks_forbid_is_not_claimed(target):
    board = FloodBoard(np.array([[1, 0, 2]]), (0, 1), np.ones((1, 3), bool))
    tuned = tune(board, target, rng(0))
    assert not tuned.reached and tuned.sentence.startswith("The target was not reached")


@pytest.mark.parametrize(
    ("rows", "cols", "colors", "par"),
    [(6, 6, 4, None), (6, 6, 4, 8), (5, 7, 5, 6), (1, 1, 6, None), (40, 30, 3, 5), (40, 40, 2, 60)],
)
def test_a_unique_board_has_one_best_solution(rows, cols, colors, par):
    puzzle = generate(rows, cols, colors, rng(1), par=par, unique=True)
    assert puzzle.board.shape == (rows, cols) and solves(puzzle.board, puzzle.solution)
    assert par_and_count(puzzle.board) == (par or len(puzzle.solution), 1)


def test_a_unique_board_that_cannot_exist_is_not_made():
    with pytest.raises(UnmetError, match="2 best solutions"):
        generate(1, 3, 3, rng(0), par=2, unique=True, start=(0, 1))


def painting(tiling=SQUARES):
    """Bands around an island, mirrored left and right, in three of six colors."""
    rows = "000000 000000 011111 011111 011222 011222 011200 011200 011222 011111 000000 000000"
    half = np.array([list(map(int, row)) for row in rows.split()])
    board = FloodBoard(np.hstack([half, half[:, -1:], half[:, ::-1]]), tiling=tiling)
    return board.with_cells(board.cells.ravel()[Symmetry.LEFT_RIGHT.orbits(board.geometry)])


@pytest.mark.parametrize("target", [Target(7), Target(greedy_gap=2), Target(grade=Grade.MEDIUM)])
@pytest.mark.parametrize("tiling", ["square", "hexagon", "triangle"])
def test_a_painting_keeps_its_symmetry_and_colors_and_gets_no_specks(tiling, target):
    board = painting(TILINGS[tiling])
    tuned = tune(board, target, rng(0))
    assert tuned.reached and tuned.par == needed(position(tuned.board))
    assert len(tuned.board.after().greedy_moves()) - tuned.par >= target.greedy_gap
    assert Symmetry.of(tuned.board) is Symmetry.LEFT_RIGHT
    assert tuned.board.used_colors == [0, 1, 2]
    assert specks_on(tuned.board) <= specks_on(board)


def test_one_best_solution_keeps_the_greedy_gap():
    trapped = tune(painting(), Target(greedy_gap=3), rng(1))
    tuned = tune(trapped.board, Target(unique=True), rng(1))
    assert par_and_count(tuned.board) == (trapped.par, 1) and tuned.greedy_gap >= 3


@pytest.mark.parametrize("tiling", TILINGS.values())
def test_every_demand_is_met_on_every_tiling(tiling):
    puzzle = generate(6, 6, 4, rng(0), par=8, greedy_gap=2, unique=True, tiling=tiling)
    assert puzzle.board.tiling is tiling and best_games(puzzle.board, STEPS[tiling]) == (8, 1)
    assert len(puzzle.board.after().greedy_moves()) >= 10
    large = generate(30, 30, 6, rng(0), par=12, tiling=tiling)
    assert len(large.solution) == 12 == len(large.board.after().solve().moves)
