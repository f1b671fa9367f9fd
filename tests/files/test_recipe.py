"""Follows the manual's recipe for a new format, word for word, in a copy of the package."""

import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import studio
from studio.base.paths import resource

SCRIPT = """
import warnings, studio
from studio.cli import main
assert studio.__file__.startswith(FOLDER)
with warnings.catch_warnings(record=True) as caught:
    studio.save(studio.loads("# Title\\n121\\n332"), "board.ud")
print(*(warning.message for warning in caught))
print(open("board.ud").read(), end="")
main(["convert", "board.ud", "-", "--to", "csv"])
try:
    studio.loads("UPSIDE DOWN\\n12/3")
except studio.InputError as error:
    print(error)
"""


def test_a_new_format_is_one_module_and_one_line(tmp_path):
    page = resource("manual", "architecture.md").read_text("utf-8")
    recipe = page.partition("## Adding a format")[2].partition("\n## ")[0]
    module, line = re.findall(r"\n\n( {4}.*\n(?:(?: {4}.*)?\n)*)", recipe)
    path, table = (
        tmp_path / "studio" / name for name in re.findall(r"`(flood/files/\S+py)`", recipe)[:2]
    )
    shutil.copytree(
        Path(studio.__file__).parent,
        tmp_path / "studio",
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    path.write_text(textwrap.dedent(module), "utf-8")
    opening = "_FORMATS: tuple[Format, ...] = (\n"
    table.write_text(table.read_text("utf-8").replace(opening, opening + line), "utf-8")
    command = [sys.executable, "-u", "-c", SCRIPT.replace("FOLDER", repr(str(tmp_path)))]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).splitlines() == [
        "board.ud: Titles are not kept.",
        "UPSIDE DOWN",
        "332/121",
        "1,2,1",
        "3,3,2",
        "line 2: 3 cells do not make a board of 2 rows and 1 columns",
    ]
