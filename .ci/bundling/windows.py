"""The icon and the version that Explorer shows for a program."""

from pathlib import Path

from PIL import Image
from PyInstaller.utils.win32 import versioninfo as info
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from studio.base.paths import resource

SIDES = (256, 64, 48, 40, 32, 24, 20, 16)


def icon(folder: Path) -> str:
    largest, *smaller = map(_drawn, SIDES)
    path = folder / "studio.ico"
    largest.save(path, sizes=[(side, side) for side in SIDES], append_images=smaller)
    return str(path)


def _drawn(side: int) -> Image.Image:
    image = QImage(side, side, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(resource("icons", "app.svg"))).render(painter)
    return Image.frombytes("RGBA", (side, side), bytes(image.constBits()))


def version_details(version: str) -> info.VSVersionInfo:
    numbers = (*map(int, version.split(".")[:3]), 0)
    texts = dict.fromkeys(("ProductName", "FileDescription"), "Puzzle Studio")
    texts |= dict.fromkeys(("ProductVersion", "FileVersion"), version)
    # The two codes say US English, in UTF-16.
    table = info.StringTable("040904B0", [info.StringStruct(*text) for text in texts.items()])
    language = info.VarStruct("Translation", [0x0409, 0x04B0])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([language])],
    )
