"""Pencil puzzles in the window."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication

from studio.board.grid import cells_of
from studio.files.writing import share_code
from studio.mines import faces
from studio.mines.board import COVERED, MinePuzzle, Position, PositionPuzzle
from studio.mines.pencil.uniqueness import is_unique
from studio.mines.ui.design import MineDesignPage
from studio.mines.ui.models.settings import statistics_of
from studio.mines.ui.pencil.design import PencilDesignPage
from studio.mines.ui.position import PositionPage
from studio.ui.models.document import Mode
from studio.ui.page import screens_of
from tests.driver import RIGHT
from tests.mines.games import drawn
from tests.mines.pencil.test_pencil_logic import board_of
from tests.mines.ui.table import accented, faces_of, lettered, open_board, words

PUZZLE = board_of("o.oo*", "...o*", "o..oo")


def marks(studio):
    return studio.page.game.marking.text


def test_a_painted_board_turns_into_a_pencil_puzzle_and_back(studio):
    ordinary = drawn("...*.", start=(0, 0))
    document = open_board(studio, ordinary, Mode.DESIGN)
    studio.key("S")
    studio.trigger("Turn into a pencil puzzle")
    studio.wait_idle()
    assert document.puzzle.board == board_of("o..*.") and document.editor.tool == "brush"
    assert "3 cells are not decided" in studio.texts()
    assert accented(studio, faces.STUCK) == [(0, 2), (0, 3), (0, 4)]
    assert document.level.result is None and not document.level.kind.has_par
    studio.key("Ctrl+Z")
    assert isinstance(studio.page, MineDesignPage) and document.puzzle.board == ordinary
    studio.key("Ctrl+Y")
    assert isinstance(studio.page, PencilDesignPage)
    studio.key("3")
    studio.click((0, 4))
    studio.wait_idle()
    assert "Every mine follows" in studio.texts() and not accented(studio, faces.STUCK)
    studio.trigger("Turn into an ordinary board")
    assert isinstance(studio.page, MineDesignPage) and not document.puzzle.board.pencil


def test_a_position_with_one_layout_turns_into_a_pencil_puzzle(studio):
    cells = np.array([[1, COVERED, COVERED, COVERED]])
    document = studio.open_puzzles([PositionPuzzle(Position(cells, total=2), "Row")], Mode.DESIGN)
    studio.trigger("Turn into a pencil puzzle")
    studio.wait_idle()
    assert "everal layouts fit" in studio.texts() and not document.modified
    document.edit_board(Position(cells, total=3), "Total")
    studio.trigger("Turn into a pencil puzzle")
    studio.wait_idle()
    assert document.puzzle == MinePuzzle(board_of("o***"), "Row")
    assert isinstance(studio.page, PencilDesignPage)
    studio.key("Ctrl+Z")
    assert document.puzzle.board == Position(cells, total=3)
    assert isinstance(studio.page, PositionPage)


def test_pasted_clues_are_played_and_a_share_code_is_designed(studio):
    for text, mode in (
        ("https://puzz.link/p?mines/3/2/121i", Mode.PLAY),
        ("4 4 3\n2 - - -\n- - 1 -\n- 2 - -\n- - - 1", Mode.PLAY),
        (share_code(MinePuzzle(PUZZLE)), Mode.DESIGN),
    ):
        QGuiApplication.clipboard().setText(text)
        studio.key("Ctrl+V")
        studio.wait_idle()
        assert studio.document.puzzle.board.pencil and studio.document.mode is mode


def test_chosen_clues_are_one_undo_step(studio):
    painted = board_of("*...*", "..*..", ".....")
    document = open_board(studio, painted, Mode.DESIGN)
    studio.click_button("Choose the clues")
    studio.wait_idle()
    assert "clues decide every mine" in studio.texts()
    assert is_unique(document.puzzle.board)
    assert np.array_equal(document.puzzle.board.mines, painted.mines)
    studio.key("Ctrl+Z")
    assert document.puzzle.board == painted


def test_cells_that_no_clue_can_decide_are_marked(studio):
    open_board(studio, replace(board_of("...*."), locks=np.arange(5)[None] > 1), Mode.DESIGN)
    studio.click_button("Choose the clues")
    studio.wait_idle()
    assert "No clues can decide" in studio.texts()
    assert accented(studio, faces.STUCK) == [(0, 3), (0, 4)]


def test_marks_are_made_undone_kept_and_win(studio):
    open_board(studio, PUZZLE, Mode.PLAY)
    assert faces_of(studio)[0, :2].tolist() == [faces.PAPER_CLUE, faces.PAPER_BLANK]
    studio.click((1, 1), RIGHT)
    assert "A mark is wrong" in studio.texts()
    assert accented(studio, faces.AT_ODDS) == [(0, 0), (0, 2), (2, 0)]
    studio.drag([(1, 0), (1, 2)])
    assert marks(studio) == "000002120000000"
    studio.key("Ctrl+Z", "Ctrl+Z")
    assert marks(studio) == "0" * 15
    studio.click((0, 0))
    studio.click((0, 4), RIGHT)
    studio.key("F2", "Ctrl+Z")
    studio.restart()
    assert marks(studio) == "020012200000000"
    studio.view.move_cursor((0, 4))
    studio.key("Down", "Space", "F")
    document = studio.document
    assert "Solved" in studio.texts()
    assert screens_of(document.puzzle).caption(document.profile, document.level).done
    assert not statistics_of(document.profile).history(None)
    assert document.puzzle.board == PUZZLE


def test_a_hint_explains_the_first_deduction_that_is_not_marked(studio):
    open_board(studio, PUZZLE, Mode.PLAY)
    studio.key("H")
    studio.wait_idle()
    assert lettered(studio) == {"A": (0, 0)} and "[A] touches no mine" in words(studio)
    studio.click((0, 0))
    assert not lettered(studio)
    studio.key("H")
    assert lettered(studio) and (0, 0) not in lettered(studio).values()
    studio.key("Esc")
    assert not lettered(studio)


def test_a_hint_says_when_it_corrects_a_mark(studio):
    open_board(studio, PUZZLE, Mode.PLAY)
    for is_wrong in False, True:
        studio.key("H")
        studio.wait_idle()
        assert lettered(studio) and ("A mark is wrong" in studio.texts()) == is_wrong
        studio.click((0, 1), RIGHT)


def test_export_offers_puzzlink_among_the_usual_formats_and_names_its_warning(studio):
    def choose(dialog):
        dialog.format.setCurrentIndex(dialog.format.findData("puzzlink"))
        studio.wait_idle()
        seen.extend([dialog.target().name, dialog.verdict.text(), dialog.doubts.text()])
        return False

    open_board(studio, PUZZLE, Mode.PLAY)
    seen = []
    studio.answers.append(choose)
    studio.trigger("Export…")
    assert seen[0] == "puzzlink" and "1 warning" in seen[1] and seen[2]


def test_solve_shows_the_answer_and_steps_back_through_it(studio):
    open_board(studio, PUZZLE, Mode.PLAY)
    studio.key("F5")
    studio.wait_idle()
    assert np.array_equal(faces_of(studio) == faces.PAPER_MINE, PUZZLE.mines)
    studio.key("Home", "Right")
    assert lettered(studio) == {"A": (0, 0)} and "[A] touches no mine" in words(studio)
    assert cells_of(faces_of(studio) == faces.PAPER_SAFE) == [(0, 1), (1, 0), (1, 1)]


@pytest.mark.parametrize("blank", [False, True])
def test_the_file_menu_makes_one(studio, blank):
    studio.answers.append(lambda dialog: dialog.kind.setCurrentIndex(blank))
    studio.trigger("Pencil puzzle…")
    board = studio.document.puzzle.board
    assert board.pencil and is_unique(board) and board.total == (0 if blank else 25)
    assert studio.document.mode is (Mode.DESIGN if blank else Mode.PLAY)


def test_a_pdf_is_offered_the_missing_clues(studio, tmp_path, monkeypatch):
    board, printed = drawn("..*.*..", start=(0, 0)), []
    monkeypatch.setattr(
        "studio.ui.export.booklet.pdf", lambda puzzles, *rest: printed.extend(puzzles) or b"%"
    )
    document = studio.open_puzzles([MinePuzzle(PUZZLE), MinePuzzle(board)])

    def add_clues(dialog):
        dialog.format.setCurrentIndex(dialog.format.findData("pdf"))
        studio.wait(dialog.add_clues.isVisible)
        assert dialog.warning.text().startswith("Level 2 cannot be solved on paper")
        studio.wait(lambda: "warning" in dialog.verdict.text())
        assert "No faults" not in dialog.verdict.text()
        dialog.add_clues.click()

    studio.answers.extend([add_clues, tmp_path / "pack.pdf"])
    studio.key("Ctrl+E")
    assert printed[0].board == PUZZLE and printed[1].board.pencil and is_unique(printed[1].board)
    assert document.levels[1].puzzle.board == board


@pytest.mark.parametrize(("name", "shown"), [("puzzlink", True), ("grid", False)])
def test_play_previews_an_export_only_if_it_holds_just_the_clues(studio, name, shown):
    def look(dialog):
        dialog.format.setCurrentIndex(dialog.format.findData(name))
        studio.wait_idle()
        seen.append((bool(dialog.pane.preview.text), "only in Design" not in dialog.doubts.text()))

    seen = []
    studio.open_puzzles([MinePuzzle(PUZZLE)], Mode.PLAY)
    studio.answers.extend([look, None])
    studio.key("Ctrl+E")
    assert seen == [(shown, shown)]


def test_a_mark_is_undone_and_redone(studio):
    studio.open_puzzles([MinePuzzle(PUZZLE)], Mode.PLAY)
    studio.click(cell := cells_of(PUZZLE.covered)[0])
    for key, marked in ("Ctrl+Z", False), ("Ctrl+Shift+Z", True):
        studio.key(key)
        assert bool(studio.page.game.marking.marks[cell]) is marked
