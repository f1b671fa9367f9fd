import io
import os
import random
import shutil
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PIL.PngImagePlugin import PngInfo
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from studio import save
from studio.base.errors import UnmetError
from studio.base.jobs import Job, Stopped
from studio.board.puzzle import PackDetails
from studio.board.tilings import TILINGS
from studio.files.picture import read_picture
from studio.files.registry import FORMATS
from studio.flood.board import DEFAULT_SYMBOLS, FloodBoard, FloodPuzzle
from studio.flood.design.palette import palette_of
from studio.flood.rules import Solution
from studio.flood.state import FloodState
from studio.mines.board import HOLE, MineBoard, MinePuzzle, PositionPuzzle
from studio.mines.faces import game_tiles
from studio.mines.recording import Event, Input, Recording
from studio.mines.rules import GameState
from studio.mines.ui.painting.scene import MineScene
from studio.ui.export import Options, export, images
from studio.ui.task import Task, shut_down
from tests.files.picture.screenshots import encode, random_cells, same_areas

pytestmark = pytest.mark.usefixtures("qapp")

SVG = "{http://www.w3.org/2000/svg}"
TITLE = '<b>A & "B"</b>\x01 第二关'
# Greedy play takes 7 moves on this board. The only shortest solution takes 4.
TRAP = FloodPuzzle(FloodBoard(np.array(list("0112200001201210"), np.int8).reshape(4, 4)), "Trap")
HOLED = FloodPuzzle(FloodBoard(np.array([[0, 1, 2], [3, -1, 1]]), (0, 1)), TITLE)
MINES = MinePuzzle(MineBoard(np.array([[0, 0, 0, 1, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0]]), (2, 0)))
POSITION = PositionPuzzle(GameState.begin(MINES.board).open((2, 0)).position)


@pytest.fixture
def quick_solver(monkeypatch):
    """Keeps these tests apart from the compiler; one test below uses the real solver."""

    def solve(state, **options):
        moves = options["known"] or (1, 2, 3, 0, 1, 2, 3)
        return Solution(moves, 1)

    monkeypatch.setattr(FloodState, "solve", solve)


def pixels_of(data):
    return np.array(Image.open(io.BytesIO(data)).convert("RGBA"))


def frames_of(data):
    frames = ImageSequence.Iterator(Image.open(io.BytesIO(data)))
    return [(np.array(frame.convert("RGB")), frame.info["duration"]) for frame in frames]


def pages_of(data):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    text = subprocess.run(["pdftotext", "-", "-"], input=data, capture_output=True, check=True)
    return [" ".join(page.split()) for page in text.stdout.decode().split("\f")[:-1]]


def assert_shows(pixels, board):
    size = len(pixels) // board.rows
    for (row, col), color in np.ndenumerate(board.cells):
        seen = pixels[row * size + size // 6, col * size + size // 6]
        assert (
            seen[3] == 0 if color < 0 else f"#{bytes(seen[:3]).hex()}" == palette_of(board)[color]
        )


def test_png_has_the_exact_colors_and_clear_holes():
    assert_shows(pixels_of(export("png", [HOLED])), HOLED.board)


@pytest.mark.parametrize(("rows", "cols", "colors"), [(1, 1, 1), (2, 9, 3), (9, 80, 36)])
@pytest.mark.parametrize("symbols", [False, True])
def test_an_exported_png_opens_as_the_same_board(rows, cols, colors, symbols):
    cells = random_cells(random.Random(0), rows, cols, colors)
    cells[-1, 1:3] = -1
    board = FloodBoard(cells, (0, cols // 2), symbols=DEFAULT_SYMBOLS[:colors])
    reading = read_picture(export("png", [FloodPuzzle(board)], options=Options(symbols=symbols)))
    assert same_areas(reading.board.cells, cells)
    assert ((reading.board.cells < 0) == (cells < 0)).all()
    assert reading.board.start == board.start
    assert not reading.doubtful.any()


def test_an_exported_png_is_read_from_its_pixels_once_it_is_cropped():
    image = Image.open(io.BytesIO(export("png", [TRAP])))
    note = PngInfo()
    note.add_text("Puzzle Studio", image.info["Puzzle Studio"])
    cropped = image.crop((0, 0, image.width, image.height * 3 // 4))
    assert same_areas(read_picture(encode(cropped, pnginfo=note)).board.cells, TRAP.board.cells[:3])


def test_a_given_scene_hides_the_mines():
    covered = MineScene.of(MINES.board, game_tiles(GameState.begin(MINES.board)))
    moved = MinePuzzle(replace(MINES.board, cells=np.roll(MINES.board.cells, 1, axis=1)))
    assert export("png", [MINES]) != export("png", [moved])
    options = Options(scene=covered)
    assert export("png", [MINES], options=options) == export("png", [moved], options=options)


def render(svg, size):
    image = QImage(*size, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(svg).render(painter)
    return np.array(image.constBits()).reshape(size[1], size[0], 4)


@pytest.mark.parametrize("puzzle", [HOLED, MINES, POSITION], ids=["flood", "mines", "position"])
def test_svg_is_vectors_that_look_like_the_png(puzzle):
    svg, png = export("svg", [puzzle]), pixels_of(export("png", [puzzle]))
    assert not list(ElementTree.fromstring(svg).iter(SVG + "image"))
    difference = np.abs(render(svg, png.shape[1::-1]).astype(int) - png).max(axis=2)
    assert (difference > 60).mean() < 0.05


def test_titles_and_symbols_stay_plain_text_in_svg():
    board = replace(HOLED.board, symbols=("<a>", "&", '"', "\x02"))
    root = ElementTree.fromstring(
        export("svg", [FloodPuzzle(board, TITLE)], options=Options(symbols=True))
    )
    assert root.find(SVG + "title").text == '<b>A & "B"</b> 第二关'
    assert {"<a>", "&", '"'} <= {text.text for text in root.iter(SVG + "text")}


def test_gif_shows_each_move_in_the_exact_colors():
    moves = (1, 2, 3)
    stripes = FloodPuzzle(FloodBoard(np.array([[0, 1, 2, 3]] * 2)), solution=moves)
    frames = frames_of(export("gif", [stripes]))
    looks = palette_of(stripes.board)
    for step, (pixels, _) in enumerate(frames):
        seen = [f"#{bytes(pixels[76, 24 + 56 * col]).hex()}" for col in range(4)]
        assert seen == [looks[max(col, step)] for col in range(4)]
    assert len(frames) == 4


def test_a_long_replay_has_a_bounded_number_of_frames_and_ends_solved(monkeypatch):
    monkeypatch.setattr(images, "MOST_FRAMES", 12)
    cells = np.arange(200)[None] % 3
    puzzle = FloodPuzzle(FloodBoard(cells), solution=tuple(cells[0, 1:].tolist()))
    frames = frames_of(export("gif", [puzzle]))
    assert 8 <= len(frames) <= 12
    assert len(np.unique(frames[-1][0][13, 20:-20], axis=0)) == 1


def test_gif_of_a_recording_keeps_its_timing():
    clicks = [(500, (0, 4)), (800, (2, 0))]
    recording = Recording(tuple(Event(ms, Input.OPEN, cell) for ms, cell in clicks))
    frames = frames_of(export("gif", [replace(MINES, recording=recording)]))
    assert [duration for _, duration in frames] == [1000, 300, 2500]


def test_gif_of_a_board_without_a_recording_plays_it_to_the_end():
    won = Recording(tuple(Event(0, Input.OPEN, cell) for cell in [(2, 0), (0, 4)]))
    solved, played = (
        frames_of(export("gif", [puzzle]))[-1][0][:180]
        for puzzle in (MINES, replace(MINES, recording=won))
    )
    assert (np.abs(solved.astype(int) - played) > 30).mean() < 0.001


def test_a_position_has_no_gif():
    with pytest.raises(UnmetError, match="no game to animate"):
        export("gif", [POSITION])


def test_python_saves_a_pdf_for_black_and_white(tmp_path):
    for plain in False, True:
        save(TRAP, tmp_path / "a.pdf", solutions=False, black_and_white=plain)
        expected = export("pdf", [TRAP], options=Options(solutions=False, black_and_white=plain))
        assert len((tmp_path / "a.pdf").read_bytes()) == len(expected)


def test_pdf_proves_par_again_and_puts_solutions_last():
    wasteful = replace(TRAP, solution=(1, 2, 0) * 4, limit=9)
    cut_off = FloodPuzzle(FloodBoard(np.array([[0, -1, 1]])))
    first, last = pages_of(
        export("pdf", [wasteful, MINES, POSITION, cut_off], details=PackDetails("<i>Pack"))
    )
    for words in "<i>Pack", "1. Trap", "Par 4", "Move limit 9", "1 mine", "No solution":
        assert words in first
    assert last.startswith("Solutions")
    assert "Par 4" in last


def test_pdf_does_not_call_an_unproven_count_par(quick_solver):
    first, last = pages_of(export("pdf", [TRAP]))
    assert "Par" not in first + last
    assert "Can be done in 7 moves" in first
    assert "between 1 and 7" in last


def test_pdf_loses_no_puzzle_and_no_move_at_a_page_break(quick_solver):
    puzzles = [FloodPuzzle(TRAP.board, f"Level{n}!") for n in range(14)]
    puzzles.append(FloodPuzzle(TRAP.board, "Long", solution=(4, 5) * 700))
    data = export("pdf", puzzles)
    text = " ".join(pages_of(data))
    assert all(text.count(f"Level{n}!") == 2 for n in range(14))
    assert pictures_in(data, width=80) == 14 * 7 + 1400


def pictures_in(data, width):
    listed = subprocess.run(["pdfimages", "-list", "-"], input=data, capture_output=True)
    lines = [line.split() for line in listed.stdout.decode().splitlines()]
    return sum(line[2:4] == ["image", str(width)] for line in lines)


def test_pdf_has_a_symbol_in_every_cell_only_for_black_and_white():
    pages_of(plain := export("pdf", [TRAP], options=Options(solutions=False)))
    named = export("pdf", [TRAP], options=Options(solutions=False, black_and_white=True))
    assert (pictures_in(plain, width=128), pictures_in(named, width=128)) == (0, 16)


@pytest.mark.parametrize("count", [1, 2, 4, 12])
def test_pdf_fills_its_pages(count, tmp_path):
    pages_of(data := export("pdf", [TRAP] * count))
    subprocess.run(["pdftoppm", "-r", "20", "-png", "-", tmp_path / "page"], input=data, check=True)
    for page in tmp_path.iterdir():
        pixels = np.array(Image.open(page), int)
        rows = np.flatnonzero((np.ptp(pixels, axis=2) > 60).any(axis=1))
        assert np.ptp(rows) > 0.45 * len(pixels) and rows[-1] > 0.55 * len(pixels)


@pytest.mark.parametrize("tiling", TILINGS.values(), ids=repr)
def test_every_drawing_of_every_kind_takes_the_tiling(tiling):
    mines = MineBoard(np.array([[2, 0, 1], [0, 0, 0], [0, HOLE, 2]]), tiling=tiling)
    flood = FloodPuzzle(replace(TRAP.board, tiling=tiling))
    covered = mines.with_cells(np.minimum(mines.cells, 1))
    for puzzle in flood, MinePuzzle(covered), MinePuzzle(replace(mines, pencil=True)):
        png = pixels_of(export("png", [puzzle]))
        drawn = render(export("svg", [puzzle]), png.shape[1::-1])
        assert (np.abs(drawn.astype(int) - png).max(axis=2) > 60).mean() < 0.07
        assert len(frames_of(export("gif", [puzzle]))) > 1
        assert export("pdf", [puzzle]).startswith(b"%PDF")
    wide, high = flood.board.geometry.extent
    height, width, _ = pixels_of(export("png", [flood])).shape
    assert width / height == pytest.approx(wide / high, rel=0.01)


@pytest.mark.parametrize("kind", [name for name, entry in FORMATS.items() if entry.drawing])
def test_exports_run_in_a_worker_and_stop(kind, qtbot, qapp, quick_solver):
    task = Task(qapp)
    with qtbot.waitSignal(task.ended, timeout=60_000):
        task.start(lambda job: export(kind, [TRAP], job))
    assert shut_down(10_000)
    assert kind.encode() in task.value[:60].lower()
    job = Job()
    job.stop()
    with pytest.raises(Stopped):
        export(kind, [TRAP], job)


def run_without_display(prelude=""):
    code = f"""
import sys, numpy
from studio import save
from studio.base.errors import UnmetError
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.ui.export import Options, export
{prelude}
puzzle = FloodPuzzle(FloodBoard(numpy.eye(2)))
try:
    print(export("png", [puzzle], options=Options(symbols=True))[1:4].decode())
except UnmetError as error:
    print(error)
"""
    env = {k: v for k, v in os.environ.items() if "DISPLAY" not in k} | {"QT_QPA_PLATFORM": "xcb"}
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, check=True)
    return done.stdout.decode()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_no_display_is_needed_and_a_missing_qt_is_a_plain_error():
    assert run_without_display() == "PNG\n"
    assert "drawing needs Qt" in run_without_display("sys.modules['PySide6.QtWidgets'] = None")
