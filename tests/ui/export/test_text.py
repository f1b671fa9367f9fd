"""Titles, notes, authors and introductions come out of every drawing whole and as typed."""

import io
import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from studio.board.puzzle import PackDetails
from studio.mines.board import MinePuzzle
from studio.ui.export import PAGE_GRIDS, Options, export
from tests.flood.ui.boards import puzzle
from tests.mines.games import drawn
from tests.ui.export.test_export import SVG, pages_of

pytestmark = pytest.mark.usefixtures("qapp")

TOSS = MinePuzzle(drawn("*. .. .. .. ..", (4, 0)))
HELPED = MinePuzzle(drawn("*o .. .. .. ..", (4, 0)), "Helped")
PENCIL = MinePuzzle(replace(drawn("*o oo", None), pencil=True))
# Joiners, an emoji that is newer than some Pythons, and spaces that are not the usual one.
TYPED = "می\u200cخواهم 👩\u200d🔧 \U0001fa77  a\xa0b\u3000c"


def words(letter, count):
    return " ".join(f"{letter}{number}" for number in range(count))


def poppler(tool, data, *options):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    done = subprocess.run([tool, *options], input=data, capture_output=True, check=True)
    return done.stdout.decode()


def boxes_of(data):
    """Returns each page's words, with their left, top, right and bottom as shares of the page."""
    root = ElementTree.fromstring(poppler("pdftotext", data, "-bbox", "-", "-"))
    pages = []
    for page in root.findall(".//{*}page"):
        size = np.array([float(page.get("width")), float(page.get("height"))] * 2)
        sides = [[word.get(side) for side in ("xMin", "yMin", "xMax", "yMax")] for word in page]
        pages.append(([word.text for word in page], np.array(sides, float) / size))
    return pages


@pytest.mark.parametrize("count", [14, 700])
@pytest.mark.parametrize("per_page", [0, *PAGE_GRIDS])
def test_a_pdf_prints_every_word_within_its_pages_and_none_over_another(per_page, count):
    title, author, about, first, second, note = (words(letter, count) for letter in "tabcdn")
    pack = [puzzle("1234", title=first), replace(TOSS, title=second, note=note), HELPED]
    details = PackDetails(title, author, about)
    pages = boxes_of(export("pdf", pack, details=details, options=Options(per_page=per_page)))
    printed = [word for page, _ in pages for word in page]
    assert set(f"{title} {author} {about} {note}".split()) <= set(printed)
    # Once over the puzzle, and once over its solution.
    assert all(printed.count(word) == 2 for word in f"{first} {second}".split())
    for _, boxes in pages:
        assert boxes.min() > 0.04 and boxes.max() < 0.98
        starts, ends = boxes[:, :2] + 0.002, boxes[:, 2:] - 0.002
        overlaps = ((starts[:, None] < ends) & (ends[:, None] > starts)).all(axis=2)
        assert not np.triu(overlaps, 1).any()


def test_a_title_of_two_lines_heads_every_page_of_puzzles():
    title = "Forty puzzles for the long winter evenings, volume two"
    data = export(
        "pdf", [HELPED] * 3, details=PackDetails(title), options=Options(False, per_page=1)
    )
    assert [page.startswith(title) for page in pages_of(data)] == [True] * 3


def test_a_word_that_is_longer_than_a_line_is_broken():
    pages = pages_of(export("pdf", [replace(HELPED, title="q" * 300), HELPED]))
    assert "".join(pages).count("q") == 600


def test_a_pdf_numbers_its_levels_anew_and_tells_of_a_low_limit():
    pack = [puzzle("1234", title="Level 2", limit=2), replace(TOSS, title="Level 1")]
    details, said = PackDetails("Pack", "Me", "Hello there"), []
    printed = pages_of(export("pdf", pack, details=details, warn=said.append))[0]
    for text in "By Me", details.about, "1. Level 1", "2. Level 2", "limit is 2, but par is 3":
        assert text in printed
    assert said == ["Level 1: The move limit is 2, but par is 3."]


def test_a_pdf_names_and_explains_the_games_that_it_holds():
    def printed(*pack):
        return pages_of(export("pdf", pack, details=PackDetails("Pack", "Me")))[0]

    page = printed(puzzle("12"), HELPED)
    assert page.startswith("Pack By Me")
    for text in "Level 1", "Flood-it · Par 1", "2. Helped", "Minesweeper · 1 mine":
        assert text in page
    assert "Flood-it: Make" in page and "Minesweeper: Find" in page
    assert "Minesweeper" not in printed(puzzle("12"))


@pytest.mark.parametrize("title", [TYPED, words("w", 400)], ids=["typed", "long"])
def test_each_file_holds_its_title_as_typed(title):
    titled = [replace(HELPED, title=title)]
    assert ElementTree.fromstring(export("svg", titled)).find(SVG + "title").text == title
    assert Image.open(io.BytesIO(export("png", titled))).text["Title"] == title
    assert title in poppler("pdfinfo", export("pdf", titled, details=PackDetails(title)), "-")


def test_a_pencil_sheet_grows_to_hold_its_title():
    title = words("w", 200)
    root = ElementTree.fromstring(export("svg", [replace(PENCIL, title=title)]))
    assert title in " ".join(" ".join(text.text for text in root.iter(SVG + "text")).split())
    one, other = (export("png", [replace(PENCIL, title=title + end)]) for end in (" x", " y"))
    assert Image.open(io.BytesIO(one)).tobytes() != Image.open(io.BytesIO(other)).tobytes()


def test_a_joiner_is_drawn_as_a_joiner():
    def pixels(title):
        return Image.open(io.BytesIO(export("png", [replace(PENCIL, title=title)]))).tobytes()

    assert pixels("a\u200cb") == pixels("ab") != pixels("a b")


@pytest.mark.parametrize("name", ["pdf", "png"])
def test_a_character_that_no_font_has_is_named(name):
    said = []
    export(name, [replace(PENCIL, title="a\u200d \U0003fff0")], warn=said.append)
    assert len(said) == 1 and said[0].endswith("boxes: \U0003fff0")


@pytest.mark.parametrize("per_page", PAGE_GRIDS)
def test_a_page_holds_as_many_levels_as_were_asked_for(per_page):
    pack = [replace(HELPED, title=f"A title that is long enough to wrap, {n}") for n in range(24)]
    pages = pages_of(export("pdf", pack, options=Options(False, per_page=per_page)))
    assert [page.count("wrap") for page in pages] == [per_page] * (24 // per_page)
