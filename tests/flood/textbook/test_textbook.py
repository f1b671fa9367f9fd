from collections import Counter
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings

from studio.base.errors import UnmetError
from studio.base.jobs import Job
from studio.flood.board import HOLE, FloodBoard
from studio.flood.rules import regions_of, solves
from studio.flood.solver.greedy import estimate
from studio.flood.state import FloodState
from studio.flood.textbook import Bound, solve_textbook
from studio.flood.textbook.narration import sentence
from studio.flood.textbook.search import EventKind, TextbookSearch
from tests.flood.boards import random_board
from tests.flood.repainting import LESSON, children, colors_left, needed, position, small_boards


def all_events(search):
    return [search.first, *search.events_after(search.first)]


def recursive_search(board, estimate):
    """IDA* as the books write it. Returns what happened, in order, and the nodes per limit."""
    log, nodes = [], Counter()
    colors = sorted(set(board.cells.ravel().tolist()) - {HOLE})

    def visit(here, path, limit):
        nodes[limit] += 1
        if len(path) + estimate(here) > limit:
            log.append((EventKind.CUT, path))
            return False
        after = children(here)
        if not after:
            log.append((EventKind.SOLVED, path))
            return True
        for color in colors:
            if color not in after:
                log.append((EventKind.SKIPPED, path))
                continue
            log.append((EventKind.TRIED, (*path, color)))
            if visit(after[color], (*path, color), limit):
                return True
            log.append((EventKind.BACKTRACKED, path))
        return False

    limit = estimate(position(board))
    log.append((EventKind.STARTED, ()))
    while not visit(position(board), (), limit):
        limit += 1
        log.append((EventKind.LIMIT_RAISED, ()))
    return log, dict(nodes)


def fast_solvers_bound(here):
    return estimate(regions_of(FloodBoard(np.array(here[0]), here[1])))[1]


def areas_left(here):
    colors = regions_of(FloodBoard(np.array(here[0]), here[1])).colors
    return sum(color != HOLE for color in colors) - 1


ESTIMATES = {
    Bound.NONE: lambda here: 0,
    Bound.COLORS: lambda here: len(colors_left(here)),
    Bound.DISTANCE: fast_solvers_bound,
    Bound.AREAS: areas_left,
}


@pytest.mark.parametrize("bound", Bound)
@settings(max_examples=25)
@given(small_boards())
def test_events_match_a_recursive_search(bound, board):
    events = all_events(TextbookSearch(board, bound))
    log, nodes = recursive_search(board, ESTIMATES[bound])
    assert [(event.kind, event.node.path) for event in events] == log
    assert [event.number for event in events] == list(range(len(log)))
    solution = solve_textbook(board, bound=bound)
    assert {tried.limit: tried.nodes for tried in solution.limits} == nodes
    par = needed(position(board))
    assert solution.optimal == (bound.admissible or not par)
    assert solution.lower_bound <= par <= len(solution.moves)


@pytest.mark.parametrize(
    ("bound", "nodes"),
    [(Bound.NONE, {0: 3, 1: 7, 2: 14, 3: 25, 4: 26}), (Bound.COLORS, {3: 3, 4: 8})],
)
def test_the_published_node_counts(bound, nodes):
    solution = solve_textbook(LESSON, bound=bound)
    assert solution.moves == (2, 0, 1, 2)
    assert {tried.limit: tried.nodes for tried in solution.limits} == nodes
    assert solution.nodes == sum(nodes.values())
    assert [tried.found for tried in solution.limits] == [False] * (len(nodes) - 1) + [True]


def test_the_search_goes_on_from_any_event():
    search = TextbookSearch(LESSON)
    events = all_events(search)
    outline = [(e.kind, e.number, e.color, e.limits) for e in events]
    for event in events:
        rest = [(e.kind, e.number, e.color, e.limits) for e in search.events_after(event)]
        assert rest == outline[event.number + 1 :]


@settings(max_examples=25)
@given(small_boards(side=5))
def test_flooded_and_frontier_cells_are_those_of_the_rules(board):
    search = TextbookSearch(board)
    for event in islice(search.events_after(search.first), 12):
        state = FloodState.after(board, event.node.path)
        assert (search.bits.mask(event.node.flooded) == state.flooded).all()
        assert (search.bits.mask(search.bits.frontier(event.node.flooded)) == state.frontier).all()


def test_each_kind_of_step_has_its_sentence():
    search = TextbookSearch(LESSON)
    first_of_kind = {
        e.kind: sentence(e, search.bound, 4, "color {}".format)
        for e in reversed(all_events(search))
    }
    assert first_of_kind == {
        EventKind.STARTED: "Started with a limit of 3, which is h of the start.",
        EventKind.SKIPPED: "Skipped color 0, as it floods nothing.",
        EventKind.TRIED: "Tried color 1: it floods 2 cells.",
        EventKind.CUT: "Cut: 1 made and 3 to go exceed the limit of 3.",
        EventKind.BACKTRACKED: "Backtracked: took back color 1, a dead end under this limit.",
        EventKind.LIMIT_RAISED: (
            "No solution fits the limit of 3. Raised it to 4 and started again."
        ),
        EventKind.SOLVED: "Solved in 4 moves. Every lower limit is ruled out, so par is 4.",
    }


@pytest.mark.parametrize(("par", "words"), [(None, "proves nothing"), (2, "by luck"), (1, "Wrong")])
def test_a_bound_that_overestimates_never_proves_par(par, words):
    last = all_events(TextbookSearch(FloodBoard(np.array([[0, 1, 2]])), Bound.AREAS))[-1]
    assert words in sentence(last, Bound.AREAS, par, str)


@pytest.mark.parametrize("stopped", [False, True])
def test_a_search_cut_short_gives_a_solution_and_a_bound(stopped):
    board = random_board(20, 20, 6, np.random.default_rng(1))
    job = Job(lambda progress: job.stop())
    solution = solve_textbook(board, job=job) if stopped else solve_textbook(board, time_limit=0)
    assert solves(board, solution.moves)
    assert 6 <= solution.lower_bound < len(solution.moves)
    assert solution.limits[-1].found is None


def test_a_board_cut_in_two_is_refused():
    with pytest.raises(UnmetError, match="row 1, column 3"):
        solve_textbook(FloodBoard(np.array([[0, HOLE, 1]])))


def test_the_judges_first_answers(shared):
    numbers = map(int, (shared / "flood" / "poj.txt").read_text().split())
    for par in (shared / "flood" / "poj.optimal").read_text().split()[:14]:
        side = next(numbers)
        board = FloodBoard(np.reshape(list(islice(numbers, side * side)), (side, side)))
        assert len(solve_textbook(board).moves) == int(par)
