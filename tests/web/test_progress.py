"""Games that come back as they were left, and stars that mean what they say."""

from dataclasses import replace

from tests.web.boards import CORNERS, SPLASH, dealt, flood

WIN = "2", "4", "3"


def test_a_lost_game_comes_back_with_its_view_its_clock_and_its_redo(phone):
    puzzle = dealt((16, 30), 99)
    page = phone.open([puzzle], 1)
    page.clock.install()
    phone.reload()
    phone.press(" ", "+", "+")
    page.clock.run_for(7000)
    phone.cell(int(puzzle.board.mines.argmax())).click()
    phone.press("m")
    left = phone.state, phone.cells, phone.board, phone.text("clock"), phone.stake
    assert left[0] == "lost" and left[3] >= "0:07"
    phone.reload()
    assert (phone.state, phone.cells, phone.board, phone.text("clock"), phone.stake) == left
    assert page.get_attribute("#flagMode", "aria-pressed") == "true"
    phone.press("u")
    phone.reload()
    phone.press("y")
    assert phone.cells == left[1]


def test_moves_past_a_lifted_limit_come_back(desktop):
    page = desktop.open([replace(flood("12121"), limit=1)], 1)
    desktop.press("2")
    page.click("text=Play on")
    desktop.press("1", "2")
    desktop.reload()
    assert (desktop.state, desktop.text("count")) == ("playing", "3 moves")


def test_a_restart_can_be_undone_and_costs_no_star(desktop):
    desktop.open([CORNERS], 1)
    desktop.press(" ", "Home", "f", "u", "y")
    played = desktop.cells
    desktop.press("F2")
    assert "start" in desktop.cells
    desktop.reload()
    desktop.press("u")
    assert desktop.cells == played and desktop.stake == 3
    desktop.cell(13).click(button="right")
    desktop.cell(15).click(button="right")
    for cell in 4, 8, 12, 14:
        desktop.cell(cell).click()
    assert desktop.stars() == [3]


def test_storage_is_not_asked_for_before_the_first_frame(desktop):
    desktop.page.add_init_script("""
        let drawn = 0;
        window.asked = [];
        requestAnimationFrame(() => drawn++);
        const kept = localStorage;
        Object.defineProperty(window, "localStorage", { get: () => (asked.push(drawn), kept) });
    """)
    assert set(desktop.open([SPLASH], 1).evaluate("asked")) == {1}


def test_a_stale_tab_never_overwrites_a_newer_game(desktop):
    stale = desktop.open([flood("1212121")], 1)
    newer = stale.context.new_page()
    newer.goto(stale.url)
    newer.wait_for_selector("#count >> text=0 moves")
    for key in "212":
        newer.keyboard.press(key)
    stale.wait_for_selector("#count >> text=3 moves")
    desktop.press("1")
    newer.wait_for_selector("#count >> text=4 moves")
    # A tab that sleeps hears nothing.
    stale.evaluate("onstorage = null")
    newer.keyboard.press("2")
    stale.wait_for_function("progressOf(session.level).attempt.played == 5")
    desktop.press("u")
    desktop.reload()
    assert desktop.text("count") == "5 moves"


def test_the_cover_shows_games_under_way_and_leads_to_the_latest(desktop):
    page = desktop.open([SPLASH, flood("121"), flood("1212"), flood("12121")])
    for level in 4, 3:
        desktop.go(level)
        desktop.press("2")
    desktop.go()
    assert page.locator(".card:has-text('Under way') b").all_inner_texts() == ["Level 3", "Level 4"]
    page.click("text=Continue")
    assert (desktop.text("title"), desktop.text("count")) == ("Level 3", "1 move")


def test_a_watched_solution_leaves_one_star_for_a_day(desktop):
    page = desktop.open([SPLASH], 1)
    assert "with the solution" in desktop.text("goals")
    desktop.press("2", "F2", "b", "Escape", "u", "4", "3")
    assert (desktop.state, desktop.stake) == ("won", 1)
    desktop.reload()
    desktop.press("F2", *WIN)
    assert desktop.stars() == [1]
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000 + 25 * 3600)
    desktop.go(1)
    desktop.press("F2", *WIN, "b")
    assert desktop.stars() == [3]


def test_stars_follow_a_changed_limit_but_not_into_a_twin(desktop):
    loose, tight = replace(SPLASH, limit=9), replace(SPLASH, limit=3)
    desktop.open([loose], 1, title="Pack")
    desktop.press(*WIN)
    desktop.open([tight], title="Pack")
    assert desktop.stars() == [3]
    desktop.open([tight, loose], title="Pack")
    assert desktop.stars() == [0, 3]


def test_damaged_storage_is_no_obstacle(desktop):
    page = desktop.open([CORNERS, SPLASH], 1)
    desktop.press(" ")
    desktop.go(2)
    desktop.press("2")
    desktop.go()
    junk = """{"attempt": {"moves": [1e9, -4, "x"], "played": 9}, "earlier": [null], "stars": "?",
        "middle": 7, "size": "big", "moves": 3}"""
    for text in junk, "[", "null":
        page.evaluate(
            "text => Object.keys(localStorage).map(key => localStorage[key] = text)", text
        )
        desktop.go(1)
        desktop.press(" ")
        assert "1" in desktop.cells
        assert desktop.stars() == [0, 0]
