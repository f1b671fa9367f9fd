"""The menu entry, the double click, and what a bundle adds to About."""

import json
import os
import shutil
import subprocess
import sys
import uuid
from pathlib import Path

import pytest
from PySide6.QtCore import QFile
from PySide6.QtWidgets import QLabel, QTreeWidget

from studio.app import desktop, help
from studio.base.errors import UnmetError

pytestmark = pytest.mark.skipif(not desktop.POSSIBLE, reason="macOS has no such menu")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="about Linux desktops")
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="about Windows")
RELEASED = Path(__file__).parents[1] / "released" / "078d8e9"
TOOLS = "gio", "update-mime-database", "update-desktop-database"


@pytest.fixture(autouse=True)
def menu(tmp_path, monkeypatch):
    """Stands in for the user's folders, and on Windows for their part of the registry."""
    folder = tmp_path / "share"
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    if sys.platform != "win32":
        yield folder
        return
    import winreg

    windows, key = desktop.windows, rf"Software\PuzzleStudioTest{uuid.uuid4().hex}"
    (tmp_path / "my games").mkdir()
    (tmp_path / "my games" / "Puzzle Studio.exe").touch()
    monkeypatch.setattr(windows, "bundle_folder", lambda: tmp_path / "my games")
    monkeypatch.setattr(windows, "entry_path", lambda: folder / "Puzzle Studio.lnk")
    monkeypatch.setattr(windows, "_CLASSES", key)
    winreg.CreateKey(winreg.HKEY_CURRENT_USER, key).Close()
    yield folder
    desktop.remove()
    # This fails if any key is left below.
    winreg.DeleteKey(winreg.HKEY_CURRENT_USER, key)


@linux_only
@pytest.mark.skipif(
    not all(map(shutil.which, TOOLS)), reason="needs GLib's and the desktop's tools"
)
@pytest.mark.parametrize(("bundled", "options"), [(True, []), (False, ["-P", "-m", "studio"])])
def test_glib_opens_a_pack_with_the_studio(tmp_path, monkeypatch, qtbot, menu, bundled, options):
    program, heard = tmp_path / '工作室 "$a" `b` \\c', tmp_path / "heard"
    program.write_text(f'#!/bin/sh\nprintf "%s\\n" "$@" >{heard}.part && mv {heard}.part {heard}')
    program.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(program))
    monkeypatch.setattr(sys, "frozen", bundled, raising=False)
    pack = shutil.copy(RELEASED / "a.puzzle", tmp_path / "我的 关卡.puzzle")
    assert desktop.install(pytest.fail) == menu / "applications" / "puzzle-studio.desktop"
    subprocess.run(["gio", "open", pack], check=True)
    qtbot.waitUntil(heard.exists, timeout=60_000)
    assert heard.read_text().splitlines() == [*options, str(pack)]
    desktop.remove()
    assert not any(b"puzzle" in path.read_bytes() for path in menu.rglob("*") if path.is_file())


@linux_only
def test_missing_tools_are_named_and_the_entry_is_still_written(monkeypatch):
    monkeypatch.setenv("PATH", os.devnull)
    monkeypatch.setattr(sys, "executable", "/my apps/100%/python")
    warnings = []
    assert 'Exec="/my apps/100%%/python" ' in desktop.install(warnings.append).read_text()
    assert len(warnings) == 2 and "update-mime-database" in warnings[0]


@windows_only
@pytest.mark.parametrize("earlier", ["", "Another.Program"])
def test_windows_gets_a_shortcut_and_the_extension_which_is_given_back(tmp_path, earlier):
    windows, program = desktop.windows, tmp_path / "my games" / "Puzzle Studio.exe"
    if earlier:
        windows._write(".puzzle", earlier)
    for _ in range(2):
        assert program.samefile(QFile.symLinkTarget(str(desktop.install(pytest.fail))))
    command = windows._read(windows._read(".puzzle") + r"\shell\open\command")
    assert command == f'"{program}" "%1"'
    assert not desktop.remove().exists() and windows._read(".puzzle") == earlier
    windows._delete(".puzzle")


def test_a_menu_that_cannot_be_written_is_named(menu):
    menu.write_text("a file, where the folder should be")
    with pytest.raises(UnmetError, match=r"cannot change .*share"):
        desktop.install(print)
    menu.unlink()


def test_the_window_adds_and_removes_only_on_request(studio):
    steps = (None, False), ("Add", True), ("Add again", True), ("Remove", False), (None, False)
    for answer, installed in steps:
        studio.answers.append(answer)
        studio.trigger("Add to the menu of applications…")
        assert desktop.is_installed() == installed


def test_about_lists_a_bundles_libraries(studio, tmp_path, monkeypatch):
    libraries = [["Qt", "6.9.3", "LGPL-3.0-only"], ["numpy", "2.4.6", "BSD-3-Clause"]]
    (folder := tmp_path / "licenses").mkdir()
    (folder / "libraries.json").write_text(json.dumps(libraries))
    monkeypatch.setattr(help, "bundle_folder", lambda: tmp_path)
    studio.trigger("About Puzzle Studio")
    tree = studio.window.findChild(QTreeWidget)
    assert [[tree.topLevelItem(i).text(k) for k in range(3)] for i in range(2)] == libraries
    labels = [label.text() for label in tree.window().findChildren(QLabel)]
    assert any("LGPL" in text and str(folder) in text for text in labels)
