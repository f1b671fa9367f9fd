"""Single rounds of the kernel. Beams settle most small boards, so `solve` seldom gets here."""

from functools import partial

import pytest

from studio.base.kernels.layout import SharedState
from studio.board.geometry import SQUARES
from studio.flood.rules import regions_of, solves
from studio.flood.solver import solve
from studio.flood.solver.greedy import estimate
from studio.flood.solver.search import Search
from studio.flood.state import FloodState
from tests.flood.solver.reference import breadth_first_par, random_board

GUARD = b"\xa5"


def finish(search, work=10**9):
    while not search.advance(work):
        pass
    return search.found


@pytest.mark.parametrize("seed", range(40))
def test_a_proof_is_right_with_any_room(seed):
    board = random_board(seed, 7, 7, 3 + seed % 3, holes=0.1, anywhere=seed % 2)
    par, search = breadth_first_par(board), Search(board)
    for room in (0, 12, 40, 10_000):
        for limit in range(par - 2, par + 3):
            search.begin_proof(limit, room)
            assert finish(search) == (limit >= par)
            assert search.found or search.lower_bound > limit
            assert search.lower_bound <= par
            if search.found:
                assert len(search.moves) <= limit and solves(board, search.moves)


@pytest.mark.parametrize("seed", range(40))
def test_a_beam_claims_only_what_it_has_proven(seed):
    board = random_board(seed, 12, 12, 6)
    par, search = len(solve(board).moves), Search(board)
    for width in (1, 2, 300):
        for limit in (par - 1, par, par + 9):
            search.begin_beam(limit, width)
            if finish(search):
                assert par <= len(search.moves) <= limit and solves(board, search.moves)
            assert search.lower_bound <= par


def test_little_room_costs_nodes_and_changes_no_answer():
    board = random_board(5, 16, 16, 6)
    par, search, nodes = len(solve(board).moves), Search(board), []
    for room in (300, 10**5):
        search.begin_proof(par, room)
        assert finish(search) and len(search.moves) == par
        search.begin_proof(par - 1, room)
        assert not finish(search)
        nodes.append(search.nodes)
    assert nodes[0] > nodes[1]


def test_pauses_change_nothing_and_show_real_moves():
    board = random_board(6, 18, 18, 6)
    par, search = len(solve(board).moves), Search(board)
    search.begin_proof(par, 10**5)
    finish(search)
    unpaused, paths = (search.moves, search.nodes), []
    search.begin_proof(par, 10**5)
    while not search.advance(work=0):
        paths.append(search.moves)
    assert (search.moves, search.nodes) == unpaused
    assert len(set(paths)) > 50
    for path in paths[::25]:
        state = FloodState.after(board)
        for color in path:
            state = state.play(color)
        assert state.moves == path


@pytest.mark.parametrize("colors", [1, 2, 6, 36])
def test_the_kernel_and_plain_python_find_the_same_bound(colors):
    for seed in range(20):
        board = random_board(seed, 5 + seed, 30, colors, holes=0.2, anywhere=True)
        search = Search(board)
        search.begin_proof(-1, 0)
        assert not finish(search)
        assert search.lower_bound == estimate(regions_of(board))[1]


def test_the_kernel_writes_only_inside_its_arrays(monkeypatch):
    shapes = [(1, 1, 1), (1, 64, 2), (16, 16, 2), (8, 8, 36), (11, 11, 12), (15, 15, 6)]
    search_between_guards(monkeypatch, shapes, tiling=SQUARES)


def search_between_guards(monkeypatch, shapes, tiling=SQUARES):
    """The kernel checks no index, so each array gets a block of its own, between guards."""
    blocks, allocate = [], SharedState.lay_out

    def allocate_apart(state, layout):
        for name, count in layout.sizes.items():
            memory = allocate(state, state.layout({name: count + 4096}))
            memory[:] = GUARD[0]
            start = getattr(state, name) - memory.ctypes.data
            blocks.append((name, memory, start, start + count * state.item_bytes[name]))
        return memory

    monkeypatch.setattr(SharedState, "lay_out", allocate_apart)
    for seed, shape in enumerate(shapes):
        board = random_board(seed, *shape, tiling=tiling)
        par, search = len(solve(board).moves), Search(board)
        merging = partial(search.begin_proof, spared=3)
        for size in (1, 200, 3000):
            for begin in (search.begin_beam, search.begin_proof, merging):
                begin(par, size)
                finish(search, work=10**5)
        for name, memory, start, end in blocks:
            assert not (memory[:start].tobytes() + memory[end:].tobytes()).strip(GUARD), name
        blocks.clear()
