"""Merged rounds, and rounds on several threads, beside the exact search on one."""

import pytest

from studio.base.parallel import Cores, MemoryCap
from studio.flood.rules import solves
from studio.flood.solver import anytime, solve
from studio.flood.solver.search import Search
from studio.flood.state import FloodState
from tests.flood.solver.reference import breadth_first_par, random_board
from tests.flood.solver.test_search import finish


def exact_par(board):
    rounds, limit = Search(board), 0
    while True:
        rounds.begin_proof(limit, 10**5)
        if finish(rounds):
            return limit
        limit += 1


def finish_on_threads(rounds, helpers=3):
    cores = Cores(helpers)
    while not rounds.advance(work=10**4):
        rounds.hire(cores, MemoryCap(0))
    rounds.close()
    assert cores.idle == helpers


def merged_rounds(board, par, rooms, run):
    """Checks each verdict. Returns how many were proofs in spite of merging."""
    rounds, proofs = Search(board), 0
    for room in rooms:
        for spared in (1, 2, 7, 40):
            for limit in (par - 1, par, par + 1):
                rounds.begin_proof(limit, room, spared)
                run(rounds)
                assert rounds.lower_bound <= par
                assert not rounds.refuted or rounds.lower_bound == limit + 1 == par
                assert not rounds.found or (
                    solves(board, rounds.moves) and len(rounds.moves) <= limit
                )
                merged = rounds._state.merged
                assert not rounds.found if merged else rounds.found == (limit >= par)
                proofs += merged and rounds.refuted
    return proofs


def test_merging_never_refutes_the_par_of_breadth_first_search():
    proofs = 0
    for seed in range(60):
        board = random_board(seed, 8, 7, 4 + seed % 2, holes=seed % 4 / 20, anywhere=seed % 2)
        proofs += merged_rounds(board, breadth_first_par(board), (0, 30, 10**4), finish)
    assert proofs > 25


@pytest.mark.parametrize(("side", "colors"), [(20, 3), (17, 4), (13, 6), (10, 9), (8, 16)])
def test_merging_never_refutes_the_par_of_the_exact_search(side, colors):
    proofs = 0
    for seed in range(12):
        board = random_board(seed, side, side, colors, holes=seed % 3 / 10, anywhere=seed % 2)
        proofs += merged_rounds(board, exact_par(board), (300, 10**5), finish)
    assert proofs > 5


@pytest.mark.parametrize("seed", range(3))
def test_merging_on_threads_never_refutes_par(seed):
    board = random_board(seed, 15, 15, 6, holes=seed / 20, anywhere=seed % 2)
    assert merged_rounds(board, exact_par(board), (1000, 10**5), finish_on_threads)


def test_merging_saves_most_of_the_states():
    board = random_board(1, 22, 22, 6)
    par, rounds, nodes = len(solve(board).moves), Search(board), []
    for spared in (0, 256):
        rounds.begin_proof(par - 1, 10**6, spared)
        finish(rounds)
        assert rounds.refuted
        nodes.append(rounds.nodes)
    assert nodes[0] > 2 * nodes[1]


@pytest.mark.parametrize(
    ("begin", "sizes"),
    [("begin_beam", [1500]), ("begin_proof", [10**6]), ("begin_proof", [4000, 500])],
)
def test_threads_change_no_result(begin, sizes, monkeypatch):
    monkeypatch.setattr(Search, "slice_work", 10**5)
    board = random_board(1, 20, 20, 6)
    par = len(solve(board).moves)
    for limit in (par - 1, par):
        results, rounds = set(), Search(board)
        for run in (finish, finish_on_threads, finish_on_threads):
            getattr(rounds, begin)(limit, *sizes)
            run(rounds)
            results.add((rounds.nodes, rounds.lower_bound, rounds.found and rounds.moves))
        assert len(results) == 1 and rounds.work > rounds._leader.work


def test_the_path_on_show_is_made_of_real_moves():
    board = random_board(6, 18, 18, 6)
    rounds, paths = Search(board), set()
    rounds.begin_proof(len(solve(board).moves), 10**5, 1)
    while not rounds.advance(work=0):
        paths.add(rounds.moves)
    assert rounds._state.merged and len(paths) > 20
    for path in paths:
        state = FloodState.after(board)
        for color in path:
            state = state.play(color)
        assert state.moves == path


@pytest.mark.parametrize("memory_mb", [0, 2, 512])
def test_whole_searches_that_begin_by_sparing_one_state(memory_mb, monkeypatch):
    settings = {
        "_FIRST_SPARED": 0.01,
        "_QUICK_SPARING": 1,
        "_NODES_PER_SPARED": 10**9,
        "_FIRST_WIDTH": 1,
        "_SECOND_WIDTH": 1,
        "_UNCAPPED_WIDTH": 1,
    }
    for name, value in settings.items():
        monkeypatch.setattr(anytime, name, value)
    for seed in range(20):
        board = random_board(seed, 15, 15, 6, holes=seed % 3 / 10, anywhere=seed % 2)
        solution = solve(board, memory_mb=memory_mb, cores=Cores(1 + seed % 3))
        assert solution.lower_bound == len(solution.moves) == exact_par(board)
        assert solves(board, solution.moves)
