"""Verdicts that are easy to get wrong, as the window words and marks them."""

from studio.base.jobs import UNWATCHED
from studio.mines import faces
from studio.mines.board import MineBoard, MinePuzzle, PositionPuzzle
from studio.mines.logic import assume_total
from studio.mines.slides import Sign
from studio.ui.models.document import Mode
from tests.driver import RIGHT
from tests.mines.games import drawn
from tests.mines.logic.brute import cells_in, layouts
from tests.mines.ui.table import ask, faces_of, lettered, open_board

# Only the total tells that the two walled-in cells are safe.
_BOARD = drawn("******oo oooooooo oooooooo oooooooo oooooooo oooooooo ooooo*** ooooo*..")
ENDGAME = assume_total(_BOARD.position(_BOARD.clues))


def test_a_toss_that_nothing_can_resolve_is_forced_however_early(studio):
    open_board(studio, drawn("*.*oooo oo*oooo ooooooo ooooooo oooo*.*"))
    studio.click((0, 0))
    assert "Lost: forced guess" in ask(studio, "Left") and "had to come" in studio.texts()
    assert [cell for cell, note in studio.scene.notes.items() if note.tints] == [(0, 0), (0, 1)]


def test_a_chord_on_a_wrong_flag_names_the_flag(studio):
    open_board(studio, drawn("*.... .o... ....*"))
    studio.click((1, 2), RIGHT)
    studio.key("Left", "Space")
    text = ask(studio, "Left")
    assert "Lost: wrong flag" in text and "The chord trusted the flag on [Z]" in text
    assert lettered(studio) == {"Z": (1, 2), "A": (0, 0)}
    assert faces_of(studio)[1, 2] == faces.WRONG_FLAG and "1 clicks" not in text


def test_an_empty_level_has_one_verdict(studio):
    empty = MinePuzzle(MineBoard(drawn("... ...").cells))
    studio.open_puzzles([empty], Mode.DESIGN)
    studio.wait_idle()
    assert (
        empty.kind.rate(empty, 1, UNWATCHED).word == studio.page.headline.text() == "No start yet"
    )


def marked(studio):
    return {cell for cell, note in studio.scene.notes.items() if note.sign is Sign.IF_SAFE}


def test_cells_that_the_standard_total_decides_are_marked_and_explained(studio):
    studio.open_puzzles([PositionPuzzle(ENDGAME)])
    assert "Safe if there are 10 mines" in ask(studio, "Shift+C")
    assert marked(studio) == cells_in(ENDGAME.covered).difference(*layouts(ENDGAME)) != set()
    assert "[X] is safe if there are 10 mines" in ask(studio, "H")


def test_a_quiz_first_settles_the_total(studio):
    document = studio.open_puzzles([PositionPuzzle(ENDGAME)] * 2, Mode.PLAY)
    safe = min(cells_in(ENDGAME.covered).difference(*layouts(ENDGAME)))
    assert "First, the mine total" in ask(studio, "G")
    studio.click(safe)
    assert "First, the mine total" in ask(studio, "Left")
    studio.click_button("Not known")
    assert "Right:" not in ask(studio, "G")
    studio.click(safe)
    assert "Safe if there are 10 mines" in ask(studio, "Left")
    studio.click_button("10 mines, the standard")
    assert "No: [X] is safe" in ask(studio, "G")
    studio.click(safe)
    assert "Right: [X] is safe" in ask(studio, "Left") and not document.modified
