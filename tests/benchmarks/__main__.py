"""Runs every benchmark, each in a process of its own. Options, such as --peer, go to `flood`."""

import subprocess
import sys

RUNS = [
    ["flood", *sys.argv[1:]],
    ["flood", "b24c6", *sys.argv[1:]],
    ["tuning", "--seeds", "20"],
    ["counting"],
    ["free"],
    ["mines_analysis"],
    ["mines_deals"],
    ["mines_tilings"],
    ["mines_wins"],
    ["clicks"],
    ["pencil"],
    ["window"],
    ["mines_window"],
    ["painting"],
    ["lesson"],
    ["statistics_dialog"],
    ["files"],
    ["costly"],
    ["pictures", "--first-seed", "80000"],
]

failures = 0
for name, *options in RUNS:
    print(f"\n== {name}", flush=True)
    failures += subprocess.call([sys.executable, "-m", f"tests.benchmarks.{name}", *options]) != 0
sys.exit(failures)
