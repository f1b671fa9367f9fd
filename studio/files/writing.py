"""Puzzles to the bytes of any format, and what would be lost on the way."""

from collections.abc import Iterator, Sequence
from itertools import chain, compress

from studio.base.errors import InputError, UnmetError
from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_count
from studio.board.geometry import SQUARES
from studio.board.puzzle import NO_DETAILS, PackDetails, Puzzle
from studio.files.limits import FileBudget, check_bytes, check_puzzles
from studio.files.publishing import ALL_HELP, Offers
from studio.files.publishing.changes import paper_warnings, refit, unsolvable
from studio.files.publishing.titles import named_levels
from studio.files.registry import FORMATS, NATIVE
from studio.files.source import watched
from studio.files.storage import Format, Part, Warn, storage_of

_TATHAM_PAGE = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/{game}.html#"


def write_bytes(
    puzzles: Sequence[Puzzle],
    format: Format | str,
    details: PackDetails = NO_DETAILS,
    job: Job = UNWATCHED,
    warn: Warn = str,
    offers: Offers = ALL_HELP,
) -> bytes:
    """Raises UnmetError where `obstacle` names one, or the file could not be opened again.

    `warn` is told what only the writing finds out, and `losses` therefore cannot say.
    """
    format = _entry(format)
    if cause := obstacle(puzzles, format):
        raise UnmetError(cause)
    written, data = _written(puzzles, format), bytearray()
    try:
        check_puzzles(len(written))
        if format.publish:
            pieces = format.publish(written, details, offers, job, warn)
        elif format.write_pack:
            pieces = format.write_pack(written, details, job)
        elif format.write_all:
            pieces = format.write_all(watched(written, job))
        else:
            assert format.write, "a drawing is made by studio.ui.export"
            pieces = chain.from_iterable(map(format.write, watched(written, job)))
        for piece in pieces:
            # A lone surrogate, as in a title made of a file's name, becomes its JSON escape.
            data += piece if isinstance(piece, bytes) else piece.encode(errors="backslashreplace")
            check_bytes(len(data))
        # As a reader will. The writers of other programs' replays count the events that they make.
        budget = FileBudget(len(data))
        budget.boards(len(written), sum(puzzle.board.cells.size for puzzle in written))
        for puzzle in written if Part.HISTORY in format.keeps else ():
            storage_of(puzzle).spend(puzzle, budget)
    except InputError as error:
        raise UnmetError(str(error)) from None
    return bytes(data)


def _entry(format: Format | str) -> Format:
    return FORMATS[format] if isinstance(format, str) else format


def _written(puzzles: Sequence[Puzzle], format: Format) -> list[Puzzle]:
    return [puzzles[index] for index in format.places_held(puzzles)]


def obstacle(puzzles: Sequence[Puzzle], format: Format | str) -> str | None:
    """Says why the puzzles cannot be written in this format at all."""
    format = _entry(format)
    label = tr(format.label)
    if not format.writable:
        return tr('"{format}" can be read but not written').format(format=label)
    written = _written(puzzles, format)
    if not written and format is not NATIVE:
        return tr('"{format}" cannot hold this kind of puzzle').format(format=label)
    for puzzle in written:
        board, (rows, cols) = puzzle.board, puzzle.board.cells.shape
        if not (board.tiling is SQUARES or format.drawing or Part.TILING in format.keeps):
            cause = tr('"{format}" holds only square cells, not the tiling "{tiling}"')
        elif format.square and rows != cols:
            cause = tr('"{format}" holds only square boards, not {rows} × {cols}')
        elif format.shape not in (None, (rows, cols)) or max(rows, cols) > format.longest_side:
            cause = tr('"{format}" cannot hold a board of {rows} × {cols}')
        else:
            cause = storage_of(puzzle).refusal(puzzle, format)
        if cause:
            fields = {"rows": rows, "cols": cols, "colors": format.colors}
            return cause.format(format=label, tiling=board.tiling.title(), **fields)
        if format.refusal and (refusal := format.refusal(puzzle)):
            return refusal
    return format.pack_refusal(puzzles) if format.pack_refusal else None


def losses(
    puzzles: Sequence[Puzzle], format: Format | str, details: PackDetails = NO_DETAILS
) -> list[str]:
    """Lists what an export would drop, as sentences for a warning."""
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
    had: set[Part] = set()
    cautions: dict[str, None] = {}
    for puzzle in map(puzzles.__getitem__, held):
        had.update(_parts(puzzle, format))
        if format.caution and (caution := format.caution(puzzle)):
            cautions[caution] = None
    lost, warnings = (had - format.keeps) | ({Part.UNKNOWN} if details.unknown else set()), []
    if left_out := [index + 1 for index in sorted(set(range(len(puzzles))).difference(held))]:
        sentence = tr_count(
            "{n} of the {total} puzzles does not fit this format and is left out: {levels}.",
            "{n} of the {total} puzzles do not fit this format and are left out: {levels}.",
            len(left_out),
            levels=named_levels(left_out),
            total=len(puzzles),
        )
        warnings.append(sentence)
    warnings += [tr(part.value) for part in Part if part in lost]
    if details.title and not (len(puzzles) == 1 and details.title == puzzles[0].title):
        warnings.append(tr("The pack's title is not kept."))
    if details.author or details.about:
        warnings.append(tr("The pack's author and introduction are not kept."))
    return [*warnings, *cautions]


def _parts(puzzle: Puzzle, format: Format) -> Iterator[Part]:
    has = {
        Part.START: puzzle.board.start != format.start_read_back(puzzle),
        Part.TITLE: bool(puzzle.title),
        Part.NOTE: bool(puzzle.note),
        Part.UNKNOWN: bool(puzzle.unknown),
        Part.LOCKS: puzzle.board.locks is not None,
    } | storage_of(puzzle).parts(puzzle, format)
    return compress(has, has.values())


def share_code(puzzle: Puzzle) -> str:
    """Raises UnmetError for a puzzle that is too large to be read back."""
    return write_bytes([puzzle], "code").decode().strip()


def tatham_link(
    puzzle: Puzzle, job: Job = UNWATCHED, warn: Warn = str, spoilers: bool = True
) -> str:
    """Raises UnmetError for a puzzle that Tatham's games cannot hold. See `refit`."""
    fitted = refit([puzzle], FORMATS["tatham"], job, warn, spoilers)
    return _TATHAM_PAGE.format(game=puzzle.game) + write_bytes(fitted, "tatham").decode().strip()
