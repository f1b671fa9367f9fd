"""Start-up beside a checkout of the last release, in CPU time. The two take turns."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.reporting import report
from tests.benchmarks.window import FIRST_PAINT
from tests.flood.solver.reference import random_board

HOME = Path(__file__).resolve().parents[2]
# Too large to be solved without the kernel.
WARM_UP = ["-m", "studio", "generate", "flood", "--rows", "24", "--cols", "24", "--par", "30"]


def commands(folder):
    rows = random_board(0, 14, 14, 6).cells.tolist()
    for name, labels in ("digits", "123456"), ("letters", "rgbyop"):
        text = "".join(" ".join(labels[color] for color in row) + "\n" for row in rows)
        (folder / f"{name}.txt").write_text(text)
        yield f"solve, 14 × 14 {name}", ["-m", "studio", "solve", f"{name}.txt"]
    yield "To the window's first paint", ["-c", FIRST_PAINT]


def run(command, checkout, folder):
    """Returns the CPU time in milliseconds."""
    # The two name their kernels and data alike, so each has a folder of its own.
    side = "new" if checkout == HOME else "release"
    environment = os.environ | {
        "NUMBA_CACHE_DIR": str(Path(os.environ.get("NUMBA_CACHE_DIR", folder), side)),
        "PYTHONPATH": str(checkout),
        "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        "PYTHONDONTWRITEBYTECODE": "",
        "PUZZLE_STUDIO_DATA": str(folder / side / "data"),
    }
    process = subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    errors = process.stderr.read().decode()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(errors)
    return 1000 * (usage.ru_utime + usage.ru_stime)


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=lambda text: Path(text).resolve(), help="its folder")
    parser.add_argument("--turns", type=int, default=25)
    arguments = parser.parse_args(argv)
    both = HOME, arguments.release
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # Both compile what they need now, and not while they are measured.
        for checkout in both:
            run([sys.executable, *WARM_UP], checkout, folder)
        for name, options in commands(folder):
            command = [sys.executable, *options]
            for checkout in both:
                run(command, checkout, folder)
            turns = range(arguments.turns)
            times = [[run(command, checkout, folder) for checkout in both] for _ in turns]
            new, old = map(statistics.median, zip(*times, strict=True))
            ratio = statistics.median(ours / theirs for ours, theirs in times)
            figure = f"{name}: {new:.0f} ms, release {old:.0f} ms; in a turn {ratio:.2f} times"
            report(figure, "1 at most", ratio <= 1)


if __name__ == "__main__":
    main()
