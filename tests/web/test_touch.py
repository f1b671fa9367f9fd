"""Real touch sequences on a phone's screen."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from studio.board.tilings import TILINGS
from studio.flood.board import FloodBoard, FloodPuzzle
from tests.web.boards import CORNERS, HOSTILE, dealt, flood, mines, with_board

EXPERT = dealt((16, 30), 99)
MIDDLE = 180, 330


def test_taps_and_holds_do_what_the_help_says(phone):
    page = phone.open([CORNERS, CORNERS, dealt((6, 6), 4)], 1)
    phone.tap(phone.center(3))
    phone.hold(phone.center(0))
    assert phone.text("message") == "Tap to open, hold to flag."
    page.tap("#flagMode")
    assert "tap to flag, hold to open" in phone.text("message")
    phone.tap(phone.center(13))
    phone.hold(phone.center(12))
    assert [phone.cells[index] for index in (0, 12, 13)] == ["flag", "1", "flag"]
    phone.go(3)
    assert page.get_attribute("#flagMode", "aria-pressed") == "false"


@pytest.mark.parametrize("flag_mode", [False, True])
def test_no_gesture_that_moves_the_view_plays(phone, flag_mode):
    page = phone.open([EXPERT], 1)
    phone.press(*["m"] * flag_mode)
    cells, board = phone.cells, phone.board
    phone.rest((100, 200))
    phone.slide([(100, 200)], [(140, 200)], steps=10)
    assert phone.board["x"] == pytest.approx(board["x"] + 40, abs=1)

    phone.touch("touchStart", (150, 300))
    phone.touch("touchStart", (150, 300), (210, 300))
    phone.slide([(150, 300), (210, 300)], [(120, 300), (240, 300)])
    assert phone.board["width"] == pytest.approx(2 * board["width"], rel=0.02)
    assert page.evaluate("visualViewport.scale") == 1

    # Two fingers that do not move, and a touch that the system takes away.
    phone.touch("touchStart", MIDDLE, (90, 300))
    phone.touch("touchEnd")
    phone.touch("touchStart", MIDDLE)
    phone.touch("touchCancel")
    assert phone.cells == cells and page.is_disabled("#undo")


def test_a_touch_that_stops_a_flick_does_not_play(phone):
    page = phone.open([dealt((9, 200), 200)], 1)
    flicks = """() => {
        const send = (type, clientX) => board.dispatchEvent(new PointerEvent(
            type, {bubbles: true, isPrimary: true, pointerType: "touch", clientX, clientY: 330}));
        send("pointerdown", 300);
        for (const x of [280, 260, 240]) send("pointermove", x);
        send("pointerup", 240);
    }"""
    left = phone.board["x"]
    page.evaluate(flicks)
    page.wait_for_function("left => board.getBoundingClientRect().x < left - 80", arg=left)
    phone.tap(MIDDLE)
    assert page.is_disabled("#undo")


def test_a_double_tap_on_a_card_plays_no_move(phone):
    page = phone.open([dealt((9, 9), 10)])
    box = page.locator(".card").bounding_box()
    for _ in range(2):
        phone.tap((box["x"] + 70, box["y"] + 110))
        page.wait_for_selector("#board")
    assert page.is_disabled("#undo")


@pytest.mark.parametrize("screen", [(375, 553), (360, 640), (640, 360), (553, 375)])
def test_the_board_comes_first_and_every_color_shows(phone, screen):
    phone.page.set_viewport_size(dict(zip(("width", "height"), screen, strict=True)))
    many = FloodPuzzle(FloodBoard(np.arange(12, dtype=np.int8).reshape(3, 4)), note="Word " * 200)
    page = phone.open([replace(dealt((6, 6), 4), note=HOSTILE * 9), many], 1)
    assert phone.cell(0).bounding_box()["width"] >= 40 and page.is_hidden("#note")
    page.tap("#help")
    assert page.is_visible("#note") and "A number counts" in phone.text("rules")
    phone.go(2)
    assert page.is_visible("#goals")
    assert page.evaluate("colors.scrollHeight <= colors.clientHeight")


def test_symbols_and_dots_show_on_small_cells(phone):
    cells = np.random.default_rng(1).integers(0, 2, (10, 10), np.int8).repeat(8, 0).repeat(8, 1)
    page = phone.open([FloodPuzzle(FloodBoard(cells))], 1)
    counts = []
    for keys in "", "s", ["s", "b", " "]:
        phone.press(*keys)
        phone.settle()
        pixels = np.array(Image.open(io.BytesIO(page.locator("#stage").screenshot())))
        # Only black and white ink has little red, or much blue.
        counts.append(((pixels[8:-8, 8:-8, 0] < 100) | (pixels[8:-8, 8:-8, 2] > 250)).sum())
    plain, labeled, dotted = counts
    assert labeled > plain + 2000 and dotted > plain + 100


def test_zoom_and_moves_keep_the_flood_in_sight(phone):
    page = phone.open([flood("12" * 30)], 1)
    for _ in range(7):
        page.tap("#zoomIn")
    assert phone.board["width"] > 1500 and phone.board["x"] == 0
    phone.press(*"21" * 20)
    size = phone.board["width"] / 60
    assert 0 < phone.board["x"] + 41 * size < 360


@pytest.mark.parametrize("tiling", TILINGS.values(), ids=str)
def test_a_tap_anywhere_in_a_cell_plays_that_cell(phone, tiling):
    puzzle = with_board(mines("*.._ .... _..o", pencil=True), tiling=tiling)
    phone.open([puzzle], 1)
    geometry, board = puzzle.board.geometry, phone.board
    size = (board["width"] - 12) / geometry.extent[0]
    for place, cell in enumerate(map(tuple, np.argwhere(puzzle.board.covered))):
        corner = geometry.polygon(cell)[place % 3]
        x, y = size * np.average([geometry.center(cell), corner], 0, [1, 4])
        phone.tap((board["x"] + 6 + x, board["y"] + 6 + y))
        assert phone.cells == ["safe"] * (place + 1) + ["covered"] * (8 - place) + ["0"]
