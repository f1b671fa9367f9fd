"""File > Export writes the game on show, and calls it fair only if it is."""

import time

import pytest

from studio.mines.board import MinePuzzle
from studio.mines.recording import Recording, Standing
from studio.ui.models.document import Mode
from tests.files.helpers import read_file
from tests.files.replays.peer import result
from tests.mines.ui.table import ONE_TWO_ONE, clear_board, open_board, session


@pytest.fixture
def export(studio, tmp_path):
    """Returns the game in the exported file, and what the dialog said."""

    def run(name="evf"):
        said = []

        def choose(dialog):
            dialog.format.setCurrentIndex(dialog.format.findData(name))
            studio.wait(dialog.confirm.isEnabled)
            said.append(dialog.warning.text())

        studio.answers.extend([choose, tmp_path / f"out.{name}"])
        studio.key("Ctrl+E")
        return read_file(tmp_path / f"out.{name}").puzzles[0], said[0]

    return run


def win(table):
    table.click((4, 4))
    clear_board(table)
    play = session(table).play
    return result(MinePuzzle(play.board, recording=play.recording))


def test_a_fair_game_from_play_replay_design_and_statistics(table, export):
    won, shown = win(table), []
    for mode in Mode.PLAY, Mode.REPLAY, Mode.DESIGN:
        table.document.show(mode)
        table.wait_idle()
        shown.append(export())
    table.restart()
    table.document.show(Mode.PLAY)
    shown.append(export("rawvf"))
    table.answers.append(lambda dialog: None)
    table.key("F4")
    table.wait_idle()
    assert table.document.puzzle.title.startswith("Beginner")
    for puzzle, said in [*shown, export()]:
        assert (result(puzzle), puzzle.recording.standing) == (won, Standing.FAIR_OPENING)
        assert "marked" not in said and not puzzle.recording.credit.converted
        assert puzzle.recording.credit.date == shown[0][0].recording.credit.date
    assert 0 < time.time() - puzzle.recording.credit.date.timestamp() < 600


def test_an_undo_makes_the_game_aided(table, export):
    win(table)
    table.key("Ctrl+Z")
    clear_board(table)
    puzzle, said = export()
    assert (result(puzzle)[1], puzzle.recording.standing) == ("won", Standing.AIDED)
    assert "aided" in said


def test_exporting_a_game_under_way_gives_its_mines_away(table, export):
    table.click((4, 4))
    assert result(export()[0])[1] == "playing"
    clear_board(table)
    assert export()[0].recording.standing is Standing.KNOWN_BOARD


def test_a_loaded_board_is_known_and_the_solver_is_aided(studio, export):
    open_board(studio, ONE_TWO_ONE)
    clear_board(studio)
    assert export()[0].recording.standing is Standing.KNOWN_BOARD
    studio.document.show(Mode.REPLAY, "solver")
    studio.wait_idle()
    puzzle, _ = export()
    assert (result(puzzle)[1], puzzle.recording.standing) == ("won", Standing.AIDED)
    assert result(puzzle)[2] > 0


def test_going_on_from_a_fair_recording_is_not_fair(table, export):
    win(table)
    play = session(table).play
    recording = Recording(play.recording.events, standing=Standing.FAIR)
    open_board(table, play.board, Mode.REPLAY, recording)
    table.wait_idle()
    assert export()[0].recording.standing is Standing.FAIR
    table.key("End", "G")
    clear_board(table)
    assert export()[0].recording.standing is Standing.AIDED


def test_replays_are_offered_only_for_a_game(table):
    def look(dialog):
        assert dialog.format.findData("evf") == -1 != dialog.other_format.findData("mbf")
        return False

    table.answers.append(look)
    table.key("Ctrl+E")
