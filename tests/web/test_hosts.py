"""The page on other people's sites. The browser's requests are answered here, and go nowhere."""

import html
import io
from dataclasses import replace

import pytest
from PIL import Image

from tests.web.boards import SPLASH, flood

SITE = "http://localhost/"


def serve(player, **files):
    """Each file is its bytes and its headers."""

    def answer(route):
        body, headers = files[route.request.url.removeprefix(SITE)]
        route.fulfill(body=body, headers={"content-type": "text/html"} | headers)

    player.page.route("**/*", answer)


@pytest.mark.parametrize("charset", ["ISO-8859-1", "UTF-16"])
def test_it_plays_whatever_charset_is_declared(desktop, charset):
    page = desktop.export([replace(SPLASH, title="第一关 ×")]).read_bytes()
    serve(desktop, game=(page, {"content-type": f"text/html; charset={charset}"}))
    desktop.visit(f"{SITE}game#1")
    desktop.press("2", "4", "3")
    assert (desktop.text("title"), desktop.state) == ("第一关 ×", "won")


def test_it_says_so_where_its_script_may_not_run(desktop):
    page = desktop.export([SPLASH]).read_bytes()
    serve(desktop, game=(page, {"content-security-policy": "script-src 'self'"}), plain=(page, {}))
    desktop.visit(f"{SITE}game")
    assert "needs JavaScript" in desktop.page.inner_text("body")
    desktop.faults.clear()
    desktop.visit(f"{SITE}plain")
    assert "needs JavaScript" not in desktop.page.inner_text("body")


@pytest.mark.parametrize("source", ["src", "srcdoc"])
def test_a_fixed_frame_shows_every_level_and_leaves_its_host_alone(desktop, source):
    game = desktop.export([flood("12" + "1" * count) for count in range(1, 21)])
    value = "game" if source == "src" else html.escape(game.read_text("utf-8-sig"))
    host = f"""<link rel=icon href="data:,"><body style="height: 3000px; padding-top: 300px">
        <iframe width=640 height=360 scrolling=no {source}="{value}"></iframe>"""
    serve(desktop, host=(host, {}), game=(game.read_bytes(), {}))
    desktop.visit(f"{SITE}host")
    frame = desktop.page.frames[1]
    frame.wait_for_selector("#card-1")
    desktop.page.mouse.move(300, 500)
    desktop.page.mouse.wheel(0, 300)
    frame.wait_for_function("cover.scrollTop > 0")
    frame.evaluate("cover.scrollTop = 1e5")
    frame.click("#card-20")
    assert frame.text_content("#title") == "Level 20"
    frame.click("#back")
    assert frame.is_visible("#card-20") and desktop.page.evaluate("scrollY") == 0


def test_swatches_and_stars_keep_their_colors_under_forced_colors(desktop):
    desktop.page.emulate_media(forced_colors="active")
    desktop.open([SPLASH], 1)
    for selector, color in ("#colors button >> nth=1", (237, 175, 64)), ("#stake", (224, 150, 0)):
        image = Image.open(io.BytesIO(desktop.page.locator(selector).screenshot())).convert("RGB")
        assert color in (each for _, each in image.getcolors(10_000))
