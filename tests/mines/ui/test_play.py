import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from studio.board.grid import cells_of
from studio.mines import faces
from studio.mines.design import verdict
from studio.mines.game_log import Aid
from studio.mines.playthrough import Playthrough
from studio.mines.presets import Deal
from studio.mines.rules import FLAG, QUESTION, Outcome
from studio.mines.ui.models.settings import DEAL, QUESTION_MARKS
from studio.ui.models.settings import CLASSIC, THEME
from tests.driver import LEFT, MIDDLE, RIGHT
from tests.mines.games import drawn
from tests.mines.ui.table import (
    ONE_TWO_ONE,
    accented,
    clear_board,
    faces_of,
    history,
    insist,
    open_board,
    session,
    state,
)

CHORDABLE = drawn("*...* .o... ....*")


def test_a_whole_game_is_won_and_sets_a_record(table):
    table.click((0, 0), RIGHT)
    table.click((4, 4))
    assert faces_of(table)[4, 4] == 0 and faces_of(table)[0, 0] == faces.FLAG_FACE
    assert table.page.frame.mines.text() == "009"
    table.click((0, 0), RIGHT)
    clear_board(table)
    assert "New best time" in table.texts() and "100% of 1" in table.texts()
    assert table.page.frame.mines.text() == "000"
    (entry,) = history(table)
    assert entry.ranked and entry.score.outcome is Outcome.WON
    assert Playthrough(*session(table).statistics.load(entry.id)).score() == entry.score


def test_a_whole_game_is_lost_and_the_face_restarts(table):
    table.click((4, 4))
    board = state(table).board
    wrong, mine = cells_of(~board.mines & ~state(table).opened)[0], cells_of(board.mines)[0]
    table.click(wrong, RIGHT)
    table.click(mine)
    assert (faces_of(table)[mine], faces_of(table)[wrong]) == (faces.HIT, faces.WRONG_FLAG)
    assert (faces_of(table) == faces.MINE_FACE).sum() == 9
    QTest.mouseClick(table.page.frame.face, LEFT)
    assert (faces_of(table) == faces.RAISED).all() and "0% of 1" in table.texts()


@pytest.mark.parametrize(
    ("board", "clicks", "words"),
    [
        (ONE_TWO_ONE, [(2, 5), (0, 0)], "Lost: known mine"),
        (drawn("oo.. *... ..*.", start=None), [(1, 0)], "Lost: needless guess"),
        (drawn("*. oo oo"), [(0, 0)], "Lost: forced guess"),
    ],
)
def test_a_loss_says_what_kind_of_click_it_was(studio, board, clicks, words):
    open_board(studio, board)
    for cell in clicks:
        studio.click(cell)
    studio.wait_idle()
    assert words in studio.texts()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_pixels_of_classic_raised_pressed_and_open_cells(studio, theme):
    studio.window.profile.settings.set(THEME, theme)
    studio.window.profile.settings.set(CLASSIC, True)
    open_board(studio, drawn("....* ....* *.*.*"))

    def lightness():
        """Of the cell's top edge, a plain part of its middle, and its bottom edge."""
        image, half = studio.view.viewport().grab().toImage(), studio.view.cell_size // 2
        center = studio.view.center_of((0, 1))
        return [
            image.pixelColor(center + QPoint(0, y)).lightness() for y in (2 - half, 0, half - 2)
        ]

    top, raised, bottom = lightness()
    assert top > raised > bottom
    studio.press((0, 1))
    top, pressed, bottom = lightness()
    assert top < pressed < bottom and pressed < raised
    studio.release((0, 1))
    top, flat, bottom = lightness()
    assert top == flat == bottom != raised


def test_the_preview_follows_the_pointer_and_never_sticks(studio):
    open_board(studio, CHORDABLE)
    studio.press((0, 1))
    studio.move((2, 3))
    assert cells_of(faces_of(studio) == faces.PRESSED) == [(2, 3)]
    studio.press((2, 3), RIGHT)
    assert (faces_of(studio) == faces.PRESSED).sum() == 6
    studio.view.clearFocus()
    assert not (faces_of(studio) == faces.PRESSED).any()
    studio.release((2, 3))
    studio.release((2, 3), RIGHT)
    assert not session(studio).play.moves


@pytest.mark.parametrize(
    "gesture",
    [
        lambda studio: studio.click((1, 1), MIDDLE),
        lambda studio: studio.click((1, 1), LEFT, Qt.KeyboardModifier.ShiftModifier),
        lambda studio: (studio.press((1, 1), RIGHT), studio.click((1, 1))),
    ],
)
def test_chords(studio, gesture):
    open_board(studio, CHORDABLE)
    studio.click((0, 0), RIGHT)
    gesture(studio)
    assert state(studio).opened[:, :3].sum() == 8


def test_a_double_click_is_two_clicks(studio):
    open_board(studio, CHORDABLE)
    point = studio.view.viewport().mapTo(studio.window, studio.view.center_of((0, 0)))
    QTest.mouseDClick(studio.window.windowHandle(), RIGHT, pos=point)
    assert session(studio).play.clicks.right == 2


def test_control_click_flags_what_a_number_forces(studio):
    open_board(studio, drawn("*o*.."))
    studio.click((0, 1), LEFT, Qt.KeyboardModifier.ControlModifier)
    assert cells_of(state(studio).marks == FLAG) == [(0, 0), (0, 2)]


def test_a_game_is_won_by_keyboard_alone(studio):
    open_board(studio, ONE_TWO_ONE)
    studio.key("Space", "Up", "Up", "Left", "Left", "Left", "F", "Down", "Return")
    assert state(studio).outcome is Outcome.WON and state(studio).marks[0, 2] == FLAG


def test_covered_cells_give_nothing_away(table):
    table.click((4, 4))
    model, roles = table.view.model(), Qt.ItemDataRole
    said = {
        (index.data(roles.DisplayRole), index.data(roles.AccessibleTextRole).split(": ")[1])
        for index in (model.index(*cell) for cell in cells_of(~state(table).opened))
    }
    assert said == {("", "covered")} and "3BV" not in table.texts()


def test_pause_hides_the_board_and_stops_the_clock(table):
    table.click((4, 4))
    before = faces_of(table)
    table.key("P")
    stopped = session(table).keeper.time_ms
    assert not history(table)
    QTest.qWait(20)
    assert (faces_of(table) == faces.RAISED).all() and session(table).keeper.time_ms == stopped
    table.click(cells_of(state(table).board.mines)[0])
    assert np.array_equal(faces_of(table), before)


def test_an_unfinished_game_is_there_after_a_restart(table):
    table.click((4, 4))
    table.click(cells_of(state(table).board.mines)[0], RIGHT)
    before = faces_of(table)
    table.restart()
    assert session(table).paused
    table.key("P")
    assert np.array_equal(faces_of(table), before)
    clear_board(table)
    (entry,) = history(table)
    assert entry.ranked and entry.score.outcome is Outcome.WON


@pytest.mark.parametrize(
    ("keys", "aid"),
    [
        (["H"], Aid.HELP),
        (["C"], Aid.HELP),
        (["Ctrl+Z"], Aid.UNDO),
        (["F3"], Aid.SEEN),
        (["Ctrl+1", "Ctrl+2", "P"], Aid.SEEN),
        (["F5", "Ctrl+2", "P"], Aid.SEEN),
    ],
)
def test_aided_games_set_no_record(table, keys, aid):
    table.click((4, 4))
    insist(table, *keys)
    table.wait_idle()
    clear_board(table)
    assert history(table)[-1].aids == aid and session(table).keeper.summary.wins == 0
    assert "No record" in table.texts() and "Cleared in" in table.texts()


def test_settings_never_cost_a_game(table):
    table.click((4, 4))
    game, settings = session(table).game, table.window.profile.settings
    for setting, value in (QUESTION_MARKS, True), (DEAL, "safe"), (THEME, "dark"):
        settings.set(setting, value)
    table.settle()
    session(table).resume()
    mine = cells_of(state(table).board.mines)[0]
    table.click(mine, RIGHT)
    table.click(mine, RIGHT)
    assert session(table).game is game and not game.aids
    assert Playthrough(game.play.board, game.play.recording).state.marks[mine] == QUESTION


def test_a_no_guess_game_keeps_its_start(table):
    table.window.profile.settings.set(DEAL, Deal.NO_GUESS.value)
    table.key("2")
    table.click((3, 12))
    table.wait_idle()
    board = table.document.puzzle.board
    assert (board.total, board.start) == (40, (3, 12)) and verdict(board).fair
    assert state(table).opened[3, 12]
    table.key("F3")
    assert accented(table, faces.START) == [(3, 12)]


def custom(table, rows, cols, mines):
    def fill_in(dialog):
        for box, value in zip(dialog.boxes, (rows, cols, mines), strict=True):
            box.setValue(value)
        return dialog.confirm.isEnabled()

    table.answers.append(fill_in)
    table.key("4")


def test_a_level_that_cannot_open_an_area_is_refused(table):
    custom(table, 4, 5, 12)
    assert table.scene.shape == (9, 9)
    custom(table, 4, 5, 11)
    assert table.scene.shape == (4, 5)


def test_no_ordinary_board_stands_in_for_a_no_guess_one(table):
    table.window.profile.settings.set(DEAL, Deal.NO_GUESS.value)
    custom(table, 2, 2, 1)
    table.click((0, 0))
    table.wait_idle()
    assert "No board was dealt" in table.texts() and (faces_of(table) == faces.RAISED).all()


def test_an_edited_deal_is_the_users_own_board(table):
    table.click((4, 4))
    insist(table, "Ctrl+1")
    table.click((4, 5))
    painted = table.document.puzzle.board
    table.key("Ctrl+2", "F2")
    assert table.document.puzzle.board == painted == state(table).board


def test_any_game_in_the_statistics_can_be_replayed(table, qtmodeltester):
    table.click((4, 4))
    clear_board(table)
    won = session(table).play
    table.key("F2")
    table.click((0, 0))
    table.key("F2")

    def choose_the_fastest(dialog):
        qtmodeltester.check(dialog.history)
        assert [y for _, y in dialog.chart.own] == [
            won.score().time_ms / 1000
        ] and not dialog.grab().isNull()
        assert dialog.chosen().score.outcome is Outcome.PLAYING
        dialog.table.sortByColumn(2, Qt.SortOrder.AscendingOrder)

    table.answers.append(choose_the_fastest)
    table.key("F4")
    table.wait_idle()
    assert table.document.puzzle.recording == won.recording
    table.key("End")
    assert "Cleared" in table.texts()


def test_undone_clicks_can_be_redone_until_another_is_made(studio):
    open_board(studio, CHORDABLE)
    studio.click((0, 0), RIGHT)
    studio.click((1, 1), MIDDLE)
    before = faces_of(studio)
    studio.key("Ctrl+Z", "Ctrl+Z")
    assert not session(studio).play.moves
    studio.key("Ctrl+Y", "Ctrl+Y")
    assert np.array_equal(faces_of(studio), before) and not studio.page.undoable.canRedo()
    studio.key("Ctrl+Z")
    studio.click((2, 4), RIGHT)
    assert not studio.page.undoable.canRedo()


def test_the_chances_do_not_deny_that_the_start_is_safe(studio):
    open_board(studio, ONE_TWO_ONE)
    studio.key("C")
    studio.wait_idle()
    assert "The start cell is safe." in studio.texts()


def test_a_loss_fits_a_small_window(table):
    table.window.resize(1024, 640)
    table.key("3")
    table.click((8, 8))
    table.click(cells_of(state(table).board.mines)[0])
    table.wait_idle()
    assert "Lost" in table.texts() and not table.page.panel.verticalScrollBar().maximum()


def test_a_huge_game_comes_back_legible_and_where_it_was_left(table):
    custom(table, 200, 200, 8000)
    table.view.move_cursor((180, 30))
    table.key("Space")
    table.restart()
    table.wait(lambda: table.view.cursor_cell == (180, 30))
    room = table.view.viewport().rect().adjusted(60, 60, -60, -60)
    assert room.contains(table.view.center_of((180, 30))) and table.view.cell_size > 20


@pytest.mark.parametrize("step", ["Ctrl+Z", "Ctrl+Y"])
def test_undo_in_design_leaves_a_later_game_alone(table, step):
    table.key("Ctrl+1")
    table.click((0, 0))
    table.key("Ctrl+Z", "Ctrl+2", "3")
    table.click((8, 8))
    dealt = table.document.puzzle
    insist(table, "Ctrl+1", step)
    assert dealt.board.total == 99
    assert table.document.puzzle is dealt
    table.key("Ctrl+2", "P")
    assert state(table).opened[8, 8]


def test_a_press_repaints_the_face_and_not_the_counters(table, monkeypatch):
    frame, painted = table.page.frame, []
    for part in frame.mines, frame.face, frame.clock:
        monkeypatch.setattr(part, "update", lambda part=part: painted.append(part))
    table.press((4, 4))
    assert painted == [frame.face]
