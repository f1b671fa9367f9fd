"""Hints, each checked against every layout that fits the numbers that it marks."""

import json
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from studio.board.tilings import TILINGS
from studio.mines.board import HOLE, OPEN, MineBoard, MinePuzzle
from tests.web.boards import dealt, mines

# Does what each hint says, and gives the board as the player saw it then.
FOLLOW = """() => {
    const [cells, seen] = [[...document.querySelectorAll("[role=gridcell]")], []];
    while (document.body.dataset.state == "playing" && seen.length < 500) {
        document.getElementById("hint").click();
        const cell = cells.find(each => /safe|mine/.test(each.dataset.hint));
        if (!cell) break;
        seen.push([message.textContent, cells.map(each => [each.ariaLabel, each.dataset.hint])]);
        const flags = cell.dataset.hint == "mine" || cell.ariaLabel == "flag";
        cell.dispatchEvent(new MouseEvent(flags ? "contextmenu" : "click", {bubbles: true}));
    }
    return JSON.stringify(seen);
}"""


def proves(board, message, shown):
    """Tries all layouts of the cells under the marked numbers, trusting only right marks."""
    cells = dict(zip(np.flatnonzero(board.solid).tolist(), shown, strict=True))
    is_mine, around = board.mines.ravel(), board.geometry.touching.lists
    ((target, verdict),) = [(spot, h) for spot, (_, h) in cells.items() if h in ("safe", "mine")]
    numbers = {spot: int(label) for spot, (label, hint) in cells.items() if hint == "number"}
    known = {
        spot: is_mine[spot]
        for spot, (label, _) in cells.items()
        if label.isdigit() or label == ("flag" if is_mine[spot] else "safe")
    }
    under = {other for spot in numbers for other in around[spot] if other in cells}
    free = sorted((under | {target}) - set(known))
    elsewhere = len(cells) - len(known) - len(free)
    found = set()
    for values in product((0, 1), repeat=len(free)):
        layout = known | dict(zip(free, values, strict=True))
        fits = all(sum(layout.get(c, 0) for c in around[spot]) == n for spot, n in numbers.items())
        adds_up = "Counting" not in message or 0 <= board.total - sum(layout.values()) <= elsewhere
        if fits and adds_up:
            found.add(layout[target])
    return found == {verdict == "mine"}


def random_board(rng, tiling, pencil):
    shares = [0.25, 0.2, 0.5, 0.05] if pencil else [0.7, 0.2, 0.05, 0.05]
    cells = rng.choice([0, 1, OPEN, HOLE], (4, 5), p=shares).astype(np.int8)
    return MineBoard(cells, pencil=pencil, tiling=tiling)


@pytest.mark.parametrize("pencil", [False, True])
def test_every_hint_is_proven_by_the_numbers_that_it_marks(desktop, pencil):
    rng, reasons = np.random.default_rng(5), set()
    boards = [random_board(rng, tiling, pencil) for tiling in list(TILINGS.values()) * 4]
    page = desktop.open([MinePuzzle(board) for board in boards])
    for number, board in enumerate(boards, 1):
        # The player has made a lucky guess, and has set a wrong flag.
        guess, wrong = rng.choice(np.flatnonzero((board.safe & board.covered)[board.solid]), 2)
        page.evaluate("number => (location.hash = number, route())", number)
        desktop.cell(wrong).dispatch_event("contextmenu")
        desktop.cell(guess).dispatch_event("click")
        for message, shown in json.loads(page.evaluate(FOLLOW)):
            reasons.add(message.split(". ")[1])
            assert "peeked" in message or "start" in message or proves(board, message, shown)
        assert desktop.state == "won" or (pencil and "No hint" in desktop.text("message"))
    assert len(reasons) >= (3 if pencil else 5)


def test_a_fair_expert_board_is_won_by_proofs_alone(desktop):
    page = desktop.open([dealt((16, 30), 99)], 1)
    said = page.evaluate(
        FOLLOW.replace("cells.map(each => [each.ariaLabel, each.dataset.hint])", "0")
    )
    assert "peeked" not in said and desktop.state == "won" and desktop.stars() == [1]


def test_a_hint_costs_a_star_once_and_the_page_says_so(desktop):
    desktop.open([dealt((9, 9), 10)], 1)
    assert "Each hint" in desktop.text("goals")
    desktop.press("h", " ")
    assert desktop.stake == 3
    desktop.press("h", "h")
    desktop.reload()
    assert desktop.stake == 2


def test_a_broken_clue_is_marked_at_once(desktop):
    page = desktop.open([mines("o..o .... ...*", pencil=True), mines("o. *.", pencil=True)], 1)
    desktop.cell(1).click(button="right")
    assert page.locator("[aria-invalid]").count() == 1 and "red number" in desktop.text("message")
    assert desktop.cell(0).get_attribute("aria-invalid") == "true"
    desktop.go(2)
    for cell in 1, 2, 3:
        assert page.locator("[aria-invalid]").count() == 0
        desktop.cell(cell).click()
    assert page.locator("[aria-invalid]").count() == 1


def test_a_hint_looks_the_same_whatever_was_drawn_before(desktop):
    pictures = []
    for title in "untouched", "marked":
        board = replace(mines("o..o .... ...*", pencil=True), title=title)
        desktop.open([board], 1, title=title)
        if title == "marked":
            desktop.cell(6).click()
            desktop.settle()
            desktop.press("u")
        desktop.page.mouse.move(0, 0)
        desktop.press("h")
        desktop.settle()
        pictures.append(desktop.page.locator("[data-hint=safe]").screenshot())
    assert pictures[0] == pictures[1]
