"""What ms_toollib makes of a replay. Tests that ask are skipped without it."""

import pytest

from studio.mines.playthrough import Playthrough

_HIT = 15


def parsed(data, extension="evf"):
    video = getattr(pytest.importorskip("ms_toollib"), f"{extension.title()}Video")
    video = video(raw_data=list(data))
    video.parse()
    return video


def peer_result(data, extension="evf"):
    """The board's numbers, the outcome and the time."""
    video = parsed(data, extension)
    video.analyse()
    video.current_time = 1e8
    lost = any(_HIT in row for row in video.game_board)
    return (
        video.board,
        "won" if video.is_completed else "lost" if lost else "playing",
        video.rtime_ms,
    )


def result(puzzle):
    score = Playthrough(puzzle.board, puzzle.recording).score()
    return puzzle.board.counts.tolist(), score.outcome, score.time_ms
