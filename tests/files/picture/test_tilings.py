"""Boards of colored cells on every tiling, flat or on paper, and which game they are taken for."""

import io
import json

import numpy as np
import pytest
from PIL import Image

from studio.board.tilings import TILINGS
from studio.files.errors import FormatError
from studio.files.picture import read_picture
from studio.files.picture.decode import decode
from studio.files.picture.frame import Crop, Frame, Place
from studio.files.picture.reading import read_frame
from tests.files.helpers import read
from tests.files.picture import mosaics
from tests.files.picture.mosaics import same_board
from tests.files.picture.screenshots import cartoon, encode, on_page, same_areas

LEVELS = {"02": "Rings6", "05": "Wall6", "09": "Islands5", "11": "Corners6"}
LEVELS |= {"13": "Nuc6", "15": "Hatch6", "18": "Threegrid6", "19": "Bud5"}


@pytest.mark.parametrize("seed", [100, 101, 102])
@pytest.mark.parametrize("tiling", mosaics.TILINGS[1:])
def test_the_tiling_is_found_and_the_page_is_never_cells(tiling, seed):
    shot = mosaics.on_a_page(seed, tiling)
    board = read_picture(shot.data).board
    assert board.tiling.name == tiling
    assert same_areas(board.cells, shot.cells), shot.about


@pytest.mark.parametrize("seed", range(100, 105))
@pytest.mark.parametrize("tiling", ["square", "triangle-columns"])
def test_paper_is_free_flood_it_with_holes_and_without_its_bar(tiling, seed):
    shot = mosaics.on_paper(seed, tiling)
    (puzzle,) = read(shot.data).puzzles
    assert (puzzle.game, puzzle.board.tiling.name) == ("free-flood", tiling)
    assert same_board(puzzle.board.cells, shot.cells), shot.about


@pytest.mark.parametrize("seed", [110034, 202063])
def test_two_shades_of_paper_stay_two_colors(seed):
    shot = mosaics.on_paper(seed)
    assert same_board(read_picture(shot.data).board.cells, shot.cells)


@pytest.mark.parametrize(
    ("make", "seed"),
    [(mosaics.on_paper, 202016), (mosaics.on_paper, 202139), (mosaics.on_a_page, 202005)],
    ids=["shades far apart", "paper like the backdrop", "noise like grain"],
)
def test_a_wrong_cell_of_paper_is_doubtful(make, seed):
    shot = make(seed)
    reading = read_picture(shot.data)
    sure = ~reading.doubtful
    assert sure.mean() > 0.8 and same_areas(reading.board.cells[sure], shot.cells[sure])


@pytest.mark.parametrize("seed", [420023, 530033], ids=["no backdrop", "no bar"])
def test_a_color_without_noise_is_cells(seed):
    shot = mosaics.on_a_page(seed)
    assert same_board(read_picture(shot.data).board.cells, shot.cells)


def test_glare_makes_no_colors():
    shot = mosaics.on_paper(104, "square")
    pixels = np.asarray(Image.open(io.BytesIO(shot.data)))
    light = np.linspace(0.3, 0, len(pixels))[:, None, None]
    lit = Image.fromarray((pixels + light * (255 - pixels)).astype(np.uint8))
    assert same_board(read_picture(encode(lit)).board.cells, shot.cells)


@pytest.mark.parametrize("seed", [2023, 2056, 2057, 2070, 2081])
def test_glare_neither_splits_a_color_nor_joins_two(seed):
    shot = mosaics.in_glare(seed)
    assert same_board(read_picture(shot.data).board.cells, shot.cells), shot.about


@pytest.mark.parametrize("seed", [420027, 310036])
def test_the_backdrop_takes_no_grain_from_paper_of_its_color(seed):
    shot = mosaics.on_paper(seed)
    assert same_board(read_picture(shot.data).board.cells, shot.cells)


def test_two_shades_that_are_all_but_one_are_doubtful():
    shot = mosaics.on_paper(1000, "square")
    reading = read_picture(shot.data)
    assert reading.game == "free-flood"
    assert np.array_equal(reading.doubtful, np.isin(shot.cells, (2, 3)))


@pytest.mark.parametrize(
    ("make", "arguments"),
    [
        (mosaics.on_paper, (1020, "square")),
        (mosaics.on_paper, (1007, "square")),
        (mosaics.in_glare, (2029,)),
        (mosaics.on_paper, (3096,)),
        (mosaics.in_glare, (530002,)),
    ],
    ids=["a bar", "a bar under dark paper", "a shaded page", "lost grain", "few borders"],
)
def test_paper_ends_where_its_grain_does(make, arguments):
    shot = make(*arguments)
    assert same_board(read_picture(shot.data).board.cells, shot.cells), shot.about


def test_the_game_and_the_tiling_can_be_named():
    data = mosaics.on_a_page(100, "hexagon").data
    for game in "flood", "free-flood":
        (puzzle,) = read(data, game=game, tiling="hexagon").puzzles
        assert (puzzle.game, puzzle.board.tiling.name) == (game, "hexagon")
    with pytest.raises(FormatError, match="no Minesweeper board"):
        read(data, game="mines", tiling="hexagon")


@pytest.mark.parametrize("seed", range(6))
def test_a_drawing_is_no_screenshot(seed):
    with pytest.raises(FormatError, match="no board was found"):
        read_picture(cartoon(seed))


@pytest.mark.parametrize("tiling", TILINGS.values(), ids=str)
def test_a_cell_keeps_its_place_when_the_frame_is_snapped(tiling):
    frame = Frame.dividing(Crop(10, 20, 410, 420), (12, 12), tiling)
    for left, top in (10, 20), (47, 20), (10, 58), (80, 91):
        smaller = frame.snapped(Crop(left, top, 380, 420))
        cell = Place(frame, (7, 6)).cell_in(smaller)
        assert smaller.corners[cell] == pytest.approx(frame.corners[7, 6])
        assert smaller.inside.sum() < frame.inside.sum()


@pytest.mark.parametrize("tiling", TILINGS.values(), ids=str)
@pytest.mark.parametrize("crop", [Crop(0, 0, 60, 60), Crop(30, 30, 200, 90), Crop(5, 5, 300, 300)])
def test_any_frame_can_be_read_on_paper(tiling, crop):
    picture = decode(encode(Image.effect_noise((300, 300), 6)))
    frame = Frame.dividing(picture.whole, (7, 7), tiling).snapped(crop)
    assert read_frame(picture, frame, "free-flood").board.solid.any()


def level_cells(shared, name):
    for line in (shared / "free/levels.jsonl").read_text("utf-8").splitlines():
        if (level := json.loads(line))["name"].endswith(f"-{name}"):
            return np.array([[-1 if c == "_" else int(c) for c in row] for row in level["rows"]]).T
    raise KeyError(name)


@pytest.mark.parametrize("number", LEVELS)
def test_real_screenshots_of_kami_2(shared, number):
    (path,) = (shared / "free/screenshots").glob(f"set-{number}-*")
    expected = level_cells(shared, LEVELS[number])
    smaller = on_page(Image.open(path).resize((532, 946)), "black")
    for data in path.read_bytes(), encode(smaller, "JPEG", quality=80):
        cells = read(data).puzzles[0].board.cells
        assert any(same_board(cells[::a, ::b], expected) for a in (1, -1) for b in (1, -1))


@pytest.mark.parametrize(("number", "colors", "par"), [("01", 3, 10), ("03", 5, 12)])
def test_players_levels_can_be_done_in_the_games_count(shared, number, colors, par):
    path = shared / f"free/screenshots/user-generated-{number}-moves-{par}.jpg"
    (puzzle,) = read(path.read_bytes()).puzzles
    assert puzzle.board.colors == colors
    assert len(puzzle.kind.solve(puzzle, time_limit=5).moves) == par
