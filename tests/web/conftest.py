"""Exported pages, opened from files in the Chromium that is on PATH."""

import shutil

import pytest

from studio.board.puzzle import PackDetails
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

    def open(self, puzzles, level="", **details):
        path = self.folder / f"{len(list(self.folder.iterdir()))}.html"
        path.write_bytes(write_bytes(puzzles, "html", PackDetails(**details)))
        self.page.goto(f"{path.as_uri()}#{level}")
        return self.page

    def go(self, level=""):
        self.page.goto(f"{self.page.url.partition('#')[0]}#{level}")
        self.settle()

    def settle(self):
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def cell(self, index):
        return self.page.locator("[role=gridcell]").nth(index)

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
