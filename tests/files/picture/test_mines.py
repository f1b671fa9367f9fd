import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

from studio.base.jobs import UNWATCHED
from studio.files.errors import FormatError
from studio.files.picture import read_picture
from studio.files.picture.decode import decode
from studio.files.picture.frame import Crop, Frame
from studio.files.picture.reading import find_board, read_frame
from studio.mines.files.picture.reading import MinesReading, PastGame, read_looks, recall
from tests.files.helpers import read
from tests.files.picture import screenshots as flood
from tests.files.picture.screenshots import encode, on_page
from tests.files.picture.skins import (
    COVERED,
    FLAGGED,
    STYLES,
    dotted,
    draw_pointer,
    game,
    screenshot,
    skin,
)

SIZE = (9, 11, 16)
CELLS = game(4, SIZE, 0.6)
SKIN = skin(1, "lines")
PITCH = SKIN.pitch


def page(cells=CELLS):
    return on_page(SKIN.board(cells), (90, 110, 140))


def taught(reading, *lessons):
    return read_looks(reading.looks, reading.frame, lessons, UNWATCHED)


def first(cells, value):
    return tuple(np.argwhere(cells == value)[0].tolist())


@pytest.mark.parametrize(("seed", "style"), list(enumerate(STYLES, 10)))
def test_every_style_is_read_cell_for_cell(seed, style):
    shot = screenshot(seed, style=style, size=(12, 14, 28))
    assert np.array_equal(read_picture(shot.data).cells, shot.cells), shot.about


@pytest.mark.parametrize("seed", [50129, 60015, 70068])
def test_covered_cells_with_a_pattern_do_not_make_it_flood_it(seed):
    shot = screenshot(seed)
    assert np.array_equal(read_picture(shot.data).cells, shot.cells), shot.about


def test_real_screenshots(shared):
    signs = {".": COVERED, "F": FLAGGED} | {str(n): n for n in range(9)}
    truths = sorted((shared / "mines/screenshots").glob("*.txt"))
    assert len(truths) >= 10
    for truth in truths:
        (path,) = truth.parent.glob(f"{truth.stem}.*g")
        expected = [[signs[sign] for sign in line] for line in truth.read_text().split()]
        assert read(path.read_bytes()).puzzles[0].board.cells.tolist() == expected, path.name


def test_no_real_picture_is_wrong_without_a_warning(shared):
    signs = {".": COVERED, "F": FLAGGED} | {str(n): n for n in range(9)}
    exact = 0
    for truth in sorted((shared / "pictures").glob("*.txt")):
        (path,) = set(truth.parent.glob(f"{truth.stem}.*")) - {truth}
        expected = np.array([[signs[sign] for sign in line] for line in truth.read_text().split()])
        reading = read_picture(path.read_bytes())
        if truth.stem.startswith("flood"):
            assert flood.same_areas(reading.board.cells, expected)
        elif reading.cells.shape == expected.shape:
            assert reading.doubtful[reading.cells != expected].all(), path.name
            exact += np.array_equal(reading.cells, expected)
        else:
            assert reading.frame.may_go_on, path.name
    assert exact >= 10
    with pytest.raises(FormatError, match="no board"):
        read_picture((shared / "faults/drawing-boat.png").read_bytes())


@pytest.mark.parametrize(
    ("name", "scale", "quality"),
    [("kmines-uk", 0.67, 90), ("arbiter-classic", 0.75, 80), ("pencil-site-zeros", 1.3, 70)],
    ids=["a border like a bevel", "bevels like zeros", "digits under a bar"],
)
def test_a_wrong_cell_of_a_degraded_picture_is_doubtful(shared, name, scale, quality):
    signs = {".": COVERED, "F": FLAGGED} | {str(n): n for n in range(9)}
    lines = (shared / f"pictures/{name}.txt").read_text().split()
    image = Image.open(shared / f"pictures/{name}.png").convert("RGB")
    image = image.resize([round(side * scale) for side in image.size])
    reading = read_picture(encode(image, "JPEG", quality=quality))
    assert reading.doubtful[reading.cells != [[signs[s] for s in line] for line in lines]].all()


@pytest.mark.parametrize("seed", range(6))
def test_written_zeros_and_few_numbers_on_a_dark_skin(seed):
    look = skin(seed, ("lines", "gaps")[seed % 2])
    look.open, look.covered, look.page, look.line = (35,) * 3, (85,) * 3, (5,) * 3, (5,) * 3
    look.inks, look.pole, look.writes_zero = [(150, 190, 240)] * 8, (240,) * 3, True
    few = np.full((9, 9), COVERED)
    few[4, 3:6] = 1, 2, 1
    for cells in game(seed, SIZE, 0.6), few:
        reading = read_picture(encode(on_page(look.board(cells), look.page)))
        assert np.array_equal(reading.cells, cells)


@pytest.mark.parametrize("seed", [1, 8, 14])
def test_cells_under_a_dark_bar_are_right_or_doubtful(seed):
    look, cells = skin(seed, "bevel"), game(seed, SIZE, 0.6)
    pixels = np.array(look.board(cells))
    pixels[-round(0.7 * look.pitch) :] //= 2
    reading = read_picture(encode(on_page(Image.fromarray(pixels), (90, 110, 140))))
    assert reading.doubtful[reading.cells != cells].all()


def test_a_bold_five_is_no_six_without_a_doubt():
    cells = game(13, SIZE, 0.6)
    reading = read_picture(encode(on_page(skin(13, "bevel").board(cells), (90, 110, 140))))
    assert cells[5, 1] == 5
    assert reading.doubtful[reading.cells != cells].all()


def test_a_picture_is_a_position_whose_total_is_assumed_unless_it_is_given():
    reading = read(encode(page()))
    position = reading.puzzles[0].board
    assert np.array_equal(position.cells, CELLS)
    assert position.total_assumed
    assert len(reading.notes) == 1
    assert "as Minesweeper, 9 × 11 cells" in reading.notes[0]
    given = read(encode(page()), mines=16).puzzles[0].board
    assert (given.total, given.total_assumed) == (16, False)


def test_the_game_can_be_chosen():
    assert read(encode(page()), game="flood").puzzles[0].game == "flood"
    with pytest.raises(FormatError, match="no Minesweeper board"):
        read(encode(flood.plain_board(CELLS % 5, flood.COLORS, 20)), game="mines")


@pytest.mark.parametrize("colors", [2, 3, 6])
def test_flood_it_with_digits_is_not_minesweeper(colors):
    shot = flood.screenshot(colors, marks="digits", colors=colors, shape=(8, 8))
    assert flood.same_areas(read_picture(shot.data).board.cells, shot.cells)


def test_a_flood_of_digits_is_not_taken_for_covered_cells():
    shot = flood.screenshot(20081)
    assert "2 colors, flat, digits, flooded" in shot.about
    assert flood.same_areas(read_picture(shot.data).board.cells, shot.cells)


def test_a_new_game_and_a_single_number():
    cells = np.full((9, 9), COVERED)
    for number in COVERED, 2:
        cells[4, 6] = number
        reading = read_picture(encode(page(cells)))
        assert np.array_equal(reading.cells, cells)
        assert not reading.doubtful.any()


def test_an_empty_table_is_no_board():
    with pytest.raises(FormatError, match="no board was found"):
        read_picture(encode(page(np.zeros((11, 7), int))))


@pytest.mark.parametrize("value", [COVERED, 0, 1])
def test_the_cell_under_the_pointer_is_read_and_named_as_doubtful(value):
    image, (row, col) = page(), first(CELLS, value)
    draw_pointer(image, 37 + (col + 0.5) * PITCH, 83 + (row + 0.3) * PITCH, 0.6 * PITCH)
    reading = read(encode(image))
    assert np.array_equal(reading.puzzles[0].board.cells, CELLS)
    assert reading.notes[-1] == f"1 cell is doubtful: row {row + 1}, column {col + 1}"


def test_the_pointer_on_a_proven_mine_is_no_flag_without_a_doubt():
    look = skin(14, "lines")
    image = look.board(CELLS)
    draw_pointer(image, 9.4 * look.pitch, 2.1 * look.pitch, 0.7 * look.pitch)
    reading = read_picture(encode(on_page(image, (90, 110, 140))))
    assert CELLS[2, 9] == COVERED
    assert reading.cells[2, 9] == COVERED or reading.doubtful[2, 9]
    assert not reading.doubtful[CELLS == FLAGGED].any()


def test_a_number_that_breaks_the_rules_is_doubtful():
    cells = np.zeros((8, 12), int)
    cells[:, 8:], cells[:, 7] = COVERED, [1, 2, 2, 2, 5, 2, 2, 1]
    reading = read_picture(encode(page(cells)))
    assert reading.doubtful[4, 7]
    assert not reading.doubtful[:, :7].any()


def test_a_board_that_is_cut_off_says_so():
    reading = read_picture(encode(page().crop((0, 0, page().width, 83 + round(8.55 * PITCH)))))
    assert np.array_equal(reading.cells, CELLS[:8])
    assert "edge is doubtful" in reading.warnings()[0]


def test_a_row_of_zeros_that_looks_like_the_page_comes_with_a_warning():
    shot = screenshot(7, style="tiles", size=(12, 14, 28))
    reading = read_picture(shot.data)
    assert not shot.cells[-1].any()
    # Nothing shows where the zeros end, and the page above the covered cells is no row.
    assert np.array_equal(reading.cells[:11], shot.cells[:11])
    assert not reading.cells[11:].any()
    assert reading.frame.may_go_on


def test_a_crop_chooses_between_two_boards():
    other, both = game(5, SIZE, 0.5), Image.new("RGB", (2 * page().width, page().height))
    both.paste(page())
    both.paste(page(other), (page().width, 0))
    right = Crop(page().width, 0, *both.size)
    assert np.array_equal(find_board(decode(encode(both)), crop=right).cells, other)


def test_too_many_cells_are_refused_before_they_are_read():
    with pytest.raises(FormatError, match="at most 10,000 cells"):
        read_frame(
            decode(encode(page())), Frame.dividing(Crop(0, 0, 200, 200), (101, 100)), "mines"
        )


@pytest.mark.parametrize("shape", [(1, 1), (1, 7), (2, 2), (30, 1)])
@pytest.mark.parametrize("crop", [Crop(0, 0, 1, 1), Crop(37, 83, 250, 200)])
def test_any_frame_can_be_read(shape, crop):
    reading = read_frame(decode(encode(page())), Frame.dividing(crop, shape), "mines")
    assert taught(reading, reading.lesson((0, 0), 8)).position().cells[0, 0] == 8


def test_a_lesson_renames_a_cluster_or_one_cell():
    reading, cell = read_picture(encode(page())), first(CELLS, FLAGGED)
    renamed = taught(reading, reading.lesson(cell, COVERED))
    assert np.array_equal(renamed.cells, np.where(CELLS == FLAGGED, COVERED, CELLS))
    alone = taught(reading, reading.lesson(cell, COVERED, alone=True))
    assert np.argwhere(alone.cells != CELLS).tolist() == [list(cell)]


def test_signs_that_are_no_digits_are_doubtful_until_taught_and_then_remembered():
    early, late, other = game(3, SIZE, 0.6), game(3, SIZE, 0.8), game(8, SIZE, 0.6)
    reading = read_picture(encode(dotted(early)), game="mines")
    assert reading.doubtful[early > 0].all()
    lessons = [reading.lesson(first(early, n), n) for n in np.unique(early[early > 0]).tolist()]
    past = [PastGame(taught(reading, *lessons), tuple(lessons), 16)]
    assert np.array_equal(past[0].reading.cells, early)
    for cells, total in (late, 16), (other, None):
        again = find_board(decode(encode(dotted(cells))))
        known, known_total = recall(past, again, UNWATCHED)
        seen = np.isin(cells, early)
        assert np.array_equal(taught(again, *known).cells[seen], cells[seen])
        assert known_total == total
    stranger = read_picture(screenshot(4, style="checkers", size=SIZE).data)
    assert recall(past, stranger, UNWATCHED) == ([], None)


def test_damaged_pixels_give_a_reading_or_the_format_error():
    """Damage to a file's bytes seldom gets past its decoder."""
    rng, kinds = np.random.default_rng(0), set()
    for _ in range(12):
        image = Image.open(io.BytesIO(encode(page())))
        for _ in range(rng.integers(1, 30)):
            corners = np.sort(rng.integers(0, image.width, 2)), rng.integers(0, image.height)
            box = corners[0][0], corners[1], corners[0][1], corners[1] + rng.integers(1, 25)
            ImageDraw.Draw(image).rectangle(box, tuple(rng.integers(0, 256, 3).tolist()))
        image = image.crop(
            (0, 0, *(min(int(rng.integers(1, 2 * side)), side) for side in image.size))
        )
        try:
            kinds.add(type(read_picture(encode(image), game=rng.choice(["mines", None]))))
        except FormatError:
            kinds.add(FormatError)
    assert kinds >= {MinesReading, FormatError}


@pytest.mark.parametrize("seed", [20126, 310174])
def test_a_board_that_goes_on_past_the_frame_is_whole_or_warned_of(seed):
    shot = screenshot(seed)
    reading = read_picture(shot.data)
    assert np.array_equal(reading.cells, shot.cells) or reading.frame.may_go_on


def test_the_pointer_is_no_flag_without_a_doubt():
    shot = screenshot(30006)
    reading = read_picture(shot.data)
    assert reading.doubtful[reading.cells != shot.cells].all()
