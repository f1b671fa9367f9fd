"""`stats`: the recorded games. It only reads the user's files."""

import json
import logging
from argparse import Namespace

from studio.board.kind import games
from studio.cli.console import DONE, Progress
from studio.cli.game_commands import commands_of
from studio.files.native.results_csv import results_csv


def run(arguments: Namespace) -> int:
    # What the window would log is said here in one line.
    logging.getLogger().addHandler(logging.NullHandler())
    with Progress(1, "game") as progress:
        recorded = [
            game for name in games() for game in commands_of(name).recorded_games(progress.job())
        ]
    recorded.sort(key=lambda game: str(game["played"]))
    if arguments.json:
        for game in recorded:
            print(json.dumps(game))
    else:
        print(results_csv(recorded), end="")
    return DONE
