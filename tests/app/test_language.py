import re
from string import Formatter

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication, QLabel, QListView

from studio.app.language import apply_language
from studio.base.text import tr
from studio.mines.slides import LETTER
from studio.ui.models.settings import LANGUAGE
from tests.mines.ui.table import ONE_TWO_ONE, open_board
from tests.tools.translations import source_texts, translations


def fields(text):
    """And the letters that stand for cells."""
    named = {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}
    return named | set(LETTER.findall(text))


def test_every_text_is_translated_with_no_unknown_field_and_compiled(studio):
    known = translations()
    assert [text for text in source_texts() if not known.get(text)] == []
    assert [text for text, chinese in known.items() if fields(chinese) != fields(text)] == []
    studio.window.profile.settings.set(LANGUAGE, "zh_CN")
    assert {text: tr(text) for text in known} == known
    studio.window.profile.settings.set(LANGUAGE, "en")


def test_the_language_changes_at_once_and_is_remembered(studio):
    def choose(dialog):
        dialog.fields[LANGUAGE].setCurrentText("简体中文")

    studio.answers.append(choose)
    studio.key("Ctrl+,")
    assert "扫雷" in studio.texts()
    studio.restart()
    assert "扫雷" in studio.texts()
    studio.window.profile.settings.set(LANGUAGE, "en")
    studio.settle()
    assert "Minesweeper" in studio.texts()


def test_chinese_asks_for_chinese_fonts_after_the_desktops_own(studio):
    own = QApplication.font().families()
    studio.window.profile.settings.set(LANGUAGE, "zh_CN")
    first, *others = QApplication.font().families()
    assert first == own[0]
    assert "Noto Sans CJK SC" in others
    studio.window.profile.settings.set(LANGUAGE, "en")
    assert QApplication.font().families() == own


@pytest.mark.parametrize(
    ("wanted", "shown"),
    [
        (["zh-Hans-CN", "en"], "扫雷"),
        (["de-DE", "zh-TW"], "扫雷"),
        (["en-US", "zh-CN"], "Minesweeper"),
        (["de-DE"], "Minesweeper"),
    ],
)
def test_the_systems_first_known_language_is_taken(qapp, monkeypatch, wanted, shown):
    monkeypatch.setattr(QLocale, "uiLanguages", lambda _: wanted)
    apply_language("system")
    found = tr("Minesweeper")
    apply_language("en")
    assert found == shown


def english_words(studio):
    """On the page and in its lists."""
    studio.wait_idle()
    models = [view.model() for view in studio.page.findChildren(QListView)]
    rows = [str(m.index(row, 0).data()) for m in models for row in range(m.rowCount())]
    labels = [label.text() for label in studio.page.findChildren(QLabel) if label.isVisible()]
    text = re.sub("<[^>]*>|&nbsp;", "", " ".join(rows + labels))
    return set(re.findall(r"\b[a-z]{3,}\b", text))


@pytest.mark.parametrize("keys", ["", "H", "R", "R End", "E", "F5 Right", "Shift+F5", "Ctrl+1"])
def test_no_verdict_on_a_lost_game_keeps_the_old_language(studio, keys):
    open_board(studio, ONE_TWO_ONE)
    studio.click((2, 5))
    studio.click((0, 0))
    for key in keys.split():
        studio.wait_idle()
        studio.key(key)
    assert english_words(studio)
    studio.window.profile.settings.set(LANGUAGE, "zh_CN")
    left_over = english_words(studio)
    studio.window.profile.settings.set(LANGUAGE, "en")
    studio.key("Ctrl+2")
    studio.wait_idle()
    assert not left_over and "Lost: known mine" in studio.texts()
