"""Seeded Minesweeper screenshots in made-up skins, drawn with none of the studio's code."""

import colorsys
import random
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tests.files.picture.screenshots import encode

COVERED, FLAGGED, QUESTION = -1, -2, -3
STYLES = ("bevel", "lines", "gaps", "rounded", "checkers", "glossy", "tinted", "tiles", "merged")
STYLES += ("panels",)
SIZES = [(9, 9, 10), (8, 10, 10), (16, 16, 40), (14, 18, 40), (16, 30, 99), (20, 12, 45)]
CLASSIC = [(0, 0, 255), (0, 128, 0), (255, 0, 0), (0, 0, 128), (128, 0, 0), (0, 128, 128)]
CLASSIC += [(0, 0, 0), (90, 90, 90)]
# Cells are drawn this many times too large, for smooth edges.
FINE = 3


@dataclass
class Screenshot:
    data: bytes
    cells: np.ndarray
    total: int
    about: str


def around(mask):
    rows, cols = mask.shape
    wide = np.pad(mask, 1).astype(int)
    return sum(wide[r : r + rows, c : c + cols] for r in range(3) for c in range(3)) - mask


def game(seed, size, progress):
    """A game under way: an opening, then safe clicks and true flags at the frontier."""
    rng, (rows, cols, total) = np.random.default_rng(seed), size
    mines = (rng.permutation(rows * cols) < total).reshape(rows, cols)
    counts, opened = around(mines), np.zeros_like(mines)
    choices = ~mines & (counts == counts[~mines].min())
    while opened.sum() < max(progress * (~mines).sum(), 12):
        opened[tuple(rng.choice(np.argwhere(choices)))] = True
        while (more := (around(opened & (counts == 0)) > 0) & ~opened).any():
            opened |= more
        choices = ~mines & ~opened & (around(opened) > 0)
        if not choices.any():
            choices = ~mines & ~opened
    flags = mines & (around(opened) > 1) & (rng.random(mines.shape) < rng.choice([0, 0.4, 1]))
    return np.where(opened, counts, np.where(flags, FLAGGED, COVERED))


def mixed(color, other, share):
    return tuple(round(a + share * (b - a)) for a, b in zip(color, other, strict=True))


def luma(color):
    return np.dot(color, (0.3, 0.59, 0.11))


def some_color(rng, low, high, vivid=0.7):
    while True:
        rgb = colorsys.hsv_to_rgb(rng.random(), rng.uniform(0, vivid), rng.random())
        if low <= 255 * luma(rgb) <= high:
            return tuple(round(255 * part) for part in rgb)


class Skin:
    def __init__(self, rng, style, fonts):
        self.style, self.pitch = style, rng.choice((16, 18, 20, 24, 25, 30, 32, 40, 48))
        dark = rng.random() < 0.3
        self.open = some_color(rng, *((15, 60) if dark else (180, 250)), vivid=0.3)
        self.covered = self.open
        while np.linalg.norm(np.subtract(self.covered, self.open)) < 45:
            self.covered = some_color(rng, 50, 215)
        if style == "bevel" and rng.random() < 0.6:
            self.covered = self.open = mixed(self.open, (128, 128, 128), 0.25)
        far = (255, 255, 255) if dark else (0, 0, 0)
        self.line = mixed(self.open, far, rng.uniform(0.15, 0.5))
        self.page = rng.choice((self.line, some_color(rng, 0, 255), (255, 255, 255), (20, 20, 20)))
        if min(np.abs(np.subtract(self.page, [self.open, self.covered])).max(axis=1)) < 20:
            self.page = self.line
        if style in ("tiles", "merged") and rng.random() < 0.4:
            self.page = self.open
        self.inks = rng.choice(
            [
                [mixed(ink, far, 0.5 * dark) for ink in CLASSIC],
                [some_color(rng, *((140, 255) if dark else (0, 110)), vivid=1) for _ in CLASSIC],
                [mixed(far, self.open, 0.15)] * 8,
            ]
        )
        self.gap, self.bevel = rng.uniform(0.025, 0.07), rng.uniform(0.06, 0.13)
        face, size = rng.choice(fonts), self.pitch * FINE * rng.uniform(0.6, 0.88)
        self.font = ImageFont.truetype(face, size) if face else ImageFont.load_default(size)
        self.bold = 0 if face else round(size * rng.choice((0, 0.02, 0.04)))
        self.pole = (0, 0, 0) if luma(self.covered) > 110 else (240, 240, 240)
        self.cloth = rng.choice(((230, 20, 20), (230, 20, 20), (255, 140, 0), self.pole))
        if np.linalg.norm(np.subtract(self.cloth, self.covered)) < 110:
            self.cloth = self.pole
        self.flag = [rng.uniform(*span) for span in ((0.3, 0.42), (0.3, 0.42), (0.25, 0.38))]
        self.flag_kind = rng.choice(("left", "right", "square", "forked")), rng.random() < 0.5
        self.writes_zero = style in ("lines", "gaps") and rng.random() < 0.1

    def tile(self, value, odd):
        side, hidden = self.pitch * FINE, value < 0
        ground = self.covered if hidden else self.open
        if self.style == "checkers" or (self.style == "merged" and not hidden):
            ground = mixed(ground, (0, 0, 0) if luma(ground) > 110 else (255,) * 3, 0.06 * odd)
        if self.style == "tinted" and value > 0:
            ground = mixed(ground, CLASSIC[value % 3], 0.1 + 0.02 * value)
        image = Image.new("RGB", (side, side), ground)
        self._edges(image, ground, hidden)
        draw = ImageDraw.Draw(image)
        if value == FLAGGED:
            self._flag(draw, side)
        elif value == QUESTION or value >= 1 - self.writes_zero:
            text, ink = ("?", self.pole) if hidden else (str(value), self.inks[value - 1])
            left, top, right, bottom = self.font.getbbox(text)
            place = (side - left - right) / 2, (side - top - bottom) / 2
            draw.text(place, text, ink, self.font, stroke_width=self.bold)
        return image.reduce(FINE)

    def _edges(self, image, ground, hidden):
        draw, side = ImageDraw.Draw(image), image.width
        if self.style == "bevel" and hidden:
            draw.polygon((0, 0, side, 0, 0, side), mixed(ground, (255, 255, 255), 0.8))
            draw.polygon((side, side, side, 0, 0, side), mixed(ground, (0, 0, 0), 0.4))
            inset = round(self.bevel * self.pitch) * FINE
            draw.rectangle((inset, inset, side - inset - 1, side - inset - 1), ground)
        elif self.style in ("bevel", "lines", "glossy", "panels"):
            if self.style == "panels" and hidden:
                inner = np.multiply((0.24, 0.24, 0.78, 0.78), side).tolist()
                draw.rounded_rectangle(inner, side * self.bevel, mixed(ground, self.pole, 0.25))
            if self.style == "glossy" and hidden:
                for y in range(side):
                    draw.line((0, y, side, y), mixed(ground, (255, 255, 255), 0.3 - 0.3 * y / side))
            line = (20, 25, 40) if self.style == "glossy" else self.line
            width = FINE * (1 + self.pitch // 32)
            draw.rectangle((0, 0, side, width - 1), line)
            draw.rectangle((0, 0, width - 1, side), line)
        elif self.style in ("gaps", "rounded", "tinted") or (self.style == "tiles" and hidden):
            draw.rectangle((0, 0, side, side), self.open if self.style == "tiles" else self.page)
            gap, radius = self.gap * side, side * (0.2 if self.style == "rounded" else 0.04)
            draw.rounded_rectangle((gap, gap, side - gap - 1, side - gap - 1), radius, ground)

    def _flag(self, draw, side):
        (x, length, drop), (kind, has_foot) = self.flag, self.flag_kind
        x, length = (1 - x, -length) if kind == "left" else (x, length)
        tip, low = x + length, 0.22 + drop
        points = {
            "square": [(tip, 0.22), (tip, low)],
            "forked": [(tip, 0.22), (x + 0.7 * length, 0.22 + drop / 2), (tip, low)],
        }.get(kind, [(tip, 0.22 + drop / 2)])
        draw.line(np.multiply((x, 0.22, x, 0.78), side).tolist(), self.pole, round(side * 0.06))
        cloth = [(x, 0.22), *points, (x, low)]
        draw.polygon(np.multiply(cloth, side).ravel().tolist(), self.cloth)
        if has_foot:
            draw.rectangle(np.multiply((x - 0.16, 0.72, x + 0.16, 0.8), side).tolist(), self.pole)

    def board(self, cells):
        image = Image.new("RGB", (cells.shape[1] * self.pitch, cells.shape[0] * self.pitch))
        tiles = {(v, odd): self.tile(v, odd) for v in np.unique(cells).tolist() for odd in (0, 1)}
        for (row, col), value in np.ndenumerate(cells):
            image.paste(tiles[value, (row + col) % 2], (col * self.pitch, row * self.pitch))
        if self.style == "glossy":
            light = np.add.outer(*(np.linspace(0.5, 0.35, n) for n in image.size[::-1]))
            image = Image.fromarray((np.array(image) * light[..., None]).astype(np.uint8))
        return image


def skin(seed, style):
    return Skin(random.Random(seed), style, (None,))


def dotted(cells):
    """A skin with no digits: a number is as many dots."""
    image = Image.new("RGB", (24 * cells.shape[1], 24 * cells.shape[0]), (60, 60, 60))
    draw = ImageDraw.Draw(image)
    for (row, col), value in np.ndenumerate(cells):
        x, y = 24 * col, 24 * row
        draw.rectangle(
            (x + 1, y + 1, x + 22, y + 22), (130, 130, 130) if value < 0 else (20, 20, 20)
        )
        for turn in np.linspace(0, 2 * np.pi, max(value, 0), endpoint=False):
            middle = np.add(
                (x + 12, y + 12), 4.5 * (value > 1) * np.array([np.cos(turn), np.sin(turn)])
            )
            draw.circle(middle.tolist(), 3, mixed(CLASSIC[value - 1], (255, 255, 255), 0.4))
        if value == FLAGGED:
            draw.polygon(
                (x + 7, y + 5, x + 18, y + 9, x + 9, y + 13, x + 9, y + 19, x + 7, y + 19), "red"
            )
    return image


def in_window(board, skin, rng):
    """Counters, a title and a menu, and at times a desktop with text on it."""
    pitch = skin.pitch
    margin, head = round(pitch * rng.uniform(0.2, 2)), round(pitch * rng.uniform(2, 3)) + 44
    size = board.width + 2 * margin, board.height + head + round(pitch * rng.uniform(0.3, 2.5))
    window = Image.new("RGB", size, skin.page)
    window.paste(board, (margin, head))
    draw, font = ImageDraw.Draw(window), ImageFont.load_default(13)
    ink, y = "black" if luma(skin.page) > 120 else "white", (head + 44) / 2
    draw.rectangle((0, 0, size[0], 23), some_color(rng, 30, 120))
    draw.text((8, 4), "Minesweeper", "white", font)
    draw.text((8, 27), "Game    Options    Help", ink, font)
    boxed = rng.random() < 0.5
    for x in margin + pitch * 1.2, size[0] - margin - pitch * 1.2:
        if boxed:
            draw.rectangle((x - pitch * 1.2, y - pitch * 0.7, x + pitch * 1.2, y + pitch * 0.7), 0)
        digits = ImageFont.load_default(pitch * (1.2 if boxed else 0.8))
        draw.text((x, y), f"{rng.randrange(200):03}", "red" if boxed else ink, digits, "mm")
    draw.circle((size[0] / 2, y), pitch * 0.6, "yellow", "black")
    if rng.random() < 0.7:
        return window
    desktop = Image.new("RGB", (size[0] + 420, size[1] + 160), some_color(rng, 150, 255))
    for top in range(10, desktop.height, 19):
        words = "".join(rng.choices("Best times 0123456789 ", k=45))
        ImageDraw.Draw(desktop).text((10, top), words, "black", font)
    desktop.paste(window, (rng.randrange(200, 400), rng.randrange(150)))
    return desktop


def draw_pointer(image, x, y, size):
    arrow = [(0, 0), (0, 16), (4, 12), (7, 18), (9, 17), (7, 11), (12, 11)]
    points = [(x + a * size / 18, y + b * size / 18) for a, b in arrow]
    ImageDraw.Draw(image).polygon(points, "white", "black")


def screenshot(seed, *, style=None, size=None, progress=None, clean=False, fonts=(None,)):
    """The same seed with more `progress` is a later moment of the same game.

    A `clean` picture has no pointer, scaling or JPEG noise. None among `fonts` is Pillow's own.
    """
    rng = random.Random(seed)
    skin = Skin(rng, style or rng.choice(STYLES), fonts)
    size, usual = size or rng.choice(SIZES), rng.uniform(0.1, 0.85)
    cells = game(seed, size, progress or usual)
    marks = (cells == COVERED) & (np.random.default_rng(seed).random(cells.shape) < 0.04)
    image = skin.board(np.where(marks & (rng.random() < 0.2), QUESTION, cells))
    pointer = rng.random() < 0.25 and not clean
    if pointer:
        place = rng.uniform(0, image.width), rng.uniform(0, image.height)
        draw_pointer(image, *place, max(18, 0.6 * skin.pitch))
    if rng.random() < 0.85:
        image = in_window(image, skin, rng)
    scale = 1 if clean else rng.choice((1, 1, 1.25, rng.uniform(max(0.6, 14 / skin.pitch), 1.6)))
    method = rng.choice((Image.Resampling.BICUBIC, Image.Resampling.BILINEAR))
    stretch = 1 if clean or rng.random() < 0.9 else rng.uniform(1, 1.3)
    image = image.resize(
        (round(image.width * scale * stretch), round(image.height * scale)), method
    )
    jpeg = 0 if clean else rng.choice((0, 0, 0, 90, 75, 60))
    about = (
        f"seed {seed}: {size[0]}x{size[1]}, {skin.style}, pitch {skin.pitch * scale:.1f}, "
        f"JPEG {jpeg}{', pointer' * pointer}"
    )
    data = encode(image, "JPEG", quality=jpeg) if jpeg else encode(image)
    return Screenshot(data, cells, size[2], about)
