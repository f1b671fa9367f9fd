"""A page that replays a list of moves."""

from dataclasses import replace

from studio.base.text import tr
from studio.flood.board import FloodPuzzle
from studio.flood.ui.common import board_details, color_swatches
from studio.flood.ui.models.par import flood_puzzle
from studio.flood.ui.scene import MoveTimeline
from studio.flood.ui.spread import Spread
from studio.ui.models.document import Document
from studio.ui.models.replay import Replay
from studio.ui.page import Shell
from studio.ui.replay import ReplayPage
from studio.ui.widgets.swatches import Swatch, SwatchList


class MovesPage(ReplayPage[MoveTimeline]):
    """A subclass adds its sections to the panel, then calls `show_moves`."""

    manual = "solving#Solve and replay"

    def __init__(
        self, shell: Shell, document: Document, replay: Replay[MoveTimeline], notes: bool
    ) -> None:
        super().__init__(shell, document, replay)
        self.spread = Spread(self)
        self.move_list = SwatchList(tr("Moves"), side=32, notes=notes)
        self.move_list.chosen.connect(self.choose_move)
        self.add_over_controls(self.move_list)
        replay.loaded.connect(self.show_moves)
        hint = tr("Space plays or pauses. Arrow keys step. Dots mark the next move's cells.")
        self.set_status(hint, board_details(replay.timeline.board))

    def swatches(self) -> list[Swatch]:
        return color_swatches(self.replay.timeline.board, self.replay.timeline.moves)

    def choose_move(self, index: int) -> None:
        self.replay.seek(index + 1)

    def show_moves(self) -> None:
        self.move_list.show_swatches(self.swatches())
        self.show_step()

    def show_step(self) -> None:
        timeline, step = self.replay.timeline, self.replay.step
        self.spread.show(timeline.state(step), timeline.gain_after(step), self.replay.speed)
        self.move_list.ring(step - 1, passed=step - 1)

    def puzzle_shown(self) -> FloodPuzzle:
        return replace(flood_puzzle(self.document), solution=self.replay.timeline.moves or None)

    def setting_changed(self, setting: object) -> None:
        self.spread.redraw()
