"""Puzzle Studio: design, solve and play Flood-it and Minesweeper.

`__all__` is the whole public interface. Importing it is quick, and only a drawing imports Qt.
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Collection, Iterable, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal

from studio.base.errors import InputError, UnmetError
from studio.results import SolveResult

if TYPE_CHECKING:
    from studio.board.puzzle import Puzzle
    from studio.mines.logic.hints import AnalyzeResult

__all__ = ["InputError", "SolveResult", "UnmetError", "analyze", "load", "loads", "save", "solve"]


def load(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    game: str | None = None,
    start: Sequence[int] | Literal["center"] | None = None,
    mines: int | None = None,
    signs: str | None = None,
    tiling: str | None = None,
    target: str | None = None,
    pencil: bool = False,
) -> list[Puzzle]:
    """Reads the puzzles of a file. Raises InputError, and warns of whatever had to be assumed.

    The options are those of the commands. `start` is a row and a column counted from 1. `pencil`
    turns positions into pencil puzzles, and raises UnmetError unless each has one layout.
    """
    from studio.files.reading import file_bytes

    options = _checked(format, game, start, mines, signs, tiling, target)
    return _read(file_bytes(path), os.fspath(path), options, pencil)


def loads(
    text: str | bytes,
    *,
    format: str | None = None,
    game: str | None = None,
    start: Sequence[int] | Literal["center"] | None = None,
    mines: int | None = None,
    signs: str | None = None,
    tiling: str | None = None,
    target: str | None = None,
    pencil: bool = False,
) -> list[Puzzle]:
    """Reads the content of a file, or a share code, as `load` does."""
    if not isinstance(text, str | bytes | bytearray):
        raise InputError("loads takes text or bytes; for a file, use load")
    data = text.encode(errors="backslashreplace") if isinstance(text, str) else bytes(text)
    return _read(data, "", _checked(format, game, start, mines, signs, tiling, target), pencil)


def save(
    puzzles: Iterable[Puzzle] | Puzzle,
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    solutions: bool = True,
    hints: bool = True,
    black_and_white: bool = False,
) -> None:
    """Writes the format that `format` or the extension names, and warns of whatever it drops.

    Raises UnmetError if the format or the disk cannot take the puzzles; an old file then stays.
    """
    from studio.base.atomic import write_atomically
    from studio.board.puzzle import NO_DETAILS, Pack, Puzzle
    from studio.files.registry import FORMATS, format_for_path
    from studio.files.writing import losses
    from studio.ui.export import Options, export

    name, writable = os.fspath(path), [key for key, entry in FORMATS.items() if entry.writable]
    _check_choice("format", format, writable)
    target = format_for_path(name) if format is None else FORMATS[format]
    if target is None:
        raise InputError(f"{name}: unknown extension; pass format={_either(writable)}")
    details = puzzles.details if isinstance(puzzles, Pack) else NO_DETAILS
    chosen = list(puzzles) if isinstance(puzzles, Iterable) else [puzzles]
    if not all(isinstance(puzzle, Puzzle) for puzzle in chosen):
        raise InputError("save takes puzzles and then a path, as in save(load(old), new)")
    found: list[str] = []
    options = Options(solutions, hints, black_and_white=black_and_white)
    data = export(target.name, chosen, details=details, warn=found.append, options=options)
    # Before the file is replaced, so that a warning which is made an error spares it.
    for loss in losses(chosen, target, details) + found:
        warnings.warn(f"{name}: {loss}", stacklevel=2)
    write_atomically(path, data)


def solve(puzzle: Puzzle, *, time_limit: float | None = None) -> SolveResult:
    """Finds the fewest moves of a Flood-it board, or the fewest clicks of a Minesweeper board.

    Raises UnmetError if holes cut some cells off or it is a pencil puzzle, and InputError for a
    position.
    """
    from studio.board.puzzle import Puzzle

    if not isinstance(puzzle, Puzzle):
        raise InputError("solve takes one puzzle, such as load(path)[0]")
    return SolveResult.of(puzzle, puzzle.kind.solve(puzzle, time_limit=time_limit))


def analyze(puzzle: Puzzle) -> AnalyzeResult:
    """Gives the chances of a Minesweeper position, or of a board after its first click.

    Raises InputError if no layout fits the position, or if it was typed with no total.
    Warns if the total is only assumed, as a picture's is.
    """
    from studio.mines import logic
    from studio.mines.board import MinePuzzle, PositionPuzzle
    from studio.mines.files.storage import first_position
    from studio.mines.logic.hints import AnalyzeResult

    if not isinstance(puzzle, MinePuzzle | PositionPuzzle):
        raise InputError("analyze takes one Minesweeper puzzle, such as load(path)[0]")
    if isinstance(puzzle, PositionPuzzle) and puzzle.lacks_total:
        raise InputError("the number of mines is not given; pass mines=N to load")
    found = logic.analyze(first_position(puzzle))
    if found.assumption:
        warnings.warn(f"{found.assumption} Pass mines=N to load.", stacklevel=2)
    return AnalyzeResult.of(found)


def _read(data: bytes, name: str, options: dict[str, Any], pencil: bool) -> list[Puzzle]:
    from studio.board.puzzle import Pack
    from studio.files.errors import FormatError
    from studio.files.reading import read_bytes

    reading = read_bytes(data, name=name, **options)
    if reading.must_ask:
        cause = 'a grid of 0 and 1 fits both games; pass game="flood" or game="mines"'
        raise FormatError(cause, name=name)
    for sentence in reading.assumptions(lambda key, value: f"pass {key}={value!r}"):
        warnings.warn(f"{name}: {sentence}" if name else sentence, stacklevel=3)
    if pencil:
        from studio.mines.pencil.uniqueness import with_pencil_puzzles

        return Pack(with_pencil_puzzles(reading.puzzles), reading.details)
    return Pack(reading.puzzles, reading.details)


def _checked(*options: Any) -> dict[str, Any]:
    """Checks the options of `load`, and returns them as the readers take them."""
    from studio.board.kind import games
    from studio.files.registry import FORMATS

    names = "format", "game", "start", "mines", "signs", "tiling", "target"
    given = {key: value for key, value in zip(names, options, strict=True) if value is not None}
    _check_choice("format", given.get("format"), [f.name for f in FORMATS.values() if f.readable])
    _check_choice("game", given.get("game"), games())
    match start := given.get("start"):
        case None | str("center"):
            pass
        case [row, col] if _is_whole(row, 1) and _is_whole(col, 1):
            given["start"] = int(row) - 1, int(col) - 1
        case _:
            wanted = '(row, column) counted from 1, or "center"'
            raise InputError(f"start must be {wanted}, not {start!r}")
    if not _is_whole(mines := given.get("mines", 0), 0):
        raise InputError(f"mines must be a whole number from 0 up, not {mines!r}")
    if not isinstance(signs := given.get("signs", ""), str):
        raise InputError(f'signs must be text such as "covered=x,zero=.", not {signs!r}')
    plain = {"mines": int, "target": str}
    return given | {key: plain[key](given[key]) for key in plain.keys() & given}


def _is_whole(value: object, least: int) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= least


def _check_choice(argument: str, value: object, allowed: Collection[str]) -> None:
    if value is not None and value not in allowed:
        raise InputError(f"{argument} must be {_either(allowed)}, not {value!r}")


def _either(names: Iterable[str]) -> str:
    *others, last = (f'"{name}"' for name in names)
    return f"{', '.join(others)} or {last}"
