"""All that release 078d8e9 stored comes back."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QLabel

from studio.common import records
from studio.mines.rules import Outcome
from studio.models.document import Mode
from studio.models.settings import SYMBOLS, THEME
from tests.views.mines.table import history, session, state

RELEASED = Path(__file__).parents[1] / "released" / "078d8e9"


@pytest.fixture
def folder(studio, monkeypatch):
    """The release's data folder, with the window closed."""
    studio.quit()
    shutil.rmtree(studio.folder)
    shutil.copytree(RELEASED / "data", studio.folder)
    shutil.copy(RELEASED / "a.puzzle", studio.folder.parent)
    monkeypatch.chdir(studio.folder.parent)
    return studio.folder


def show_tab(studio, index):
    studio.window.workspace.switch_to(studio.window.workspace.documents[index])
    studio.settle()


def test_everything_comes_back_and_stays(studio, folder):
    studio.launch()
    for _ in range(2):
        documents, settings = studio.window.workspace.documents, studio.window.profile.settings
        assert [(each.mode, each.modified) for each in documents] == [
            (Mode.PLAY, False),
            (Mode.PLAY, False),
            (Mode.DESIGN, True),
        ]
        assert studio.document is documents[2]
        assert (studio.document.puzzle.board.cells == 1).sum() == 7
        assert (settings.get(THEME), settings.get(SYMBOLS)) == ("dark", True)
        show_tab(studio, 0)
        assert studio.document.path.name == "a.puzzle"
        assert "Your best\n5" in studio.texts() and "Flooded" in studio.texts()
        show_tab(studio, 1)
        game = session(studio)
        assert game.paused and not game.game.aids
        assert (game.play.score().time_ms, state(studio).flags) == (1798, 1)
        scores = [entry.score for entry in history(studio)]
        assert [(each.outcome, each.time_ms, sum(each.clicks)) for each in scores] == [
            (Outcome.LOST, 466, 4),
            (Outcome.LOST, 1496, 10),
            (Outcome.WON, 20642, 49),
        ]
        assert all(game.statistics.load(entry.id) for entry in history(studio))
        assert not list(folder.glob("*.damaged-*"))
        show_tab(studio, 2)
        studio.restart()


def test_damage_is_told_in_the_window_once(studio, folder):
    for name, old, new in [
        ("progress.sqlite", b'"origin"', b'"nrigin"'),
        ("minesweeper.sqlite", b"lost", b"most"),
        ("settings.ini", b"[look]", b"\xff"),
    ]:
        (folder / name).write_bytes((folder / name).read_bytes().replace(old, new, 1))
    studio.launch()
    show_tab(studio, 0)
    assert "Your best\n5" in studio.texts()
    show_tab(studio, 1)
    assert len(history(studio)) == 2 and session(studio).paused
    assert [path.name in studio.banner for path in folder.glob("*.damaged-*")] == [True] * 3
    studio.restart()
    assert "damaged" not in studio.banner


@pytest.mark.parametrize("page", [500, 1])
def test_the_statistics_give_its_games_the_new_figures(studio, folder, tmp_path, monkeypatch, page):
    def look(dialog):
        studio.wait_idle()
        # The paused game is not among them, although its tab has not been shown.
        assert len(dialog.history.entries) == 3 and not dialog.grab().isNull()
        chart, words = dialog.details.chart, [each.text() for each in dialog.findChildren(QLabel)]
        assert {"1 (best 1)", "33%", "20.6 s", "0.63", "48 + 1 + 0", "32", "12"} <= set(words)
        assert (chart.pace[-1], chart.best) == ((20642, 13), ())
        dialog.table.selectRow(1)
        studio.wait_idle()
        assert (chart.pace[-1], chart.best[-1]) == ((1496, 5), (20642, 13))
        assert not dialog.grab().isNull()
        studio.click_button("Export all as CSV…", dialog)

    monkeypatch.setattr(records, "_PAGE", page)
    studio.launch()
    studio.answers.extend([look, tmp_path / "games.csv"])
    studio.trigger("Minesweeper statistics")
    lines = (tmp_path / "games.csv").read_text().splitlines()
    assert len(lines) == 4 and lines[3].endswith("20.642,49,48,1,0,32,13,13,12,12,,,,true")
    studio.restart()
    show_tab(studio, 1)
    assert [entry.yardsticks.par for entry in history(studio)] == [11, 15, 12]
