"""`info` on files that expand a great deal: its time and memory, beside those of a plain file."""

import subprocess
import sys
import tempfile
from pathlib import Path

from studio.files.limits import LONGEST_GAME
from tests.benchmarks.reporting import report
from tests.files import costly

# A child's peak memory starts at its parent's, so the command is started by a small process.
MEASURE = """
import os, subprocess, sys
command = [sys.executable, "-m", "studio", "info", sys.argv[1]]
child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, used = os.wait4(child.pid, 0)
print(os.waitstatus_to_exitcode(status), used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
"""


def cost(data):
    """The exit status, the CPU seconds and the peak MB."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        path.write_bytes(data)
        return map(float, subprocess.check_output([sys.executable, "-c", MEASURE, path]).split())


def main():
    _, plain, megabytes = cost(b"121\n332\n")
    print(f"A plain file: {plain:.2f} s, {megabytes:.0f} MB")
    cases = [(name, make, 2) for name, (make, _) in costly.REFUSED.items()]
    for name, make, wanted in cases + [(name, make, 0) for name, make in costly.READ.items()]:
        data = make()
        status, seconds, megabytes = cost(data)
        outcome = "refused" if status else "read"
        report(
            f"{name}, {len(data) / 1024:,.0f} KB: {outcome}, {seconds:.2f} s "
            f"({seconds / plain:.0f} × plain), {megabytes:.0f} MB",
            "2 s, 400 MB",
            status == wanted and seconds <= 2 and megabytes <= 400,
        )
    _, seconds, megabytes = cost(costly.pack(costly.game(LONGEST_GAME)))
    print(f"The longest game, played through: {seconds:.0f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
