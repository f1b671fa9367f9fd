"""Turns an Excel workbook into tab-separated text, which is then read like any other."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import repeat
from typing import Any

from openpyxl import load_workbook

from studio.base.jobs import Job, Stopped
from studio.base.text import tr
from studio.files.errors import FormatError, at_byte, quoted
from studio.files.limits import FileBudget

_MOST_NAMED = 5

# What a cell shows, and the color of its fill.
_Cell = tuple[str, str]


def workbook_text(data: bytes, budget: FileBudget, job: Job) -> tuple[str, tuple[str, ...]]:
    """Returns the text, and notes on it.

    A row keeps its number as a line's. Further sheets follow the first after a blank line.
    """
    # openpyxl warns of the features that it drops, and raises all sorts of errors for damage.
    warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
    try:
        return _text(data, budget, job)
    except (FormatError, Stopped):
        raise
    except Exception:
        raise FormatError(tr("the workbook is damaged, cut off or locked"), at_byte(0)) from None


def _text(data: bytes, budget: FileBudget, job: Job) -> tuple[str, tuple[str, ...]]:
    has_formulas = _inspect(zipfile.ZipFile(io.BytesIO(data)), budget)
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    formulas = load_workbook(io.BytesIO(data), read_only=True) if has_formulas else None
    texts, hidden = [], []
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            rows = _rows(sheet, formulas[sheet.title] if formulas else None, budget, job)
            texts.append(_sheet_text(list(rows)))
        else:
            hidden.append(quoted(sheet.title))
    text = "\n\n".join(texts)
    if not hidden:
        return text, ()
    names = ", ".join(hidden[:_MOST_NAMED] + ["..."] * (len(hidden) > _MOST_NAMED))
    if not text.strip():
        cause = tr("the visible sheets are empty, and hidden ones are not read: {names}")
        raise FormatError(cause, names=names)
    return text, (tr("Hidden sheets were left out: {names}.").format(names=names),)


def _inspect(archive: zipfile.ZipFile, budget: FileBudget) -> bool:
    """Spends the budget before anything is unpacked, and returns whether there are formulas."""
    members = archive.infolist()
    if not any(member.filename.startswith("xl/") for member in members):
        raise FormatError(tr("of archives, only Excel's .xlsx can be read"), at_byte(0))
    budget.unpack(sum(member.file_size for member in members))
    has_formulas = False
    for member in members:
        # No spreadsheet uses the other methods, which cannot be unpacked up to a limit.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile
        # UTF-16 has zeros between the letters. An entity would expand beyond the budget.
        content = archive.open(member).read(member.file_size).replace(b"\0", b"")
        if b"<!ENTITY" in content:
            raise zipfile.BadZipFile
        has_formulas |= b"</f>" in content or b":f>" in content
    return has_formulas


def _rows(sheet: Any, formulas: Any, budget: FileBudget, job: Job) -> Iterator[list[_Cell]]:
    # The size that a sheet states may be wrong.
    for each in filter(None, (sheet, formulas)):
        each.reset_dimensions()
    for row, written in zip(sheet.rows, formulas.rows if formulas else repeat(()), strict=False):
        job.check()
        # An empty row or cell costs as much time as the bytes of one that is written out.
        budget.unpack(8 * (1 + len(row)))
        if not row:
            yield []
            continue
        for cell, formula in zip(row, written, strict=False):
            if formula.data_type == "f" and cell.value is None and cell.data_type != "str":
                cause = tr("the formula in cell {cell} has no saved value")
                raise FormatError(cause, cell=formula.coordinate)
        values = ["" if cell.value is None else str(cell.value) for cell in row]
        budget.unpack(sum(map(len, values)))
        yield [(" ".join(v.split()), _fill(cell)) for v, cell in zip(values, row, strict=True)]


def _fill(cell: Any) -> str:
    if getattr(cell.fill, "fill_type", None) != "solid":
        return ""
    color = cell.fill.fgColor
    # A color of the workbook's theme has no value of its own, so it goes by its number.
    return f"#{color.rgb[-6:].lower()}" if color.type == "rgb" else str(cell.style_array.fillId)


def _sheet_text(rows: list[list[_Cell]]) -> str:
    """Writes out a sheet's values, or its colors if most cells have only a color."""
    paints = [fill for row in rows for value, fill in row if fill and not value]
    values = sum(bool(value) for row in rows for value, _ in row)
    is_painted = len(paints) > values and (len(set(paints)) > 1 or values < 2)
    lines = []
    for row in rows:
        is_title = any(value for value, _ in row) and len({fill for _, fill in row} - {""}) < 2
        is_title &= any(len(value) > 1 for value, _ in row)
        lines.append("\t".join(cell[is_painted and not is_title] for cell in row).rstrip("\t"))
    return "\n".join(lines)
