"""Turns an image file into upright sRGB pixels of a size that is quick to search."""

import io
import math
import struct
import warnings
from contextlib import closing, suppress
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image, ImageCms, ImageOps, PngImagePlugin

from studio.base.text import tr
from studio.board.grid import frozen
from studio.files.errors import FormatError
from studio.files.limits import MAX_PIXELS
from studio.files.picture.frame import KEYWORD, UNREADABLE, Crop, Label
from studio.files.picture.pixels import Pixels, Rgb

_WORKING_PIXELS = 3_200_000
_WORKING_SIDE = 4096
_BAND_PIXELS = 250_000
# Pillow takes a PNG for damaged if one note unpacks to over 1 MB. Its limit on all notes will do.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "AVIF")


@dataclass(frozen=True, eq=False)
class Picture:
    # Rows × columns × RGB. Every position in this package counts these pixels, not the file's.
    pixels: Pixels
    # The color that stands for transparency, where there is any.
    clear: Rgb | None = None
    label: Label | None = None
    # Where there is transparency, the pixels before they were laid on `clear`.
    rgba: Pixels | None = None

    @property
    def whole(self) -> Crop:
        return Crop(0, 0, *self.pixels.shape[1::-1])


def decode(data: bytes) -> Picture:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _load(data)
    except FormatError:
        raise
    except Exception as error:  # Pillow's decoders raise a dozen types on damaged input.
        raise FormatError(_cause(error, data)) from error


def _cause(error: Exception, data: bytes) -> str:
    if isinstance(error, Image.DecompressionBombError):
        return tr("the picture has more than {most} megapixels").format(most=MAX_PIXELS // 10**6)
    # WebP's decoder gives one error for damage and for a lack of memory.
    if isinstance(error, MemoryError) or (data[8:12] == b"WEBP" and not _has_room()):
        return tr("the memory ran out while the picture was read")
    if data[4:8] == b"ftyp":
        return tr("this kind of picture cannot be read; save it as PNG or JPEG")
    return tr("the picture is damaged or cut off")


def _has_room() -> bool:
    with suppress(MemoryError):
        np.empty(8 * MAX_PIXELS, np.uint8)
        return True
    return False


def _load(data: bytes) -> Picture:
    Image.init()
    image = Image.open(io.BytesIO(data), formats=[name for name in _FORMATS if name in Image.OPEN])
    if image.width * image.height > MAX_PIXELS:
        raise Image.DecompressionBombError
    # A JPEG can shrink while it is decoded, which saves most of the time and memory.
    factor = _reduction(image)
    image.draft(None, (max(image.width // factor, 1), max(image.height // factor, 1)))
    image.load()
    # Damaged EXIF data says nothing about the pixels.
    with suppress(SyntaxError, ValueError, TypeError, OSError, struct.error):
        ImageOps.exif_transpose(image, in_place=True)
    if (note := str(image.info.get(KEYWORD))) == UNREADABLE:
        raise FormatError(tr("the picture shows Minesweeper, which can be read only on squares"))
    label = Label.parse(note, image.size)
    with closing(image):
        small = _reduced(image, 1 if label else _reduction(image))
    return replace(_flatten(_in_srgb(small, image.info.get("icc_profile"))), label=label)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Converts to RGB or RGBA. A profile that is damaged, or for other channels, is ignored."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):
            source, target = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, source, target, outputMode=mode) or image
    return image if image.mode == mode else image.convert(mode)


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """Shrinks band by band, so that no second picture of full size is made."""
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if mode == "RGB" and image.mode in ("RGB", "L", "CMYK"):
        return image.reduce(factor)
    small = Image.new(mode, (-(-image.width // factor), -(-image.height // factor)))
    step = factor * (_BAND_PIXELS // (factor * image.width) + 1)
    for top in range(0, image.height, step):
        band = image.crop((0, top, image.width, min(top + step, image.height)))
        if band.mode.startswith("I;16"):
            band = Image.fromarray((np.asarray(band) >> 8).astype(np.uint8))
        small.paste(band.convert(mode).reduce(factor), (0, top // factor))
    return small


def _reduction(image: Image.Image) -> int:
    by_area = math.sqrt(image.width * image.height / _WORKING_PIXELS)
    return math.ceil(max(by_area, max(image.size) / _WORKING_SIDE))


def _flatten(image: Image.Image) -> Picture:
    pixels = np.asarray(image)
    if image.mode == "RGB" or pixels[..., 3].min() >= 128:
        return Picture(frozen(np.ascontiguousarray(pixels[..., :3])))
    clear = _unused_color(pixels)
    backdrop = Image.new("RGB", image.size, clear)
    backdrop.paste(image, mask=image)
    return Picture(frozen(np.array(backdrop)), clear, rgba=pixels)


def _unused_color(rgba: Pixels) -> Rgb:
    """Picks a gray if one is free, as the user sees it, or else a color far from all."""
    sample = rgba.reshape(-1, 4)[:: rgba.size // 40_000 + 1]
    used = sample[sample[:, 3] >= 128, :3].astype(np.float32)
    choices = [(128, 128, 128), (64, 64, 64), (192, 192, 192), (255, 0, 255), (0, 255, 255)]

    def room(color: Rgb) -> float:
        near = np.linalg.norm(used - color, axis=1)
        return min(float(np.quantile(near, 0.002)), 60.0) if near.size else 0.0

    return max(choices, key=room)
