"""The dialog of all settings, and the change of language."""

from typing import Any

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QWidget

from studio.base.paths import resource
from studio.base.text import set_translator, tr
from studio.ui.dialogs import FormDialog
from studio.ui.models import settings as known
from studio.ui.models.settings import Setting, Settings
from studio.ui.ways_in import all_ways_in
from studio.ui.widgets.controls import Text, named

CONTEXT = "studio"
# Left to itself, the system may draw Chinese characters in their Japanese shapes.
_CHINESE_FONTS = ("PingFang SC", "Microsoft YaHei UI", "Noto Sans CJK SC", "Source Han Sans SC")


class SettingsDialog(FormDialog):
    def __init__(self, parent: QWidget, settings: Settings) -> None:
        super().__init__(parent, tr("Settings"), tr("Apply"))
        self._settings = settings
        self.fields: dict[Setting[Any], QCheckBox | QComboBox] = {}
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
            value = field.currentData() if isinstance(field, QComboBox) else field.isChecked()
            self._settings.set(setting, value)

    def _field(self, setting: Setting[Any]) -> QCheckBox | QComboBox:
        value = self._settings.get(setting)
        if not setting.choices:
            switch = QCheckBox(tr(setting.label))
            switch.setChecked(value)
            return switch
        box = named(QComboBox(), tr(setting.label))
        for choice, label in setting.choices:
            box.addItem(tr(label), choice)
        box.setCurrentIndex(box.findData(value))
        return box


def apply_language(choice: str) -> None:
    """Takes "system" or a locale's name. English needs no file."""
    application = QCoreApplication.instance()
    assert isinstance(application, QApplication)
    for old in application.findChildren(QTranslator):
        application.removeTranslator(old)
        old.deleteLater()
    set_translator(str)
    if choice == "system":
        # The user's first language among those that the studio speaks.
        spoken = (name[:2] for name in QLocale.system().uiLanguages() if name[:2] in ("en", "zh"))
        choice = "zh_CN" if next(spoken, "en") == "zh" else "en"
    _fall_back_on(application, () if choice == "en" else _CHINESE_FONTS)
    if choice == "en":
        return
    qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, folder in ("qtbase", qt_folder), (CONTEXT, str(resource("translations"))):
        translator = QTranslator(application)
        if translator.load(f"{name}_{choice}", folder):
            application.installTranslator(translator)
    set_translator(lambda text: QCoreApplication.translate(CONTEXT, text))


def _fall_back_on(application: QApplication, families: tuple[str, ...]) -> None:
    font = application.font()
    wanted = [font.family(), *families]
    if font.families() != wanted:
        font.setFamilies(wanted)
        application.setFont(font)
        # Under a style sheet, widgets keep their old font until they are styled again.
        application.setStyleSheet(application.styleSheet())
