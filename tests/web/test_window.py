from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QUrl, Slot
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest

from tests.web.boards import CORNERS, SPLASH


def test_the_window_exports_a_page_with_its_warnings_and_opens_it(studio, tmp_path):
    def choose(dialog):
        dialog.format.setCurrentIndex(dialog.format.findData("html"))
        studio.wait(dialog.confirm.isEnabled)

    first = studio.open_puzzles([replace(SPLASH, limit=2), CORNERS])
    studio.answers.extend([choose, tmp_path / "pack.html"])
    studio.key("Ctrl+E")
    assert "Level 1: The move limit is below par" in studio.banner
    studio.open_file(tmp_path / "pack.html")
    assert studio.document is not first
    assert [level.puzzle.board for level in studio.document.levels] == [SPLASH.board, CORNERS.board]


def test_the_author_tries_the_page_as_it_would_be_exported(studio):
    pages = []

    class Browser(QObject):
        @Slot(QUrl)
        def open(self, address):
            pages.append(Path(address.toLocalFile()).read_text("utf-8"))

    def choose(dialog):
        dialog.hints.setChecked(False)
        studio.wait(dialog.confirm.isEnabled)
        studio.click_button("Try in a browser", dialog)
        studio.wait(lambda: bool(pages))
        assert dialog.confirm.isDefault()
        return False

    QDesktopServices.setUrlHandler("file", browser := Browser(), "open")
    studio.open_puzzles([SPLASH, CORNERS])
    studio.answers.append(choose)
    studio.key("Ctrl+E")
    QDesktopServices.unsetUrlHandler("file")
    browser.deleteLater()
    assert '"solution":[' in pages[0] and '"hints":[' not in pages[0]


def test_the_formats_of_other_programs_fold_into_one_entry(studio):
    def look(dialog):
        names = [dialog.format.itemData(place) for place in range(dialog.format.count())]
        assert names == ["png", "svg", "gif", "pdf", "html", "grid", "code", ""]
        assert not dialog.other_format.isVisibleTo(dialog)
        dialog.format.setCurrentText("For another program")
        assert dialog.other_format.isVisibleTo(dialog) and dialog.target().name == "csv"
        return False

    studio.open_puzzles([SPLASH])
    studio.answers.append(look)
    studio.key("Ctrl+E")


def test_enter_starts_the_export(studio):
    accepted = []

    def press_enter(dialog):
        dialog.accepted.connect(lambda: accepted.append(dialog.to_clipboard))
        dialog.show()
        dialog.format.setCurrentIndex(dialog.format.findData("code"))
        studio.wait(dialog.confirm.isEnabled)
        QTest.keyClick(dialog.format, Qt.Key.Key_Return)
        return False

    studio.open_puzzles([SPLASH, CORNERS])
    studio.answers.append(press_enter)
    studio.key("Ctrl+E")
    assert accepted == [False]
