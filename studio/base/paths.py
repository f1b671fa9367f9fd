"""Where the studio finds its resources and keeps the user's data."""

import os
import sys
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def resource(*parts: str) -> Path:
    """Resources lie inside an installed package, and beside the package in a checkout."""
    inside = _PACKAGE / "resources"
    return (inside if inside.is_dir() else _PACKAGE.parent / "resources").joinpath(*parts)


def bundle_folder() -> Path | None:
    """The folder that the user unpacked, or None if an installed Python runs the studio."""
    return _PACKAGE.parents[1] if getattr(sys, "frozen", False) else None


def data_folder() -> Path:
    """Holds settings, statistics and unsaved work. It may not exist yet."""
    import platformdirs

    chosen = os.environ.get("PUZZLE_STUDIO_DATA")
    return Path(chosen) if chosen else platformdirs.user_data_path("puzzle-studio", False)
