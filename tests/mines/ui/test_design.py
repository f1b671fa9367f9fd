import numpy as np
import pytest

from studio.files.publishing import check_pack
from studio.mines import faces
from studio.mines.board import COVERED, OPEN, MinePuzzle, Position, PositionPuzzle
from studio.mines.logic import analyze
from studio.mines.rules import Outcome
from studio.mines.ui.screens import MINE_SCREENS
from studio.ui.models.document import Mode
from tests.driver import RIGHT
from tests.mines.games import drawn
from tests.mines.ui.table import accented, ask, faces_of, insist, lettered, open_board, state

COIN_TOSS = drawn("*. .. .. ..", start=(3, 0))


def test_counts_and_the_verdict_follow_each_stroke(studio):
    open_board(studio, drawn(".. .. .. ..", start=(3, 0)), Mode.DESIGN)
    studio.press((0, 0))
    assert faces_of(studio)[1, 1] == faces.COUNT + 1
    studio.release((0, 0))
    studio.wait_idle()
    assert "Needs a guess" in studio.texts() and accented(studio, faces.STUCK) == [(0, 0), (0, 1)]
    studio.click((0, 0), RIGHT)
    assert not accented(studio, faces.STUCK)
    studio.wait_idle()
    assert "Can be cleared without guessing" in studio.texts()


def test_fair_starts_are_shown(studio):
    open_board(studio, drawn("...*"), Mode.DESIGN)
    studio.page.starts.setChecked(True)
    studio.wait_idle()
    assert accented(studio, faces.FAIR_START) == [(0, 0), (0, 1), (0, 2)]


@pytest.mark.parametrize("way", ["Move mines", "Open cells"])
def test_a_repair_is_one_undo_step(studio, way):
    document = open_board(studio, drawn("*.*.. ..*.. ***.. ..... .....", start=(4, 4)), Mode.DESIGN)
    before = document.puzzle.board
    studio.wait_idle()
    studio.click_button(way)
    studio.wait_idle()
    assert document.editor.before == before and "made it fair" in studio.texts()
    studio.wait_idle()
    assert "Can be cleared without guessing" in studio.texts()
    assert np.array_equal(document.puzzle.board.mines, before.mines) == (way == "Open cells")
    studio.key("Ctrl+Z")
    assert document.puzzle.board == before


def test_a_repair_that_locks_forbid_says_so(studio):
    open_board(studio, COIN_TOSS, Mode.DESIGN)
    studio.key("Ctrl+L")
    studio.click_button("Move mines")
    studio.wait_idle()
    assert studio.document.history.count() == 1 and "lock" in studio.texts()


def test_the_designers_whole_job(studio, tmp_path):
    """Paint a picture, lock it, make the rest fair, save it in a pack, and clear it by logic."""
    studio.answers.append(lambda dialog: None)
    studio.key("Ctrl+Shift+N", "Ctrl+Shift+A", "L")
    picture = np.zeros((12, 16), np.bool_)
    picture[5, 4:11] = picture[2:9, 7] = True
    studio.drag([(5, 4), (5, 10)])
    studio.drag([(2, 7), (8, 7)])
    studio.key("K")
    studio.drag([(5, 4), (5, 10), (5, 7), (2, 7), (8, 7)])
    studio.key("B")
    for cell in (0, 0), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (11, 15):
        studio.click(cell)
    studio.key("S")
    studio.click((10, 2))
    studio.wait_idle()
    assert "Needs a guess" in studio.texts()
    studio.click_button("Move mines")
    studio.wait_idle()
    path = tmp_path / "pack.puzzle"
    studio.answers.append(path)
    studio.key("Ctrl+S", "Ctrl+W")

    studio.open_file(path)
    studio.click_item(studio.window.host.levels.list, 1)
    board = studio.document.puzzle.board
    assert board.mines[picture].all() and np.array_equal(board.locked, picture)
    studio.key("Ctrl+2")
    while not state(studio).over:
        ask(studio, "H", "H", "H")
        studio.click(lettered(studio)["X"])
    assert state(studio).outcome is Outcome.WON

    assert MINE_SCREENS.caption(studio.window.profile, studio.document.level).done


def test_a_painted_position_is_analyzed_and_contradictions_are_pointed_out(studio):
    studio.open_puzzles([PositionPuzzle(Position(np.full((2, 3), COVERED), total=1))])
    studio.click((0, 0))
    studio.wait_idle()
    assert faces_of(studio).max() == faces.RAISED
    ask(studio, "Shift+C")
    assert (faces_of(studio)[1] - faces.CHANCE).tolist() == [33, 33, 0]
    studio.page.total.setValue(2)
    studio.wait_idle()
    assert faces_of(studio)[1, 2] == faces.CHANCE + 50
    studio.page.choose_ink(0)
    studio.drag([(0, 1), (1, 1)])
    studio.wait_idle()
    assert "Cannot be analyzed" in studio.texts() and (0, 0) in accented(studio, faces.AT_ODDS)


def test_a_mine_file_opens_for_analysis(studio, shared):
    studio.open_file(shared / "mines/files/made_expert.mine")
    studio.wait_idle()
    ask(studio, "F5", "H", "H")
    assert analyze(studio.document.puzzle.board).safe[lettered(studio)["X"]]


def test_the_verdict_is_about_the_board_that_was_dealt_last(table):
    table.click((4, 4))
    insist(table, "Ctrl+1", "Ctrl+2", "2")
    table.click((4, 4))
    insist(table, "Ctrl+1")
    assert "40 (16%)" in table.texts() and table.scene.shape == (16, 16)


def test_an_author_is_warned_of_a_board_that_needs_a_guess():
    def warnings(text, start):
        found = check_pack([MinePuzzle(drawn(text, start), "Title")])
        return " ".join(finding.message for finding in found)

    assert "Needs a guess" in warnings("*. .. ..", (2, 0)) and "no start" in warnings("*..", None)
    assert not warnings("*..", (0, 2))


def test_3bv_leaves_out_what_is_open_from_the_start(studio):
    board = drawn("*.*.*")
    cells = board.cells.copy()
    cells[0, 1] = OPEN
    open_board(studio, board.with_cells(cells), Mode.DESIGN)
    assert "3BV\n1\n" in ask(studio)
