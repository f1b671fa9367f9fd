import random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from studio.base.jobs import Job, Stopped
from studio.files.errors import FormatError
from studio.files.picture import read_picture
from studio.files.picture.decode import decode
from studio.files.picture.frame import Crop, Frame
from studio.files.picture.reading import find_board
from studio.flood.design.palette import without_unused_colors
from studio.flood.files.picture import Correction, Role, read_flood
from tests.files import helpers
from tests.files.picture.screenshots import (
    COLORS,
    STYLES,
    encode,
    no_board,
    on_page,
    plain_board,
    random_cells,
    same_areas,
    screenshot,
)

CELLS = random_cells(random.Random(2), 7, 10, 5)
PAGE = on_page(plain_board(CELLS, COLORS, 24))
WHERE = Crop(37, 83, 37 + 240, 83 + 168)


def read_board(picture, crop, shape):
    return read_flood(picture, Frame.dividing(crop, shape))


def read(image):
    return read_picture(encode(image))


@pytest.mark.parametrize(("seed", "style"), list(enumerate(STYLES)))
def test_a_screenshot_gives_its_cells_colors_and_place(seed, style):
    shot = screenshot(seed, style=style)
    reading = read_picture(shot.data)
    board = reading.board
    assert same_areas(board.cells, shot.cells), shot.about
    looks = np.array([list(bytes.fromhex(name[1:])) for name in board.palette])
    assert np.abs(looks[board.cells] - np.array(shot.colors)[shot.cells]).max() < 16
    assert np.abs(np.subtract(reading.frame.crop, shot.box)).max() < 0.15 * reading.frame.rows.pitch
    assert board.start == (0, 0)


@pytest.mark.parametrize(
    "seed", [31, 194, 259, 110048, 420010], ids=["dots", "advert", "toolbars", "ripples", "text"]
)
def test_what_surrounds_or_marks_the_cells_is_not_taken_for_them(seed):
    shot = screenshot(seed)
    assert same_areas(read_picture(shot.data).board.cells, shot.cells), shot.about


def test_a_flood_that_fills_whole_rows_and_columns_belongs_to_the_board():
    cells = CELLS.copy()
    cells[:3] = cells[:, :4] = 0
    assert same_areas(read(on_page(plain_board(cells, COLORS, 24))).board.cells, cells)


@pytest.mark.parametrize("seed", [50005, 50147, 50037], ids=["columns", "a row", "no discs"])
def test_a_flood_of_discs_belongs_to_the_board_though_it_has_no_straight_edge(seed):
    shot = screenshot(seed)
    assert same_areas(read_picture(shot.data).board.cells, shot.cells), shot.about


def test_a_board_whose_walls_run_on_is_whole_or_warned_of():
    shot = screenshot(200198)
    reading = read_picture(shot.data)
    assert same_areas(reading.board.cells, shot.cells) or reading.frame.may_go_on


def test_cells_of_the_background_color_belong_to_the_board():
    page = on_page(plain_board(CELLS, [(255, 255, 255), *COLORS], 24))
    assert same_areas(read(page).board.cells, CELLS)


def test_cells_need_not_be_square():
    assert same_areas(read(PAGE.resize((700, 270))).board.cells, CELLS)


@pytest.mark.parametrize(
    "cells", [[[0, 1, 1, 2, 0]], [[0], [1]], [[0, 0, 0], [1, 1, 1], [2, 2, 2]]]
)
def test_boards_without_corners(cells):
    cells = np.array(cells)
    for image in plain_board(cells, COLORS, 30), on_page(plain_board(cells, COLORS, 30)):
        assert same_areas(read(image).board.cells, cells)


@pytest.mark.parametrize("pitch", [1, 3, 5])
def test_tiny_cells(pitch):
    assert same_areas(read(plain_board(CELLS, COLORS, pitch)).board.cells, CELLS)


def test_close_colors_stay_apart_in_a_clean_picture():
    page = on_page(plain_board(CELLS, [(200, 35, 35), *COLORS], 24))
    assert same_areas(read(page).board.cells, CELLS)


def test_the_only_round_mark_is_the_start():
    page = PAGE.copy()
    ImageDraw.Draw(page).circle((37 + 24 * 4.5, 83 + 24 * 3.5), 5, "white", "black", 2)
    reading = read(page)
    assert reading.board.start == (3, 4)
    assert "row 4, column 5" in helpers.read(encode(page)).notes[1]


def test_covered_and_shaded_cells_are_doubtful_and_no_others():
    page = PAGE.copy()
    page.paste((0, 0, 0), (37 + 48, 83 + 24, 37 + 60, 83 + 48))
    shade = tuple(round(0.85 * part) for part in COLORS[CELLS[5, 6]])
    page.paste(shade, (37 + 144, 83 + 120, 37 + 168, 83 + 144))
    reading = read(page)
    assert np.argwhere(reading.doubtful).tolist() == [[1, 2], [5, 6]]
    assert helpers.read(encode(page)).notes[-1] == (
        "2 cells are doubtful: row 2, column 3; row 6, column 7"
    )


@pytest.mark.parametrize(("toward", "share"), [(0, 0.15), (255, 0.3), (128, 0.3)])
def test_the_cell_under_the_pointer_keeps_its_color(toward, share):
    page = PAGE.copy()
    shade = tuple(round(part + share * (toward - part)) for part in COLORS[CELLS[5, 6]])
    page.paste(shade, (37 + 144, 83 + 120, 37 + 168, 83 + 144))
    reading = read(page)
    assert same_areas(reading.board.cells, CELLS)
    assert np.argwhere(reading.doubtful).tolist() == [[5, 6]]


def test_flat_cells_are_not_doubtful():
    cells = CELLS % 2
    cells[1, 1] = cells[5, 7] = 2
    cells[3, 4:6] = 3
    page = on_page(plain_board(cells, [*COLORS[:2], (190, 30, 30), COLORS[3]], 24))
    page.paste((0, 0, 0), (37 + 72, 83 + 72, 37 + 84, 83 + 96))
    a_little_off = WHERE._replace(left=WHERE.left + 5, right=WHERE.right + 5)
    for reading in read(page), read_board(decode(encode(page)), a_little_off, cells.shape):
        assert np.argwhere(reading.doubtful).tolist() == [[3, 3]]


@pytest.mark.parametrize(("down", "across"), [(1, 1), (-1, 1), (1, -1), (-1, -1)])
def test_the_flooded_corner_is_the_start(down, across):
    cells = CELLS.copy()
    cells[:4, :5] = 0
    reading = helpers.read(encode(on_page(plain_board(cells[::down, ::across], COLORS, 24))))
    row, col = 6 * (down < 0), 9 * (across < 0)
    assert reading.puzzles[0].board.start == (row, col)
    assert f"the start was taken to be row {row + 1}, column {col + 1}" in reading.notes


def test_a_banner_across_the_board_does_not_cut_it_short():
    cells = random_cells(random.Random(4), 12, 14, 5)
    page = on_page(plain_board(cells, COLORS, 20))
    page.paste((50, 50, 50), (37 + 47, 83 + 98, 37 + 252, 83 + 133))
    reading = read(page)
    assert reading.board.shape == cells.shape
    assert reading.doubtful[5:7, 2:13].all()
    assert same_areas(reading.board.cells[~reading.doubtful], cells[~reading.doubtful])


def test_a_board_that_the_picture_cuts_off_says_so():
    assert not read(PAGE).frame.may_go_on
    reading = read(PAGE.crop((0, 0, PAGE.width, 83 + 156)))
    assert same_areas(reading.board.cells, CELLS[:-1])
    assert "may have other rows or columns" in reading.warnings()[0]


def test_glossy_and_grainy_cells():
    board = np.array(plain_board(CELLS, COLORS, 24))
    gloss = board * np.tile(np.linspace(1, 0.7, 24), 7)[:, None, None]
    grain = np.array(PAGE) + np.random.default_rng(0).normal(0, 8, (PAGE.height, PAGE.width, 3))
    glossy, grainy = (Image.fromarray(p.clip(0, 255).astype(np.uint8)) for p in (gloss, grain))
    for image in on_page(glossy), grainy:
        assert same_areas(read(image).board.cells, CELLS)


def test_a_margin_that_the_frame_takes_in_is_doubtful():
    wider = WHERE._replace(left=WHERE.left - 24, right=WHERE.right + 24)
    reading = read_board(decode(encode(PAGE)), wider, (7, 12))
    assert reading.doubtful[:, [0, -1]].all() and not reading.doubtful[:, 1:-1].any()


def test_a_row_that_may_be_buttons_is_doubtful():
    cells = np.vstack([CELLS[:5, :5], np.arange(5)])
    assert read(on_page(plain_board(cells, COLORS, 24))).doubtful[-1].all()


def test_pictures_without_a_board_are_refused():
    noise = np.random.default_rng(0).integers(0, 256, (30, 30, 3), np.uint8)
    blobs = Image.fromarray(noise).resize((300, 300), Image.Resampling.BICUBIC)
    blanks = [Image.new("RGB", size, "red") for size in ((1, 1), (2, 90), (200, 200))]
    for data in no_board(10024), *map(encode, [blobs, Image.fromarray(noise), *blanks]):
        with pytest.raises(FormatError, match=r"no board was found"):
            read_picture(data)


@pytest.mark.parametrize("seed", [50006, 50010])
def test_lines_of_text_are_not_taken_for_minesweeper(seed):
    with pytest.raises(FormatError, match="no board was found"):
        read_picture(no_board(seed))


def test_a_few_panels_are_no_board_unless_the_game_is_given():
    panels = plain_board(np.array([[0, 0, 1, 1], [0, 2, 2, 1]] * 2), COLORS, 30)
    page = on_page(panels, margins=(250, 200))
    with pytest.raises(FormatError, match="no board was found"):
        read(page)
    assert read_picture(encode(page), game="flood").board.shape == (4, 4)


def test_a_crop_chooses_between_two_boards():
    other = random_cells(random.Random(3), 4, 5, 3)
    page = on_page(plain_board(CELLS, COLORS, 24), margins=(37, 130))
    page.paste(plain_board(other, COLORS, 19), (50, 20))
    picture = decode(encode(page))
    assert same_areas(find_board(picture).board.cells, CELLS)
    assert same_areas(find_board(picture, crop=Crop(30, 5, 190, 115)).board.cells, other)


def test_size_and_color_count_can_be_given():
    picture = decode(encode(PAGE))
    doubled = read_board(picture, WHERE, (14, 20)).board
    assert same_areas(doubled.cells, CELLS.repeat(2, 0).repeat(2, 1))
    assert read_flood(picture, Frame.dividing(WHERE, CELLS.shape), colors=3).board.colors == 3


def test_corrections_follow_their_cell_into_a_new_crop():
    picture = decode(encode(PAGE))
    first = read_board(picture, WHERE, (7, 10))
    look = first.board.palette[(first.board.cells[3, 3] + 1) % 5]
    fixes = [
        Correction(first.frame, cell, value)
        for cell, value in [
            ((3, 3), look),
            ((2, 5), Role.HOLE),
            ((4, 4), Role.START),
            ((0, 1), look),
        ]
    ]
    board = read_board(picture, WHERE._replace(top=83 + 24), (6, 10)).corrected(fixes).board
    assert (board.palette[board.cells[2, 3]], board.cells[1, 5], board.start) == (look, -1, (3, 4))
    halved = read_board(picture, WHERE, (14, 20))
    assert halved.corrected(fixes).board == halved.board


def test_a_color_that_was_corrected_away_is_dropped():
    board = read(PAGE).board
    fewer = without_unused_colors(board.with_cells(np.where(board.cells == 1, 3, board.cells)))
    assert fewer.palette == board.palette[:1] + board.palette[2:]
    assert (fewer.cells[board.cells == 1] == 2).all()


def test_a_search_can_be_stopped():
    job = Job()
    job.stop()
    with pytest.raises(Stopped):
        read_picture(encode(PAGE), job)
