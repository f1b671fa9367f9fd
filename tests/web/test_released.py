"""What a browser kept for a released page shows in a later export of its pack."""

from pathlib import Path

from studio.files.reading import read_bytes

RELEASED = Path(__file__).parents[1] / "released" / "6581700"
MINES, PENCIL = 7, 9


def test_stars_and_games_under_way_come_back(desktop):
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

    pack = read_bytes((RELEASED / "harbor.puzzle").read_bytes())
    desktop.open(pack.puzzles, 2, **vars(pack.details))
    assert desktop.text("count") == "2 moves"
    for level, cells in boards.items():
        desktop.go(level)
        assert desktop.cells == cells
    assert desktop.stars() == [3] + [0] * 9
