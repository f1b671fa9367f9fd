import random
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms, PngImagePlugin

from studio.files.errors import FormatError
from studio.files.picture import is_picture, read_picture
from studio.files.picture.decode import decode
from tests.files.picture.screenshots import COLORS, encode, plain_board, random_cells, same_areas

CELLS = random_cells(random.Random(1), 5, 8, 4)
BOARD = plain_board(CELLS, COLORS, 16)
KINDS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_file_is_known_and_read(kind):
    data = encode(BOARD, kind)
    assert is_picture(data)
    assert same_areas(read_picture(data).board.cells, CELLS)


@pytest.mark.parametrize("text", ["", "BMBM\nMBMB\nBBMM\n", "GIF89a is a title\n12\n21\n", "II*\n"])
def test_text_is_no_picture(text):
    for encoding in "utf-8", "utf-16", "utf-16-le":
        assert not is_picture(text.encode(encoding))


def test_knowing_a_picture_loads_nothing_heavy():
    code = (
        "import sys, studio.files.picture as p, studio.ui.export;"
        "assert p.is_picture(b'\\x89PNG');"
        "assert not {'PIL', 'PySide6', 'numba'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("kind", ["iTXt", "zTXt", "iCCP"])
def test_a_png_may_carry_long_notes(kind):
    notes, long = PngImagePlugin.PngInfo(), "x" * 1_200_000
    (notes.add_itxt if kind == "iTXt" else notes.add_text)("Comment", long, zip=True)
    options = {"icc_profile": long.encode()} if kind == "iCCP" else {"pnginfo": notes}
    data = encode(BOARD, **options)
    assert kind.encode() in data
    assert np.array_equal(decode(data).pixels, np.array(BOARD))


def test_a_turned_photo_is_read_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    data = encode(BOARD.rotate(90, expand=True), "JPEG", exif=exif, quality=90)
    assert same_areas(read_picture(data).board.cells, CELLS)


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "JPEG"])
@pytest.mark.parametrize("junk", [b"junk" * 9, b"II*\0\xff\xff", b"MM\0*\0\0\0\x08\xff" * 4])
def test_damaged_exif_data_is_ignored(kind, junk):
    data = encode(BOARD, kind, exif=b"Exif\0\0" + junk)
    assert same_areas(read_picture(data).board.cells, CELLS)


def display_p3():
    """The profile of sRGB with the published primaries of Display P3, padded as real ones are."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = (0.5151, 0.2412, -0.0011), (0.292, 0.6922, 0.0419), (0.1571, 0.0666, 0.7841)
    for tag, xyz in zip((b"rXYZ", b"gXYZ", b"bXYZ"), primaries, strict=True):
        (place,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, place + 8, *(round(65536 * part) for part in xyz))
    return bytes(profile) + random.Random(0).randbytes(3000)


@pytest.mark.parametrize(
    ("kind", "mode"), [("PNG", "RGB"), ("PNG", "RGBA"), ("PNG", "P"), ("TIFF", "RGB")]
)
def test_a_color_profile_gives_the_colors(kind, mode):
    image = plain_board(np.array([[0, 1]]), [(0x55, 0xAE, 0x58), (0xDA, 0x38, 0x32)], 1)
    image = image.convert(mode, palette=Image.Palette.ADAPTIVE)
    pixels = decode(encode(image, kind, icc_profile=display_p3())).pixels
    assert np.abs(pixels[0] - np.array([(0x22, 0xB1, 0x4C), (0xED, 0x1C, 0x24)])).max() <= 3


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_a_lack_of_memory_is_not_called_damage(kind):
    code = (
        "import resource, sys; from studio.files.picture.decode import decode;"
        "data = sys.stdin.buffer.read(); import PIL.Image; PIL.Image.init();"
        "used = int(open('/proc/self/statm').read().split()[0]) * resource.getpagesize();"
        "resource.setrlimit(resource.RLIMIT_AS, (used + 20_000_000,) * 2); decode(data)"
    )
    data = encode(Image.new("RGB", (3000, 3000)), kind, lossless=True, method=0)
    result = subprocess.run([sys.executable, "-c", code], input=data, capture_output=True)
    assert b"the memory ran out" in result.stderr.splitlines()[-1]


def test_sixteen_bit_gray_is_not_clipped_to_white():
    levels = (CELLS * 16000 + 4000).astype(np.uint16).repeat(16, 0).repeat(16, 1)
    assert same_areas(read_picture(encode(Image.fromarray(levels))).board.cells, CELLS)


def test_transparent_cells_are_holes_and_a_transparent_margin_is_nothing():
    image = Image.new("RGBA", (170, 130))
    image.paste(BOARD, (20, 25))
    image.paste((0, 0, 0, 0), (52, 41, 84, 57))
    board = read_picture(encode(image)).board
    assert np.argwhere(board.cells == -1).tolist() == [[1, 2], [1, 3]]
    assert board.shape == CELLS.shape


@pytest.mark.parametrize("side", [7072, 12_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    data = encode(BOARD)
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    data = data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    with pytest.raises(FormatError, match="more than 50 megapixels"):
        decode(data)


def test_a_large_picture_is_searched_at_a_smaller_size():
    data = encode(BOARD.resize((3200, 2000), Image.Resampling.NEAREST), "JPEG")
    assert decode(data).pixels.shape == (1000, 1600, 3)


@pytest.mark.parametrize("kind", KINDS)
def test_damage_raises_only_the_format_error(kind):
    data, rng = encode(BOARD, kind), random.Random(kind)
    with pytest.raises(FormatError, match="damaged or cut off"):
        decode(data[: len(data) // 2])
    for _ in range(40):
        broken = bytearray(data)
        for _ in range(3):
            broken[rng.randrange(min(len(data), 300))] = rng.randrange(256)
        try:
            assert decode(bytes(broken)).pixels.shape[2] == 3
        except FormatError as error:
            assert "picture" in str(error)
