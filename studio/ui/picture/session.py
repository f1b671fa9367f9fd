"""What is being made of one picture: where its board lies, which game it is, or else a drawing."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from studio.base.jobs import Job
from studio.board.geometry import SQUARES, Tiling
from studio.board.grid import Shape
from studio.board.kind import games
from studio.files.errors import FormatError
from studio.files.picture.decode import Picture, decode
from studio.files.picture.drawing import Drawing, draw
from studio.files.picture.frame import Crop, Frame
from studio.files.picture.reading import Memory, Reading, find_board, read_frame
from studio.ui.task import Task

USUAL_SHAPE = (14, 14)


class Mode(NamedTuple):
    game: str
    drawn: bool


class _Found(NamedTuple):
    picture: Picture
    result: Reading | Drawing | None
    # Whether the frame is one that the user laid, on this picture or on an earlier one.
    laid: bool


class PictureSession(QObject):
    changed = Signal()
    # A search ended, so that the frame may be somewhere else.
    searched = Signal()

    def __init__(self, data: bytes, past: Sequence[Memory], parent: QObject) -> None:
        super().__init__(parent)
        self.picture: Picture | None = None
        self.frame: Frame | None = None
        self.result: Reading | Drawing | None = None
        self.mode = Mode(next(iter(games())), drawn=False)
        self.laid = False
        # Whether the drawing stands in for a board that was looked for.
        self.found_none = False
        self._past = tuple(past)
        self._chosen_game: str | None = None
        self._chosen_tiling: Tiling | None = None
        # Where the search under way looks.
        self._within: Crop | None = None
        self.task: Task[_Found] = Task(self, self._take, shows_error=True)
        self.task.start(lambda job: _Found(decode(data), None, laid=False))
        self.task.changed.connect(self._follow)

    def choose_game(self, game: str) -> None:
        self.mode = self.mode._replace(game=game)
        if self.mode.drawn:
            self.changed.emit()
            return
        self._chosen_game, self._chosen_tiling, self.result = game, None, None
        if self.laid and self.frame:
            self.lay(self.frame)
        else:
            self.search()

    def choose_tiling(self, tiling: Tiling) -> None:
        self._chosen_tiling = tiling
        self.search(self.frame.crop if self.frame and self.laid else None)

    def set_drawn(self, drawn: bool) -> None:
        self.mode, self.found_none = self.mode._replace(drawn=drawn), False
        self._chosen_tiling = None
        self.search()

    def search(self, crop: Crop | None = None) -> None:
        if (picture := self.picture) is None:
            return
        self._within, self.result, self.laid = crop or picture.whole, None, crop is not None
        if self.mode.drawn:
            self._draw(picture, crop, None)
        else:
            choices = self._chosen_game, crop, self._chosen_tiling, self.frame is None
            self.task.start(partial(_search, picture, self._past, *choices))

    def lay(self, frame: Frame) -> None:
        if (picture := self.picture) is None:
            return
        self._within, self.frame, self.laid = None, frame, True
        if self.mode.drawn:
            self._draw(picture, frame.crop, frame.shape)
        else:
            # Moving the frame of a board that was read must not change its game.
            game = self.mode.game if self.result else self._chosen_game
            read = partial(read_frame, picture, frame, game)
            self.task.start(lambda job: _Found(picture, read(job), laid=True))

    def _draw(self, picture: Picture, crop: Crop | None, shape: Shape | None) -> None:
        make = partial(draw, picture, crop, shape, self._chosen_tiling or SQUARES)
        self.task.start(lambda job: _Found(picture, make(), crop is not None))

    def _take(self, found: _Found) -> None:
        self.picture, self.result, self.laid = found
        if found.result is None:
            self.search()
            return
        self.frame = found.result.frame
        if isinstance(found.result, Reading):
            self.mode = Mode(found.result.game, drawn=False)
        elif not self.mode.drawn:
            self.mode, self.found_none = self.mode._replace(drawn=True), True

    def _follow(self) -> None:
        if self.task.error:
            self.result = None
            if self._within:
                # The user lays the frame, and starts from what was searched.
                shape = self.frame.shape if self.frame else USUAL_SHAPE
                self.frame = Frame.dividing(self._within, shape, self._chosen_tiling or SQUARES)
        self.changed.emit()
        if self._within and not self.task.busy:
            self._within = None
            self.searched.emit()


def _search(
    picture: Picture,
    past: Sequence[Memory],
    game: str | None,
    crop: Crop | None,
    tiling: Tiling | None,
    may_draw: bool,
    job: Job,
) -> _Found:
    for memory in reversed(past) if crop is None else ():
        if (again := memory.read_again(picture, job)) and game in (None, again.game):
            return _Found(picture, again, laid=True)
    try:
        reading = find_board(picture, game, crop, job, tiling)
    except FormatError:
        if not may_draw or (drawing := draw(picture)).is_blank:
            raise
        return _Found(picture, drawing, laid=False)
    # The inside of pixel art passes for a board that is cut off.
    if may_draw and reading.frame.may_go_on and (drawing := draw(picture)).exact:
        return _Found(picture, drawing, laid=False)
    return _Found(picture, reading, laid=crop is not None)
