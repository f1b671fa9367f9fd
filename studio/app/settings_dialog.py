"""The one dialog for all settings."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from studio.base.text import tr
from studio.ui.dealing import GameBox
from studio.ui.dialogs import FormDialog
from studio.ui.models import settings as known
from studio.ui.models.settings import Setting, Settings
from studio.ui.ways_in import all_ways_in
from studio.ui.widgets.controls import Text


class SettingsDialog(FormDialog):
    def __init__(self, parent: QWidget, settings: Settings) -> None:
        super().__init__(parent, tr("Settings"), tr("Apply"))
        self._settings = settings
        self.fields: dict[Setting[Any], QCheckBox | GameBox[Any]] = {}
        groups: dict[str, tuple[Setting[Any], ...]] = {
            tr("General"): (known.THEME, known.LANGUAGE, known.ANIMATION, known.MEMORY_MB),
        }
        groups |= {tr(ways.title): tuple(ways.settings) for ways in all_ways_in() if ways.settings}
        for heading, group in groups.items():
            label = Text(heading.upper(), "heading")
            label.setContentsMargins(0, 10 if self.fields else 0, 0, 0)
            self.add("", label)
            for setting in group:
                self.fields[setting] = field = self._field(setting)
                self.add(tr(setting.label) if setting.choices else "", field)

    def apply(self) -> None:
        for setting, field in self.fields.items():
            value = field.value if isinstance(field, GameBox) else field.isChecked()
            self._settings.set(setting, value)

    def _field(self, setting: Setting[Any]) -> QCheckBox | GameBox[Any]:
        name, value = tr(setting.label), self._settings.get(setting)
        if setting.choices:
            return GameBox[Any](name).offer({c: tr(label) for c, label in setting.choices}, value)
        switch = QCheckBox(name)
        switch.setChecked(value)
        return switch
