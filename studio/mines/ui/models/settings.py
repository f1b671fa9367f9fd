"""Minesweeper's settings, and its statistics in the user's folder."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from studio.base.text import tr_later
from studio.board.geometry import SQUARES
from studio.board.tilings import TILINGS
from studio.mines.presets import BEGINNER, DEAL_NAMES, Deal, Preset
from studio.ui.models.profile import Profile
from studio.ui.models.settings import Setting, Settings

# The menus need these settings at start-up, which must not wait for the analysis to load.
if TYPE_CHECKING:
    from studio.mines.design import Span
    from studio.mines.game_log import GameLog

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
# In pixels, or 0 to fit the board to the window.
CELL_SIZE = Setting("mines/cell-size", 0)
FAIR_STARTS = Setting("mines/fair-starts", False)
PAR_MINES = Setting("mines/show-mines-for-par", True)
FILL_PERCENT = Setting("mines/fill-percent", 16)
# Rows, columns, mines, and the tiling unless it is squares.
LEVEL = Setting("mines/level", "9 9 10")


def preset_words(preset: Preset) -> list[str]:
    return [*map(str, preset[:3]), *[preset.tiling.name] * (preset.tiling is not SQUARES)]


def stored_preset(settings: Settings, setting: Setting[str]) -> Preset:
    from studio.mines.design import check_settings

    with suppress(LookupError, ValueError):
        rows, cols, mines, tiling, *_ = *settings.get(setting).split(), SQUARES.name
        preset = Preset(int(rows), int(cols), int(mines), TILINGS[tiling])
        check_settings(preset.shape, preset.mines)
        return preset
    return BEGINNER


def three_bv_setting(preset: Preset) -> Setting[str]:
    """Each level has its own range, which is empty for any 3BV."""
    return Setting("-".join(["mines/3bv", *preset_words(preset)]), "")


def stored_span(settings: Settings, preset: Preset) -> Span | None:
    from studio.mines.design import Span

    with suppress(ValueError, TypeError):
        span = Span(*map(int, settings.get(three_bv_setting(preset)).split()))
        if 0 < span.low <= span.high <= preset.rows * preset.cols:
            return span
    return None


def statistics_of(profile: Profile) -> GameLog:
    from studio.mines.game_log import FILE_NAME, GameLog

    return profile.store(FILE_NAME, GameLog)
