"""Redraws the pictures of the manual's page on patterns, each from the studio's own proof."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter

from studio.base.paths import resource
from studio.board.grid import spots_in
from studio.mines import faces
from studio.mines.board import COVERED, FLAGGED, Position
from studio.mines.logic.budget import Budget
from studio.mines.logic.clues import ClueReader
from studio.mines.logic.proof.prover import Prover
from studio.mines.logic.proof.rules import Facts
from studio.mines.logic.proof.showing import slides_of
from studio.mines.logic.survey import Survey
from studio.mines.ui.painting.scene import MineScene

CELL, GAP, WIDEST = 30, 16, 690
# A space is an open cell that is left out. The second item is the mines left.
PICTURES = {
    "1-1": (("....", "11  "), None),
    "1-2": (("......", "  12  "), None),
    "1-2-1": ((".....", " 121 "), None),
    "1-2-2-1": (("......", " 1221 "), None),
    "reduced": ((".....", " 231 ", " F   "), None),
    "what-if": (("....", ".31 ", ".1  ", ".   "), None),
    "counting": ((".....", "1...1"), 2),
}


def draw(rows, left):
    signs = np.array([list(row) for row in rows])
    values = {".": COVERED, "F": FLAGGED, " ": 0} | {str(n): n for n in range(9)}
    position, budget = Position(np.vectorize(values.get)(signs)), Budget(10**6)
    clues = ClueReader(position).read(np.char.isdigit(signs), signs == "F", budget)
    covered = frozenset(spots_in(signs == "."))
    facts = Facts(
        position.geometry, clues, position.cells.tobytes(), budget, left and (covered, left)
    )
    safe = Survey(clues, position.cols, budget).decided()[0] or covered.difference(
        *(c for c, _ in clues.values())
    )
    proof = Prover(facts).easiest(sorted(safe), left is None)
    slides = list(slides_of(proof, left or 0))
    width, height = position.cols * CELL + GAP, position.rows * CELL + GAP
    across = min(len(slides), WIDEST // width)
    size = across * width - GAP, -(-len(slides) // across) * height - GAP
    image = QImage(*size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        for index, slide in enumerate(slides):
            print(f"{slide.caption}: {slide.text}")
            painter.resetTransform()
            painter.translate(index % across * width, index // across * height)
            tiles = np.where(signs == " ", faces.HOLE_FACE, faces.position_tiles(position))
            MineScene(tiles, position.tiling, slide.notes).paint(painter, CELL)
    return image


if __name__ == "__main__":
    application = QGuiApplication(["", "-platform", "offscreen"])
    for name, (rows, left) in PICTURES.items():
        assert draw(rows, left).save(str(resource("manual", "patterns", f"{name}.png")))
