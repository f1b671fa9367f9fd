"""`formats`: the names that --format and --to take."""

from argparse import Namespace

from studio.cli.console import DONE
from studio.files.registry import FORMATS


def run(arguments: Namespace) -> int:
    for entry in FORMATS.values():
        ways = ", ".join(["read"] * entry.readable + ["write"] * entry.writable)
        label = "Drawing" if entry.drawing else entry.label
        print(f"{entry.name:14}{ways:13}{label} ({' '.join(entry.extensions)})")
    return DONE
