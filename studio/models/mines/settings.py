"""Minesweeper's settings, and its statistics in the user's folder."""

from contextlib import suppress

from studio.common.text import tr_later
from studio.mines.design import check_settings
from studio.mines.levels import BEGINNER, DEAL_NAMES, Deal, Level
from studio.mines.statistics import Statistics
from studio.models.profile import Profile
from studio.models.settings import Setting, Settings

DEAL = Setting(
    "mines/deal",
    Deal.OPENING.value,
    tr_later("New games"),
    tuple((deal.value, name) for deal, name in DEAL_NAMES.items()),
)
LEFT_CHORD = Setting(
    "mines/left-chord", False, tr_later("A left click on a number opens around it")
)
QUESTION_MARKS = Setting("mines/question-marks", False, tr_later("Question marks after flags"))
FAIR_STARTS = Setting("mines/fair-starts", False)
FILL_PERCENT = Setting("mines/fill-percent", 16)
# Rows, columns and mines.
LEVEL = Setting("mines/level", "9 9 10")
CUSTOM_LEVEL = Setting("mines/custom-level", "24 36 160")


def stored_level(settings: Settings, setting: Setting[str]) -> Level:
    with suppress(ValueError, TypeError):
        level = Level(*map(int, settings.get(setting).split()))
        check_settings((level.rows, level.cols), level.mines)
        return level
    return BEGINNER


def store_level(settings: Settings, setting: Setting[str], level: Level) -> None:
    settings.set(setting, " ".join(map(str, level)))


def statistics_of(profile: Profile) -> Statistics:
    return profile.store("minesweeper.sqlite", Statistics)
