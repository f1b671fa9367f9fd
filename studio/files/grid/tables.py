"""Finds the grids of a text, and accounts for every line around them.

Where a text can be cut in two ways, the cutter has a `Doubt`. It goes the plain way unless it is
told otherwise, and records the doubt, so that `plain` can try the other way too.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from enum import Flag, auto
from itertools import chain, islice, pairwise, takewhile

from studio.base.text import tr
from studio.board.grid import MAX_SIDE, check_size
from studio.files.errors import FormatError, located, quoted
from studio.files.grid import margins, splitting
from studio.files.grid.labels import Sheet
from studio.files.grid.margins import Sort, Vocabulary, header_columns
from studio.files.grid.splitting import Row
from studio.files.marks import HOLE_MARK, shade_of
from studio.files.source import Line, Source

SAMPLE_TABLES, _SAMPLE_LINES, _SAMPLE_CELLS = 4, 120, 20_000
_LONGEST_PARAGRAPH, _MOST_TEXT = 4 * MAX_SIDE, 50
_NO_SEPARATOR = re.compile(r"[^|,;\t]")
_DASHED = re.compile(r"(?=.*-1) *[\w*.-]{3,}+ *")
_TENS = re.compile(r" [ 0-3]+")
# A space at an end or beside another, or an empty field.
_BLANK = re.compile(r"^[ ,;\t]|[ ,;\t]$|  |[,;|\t] ?[,;|\t]|\| .*[^\s|]{2}|[^\s|]{2}.* \|")


class Doubt(Flag):
    NONE = 0
    # A line like "# # #" or "-----" is a row.
    MARKED_ROWS = auto()
    # Bare numbers beside the grid are its total, or a size that is as wide as a row.
    NUMBERS = auto()
    # Digits that count along one axis are labels; letters above numbers are not.
    LABELS = auto()
    BLANK_CELLS = auto()
    # Blank lines part nothing. With blank cells, they are rows.
    JOINED = auto()
    # A sign that stands between every two cells is a cell too, and so is the dash of -1.
    SIGN_CELLS = auto()


class Cutter:
    def __init__(self, source: Source, taken: Doubt) -> None:
        self.doubts, self.sheet = Doubt.NONE, Sheet(source)
        self._source, self._taken, self._titles = source, taken, source.format != "rows"
        self._ragged, self._notes_titles = Doubt.BLANK_CELLS in taken, True
        sample, rows, cells = list[Row](), self._each_row(), 0
        while cells < _SAMPLE_CELLS and len(sample) < _SAMPLE_LINES and (row := next(rows, None)):
            sample.append(row)
            cells += len(row.cells)
        self._rows: Iterator[Row] = chain(sample, rows)
        # A line that reads "red" is one cell if its neighbors are colors too, and else three.
        if 2 * sum(row.unbroken and bool(shade_of(row.words[0])) for row in sample) > len(sample):
            sample = [row._replace(cells=row.words) for row in sample]
            self._rows = (row._replace(cells=row.words) for row in self._rows)
        self._vocabulary = Vocabulary(sample, source.is_named)
        # Some files have a blank line after every row.
        sorted_rows = pairwise(zip(sample, self._sorts(sample), strict=True))
        pairs = [(a, b) for (a, one), (b, other) in sorted_rows if one is other is Sort.ROW]
        self._step = min((b.line.number - a.line.number for a, b in pairs), default=1)
        if self._step > 1:
            self._doubt(Doubt.JOINED)

    def cut(self, most: int | None = None) -> Sheet:
        """Adds the first grids, or all, to the sheet. Each waits until the text below is known."""
        sheet, rows, above, text = self.sheet, list[Row](), list[Row](), list[Row]()
        for part in chain.from_iterable(map(self._parts, self._paragraphs())):
            if isinstance(part, Row):
                self._source.budget.text_line(len(sheet.drafts) + bool(rows))
                text.append(part)
                del text[_MOST_TEXT // 2 : -_MOST_TEXT // 2]
                continue
            if rows:
                # Totals stand all above their grids, or all below.
                is_below = bool(text) and _may_be_total(text[0])
                if is_below and text[0].line.number > rows[-1].line.number + 1:
                    is_below = text[0].line.number + len(text) != part[0].line.number
                below = [text.pop(0)] if is_below and not any(map(_may_be_total, above)) else []
                if not text:
                    self._doubt(Doubt.JOINED)
                self._add(rows, above, below)
            if len(sheet.drafts) == most:
                return sheet
            rows, above, text = part, text, []
        if not rows:
            raise sheet.no_board()
        self._add(rows, above, text)
        return sheet

    def _doubt(self, doubt: Doubt) -> bool:
        self.doubts |= doubt
        return doubt in self._taken

    def _each_row(self) -> Iterator[Row]:
        """Yields the rows. Where blanks are cells, a blank line beside one as long is a row too."""
        source, blanks, last = self._source, list[Row](), ""
        lines: Iterator[Line] = islice(source.lines(spaces=True), bool(source.found.kind), None)
        if (sign := splitting.odd_separator(source)) and not self._doubt(Doubt.SIGN_CELLS):
            source.note(tr("Each {sign} was taken as a separator."), sign=quoted(sign))
            lines = (splitting.without_separator(line, sign) for line in lines)
        for row in map(splitting.row_of, lines):
            if len(row.cells) > 8 * MAX_SIDE:
                with located(row.line.number):
                    check_size(1, len(row.cells))
            is_split = _DASHED.fullmatch(row.line.text) and not row.unbroken
            if is_split and self._doubt(Doubt.SIGN_CELLS):
                row = Row(row.line, row.line.text.strip())
            if row.cells:
                yield from (blank for blank in blanks if _is_beside(blank.line.text, row.line.text))
                blanks, last = [], row.line.text
                yield row
            elif self._doubt(Doubt.BLANK_CELLS):
                if _is_beside(row.line.text, last):
                    yield row
                elif len(blanks) < MAX_SIDE:
                    blanks.append(row)

    def _paragraphs(self) -> Iterator[list[Row]]:
        rows: list[Row] = []
        for row in self._rows:
            if rows and row.line.number > rows[-1].line.number + 1 and self._is_parted(rows, row):
                yield rows
                rows = []
            rows.append(row)
            if len(rows) > _LONGEST_PARAGRAPH:
                raise splitting.too_tall(rows[MAX_SIDE].line)
        if rows:
            yield rows

    def _is_parted(self, above: list[Row], row: Row) -> bool:
        """Tells whether the blank lines above this row end a paragraph."""
        last = above[-1]
        forms = [each.form for each in (*above[:3], row)]
        if len(above) < 3 and forms.count(last.form) == 1 and not above[0].comment_mark:
            size = margins.bare_numbers(last.line.text)
            labels = len(header_columns(last.line.text))
            if (len(size) > 1 and len(row.cells) in size) or len(row.cells) == labels + 1 > 2:
                return False
        if Doubt.JOINED in self._taken or row.line.number <= last.line.number + self._step:
            is_text = self._sorts([row])[0] in (Sort.TEXT, Sort.COMMENT)
            return is_text and self._source.format != "joined"
        return True

    def _sorts(self, rows: list[Row]) -> list[Sort]:
        sorts = self._vocabulary.sorts(rows, self._ragged)
        if self._source.found.kind:
            # As the studio writes, no row begins like a comment, and a block of words is a grid.
            body = [row for row in rows if not row.comment_mark and set(row.cells) != {HOLE_MARK}]
            is_block = len(rows) > 1 and all(r.has_word and r.form == body[0].form for r in body)
            for index, row in enumerate(rows):
                if row.comment_mark:
                    sorts[index] = Sort.COMMENT
                elif is_block or not row.has_word:
                    sorts[index] = Sort.ROW
            return sorts
        return sorts if self._titles else [Sort.ROW if s is not Sort.RULE else s for s in sorts]

    def _parts(self, rows: list[Row]) -> Iterator[list[Row] | Row]:
        """Yields the runs of rows in a paragraph, and the lines of text between them."""
        sorts = self._sorts(rows)
        if Sort.MARKED in sorts and self._doubt(Doubt.MARKED_ROWS):
            sorts = [Sort.ROW if sort is Sort.MARKED else sort for sort in sorts]
        body, titled = list[Row](), False
        for index, (row, sort) in enumerate(zip(rows, sorts, strict=True)):
            if sort is Sort.MARKED:
                self._leave_out(row, fits=True)
            if sort is Sort.ROW and not self._is_total(row, rows):
                body.append(row)
            elif sort is Sort.RULE or (sort is Sort.MARKED and not row.comment_mark):
                continue
            elif not body:
                titled = True
                yield row
            elif Sort.ROW not in sorts[index + 1 :] or (titled and sort is Sort.TEXT):
                yield from (body, row)
                body = []
            elif sort in (Sort.TEXT, Sort.ROW):
                # Amid the rows it is a faulty one, which the error will name.
                body.append(row)
        yield from filter(None, [body])

    def _is_total(self, row: Row, paragraph: list[Row]) -> bool:
        """Tells whether this is taken for a total: bare numbers that stand out from the rows."""
        text = row.line.text
        if self._vocabulary.fits(row) and not (self._ragged or "x" in text):
            return False
        others = (each.line.text for each in paragraph if self._ragged and each is not row)
        if not _numbers(row) or any(text[0] == " " or _is_beside(text, x) for x in others):
            return False
        return self._doubt(Doubt.NUMBERS)

    def _add(self, run: list[Row], above: list[Row], below: list[Row]) -> None:
        """Adds a run of rows with its title and total, and tells of the text that is left."""
        self._source.job.check()
        # If a pack's first grids had no labels, a later rectangle is not searched for any.
        is_plain = len(self.sheet.drafts) > SAMPLE_TABLES and not self._source.found.is_typed
        if is_plain and len({row.form for row in run}) == 1:
            rows, head = splitting.check_rectangle(run), list[Row]()
        else:
            rows, head = self._without_size(run)
        texts = [row.line for row in above + below + head]
        total = margins.total_among(texts, (len(rows), len(rows[0].cells))) if texts else None
        total_line = total and total.line
        if Doubt.NUMBERS in self._taken and not total:
            # Numbers that give neither the size nor a total are a faulty row.
            splitting.check_rectangle([*filter(_numbers, above + below), *rows])
        for row in head:
            if row.line != total_line:
                note = tr("Line {number} was taken as the size.")
                self._source.note(note, number=row.line.number)
        # One note is enough for a pack in which every board has a title.
        for row in below + above * self._notes_titles:
            if row.line != total_line and not (row.comment_mark and (row.has_word or above)):
                self._leave_out(row, row.form == rows[0].form)
                self._notes_titles &= row not in above
        if self._vocabulary.looks_like_text(last := rows[-1]):
            note = tr("Line {number}, {text}, looks like text, but was taken as a row.")
            self._source.note(note, number=last.line.number, text=quoted(last.title()))
        # The nearest paragraph above titles the grid, and an earlier one the pack.
        words = {row.line.number: row for row in above if not _numbers(row)}
        titles = [row.title(run[0].line.text) for n, row in words.items() if n - 1 not in words]
        if len(titles) > 1 and not self.sheet.drafts:
            self._source.entitle(titles[0])
        self.sheet.add_rows(rows, title=titles[-1] if titles else "", total=total)

    def _leave_out(self, row: Row, fits: bool) -> None:
        text = row.line.as_typed.strip(" ,;\t")
        splitting.note_text(self._source, row.line.number, text)
        if fits:
            self._source.offer(tr("a grid and text"), tr("every line as a row"), {"format": "rows"})

    def _without_size(self, rows: list[Row]) -> tuple[list[Row], list[Row]]:
        """Returns the grid, and any lines above it that give its size."""
        for count in range(len(list(takewhile(_numbers, rows[:-1][:2]))), 0, -1):
            head, numbers = rows[:count], [n for row in rows[:count] for n in _numbers(row)]
            is_like_a_row = any(r.form == rows[count].form and "x" not in r.cells for r in head)
            with suppress(FormatError):
                grid = self._cut(rows[count:])
                is_size = margins.gives_size(numbers, (len(grid), len(grid[0].cells)))
                if is_size and (not is_like_a_row or self._doubt(Doubt.NUMBERS)):
                    return grid, head
        return self._cut(rows), []

    def _cut(self, rows: list[Row]) -> list[Row]:
        """Takes off the labels, and checks that a rectangle is left."""
        rows, columns, indent = self._without_labels(rows)
        is_even = len({row.form for row in rows}) == 1
        if not is_even and _are_loose_words(rows):
            raise self.sheet.no_board()
        is_tidy = is_even and not any(_BLANK.search(row.line.text) for row in rows)
        if not is_tidy and self._doubt(Doubt.BLANK_CELLS):
            lines = [row.line for row in rows]
            if Doubt.JOINED in self._taken and len({len(line.text) for line in lines}) > 1:
                # An editor has trimmed the lines, and left nothing of the blank rows.
                known = {line.number: line for line in lines}
                numbers = range(lines[0].number, lines[-1].number + 1)[: MAX_SIDE + 1]
                lines = [known.get(number) or Line(number, "", "") for number in numbers]
            cells = splitting.with_blank_cells([line.text for line in lines], columns, indent)
            rows = list(map(Row, lines, cells))
            if not columns and len({len(line.text) for line in lines}) > 1 and rows[0].unbroken:
                note = tr("Short and empty lines were filled with spaces, to the longest.")
                self._source.note(note)
        return splitting.check_rectangle(rows)

    def _without_labels(self, rows: list[Row]) -> tuple[list[Row], list[int], int]:
        """Returns the rest, where the columns' labels ended in it, and the gap after a row's."""
        texts = [row.line.text for row in rows]
        # Above a header of last digits may stand a line of tens.
        if len(rows) > 3 and _TENS.fullmatch(texts[0]) and len(header_columns(texts[1])) > 9:
            rows, texts = rows[1:], texts[1:]
        head, foot = header_columns(texts[0]), header_columns(texts[-1])
        is_repeated = head and rows[0].cells == rows[-1].cells
        headed = rows[1 : -1 if is_repeated else None] if head else rows[:-1] if foot else []
        is_even = len({row.form for row in rows}) == 1
        columns = head or foot
        for body, labels in ((headed, columns), (rows, [])) if len(headed) > 1 else ((rows, []),):
            if not (found := margins.without_row_labels([row.line.text for row in body])):
                continue
            lines = [row.line._replace(text=text) for row, text in zip(body, found[0], strict=True)]
            bare = [splitting.row_of(line)._replace(indent=0) for line in lines]
            # Labels on both axes leave a corner, so that the lines are no grid as they are.
            has_corner = labels and not (is_even and (len(labels) < 4 or texts[0][0].isalnum()))
            is_apart = len(bare) > 2 < len(bare[0].cells) and len({r.form for r in bare}) == 1
            is_apart &= found[1] > 0 and margins.is_set_off(body[-1].line.text, found[0][-1])
            if has_corner or is_apart or self._doubt(Doubt.LABELS):
                self._source.found.is_typed = True
                both = tr("The labels of the rows and columns were left out.")
                self._source.note(both if labels else tr("The labels of the rows were left out."))
                return bare, [column - found[1] for column in labels], 1
        if headed and (self._ragged or len(columns) == len(headed[0].cells)):
            is_lettered = bool(head) and texts[0].rstrip(" ,;|\t")[-1].isalpha() and len(head) > 2
            is_header = is_lettered and not re.search(r"[^\W\d_]", "".join(texts[1:]))
            # pandas numbers the columns from 0, which brings labels that no other row has.
            unknown = set(rows[0].cells).difference(*(row.cells for row in headed))
            is_header |= texts[0].startswith("0,1,2,") and len(unknown) > 1
            is_header &= len(headed) > 1 and self._titles
            # As in a Markdown table, a ruled line may set the header off.
            is_ruled = is_header and rows[1].line.number - rows[0].line.number > self._step
            if is_ruled or is_header != self._doubt(Doubt.LABELS):
                self._leave_out(rows[0] if head else rows[-1], fits=is_even and is_header)
                return headed, columns, 0
        return rows, [], 0


def _numbers(row: Row) -> list[int]:
    return margins.bare_numbers(row.line.text)


def _are_loose_words(rows: list[Row]) -> bool:
    """The cells of a grid repeat, and the letters of a few words hardly do."""
    signs = "".join(row.line.text.strip() for row in rows[:20])
    return 2 * len(set(signs)) > len(signs) and rows[0].has_word


def _may_be_total(row: Row) -> bool:
    return bool(_numbers(row) or margins.worded_total(row.line))


def _is_beside(one: str, other: str) -> bool:
    """Tells whether two lines have as many fields, or else are as long."""
    marks = [_NO_SEPARATOR.sub("", text) for text in (one, other)]
    return marks[0] == marks[1] if marks[0] else len(one) == len(other)
