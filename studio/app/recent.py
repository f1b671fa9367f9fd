"""The files that were last opened or saved."""

from pathlib import Path

from studio.ui.models.settings import Setting, Settings

_RECENT = Setting("files/recent", "")
_MOST = 10


class RecentFiles:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def paths(self) -> list[Path]:
        return [Path(line) for line in self._settings.get(_RECENT).split("\n") if line]

    def add(self, path: Path) -> None:
        paths = [path, *(other for other in self.paths() if other != path)]
        self._settings.set(_RECENT, "\n".join(map(str, paths[:_MOST])))

    def folder(self) -> Path:
        """Where a file picker starts."""
        return next((path.parent for path in self.paths() if path.parent.is_dir()), Path.home())
