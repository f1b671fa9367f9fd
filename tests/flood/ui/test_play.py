from dataclasses import replace
from functools import partial

from studio.flood.board import FloodPuzzle
from studio.flood.rules import Solution
from studio.flood.ui.models import game
from studio.ui.models.document import Mode
from studio.ui.models.settings import ANIMATION, LANGUAGE, SHOW_PAR, THEME
from studio.ui.page import screens_of
from tests.flood.ui.boards import LESSON, drawn, puzzle, random_puzzle


def play(studio, *puzzles):
    studio.window.profile.settings.set(ANIMATION, False)
    document = studio.open_puzzles(puzzles, Mode.PLAY)
    studio.wait_idle()
    return document


def test_cells_swatches_and_keys_all_play_and_the_design_stays(studio):
    document = play(studio, puzzle(LESSON), puzzle("12"))
    studio.click((2, 2))
    assert drawn(studio) == "3223 3111 1231 2321"
    studio.click_item(studio.page.colors, 0)
    studio.key("2", "3")
    assert "Flooded in par" in studio.texts()
    assert document.puzzle == puzzle(LESSON)
    assert not document.modified
    assert screens_of(document.puzzle).caption(document.profile, document.level).star
    studio.click_button("Next level")
    assert drawn(studio) == "12"


def test_a_move_that_gains_nothing_costs_nothing(studio):
    play(studio, puzzle(LESSON))
    studio.key("6", "1")
    assert "0 moves" in studio.texts()


def test_hover_previews_the_gain(studio):
    play(studio, puzzle(LESSON))
    studio.move((3, 0))
    assert studio.scene.marked.nonzero()[1].tolist() == [1, 2]
    assert "gains 2 cells" in studio.texts()


def test_undo_redo_and_restart(studio):
    play(studio, puzzle("1234"))
    studio.key("2", "3", "Ctrl+Z")
    assert drawn(studio) == "2234"
    studio.key("Ctrl+Y")
    assert drawn(studio) == "3334"
    studio.key("F2")
    assert drawn(studio) == "1234"


def test_the_last_allowed_move_wins_and_one_fewer_loses_at_once(studio):
    play(studio, puzzle("123", limit=2))
    studio.key("2", "3")
    assert "Flooded in par" in studio.texts()
    play(studio, puzzle("124", limit=1))
    assert "No solution fits" in studio.texts()
    studio.key("2")
    assert "Out of moves" in studio.texts()
    studio.key("4")
    assert drawn(studio) == "224"


def test_a_game_survives_settings_and_a_restart(studio):
    play(studio, puzzle("1234"))
    studio.key("2", "3", "Ctrl+Z")
    for setting, value in (THEME, "dark"), (LANGUAGE, "zh_CN"), (LANGUAGE, "en"):
        studio.window.profile.settings.set(setting, value)
        studio.settle()
        assert drawn(studio) == "2234"
    studio.restart()
    assert drawn(studio) == "2234"
    studio.key("Ctrl+Y")
    assert drawn(studio) == "3334"


def test_par_can_be_hidden(studio):
    play(studio, puzzle(LESSON))
    assert "Par 4" in studio.texts()
    studio.window.profile.settings.set(SHOW_PAR, False)
    assert "Par" not in studio.texts()


def test_a_hint_starts_from_the_panels_par_and_tells_it_any_news(studio, monkeypatch):
    document = play(studio, random_puzzle(20))
    best = document.level.result
    monkeypatch.setattr(game, "hint", partial(game.hint, time_limit=0))
    studio.key(document.puzzle.board.symbols[best.moves[0]], "H")
    studio.wait_idle()
    assert f"It keeps the best total: {len(best.moves)}." in studio.texts()
    document.level.result = Solution((*best.moves, 0), 3)
    studio.key("H")
    studio.wait_idle()
    assert f"Par {len(best.moves) - 1} to {len(best.moves)}" in studio.texts()


def test_a_hint_and_the_costs_belong_to_one_position(studio):
    play(studio, puzzle(LESSON))
    studio.key("H", "C")
    studio.wait_idle()
    assert "Play Color 3" in studio.texts()
    assert [swatch.note for swatch in studio.page.colors.swatches[:3]] == ["", "+1", "+0"]
    studio.key("3")
    assert "Play color" not in studio.texts()


def test_review_names_the_mistake_and_play_goes_on_from_before_it(studio):
    play(studio, puzzle(LESSON))
    studio.key("2", "1", "R")
    studio.wait_idle()
    assert "Color 2 lost one move. The marked move, Color 3, was better." in studio.texts()
    assert studio.page.move_list.swatches[0].note == "+1"
    studio.click_button("Go on from here")
    studio.key("3", "1", "2", "3")
    assert "Flooded in par" in studio.texts()


def test_solving_from_here_keeps_the_players_moves_and_is_not_par(studio):
    document = play(studio, puzzle(LESSON))
    studio.key("2")
    studio.click_button("Solve from here")
    studio.wait_idle()
    assert studio.page.move_list.swatches[0].text == "2"
    assert "5 moves" in studio.texts()
    assert len(document.level.result.moves) == 4


def test_a_limit_set_in_design_holds_in_the_game_under_way(studio):
    document = studio.open_puzzles([puzzle("1234")], Mode.PLAY)
    studio.wait_idle()
    studio.key("2", "Ctrl+1")
    studio.click_button("Move limit")
    studio.key("Ctrl+2")
    assert document.puzzle.limit == 3
    assert "Moves left\n2" in studio.texts()


def test_digits_play_colors_that_have_names(studio):
    board = replace(puzzle("123").board, symbols=("red", "green", "blue"))
    play(studio, FloodPuzzle(board))
    studio.key("2", "3")
    assert drawn(studio) == "blue" * 3


def test_all_36_colors_are_in_view_in_a_small_window(studio):
    studio.window.resize(1024, 640)
    studio.open_puzzles([random_puzzle(6, 36)] * 2, Mode.PLAY)
    for key, name in ("Ctrl+2", "colors"), ("Ctrl+1", "ink_list"):
        studio.key(key)
        studio.settle()
        view = getattr(studio.page, name)
        for row in 0, view.model().rowCount() - 1:
            assert view.viewport().rect().contains(view.visualRect(view.model().index(row, 0)))
