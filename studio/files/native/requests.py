"""A Minesweeper position as one line of JSON, the way a bot sends it."""

import json

from studio.base.text import tr
from studio.board.grid import check_size
from studio.files.errors import FormatError
from studio.files.text.marks import POSITION_CELLS
from studio.mines.board import Position


def position_of_request(line: bytes, default_total: int | None = None) -> Position:
    """Takes {"rows": ["1..", "..."], "mines": 1}, and raises InputError for anything else."""
    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        request = None
    if not isinstance(request, dict):
        raise FormatError(tr("the line is not a JSON object"))
    rows, total = request.get("rows"), request.get("mines", default_total)
    if not (isinstance(rows, list) and set(map(type, rows)) == {str}):
        raise FormatError(tr('"rows" must be a list of strings'))
    if type(total) is not int or total < 0:
        raise FormatError(tr('"mines" must be a whole number from 0'))
    check_size(len(rows), len(rows[0]))
    return Position(POSITION_CELLS.grid(rows), total=total)
