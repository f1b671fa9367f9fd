"""The rules and solvers on other tilings, beside a search that knows only each one's formula."""

import numpy as np

from studio.flood.board import HOLE
from studio.flood.design.counting import best_solutions
from studio.flood.rules import regions_of, solves
from studio.flood.solver import solve
from studio.flood.solver.greedy import estimate
from studio.flood.textbook import Bound, solve_textbook
from tests.base.test_geometry import TILINGS, each_tiling
from tests.flood.solver.reference import random_board
from tests.flood.solver.test_search import search_between_guards


def best_games(board, steps):
    """Par, and how many games reach it, by a breadth-first search over sets of cells."""
    colors = {cell: color for cell, color in np.ndenumerate(board.cells) if color != HOLE}

    def play(area, color):
        near = {(r + down, c + right) for r, c in area for down, right in steps(r, c)[0]}
        gained = {cell for cell in near - area if colors.get(cell) == color}
        return play(area | gained, color) if gained else area

    ways, par = {play(frozenset([board.start]), colors[board.start]): 1}, 0
    while (whole := frozenset(colors)) not in ways:
        earlier, ways, par = ways, {}, par + 1
        for area, count in earlier.items():
            for after in {play(area, color) for color in range(board.colors)} - {area}:
                ways[after] = ways.get(after, 0) + count
    return par, ways[whole]


@each_tiling
def test_every_search_finds_par(tiling):
    for seed, shape in enumerate([(1, 7), (7, 1), (2, 9), (5, 6), (6, 5), (4, 8)] * 2):
        board = random_board(seed, *shape, 3, holes=seed % 3 / 15, anywhere=seed % 2, tiling=tiling)
        par, count = best_games(board, TILINGS[tiling])
        plain = [solve_textbook(board, bound=bound) for bound in Bound if bound.admissible]
        for solution in solve(board), *plain:
            assert (len(solution.moves), solution.lower_bound) == (par, par)
            state = board.after()
            for move in solution.moves:
                state = state.play(move)
            assert state.solved and solves(board, solution.moves)
        greedy, bound = estimate(regions_of(board))
        assert bound <= par and solves(board, greedy)
        assert best_solutions(board, par).count == count


@each_tiling
def test_the_kernel_writes_only_inside_its_arrays(tiling, monkeypatch):
    search_between_guards(
        monkeypatch, [(1, 1, 1), (1, 64, 2), (16, 16, 2), (6, 6, 36), (9, 9, 6)], tiling
    )
