"""Reading long packs: cost per board, pauses for other threads, and how quick a refusal is."""

import argparse
import gc
import threading
import time

import numpy as np

from studio.files.errors import FormatError
from studio.files.limits import MAX_PUZZLES
from studio.files.reading import read_bytes
from studio.files.writing import write_bytes
from studio.flood.board import FloodBoard, FloodPuzzle
from tests.benchmarks.reporting import report

FORMATS = ("puzzle", "lines", "floodtest", "judge", "csv")


def pack(name, count):
    """A hundred random boards, repeated."""
    side = 19 if name == "floodtest" else 14
    cells = np.random.default_rng(1).integers(0, 6, (100, side, side))
    puzzles = [FloodPuzzle(FloodBoard(grid)) for grid in cells]
    if name == "puzzle":
        return write_bytes(puzzles * (count // 100), name)
    hundred = write_bytes(puzzles, name).removesuffix(b"\n0\n") + b"\n" * (name != "lines")
    return hundred * (count // 100)


def timed_read(data):
    """The reader's CPU time, and the most of it that passed while this thread could not run."""
    # The window keeps what it reads, so freeing it is not timed.
    kept = []
    worker = threading.Thread(target=lambda: kept.append(read_bytes(data)))
    gc.collect()
    began, longest = time.process_time(), 0.0
    worker.start()
    while worker.is_alive():
        before = time.process_time()
        time.sleep(0.002)
        longest = max(longest, time.process_time() - before)
    return time.process_time() - began, longest


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("formats", nargs="*", default=FORMATS)
    arguments = parser.parse_args(argv)
    count = arguments.count
    # The window collects garbage itself, in its own thread.
    gc.disable()
    for name in arguments.formats:
        tenth, _ = timed_read(pack(name, count // 10))
        data = pack(name, count)
        whole, pause = timed_read(data)
        size = f"{name}: {count:,} boards, {len(data) / 2**20:.0f} MB"
        ratio = whole / tenth
        report(f"{size} in {whole:.1f} s, {ratio:.1f} times a tenth", "15 times", ratio <= 15)
        report(
            f"{name}: longest pause for another thread {pause * 1e3:.0f} ms", "50 ms", pause < 0.05
        )
    for name, board in (("lines", b"123456" * 6 + b"\n"), ("grid", b"123\n321\n\n")):
        allowed, _ = timed_read(board * MAX_PUZZLES)
        began = time.process_time()
        try:
            read_bytes(board * (MAX_PUZZLES + 1))
        except FormatError:
            seconds = time.process_time() - began
            figure = f"{name}: one board too many refused in {seconds / allowed:.0%} of a full read"
            report(f"{figure} ({seconds:.2f} s)", "25%", seconds < allowed / 4)


if __name__ == "__main__":
    main()
