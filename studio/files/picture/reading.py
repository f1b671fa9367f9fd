"""Chooses among the grids in a picture, and among the games, by one measure."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Protocol

from studio.base.errors import InputError
from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_count
from studio.board.geometry import SQUARES, Tiling
from studio.board.grid import Mask, cell_name, cells_of
from studio.board.kind import games, load
from studio.board.puzzle import Puzzle
from studio.board.tilings import TILINGS
from studio.files.errors import FormatError
from studio.files.picture.decode import Picture
from studio.files.picture.finder import best_block, frames
from studio.files.picture.frame import Crop, Frame, cut_out
from studio.files.picture.lattice import bare_frame
from studio.files.picture.mosaic import grain, is_paper, mosaic, spread
from studio.files.picture.pixels import Floats, Pixels
from studio.files.source import Source

# A search ends once it has a board, and the frames that it has read hold this many cells.
_MOST_TRIED = 2500
_MOST_NAMED = 20


@dataclass(frozen=True, eq=False)
class Reading(ABC):
    """What one game makes of the cells in a frame."""

    game: str
    frame: Frame
    doubtful: Mask
    # How far each cell speaks for this game: 1 for a sign that only this game explains, 0 for a
    # cell that any picture might have, and -1 for one that the game cannot explain.
    support: Floats

    @property
    def evidence(self) -> float:
        # A trace remains of what speaks for a game, which is enough if the user names it.
        return float(max(self.support.sum(), 0.01 * self.support.clip(0).sum()))

    def beats(self, other: "Reading") -> bool:
        """Compares evidence. Small cells lessen it, as they line up by chance, and so do doubts."""

        def weight(reading: Reading) -> float:
            evidence, frame = reading.evidence, reading.frame
            sure = evidence / (evidence + 5 * reading.doubtful.sum() * (self.game == other.game))
            return float(evidence * sure * frame.pitch.prod() ** 0.4)

        return weight(self) > 1.08 * weight(other)

    def warnings(self) -> list[str]:
        """Says what is unsure, for a user who is not shown the result."""
        notes = []
        if self.frame.may_go_on:
            notes.append(tr("the board's edge is doubtful: it may have other rows or columns"))
        if count := len(unsure := cells_of(self.doubtful)):
            named = [*map(cell_name, unsure[:_MOST_NAMED]), *["…"] * (count > _MOST_NAMED)]
            cells = tr("; ").join(named)
            text = tr_count(
                "{n} cell is doubtful: {cells}",
                "{n} cells are doubtful: {cells}",
                count,
                cells=cells,
            )
            notes.append(text)
        return notes

    @abstractmethod
    def puzzle(self, source: Source) -> Puzzle:
        """Returns the puzzle, and notes what was taken and what is unsure."""


class Memory(Protocol):
    """What the user corrected in an earlier picture."""

    def read_again(self, picture: Picture, job: Job) -> Reading | None:
        """Reads a later picture of the same game in the frame that the user laid."""


Reader = Callable[[Picture, Frame, Job], Reading]


def _readers(game: str | None) -> list[Reader]:
    names = (kind.picture_reader for name, kind in games().items() if game in (None, name))
    return list(map(load, dict.fromkeys(names)))


def find_board(
    picture: Picture,
    game: str | None = None,
    crop: Crop | None = None,
    job: Job = UNWATCHED,
    tiling: Tiling | None = None,
) -> Reading:
    """Returns the reading with most evidence, and refuses a picture with no more than chance."""
    labeled = picture.label and picture.label.frame
    if labeled and crop in (None, picture.whole) and tiling in (None, labeled.tiling):
        return read_frame(picture, labeled, game, job)
    pixels, left, top = cut_out(picture.pixels, crop or picture.whole)
    if tiling in (None, SQUARES) and (bare := bare_frame(pixels)):
        for found in _readings(picture, bare.moved(left, top), game, job):
            if found.support.mean() > 0.1 + 0.2 / bare.rows.pitch and not found.doubtful.any():
                return found
    best, tried = None, 0
    for frame in _frames(pixels, [tiling] if tiling else list(TILINGS.values()), job):
        cells = math.prod(frame.shape)
        # A grid that fills little of the picture had many places to turn up by chance.
        places = pixels[..., 0].size / (cells * frame.pitch.prod())
        chance = max(2 + 1.6 * math.log(places), 0)
        for found in _readings(picture, frame.moved(left, top), game, job):
            likely = found.evidence > 0 if game else found.support.sum() > chance
            if likely and (best is None or found.beats(best)):
                best = found
        # The next frame has the rows of which the first was unsure.
        waiting, tried = frame.may_go_on and not tried, tried + cells
        settled = best and (best.evidence > 6 + 10 * best.doubtful.sum() or tried > _MOST_TRIED)
        if settled and not waiting:
            break
    if best is None:
        if game:
            label = tr(games()[game].label)
            raise FormatError(tr("no {game} board was found in the picture").format(game=label))
        raise FormatError(tr("no board was found in the picture"))
    return _trimmed(picture, best, job) if best.frame.may_go_on else best


def _frames(pixels: Pixels, tilings: list[Tiling], job: Job) -> Iterator[Frame]:
    """Yields where the board may be, the likeliest first."""
    if found := mosaic(pixels, tilings, job):
        yield found
    for frame in frames(pixels, job) if SQUARES in tilings else ():
        # Creases may be too faint for either finder, but paper ends where its grain does.
        if not found and is_paper(grain(pixels, frame)):
            found, area = spread(pixels, frame, job)
            if found and area > 0.9 * frame.crop.size.prod():
                yield found
        yield frame


def read_frame(picture: Picture, frame: Frame, game: str | None, job: Job = UNWATCHED) -> Reading:
    """Reads a frame that the user laid, as the game that explains it best unless one is given."""
    found = max(_readings(picture, frame, game, job), key=lambda it: it.evidence, default=None)
    # If every game declines it, the first says why.
    return found or _readers(game)[0](picture, frame, job)


def _readings(picture: Picture, frame: Frame, game: str | None, job: Job) -> Iterator[Reading]:
    for reader in _readers(game):
        # The frame may have more cells than this game allows.
        with suppress(InputError):
            found = reader(picture, frame, job)
            # Several games may share a reader.
            yield replace(found, game=game or found.game)
            # No other game can do better.
            if found.support.mean() > 0.5:
                return


def _trimmed(picture: Picture, reading: Reading, job: Job) -> Reading:
    """Drops outer rows that the game cannot explain: counters or buttons, in step by chance."""
    # Of two blocks that the game explains about as well, the larger is the board.
    scores, frame = reading.support + 0.08, reading.frame
    rows, cols = best_block(scores, job)
    gain = scores[rows, cols].sum() - scores.sum()
    if gain <= 0 or min(scores[rows, cols].shape) < 4:
        return reading
    down, across = frame.rows.part(rows.start, rows.stop), frame.cols.part(cols.start, cols.stop)
    smaller = read_frame(picture, replace(frame, rows=down, cols=across), reading.game, job)
    return smaller if smaller.evidence > reading.evidence + gain / 2 else reading
