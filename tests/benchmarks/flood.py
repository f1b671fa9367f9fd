"""The Flood-it solver: beside the sketch and ColorFill, on the published sets, and by board size.

With no part named it runs all but b24c6. `anytime` and `window` measure wall time, so
they need a quiet machine. For Linux, which can pin a process to one core.
"""

import argparse
import json
import math
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import warnings
from dataclasses import dataclass
from pathlib import Path

import studio
from studio.base.jobs import Job
from studio.base.parallel import Cores
from studio.files.writing import write_bytes
from studio.flood.board import FloodPuzzle
from studio.flood.rules import solves
from studio.flood.solver import solve
from studio.flood.solver.kernel import KERNEL
from tests.benchmarks.reporting import report
from tests.flood.solver.reference import random_board

HOME = Path(__file__).resolve().parents[2]
SETS = "poj pc19 b10c15 b10c35 b12c12 b14c8 b18c6 b24c4 floodtest"
# Side, and how many boards of it.
SIZES = {10: 200, 14: 200, 18: 100, 20: 50, 22: 30, 24: 30, 26: 20, 28: 20, 30: 10}


@dataclass
class Run:
    output: str
    cpu: float
    wall: float
    megabytes: float


def peak_megabytes(pid):
    """Unlike `ru_maxrss`, this leaves out the memory of the process that started it."""
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(peak[1]) / 1024 if peak else 0


class Bench:
    def __init__(self, arguments, folder):
        self.arguments, self.folder = arguments, folder
        self.cases = arguments.shared / "flood"

    def run(self, command, name, one_core=True):
        """Measures a whole process. Its output goes to a file, as it comes."""
        if one_core:
            command = ["taskset", "-c", str(max(os.sched_getaffinity(0))), *command]
        path, began = self.folder / f"{name}.out", time.perf_counter()
        log, megabytes = path.with_suffix(".log"), 0
        with path.open("w") as output, log.open("w") as errors:
            process = subprocess.Popen(command, stdout=output, stderr=errors)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            megabytes = max(megabytes, peak_megabytes(process.pid))
            time.sleep(0.01)
        _, status, usage = ended
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise SystemExit(f"{name} failed: {log.read_text()}")
        cpu, wall = usage.ru_utime + usage.ru_stime, time.perf_counter() - began
        return Run(path.read_text(), cpu, wall, megabytes)

    def solve(self, path, *options, jobs=1, checkout=HOME):
        studio = ["env", f"PYTHONPATH={checkout}", sys.executable, "-P", "-m", "studio"]
        return self.run(
            [*studio, "solve", path, "--jobs", str(jobs), *options], path.stem, one_core=False
        )

    def first(self, name, count):
        """A file of a set's first boards."""
        path = self.folder / f"{name}-{count}.txt"
        lines = (self.cases / f"{name}.txt").read_text().split()[:count]
        path.write_text("\n".join(lines) + "\n")
        return path

    def pack(self, name, puzzles):
        path = self.folder / f"{name}.puzzle"
        path.write_bytes(write_bytes(puzzles, "puzzle"))
        return path

    def problems(self):
        """The 99 as one file, and their pars."""
        files = sorted((self.cases / "99problems").iterdir())
        path = self.pack("99problems", [studio.load(file)[0] for file in files])
        return path, [int(file.read_text().split()[-1]) for file in files]

    def recorded(self, name):
        ending = "best-known" if name == "b24c6" else "optimal"
        return [int(par) for par in (self.cases / f"{name}.{ending}").read_text().split()]

    def prove(self, path, pars):
        """Solves a file, and reports how many answers are proven, replay and equal `pars`."""
        run = self.solve(path, "--json")
        answers, right = [json.loads(line) for line in run.output.splitlines()], 0
        for puzzle, answer, par in zip(studio.load(path), answers, pars, strict=True):
            moves = [puzzle.board.symbols.index(symbol) for symbol in answer["solution"]]
            right += answer["optimal"] and len(moves) == par and solves(puzzle.board, moves)
        total = sum(answer["moves"] for answer in answers)
        figure = f"{right} right, {total} moves, {run.cpu:.1f} s, {run.megabytes:.0f} MB"
        report(f"{path.stem}: {figure}", f"{len(pars)} right", right == len(pars))
        return run


def sketch(bench):
    for name, count in ("pc19", 1000), ("b12c12", 40), ("b18c6", 40):
        path = bench.first(name, count)
        printed = bench.run(
            [sys.executable, bench.arguments.shared / "solver/sketch.py", path], name
        )
        total, theirs = re.fullmatch(r"(\d+) moves.*solving (.*) s\n", printed.output).groups()
        boards = [puzzle.board for puzzle in studio.load(path)]
        began = time.process_time()
        moves = sum(len(solve(board, cores=Cores(1)).moves) for board in boards)
        ours = time.process_time() - began
        ratio = ours / float(theirs)
        figure = f"{path.stem}: {ours:.2f} s, the sketch {theirs} s: {ratio:.2f} of its time"
        report(figure, "1.5 or less", ratio <= 1.5 and moves == int(total))


def peer(bench):
    if not bench.arguments.peer:
        print("Left out: give ColorFill's command with --peer.")
        return
    for name, count, target in ("pc19", 1000, 6), *((s, 200, 30) for s in SETS.split()[4:7]):
        path = bench.first(name, count)
        command = [*shlex.split(bench.arguments.peer), "-benchmark", path, "AStarPuchertStrategy"]
        theirs, ours = bench.run(command, f"{name}-peer"), bench.solve(path)
        total = sum(map(int, ours.output.split()))
        agree = re.search(rf"\b{count} solutions with +{total} steps", theirs.output)
        ratio = theirs.cpu / ours.cpu
        both = "{0.cpu:.2f} s, {0.megabytes:.0f} MB; peer {1.cpu:.1f} s, {1.megabytes:.0f} MB"
        figure = f"{path.stem}: {both.format(ours, theirs)}: {ratio:.1f} times"
        report(figure, f"{target} times", bool(agree) and ratio >= target)


def pars(bench):
    for name in SETS.split():
        bench.prove(bench.cases / f"{name}.txt", bench.recorded(name))


def problems(bench):
    run = bench.prove(*bench.problems())
    figure = f"99problems: {run.cpu:.1f} s, {run.megabytes:.0f} MB"
    report(figure, "60 s, 1 GB", run.cpu <= 60 and run.megabytes < 1024)


def b24c6(bench):
    run = bench.prove(bench.cases / "b24c6.txt", bench.recorded("b24c6"))
    report(f"b24c6: {run.cpu / 60:.1f} minutes", "15 minutes", run.cpu <= 15 * 60)


def stop_delay(board, after):
    job, asked = Job(), []
    timer = threading.Timer(after, lambda: (asked.append(time.perf_counter()), job.stop()))
    timer.start()
    solve(board, job=job, time_limit=math.inf)
    returned = time.perf_counter()
    timer.join()
    return returned - asked[0]


def anytime(bench):
    waits, moves = [], 0
    for puzzle in studio.load(bench.first("b24c6", 100)):
        times = [time.perf_counter()]
        job = Job(lambda _, times=times: times.append(time.perf_counter()))
        moves += len(solve(puzzle.board, job=job, time_limit=1).moves)
        waits.append(1000 * (times[1] - times[0]))
    figure = f"First solution: median {statistics.median(waits):.1f} ms, worst {max(waits):.1f} ms"
    report(figure, "50 ms", max(waits) <= 50)
    best = sum(bench.recorded("b24c6")[:100])
    report(f"After 1 s: {moves} moves, best known {best}", "0.5% more", moves <= 1.005 * best)
    for side, colors in (40, 6), (100, 6), (100, 36), (256, 6), (256, 36):
        found = solve(random_board(0, side, side, colors))
        bounds = f"{len(found.moves)} moves, at least {found.lower_bound}"
        figure = f"{side} × {side}, {colors} colors: {bounds}, in {found.seconds:.1f} s"
        report(figure, "5 s", found.seconds <= 5)


def window(bench):
    command = [sys.executable, "-m", "tests.benchmarks.flood_window"]
    gap = float(bench.run(command, "window", one_core=False).output)
    report(f"Longest gap in the event loop: {gap:.0f} ms", "50 ms", gap <= 50)


def sizes(bench):
    limit = bench.arguments.time_limit
    print(f"Random boards with 6 colors, at most {limit:.0f} s each; CPU includes start-up")
    print("side  boards  proven  mean moves  mean CPU s  median s  worst s  process MB")
    for side, count in SIZES.items():
        puzzles = [FloodPuzzle(random_board(seed, side, side, 6)) for seed in range(count)]
        run = bench.solve(bench.pack(f"side-{side}", puzzles), "--json", "--time-limit", str(limit))
        answers = [json.loads(line) for line in run.output.splitlines()]
        seconds = [answer["seconds"] for answer in answers]
        print(
            f"{side:4}  {count:6}  {sum(answer['optimal'] for answer in answers):6}"
            f"  {statistics.mean(answer['moves'] for answer in answers):10.1f}"
            f"  {run.cpu / count:10.4f}  {statistics.median(seconds):8.4f}  {max(seconds):7.3f}"
            f"  {run.megabytes:10.0f}"
        )


PARTS = {p.__name__: p for p in (sketch, peer, pars, problems, anytime, window, sizes, b24c6)}


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--peer", help="ColorFill's command, such as 'java -jar colorfill.jar'")
    parser.add_argument("--shared", type=Path, default=HOME.parent / "shared")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep each run's output")
    parser.add_argument("--time-limit", type=float, default=600, help="for each board of `sizes`")
    arguments = parser.parse_args(argv)
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    warnings.simplefilter("ignore", UserWarning)  # how each file was read
    KERNEL.load()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments, arguments.keep or Path(scratch))
        bench.folder.mkdir(parents=True, exist_ok=True)
        for name in arguments.parts or [name for name in PARTS if name != "b24c6"]:
            print(f"\n{name}", flush=True)
            PARTS[name](bench)


if __name__ == "__main__":
    main()
