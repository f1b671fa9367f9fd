"""The interface's colors, light and dark."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Theme:
    dark: bool
    stage: str  # behind the board
    panel: str
    control: str
    # The front side of a raised button.
    side: str
    hover: str
    line: str
    text: str
    muted: str
    accent: str
    accent_side: str
    on_accent: str
    bar: str  # chart bars that are not highlighted
    good: str
    good_fill: str
    warn: str
    warn_fill: str
    bad: str
    bad_fill: str
    # Flat colors and gray bevels, with no motion.
    classic: bool = False


DARK = Theme(
    dark=True,
    stage="#171924",
    panel="#212433",
    control="#363c55",
    side="#14161f",
    hover="#434a69",
    line="#383d54",
    text="#e9eaef",
    muted="#a3a9c1",
    accent="#7aa2ff",
    accent_side="#4464b8",
    on_accent="#12151f",
    bar="#5d6589",
    good="#7fe0ac",
    good_fill="#1e4535",
    warn="#f3c873",
    warn_fill="#4a3c1c",
    bad="#ff9c9c",
    bad_fill="#512629",
)

LIGHT = Theme(
    dark=False,
    stage="#e9edf6",
    panel="#fafbfe",
    control="#dde3f2",
    side="#b1bbd6",
    hover="#cdd6ec",
    line="#c8d0e4",
    text="#1b1d26",
    muted="#5a6074",
    accent="#3465e0",
    accent_side="#1f3f9c",
    on_accent="#ffffff",
    bar="#9fabc9",
    good="#10623a",
    good_fill="#cdf0dc",
    warn="#745000",
    warn_fill="#fbe9bd",
    bad="#a31d25",
    bad_fill="#fbdadb",
)
