"""The interface's colors, light and dark."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Shade:
    """A color that a theme gives for itself, as an attribute."""

    light: str
    dark: str

    def __get__(self, theme: "Theme", owner: type) -> str:
        return self.dark if theme.dark else self.light


@dataclass(frozen=True)
class Theme:
    dark: bool
    # Flat colors and gray bevels, with no motion.
    classic: bool = False

    stage = Shade("#e9edf6", "#171924")  # behind the board
    panel = Shade("#fafbfe", "#212433")
    control = Shade("#dde3f2", "#363c55")
    side = Shade("#b1bbd6", "#14161f")  # the front of a raised button
    hover = Shade("#cdd6ec", "#434a69")
    line = Shade("#c8d0e4", "#383d54")
    text = Shade("#1b1d26", "#e9eaef")
    muted = Shade("#5a6074", "#a3a9c1")
    accent = Shade("#3465e0", "#7aa2ff")
    accent_side = Shade("#1f3f9c", "#4464b8")
    on_accent = Shade("#ffffff", "#12151f")
    bar = Shade("#9fabc9", "#5d6589")  # chart bars that are not highlighted
    good, good_fill = Shade("#10623a", "#7fe0ac"), Shade("#cdf0dc", "#1e4535")
    warn, warn_fill = Shade("#745000", "#f3c873"), Shade("#fbe9bd", "#4a3c1c")
    bad, bad_fill = Shade("#a31d25", "#ff9c9c"), Shade("#fbdadb", "#512629")


LIGHT, DARK = Theme(dark=False), Theme(dark=True)
