import numpy as np

from studio.flood.board import FloodBoard, FloodPuzzle
from studio.flood.design.palette import READY_PALETTES, STANDARD_PALETTE, change_color
from studio.flood.ui.models import search
from studio.flood.ui.ways_in import blank_board
from tests.flood.solver.reference import random_board
from tests.flood.test_counting import every_best_solution, par_and_count

FORK = FloodPuzzle(FloodBoard(np.array([[1, 2, 0, 3]]), (0, 2)))


def test_design_counts_and_replay_steps_through_every_best_solution(studio):
    studio.open_puzzles([FORK])
    studio.wait_idle()
    assert "Best solutions\n3" in studio.texts()
    studio.page.par.links[4].linkActivated.emit("")
    studio.wait_idle()
    expected, seen = every_best_solution(FORK.board), []
    assert "Best solution 1 of 3" in studio.texts()
    for place in 2, 3, 1:
        studio.key("]")
        seen.append(studio.page.replay.timeline.moves)
        assert f"Best solution {place} of 3" in studio.texts()
    first = expected.index(seen[0])
    assert seen == expected[first:] + expected[:first]
    studio.key("[")
    assert studio.page.replay.timeline.moves == seen[1]


def test_a_count_that_runs_out_says_so_and_can_go_on(studio, monkeypatch):
    monkeypatch.setattr(search, "QUIET_COUNT_SECONDS", 0)
    studio.open_puzzles([FORK])
    studio.wait_idle()
    assert "The time ran out before the best solutions were counted." in studio.texts()
    studio.key("F5")
    studio.wait_idle()
    studio.click_button("Count")
    studio.wait_idle()
    assert " of 3" in studio.texts()


def test_the_target_follows_par_until_one_is_chosen(studio):
    document = studio.open_puzzles([FORK])
    studio.wait_idle()
    assert studio.page.tuning.target.value() == 3
    document.edit_board(FORK.board.with_cells(np.array([[2, 2, 0, 3]])), "")
    studio.wait_idle()
    assert studio.page.tuning.target.value() == 2
    studio.page.tuning.target.setValue(7)
    studio.key("Ctrl+Z")
    studio.wait_idle()
    assert studio.page.tuning.target.value() == 7


def test_tuning_to_one_best_solution(studio):
    board = random_board(0, 6, 6, 4)
    document = studio.open_puzzles([FloodPuzzle(board)])
    studio.page.tuning.goal.setCurrentText("One best solution")
    studio.click_button("Tune")
    studio.wait_idle()
    studio.wait_idle()
    assert par_and_count(document.puzzle.board) == (par_and_count(board)[0], 1)
    assert "1 best solution" in studio.texts()


def test_palettes_are_undo_steps_and_ones_own_serves_another_board(studio):
    document = studio.open_puzzles([FORK])
    studio.trigger("Earth")
    assert document.puzzle.board.palette == READY_PALETTES["Earth"]
    own = change_color(document.puzzle.board, 0, "#102030")
    document.edit_board(own, "")
    studio.trigger("Keep these colors as my palette")
    studio.key("Ctrl+Z", "Ctrl+Z")
    assert document.puzzle == FORK
    studio.open_puzzles([blank_board()])
    studio.settle()
    assert studio.document.puzzle.board.palette == STANDARD_PALETTE[:6]
    studio.trigger("My palette")
    assert studio.document.puzzle.board.palette == own.palette
