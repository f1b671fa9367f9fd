"""An image file to upright RGB pixels of a size that is quick to search."""

import io
import math
import warnings
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from studio.common.grid import frozen
from studio.common.text import tr
from studio.formats.errors import FormatError
from studio.formats.limits import MAX_PIXELS
from studio.formats.picture.label import KEYWORD, Label

_WORKING_PIXELS = 3_200_000
_WORKING_SIDE = 4096
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "AVIF")

Pixels = NDArray[np.uint8]
Rgb = tuple[int, int, int]


@dataclass(frozen=True, eq=False)
class Picture:
    # Rows × columns × RGB. Every position in this package counts these pixels, not the file's.
    pixels: Pixels
    # The color that stands for transparency, where there is any.
    clear: Rgb | None = None
    label: Label | None = None

    @property
    def height(self) -> int:
        return int(self.pixels.shape[0])

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])


def decode(data: bytes) -> Picture:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _load(data)
    except FormatError:
        raise
    except Image.DecompressionBombError:
        raise _too_large() from None
    except Exception as error:  # Pillow's decoders raise a dozen types on damaged input.
        if data[4:8] == b"ftyp":
            raise FormatError(
                tr("this kind of picture cannot be read; save it as PNG or JPEG")
            ) from error
        raise FormatError(tr("the picture is damaged or cut off")) from error


def _too_large() -> FormatError:
    return FormatError(
        tr("the picture has more than {most} megapixels").format(most=MAX_PIXELS // 10**6)
    )


def _load(data: bytes) -> Picture:
    Image.init()
    image = Image.open(io.BytesIO(data), formats=[name for name in _FORMATS if name in Image.OPEN])
    if image.width * image.height > MAX_PIXELS:
        raise _too_large()
    # A JPEG can shrink while it is decoded, which saves most of the time and memory.
    factor = _reduction(image)
    image.draft(None, (max(image.width // factor, 1), max(image.height // factor, 1)))
    ImageOps.exif_transpose(image, in_place=True)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    full: Image.Image = image
    if image.mode.startswith("I;16"):
        full = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if full.mode != mode:
        full = full.convert(mode)
    label = Label.parse(str(image.info.get(KEYWORD)), full.size)
    return replace(_flatten(full if label else full.reduce(_reduction(full))), label=label)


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
    return Picture(frozen(np.array(backdrop)), clear)


def _unused_color(rgba: Pixels) -> Rgb:
    """A gray if one is free, as the user sees it; else whatever is farthest from the picture."""
    sample = rgba.reshape(-1, 4)[:: rgba.size // 40_000 + 1]
    used = sample[sample[:, 3] >= 128, :3].astype(np.float32)
    choices = [(128, 128, 128), (64, 64, 64), (192, 192, 192), (255, 0, 255), (0, 255, 255)]

    def room(color: Rgb) -> float:
        near = np.linalg.norm(used - color, axis=1)
        return min(float(np.quantile(near, 0.002)), 60.0) if near.size else 0.0

    return max(choices, key=room)
