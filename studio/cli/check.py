"""`check`: the faults that would spoil a pack for its players."""

import json
from argparse import Namespace

from studio.cli.console import DONE, UNMET, Progress, complain, one_line
from studio.cli.inputs import file_name, read, tell_assumptions
from studio.files.publishing.check import check_pack


def run(arguments: Namespace) -> int:
    reading = read(arguments)
    tell_assumptions(arguments, reading)
    status = DONE
    with Progress(len(reading.puzzles), "puzzle") as progress:
        for finding in check_pack(reading.puzzles, progress.job()):
            number, title = finding.index + 1, reading.puzzles[finding.index].title
            named = f"puzzle {number} ({one_line(title)})" if title else f"puzzle {number}"
            with progress.aside():
                if not finding.fault:
                    complain(f"{file_name(arguments)}: {named}: {finding.message}")
                    continue
                status = UNMET
                fields = {"puzzle": number, "message": finding.message}
                print(json.dumps(fields) if arguments.json else f"{named}: {finding.message}")
    return status
