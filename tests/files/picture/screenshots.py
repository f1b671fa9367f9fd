"""Seeded imitations of other games' screenshots, drawn with none of the studio's code."""

import colorsys
import io
import random
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFont

STYLES = ("flat", "gaps", "lines", "outlines", "rounded", "discs", "bevel")
MARKS = ("none", "none", "digits", "dots", "start")
COLORS = [
    (220, 50, 50),
    (240, 200, 60),
    (60, 180, 90),
    (60, 90, 220),
    (130, 50, 160),
    (0, 200, 220),
]


@dataclass
class Screenshot:
    data: bytes
    cells: np.ndarray
    colors: list
    box: tuple
    about: str


def same_areas(first, second):
    """Whether two grids differ only in the names of their colors."""
    if first.shape != second.shape:
        return False
    pairs = set(zip(first.ravel().tolist(), second.ravel().tolist(), strict=True))
    return len(pairs) == len(np.unique(first)) == len(np.unique(second))


def encode(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **({"compress_level": 1} if kind == "PNG" else {}), **options)
    return file.getvalue()


def random_colors(rng, count, apart_from=()):
    colors = []
    while len(colors) < count:
        rgb = colorsys.hsv_to_rgb(rng.random(), rng.uniform(0.1, 1), rng.uniform(0.35, 1))
        color = tuple(round(255 * part) for part in rgb)
        if all(np.linalg.norm(np.subtract(color, other)) > 65 for other in (*colors, *apart_from)):
            colors.append(color)
    return colors


def random_cells(rng, rows, cols, colors, flooded=0.0):
    """With `flooded`, random moves are played until that share of the board is one area."""
    cells = np.array([[rng.randrange(colors) for _ in range(cols)] for _ in range(rows)])
    own = np.zeros((rows, cols), bool)
    own[0, 0] = True
    while own.mean() < flooded:
        cells[own] = color = rng.randrange(colors)
        size = 0
        while size != (size := own.sum()):
            wide = np.pad(own, 1)
            beside = wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:]
            own |= beside & (cells == color)
    return cells


def plain_board(cells, colors, pitch):
    pixels = np.array(colors, np.uint8)[cells]
    return Image.fromarray(pixels.repeat(pitch, axis=0).repeat(pitch, axis=1))


def screenshot(seed, *, style=None, marks=None, shape=None, colors=None, flooded=None, jpeg=None):
    rng = random.Random(seed)
    style, marks = style or rng.choice(STYLES), marks or rng.choice(MARKS)
    side = rng.choice((5, 6, 8, 10, 12, 14, 14, 18, 22, 26, 30))
    rows, cols = shape or (side if rng.random() < 0.6 else rng.randint(4, side + 4), side)
    count = colors or rng.choice((2, 3, 4, 5, 6, 6, 6, 8, 10, 12))
    flooded = rng.choice((0, 0, 0, 0.3, 0.6)) if flooded is None else flooded
    jpeg = rng.choice((0, 90, 75, 50)) if jpeg is None else jpeg
    back = rng.choice(((255, 255, 255), (18, 18, 18), (236, 232, 220), (40, 44, 70)))
    palette = random_colors(rng, count, [back])
    cells = random_cells(rng, rows, cols, count, flooded)
    while len(np.unique(cells)) < 2:
        cells = random_cells(rng, rows, cols, count, flooded)

    width, height = rng.choice(((720, 1440), (750, 1334), (1080, 2160), (1280, 900)))
    pitch = min(width * rng.choice((1, 0.96, 0.9, 0.75)) / cols, 0.58 * height / rows)
    left, top = (width - pitch * cols) / 2, height * rng.uniform(0.13, 0.2)
    box = (left, top, left + pitch * cols, top + pitch * rows)
    image = Image.new("RGB", (width, height), back)
    _draw_surroundings(image, rng, palette, box, back)
    _draw_cells(ImageDraw.Draw(image), rng, cells, palette, box, style, marks)

    scale = rng.choice((1, 1, rng.uniform(0.55, 0.9)))
    if scale != 1:
        image = image.resize(
            (round(width * scale), round(height * scale)), Image.Resampling.BICUBIC
        )
    data = encode(image, "JPEG", quality=jpeg) if jpeg else encode(image)
    about = (
        f"seed {seed}: {rows}x{cols}, {count} colors, {style}, {marks}, flooded {flooded}, "
        f"pitch {pitch * scale:.1f}, JPEG {jpeg}"
    )
    return Screenshot(data, cells, palette, tuple(side * scale for side in box), about)


def no_board(seed):
    rng = random.Random(seed)
    image = Image.new("RGB", (720, 1440), (250, 250, 250))
    _draw_surroundings(image, rng, random_colors(rng, 6), (40, 250, 680, 900), (250, 250, 250))
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(rng.randint(14, 40))
    for y in range(260, 880, round(font.size * 1.3)):
        draw.text((40, y), "".join(rng.choices("Flood the board in 25 moves", k=70)), "black", font)
    return encode(image, "JPEG", quality=80)


def cartoon(seed):
    """Flat shapes under a sky, with no board."""
    rng = random.Random(seed)
    image = Image.new("RGB", (1200, rng.choice((800, 1200))), random_colors(rng, 1)[0])
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, image.height * rng.uniform(0.5, 0.8), *image.size), random_colors(rng, 1)[0])
    for color in random_colors(rng, 6) * rng.randint(1, 4):
        x, y, w, h = (rng.uniform(*span) for span in [(0, 1000), (0, 800), (30, 400), (30, 400)])
        if rng.random() < 0.3:
            draw.polygon((x, y + h, x + w, y + h, x + w * rng.choice((0, 0.5)), y), color)
        else:
            rng.choice((draw.ellipse, draw.rectangle))((x, y, x + w, y + h), color)
    return encode(image.reduce(2), rng.choice(("PNG", "JPEG")))


def _draw_surroundings(image, rng, palette, box, back):
    draw, (width, height) = ImageDraw.Draw(image), image.size
    ink = "black" if sum(back) > 380 else "white"
    small, large = ImageFont.load_default(height // 60), ImageFont.load_default(height // 30)
    draw.rectangle((0, 0, width, height * 0.03), random_colors(rng, 1)[0])
    draw.text((20, 4), "9:41      LTE      87%", ink, small)
    draw.text((width / 2, height * 0.08), f"Moves {rng.randrange(20)} / 25", ink, large, "mm")
    step = min(width / (len(palette) + 0.5), height * 0.08)
    y = box[3] + height * rng.uniform(0.015, 0.05)
    button = rng.choice((draw.ellipse, draw.rectangle))
    for index, color in enumerate(palette):
        x = (width - step * len(palette)) / 2 + index * step
        button((x + step * 0.08, y, x + step * 0.92, y + step * 0.84), color)
    if rng.random() < 0.6:
        blobs = np.random.default_rng(rng.randrange(1000)).integers(0, 256, (5, 24, 3), np.uint8)
        advert = Image.fromarray(blobs).resize((width, height // 13), Image.Resampling.BICUBIC)
        image.paste(advert, (0, height - advert.height))
        draw.text((30, height - advert.height + 10), "INSTALL NOW! Free coins", "white", large)


def _draw_cells(draw, rng, cells, palette, box, style, marks):
    pitch = (box[2] - box[0]) / cells.shape[1]
    gap = pitch * rng.uniform(0.02, 0.08) if style in ("gaps", "rounded", "discs") else 0
    line = max(1, round(pitch * rng.uniform(0.02, 0.09)))
    font = ImageFont.load_default(pitch * rng.uniform(0.4, 0.65))
    borders = []
    for (row, col), value in np.ndenumerate(cells):
        x, y, color = box[0] + col * pitch, box[1] + row * pitch, palette[value]
        x0, y0 = round(x + gap), round(y + gap)
        x1, y1 = round(x + pitch - gap) - 1, round(y + pitch - gap) - 1
        if style == "discs":
            draw.ellipse((x0, y0, x1, y1), color)
        else:
            radius = pitch * 0.2 if style == "rounded" else 0
            draw.rounded_rectangle((x0, y0, x1, y1), radius, color)
        if style == "bevel":
            light, dark = tuple((c + 255) // 2 for c in color), tuple(c // 2 for c in color)
            draw.rectangle((x0, y0, x1, y1), outline=dark, width=line)
            draw.rectangle((x0, y0, x1, y0 + line - 1), light)
            draw.rectangle((x0, y0, x0 + line - 1, y1), light)
        if style == "lines" or (style == "outlines" and col and value != cells[row, col - 1]):
            borders.append((x0, y0, x0, y1))
        if style == "lines" or (style == "outlines" and row and value != cells[row - 1, col]):
            borders.append((x0, y0, x1, y0))
        x, y, ink = x + pitch / 2, y + pitch / 2, "black" if sum(color) > 330 else "white"
        if marks == "digits":
            draw.text((x, y), str((value + 1) % 10), ink, font, "mm")
        elif marks == "dots" and rng.random() < 0.2:
            draw.circle((x, y), pitch * 0.18, ink)
        elif marks == "start" and row == col == 0:
            draw.circle((x, y), pitch * 0.27, outline=ink, width=max(2, round(pitch * 0.08)))
    for border in borders:
        draw.line(border, "black", line)


def on_page(board, back="white", margins=(37, 83)):
    page = Image.new("RGB", (board.width + 2 * margins[0], board.height + 2 * margins[1]), back)
    page.paste(board, margins)
    return page
