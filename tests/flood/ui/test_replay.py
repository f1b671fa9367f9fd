import pytest
from PySide6.QtGui import QAction
from PySide6.QtTest import QAbstractItemModelTester
from PySide6.QtWidgets import QAbstractItemView, QSlider

from studio.flood.rules import solves
from studio.flood.ui.models.search import SearchSession
from studio.ui.models.document import Mode
from studio.ui.models.settings import ANIMATION
from studio.ui.task import running_jobs
from tests.flood.ui.boards import LESSON, blank, drawn, endless, puzzle, random_puzzle


def test_solve_replays_by_itself_to_the_end(studio):
    studio.open_puzzles([puzzle(LESSON)])
    studio.window.findChild(QAction, "solve").trigger()
    studio.wait_idle()
    assert "4 moves\nProven best" in studio.texts()
    assert [swatch.text for swatch in studio.page.move_list.swatches] == list("3123")
    assert studio.page.replay.playing
    studio.page.replay.set_speed(16.0)
    studio.wait(lambda: drawn(studio) == "3333 3333 3333 3333")
    assert studio.window.findChildren(QAbstractItemView, "board") == [studio.view]


def test_stepping_by_key_swatch_and_slider(studio):
    studio.window.profile.settings.set(ANIMATION, False)
    studio.open_puzzles([puzzle("12344")], Mode.REPLAY)
    tester = QAbstractItemModelTester(studio.page.move_list.model(), parent=studio.page)
    studio.wait_idle()
    studio.key("Home", "Right")
    assert drawn(studio) == "22344"
    assert studio.scene.flooded.tolist() == [[True, True, False, False, False]]
    assert studio.scene.marked.tolist() == [[False, False, True, False, False]]
    studio.click_item(studio.page.move_list, 2)
    assert drawn(studio) == "44444"
    studio.key("Left")
    assert "Move 2 of 3" in studio.texts()
    studio.page.findChild(QSlider).setValue(0)
    assert drawn(studio) == "12344"
    studio.key("Space")
    assert studio.page.replay.playing
    assert tester.model().rowCount() == 3


def test_a_solved_board_has_an_empty_replay(studio):
    studio.open_puzzles([blank()], Mode.REPLAY)
    studio.wait_idle()
    studio.key("Space", "Right")
    assert "0 moves\nProven best" in studio.texts()


def test_an_unsolvable_board_says_why(studio):
    studio.open_puzzles([puzzle("1_2")], Mode.REPLAY)
    studio.wait_idle()
    assert "row 1, column 3" in studio.texts()


def searching(studio):
    document = studio.open_puzzles([endless(), puzzle("12")])
    studio.key("F5")
    search = document.session(SearchSession)
    studio.wait(lambda: search.trying and search.trying.path and search.best.limits)
    return search


def test_a_running_search_shows_its_path_can_be_replayed_and_stops(studio):
    search = searching(studio)
    assert "At least" in studio.texts()
    assert studio.scene.flooded.sum() > len(search.trying.path)
    studio.key("Right")
    assert search.trying is None
    assert search.worker.busy
    studio.click_button("Stop")
    studio.wait_idle()
    assert "Not proven" in studio.texts()
    assert f"between {search.best.lower_bound} and {len(search.best.moves)}" in studio.texts()
    assert solves(search.board, search.replay.timeline.moves)


@pytest.mark.parametrize("keys", [["Ctrl+W"], ["Ctrl+PgDown"], ["Ctrl+1", "Ctrl+A", "Del"]])
def test_leaving_a_board_ends_its_search(studio, keys):
    searching(studio)
    studio.key(*keys)
    studio.wait_idle()
    assert "between" not in studio.texts()


def test_solve_after_stop_goes_on_from_the_bounds_proven(studio):
    search = searching(studio)
    studio.wait(lambda: sum(tried.found is False for tried in search.best.limits) > 1)
    studio.key("Esc")
    studio.wait_idle()
    proven = search.best.lower_bound
    studio.key("F5")
    studio.wait(lambda: search.worker.progress and search.worker.progress.best.limits)
    assert search.worker.progress.best.limits[0].limit >= proven


def test_quitting_mid_search(studio):
    searching(studio)
    assert running_jobs()
    studio.quit()
    studio.launch()
    assert studio.document.mode is Mode.REPLAY


def test_the_largest_board_gets_a_solution_that_is_not_called_best(studio):
    document = studio.open_puzzles([random_puzzle(128)], Mode.REPLAY)
    studio.wait(lambda: document.level.result is not None)
    studio.key("Esc")
    studio.wait_idle()
    assert "too many areas to prove" in studio.texts()
    assert solves(document.puzzle.board, document.level.result.moves)


def test_the_designers_whole_job(studio, tmp_path):
    """Paint a picture, lock it, tune the rest, add it to a pack, save, reopen, play in par."""
    document = studio.open_puzzles([blank(8, 8)])
    studio.key("Ctrl+Shift+A", "4", "U")
    studio.drag([(2, 2), (5, 5)])
    studio.key("M")
    studio.drag([(2, 2), (5, 5)])
    studio.key("Ctrl+L", "Esc", "D")
    studio.page.tuning.target.setValue(9)
    steps = document.history.count()
    studio.click_button("Tune")
    studio.wait_idle()
    assert studio.scene.board == document.puzzle.board
    assert document.history.count() == steps + 1
    assert "Par 9\nProven" in studio.texts()
    path = tmp_path / "pack.puzzle"
    studio.answers.append(path)
    studio.key("Ctrl+S", "Ctrl+W")

    studio.open_file(path)
    studio.click_item(studio.window.host.levels.list, 1)
    saved = studio.document.puzzle
    assert (saved.board.cells[2:6, 2:6] == 3).all()
    assert saved.board.locked.sum() == 16
    studio.key("Ctrl+2", *(saved.board.symbols[move] for move in saved.solution))
    studio.wait_idle()
    assert "9 moves" in studio.texts()
    assert "Flooded in par" in studio.texts()


def test_the_best_way_on_from_a_mistake_is_not_called_the_best_solution(studio):
    studio.open_puzzles([puzzle(LESSON)], Mode.PLAY)
    studio.key("2", "Shift+F5")
    studio.wait_idle()
    assert "5 moves\nBest from here" in studio.texts()
