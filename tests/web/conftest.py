"""Exported pages, opened from files in the Chromium that is on PATH."""

import shutil
from functools import cached_property

import numpy as np
import pytest

from studio.board.puzzle import PackDetails
from studio.files.publishing import ALL_HELP
from studio.files.writing import write_bytes

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("chromium is not on PATH")
    api = pytest.importorskip("playwright.sync_api")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


class Player:
    """Someone with one browser. Any error in a page, and any fetch, is a fault."""

    def __init__(self, context, folder):
        self.page, self.folder, self.faults = context.new_page(), folder, []
        self.page.on("pageerror", self.faults.append)
        self.page.on("console", lambda message: self.faults.append(message.text))
        self.page.on("request", lambda sent: sent.is_navigation_request() or self.fault(sent))

    def fault(self, request):
        self.faults.append(request.url)

    def export(self, puzzles, offers=ALL_HELP, **details):
        path = self.folder / f"{len(list(self.folder.iterdir()))}.html"
        path.write_bytes(write_bytes(puzzles, "html", PackDetails(**details), offers=offers))
        return path

    def open(self, puzzles, level="", **terms):
        self.visit(f"{self.export(puzzles, **terms).as_uri()}#{level}")
        return self.page

    def reload(self):
        self.page.reload()
        self.settle()

    def go(self, level=""):
        self.visit(f"{self.page.url.partition('#')[0]}#{level}")

    def visit(self, address):
        self.page.goto(address)
        self.settle()

    def settle(self):
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def cell(self, index):
        return self.page.locator("[role=gridcell]").nth(index)

    def center(self, index):
        box = self.cell(index).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(self, phase, *points):
        """Sends the fingers that are on the screen, as a touchscreen does."""
        fingers = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(points)]
        self._screen.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": fingers})

    def tap(self, point):
        self.touch("touchStart", point)
        self.touch("touchEnd")

    def rest(self, point):
        """Puts a finger down until the page takes it for a hold."""
        self.touch("touchStart", point)
        self.page.wait_for_selector("#halo")

    def hold(self, point):
        self.rest(point)
        self.touch("touchEnd")

    def slide(self, start, end, steps=3):
        """Moves fingers that are down, and lifts them once they are at rest."""
        for step in range(1, steps + 1):
            self.touch("touchMove", *np.add(start, np.subtract(end, start) * step / steps).tolist())
        self.page.wait_for_timeout(110)
        self.touch("touchEnd")

    @cached_property
    def _screen(self):
        return self.page.context.new_cdp_session(self.page)

    @property
    def board(self):
        return self.page.locator("#board").bounding_box()

    @property
    def stake(self):
        return self.page.locator("#stake .on").count()

    def text(self, id):
        return self.page.text_content(f"#{id}")

    @property
    def state(self):
        return self.page.get_attribute("body", "data-state")

    @property
    def cells(self):
        return self.page.eval_on_selector_all("[role=gridcell]", "all => all.map(c => c.ariaLabel)")

    def stars(self):
        self.go()
        count = "cards => cards.map(card => card.querySelectorAll('.star.on').length)"
        return self.page.eval_on_selector_all(".card", count)


def _player(browser, folder, device):
    with browser.new_context(reduced_motion="reduce", **device) as context:
        player = Player(context, folder)
        yield player
    assert player.faults == []


@pytest.fixture
def desktop(browser, tmp_path):
    yield from _player(browser, tmp_path, DESKTOP)


@pytest.fixture
def phone(browser, tmp_path):
    yield from _player(browser, tmp_path, PHONE)
