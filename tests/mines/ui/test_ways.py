"""Evil, No luck, the board of the day, tilings and the coach, in the window."""

from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QSpinBox

from studio.board.grid import cells_of
from studio.board.tilings import TILINGS
from studio.files.reading import read_bytes
from studio.files.writing import write_bytes
from studio.mines import faces
from studio.mines.board import HOLE, MineBoard, PositionPuzzle
from studio.mines.design import daily_board, verdict
from studio.mines.game_log import Aid
from studio.mines.logic import analyze, best_cell
from studio.mines.playthrough import Playthrough
from studio.mines.presets import BEGINNER, DAILY, Deal, levels_on
from studio.mines.quiz import Topic
from studio.mines.recording import Standing
from studio.mines.rules import Outcome, after_start
from studio.mines.ui.models.quiz import DrillSeries, drill_score
from studio.mines.ui.models.settings import DEAL
from studio.mines.ui.replay_panel import TIME_ROLE
from studio.mines.ui.ways_in import blank_position
from studio.ui.models.document import Mode
from studio.ui.models.settings import CLASSIC
from studio.ui.widgets.tiling_chooser import TilingChooser
from tests.mines.games import drawn, script
from tests.mines.ui.table import (
    ONE_TWO_ONE,
    ask,
    clear_board,
    faces_of,
    insist,
    lettered,
    open_board,
    session,
    state,
)


def choose(table, deal):
    table.window.profile.settings.set(DEAL, deal.value)
    table.wait_idle()


def win_by_hints(studio):
    while not state(studio).over:
        while "is safe" not in studio.page._lesson._headline.text():
            ask(studio, "H")
        studio.click(lettered(studio)["X"])
    assert state(studio).outcome is Outcome.WON


@pytest.mark.parametrize("tiling", list(TILINGS.values())[1:], ids=str)
def test_each_tiling_has_its_own_levels_and_records(table, tiling):
    table.page.findChild(TilingChooser).tiling = tiling
    level = next(iter(levels_on(tiling)))
    table.click((3, 3))
    table.restart()
    table.key("P")
    assert state(table).board.tiling is tiling and state(table).opened[3, 3]
    clear_board(table)
    log = session(table).statistics
    assert "New best time" in table.texts() and log.categories() == [(level, Deal.OPENING)]
    assert log.summary(level._replace(tiling=BEGINNER.tiling), Deal.OPENING).games == 0
    assert log.load(session(table).game.id)[0] == state(table).board
    assert "Guesses" in ask(table, "R") and table.scene.tiling is tiling


@pytest.mark.parametrize("tiling", [TILINGS["hexagon"], TILINGS["triangle"]], ids=str)
def test_a_picture_with_an_outline_is_made_fair_and_won_by_hints(studio, tiling):
    open_board(studio, MineBoard(np.zeros((6, 8), np.int8), tiling=tiling), Mode.DESIGN)
    for key, cells in ("4", [(0, 0), (0, 7), (5, 7)]), ("1", [(2, 3), (2, 4), (3, 3), (0, 1)]):
        studio.key(key)
        for cell in cells:
            studio.click(cell)
    ask(studio, "O")
    board = studio.document.puzzle.board
    assert board.cells[0, 0] == HOLE and board.total == 4 and "Fair" in ask(studio, "Left")
    studio.key("Ctrl+2")
    assert faces_of(studio)[0, 0] == faces.HOLE_FACE
    win_by_hints(studio)


def test_the_next_evil_board_is_dealt_ahead(table):
    table.key("2")
    choose(table, Deal.EVIL)
    first = state(table).board
    assert verdict(first).evil and session(table).game.ranked
    table.key("F2")
    assert state(table).board.start is not None and state(table).board != first
    table.click(state(table).board.start)
    clear_board(table)
    assert "New best time" in table.texts()


def test_the_board_of_the_day_counts_once_and_its_result_spoils_nothing(table):
    ask(table, "5")
    assert state(table).board == daily_board(date.today()) and session(table).game.ranked
    table.restart()
    table.click(state(table).board.start)
    clear_board(table)
    table.click_button("Copy result")
    line = QApplication.clipboard().text()
    assert line.startswith(f"Puzzle Studio · Minesweeper · Board of the day · {date.today()} · Cl")
    assert "aided" not in line and session(table).statistics.summary(*DAILY).wins == 1
    ask(table, "F2")
    assert session(table).keeper.category == (BEGINNER, Deal.OPENING)
    ask(table, "5")
    assert Aid.SEEN in session(table).game.aids


def test_a_look_at_the_days_mines_is_remembered_before_any_click(table):
    ask(table, "5")
    insist(table, "Ctrl+1", "Ctrl+2")
    ask(table, "F2", "5")
    assert not session(table).game.ranked


def test_no_luck_is_won_by_logic_and_replays_as_it_was_played(table):
    choose(table, Deal.NO_LUCK)
    table.key("3")
    table.click((8, 8))
    dealt, seen = state(table).board, []
    while not state(table).over:
        seen.append(position := state(table).position)
        analysis = analyze(position)
        # The riskiest guess is as safe as any.
        risks = np.where(position.covered & ~analysis.mines, analysis.chances, -1)
        riskiest = position.geometry.cell(int(risks.argmax()))
        table.click(best_cell(analysis) if analysis.safe.any() else riskiest)
    assert state(table).outcome is Outcome.WON and state(table).board != dealt
    board, recording = session(table).statistics.load(session(table).game.id)
    again = Playthrough(board, recording)
    assert [again.state_after(move + 1).position for move in range(len(seen))] == seen
    assert recording.standing is Standing.NO_LUCK
    for suffix in "evf", "rawvf", "puzzle":
        data = write_bytes([table.page.puzzle_shown()], suffix)
        assert not read_bytes(data).puzzles[0].recording.standing.fair


def test_a_needless_guess_loses_a_game_of_no_luck_even_after_a_restart(table):
    choose(table, Deal.NO_LUCK)
    table.key("2")
    table.click((8, 8))
    table.restart()
    table.key("P")
    analysis = analyze(state(table).position)
    assert analysis.safe.any()
    table.click(cells_of(state(table).board.safe & (analysis.chances > 0))[0])
    assert "Lost: needless guess" in ask(table, "Left")


def test_a_missed_pattern_goes_from_review_and_statistics_to_a_drill(studio):
    open_board(studio, drawn("*.* ... ...", start=(2, 1)))
    studio.click((2, 1))
    studio.click((0, 0))
    ask(studio, "R")
    weak = studio.page.session.coach.value[0]
    assert (weak.met, weak.missed) == (1, 1)
    studio.click_button(f"Missed: {weak.topic.label}. Drill it")
    assert DrillSeries.of(studio.document).topic is weak.topic

    def drill(dialog):
        studio.wait_idle()
        assert "Needless losses\n1 of 1" in studio.texts() and "1 of 1 missed" in studio.texts()
        studio.click_button("Drill the weakest pattern", dialog)
        return False

    studio.answers.append(drill)
    studio.trigger("Minesweeper statistics")
    studio.wait_idle()
    assert len(studio.window.workspace.documents) == 3
    studio.click(cells_of(analyze(studio.document.puzzle.board).safe)[0])
    studio.wait_idle()
    studio.restart()
    assert drill_score(studio.window.profile.settings, weak.topic) == (1, 1)
    assert drill_score(studio.window.profile.settings, Topic.MIXED) == (0, 0)


def test_review_goes_to_the_longest_pauses_in_turn(studio):
    recording = script("open00 open02 open04 open06")
    times = zip(recording.events, (0, 300, 5300, 6300), strict=True)
    timed = replace(recording, events=tuple(event._replace(ms=ms) for event, ms in times))
    open_board(studio, drawn(".*.*.*."), Mode.REPLAY, timed)
    studio.wait_idle()
    steps = studio.page.list.model()
    assert [steps.index(row).data(TIME_ROLE) for row in range(4)] == [0, 300, 5000, 1000]
    for step in 2, 3, 1:
        studio.key("L")
        assert studio.page.replay.step == step


def test_a_safe_click_that_took_thought_is_shown_with_its_reason(studio):
    recording = script("open25 open01")
    times = zip(recording.events, (0, 4000), strict=True)
    timed = replace(recording, events=tuple(event._replace(ms=ms) for event, ms in times))
    open_board(studio, ONE_TWO_ONE, Mode.REPLAY, timed)
    studio.wait_idle()
    said = ask(studio, "L")
    assert "Proven safe" in said and "needs 1 mine" in said and lettered(studio)["X"] == (0, 1)


def test_no_luck_states_its_rule_before_the_game(table):
    table.window.profile.settings.set(DEAL, Deal.NO_LUCK.value)
    assert "A guess that has to be made is safe" in ask(table)


def test_another_look_does_not_pause_the_game(table):
    table.click((4, 4))
    table.window.profile.settings.set(CLASSIC, True)
    table.settle()
    assert session(table).play.under_way and not session(table).paused


def test_a_command_takes_the_keys_back_from_the_total(studio):
    studio.open_puzzles([blank_position()], Mode.PLAY)
    studio.page.findChild(QSpinBox).setFocus()
    studio.click_button("Must I guess?")
    assert studio.page.view.hasFocus()


@pytest.mark.parametrize("mode", [Mode.DESIGN, Mode.PLAY])
def test_solve_gives_a_hint_on_a_position(studio, mode):
    studio.open_puzzles([PositionPuzzle(after_start(ONE_TWO_ONE).position)], mode)
    assert "No need to guess" in ask(studio, "F5")
