"""Pictures that show no game become levels that look like them."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from studio.base.color import lab_of, look_of, rgb_of
from studio.base.errors import InputError
from studio.files.picture.decode import decode
from studio.files.picture.drawing import draw
from studio.files.picture.frame import Crop
from studio.flood.files.picture import drawn_board
from tests.files.picture.screenshots import encode

INKS = np.array([(0, 0, 0, 0), (30, 20, 30, 255), (225, 50, 50, 255), (160, 25, 45, 255)], np.uint8)


def sprite(seed, rows, cols):
    """Indexes into INKS, with ink along every side."""
    cells = np.random.default_rng(seed).integers(4, size=(rows, cols))
    cells[0, 1] = cells[-1, -1] = cells[-1, 0] = 1
    return cells


def drawn(image, **options):
    return draw(decode(encode(image)), **options)


def looks(board):
    return [[board.palette[c] if c >= 0 else None for c in row] for row in board.cells.tolist()]


def test_lab_has_the_published_values():
    found = lab_of(rgb_of(["#ffffff", "#000000", "#ff0000", "#0000ff", "#808080"]))
    known = [(100, 0, 0), (0, 0, 0), (53.24, 80.09, 67.2), (32.3, 79.19, -107.86), (53.59, 0, 0)]
    assert found == pytest.approx(np.array(known), abs=0.05)


@pytest.mark.parametrize("scale", [1, 2, 3, 7.3, 12.8])
@pytest.mark.parametrize("shape", [(16, 16), (9, 30), (40, 25)])
def test_pixel_art_comes_back_pixel_for_pixel(shape, scale):
    cells = sprite(1, *shape)
    size = round(shape[1] * scale), round(shape[0] * scale)
    image = Image.new("RGBA", (size[0] + 9, size[1] + 5))
    image.paste(Image.fromarray(INKS[cells]).resize(size, Image.Resampling.NEAREST), (4, 3))
    expected = [[look_of(INKS[c, :3]) if c else None for c in row] for row in cells]
    assert looks(drawn_board(drawn(image), 8)) == expected


def test_like_shades_merge_before_a_small_bright_detail_goes():
    pixels = np.zeros((20, 20, 3), np.uint8)
    pixels[:7], pixels[7:14], pixels[14:] = (40, 90, 200), (52, 108, 220), (240, 230, 200)
    pixels[3, 5] = pixels[3, 14] = (230, 20, 20)
    board = drawn_board(drawn(Image.fromarray(pixels)), 3)
    assert board.cells[0, 0] == board.cells[10, 0] != board.cells[19, 0]
    assert looks(board)[3][5] == "#e61414"


def test_smooth_edges_and_transparency_make_no_colors_of_their_own():
    large = Image.new("RGBA", (800, 800))
    ImageDraw.Draw(large).ellipse((0, 0, 799, 799), "#f0c020")
    ImageDraw.Draw(large).ellipse((230, 260, 530, 560), "#102040")
    board = drawn_board(drawn(large.reduce(4)), 6)
    assert (board.shape, board.palette) == ((24, 24), ("#102040", "#f0c020"))
    assert (board.cells < 0).mean() == pytest.approx(1 - np.pi / 4, abs=0.04)


@pytest.mark.parametrize("colors", [1, 2, 6, 36])
def test_a_photograph_gets_the_size_asked_for_and_only_its_own_colors(colors):
    coarse = np.random.default_rng(2).integers(256, size=(5, 7, 3), dtype=np.uint8)
    image = Image.fromarray(coarse).resize((350, 250), Image.Resampling.BICUBIC)
    board = drawn_board(drawn(image, shape=(20, 28)), colors)
    assert board.shape == (20, 28) and colors / 2 <= board.colors <= colors
    assert set(board.palette) <= set(map(look_of, np.unique(np.reshape(image, (-1, 3)), axis=0)))


def test_dark_cells_become_mines_and_transparent_ones_never_do():
    cells = sprite(3, 12, 12)
    inks = np.array([(0, 0, 0, 0), (20, 20, 60, 255), (250, 240, 200, 255), (70, 40, 40, 255)])
    drawing = drawn(Image.fromarray(inks.astype(np.uint8)[cells]))
    assert np.array_equal(drawing.dark_cells(drawing.middle_lightness()), cells % 2 == 1)
    assert np.array_equal(drawing.dark_cells(101), cells > 0)


def test_a_transparent_part_is_refused():
    image = Image.new("RGBA", (40, 40))
    assert drawn(image).is_blank
    image.putpixel((39, 39), (9, 9, 9, 255))
    with pytest.raises(InputError, match="transparent"):
        drawn_board(drawn(image, crop=Crop(0, 0, 20, 20)), 4)
