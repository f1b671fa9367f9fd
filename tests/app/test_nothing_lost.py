"""Whatever the user makes is in the saved file, or is taken back by Undo."""

import random
from dataclasses import replace

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSpinBox

from studio.flood.ui.models.game import Game
from studio.mines.board import MinePuzzle
from studio.ui.models.document import Mode
from studio.ui.models.settings import LANGUAGE
from tests.driver import LEFT, RIGHT
from tests.files.helpers import read_file
from tests.flood.ui.boards import LESSON, puzzle
from tests.mines.games import drawn

UNFAIR = drawn("*.*.. ..*.. ***.. ..... .....", start=(4, 4))
TABS = {
    "dealt Flood-it": lambda studio: studio.key("Ctrl+Shift+G"),
    "dealt Minesweeper": lambda studio: studio.key("Ctrl+G"),
    "drills": lambda studio: studio.trigger("Minesweeper drills"),
    "samples": lambda studio: studio.trigger("Minesweeper samples"),
    "position": lambda studio: studio.trigger("Minesweeper position"),
    "mixed pack": lambda studio: studio.open_puzzles(
        [puzzle(LESSON), MinePuzzle(UNFAIR), MinePuzzle(replace(UNFAIR, pencil=True))]
    ),
}
KEYS = [*"123DXYZOVTKBH", "F2", "F3", "Ctrl+L", "Ctrl+D", "Ctrl+PgDown", "Ctrl+PgUp", "Esc"]


def content(document):
    return [level.puzzle for level in document.levels], document.details


def design(studio):
    """A counted game asks first."""
    studio.key("Ctrl+1")
    if studio.document.mode is not Mode.DESIGN:
        studio.document.show(Mode.DESIGN)
        studio.settle()


def type_into(studio, field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    studio.view.setFocus()


def act(studio, rng):
    document, chance, text = studio.document, rng.random(), f"text {rng.randrange(999)}"
    if chance < 0.2:
        design(studio) if rng.random() < 0.6 else studio.key(rng.choice(["Ctrl+2", "Ctrl+3"]))
    elif chance < 0.5:
        rows, cols = studio.view.board_model.shape
        studio.click((rng.randrange(rows), rng.randrange(cols)), rng.choice([LEFT, LEFT, RIGHT]))
    elif chance < 0.85 or document.mode is not Mode.DESIGN:
        studio.key(rng.choice(KEYS))
    elif chance < 0.95:
        name = rng.choice(["title", "note"])
        type_into(studio, getattr(studio.page, f"{name}_field"), text)
        assert getattr(document.puzzle, name) == text
    else:
        studio.answers.append(lambda dialog: QTest.keyClicks(dialog.author, text) or False)
        studio.key("Ctrl+I")
        assert document.details.author.count(text) == 1


@pytest.mark.parametrize("tab", TABS)
def test_every_edit_is_saved_or_undone(studio, tmp_path, tab):
    rng = random.Random(tab)
    TABS[tab](studio)
    studio.wait_idle()
    document = studio.document
    history, steps = document.history, {}
    for _ in range(70):
        before, index, own = content(document), history.index(), document.modified
        act(studio, rng)
        studio.wait_idle()
        if history.index() > index:
            steps[index] = before
        elif own and history.undoText() != "Typing":
            assert content(document) == before, "a level changed with no undo step"
        if document.mode is Mode.DESIGN:
            assert studio.page.shown_board == document.puzzle.board
    assert len(steps) > 3
    design(studio)
    studio.answers.append(path := tmp_path / "saved.puzzle")
    studio.key("Ctrl+S")
    saved, (puzzles, details) = read_file(path), content(document)
    assert [each.unsolved() for each in saved.puzzles] == [each.unsolved() for each in puzzles]
    assert saved.details == details
    while history.canUndo():
        history.undo()
        assert content(document) == steps.get(history.index(), content(document))


@pytest.mark.parametrize("deal", ["Ctrl+G", "Ctrl+Shift+G"])
def test_a_note_makes_a_dealt_board_the_users_own(studio, deal):
    studio.key(deal)
    studio.click((1, 1))
    design(studio)
    type_into(studio, studio.page.note_field, "Mine")
    kept = studio.document.puzzle
    studio.key("Ctrl+2", "F2")
    for col in range(9):
        studio.click((8, col))
    assert studio.document.puzzle == kept and kept.note == "Mine"


def test_typing_is_one_undo_step_and_a_number_needs_no_enter(studio):
    document = studio.open_puzzles([puzzle(LESSON, limit=5)])
    type_into(studio, studio.page.title_field, "A long title")
    assert (document.puzzle.title, document.history.count()) == ("A long title", 1)
    (box,) = (b for b in studio.page.findChildren(QSpinBox) if b.accessibleName() == "Move limit")
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, "12")
    studio.wait(lambda: document.puzzle.limit == 12, 5000)


def test_an_edit_that_drops_a_game_says_so_and_can_be_undone(studio):
    played = puzzle(LESSON, history=(2, 0), played=2)
    document = studio.open_puzzles([played])
    studio.key("X")
    assert "recorded game" in studio.banner
    studio.click_button("Undo", studio.window.banner)
    assert document.puzzle == played and not studio.banner


def test_levels_with_one_board_and_other_limits_keep_their_own_games(studio):
    document = studio.open_puzzles([puzzle(LESSON, limit=9), puzzle(LESSON, limit=8)], Mode.PLAY)
    studio.key("3", "1", "Ctrl+PgDown", "2", "Ctrl+PgUp")
    assert document.session(Game).state.moves == (2, 0)
    studio.key("Ctrl+PgDown")
    assert document.session(Game).state.moves == (1,)


def test_each_kind_remembers_its_own_paint(studio):
    document = studio.open_puzzles([puzzle(LESSON), MinePuzzle(drawn("... ..."))])
    studio.key("1", "Ctrl+PgDown")
    studio.click((0, 0))
    assert document.puzzle.board.total == 1
    studio.key("Ctrl+PgUp")
    assert document.editor.ink == 0


@pytest.mark.parametrize("key", ["Ctrl+Z", "Ctrl+PgUp"])
def test_a_banner_moves_nothing_and_goes_with_its_cause(studio, key):
    studio.open_puzzles([puzzle("12"), puzzle("21")])
    area = studio.window.area
    place = area.mapToGlobal(area.rect().topLeft()), area.size()
    QGuiApplication.clipboard().setText("_\t1\n2\t3\n")
    studio.key("Ctrl+Shift+V")
    assert studio.banner
    assert (area.mapToGlobal(area.rect().topLeft()), area.size()) == place
    studio.key(key)
    assert not studio.banner


def test_backspace_clears_a_selection(studio):
    document = studio.open_puzzles([puzzle("12 34")])
    studio.key("Ctrl+A", "Backspace")
    assert not document.puzzle.board.cells.any()


def test_the_studios_own_names_follow_the_language(studio):
    studio.key("Ctrl+G")
    studio.trigger("Flood-it samples")
    english = [*studio.window.workspace.names(), studio.document.puzzle.title]
    studio.window.profile.settings.set(LANGUAGE, "zh_CN")
    assert not any(name.isascii() for name in studio.window.workspace.names())
    assert not studio.document.puzzle.title.isascii()
    studio.window.profile.settings.set(LANGUAGE, "en")
    assert [*studio.window.workspace.names(), studio.document.puzzle.title] == english
