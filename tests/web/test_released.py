"""What a browser kept for a released page shows in a later export of its pack."""

from pathlib import Path

import numpy as np
import pytest

from studio.files.reading import read_bytes

RELEASED = Path(__file__).parents[1] / "released" / "6581700"
MINES, PENCIL = 7, 9


def test_stars_and_games_under_way_come_back(desktop):
    pack = read_bytes((RELEASED / "harbor.puzzle").read_bytes())
    desktop.page.goto(f"{(RELEASED / 'harbor.html').as_uri()}#1")
    desktop.press(*"2345")
    desktop.go(2)
    desktop.press(*"32")
    boards = {}
    for level in MINES, PENCIL:
        desktop.go(level)
        untouched = desktop.cells
        if level == MINES:
            desktop.cell(untouched.index("start")).click()
        desktop.cell(desktop.cells.index("covered")).click(button="right")
        boards[level] = desktop.cells
        assert boards[level] != untouched

    desktop.open(pack.puzzles, 2, **vars(pack.details))
    assert desktop.text("count") == "2 moves"
    for level, cells in boards.items():
        desktop.go(level)
        assert desktop.cells == cells
    assert desktop.stars() == [3] + [0] * 9
    assert desktop.page.locator(".card .badge").count() == 3


@pytest.mark.parametrize(("undoes", "stars"), [(0, 3), (1, 1)])
def test_minesweepers_stars_stay(desktop, undoes, stars):
    pack = read_bytes((RELEASED / "harbor.puzzle").read_bytes())
    safe = np.flatnonzero(pack.puzzles[MINES - 1].board.safe).tolist()
    desktop.page.goto(f"{(RELEASED / 'harbor.html').as_uri()}#{MINES}")
    desktop.press(" ")
    desktop.cell(desktop.cells.index("covered")).click(button="right")
    desktop.page.click("#undo") if undoes else desktop.press("f")
    opens = """cells => cells.forEach(cell => {
        const element = document.querySelectorAll("[role=gridcell]")[cell];
        if (!/\\d/.test(element.ariaLabel)) element.click();
    })"""
    desktop.page.evaluate(opens, safe)
    won = desktop.stars()[MINES - 1]
    desktop.open(pack.puzzles, **vars(pack.details))
    assert desktop.stars()[MINES - 1] == stars >= won > 0
