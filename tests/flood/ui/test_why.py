"""Why, the overlays and Tune in the window, and both kinds of Flood-it on the shared pages."""

from dataclasses import replace

import numpy as np
import pytest

from studio.board.tilings import TILINGS
from studio.flood.board import FloodPuzzle
from studio.flood.design.palette import READY_PALETTES
from studio.flood.ui.models.series import FloodSeries, new_series, statistics_of
from studio.free.kind import FREE
from studio.ui.models.document import Mode
from studio.ui.models.settings import ANIMATION
from studio.ui.widgets.tiling_chooser import TilingChooser
from tests.flood.test_tuning import painting
from tests.flood.ui.boards import LESSON, drawn, puzzle


def opened(studio, *puzzles, mode=Mode.DESIGN):
    studio.window.profile.settings.set(ANIMATION, False)
    document = studio.open_puzzles(puzzles, mode)
    studio.wait_idle()
    return document


def press(studio, *keys):
    for key in keys:
        studio.key(key)
        studio.wait_idle()
        studio.wait_idle()


def test_why_marks_the_fork_and_takes_the_players_game(studio):
    opened(studio, puzzle(LESSON))
    press(studio, "Shift+Y")
    assert "Greedy play · 7 moves\n" in studio.texts() and "Best line · 4 moves" in studio.texts()
    assert "Color 2 takes 2 cells now, but" in studio.texts()
    assert "The best line takes 1 cell with Color 3" in studio.texts()
    assert list(studio.scene.pins.values()) == ["1"] and studio.scene.marked.sum() == 2
    press(studio, "Ctrl+2", "3", "2", "R", "Y")
    assert "Your game, ended at its best · 5 moves" in studio.texts()
    assert "The lines part at move 2" in studio.texts() and studio.page.replay.step == 1


def test_the_areas_that_force_par_are_lit(studio):
    opened(studio, puzzle("1234 1444"))
    press(studio, "Shift+O")
    assert np.argwhere(~studio.scene.dimmed).tolist() == [
        [0, 1],
        [0, 2],
        [0, 3],
        [1, 1],
        [1, 2],
        [1, 3],
    ]
    press(studio, "Shift+O")
    assert studio.scene.dimmed is None


def test_another_press_of_tune_gives_another_answer(studio):
    board = painting()
    document = opened(studio, FloodPuzzle(board))
    studio.page.tuning.target.setValue(4)
    press(studio, "T")
    first = document.puzzle.board
    press(studio, "T")
    assert board != first != document.puzzle.board and document.editor.before == board
    assert "Par 4\nProven" in studio.texts()


def test_a_palette_goes_to_the_whole_pack_in_one_step(studio):
    document = opened(studio, puzzle("12"), FREE.adopt(puzzle("123")))
    studio.trigger("Earth")
    studio.trigger("Use these colors for the whole pack")
    assert document.levels[1].puzzle.board.palette == READY_PALETTES["Earth"]
    studio.key("Ctrl+Z")
    assert [bool(level.puzzle.board.palette) for level in document.levels] == [True, False]


def test_a_painting_changes_its_rules_and_is_won_anywhere(studio):
    document = opened(studio, puzzle("12321"))
    assert "Par 4" in studio.texts()
    studio.page.rules.activated.emit(1)
    press(studio, "O")
    assert "Par 2" in studio.texts() and document.puzzle.kind is FREE and studio.scene.pins
    press(studio, "Ctrl+2", "3")
    studio.click((0, 0))
    assert drawn(studio) == "32321"
    press(studio, "R")
    assert "1 mistake" in studio.texts() and studio.scene.pins[0, 0] == "✕"
    press(studio, "G", "2")
    studio.click((0, 2))
    press(studio, "H")
    (cell,) = studio.scene.pins
    studio.click(cell)
    assert "Flooded in par, with help" in studio.texts() and studio.scene.stars[0] == 2
    press(studio, "Ctrl+1", "Ctrl+Z")
    assert document.puzzle == puzzle("12321") and studio.page.rules.currentIndex() == 0


@pytest.mark.parametrize(("game", "tiling"), [("flood", "hexagon"), ("free-flood", "triangle")])
def test_each_kind_and_tiling_is_dealt_with_records_of_its_own(studio, game, tiling):
    profile = studio.window.profile
    studio.window.add_document(new_series(profile, game))
    squares = FloodSeries.of(studio.document).deal.preset
    studio.page.findChild(TilingChooser).tiling = TILINGS[tiling]
    studio.wait_idle()
    board, session = studio.document.puzzle.board, studio.page.game
    assert (board.tiling.name, studio.document.puzzle.game) == (tiling, game)
    for move in studio.document.level.result.moves:
        session.play(move)
    preset, log = FloodSeries.of(studio.document).deal.preset, statistics_of(profile)
    assert [entry.won for entry in log.history(preset)] == [True] and not log.history(squares)
    studio.restart()
    assert FloodSeries.of(studio.document).deal.preset == preset and studio.page.game.won


@pytest.mark.parametrize("edit", ["rules", "color"])
def test_an_edit_that_drops_the_target_color_says_so(studio, edit):
    free = FREE.adopt(puzzle("12321"))
    free = free.with_board(replace(free.board, target="2"))
    document = opened(studio, free)
    studio.key("2")
    if edit == "rules":
        studio.page.rules.activated.emit(0)
    else:
        studio.trigger("Remove this color")
    assert "no longer has a color to end in" in studio.banner
    studio.click_button("Undo", studio.window.banner)
    assert document.puzzle == free and not studio.banner


@pytest.mark.parametrize("keys", [("Shift+Y",), ("Ctrl+2", "2", "R")], ids=["why", "review"])
def test_a_replay_draws_no_keyboard_cursor(studio, keys):
    opened(studio, puzzle("1223 _111 1231 2321"))
    press(studio, *keys)
    studio.wait(lambda: not studio.view.motions._running)
    plain = studio.view.viewport().grab().toImage()
    press(studio, "Down")
    assert studio.view.cursor_shown and studio.view.viewport().grab().toImage() == plain
