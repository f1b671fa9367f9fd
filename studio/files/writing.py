"""Puzzles to the bytes of any format, and what would be lost on the way."""

from collections.abc import Iterator, Sequence

from studio.base.errors import InputError, UnmetError
from studio.base.jobs import UNWATCHED, Job, Steps
from studio.base.text import tr, tr_count, tr_later
from studio.board.puzzle import NO_DETAILS, PackDetails, Puzzle
from studio.files.grid.color_names import palette_for
from studio.files.limits import FileBudget, check_bytes, check_puzzles
from studio.files.publishing.paper import paper_warnings, unsolvable
from studio.files.publishing.titles import named_levels
from studio.files.registry import FORMATS, NATIVE, Format, Part, Warn
from studio.flood.board import HOLE, FloodPuzzle
from studio.flood.files.numbering import plain_labels, used_colors
from studio.mines.board import OPEN, MinePuzzle, PositionPuzzle
from studio.mines.recording import Input

_TATHAM_PAGE = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/{game}.html#"
_WARNINGS = {
    Part.START: tr_later("The start cell is not kept."),
    Part.HOLES: tr_later("Holes are not kept: they take the start cell's color."),
    Part.TITLE: tr_later("Titles are not kept."),
    Part.NOTE: tr_later("Notes are not kept."),
    Part.UNKNOWN: tr_later("Keys that other programs added to the file are not kept."),
    Part.NAMES: tr_later("The names of the colors are not kept."),
    Part.PALETTE: tr_later("The palette is not kept."),
    Part.LOCKS: tr_later("Locked cells are no longer locked."),
    Part.SOLUTION: tr_later("The stored solution is not kept."),
    Part.LIMIT: tr_later("The move limit is not kept."),
    Part.HISTORY: tr_later("The moves played so far are not kept."),
    Part.OPEN_CELLS: tr_later("Cells that are open from the start become covered."),
    Part.PENCIL: tr_later("A pencil puzzle becomes an ordinary Minesweeper board."),
    Part.RECORDING: tr_later("The recorded game is not kept."),
    Part.TOTAL: tr_later("The number of mines is not kept."),
}


def write_bytes(
    puzzles: Sequence[Puzzle],
    format: Format | str,
    details: PackDetails = NO_DETAILS,
    job: Job = UNWATCHED,
    warn: Warn = str,
) -> bytes:
    """Raises UnmetError where `obstacle` names one, or the file could not be opened again.

    `warn` is told what only the writing finds out, and `losses` therefore cannot say.
    """
    format = _entry(format)
    if cause := obstacle(puzzles, format):
        raise UnmetError(cause)
    written = _written(puzzles, format)
    data = bytearray()
    try:
        check_puzzles(len(written))
        for piece in _pieces(format, written, details, job, warn):
            # A lone surrogate, as in a title made of a file's name, becomes its JSON escape.
            data += piece if isinstance(piece, bytes) else piece.encode(errors="backslashreplace")
            check_bytes(len(data))
        _spend(written, format, FileBudget(len(data)))
    except InputError as error:
        raise UnmetError(str(error)) from None
    return bytes(data)


def _pieces(
    format: Format, puzzles: Sequence[Puzzle], details: PackDetails, job: Job, warn: Warn
) -> Iterator[str | bytes]:
    if format.write is not None:
        return format.write(_watched(puzzles, job))
    if format.write_pack is not None:
        return format.write_pack(_watched(puzzles, job), details)
    if format.publish is not None:
        return format.publish(puzzles, details, job, warn)
    raise ValueError(f"{format.name} is drawn by studio.ui.export")


def _spend(puzzles: Sequence[Puzzle], format: Format, budget: FileBudget) -> None:
    """As a reader of the file will."""
    budget.boards(len(puzzles), sum(puzzle.board.cells.size for puzzle in puzzles))
    for puzzle in puzzles:
        match puzzle:
            case FloodPuzzle():
                if puzzle.solution and Part.SOLUTION in format.keeps:
                    budget.moves(len(puzzle.solution))
                if puzzle.history and Part.HISTORY in format.keeps:
                    budget.moves(len(puzzle.history))
            case MinePuzzle():
                # The writers of other programs' replays count the events that they make.
                if puzzle.recording and Part.RECORDING in format.keeps and not format.replay:
                    events = puzzle.recording.events
                    budget.events(len(events), sum(e.input is not Input.MOVE for e in events))
            case PositionPuzzle():
                pass


def _entry(format: Format | str) -> Format:
    return FORMATS[format] if isinstance(format, str) else format


def _watched(puzzles: Sequence[Puzzle], job: Job) -> Iterator[Puzzle]:
    for index, puzzle in enumerate(puzzles):
        job.check()
        if not index % 256:
            job.report(Steps(index, len(puzzles)))
        yield puzzle


def _written(puzzles: Sequence[Puzzle], format: Format) -> list[Puzzle]:
    return [puzzles[index] for index in format.places_held(puzzles)]


def obstacle(puzzles: Sequence[Puzzle], format: Format | str) -> str | None:
    """Why the puzzles cannot be written in this format at all."""
    format = _entry(format)
    label = tr(format.label)
    if not format.writable:
        return tr('"{format}" can be read but not written').format(format=label)
    written = _written(puzzles, format)
    if not written and format is not NATIVE:
        return tr('"{format}" cannot hold this kind of puzzle').format(format=label)
    for puzzle in written:
        board = puzzle.board
        if format.square and board.rows != board.cols:
            cause = tr('"{format}" holds only square boards, not {rows} × {cols}')
        elif format.shape not in (None, board.shape) or max(board.shape) > format.longest_side:
            cause = tr('"{format}" cannot hold a board of {rows} × {cols}')
        elif _has_more_colors(puzzle, format.colors):
            cause = tr('"{format}" holds at most {colors} colors')
        elif format.refusal and (refusal := format.refusal(puzzle)):
            return refusal
        else:
            continue
        return cause.format(format=label, rows=board.rows, cols=board.cols, colors=format.colors)
    return format.pack_refusal(puzzles) if format.pack_refusal else None


def _has_more_colors(puzzle: Puzzle, most: int) -> bool:
    if not isinstance(puzzle, FloodPuzzle) or puzzle.board.colors <= most:
        return False
    return len(used_colors(puzzle.board)) > most


def losses(
    puzzles: Sequence[Puzzle], format: Format | str, details: PackDetails = NO_DETAILS
) -> list[str]:
    """What an export would drop, as sentences for a warning."""
    format = _entry(format)
    if format is NATIVE:
        return []
    if format.drawing:
        unsolved = paper_warnings(unsolvable(puzzles, format), len(puzzles) if format.many else 1)
        if format.many or len(puzzles) < 2:
            return unsolved
        first = tr("Only the first of {total} puzzles is drawn.").format(total=len(puzzles))
        return [first, *unsolved]
    held = format.places_held(puzzles)
    if format.write_pack or format.publish:
        details = NO_DETAILS
    lost = Part.UNKNOWN if details.unknown else Part.NONE
    cautions: dict[str, None] = {}
    for puzzle in map(puzzles.__getitem__, held):
        lost |= _lost(puzzle, format)
        if format.caution and (caution := format.caution(puzzle)):
            cautions[caution] = None
    warnings = [tr(text) for part, text in _WARNINGS.items() if part in lost]
    if details.title and not (len(puzzles) == 1 and details.title == puzzles[0].title):
        warnings.append(tr("The pack's title is not kept."))
    if details.author or details.about:
        warnings.append(tr("The pack's author and introduction are not kept."))
    if left_out := [index + 1 for index in sorted(set(range(len(puzzles))).difference(held))]:
        warnings.insert(
            0,
            tr_count(
                "{n} of the {total} puzzles does not fit this format and is left out: {levels}.",
                "{n} of the {total} puzzles do not fit this format and are left out: {levels}.",
                len(left_out),
                levels=named_levels(left_out),
                total=len(puzzles),
            ),
        )
    return [*warnings, *cautions]


def _lost(puzzle: Puzzle, format: Format) -> Part:
    board = puzzle.board
    has = [
        (Part.TITLE, bool(puzzle.title)),
        (Part.NOTE, bool(puzzle.note)),
        (Part.UNKNOWN, bool(puzzle.unknown)),
        (Part.LOCKS, board.locks is not None),
    ]
    match puzzle:
        case FloodPuzzle():
            symbols, palette = puzzle.board.symbols, puzzle.board.palette
            named = any(len(symbol) > 1 and not symbol.isdecimal() for symbol in symbols)
            names_kept = Part.NAMES in format.keeps and plain_labels(symbols) == symbols
            follows_names = names_kept and bool(palette) and palette == palette_for(symbols)
            has += [
                (Part.START, board.start != format.start_read_back(puzzle)),
                (Part.HOLES, HOLE % 256 in board.cells.tobytes()),
                (Part.NAMES, named),
                (Part.PALETTE, bool(palette) and not follows_names),
                (Part.SOLUTION, puzzle.solution is not None),
                (Part.LIMIT, puzzle.limit is not None),
                (Part.HISTORY, bool(puzzle.history)),
            ]
        case MinePuzzle():
            has += [
                (Part.START, board.start != format.start_read_back(puzzle)),
                (Part.OPEN_CELLS, OPEN in board.cells.tobytes()),
                (Part.PENCIL, puzzle.board.pencil),
                (Part.RECORDING, puzzle.recording is not None),
            ]
        case PositionPuzzle():
            has.append((Part.TOTAL, not puzzle.board.total_assumed))
    return Part(sum(part.value for part, present in has if present)) & ~format.keeps


def share_code(puzzle: Puzzle) -> str:
    """Raises UnmetError for a puzzle that is too large to be read back."""
    return write_bytes([puzzle], "code").decode().strip()


def tatham_link(
    puzzle: Puzzle, job: Job = UNWATCHED, warn: Warn = str, spoilers: bool = True
) -> str:
    """Raises UnmetError for a puzzle that Tatham's games cannot hold. See `refit`."""
    # It brings the solver with it, which the window can start without.
    from studio.files.publishing.changes import refit

    fitted = refit([puzzle], FORMATS["tatham"], job, warn, spoilers)
    return _TATHAM_PAGE.format(game=puzzle.game) + write_bytes(fitted, "tatham").decode().strip()
