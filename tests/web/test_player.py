"""The page as its players use it."""

import io
import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from studio.base.text import set_translator
from studio.files.publishing import Offers
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.mines.board import MineBoard, MinePuzzle
from tests.web.boards import CORNERS, HOSTILE, SPLASH, flood, mines, with_board

OTHER = flood("12 21", title="Other")
OVERFLOWS = """() => document.documentElement.scrollWidth > innerWidth ||
    [...document.querySelectorAll("button, #stage")].some(each => {
        const box = each.getBoundingClientRect();
        return box.left < 0 || box.right > innerWidth || box.bottom > innerHeight;
    })"""


def test_from_the_cover_to_a_win_and_on(desktop):
    page = desktop.open([SPLASH, OTHER], title="Pack", author="Me", about="Hello")
    assert [desktop.text(id) for id in ("pack-title", "author", "about")] == [
        "Pack",
        "by Me",
        "Hello",
    ]
    page.wait_for_selector(".card canvas")
    page.click("text=Splash")
    page.click("#colors >> text=2")
    page.click(
        "#board", position={"x": 30, "y": page.locator("#board").bounding_box()["height"] - 30}
    )
    assert (desktop.text("count"), desktop.text("par")) == ("2 moves", "Par 3")
    desktop.press("3")
    assert desktop.state == "won" and "in par" in desktop.text("message")
    desktop.press("Enter")
    page.wait_for_selector("#title >> text=Other")
    assert desktop.state == "playing" and desktop.stars() == [3, 0]


def test_the_board_has_the_designers_palette_and_holes(desktop):
    puzzle = with_board(flood("12 _2"), symbols=("red", "x"), palette=("#102030", "#a0b0c0"))
    desktop.open([puzzle], 1)
    desktop.settle()
    image = Image.open(io.BytesIO(desktop.page.locator("#board").screenshot())).convert("RGB")
    places = [(x * image.width // 4, y * image.height // 4) for x, y in [(1, 1), (3, 1), (1, 3)]]
    assert list(map(image.getpixel, places)) == [(16, 32, 48), (160, 176, 192), (233, 237, 246)]
    plain = desktop.page.locator("#board").screenshot()
    desktop.press("s")
    desktop.settle()
    assert desktop.page.locator("#board").screenshot() != plain


def test_a_colors_key_comes_before_a_command(desktop):
    desktop.open([with_board(flood("1234"), symbols=("a", "u", "green", "2"))], 1)
    desktop.press("u", "3")
    assert desktop.text("count") == "2 moves"
    desktop.press("Control+z", "Control+y", "2")
    assert (desktop.state, desktop.text("count")) == ("won", "3 moves")


def test_the_limit_and_one_that_nobody_can_meet(desktop):
    desktop.open([replace(SPLASH, limit=3), replace(SPLASH, limit=2)], 1)
    desktop.press("2", "3", "4")
    assert desktop.state == "won"
    desktop.go(2)
    desktop.press("2", "3", "4")
    assert desktop.state == "lost" and "cannot be flooded" in desktop.text("message")
    desktop.page.click("text=Play on")
    desktop.press("4")
    assert desktop.state == "won"


def test_the_replay_wins_nothing_and_gives_the_game_back(desktop):
    desktop.open([SPLASH], 1)
    desktop.press("2", "b")
    desktop.page.wait_for_selector("text=Move 3 of 3")
    assert desktop.page.evaluate("session.replay.left") == 0
    desktop.press("ArrowLeft")
    assert (desktop.text("count"), desktop.state) == ("Move 2 of 3", "playing")
    desktop.press("Escape")
    assert desktop.text("count") == "1 move" and desktop.stars() == [0]


def test_progress_follows_its_board_and_stays_in_its_pack(desktop):
    for title in "Pack", "":
        desktop.open([SPLASH, OTHER], 1, title=title)
        desktop.press("2", "4", "3")
        desktop.go(2)
        desktop.press("2")
        desktop.open([OTHER, SPLASH], 1, title=title)
        assert desktop.text("count") == "1 move" and desktop.stars() == [0, 3]
    desktop.open([SPLASH, OTHER], title="Another pack")
    assert desktop.stars() == [0, 0]
    desktop.open([SPLASH, CORNERS])
    assert desktop.stars() == [0, 0]


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
)
def test_it_plays_without_storage(desktop, script):
    desktop.page.add_init_script(script)
    desktop.open([SPLASH], 1)
    desktop.press("2", "4", "3")
    assert desktop.stars() == [3] and "keep your progress" in desktop.text("footer")


def test_minesweeper_with_the_mouse(desktop):
    desktop.open([CORNERS], 1)
    assert desktop.cells[3] == "start"
    desktop.cell(3).click()
    desktop.cell(0).click(button="right")
    desktop.cell(0).click()
    desktop.cell(5).click(button="middle")
    assert desktop.cells[:9] == ["flag", "1", "0", "0", "1", "1", "0", "0", "1"]
    desktop.cell(13).click()
    assert desktop.state == "lost"
    desktop.page.click("#undo")
    desktop.cell(12).click()
    desktop.cell(14).click()
    assert desktop.state == "won" and desktop.stars() == [2]


def test_minesweeper_with_the_keyboard(desktop):
    desktop.open([CORNERS], 1)
    desktop.press(" ", "Home", "f", "ArrowDown", "ArrowRight", "Enter")
    desktop.press("PageDown", "ArrowLeft", " ", "End", "ArrowLeft", " ")
    assert desktop.state == "won" and desktop.stars() == [3]


@pytest.mark.parametrize("first", ["left", "right"])
def test_both_buttons_chord_whichever_is_released_first(desktop, first):
    page = desktop.open([mines("*o. ...")], 1)
    desktop.cell(0).click(button="right")
    page.mouse.move(*desktop.center(1))
    for button in "left", "right":
        page.mouse.down(button=button)
    page.mouse.up(button=first)
    assert desktop.state == "won"


def test_a_held_key_plays_once_and_enter_never_restarts(desktop):
    page = desktop.open([CORNERS], 1)
    desktop.press(" ", "Home")
    for _ in range(2):
        page.keyboard.down("f")
    page.keyboard.up("f")
    assert desktop.cells[0] == "flag"
    desktop.press("f", "Enter", "Enter")
    assert desktop.state == "lost" and desktop.cells.count("mine") == 1


def test_a_letter_plays_its_color_in_either_case(desktop):
    page = desktop.open([with_board(flood("1234"), symbols=("R", "B", "G", "Y"))], 1)
    desktop.press("b", "G")
    assert desktop.text("count") == "2 moves"
    desktop.press("Shift+B")
    assert page.is_visible("#replay")


def test_nothing_is_offered_that_is_not_there(desktop):
    unused = with_board(flood("13"), symbols=tuple("1234"))
    page = desktop.open(
        [unused, mines("o... ...*", (0, 1)), CORNERS], 1, offers=Offers(False, False)
    )
    assert page.locator("#colors button").all_inner_texts() == ["1", "3"]
    desktop.press("b")
    assert page.is_hidden("#solution") and page.is_hidden("#replay")
    desktop.go(2)
    assert "cross" not in desktop.text("message") and page.is_hidden("#hint")
    desktop.go(99)
    assert "no level 99" in desktop.text("missing")


def test_a_pencil_puzzle_is_only_marked(desktop):
    desktop.open([mines("o.o ... o*.", pencil=True)], 1)
    assert [label for label in desktop.cells if label != "covered"] == ["0", "0", "1"]
    desktop.cell(7).click()
    desktop.cell(8).click(button="right")
    desktop.cell(7).click(button="right")
    assert desktop.state == "playing"
    desktop.cell(8).click()
    assert desktop.state == "won" and desktop.stars() == [3]


def test_any_flags_that_fit_solve_a_pencil_puzzle(desktop):
    desktop.open([mines("*o..", pencil=True)], 1)
    for index, state in (3, "playing"), (2, "playing"), (3, "won"):
        desktop.cell(index).click(button="right")
        assert desktop.state == state
    assert desktop.cells == ["safe", "1", "flag", "safe"]


def test_users_text_stays_text_and_within_the_screen(phone):
    text = HOSTILE + "W" * 3000
    odd = with_board(replace(SPLASH, title=text, note=text), symbols=(text, "<", "\ud800", "&"))
    page = phone.open([odd, CORNERS], title=text, author=text, about=text)
    codes = "id => [...document.getElementById(id).textContent].map(c => c.codePointAt(0))"
    for level, ids in ("", ["pack-title", "about"]), (1, ["title", "note"]), (2, []):
        phone.go(level)
        assert all("".join(map(chr, page.evaluate(codes, id))) == text for id in ids)
        assert not page.evaluate(OVERFLOWS) and page.locator("img").count() == 0


def test_the_page_speaks_the_studios_language(desktop):
    set_translator(lambda text: {"en": "zh-CN", "Par {n}": "标准 {n}"}.get(text, text))
    try:
        desktop.open([SPLASH], 1)
    finally:
        set_translator(str)
    assert (desktop.text("par"), desktop.page.get_attribute("html", "lang")) == ("标准 3", "zh-CN")


def test_the_largest_boards_scroll_and_zoom_in_a_long_pack(phone, monkeypatch):
    monkeypatch.setattr("studio.files.web.levels.PACK_SECONDS", 0)
    cells = np.random.default_rng(1).integers(0, 6, (16, 16), np.int8).repeat(16, 0).repeat(16, 1)
    field = np.zeros((256, 256), np.int8)
    field[0, 0] = 1
    large = [FloodPuzzle(FloodBoard(cells)), MinePuzzle(MineBoard(field, (255, 255)))]
    page = phone.open(large + [OTHER] * 998)
    page.wait_for_selector(".card canvas")
    assert page.locator(".card").count() == 1000 and page.locator("canvas").count() < 30
    phone.go(1)
    assert phone.text("par").startswith("Best known")
    for _ in range(8):
        page.tap("#zoomIn")
    phone.settle()
    assert page.locator("#board").bounding_box()["width"] > 2500
    assert page.locator("#board canvas").bounding_box()["width"] < 700
    phone.go(2)
    assert not page.evaluate(OVERFLOWS)
    box = page.locator("[aria-label=start]").bounding_box()
    page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    page.wait_for_selector("[data-state=won]", state="attached")


@pytest.mark.parametrize(("limit", "goals"), [(3, [3]), (4, [3, 4]), (9, [3, 5])])
def test_no_star_is_offered_beyond_the_limit(desktop, limit, goals):
    page = desktop.open([replace(SPLASH, limit=limit)], 1)
    assert re.findall(r"at most (\d+)", page.text_content("#goals")) == list(map(str, goals))


def test_a_thumbnail_tells_nothing_of_the_mines(desktop):
    page = desktop.open([mines("*... ....", (0, 3)), mines(".... .*..", (0, 3))])
    page.wait_for_function("document.querySelectorAll('.card canvas').length == 2")
    first, second = page.eval_on_selector_all("canvas", "all => all.map(c => c.toDataURL())")
    assert first == second


def test_a_pencil_puzzle_has_no_clock_and_counts_its_mines(desktop):
    page = desktop.open([mines("*o.* ....", pencil=True)], 1)
    desktop.cell(0).click(button="right")
    assert page.is_hidden("#clock") and desktop.text("count") == "Mines left: 1"


@pytest.mark.parametrize("shape", [(12, 16), (16, 12)])
def test_a_usual_board_opens_whole_on_a_phone(phone, shape):
    phone.page.set_viewport_size({"width": 375, "height": 667})
    page = phone.open([MinePuzzle(MineBoard.from_mines(np.eye(*shape, dtype=bool)))], 1)
    board, sight = (page.locator(id).bounding_box() for id in ("#board", "#scroller"))
    assert board["width"] <= sight["width"] and board["height"] <= sight["height"]
