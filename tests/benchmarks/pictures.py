"""How well and how fast boards are read from pictures, and how large exports get."""

import argparse
import io
import time
from collections import Counter

import numpy as np
from PIL import Image

from studio.files.errors import FormatError
from studio.files.picture import read_picture
from studio.flood.board import FloodBoard, FloodPuzzle
from studio.mines.files.picture.reading import MinesReading
from studio.mines.logic import analyze
from studio.ui.export import export
from tests.benchmarks.reporting import report
from tests.files.picture import mosaics, skins
from tests.files.picture.screenshots import no_board, same_areas, screenshot


def timed(work, *arguments):
    start = time.process_time()
    try:
        result = work(*arguments)
    except FormatError:
        result = None
    return result, time.process_time() - start


def outcome(shot, reading):
    if reading is None:
        return "refused"
    if isinstance(reading, MinesReading):
        return "unflagged"
    if same_areas(reading.board.cells, shot.cells):
        return "exact"
    sure = ~reading.doubtful
    same_size = reading.board.shape == shot.cells.shape
    if same_size and same_areas(reading.board.cells[sure], shot.cells[sure]):
        return "flagged"
    return (
        "flagged" if not same_size and (reading.frame.may_go_on or not sure.all()) else "unflagged"
    )


def measure_reading(first, count):
    outcomes, seconds, ratios = [], [], []
    for seed in range(first, first + count):
        shot = screenshot(seed)
        reading, spent = timed(read_picture, shot.data)
        outcomes.append(outcome(shot, reading))
        seconds.append(spent)
        ratios.append(spent / timed(Image.open(io.BytesIO(shot.data)).load)[1])
        if outcomes[-1] != "exact":
            print(f"  {outcomes[-1]}: {shot.about}", flush=True)
    exact, unflagged = outcomes.count("exact"), outcomes.count("unflagged")
    report(f"screenshots read exactly: {exact} of {count}", "95%", exact >= 0.95 * count)
    report(f"wrong with no doubt shown: {unflagged} of {count}", "1%", unflagged <= 0.01 * count)
    ratio = np.median(ratios)
    figure = f"{ratio:.0f} times decoding (median {np.median(seconds):.2f} s)"
    report(f"time to read: {figure}", "200 times", ratio <= 200)
    empty = range(first, first + count // 10)
    refused = sum(timed(read_picture, no_board(seed))[0] is None for seed in empty)
    report(
        f"screens with no board refused: {refused} of {len(empty)}", "all", refused == len(empty)
    )


def mines_outcome(shot, reading):
    if not isinstance(reading, MinesReading):
        return "refused" if reading is None else "Flood-it"
    if np.array_equal(reading.cells, shot.cells):
        return "exact"
    return "flagged" if reading.warnings() else "unflagged"


def measure_minesweeper(first, count, fonts):
    outcomes, seconds = Counter(), []
    for seed in range(first, first + count):
        shot = skins.screenshot(seed, fonts=fonts)
        reading, spent = timed(read_picture, shot.data)
        outcomes[result := mines_outcome(shot, reading)] += 1
        if result != "exact":
            print(f"  {result}: {shot.about}", flush=True)
        elif shot.cells.shape == (16, 30):
            seconds.append(spent + timed(analyze, reading.position())[1])
    exact, silent = outcomes["exact"], outcomes["unflagged"] + outcomes["Flood-it"]
    report(f"Minesweeper skins read exactly: {exact} of {count}", "90%", exact >= 0.9 * count)
    report(f"wrong with no warning: {silent} of {count}", "none", not silent)
    if seconds:
        figure = f"median {np.median(seconds):.2f} s, at most {max(seconds):.2f} s"
        report(f"Expert, read and analyzed: {figure}", "2 s", max(seconds) <= 2)


def measure_tilings(first, count):
    kinds = {"on a page": mosaics.on_a_page, "on paper": mosaics.on_paper}
    for name, make in (kinds | {"in glare": mosaics.in_glare}).items():
        outcomes, seconds = Counter(), []
        for seed in range(first, first + count):
            shot = make(seed)
            reading, spent = timed(read_picture, shot.data)
            seconds.append(spent)
            if hasattr(reading, "board") and mosaics.same_board(reading.board.cells, shot.cells):
                outcomes["exact"] += 1
            else:
                outcomes[result := outcome(shot, reading)] += 1
                print(f"  {result}: {shot.about}", flush=True)
        exact, silent = outcomes["exact"], outcomes["unflagged"]
        figure = f"{exact} of {count} (median {np.median(seconds):.2f} s)"
        report(f"other tilings {name} read exactly: {figure}", "90%", exact >= 0.9 * count)
        report(f"wrong with no doubt shown: {silent} of {count}", "none", not silent)


def measure_exports():
    cells = np.random.default_rng(0).integers(0, 6, (256, 256))
    puzzle = FloodPuzzle(FloodBoard(cells), solution=tuple(range(6)) * 80)
    for kind in "png", "svg", "gif":
        data, spent = timed(export, kind, [puzzle])
        figure = f"{len(data) / 2**20:.1f} MB in {spent:.1f} s"
        report(f"256 x 256 board as {kind}: {figure}", "10 MB", len(data) <= 10 * 2**20)


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=10_000)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--fonts", nargs="+", default=[None], help="font files for the skins")
    arguments = parser.parse_args(argv)
    measure_minesweeper(arguments.first_seed, arguments.count, arguments.fonts)
    measure_reading(arguments.first_seed, arguments.count)
    measure_tilings(arguments.first_seed, arguments.count // 4)
    measure_exports()


if __name__ == "__main__":
    main()
