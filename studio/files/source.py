"""What a reader is given: the file as plain text, the user's choices, and room for its findings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypedDict, TypeVar
from unicodedata import normalize

from studio.base.jobs import UNWATCHED, Job, Steps
from studio.base.text import tr
from studio.board.geometry import Tiling
from studio.board.grid import Cell, Shape
from studio.board.kind import games
from studio.board.puzzle import NO_DETAILS, PackDetails
from studio.board.tilings import TILINGS
from studio.files.errors import FormatError, at_byte, quoted
from studio.files.limits import MAX_BYTES, FileBudget
from studio.files.storage import storage_named

# Unless ASCII is named, plain text is scored against every model, which takes twice as long.
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 gb18030 cp1252"
_LINE_END = re.compile("[\r\v\f\x85\u2028\u2029]")

# What input methods and word processors put in place of ASCII, and Unicode does not turn back.
_PLAIN_FORMS = {
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\ufe0e\ufe0f\u20e3")),
    **str.maketrans("\u2010\u2012\u2013\u2212“”„‘’、。·【】│┃║", '----"""\'\',..[]|||'),
}


def plain_forms(text: str) -> str:
    return text if text.isascii() else normalize("NFKC", text).translate(_PLAIN_FORMS)


def _with_one_line_end(text: str) -> str:
    if text.isascii() and not any(end in text for end in "\r\v\f"):
        return text
    # Some programs double the CR of each CR LF.
    return _LINE_END.sub("\n", text.replace("\r\r\n", "\n").replace("\r\n", "\n"))


def decode(data: bytes) -> str:
    import chardet

    # DOS editors end a file with Ctrl+Z.
    data = data.removesuffix(b"\x1a")
    found = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS.split())
    if found["encoding"] is None:
        raise FormatError(tr("this is not a format that the studio knows"), at_byte(0))
    return data.decode(found["encoding"], "replace")


_LONGEST = 2**17
_QUOTE = re.compile(r"(?<![^\r\n])(?:(?:> ?)*>|[•‣◦])(?:[ \t]|(?![^\r\n]))")
_WORD = re.compile(r"[^\W\d_]{3}|雷")
# Perhaps with a total, after one more slash or on a line of its own.
_SLASHED = re.compile(
    r"([^/:\n]{2,600}(?:/[^/:\n]{2,600})+?)(?:[/\n]([^/\n]{0,40}(?:[Mm]ine|left|雷).{0,40}))?"
)
# As R prints a matrix.
_R_LABELS = re.compile(r"^ *(?:\[,1\].*|\[\d+,\])", re.MULTILINE)
# As in "Ann: 0 1 ? ?", which a chat makes of a message's first line; but not "Seed: 1231231".
_SENDER = re.compile(r"\s*([^\n]{0,60}[^\W\d]:) ++(?!\w+ *\n)(.{7,})\n(.*)")
_ROW = r"(?:\d{3,256}|(?:\w(?:, ?| )){2,255}\w)"
_ONE_LINE = re.compile(rf"{_ROW}(?:(;) ?{_ROW}){{1,255}};?|\d{{3,256}}(?:( )\d{{3,256}}){{2,255}}")


def without_quote_marks(text: str) -> str:
    """Takes the > or the bullet off each line, if all lines without one are words."""
    if len(text) <= _LONGEST and (quotes := len(_QUOTE.findall(text))):
        others = [line for line in text.splitlines() if line.strip() and not _QUOTE.match(line)]
        if (quotes > 1 or not others) and all(map(_WORD.search, others)):
            return _QUOTE.sub("", text)
    return text


def as_rows(typed: str) -> tuple[str, tuple[str, ...]]:
    """Returns the text with a line for each row and no quote marks, and notes on that."""
    if len(typed) > _LONGEST:
        return typed, ()
    text = without_quote_marks(typed)
    notes = [tr("The mark before each line was left out.")] * (text != typed)
    sent = _SENDER.match(text)
    is_row = sent and len(sent[2].rstrip()) == len(sent[3].rstrip())
    if sent and is_row and len(set(sent[2]) - set(text[sent.start(3) :])) < 2:
        text = text[: sent.start(1)] + text[sent.start(2) :]
        notes.append(tr("{text} before the first row was left out.").format(text=quoted(sent[1])))
    if "[,1]" in text:
        text = _R_LABELS.sub("", text)
        notes.append(tr("The labels of the rows and columns were left out."))
        if more := re.search(r"(?m)^ *\[,\d+\]", text):
            cause = tr("R has wrapped the matrix; print it after options(width = 2000)")
            raise FormatError(cause, 1 + text.count("\n", 0, more.start()))
    whole, rows, total, sign = text.strip(), list[str](), "", "/"
    if "/" in text and text.count("/") <= 256 and (found := _SLASHED.fullmatch(whole)):
        rows, total = found[1].split("/"), found[2] or ""
    elif found := _ONE_LINE.fullmatch(whole):
        rows = whole.rstrip(";").split(sign := found[1] or found[2])
    elif "\n" in whole and whole[0] == whole[-1] == '"' and whole.count('"') == 2:
        # A spreadsheet's cell that holds the whole grid.
        text = text.replace('"', "")
    rows = [row.strip() for row in rows]
    if len(set(map(len, rows))) == 1 and len(rows[0]) > 1:
        text = "\n".join([*rows, total])
        notes.append(tr("Each {sign} was taken as the end of a row.").format(sign=quoted(sign)))
    return text, tuple(notes)


T = TypeVar("T")
Start = Cell | Literal["center"]

ZIP_MARK = b"PK\x03\x04"
_LINE, _INKED_LINE = re.compile("[^\n]+"), re.compile(r"(?m)^[^\S\n]*+\S.*")
_MOST_NOTES = 12
# A whole 256 × 256 board on one line, with long color names, is shorter than this.
_LONGEST_LINE = 2**21


def start_cell(start: Start, shape: Shape) -> Cell:
    return (shape[0] // 2, shape[1] // 2) if isinstance(start, str) else start


def tiling_named(name: object) -> Tiling:
    if not (isinstance(name, str) and name in TILINGS):
        cause = tr("the tiling must be one of {names}, not {text}")
        raise FormatError(cause, names=", ".join(TILINGS), text=quoted(name))
    return TILINGS[name]


class Options(TypedDict, total=False):
    """The choices that override detection."""

    format: str
    game: str
    start: Start
    signs: str
    tiling: str


class Alternative(NamedTuple):
    """Another way to read the same file, and the options that choose it."""

    label: str
    options: Options
    # The reading that was taken.
    instead_of: str = ""


class Line(NamedTuple):
    """A line of the file that is not blank, counted from 1."""

    number: int
    # With ASCII in place of full-width and typographic forms.
    text: str
    as_typed: str


@dataclass
class Findings:
    """All that a reader finds besides the puzzles."""

    details: PackDetails = NO_DETAILS
    notes: tuple[str, ...] = ()
    # The other ways in which the file can be read.
    alternatives: tuple[Alternative, ...] = ()
    # True if nothing speaks for the reading that was taken.
    must_ask: bool = False
    # What the cells were taken for, where that does not go without saying.
    meaning: str = ""
    # What the file itself says of its game, and of its kind. The latter is in the studio's signs.
    game: str | None = None
    kind: str | None = None
    # True for a position whose file does not say how many mines it has.
    total_guessed: bool = False
    # Whether a grid needed more than the plain cut and the studio's own signs.
    is_typed: bool = False


@dataclass
class Source:
    """A file that is being read, with the user's choices and the `budget` that it may spend."""

    data: bytes
    name: str = ""
    # What the user chose; None leaves it to the content.
    format: str | None = None
    game: str | None = None
    start: Start | None = None
    mines: int | None = None
    signs: str | None = None
    tiling: Tiling | None = None
    target: str | None = None
    job: Job = UNWATCHED
    found: Findings = field(default_factory=Findings)
    # What was assumed in making `text`, which holds for every reader.
    text_notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.budget = FileBudget(len(self.data))

    def rewind(self) -> None:
        """Forgets what an earlier reader found and spent."""
        self.found, self.budget = Findings(), FileBudget(len(self.data))

    def for_trial(self) -> "Source":
        """Returns a copy on which a reader leaves no note and spends no budget."""
        trial = replace(self, job=self.job.quiet(), found=Findings(game=self.found.game))
        trial.text = self.text
        return trial

    @property
    def is_named(self) -> bool:
        """Whether the user has named the format, or the file its kind."""
        return bool(self.format or self.found.kind)

    @property
    def chosen_game(self) -> str | None:
        """The game that the user or the file has named, if only by an option of its own."""
        owners = ((game, option) for game in games() for option in storage_named(game).options)
        implied = (game for game, option in owners if getattr(self, option) is not None)
        return self.game or self.found.game or next(implied, None)

    @property
    def named_game(self) -> str | None:
        """The game as which grids are read, and whose boards the chosen one may take over."""
        game = self.chosen_game
        return game and (storage_named(game).read_as or game)

    def start_on(self, shape: Shape) -> Cell | None:
        return None if self.start is None else start_cell(self.start, shape)

    @cached_property
    def text(self) -> str:
        if self.data.startswith(ZIP_MARK):
            from studio.files.workbook import workbook_text

            text, self.text_notes = workbook_text(self.data, self.budget, self.job)
        else:
            text, self.text_notes = as_rows(_with_one_line_end(decode(self.data)))
        return text

    def lines(self, longest: int = _LONGEST_LINE, spaces: bool = False) -> Iterator[Line]:
        """Yields the lines that are not blank. Gaps in their numbers show where blank ones were.

        With `spaces`, those at a line's end are kept, and so is a line of nothing else.
        """
        text, number, at = self.text, 1, 0
        for index, found in enumerate((_LINE if spaces else _INKED_LINE).finditer(text)):
            number += text.count("\n", at, found.start())
            typed, at = found[0], found.end()
            if not index % 256:
                self.job.check()
                self.job.report(Steps(at, len(text)))
            if len(typed) > longest:
                raise FormatError(tr("the line is too long for any board"), number)
            if plain := plain_forms(typed).rstrip("" if spaces else None):
                yield Line(number, plain, typed)

    def entitle(self, title: str) -> None:
        """Takes the first title that a file gives as the pack's."""
        if not self.found.details.title:
            self.found.details = PackDetails(title)

    def note(self, sentence: str, **fields: object) -> None:
        """Tells the user of something that was assumed or left out."""
        found, sentence = self.found, sentence.format(**fields) if fields else sentence
        if len(found.notes) < _MOST_NOTES and sentence not in found.notes:
            found.notes += (sentence,)
            if len(found.notes) == _MOST_NOTES:
                found.notes += (tr("Further notes are left out."),)

    def offer(self, taken: str, other: str, options: Options) -> None:
        """Records a choice that was made between two readings."""
        if all(options != known.options for known in self.found.alternatives):
            self.found.alternatives += (Alternative(other, options, taken),)


def used_up(items: list[T], job: Job) -> Iterator[T]:
    """Empties a list from its front, so that a long file is not held twice nor freed at once."""
    items.reverse()
    return (items.pop() for _ in watched(range(len(items)), job))


def watched(items: Sequence[T], job: Job) -> Iterator[T]:
    """Yields the items, and reports the progress."""
    for index, item in enumerate(items):
        job.check()
        if not index % 256:
            job.report(Steps(index, len(items)))
        yield item
