import io

import pytest
from openpyxl import Workbook
from openpyxl.styles import Color, PatternFill

from studio.files.errors import FormatError
from tests.files.costly import archive
from tests.files.helpers import pictures, read

RED, BLUE = (PatternFill("solid", Color(rgb)) for rgb in ("FFFF0000", "FF0000FF"))
PAINTED = "#ff0000 #0000ff / #0000ff #0000ff"


def workbook(*sheets, hidden=()):
    """Each sheet is rows of values or fills, which begin at B2."""
    book, data = Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Tab {number}")
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row, cells in enumerate(rows, 2):
            for col, cell in enumerate(cells, 2):
                is_fill = isinstance(cell, PatternFill)
                setattr(sheet.cell(row, col), "fill" if is_fill else "value", cell)
    book.save(data)
    return data.getvalue()


def test_sheets_of_values_and_painted_ones_come_in_the_order_of_their_tabs():
    reading = workbook([[1, 2, 1], [3, 3.0, "2"]], [[RED, BLUE], [BLUE, BLUE]])
    assert pictures(reading) == ["1 2 1 / 3 3 2", PAINTED]
    assert read(reading).puzzles[1].board.palette == ("#0000ff", "#ff0000")


def test_a_painted_grid_may_stand_under_a_title():
    data = workbook([["My level"], [RED, BLUE], [BLUE, BLUE]])
    assert (pictures(data), read(data).puzzles[0].title) == ([PAINTED], "My level")


def test_colors_of_the_theme_are_told_apart():
    one, light = (PatternFill("solid", Color(theme=4, tint=tint)) for tint in (0, 0.4))
    (puzzle,) = read(workbook([[one, light], [light, light]])).puzzles
    assert (puzzle.board.cells == puzzle.board.cells[0, 0]).tolist() == [[1, 0], [0, 0]]


@pytest.mark.parametrize("format", [None, "xlsx", "rows"])
def test_hidden_sheets_are_left_out_with_a_note(format):
    data = workbook(*([[n, n], [n, n]] for n in (4, 2, 3)), hidden=(1, 3))
    assert pictures(data, format=format) == ["2 2 / 2 2"]
    assert read(data, format=format).notes == ('Hidden sheets were left out: "Tab 1", "Tab 3".',)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: workbook([[1, 2]], hidden=[1]), 'hidden ones are not read: "Tab 1"'),
        (lambda: workbook([[1, 2], ["=B2", "=C2"]]), "the formula in cell B3 has no saved value"),
        (lambda: workbook([[1, 2]])[:-40], "damaged"),
        (lambda: archive({"board.txt": "12"}), "only Excel's .xlsx"),
    ],
)
def test_faults(data, cause):
    with pytest.raises(FormatError, match=cause):
        read(data())
