"""Random Minesweeper boards and positions, written in random signs and layouts."""

from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

import numpy as np

from studio.mines.board import MineBoard
from tests.mines.logic.brute import spread

COVERED = [*"#?xXHU-_.■□*~", "⬛", "🟦", " "]
ZERO = [*"000._-/o ", "⬜"]
FLAG = [*"FfP!*@>", "🚩", "⚑"]
MINE = [*"*#MxXF@B9", "💣", "-1"]
SAFE = [*".-_oE0 ", "⬜"]
TOTALS = [
    "{}", "Mines: {}", "{} mines", "mines = {}", "Total mines: {}", "There are {} mines.",
    "# {} mines", "💣 {}", "Bombs {}", "雷数：{}", "共{}颗雷", "Number of mines: {}", "total: {}",
]  # fmt: skip
TITLES = ["", "", "", "Help, I am stuck", "# My game", "Game 12", "求助这个局面"]
FOOTERS = ["", "", "", "Made by Ann", "Thanks!", "What next?"]
# The text to the left of a row, between its cells, and to its right.
LAYOUTS = [
    ("", "", ""), ("", "", ""), ("", " ", ""), ("", " ", ""), ("", "  ", ""), ("", ",", ""),
    ("", "\t", ""), ("|", "|", "|"), ("| ", " | ", " |"), ("|", "", "|"), ("[", "][", "]"),
    ("│ ", " ", " │"), ("", ";", ""),
]  # fmt: skip


class Twin(NamedTuple):
    text: str
    # As in `helpers.picture`.
    picture: str
    is_position: bool
    total: int
    states_total: bool


def twin(random):
    while True:
        shape = random.randint(4, 12), random.randint(4, 14)
        draw = np.random.default_rng(random.getrandbits(32))
        board = MineBoard.from_mines(draw.random(shape) < random.uniform(0.1, 0.22))
        is_position = random.random() < 0.7
        made = (_position if is_position else _board)(random, board) if board.total > 1 else None
        if made:
            cells, picture = made
            states_total = is_position and random.random() < 0.6
            text = _written(random, cells, board.total if states_total else None)
            return Twin(text, picture, is_position, board.total, states_total)


def _position(random, board):
    zeros = [tuple(cell) for cell in np.argwhere(board.counts == 0).tolist()]
    opened = spread(board, np.zeros(board.shape, bool), random.sample(zeros, min(len(zeros), 2)))
    covered, zero, flag = signs = [random.choice(each) for each in (COVERED, ZERO, FLAG)]
    shown = (board.counts > 0) & opened
    if len(set(signs)) < 3 or shown.sum() < 6 or (~opened & ~board.mines).sum() < board.total:
        return None
    share = random.choice([0, 0.3])
    truth = [
        [
            str(count) if is_open else "F" if count < 0 and random.random() < share else "."
            for count, is_open in zip(*row, strict=True)
        ]
        for row in zip(board.counts.tolist(), opened.tolist(), strict=True)
    ]
    names = {".": covered, "0": zero, "F": flag}
    return [[names.get(cell, cell) for cell in row] for row in truth], _picture(truth)


def _board(random, board):
    mine, safe, numbered = random.choice(MINE), random.choice(SAFE), random.random() < 0.5
    if not numbered and (mine in ("9", "-1") or mine + safe in ("Bo", "B_")):
        return None
    cells = [
        [mine if count < 0 else str(count) if count and numbered else safe for count in row]
        for row in board.counts.tolist()
    ]
    return cells, _picture([["*" if mined else "." for mined in row] for row in board.mines])


def _picture(rows):
    return " / ".join(" ".join(row) for row in rows)


def _written(random, cells, total):
    signs = {cell for row in cells for cell in row}
    left, between, right = random.choice(LAYOUTS)
    if "-1" in signs or random.random() < 0.1:
        if random.random() < 0.5 or "-1" in signs:
            return _listed(cells, total)
        return _listed(["".join(row) for row in cells], total)
    # Bare spaces show a width only if something stands in the first and last columns.
    if " " in signs and not left and {row[0] for row in cells} == {" "}:
        left, right = "|", "|"
    lines = [left + between.join(row) + right for row in cells]
    if between in ("", " ", "  ", "|", " | ") and random.random() < 0.3:
        lines = _labeled(random, lines, len(cells[0]), len(left), len(between) + 1)
    elif left == "|" and random.random() < 0.5:
        rule = "+" + "-" * (len(lines[0]) - 2) + "+"
        lines = [rule, *lines, rule]
    above, below = [random.choice(TITLES)], [random.choice(FOOTERS)]
    if total is not None:
        wording = random.choice(TOTALS).format(total) + "\n" * (random.random() < 0.2)
        above, below = random.choice([([*above, wording], below), (above, [wording, *below])])
    end = random.choice(["\n", "\n", "\r\n"])
    return "\n".join([*filter(None, above), *lines, *filter(None, below), ""]).replace("\n", end)


def _listed(rows, total):
    text = repr(rows)
    return text if total is None else f'{{"mines": {total},\n"board": {text}}}'


def _labeled(random, lines, cols, margin, pitch):
    def labels(count):
        first = random.randint(0, 1)
        numbers = [str(first + n) for n in range(count)]
        return random.choice([numbers, numbers, ascii_uppercase[:count], ascii_lowercase[:count]])

    fence = random.choice([" ", " | ", ": "]) if not margin else " "
    header = "".join(label[-1].ljust(pitch) for label in labels(cols)).rstrip()
    rule = ["  " + "-" * (len(lines[0]) + 3)] * (random.random() < 0.3)
    rows = [
        f"{label:>2}{fence}{line}" for label, line in zip(labels(len(lines)), lines, strict=True)
    ]
    return [" " * (2 + len(fence) + margin) + header, *rule, *rows]
