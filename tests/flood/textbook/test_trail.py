import random

import numpy as np
import pytest

from studio.base.jobs import Job
from studio.flood.textbook import Bound, solve_textbook, trail
from studio.flood.textbook.search import Comparison, EventKind, TextbookSearch, compare
from studio.flood.textbook.trail import Trail, over_branch, to_end, to_node, to_step, travel
from tests.flood.boards import random_board
from tests.flood.repainting import LESSON


@pytest.fixture
def search(monkeypatch):
    """A search of some hundred events that must make do with a few marks."""
    monkeypatch.setattr(trail, "MOST_MARKS", 4)
    monkeypatch.setattr(trail, "STRIDES_AHEAD", 2)
    monkeypatch.setattr(trail, "STRIDES_BEHIND", 8)
    search = TextbookSearch(LESSON, Bound.NONE)
    search.stride = 3
    return search


@pytest.fixture
def events(search):
    return [search.first, *search.events_after(search.first)]


def outline(event):
    return event.number, event.kind, event.order, event.limits


def test_the_order_rises_with_every_event(events):
    orders = [event.order for event in events]
    assert orders == sorted(set(orders))


def test_any_step_is_reached_from_any_other_with_few_events_kept(search, events):
    walked = Trail.begin(search)
    for number in random.Random(0).sample(range(len(events)), len(events)):
        place = travel(walked, to_step(number))
        walked = place.trail
        assert outline(place.event) == outline(events[number])
        assert all(
            outline(place.at(e.number).event) == outline(events[e.number]) for e in place.nearby
        )
        assert place.at(place.nearby[0].number - 1) is None
        assert len(walked.marks) <= 4
    assert walked.finished


def test_the_tree_holds_the_nodes_of_its_events_and_those_above_them(events):
    visits = [(e.limit, e.node.path) for e in events if e.order == (e.limit, *e.node.path)]
    for start in range(len(events)):
        branches, first = trail.lay_out(events[start:]), events[start]
        above = {(first.limit, first.node.path[:depth]) for depth in range(9)}
        expected = [
            (n, path) for n, path in visits if (n, path) in above or (n, *path) > first.order
        ]
        assert [(branch.limit, branch.node.path) for branch in branches] == expected
    branches = trail.lay_out(events)
    leaves = [branch for branch in branches if all(b.parent is not branch for b in branches)]
    assert [(leaf.first, leaf.last) for leaf in leaves] == [(n, n) for n in range(len(leaves))]
    for branch in set(branches) - set(leaves):
        children = [child for child in branches if child.parent is branch]
        assert (branch.first, branch.last) == (children[0].first, children[-1].last)
        assert events[branch.born].node is branch.node


def test_stepping_over_ends_where_the_color_is_taken_back(search, events):
    for event in events[:-1]:
        depth = len(event.node.path) - (event.kind in (EventKind.TRIED, EventKind.CUT))
        expected = next(
            later
            for later in events[event.number + 1 :]
            if later.kind in (EventKind.LIMIT_RAISED, EventKind.SOLVED)
            or (later.kind is EventKind.BACKTRACKED and len(later.node.path) <= depth)
        )
        assert (
            travel(Trail.begin(search), over_branch(search, event)).event.number == expected.number
        )


def test_running_to_a_limit_a_node_and_the_end(search, events):
    begun = Trail.begin(search)
    raised = travel(begun, to_node(3)).event
    assert (raised.kind, raised.limit) == (EventKind.LIMIT_RAISED, 3)
    tried = travel(begun, to_node(3, (2, 0))).event
    assert (tried.kind, tried.limit, tried.node.path) == (EventKind.TRIED, 3, (2, 0))
    for goal in to_end, to_node(5), to_step(10**6):
        assert outline(travel(begun, goal).event) == outline(events[-1])


def test_a_stopped_run_stays_where_it_is():
    search = TextbookSearch(random_board(14, 14, 6, np.random.default_rng(0)))
    reports = []
    job = Job(lambda place: (reports.append(place), job.stop()))
    place = travel(Trail.begin(search), to_end, job)
    assert not place.trail.finished
    assert place.event.number == reports[0].event.number + search.stride


def test_counting_in_installments_comes_to_the_same_totals():
    board = random_board(6, 6, 4, np.random.default_rng(0))
    counts = compare(board, Comparison(), 0)
    assert not counts.finished
    counts = compare(board, counts, 60)
    assert counts.finished
    for bound in Bound:
        assert counts.reached[bound].limits == solve_textbook(board, bound=bound).limits
