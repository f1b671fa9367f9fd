"""Tells a grid's rows from what stands around them: text, a size, a total, and axis labels."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from itertools import cycle, pairwise, takewhile
from string import ascii_lowercase, digits
from typing import Any, NamedTuple

from studio.board.grid import Shape
from studio.files.grid.splitting import Row, is_rule, is_simple, is_word
from studio.files.source import Line

_MINES = (
    r"(?:(?<![a-z])(?:mine[ns]?|mine_?count|num_?mines|total_?mines|bomb(?:s|en|as|es)?|minas|mijnen)"
    r"(?![a-z])|мин[ыа]?\b|(?<!扫)(?<!掃)[地]?雷|💣)"
)
# In "4/5" the first number is the mines left, or the flags.
_NUMBER = r"(?<![\d.#])(?<!\d[x×])(\d{1,5}(?:/| of ))?(\d{1,5})(?![\dx×]|\.\d| ?[x×] ?\d)"
_FILLER = (
    r"""(?:[\s"'()]|count|total|number|left|remaining|unflagged|to go"""
    r"|in all|is|are|[总總]?[数數]量?|为|有)*"
)
# Surest first, as in "Level 3, mines: 10" and in "10 mines 2 flags".
_WORDINGS = (
    rf"{_MINES}{_FILLER}[:=]\s*{_NUMBER}",
    rf"{_NUMBER}\s*(?:[颗顆个個枚x×]|total|hidden|remaining|unflagged|more)?\s*{_MINES}",
    rf"{_MINES}{_FILLER}[-,;x×]?\s*{_NUMBER}",
    rf"^\W*(?:total|left|remaining|unflagged|[mn](?=\s*[:=])|[总總][数數])[\s:=]*{_NUMBER}\W*$",
    rf"^\W*{_NUMBER}\s*(?:left|remain(?:ing)?|unflagged|to go|total|in all)\W*$",
)
_TOTAL_WORD = re.compile(
    rf"{_MINES}|total|left|remain|unflag|to go|in all|[mn]\s*[:=]|[数數]", re.I
)
_COUNTS_DOWN = re.compile(r"\b(?:left|remain\w*|unflagged|more|to go)\b|剩|还有", re.IGNORECASE)
_BARE = re.compile(r"\s*\(?[1-9]\d{0,4}(?:\s*[\sx×,;/]\s*[1-9]\d{0,4}){0,2}\)?[\s,;]*")

_NUMERALS = [str(number) for number in range(1000)]
_COUNTING: dict[str, Sequence[str]] = {"0": _NUMERALS, "1": _NUMERALS[1:], "a": ascii_lowercase}
_TOKEN = re.compile(r"[^\s,;|]+")
_CORNER = re.compile(r"[#+\\/*._-]|\w[\\/]\w")
_LEFT = re.compile(r"[\s|\"\[]*(\d{1,3}|[A-Za-z])(?:\",|\s*[,;:)\]]|\t|\.(?=\s)|(?=[\s|])|$)")
_RIGHT = re.compile(r"(?:[\s,;]|(?<=\|))(\d{1,3}|[A-Za-z])[\s|]*$")
_CELL = re.compile(r"-?\w+|[*.]")
_CAPITALIZED = re.compile(r"\W*[A-Z][a-z]+(?:[\W\d_]|$)")
# Text without a word: a time, a date, "2x3:", "(2)", "v1.2" or "n = 3".
_FIGURES = re.compile(
    r"\s*(?:\d\d?(?::\d\d){1,2}|\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4}|\d+[x×]\d+:"
    r"|\(\d+\)|\[\d+\]|v\d+\.\d+|(?:[A-Za-z] ?=|[mn]:) ?[1-9]\d{0,2})[\s,;]*"
)
# Such as "1.", a prompt, or the "]);" that ends a program's list.
_PUNCTUATED = re.compile(r"\d+\.|>.*|.*[:)\]];?\s*")
_EMOJI_TOTAL = re.compile(r"[💣雷][ :=x×]*\d+\s*|\d+[ x×]*[💣雷]\s*")


class Total(NamedTuple):
    """The number of mines that a file gives."""

    mines: int
    line: Line | None = None
    # A game's counter leaves out the flagged mines.
    counts_down: bool = False
    # A lone number that is also the length of a side.
    may_be_size: bool = False


def bare_numbers(text: str) -> list[int]:
    """Returns up to three numbers that are alone on a line, such as a size and a total."""
    return [int(number) for number in re.findall(r"\d+", text)] if _BARE.fullmatch(text) else []


def worded_total(line: Line) -> Total | None:
    if not _TOTAL_WORD.search(text := line.text[:200]):
        return None
    found = next(filter(None, (re.search(each, text, re.IGNORECASE) for each in _WORDINGS)), None)
    return found and Total(int(found[2]), line, not found[1] and bool(_COUNTS_DOWN.search(text)))


def gives_size(numbers: list[int], shape: Shape) -> bool:
    """Tells whether the numbers are a square's side, or the size and perhaps one number more."""
    sides = numbers * 2 if len(numbers) == 1 else numbers
    return len(sides) < 4 and sorted(shape) in (sorted(sides[:2]), sorted(sides[-2:]))


def total_among(lines: Sequence[Line], shape: Shape) -> Total | None:
    """Takes a total in words, or else the one bare number that is not the size."""
    if worded := next(filter(None, map(worded_total, lines)), None):
        return worded
    bare = [(number, line) for line in lines for number in bare_numbers(line.text)]
    left = Counter(number for number, _ in bare)
    left -= Counter(shape if bare[1:] and left.keys() >= set(shape) else ())
    if left.total() != 1 or (mines := min(left)) > shape[0] * shape[1]:
        return None
    return Total(mines, dict(bare)[mines], may_be_size=len(bare) == 1 and mines in shape)


def _is_sequence(labels: Sequence[str]) -> bool:
    """Tells whether they count from 0, 1 or A, or down to there, perhaps by their last digits."""
    plain = [label.lower().lstrip("0") or "0" for label in labels]
    if len(plain) > 3 and plain[0] not in _COUNTING:
        plain.reverse()
    names = _COUNTING.get(plain[0], ()) if len(plain) > 1 else ()
    return bool(names) and all(x in (n, n[-1]) for x, n in zip(plain, cycle(names)))


def header_columns(text: str) -> list[int]:
    """Finds where each column's label ends, if the line is such labels after any corner mark."""
    tokens = list(_TOKEN.finditer(text))
    if tokens and _CORNER.fullmatch(tokens[0][0]):
        del tokens[0]
    if len(tokens) == 1 and _is_sequence(tokens[0][0]):
        return list(range(*tokens[0].span()))
    return [token.end() - 1 for token in tokens] if _is_sequence([t[0] for t in tokens]) else []


def without_row_labels(texts: Sequence[str]) -> tuple[list[str], int] | None:
    """Returns the rows without labels at the sides, and how many characters the left ones took."""
    left = _labels(_LEFT.match, texts)
    rows = [label.string[label.end() :] for label in left] or list(texts)
    right = _labels(_RIGHT.search, rows)
    is_repeated = len(rows) > 3 and [each[1] for each in left] == [each[1] for each in right]
    if right and (is_repeated or not left):
        rows = [label.string[: label.start()] for label in right]
    return (rows, left[-1].end() if left else 0) if left or right else None


def is_set_off(text: str, rest: str) -> bool:
    """Tells whether the gap after a row's label has a sign that the rest of the row lacks."""
    rest = rest.strip(" |")
    gap = text[: text.rfind(rest)].lstrip(" |")
    return any(sign not in rest for sign in set(gap) & set(' .:)]|"\t'))


def _labels(find: Callable[[str], Any], rows: Sequence[str]) -> list[re.Match[str]]:
    labels = list(takewhile(bool, map(find, rows)))
    return labels if len(labels) == len(rows) and _is_sequence([x[1] for x in labels]) else []


class Sort(Enum):
    ROW = auto()
    TEXT = auto()
    COMMENT = auto()
    RULE = auto()
    # A comment or a ruled line that is as wide as the rows, and may be one.
    MARKED = auto()


class Vocabulary:
    """The cells and widths of a file's first rows. A row has its form in common with a neighbor."""

    def __init__(self, sample: Sequence[Row], is_named: bool) -> None:
        """Learns from the sample. If the format `is_named`, even a text with no grid has rows."""
        rows = [row for row in sample if row.cells and not is_rule(row.line.text)]
        rows = [row for row in rows if not _FIGURES.fullmatch(row.line.text)]
        paired = _paired([row for row in rows if not _EMOJI_TOTAL.fullmatch(row.line.text)])
        models = [row for row in paired if not row.has_word]
        wordy = [row for row in paired if row.has_word and row.comment_mark in ("", *row.cells[1:])]
        words = [cell for row in wordy for cell in row.cells]
        # Sentences make a grid of words too, but one in which hardly any is repeated.
        labels = set(words) - {"_", "#"}
        repeats = len(set(words)) <= 0.75 * len(words) and all(map(str.isalnum, labels))
        self._of_words = repeats and len(wordy) > len(models)
        if not self._of_words:
            wordy = [row for row in wordy if not (row.unbroken or row.words[0].istitle())]
        models += wordy * repeats
        self._forms = {row.form for row in models}
        models = models or [row for row in rows if not row.has_word]
        self._are_all_marked = all(row.comment_mark for row in models)
        self._is_named = is_named
        self._models = {row.line.number for row in models}
        self._counts = Counter(part for row in models for part in _parts(row))
        self._inner = Counter(cell for row in models for cell in _inner_cells(row))
        # Most rows of a long file hold nothing that the first ones lack.
        self._usual = {x for x, count in self._counts.items() if count > 1 and _CELL.fullmatch(x)}

    def sorts(self, rows: list[Row], ragged: bool) -> list[Sort]:
        """Sorts the lines of one paragraph. If they are `ragged`, a row may have any length."""
        unusual = [row for row in rows if not self._usual.issuperset(row.cells)]
        no_rows = {row.line.number for row in unusual if row.has_word or is_rule(row.line.text)}
        forms = Counter(row.form for row in rows if row.line.number not in no_rows)
        sorts = {}
        for row in unusual:
            fits = self.fits(row) or forms[row.form] > (row.line.number not in no_rows)
            sorts[row.line.number] = self._sort(row, fits, ragged)
        return [sorts.get(row.line.number, Sort.ROW) for row in rows]

    def fits(self, row: Row) -> bool:
        return row.form in self._forms

    def looks_like_text(self, row: Row) -> bool:
        """Tells whether a row in a grid of words has none that the others have."""
        return self._of_words and not row.unbroken and len(self._strange(row)) == len(row.cells)

    def _sort(self, row: Row, fits: bool, ragged: bool) -> Sort:
        mark, cells = row.comment_mark, row.cells
        if is_rule(row.line.text):
            if len(set(cells)) != 1 or len(cells[0]) != 1 or not (fits or ragged):
                return Sort.RULE
            return Sort.ROW if self._inner[cells[0]] and fits else Sort.MARKED
        is_text = self._is_text(row, fits, ragged)
        if not mark:
            return Sort.TEXT if is_text else Sort.ROW
        # A comment has its mark only at the beginning.
        others = set(cells) - {mark}
        is_doubtful = not others or self._foreign(row, others)
        is_sign = self._inner[mark[0]] > bool(is_doubtful and mark[0] in _inner_cells(row))
        is_sign |= self._are_all_marked and self.fits(row) and len(self._models) > 1
        is_text |= row.line.text.startswith('"# ') or bool(row.has_word and self._strange(row))
        if is_text and not (fits and row.unbroken):
            return Sort.COMMENT
        if is_sign and (fits or ragged or len(cells) > 2):
            return Sort.ROW
        may_be_row = (fits or ragged) and len(cells) > 2 - (row.unbroken or self._of_words)
        return Sort.MARKED if may_be_row else Sort.COMMENT

    def _is_text(self, row: Row, fits: bool, ragged: bool) -> bool:
        """Tells text from a row. A line that is merely too long or too short is a faulty row."""
        text, foreign = row.line.text, self._foreign(row, "".join(row.words))
        if _FIGURES.fullmatch(text):
            return not fits or bool(foreign)
        if not row.has_word:
            if fits or text.isalnum() or header_columns(text):
                return False
            if _EMOJI_TOTAL.fullmatch(text):
                return not (ragged and foreign.isdisjoint("💣雷"))
            return not ragged and bool(_PUNCTUATED.fullmatch(text) and foreign - set(digits))
        if worded_total(row.line) and any(map(str.isalpha, foreign)):
            return True
        strange = self._strange(row)
        is_spelled_out = not row.unbroken and max(map(len, row.cells)) == 1
        if not strange or (self._is_named and (self._are_all_marked or is_spelled_out)):
            return False
        if fits and row.unbroken and text[0] not in foreign and 2 * len(foreign) < len(text):
            return False
        if fits and self._of_words:
            return len(strange) == len(row.words) and bool(_CAPITALIZED.match(text))
        # "Level 3 of 12" is a title, but "NaN 2 1 3" is a row with a bad cell.
        return not fits or 2 * len(strange) + (row.words[0] in strange) > len(row.words)

    def _strange(self, row: Row) -> list[str]:
        """Returns the words that are no cell, nor made of the signs that stand side by side."""
        strange = []
        for word in row.words:
            if not is_simple(word) and self._foreign(row, [word]):
                letters = "".join(filter(str.isalpha, word)) or word
                foreign, kinds = len(self._foreign(row, letters)), len(set(letters))
                if 2 * foreign > kinds or (foreign and kinds > 2 and _CAPITALIZED.match(word)):
                    strange.append(word)
        return strange

    def _foreign(self, row: Row, parts: Iterable[str]) -> set[str]:
        """Returns those that no other row has."""
        return {part for part in parts if self._counts[part] <= (row.line.number in self._models)}


def _paired(rows: Sequence[Row]) -> list[Row]:
    pairs = [(one, other) for one, other in pairwise(rows) if one.form == other.form]
    return list({row.line.number: row for pair in pairs for row in pair}.values())


def _parts(row: Row) -> set[str]:
    """Returns the cells, and the characters of those that may be several cells side by side."""
    cells = set(row.cells)
    return cells.union(*(cell for cell in cells if not (is_simple(cell) or is_word(cell))))


def _inner_cells(row: Row) -> set[str]:
    """Returns the cells, but for those that make the line look like a comment."""
    return set(row.cells[len(row.comment_mark) :])
