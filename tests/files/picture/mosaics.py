"""Seeded screenshots of colored cells on any tiling, drawn with none of the studio's code."""

import io
import math
import random
from dataclasses import replace

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from tests.files.picture.screenshots import Screenshot, encode, random_colors, same_areas

TILINGS = ("square", "hexagon", "triangle", "hexagon-columns", "triangle-columns")
HOLE = -1


def polygon(tiling, row, col):
    """The corners of a cell whose width, or whose side if it is a triangle, is 1."""
    if tiling.endswith("-columns"):
        return polygon(tiling.removesuffix("-columns"), col, row)[:, ::-1]
    high = math.sqrt(3) / 2
    if tiling == "hexagon":
        turns = np.radians(np.arange(30, 390, 60))
        middle = col + 0.5 + row % 2 / 2, (row + 2 / 3) * high
        return np.column_stack([np.cos(turns), np.sin(turns)]) / math.sqrt(3) + middle
    if tiling == "triangle":
        tip, base = (row, row + 1) if (row + col) % 2 == 0 else (row + 1, row)
        return np.array([(col + 1, tip), (col + 2, base), (col, base)]) * (0.5, high)
    return np.array([(col, row), (col + 1, row), (col + 1, row + 1), (col, row + 1)], float)


def painting(rng, tiling, shape, values, patches):
    """Each cell has the value of the nearest of some random points."""
    middles = np.array([polygon(tiling, *cell).mean(axis=0) for cell in np.ndindex(shape)])
    points = middles[rng.sample(range(len(middles)), patches)]
    nearest = np.linalg.norm(middles[:, None] - points, axis=2).argmin(axis=1)
    return np.resize(values, patches)[nearest].reshape(shape)


def draw_cells(image, tiling, cells, fill, size, origin, shrink=1.0, outline=None):
    """Draws twice as large and reduces, for smooth edges."""
    large = image.resize((2 * image.width, 2 * image.height), Image.Resampling.NEAREST)
    draw = ImageDraw.Draw(large)
    for cell, value in np.ndenumerate(cells):
        corners = polygon(tiling, *cell)
        corners = corners.mean(axis=0) + shrink * (corners - corners.mean(axis=0))
        if value != HOLE:
            color = fill(value)
            points = (2 * (corners * size + origin) - 0.5).round().ravel().tolist()
            draw.polygon(points, color, outline and outline(color))
    return large.reduce(2)


def saved(rng, image, cells, colors, about):
    scale, jpeg = rng.choice((1, 1, rng.uniform(0.55, 1.6))), rng.choice((0, 90, 75, 60))
    image = image.resize([round(side * scale) for side in image.size], Image.Resampling.BICUBIC)
    data = encode(image, "JPEG", quality=jpeg) if jpeg else encode(image)
    return Screenshot(data, cells, colors, (), f"{about}, scale {scale:.2f}, JPEG {jpeg}")


def on_paper(seed, tiling="triangle-columns", cells=None):
    """Folded paper that fills the screen, over a pale gradient and above a bar of colors."""
    rng, noise = random.Random(seed), np.random.default_rng(seed)
    square = tiling == "square"
    shape, size, origin = ((16, 10), 66, (0, 0)) if square else ((29, 10), 76.2, (0, -38.1))
    width, height = 660, 1056 if square else 1067
    if cells is None:
        values = [*range(rng.randint(2, 6)), *[HOLE] * (not square and rng.random() < 0.4)]
        cells = painting(rng, tiling, shape, values, rng.choice((8, 15, 30, 60)))
    colors = random_colors(rng, cells.max() + 1)

    def folded(value):
        shade = rng.uniform(0.94, 1.03)
        return (*(min(round(part * shade), 255) for part in colors[value]), 255)

    def crease(color):
        return (*(round(0.95 * part) for part in color[:3]), 255)

    paper = draw_cells(
        Image.new("RGBA", (width, height)), tiling, cells, folded, size, origin, 1, crease
    )
    grain = Image.fromarray(noise.normal(128, 12, (height, width)).astype(np.uint8))
    light = np.asarray(grain.filter(ImageFilter.GaussianBlur(0.8))) / 128
    light = light * np.linspace(1.04, 0.94, height)[:, None]
    pixels = np.array(paper, float)
    pixels[..., :3] *= light[..., None]
    paper = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    pale = Image.fromarray(noise.integers(208, 244, (3, 2, 3), np.uint8))
    image = Image.new("RGB", (width, height + 110), (35, 25, 15))
    image.paste(pale.resize((width, height), Image.Resampling.BICUBIC))
    image.paste(paper, mask=paper)
    draw = ImageDraw.Draw(image)
    draw.text((15, height + 30), "<  7  O  ?", "white", ImageFont.load_default(48))
    for index, color in enumerate(colors):
        draw.rectangle((264 + index * 396 / len(colors), height, width, image.height), color)
    if framed := rng.random() < 0.4:
        margins = rng.choice((0, 30, 150, 400)), rng.choice((25, 90))
        size = width + 2 * margins[0], image.height + 2 * margins[1]
        page = Image.new("RGB", size, rng.choice(("white", "black", "#445566")))
        page.paste(image, margins)
        image = page
    return saved(rng, image, cells, colors, f"seed {seed}: {tiling} on paper, framed {framed}")


def in_glare(seed):
    """Paper under a white light that fades downward, sideways or from a spot."""
    rng = random.Random(seed)
    shot = on_paper(seed, rng.choice(("square", "triangle-columns")))
    pixels = np.asarray(Image.open(io.BytesIO(shot.data)))
    y, x = np.mgrid[0 : 1 : pixels.shape[0] * 1j, 0 : 1 : pixels.shape[1] * 1j]
    way, strength = rng.choice(("down", "down", "sideways", "spot")), rng.uniform(0.15, 0.35)
    spot = np.exp(-4 * ((x - rng.random()) ** 2 + (y - rng.random()) ** 2))
    light = strength * {"down": 1 - y, "sideways": x, "spot": spot}[way][..., None]
    lit = Image.fromarray((pixels + light * (255 - pixels)).astype(np.uint8))
    return replace(shot, data=encode(lit, "JPEG", quality=95), about=f"{shot.about}, glare {way}")


def on_a_page(seed, tiling=None):
    """Flat cells, with gaps, lines or neither, between a title and buttons."""
    rng = random.Random(seed)
    tiling = tiling or rng.choice(TILINGS[1:])
    shape, count = (rng.randint(7, 20), rng.randint(7, 20)), rng.randint(3, 7)
    back = rng.choice(((255, 255, 255), (18, 18, 18), (236, 232, 220), (40, 44, 70)))
    colors, style = random_colors(rng, count, [back]), rng.choice(("flat", "gaps", "lines"))
    cells = painting(rng, tiling, shape, range(count), math.prod(shape) // rng.choice((1, 1, 5)))
    extent = polygon(tiling, shape[0] - 1, shape[1] - 1).max(axis=0) + 0.5
    size = rng.uniform(450, 700) / extent.max()
    origin = rng.uniform(10, 200), rng.uniform(70, 120)
    width, height = (extent * size + np.multiply(origin, 2)).astype(int).tolist()
    image = draw_cells(
        Image.new("RGB", (width, height), back),
        *(tiling, cells, colors.__getitem__, size, origin),
        shrink=0.9 if style == "gaps" else 1,
        outline=(lambda _: "black") if style == "lines" else None,
    )
    draw = ImageDraw.Draw(image)
    draw.text((width / 2, 30), "Moves 3 / 25", "gray", ImageFont.load_default(28), "mm")
    for index, color in enumerate(colors):
        draw.circle((width / 2 + 46 * (index - count / 2), height - 30), 19, color)
    return saved(rng, image, cells, colors, f"seed {seed}: {tiling} {shape}, {style}")


def tight(cells):
    (top, left), (bottom, right) = np.argwhere(cells >= 0).min(0), np.argwhere(cells >= 0).max(0)
    return cells[top : bottom + 1, left : right + 1]


def same_board(first, second):
    first, second = tight(first), tight(second)
    return same_areas(first, second) and np.array_equal(first < 0, second < 0)
