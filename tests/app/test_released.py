"""All that the releases stored comes back."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QLabel

from studio.base import records
from studio.files.reading import read_bytes
from studio.flood import dealing as flood_log
from studio.mines.rules import Outcome
from studio.mines.ui.models.quiz import DrillSeries
from studio.mines.ui.models.series import MineSeries
from studio.ui.models.document import Mode
from studio.ui.models.settings import SYMBOLS, THEME
from tests.mines.ui.table import history, session, state

RELEASED = Path(__file__).parents[1] / "released"


def put_in_place(release, studio, monkeypatch):
    """Returns the release's data folder, with the window closed."""
    studio.quit()
    shutil.rmtree(studio.folder)
    shutil.copytree(RELEASED / release / "data", studio.folder)
    for path in (RELEASED / release).glob("*.puzzle"):
        shutil.copy(path, studio.folder.parent)
    monkeypatch.chdir(studio.folder.parent)
    return studio.folder


@pytest.fixture
def folder(studio, monkeypatch):
    return put_in_place("078d8e9", studio, monkeypatch)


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


def test_so_does_everything_of_the_second_release(studio, monkeypatch):
    folder = put_in_place("6581700", studio, monkeypatch)
    copies = {path.stem: read_bytes(path.read_bytes()) for path in folder.glob("tabs/*/*.puzzle")}
    studio.launch()
    for _ in range(2):
        documents, profile = studio.window.workspace.documents, studio.window.profile
        assert [(each.name, len(each.levels), each.mode, each.modified) for each in documents] == [
            ("Minesweeper", 1, Mode.PLAY, False),
            ("Drills", 1, Mode.PLAY, False),
            ("Untitled", 1, Mode.DESIGN, True),
            ("Minesweeper samples", 15, Mode.PLAY, False),
            ("Harbor Lights", 10, Mode.PLAY, False),
        ]
        for document in documents[:4]:
            assert [level.puzzle for level in document.levels] == list(copies[document.key].puzzles)
        assert studio.document is documents[4] and studio.document.path.name == "harbor.puzzle"
        # These were only in the write-ahead log.
        assert "2 moves" in studio.texts() and "108 of 144" in studio.texts()
        show_tab(studio, 0)
        assert MineSeries.of(studio.document) and "Intermediate" in studio.texts()
        assert "5.146 s" in studio.texts() and "34 of 72" in studio.texts()
        log = session(studio).statistics
        games = [entry for category in log.categories() for entry in log.history(category)]
        assert (len(games), sum(each.score.outcome is Outcome.WON for each in games)) == (28, 11)
        assert all(log.load(entry.id) for entry in games)
        games = profile.store(flood_log.FILE_NAME, flood_log.GameLog).history()
        assert [(each.won, each.moves, each.deal.preset.daily) for each in games] == [
            (True, 22, False),
            (False, 27, False),
            (True, 19, True),
        ]
        show_tab(studio, 1)
        assert DrillSeries.of(studio.document)
        studio.wait(lambda: "Which cell is safe?" in studio.texts())
        show_tab(studio, 2)
        studio.key("Shift+C")
        studio.wait(lambda: "assume a total of 10" in studio.texts())
        assert documents[3].sample == "minesweeper.puzzle"
        assert profile.settings.get(THEME) == "dark"
        assert not [*folder.glob("*.damaged-*"), *folder.glob("unreadable-*")]
        show_tab(studio, 4)
        studio.restart()
    studio.window.close_document(studio.window.workspace.documents[0])
    studio.key("Ctrl+G")
    assert "Intermediate" in studio.texts()


def test_and_of_the_third_with_its_tilings_and_free_flood_it(studio, monkeypatch):
    folder = put_in_place("0b0cc8c", studio, monkeypatch)
    studio.launch()
    for _ in range(2):
        documents, profile = studio.window.workspace.documents, studio.window.profile
        assert [(each.name, each.puzzle.board.tiling.name, each.mode) for each in documents] == [
            ("Minesweeper", "triangle", Mode.PLAY),
            ("Untitled", "hexagon", Mode.DESIGN),
            ("Free Flood-it", "triangle", Mode.PLAY),
        ]
        studio.wait(lambda: "2 moves" in studio.texts() and "7 (par + 1)" in studio.texts())
        games = profile.store(flood_log.FILE_NAME, flood_log.GameLog).history()
        assert [(each.deal.preset.game, each.moves, each.par) for each in games] == [
            ("free-flood", 8, 7)
        ]
        design = documents[1].puzzle.board
        assert documents[1].modified and (design.target, design.solid.sum()) == ("2", 13 * 11 - 1)
        show_tab(studio, 0)
        game = session(studio)
        assert game.paused and "Beginner · Triangles · No luck" in studio.texts()
        log = game.statistics
        lost, *others = [entry for category in log.categories() for entry in log.history(category)]
        assert (lost.score.time_ms, others) == (836, []) and log.load(lost.id)
        assert not [*folder.glob("*.damaged-*"), *folder.glob("unreadable-*")]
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
        assert (chart.own[-1], chart.other) == ((20642, 13), ())
        dialog.table.selectRow(1)
        studio.wait_idle()
        assert (chart.own[-1], chart.other[-1]) == ((1496, 5), (20642, 13))
        assert not dialog.grab().isNull()
        studio.click_button("Export all as CSV…", dialog)

    monkeypatch.setattr(records, "_PAGE", page)
    studio.launch()
    studio.answers.extend([look, tmp_path / "games.csv"])
    studio.trigger("Minesweeper statistics")
    lines = (tmp_path / "games.csv").read_text().splitlines()
    assert len(lines) == 4 and lines[3].endswith(
        "20.642,49,48,1,0,32,13,13,12,12,,,,true,square,false"
    )
    studio.restart()
    show_tab(studio, 1)
    assert [entry.targets.par for entry in history(studio)] == [11, 15, 12]
