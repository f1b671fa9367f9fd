"""`stats`: the recorded games. It only reads the user's files."""

import json
import logging
from argparse import Namespace
from contextlib import closing

from studio.cli.console import DONE, Progress, complain
from studio.common.database import Database
from studio.common.errors import UnmetError
from studio.common.jobs import Job
from studio.common.paths import data_folder
from studio.flood import game_log as flood
from studio.formats.native.results_csv import results_csv
from studio.mines.game_log import FILE_NAME, GameLog


def run(arguments: Namespace) -> int:
    # What the window would log is said here in one line.
    logging.getLogger().addHandler(logging.NullHandler())
    with Progress(1, "game") as progress:
        games = [game for source in _SOURCES for game in source(progress.job())]
    games.sort(key=lambda game: str(game["played"]))
    if arguments.json:
        for game in games:
            print(json.dumps(game))
    else:
        print(results_csv(games), end="")
    return DONE


def _mines(job: Job) -> list[dict[str, object]]:
    with closing(GameLog(data_folder() / FILE_NAME, read_only=True)) as log:
        _check(log.database)
        games = log.exported(job)
    if lacking := sum(game["zini"] is None for game in games):
        complain(
            f"games whose figures are not all worked out: {lacking}; "
            "the window's Statistics does that while it is open, if the recording is sound"
        )
    return games


def _flood(job: Job) -> list[dict[str, object]]:
    with closing(flood.GameLog(data_folder() / flood.FILE_NAME, read_only=True)) as log:
        _check(log.database)
        return log.exported(job)


def _check(database: Database) -> None:
    if database.trouble:
        raise UnmetError(f"cannot read {database.path}: {database.trouble}")
    if database.damaged:
        complain(f"{database.path} is damaged; these are the games that are sound")


# Each kind of game that is recorded.
_SOURCES = (_mines, _flood)
