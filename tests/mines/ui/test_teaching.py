import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QLabel

from studio.board.grid import cells_of
from studio.mines import faces
from studio.mines.board import PositionPuzzle
from studio.mines.game_log import Aid
from studio.mines.logic import analyze
from studio.mines.quiz import Topic
from studio.mines.slides import Sign
from studio.mines.ui.models.quiz import DrillSeries, QuizSession
from studio.ui.models.document import Mode
from studio.ui.models.settings import LANGUAGE
from tests.driver import RIGHT
from tests.mines.games import drawn, script
from tests.mines.logic.brute import position_of
from tests.mines.ui.table import ONE_TWO_ONE, ask, faces_of, lettered, open_board, session, words

# Nothing but a 1-2-1.
BARE = drawn("*.* ... ...", start=(2, 1))


def begun(studio, board=BARE):
    open_board(studio, board)
    studio.click(board.start)


def test_a_hint_comes_in_stages_and_steps(studio):
    begun(studio)
    studio.click_button("Must I guess?")
    studio.wait_idle()
    assert "No need to guess" in words(studio) and not studio.scene.notes
    assert session(studio).game.aids & Aid.HELP
    studio.click_button("Where to look")
    assert "1-2-1 pattern" in words(studio) and sorted(lettered(studio).values()) == [
        (1, col) for col in range(3)
    ]
    assert "[X] is safe" in ask(studio, "H") and lettered(studio)["X"] == (0, 1)
    assert "step 2 of 3" in ask(studio, "H") and "step 1 of 3" in ask(studio, "Shift+H")
    spoken = " ".join(label.accessibleName() for label in studio.page.findChildren(QLabel))
    assert "B (row 2, column 2) needs 2 mines" in spoken
    assert "beside B, beside A, proven safe" in studio.scene.describe((0, 1))
    studio.key("P")
    assert not studio.scene.notes and "[X]" not in words(studio)
    assert "step 1 of 3" in ask(studio, "P")
    assert "[X]" not in ask(studio, "Esc") and not studio.scene.notes


def test_beside_the_chances_a_hint_goes_straight_to_the_cell(studio):
    open_board(studio, ONE_TWO_ONE)
    assert "The start cell is safe." in ask(studio, "H", "H") and lettered(studio) == {"X": (2, 5)}
    studio.click((2, 5))
    ask(studio, "C")
    assert (faces_of(studio)[0, :3] - faces.CHANCE).tolist() == [100, 0, 100]
    assert "[X] is safe" in ask(studio, "H") and lettered(studio)["X"] == (0, 1)


def test_flags_that_are_wrong_or_unproven_are_shown_as_such(studio):
    begun(studio)
    studio.click((0, 1), RIGHT)
    assert "The flag on [X] is wrong." in ask(studio, "H", "H", "H")
    assert faces_of(studio)[0, 1] == faces.WRONG_FLAG
    studio.click((0, 1), RIGHT)
    assert "wrong" not in words(studio)


def test_a_known_mine_is_explained_on_the_board_as_it_was(studio):
    begun(studio)
    studio.click((0, 0))
    assert "Lost: known mine" in ask(studio, "Left") and faces_of(studio)[0, 2] == faces.MINE_FACE
    studio.click_button("Show why")
    assert "[X] is a mine" in words(studio) and (faces_of(studio)[0] == faces.RAISED).all()
    assert "[X]" not in ask(studio, "F2")


def test_the_review_gives_the_luck(studio):
    open_board(studio, drawn("*. .. ..", start=(2, 0)), Mode.REPLAY, script("open20 open01"))
    studio.wait_idle()
    assert "Luck\n50% to survive" in studio.texts()


def test_the_solver_shows_a_proof_before_it_acts(studio):
    open_board(studio, BARE, Mode.DESIGN)
    assert "1-2-1 pattern, step 1 of 3" in ask(studio, "F5", "Right")
    assert (faces_of(studio)[0] == faces.RAISED).all()
    assert "Cleared" in ask(studio, "Right", "Right", "Right") and faces_of(studio)[0, 1] == 2
    assert studio.page.list.model().index(2).data() == "3.  1-2-1 pattern"


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        (lambda studio: studio.click((0, 2)), "Right: [X] is safe"),
        (lambda studio: studio.click((1, 1)), "No: that is a guess"),
        (lambda studio: studio.click((1, 1), RIGHT), "No: that is a guess"),
        (lambda studio: studio.key("G"), "No: [X] is safe"),
        (lambda studio: studio.key("Right", "Right", "Space"), "Right: [X] is safe"),
    ],
)
def test_any_position_is_a_quiz(studio, answer, verdict):
    position = position_of("11..", "....", "....", total=3)
    document = studio.open_puzzles([PositionPuzzle(position)] * 2)
    assert "Which cell is safe?" in ask(studio, "Ctrl+2") and faces_of(studio).max() == faces.RAISED
    answer(studio)
    studio.wait_idle()
    assert verdict in words(studio) and not document.modified


def test_a_pasted_position_is_asked_followed_and_closed_without_a_question(studio):
    QApplication.clipboard().setText("11..\n....\n....\nmines: 3")
    assert "Stuck?" in ask(studio, "Ctrl+V") and faces_of(studio).max() == faces.RAISED
    assert "No need to guess" in ask(studio, "H") and not studio.scene.notes
    assert "[X] is safe" in ask(studio, "H", "H")
    cell = lettered(studio)["X"]
    assert "Stuck?" in ask(studio, "2") and studio.document.puzzle.board.cells[cell] == 2
    assert "Cannot be analyzed" in ask(studio, "8")
    assert "safe" in ask(studio, "Ctrl+Z", "C") and faces_of(studio).max() >= faces.CHANCE
    assert studio.document.puzzle.board.cells[cell] == 2 and not studio.document.modified


def test_a_number_typed_in_the_middle_of_a_proof_goes_to_its_cell(studio):
    rows = "......... ......... .......3. ..12.312. ..11.101. ..111212. ..12.2.2. ........."
    QApplication.clipboard().setText("\n".join([*rows.split(), "." * 9]))
    ask(studio, "Ctrl+V")
    studio.click((5, 3))
    assert "step 3 of" in ask(studio, *"HHHHH")
    cell, before = lettered(studio)["X"], studio.document.puzzle.board.cells
    ask(studio, "2")
    assert cells_of(studio.document.puzzle.board.cells != before) == [cell]


def test_a_quiz_takes_clicks_that_come_faster_than_their_answers(studio):
    position = position_of("...", "121", total=2)
    quiz = studio.open_puzzles([PositionPuzzle(position)], Mode.PLAY).session(QuizSession)
    quiz.click((0, 0), flag=True)
    quiz.click((0, 2), flag=True)
    quiz.click((0, 1))
    studio.wait_idle()
    assert cells_of(quiz.flags) == [(0, 0), (0, 2)] and "Right" in words(studio)


def test_a_quiz_on_numbers_at_odds_says_so(studio):
    studio.open_puzzles([PositionPuzzle(position_of("3.", "1.", total=1))], Mode.PLAY)
    assert "Cannot be analyzed" in ask(studio, "G")


def choose(studio, topic):
    studio.page.topics.setCurrentIndex(list(Topic).index(topic))
    studio.page.topics.activated.emit(list(Topic).index(topic))
    studio.wait_idle()


def test_drills_follow_one_another_keep_score_and_come_back(studio):
    studio.click_button("Minesweeper drills")
    choose(studio, Topic.ONE_TWO_ONE)
    first = studio.document.puzzle.board
    mine = cells_of(analyze(first).mines & (first.cells == -1))[0]
    studio.click(mine, RIGHT)
    studio.wait_idle()
    assert "Right: [X] is a mine" in words(studio) and faces_of(studio)[mine] == faces.FLAG_FACE
    studio.click(cells_of(analyze(first).safe)[0])
    studio.wait_idle()
    assert "Right first time\n1 of 1" in ask(studio, "F2", "G")
    assert "1-2-1 pattern" in ask(studio, "N", "H") and "1 of 2" in studio.texts()
    second = studio.document.puzzle.board
    assert second != first and not studio.document.modified
    ask(studio, "Ctrl+1", "Shift+C")
    assert ((faces_of(studio) == faces.CHANCE) == analyze(second).safe).all()
    studio.key("Ctrl+2")
    studio.restart()
    assert DrillSeries.of(studio.document).topic is Topic.ONE_TWO_ONE
    assert studio.document.puzzle.board == second and "Which cell is safe?" in studio.texts()


def test_ones_own_losses_are_drills(studio):
    studio.trigger("Minesweeper drills")
    choose(studio, Topic.LOSSES)
    assert "No such game yet" in studio.texts()
    begun(studio)
    studio.click((0, 0))
    studio.key("Ctrl+Tab")
    studio.wait_idle()
    assert np.array_equal(faces_of(studio)[1], [1, 2, 1])
    assert "Which cell is safe?" in ask(studio, "N")
    studio.click((0, 1))
    studio.wait_idle()
    assert studio.scene.notes[0, 1].sign is Sign.SAFE


def test_a_look_at_design_spoils_a_drill_and_saving_ends_the_drills(studio, tmp_path):
    studio.trigger("Minesweeper drills")
    assert "0 of 1" in ask(studio, "Left", "Ctrl+1", "Ctrl+2")
    studio.answers.append(tmp_path / "drill.puzzle")
    assert "QUIZ" in ask(studio, "Ctrl+S")


def test_looking_for_losses_does_not_cost_a_game_that_was_left_its_record(studio):
    studio.key("Ctrl+G", "3")
    studio.click((8, 8))
    studio.key("2")
    studio.trigger("Minesweeper drills")
    choose(studio, Topic.LOSSES)
    studio.key("Ctrl+Tab", "Ctrl+Z")
    assert session(studio).play.moves and not session(studio).game.aids


def test_a_reason_keeps_its_letters_in_chinese(studio):
    begun(studio)
    ask(studio, "H", "H", "H")
    studio.window.profile.settings.set(LANGUAGE, "zh_CN")
    assert "[X]" not in ask(studio, "Left")
    text = ask(studio, "H", "H", "H")
    assert "needs" not in text and all(f"[{letter}]" in text for letter in lettered(studio))
