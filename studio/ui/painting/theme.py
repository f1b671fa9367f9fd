"""The interface's colors, light and dark."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Theme:
    dark: bool
    stage: str  # behind the board
    panel: str
    control: str
    hover: str
    line: str
    text: str
    muted: str
    accent: str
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
    stage="#1b1c21",
    panel="#25272f",
    control="#363946",
    hover="#444859",
    line="#3c404d",
    text="#e9eaef",
    muted="#a2a6b6",
    accent="#7aa2ff",
    on_accent="#12151f",
    bar="#5b607a",
    good="#7fe0ac",
    good_fill="#1e4535",
    warn="#f3c873",
    warn_fill="#4a3c1c",
    bad="#ff9c9c",
    bad_fill="#512629",
)

LIGHT = Theme(
    dark=False,
    stage="#eaecf2",
    panel="#fbfbfd",
    control="#d9dde9",
    hover="#c9cfdf",
    line="#c9cedb",
    text="#1b1d26",
    muted="#5a6074",
    accent="#2f5bd8",
    on_accent="#ffffff",
    bar="#a2aac0",
    good="#10623a",
    good_fill="#cdf0dc",
    warn="#745000",
    warn_fill="#fbe9bd",
    bad="#a31d25",
    bad_fill="#fbdadb",
)
