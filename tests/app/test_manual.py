import re
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QTreeWidget

from studio.app.help import PAGES, Manual
from studio.base.paths import resource
from studio.ui.models.document import Mode
from studio.ui.page import Page
from tests.driver import import_the_window
from tests.flood.ui.boards import puzzle

README = Path(__file__).resolve().parents[2] / "README.md"
MANUAL = sorted(resource("manual").glob("*.md"))


def test_every_page_is_in_the_help_window_and_in_the_readme():
    assert sorted(PAGES) == sorted(page.stem for page in MANUAL)
    assert all(f"(resources/manual/{page}.md)" in README.read_text("utf-8") for page in PAGES)


@pytest.mark.parametrize("page", [README, *MANUAL], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_f1_opens_the_manual(studio):
    studio.key("F1")
    manual = studio.window.findChild(Manual)
    assert "Bucket" in manual.text.toPlainText()
    manual.contents.setCurrentRow(PAGES.index("architecture"))
    assert "Adding a tool" in manual.text.toPlainText()
    manual.close()


def test_pictures_fit_the_page(studio):
    studio.key("F1")
    manual = studio.window.findChild(Manual)
    for page in "minesweeper", "designing":
        manual.contents.setCurrentRow(PAGES.index(page))
        assert manual.text.document().size().width() <= manual.text.viewport().width()
    manual.close()


def test_f1_turns_to_the_screen_on_show(studio):
    studio.open_puzzles([puzzle("12")]).show(Mode.REPLAY, "watch")
    for words in "How IDA* finds par", "Dealt games":
        studio.key("F1")
        manual = studio.window.findChild(Manual)
        heading = manual.text.document().find(words)
        assert manual.text.viewport().rect().contains(manual.text.cursorRect(heading))
        assert not heading.isNull()
        manual.close()
        studio.settle()
        studio.key("Ctrl+Shift+G")


def test_a_link_leads_to_its_heading(studio):
    studio.key("F1")
    manual = studio.window.findChild(Manual)
    for link, words in (
        ("solving.md#dealt-games", "Dealt games"),
        ("#solve-and-replay", "Solve and r"),
    ):
        manual.text.setSource(manual.text.source().resolved(QUrl(link)))
        heading = manual.text.document().find(
            words, 100, QTextDocument.FindFlag.FindCaseSensitively
        )
        assert manual.text.verticalScrollBar().value()
        assert manual.text.viewport().rect().contains(manual.text.cursorRect(heading))
    manual.close()


def test_every_screen_names_a_part_of_the_manual():
    import_the_window()
    screens = [Page]
    for screen in screens:
        screens += screen.__subclasses__()
    for screen in (each for each in screens if not each.__subclasses__()):
        name, _, heading = screen.manual.partition("#")
        assert f"# {heading}" in resource("manual", f"{name}.md").read_text("utf-8"), screen


def test_the_shortcut_list_has_the_tools_of_the_page_on_show(studio):
    studio.open_puzzles([puzzle("12")])
    studio.key("Ctrl+/")
    tree = studio.window.findChild(QTreeWidget)
    (bucket,) = tree.findItems("Bucket", Qt.MatchFlag.MatchRecursive)
    assert bucket.text(1) == "G; F"
    tree.window().close()
