"""The ways in that the welcome page offers."""

from functools import partial

import numpy as np
from PySide6.QtGui import QIcon

from studio.app.opening import FLOOD_SAMPLES, MINES_SAMPLES, Opener
from studio.common.text import tr
from studio.flood.board import HOLE, FloodBoard
from studio.flood.generator import random_board
from studio.flood.rules import FloodState
from studio.models.board import Scene
from studio.models.document import Document, Mode
from studio.render.flood import FloodScene
from studio.views.flood.new_board import blank_puzzle
from studio.views.mines import screens as mines
from studio.views.page import Shell
from studio.views.thumbnails import picture_of
from studio.views.welcome import PICTURE_SIDE, Card, Welcome

_HEART = ("_00_00_", "0500000", "0000000", "0000000", "_00000_", "__000__", "___0___")
# A level that is large enough to be worth watching.
_SHOWPIECE = 19


def start_page(shell: Shell, opener: Opener) -> Welcome:
    def picture(scene: Scene) -> QIcon:
        return QIcon(picture_of(scene, PICTURE_SIDE, shell.area.devicePixelRatioF()))

    def paint() -> None:
        shell.add_document(Document(shell.profile, [blank_puzzle()]))

    board = random_board(6, 6, 6, np.random.default_rng(4))
    under_way = FloodState.after(board, (4, 5, 2, 1, 0, 3))
    heart = np.array([[HOLE if mark == "_" else int(mark) for mark in line] for line in _HEART])
    cards = [
        Card(tr("Play Minesweeper"), picture(mines.sample_scene()), lambda: mines.new_game(shell)),
        Card(
            tr("Play Flood-it"),
            picture(FloodScene(board)),
            lambda: opener.open_sample(FLOOD_SAMPLES),
        ),
        Card(
            tr("Watch a best solution"),
            picture(FloodScene(under_way.current, under_way.flooded, under_way.gain(2))),
            lambda: opener.open_sample(FLOOD_SAMPLES, Mode.REPLAY, _SHOWPIECE),
        ),
        Card(
            tr("Paint a puzzle"), picture(FloodScene(FloodBoard(heart, (1, 1)), canvas=True)), paint
        ),
    ]
    links = [
        (tr("Open a file…"), opener.choose_files),
        (tr("Minesweeper samples"), lambda: opener.open_sample(MINES_SAMPLES)),
        (tr("Paint a Minesweeper board"), lambda: mines.new_design(shell)),
    ]
    recent = [
        (path.name[:28].replace("&", "&&"), partial(opener.open_paths, [path]))
        for path in opener.recent.paths()[:4]
    ]
    return Welcome(cards, links, recent)
