import math
from collections import Counter

import numpy as np
import pytest

from studio.base.errors import UnmetError
from studio.base.jobs import Job, Stopped
from studio.base.parallel import SHARED_MEMORY
from studio.flood.board import DEFAULT_SYMBOLS, HOLE, FloodBoard
from studio.flood.design import counting
from studio.flood.design.counting import best_solutions
from studio.flood.rules import solves
from studio.flood.solver import solve
from tests.flood.solver.reference import random_board


def rules_of(board):
    """The first area, the whole board and a move, on cells as bits. No regions and no bound."""
    stride, of_color = board.cols + 1, Counter()
    for (row, col), color in np.ndenumerate(board.cells):
        if color != HOLE:
            of_color[color] |= 1 << row * stride + col

    def play(area, color):
        wider = area | of_color[color] & (area << 1 | area >> 1 | area << stride | area >> stride)
        return area if wider == area else play(wider, color)

    start = 1 << board.start[0] * stride + board.start[1]
    return play(start, board.cells[board.start]), sum(of_color.values()), play


def every_best_solution(board):
    """Tries every sequence of colors, the shorter first."""
    first, whole, play = rules_of(board)
    games = [((), first)]
    while not (best := [moves for moves, area in games if area == whole]):
        games = [
            ((*moves, color), play(area, color))
            for moves, area in games
            for color in range(board.colors)
            if color not in moves[-1:]
        ]
    return best


def par_and_count(board):
    first, whole, play = rules_of(board)
    ways, par = Counter([first]), 0
    while whole not in ways:
        before, ways, par = ways, Counter(), par + 1
        for area, count in before.items():
            for child in {play(area, color) for color in range(board.colors)} - {area}:
                ways[child] += count
    return par, ways[whole]


@pytest.mark.parametrize("seed", range(60))
def test_the_solutions_are_those_of_brute_force_in_order(seed):
    shape = 1 + seed % 4, 1 + seed // 4 % 5
    board = random_board(seed, *shape, 2 + seed % 3, holes=seed % 5 / 15, anywhere=seed % 7 > 1)
    expected = every_best_solution(board)
    best = best_solutions(board, len(expected[0]))
    assert [best.solution(index) for index in range(best.count)] == expected
    assert [best.index(moves) for moves in expected] == list(range(len(expected)))
    with pytest.raises(IndexError):
        best.solution(best.count)


@pytest.mark.parametrize("seed", range(12))
def test_no_cut_drops_a_solution_however_little_room_there_is_at_first(seed, monkeypatch):
    if seed % 2:
        monkeypatch.setattr(counting, "_FIRST_ROOM", 2)
        monkeypatch.setattr(counting, "_ROWS_PER_SUM", 7)
    board = random_board(seed, 6, 7, 4 + seed % 3, holes=seed % 4 / 20, anywhere=seed % 3)
    par, count = par_and_count(board)
    assert best_solutions(board, par).count == count


def test_a_count_beyond_64_bits_is_exact():
    """From the middle of a corridor, two arms with no color in common interleave freely."""
    cells = np.array([[1, 2] * 20 + [0] + [3, 4] * 20])
    board = FloodBoard(cells, (0, 40), symbols=DEFAULT_SYMBOLS[:5])
    best = best_solutions(board, 80)
    assert best.count == math.comb(80, 40) > 2**64
    moves = best.solution(best.count // 3)
    assert solves(board, moves) and best.index(moves) == best.count // 3


def test_running_out_is_said_and_gives_the_memory_back():
    board = random_board(1, 14, 14, 6)
    par, free = len(solve(board).moves), SHARED_MEMORY.on_offer
    with pytest.raises(UnmetError, match="time ran out"):
        best_solutions(board, par, time_limit=0)
    with pytest.raises(UnmetError, match="memory ran out"):
        best_solutions(board, par, memory_mb=0.01)
    job = Job()
    job.stop()
    with pytest.raises(Stopped):
        best_solutions(board, par, job=job)
    assert best_solutions(board, par).count and SHARED_MEMORY.on_offer == free
