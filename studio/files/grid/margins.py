"""Tells a grid's rows from what stands around them: text, a size, a total, and axis labels."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum, auto
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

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

_TOKEN = re.compile(r"[^\s,;|]+")
_CORNER = re.compile(r"[#+\\/*._-]|\w[\\/]\w")
_LEFT = re.compile(r"[\s|\"\[]*(\d{1,3}|[A-Za-z])(?:,\]|\",|\s*[,;:)\]]|\t|\.(?=\s)|(?=[\s|])|$)")
_RIGHT = re.compile(r"(?:[\s,;]|(?<=\|))(\d{1,3}|[A-Za-z])[\s|]*$")
_LABEL = re.compile(r"\w+")
_OWN_SIGNS = re.compile(r"[\d_*.F]+")
_CAPITALIZED = re.compile(r"\W*[A-Z][a-z]+(?:[\W\d_]|$)")
# A date, a time, "2x3:", "(2)" or "1."
_FIGURES = re.compile(r"\d[-/:.x×]\d|[:)\]];?\s*$|^\d+\.$")
_EMOJI_TOTAL = re.compile(r"[💣雷][ :=x×]*\d+\s*|\d+[ x×]*[💣雷]\s*")
_ASSIGNMENT = re.compile(r"\s*(?:[A-Za-z] ?=|[mn]:) ?[1-9]\d{0,2};?\s*")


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
    if len(numbers) == 1:
        return shape == (numbers[0], numbers[0])
    return len(numbers) < 4 and sorted(shape) in (sorted(numbers[:2]), sorted(numbers[-2:]))


def total_among(lines: Sequence[Line], shape: Shape) -> Total | None:
    """Takes a total in words, or else the one bare number that is not the size."""
    if worded := next(filter(None, map(worded_total, lines)), None):
        return worded
    bare = [(number, line) for line in lines for number in bare_numbers(line.text)]
    if len(bare) > 1:
        numbers = [number for number, _ in bare]
        if gives_size(numbers, shape):
            bare = bare[2:] if gives_size(numbers[:2], shape) else bare[:1]
        elif gives_size(numbers[:1], shape):
            bare = bare[1:]
    elif bare and bare[0][0] in shape:
        return Total(*bare[0], may_be_size=True)
    return Total(*bare[0]) if len(bare) == 1 and bare[0][0] <= shape[0] * shape[1] else None


def is_sequence(labels: Sequence[str]) -> bool:
    """Tells whether they count from 0, 1 or A, or down to there, perhaps by their last digits."""
    plain = [label.lower().lstrip("0") or "0" for label in labels]
    return _counts_up(plain) or (len(plain) > 3 and _counts_up(plain[::-1]))


def _counts_up(labels: list[str]) -> bool:
    if len(labels) < 2 or labels[0] not in ("0", "1", "a"):
        return False
    if labels[0] == "a":
        return all(label == ascii_lowercase[n % 26] for n, label in enumerate(labels))
    numbered = enumerate(labels, int(labels[0]))
    return all(label in (str(n), str(n % 10)) for n, label in numbered)


def header_columns(text: str) -> list[int]:
    """Finds where each column's label ends, if the line is such labels after any corner mark."""
    tokens = list(_TOKEN.finditer(text))
    if tokens and _CORNER.fullmatch(tokens[0][0]):
        del tokens[0]
    if len(tokens) == 1 and is_sequence(tokens[0][0]):
        return list(range(*tokens[0].span()))
    return [token.end() - 1 for token in tokens] if is_sequence([t[0] for t in tokens]) else []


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


def _labels(
    find: Callable[[str], re.Match[str] | None], rows: Sequence[str]
) -> list[re.Match[str]]:
    labels: list[re.Match[str]] = []
    for row in rows:
        if not (label := find(row)):
            return []
        labels.append(label)
    return labels if is_sequence([label[1] for label in labels]) else []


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
        wordy = {row.line.number for row in rows if row.has_word or _is_assignment(row)}
        plain = [row for row in rows if row.line.number not in wordy]
        models = _paired(plain)
        self._forms = {row.form for row in models}
        models = models or plain
        named = [row for row in _paired(rows) if row.line.number in wordy and not row.comment_mark]
        words = [cell for row in named for cell in row.cells]
        # Sentences make a grid of words too, but one in which hardly any is repeated.
        repeats = len(set(words)) <= 0.75 * len(words) and all(map(_LABEL.fullmatch, set(words)))
        self._of_words = repeats and len(named) > sum(set(row.cells) != {"_"} for row in models)
        if self._of_words:
            self._forms.update(row.form for row in named)
            models += named
        elif repeats:
            models += [row for row in named if not (row.unbroken or row.words[0].istitle())]
        self._are_all_marked = all(row.comment_mark for row in plain)
        self._is_named = is_named
        self._models = {row.line.number for row in models}
        self._counts = Counter(part for row in models for part in _parts(row))
        self._inner = Counter(part for row in models for part in _inner_parts(row))
        # Most rows of a long file hold nothing that the first ones lack.
        self._usual = {part for part, count in self._counts.items() if count > 1 and part.isalnum()}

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
        text, mark = row.line.text, row.comment_mark
        if is_rule(text):
            signs = set(row.cells)
            if len(signs) != 1 or len(sign := signs.pop()) != 1 or not (fits or ragged):
                return Sort.RULE
            return Sort.ROW if self._inner[sign] and fits else Sort.MARKED
        if not mark:
            return Sort.TEXT if self._is_text(row, fits, ragged) else Sort.ROW
        is_sign = self._inner[mark[0]] > (self._is_model(row) and mark[0] in _inner_parts(row))
        is_sign |= self._are_all_marked and self.fits(row)
        if is_sign and not (row.has_word and self._strange(row)) and len(row.line.text) > 1:
            return Sort.COMMENT if self._is_text(row, fits, ragged) else Sort.ROW
        may_be_row = (fits or ragged) and len(row.cells) > 2 - row.unbroken and not row.has_word
        may_be_row &= all(map(is_simple, row.cells[1:])) and not text.startswith('"# ')
        return Sort.MARKED if may_be_row else Sort.COMMENT

    def _is_text(self, row: Row, fits: bool, ragged: bool) -> bool:
        """Tells text from a row. A line that is merely too long or too short is a faulty row."""
        text = row.line.text
        if _is_assignment(row):
            return True
        if row.has_word:
            if worded_total(row.line) and any(map(str.isalpha, self._foreign(row, text))):
                return True
            strange = self._strange(row)
            is_spelled_out = not row.unbroken and max(map(len, row.cells)) == 1
            if not strange or (self._is_named and (self._are_all_marked or is_spelled_out)):
                return False
            unusual = self._foreign(row, text)
            if fits and row.unbroken and text[0] not in unusual and 2 * len(unusual) < len(text):
                return False
            if fits and self._of_words:
                return len(strange) == len(row.words) and bool(_CAPITALIZED.match(text))
            # "Level 3 of 12" is a title, but "NaN 2 1 3" is a row with a bad cell.
            return not fits or 2 * len(strange) + (row.words[0] in strange) > len(row.words)
        foreign = self._foreign(row, "".join(row.words))
        if _EMOJI_TOTAL.fullmatch(text) and (
            not foreign.isdisjoint("💣雷") or not (fits or ragged)
        ):
            return True
        if all(map(str.isdigit, foreign)) or _OWN_SIGNS.fullmatch(text) or header_columns(text):
            return False
        if not fits and _FIGURES.search(text):
            return True
        if fits or len(text) < 2 or (self._models == {row.line.number} and text.isalnum()):
            return False
        # The last row of a file that was cut off may be the beginning of one cell.
        is_cut = any(cell.startswith(text) for cell in self._counts)
        return row.unbroken and not (ragged or is_cut) and 2 * len(foreign) > len(set(row.cells))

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

    def _foreign(self, row: Row, parts: Sequence[str]) -> set[str]:
        return {part for part in parts if self._counts[part] <= self._is_model(row)}

    def _is_model(self, row: Row) -> bool:
        return row.line.number in self._models


def _is_assignment(row: Row) -> bool:
    return bool(_ASSIGNMENT.fullmatch(row.line.text))


def _paired(rows: Sequence[Row]) -> list[Row]:
    pairs = [(one, other) for one, other in pairwise(rows) if one.form == other.form]
    return list({row.line.number: row for pair in pairs for row in pair}.values())


def _parts(row: Row) -> set[str]:
    """Returns the cells, and the characters of those that may be several cells side by side."""
    cells = set(row.cells)
    return cells.union(*(cell for cell in cells if not (is_simple(cell) or is_word(cell))))


def _inner_parts(row: Row) -> set[str]:
    """Returns the characters, but for those that make the line look like a comment."""
    return set(row.line.text.strip(" \"'").removeprefix(row.comment_mark))
