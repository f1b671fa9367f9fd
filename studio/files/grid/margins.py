"""Recognizes what stands around a grid: its size, its number of mines, and labels on its axes."""

import re
from collections.abc import Callable, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from studio.board.grid import Shape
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
_LEFT = re.compile(r"[\s|]*(\d{1,3}|[A-Za-z])(?:\s*[,;:)\]]|\t|\.(?=\s)|(?=[\s|])|$)")
_RIGHT = re.compile(r"(?:[\s,;]|(?<=\|))(\d{1,3}|[A-Za-z])[\s|]*$")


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
    """Whether the numbers are a square's side, or the size and perhaps one number more."""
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
    """Whether they count from 0, 1 or A, or down to there, perhaps by their last digits."""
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


def _labels(
    find: Callable[[str], re.Match[str] | None], rows: Sequence[str]
) -> list[re.Match[str]]:
    labels: list[re.Match[str]] = []
    for row in rows:
        if not (label := find(row)):
            return []
        labels.append(label)
    return labels if is_sequence([label[1] for label in labels]) else []
