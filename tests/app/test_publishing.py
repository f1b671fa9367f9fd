"""A designer's last steps: details, overview, check and export."""

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from studio.board.puzzle import PackDetails
from studio.mines.board import MinePuzzle
from studio.ui.models.document import Mode
from studio.ui.models.settings import ANIMATION
from studio.ui.pack.check import CheckWindow
from studio.ui.widgets.controls import Text
from tests.flood.ui.boards import puzzle
from tests.mines.games import drawn


def mines(rows, start, title=""):
    return MinePuzzle(drawn(rows, start), title)


TOSS = mines("*. .. .. .. ..", (4, 0), "Toss")
HELPED = mines("*o .. .. .. ..", (4, 0), "Helped")


def titles(document):
    return [level.puzzle.title for level in document.levels]


def test_details_are_one_undo_step_and_the_note_shows_in_play(studio):
    document = studio.open_puzzles([puzzle("12", title=" a\xa0"), puzzle("123")])

    def fill_in(dialog):
        dialog.author.setText("Me")
        dialog.about.setPlainText("One\nTwo")
        return False

    studio.page.note_field.setPlainText("<b>First</b>")
    studio.answers.append(fill_in)
    studio.trigger("Pack details…")
    assert document.details == PackDetails("", "Me", "One\nTwo")
    assert titles(document) == [" a\xa0", ""]
    studio.key("Ctrl+2")
    assert "<b>First</b>" in studio.texts()
    studio.key("Ctrl+1", "Ctrl+Z")
    assert (document.details, document.puzzle.note) == (PackDetails(), "<b>First</b>")
    studio.key("Ctrl+Z")
    assert not document.modified and document.puzzle.note == ""


def test_numbered_titles_follow_their_levels(studio):
    names = ["Level 1", "Level 2", "Cat"]
    document = studio.open_puzzles([puzzle("12", title=name) for name in names])
    for action, expected in (
        ("Move level down", names),
        ("Move level down", ["Level 1", "Cat", "Level 3"]),
        ("Duplicate level", ["Level 1", "Cat", "Level 3", "Level 4"]),
    ):
        studio.trigger(action)
        assert titles(document) == expected
    studio.key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert titles(document) == names and document.row == 0


@pytest.mark.parametrize(
    ("numbers", "action", "expected"),
    [([21, 22], "Duplicate level", [21, 21, 22]), ([2, 4], "Move level down", [1, 2])],
)
def test_a_second_volume_keeps_its_numbers_and_gaps_do_not_last(studio, numbers, action, expected):
    document = studio.open_puzzles([puzzle("12", title=f"Level {n}") for n in numbers])
    studio.trigger(action)
    assert titles(document) == [f"Level {n}" for n in expected]


def test_each_game_is_sorted_by_itself(studio):
    easy = mines("*....", (0, 4), "Easy")
    document = studio.open_puzzles([puzzle("1234", title="3"), TOSS, puzzle("12", title="1"), easy])
    for action in "Sort by par", "Sort by difficulty":
        studio.trigger("Solve all")
        studio.wait_idle()
        studio.trigger(action)
        assert titles(document) == ["1", "3", "Easy", "Toss"]
        studio.key("Ctrl+Z")


@pytest.mark.parametrize("mode", [Mode.DESIGN, Mode.PLAY])
def test_solve_all_ends_with_a_summary(studio, mode):
    studio.open_puzzles([TOSS, puzzle("1234", limit=2), puzzle("12"), puzzle("1_2")], mode)
    studio.trigger("Solve all")
    studio.wait_idle()
    for words in "2 of 3, at 1–3 moves", "Limit below par: Level 2", "Cells cut off: Level 4":
        assert words in studio.banner
    assert ("Needs a guess: Level 1" in studio.banner) == (mode is Mode.DESIGN)
    studio.key("Ctrl+2")
    assert "guess" not in studio.banner


def test_the_overview_rates_only_what_is_in_view_and_goes_to_a_level(studio):
    document = studio.open_puzzles([TOSS, *[puzzle("123")] * 5000])

    def look(dialog):
        studio.wait(lambda: document.levels[1].rating)
        for key in Qt.Key.Key_End, Qt.Key.Key_Left, Qt.Key.Key_Return:
            QTest.keyClick(dialog.grid, key)
        assert dialog.result() == dialog.DialogCode.Accepted

    studio.answers.append(look)
    studio.trigger("Overview…")
    assert document.row == 4999 and document.levels[2500].rating is None
    assert [level.rating.word for level in document.levels[:2]] == ["Needs a guess", "Trivial"]


def test_the_check_goes_to_a_level_and_fixes_it_in_one_step(studio):
    document = studio.open_puzzles([puzzle("12", title="a"), puzzle("1234", limit=2), TOSS])
    studio.trigger("Check before publishing…")
    window = studio.window.findChild(CheckWindow)
    studio.wait(lambda: window.headline.text() == "2 faults · 1 warning")
    studio.click_item(window.table, 1)
    assert document.row == 2
    studio.click_button("Open cells", window)
    studio.wait(lambda: window.headline.text() == "1 fault · 1 warning")
    studio.click_item(window.table, 0)
    studio.click_button("Raise the limit to 3", window)
    studio.wait(lambda: window.headline.text() == "No faults found · 1 warning")
    assert (document.puzzle.limit, document.history.count()) == (3, 2)
    document.history.undo()
    studio.wait(lambda: window.headline.text() == "1 fault · 1 warning")
    document.show(Mode.PLAY)
    studio.settle()
    assert studio.window.findChild(CheckWindow) is None


def test_a_fix_leads_on_to_the_next_fault_and_a_blank_level_is_not_faultless(studio):
    document = studio.open_puzzles([puzzle("1234", limit=2), puzzle("11", title="a"), TOSS])
    studio.trigger("Check before publishing…")
    window = studio.window.findChild(CheckWindow)
    studio.wait(lambda: window.headline.text() == "2 faults · 2 warnings")
    studio.settle()
    studio.click_button("Raise the limit to 3", window)
    studio.wait(lambda: window.headline.text() == "1 fault · 2 warnings")
    studio.settle()
    assert document.row == 2
    studio.click_button("Open cells", window)
    studio.wait(lambda: window.headline.text() == "2 warnings", 10_000)


def exported(studio, name, path=None, **fields):
    """What the dialog says, and its preview."""
    seen = []

    def choose(dialog):
        folded = dialog.other_format.findData(name)
        dialog.other_format.setCurrentIndex(max(folded, 0))
        dialog.format.setCurrentIndex(dialog.format.findData(name if folded < 0 else ""))
        for field, value in fields.items():
            box = getattr(dialog, field)
            box.setChecked(value) if field == "solutions" else box.setCurrentIndex(
                box.findData(value)
            )
        studio.wait_idle()
        words = (label.text() for label in dialog.findChildren(Text) if label.isVisibleTo(dialog))
        seen.extend([" ".join(words), dialog.pane.preview])
        return path is not None

    studio.answers.extend([choose, path] if path else [choose])
    studio.trigger("Export…")
    return seen


def test_the_preview_is_what_is_written(studio, tmp_path):
    studio.open_puzzles([puzzle("1234", limit=2), HELPED, *[puzzle("12")] * 3])
    said, preview = exported(studio, "tatham", path := tmp_path / "out")
    assert preview.text == path.read_text()
    for text in said, studio.banner:
        assert "Level 1: The move limit is 2, but par is 3." in text
        assert "Level 2: The board is fair only with its open cells" in text
    for solutions, count in (True, 6), (False, 3):
        preview = exported(studio, "pdf", path, per_page=2, solutions=solutions)[1]
        assert len(preview.pages) == path.read_bytes().count(b"/Type /Page\n") == count
    preview = exported(studio, "png", path, cell=24)[1]
    assert (preview.caption, Image.open(path).size) == ("96 × 24 pixels", (96, 24))


@pytest.mark.parametrize("name", ["tatham", "pdf"])
def test_nothing_tells_a_player_whether_the_game_needs_a_guess(studio, name):
    seen = []
    for board in HELPED, mines("*. .. .. .. .o", (4, 0), "Unfair"):
        studio.open_puzzles([board], Mode.PLAY)
        said, preview = exported(studio, name)
        studio.trigger("Copy a link to Tatham's web version")
        seen.append((said, preview, studio.banner))
    assert seen[0] == seen[1] and not (preview.text or preview.pages)


def test_during_a_game_export_checks_all_the_other_boards(studio):
    studio.open_puzzles([HELPED, TOSS, HELPED], Mode.PLAY)
    said = exported(studio, "html")[0]
    assert "1 fault" in said and "Level 2: " in said and said.count("only in Design, so") == 2
    studio.open_puzzles([TOSS, puzzle("12", title="a")], Mode.PLAY)
    assert "fault" not in exported(studio, "html")[0]


def test_a_link_warns_as_an_export_does(studio):
    studio.open_puzzles([HELPED])
    studio.trigger("Copy a link to Tatham's web version")
    assert "as exported, it needs a guess" in studio.banner
    assert "mines.html#2x5" in QGuiApplication.clipboard().text()


def test_the_pages_export_shows_no_mines_and_warns_beforehand(studio):
    studio.open_puzzles([puzzle("1234", limit=2), mines("*...", None)], Mode.PLAY)
    said, preview = exported(studio, "html")
    assert "Level 1: The move limit is below par" in said
    assert not (preview.pages or preview.text) and "only in Design" in preview.caption


def test_a_level_of_any_kind_is_added_in_one_step(studio):
    document = studio.open_puzzles([puzzle("12")], Mode.PLAY)
    kinds = studio.action("Add level of a kind").menu().actions()
    for kind in reversed(kinds):
        kind.trigger()
        studio.settle()
    added = [level.puzzle for level in document.levels[1:]]
    assert [each.game for each in added] == ["mines", "mines", "free-flood", "flood"]
    assert [each.board.pencil for each in added[:2]] == [True, False]
    assert (document.mode, document.history.count()) == (Mode.DESIGN, 4)


@pytest.mark.parametrize(
    ("mode", "name", "told"),
    [(Mode.PLAY, "png", True), (Mode.PLAY, "pdf", False), (Mode.DESIGN, "png", False)],
)
def test_a_picture_of_the_screen_is_called_so(studio, mode, name, told):
    studio.open_puzzles([puzzle("123")], mode)
    assert ("as it is on screen" in exported(studio, name)[0]) == told


def test_a_picture_that_is_taken_while_a_move_spreads_shows_the_finished_move(studio):
    studio.open_puzzles([puzzle("1" + "2" * 9 + "3")], Mode.PLAY)
    studio.window.profile.settings.set(ANIMATION, True)
    studio.key("2")
    during = exported(studio, "png")[1]
    QTest.qWait(400)
    assert during == exported(studio, "png")[1]


@pytest.mark.parametrize("name", ["pdf", "csv"])
def test_export_opens_at_the_format_that_was_last_used(studio, tmp_path, name):
    def choose(dialog):
        dialog.format.setCurrentIndex(dialog.format.findData("pdf" if name == "pdf" else ""))
        dialog.other_format.setCurrentIndex(dialog.other_format.findData("csv"))
        dialog.accept()
        return True

    def look(dialog):
        shown.append(dialog.target().name)
        return False

    shown = []
    studio.open_puzzles([puzzle("12"), puzzle("123")])
    studio.answers.extend([look, choose, tmp_path / f"pack.{name}", look])
    for _ in range(3):
        studio.trigger("Export…")
    assert shown == ["html", name]
