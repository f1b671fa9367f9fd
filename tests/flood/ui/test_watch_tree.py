import random

import numpy as np
import pytest
from PySide6.QtCore import QModelIndex
from PySide6.QtTest import QAbstractItemModelTester

from studio.flood.design.generator import random_board
from studio.flood.textbook.search import EventKind, TextbookSearch
from studio.flood.ui.models import watch_tree
from studio.flood.ui.models.watch_tree import Fate, LimitTable, SearchTree
from tests.flood.repainting import LESSON

pytestmark = pytest.mark.usefixtures("qtbot")


def rows(tree, parent=None):
    parent = parent or QModelIndex()
    for row in range(tree.rowCount(parent)):
        index = tree.index(row, 0, parent)
        yield index
        yield from rows(tree, index)


def grown_from(events):
    """The fate of every row, from the events alone."""
    fates = {}
    for event in events:
        here = event.limit, *event.node.path
        if event.kind is EventKind.LIMIT_RAISED:
            fates[event.limit - 1,] = Fate.FAILED
        if event.kind is EventKind.SKIPPED:
            fates[*here, event.color] = Fate.SKIPPED
        elif event.kind is EventKind.BACKTRACKED:
            if fates[*here, event.color] is Fate.OPEN:
                fates[*here, event.color] = Fate.FAILED
        elif event.kind is EventKind.SOLVED:
            fates.update({here[: length + 1]: Fate.SOLVED for length in range(len(here))})
        else:
            fates[here] = Fate.CUT if event.kind is EventKind.CUT else Fate.OPEN
    return fates


@pytest.mark.parametrize("most", [5, 1000])
def test_the_tree_holds_what_the_events_so_far_have_made(most, monkeypatch):
    monkeypatch.setattr(watch_tree, "MOST_BRANCHES", most)
    search = TextbookSearch(LESSON)
    events = [search.first, *search.events_after(search.first)]
    tree, table = SearchTree(search, search.first), LimitTable()
    mode = QAbstractItemModelTester.FailureReportingMode.Warning
    for model in tree, table:
        QAbstractItemModelTester(model, mode, model)
    for event in events + random.Random(0).sample(events, 10):
        tree.show(search, event)
        table.show(event.limits)
        shown = [((tree.branch(i).limit, *tree.branch(i).path), tree.fate(i)) for i in rows(tree)]
        assert shown == list(grown_from(events[: event.number + 1]).items())
        assert table.index(table.rowCount() - 1, 1).data() == str(event.nodes)


def test_the_rows_say_why():
    search = TextbookSearch(LESSON)
    tree = SearchTree(search, list(search.events_after(search.first))[-1])
    texts = [index.data() for index in rows(tree)]
    assert texts[:3] == ["Limit 3: no solution", "0: skipped", "1: cut, 1 + 3 > 3"]
    assert [index.data() for index in tree.current_path()] == [
        "Limit 4",
        "2: 1 + 3 ≤ 4",
        "0: 2 + 2 ≤ 4",
        "1: 3 + 1 ≤ 4",
        "2: solved",
    ]


def test_a_long_search_keeps_few_rows(monkeypatch):
    monkeypatch.setattr(watch_tree, "MOST_BRANCHES", 100)
    search = TextbookSearch(random_board(10, 10, 6, np.random.default_rng(0)))
    tree = SearchTree(search, search.first)
    for _, event in zip(range(300), search.events_after(search.first, 100), strict=False):
        tree.show(search, event)
        assert tree.current_path()[-1].isValid()
        assert tree.branches < 200
