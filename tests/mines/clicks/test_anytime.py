"""Bounds where there is no proof, Stop, and memory caps."""

import math
from dataclasses import replace
from itertools import islice, pairwise

import numpy as np
import pytest

from studio.base.jobs import Job
from studio.base.parallel import SHARED_MEMORY
from studio.mines.board import MineBoard
from studio.mines.clicks import anytime, search, solve, solve_from, zini
from studio.mines.clicks.kernel.state import Shared
from studio.mines.clicks.problem import Problem, spell, weak_bound
from studio.mines.rules import FLAG, GameState
from tests.mines.clicks.reference import clears, random_board, random_game

LARGE = random_board(0, 64, 64, 850)
GUARD = 0xA5


@pytest.fixture(autouse=True)
def every_report(monkeypatch):
    monkeypatch.setattr(anytime, "REPORT_SECONDS", 0)


# The memory cap and the pause that a sweep takes.
TERMS = SHARED_MEMORY, lambda work, nodes: None


def search_of(problem, slit=None):
    return search.Search(problem, *TERMS, slit)


def without_wrong_flags(state):
    wrong = (state.marks == FLAG) & ~state.board.mines
    marks = np.where(wrong, np.int8(0), state.marks)
    return replace(state, board=MineBoard(state.board.cells), marks=marks)


def test_every_order_gives_the_same_count():
    for seed in range(24):
        problem = Problem.of(random_game(seed, 12, 13))
        costs = set()
        for passes, direction in enumerate(search.directions(problem.geometry.shape)):
            sweeping = search_of(problem)
            sweeping.arrange([direction], passes % 3)
            chords, cost = sweeping.sweep(10_000)
            costs |= {cost, problem.cost(chords)}
        assert len(costs) == 1


def test_bands_and_beams_stay_on_their_side_of_par(monkeypatch):
    monkeypatch.setattr(search, "_FIRST_BOUND_HEIGHT", 2)
    monkeypatch.setattr(search, "_FIRST_HEIGHT", 3)
    monkeypatch.setattr(search, "_FIRST_BEAM", 1)
    for seed in range(30):
        state = without_wrong_flags(random_game(seed, 8, 9))
        par, problem = solve_from(state).lower_bound, Problem.of(state)
        assert max(weak_bound(problem), *search.lower_bounds(problem, *TERMS)) <= par
        nothing = np.zeros_like(problem.choices)
        for chords, cost in islice(search.shorter_solutions(problem, nothing, *TERMS), 12):
            clicks = spell(problem, chords)
            assert par <= len(clicks) <= cost == problem.cost(chords)
        assert clears(state, clicks)


def test_a_slit_never_raises_the_count_and_a_short_one_seldom_lowers_it():
    random, equal = np.random.default_rng(0), 0
    for seed in range(120):
        problem = Problem.of(without_wrong_flags(random_game(seed, 7, 8)))
        par = search_of(problem).sweep(10**5).cost
        slit = search.Slit(random.random((7, 8)) < 0.5, random.random((7, 8)) < seed / 120)
        bound = search_of(problem, slit).sweep(10**5).cost
        assert bound <= par
        equal += bound == par
    assert 30 < equal < 110


@pytest.mark.parametrize("room", [0, 1000, 5000, 2**18])
def test_a_tiny_memory_cap_costs_the_proof_but_not_the_truth(monkeypatch, room):
    states = [random_game(seed, 16, 20) for seed in range(12)]
    pars = [solve_from(state).lower_bound for state in states]
    monkeypatch.setattr(search, "_UNCAPPED_BYTES", room)
    solutions = [solve_from(state, memory_mb=0) for state in states]
    for state, par, solution in zip(states, pars, solutions, strict=True):
        assert solution.lower_bound <= par <= len(solution.moves)
        assert clears(state, solution.moves)
    assert room > 5000 or not all(solution.optimal for solution in solutions)


def test_a_sweep_takes_no_more_than_the_shared_cap_offers(monkeypatch):
    sizes, allocate = [], Shared.allocate

    def note(state, wanted):
        sizes.append(state.layout(wanted).size)
        return allocate(state, wanted)

    monkeypatch.setattr(Shared, "allocate", note)
    monkeypatch.setattr(SHARED_MEMORY, "megabytes", 1)
    solve(random_board(3, 30, 30, 180))
    assert 2**18 < max(sizes) < 2**20 * 3 // 4


def test_the_kernel_writes_only_inside_its_arrays(monkeypatch):
    """The kernel checks no index, so each array gets a block of its own, with a guard after it."""
    blocks, allocate = [], Shared.allocate

    def allocate_apart(state, sizes):
        for name, count in sizes.items():
            memory = allocate(state, {name: count + 512})
            memory[:] = GUARD
            end = getattr(state, name) - memory.ctypes.data + count * state.item_bytes[name]
            blocks.append((name, memory, end))
        return memory

    monkeypatch.setattr(Shared, "allocate", allocate_apart)
    for seed, shape in enumerate([(1, 2), (1, 256), (256, 2), (20, 20), (18, 24), (40, 40)] * 2):
        sweeping = search_of(Problem.of(random_game(seed + seed // 6, *shape)))
        sweeping.arrange(search.directions(shape), 1)
        for plans in (1, 13, 256, 257):
            sweeping.sweep(plans, may_drop=True)
    assert {name for name, memory, end in blocks if (memory[end:] != GUARD).any()} == set()


def test_the_bounds_of_a_large_board_close_in_until_it_is_stopped():
    greedy, seen = zini(LARGE), []

    def watch(report):
        seen.append((report.best.lower_bound, len(report.best.moves)))
        if 0.85 * seen[-1][1] < seen[-1][0] and seen[-1][1] < 0.98 * greedy:
            job.stop()

    job = Job(watch)
    solution = solve(LARGE, job=job, time_limit=math.inf)
    assert (solution.lower_bound, len(solution.moves)) == seen[-1]
    assert all(a[0] <= b[0] < b[1] <= a[1] for a, b in pairwise(seen))
    assert clears(GameState.begin(LARGE), solution.moves)
    again = solve(LARGE, time_limit=0, known=solution)
    assert (again.lower_bound, len(again.moves)) <= seen[-1]
    assert again.lower_bound == solution.lower_bound


def test_with_no_limit_it_ends_by_itself_and_always_alike(monkeypatch):
    monkeypatch.setattr(anytime, "_PATIENCE", 200_000_000)
    first, second = solve(LARGE), solve(LARGE)
    assert not first.optimal
    assert (first.moves, first.lower_bound) == (second.moves, second.lower_bound)


def test_no_time_at_all_still_gives_a_solution():
    for seed in range(12):
        state = random_game(seed, 10, 10)
        solution = solve_from(state, time_limit=0)
        assert clears(state, solution.moves)
        assert solution.lower_bound <= solve_from(state).lower_bound


def test_the_largest_board_is_proven_if_its_mines_are_few():
    board = random_board(0, 256, 256, 1500)
    solution = solve(board)
    assert solution.optimal and clears(GameState.begin(board), solution.moves)
