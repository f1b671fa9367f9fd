"""A board from a picture of one. Pillow loads only when a picture is read."""

import re
from typing import TYPE_CHECKING

from studio.base.jobs import UNWATCHED, Job
from studio.board.geometry import Tiling
from studio.board.puzzle import Puzzle
from studio.files.source import Source

if TYPE_CHECKING:
    from studio.files.picture.reading import Reading

# Long enough that no text begins so: "BM" alone may be a row of colors.
_SIGNATURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a.{0,8}[\0-\x08]|BM.{4}\0{4}|RIFF.{4}WEBP"
    rb"|II\*\0...\0|MM\0\*|\0\0\0.ftyp(?:avi[fs]|hei[cx]|mif1)",
    re.DOTALL,
)


def is_picture(data: bytes) -> bool:
    return _SIGNATURE.match(data) is not None


def read_puzzle(source: Source) -> list[Puzzle]:
    reading = read_picture(source.data, source.job, source.chosen_game, source.tiling)
    source.budget.boards(1, reading.doubtful.size)
    return [reading.puzzle(source)]


def read_picture(
    data: bytes, job: Job = UNWATCHED, game: str | None = None, tiling: Tiling | None = None
) -> "Reading":
    from studio.files.picture.decode import decode
    from studio.files.picture.reading import find_board

    return find_board(decode(data), game, job=job, tiling=tiling)
