"""The recipes of architecture.md work as they are written."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent, indent

import studio as package
from studio.base.paths import resource
from studio.ui import style
from studio.ui.design import tools
from tests.flood.ui.boards import drawn, puzzle


def blocks_under(heading):
    manual = resource("manual", "architecture.md").read_text("utf-8")
    section = manual.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return list(map(dedent, re.findall(r"\n\n( {4}.*\n(?:(?: {4}.*)?\n)*)", section)))


class Copy:
    """A copy of the package, to be changed and run."""

    def __init__(self, folder):
        self.folder = folder
        skipped = shutil.ignore_patterns("__pycache__")
        shutil.copytree(Path(package.__file__).parent, folder / "studio", ignore=skipped)
        shutil.copytree(resource(), folder / "resources")

    def insert(self, name, after, text):
        path = self.folder / "studio" / name
        old = path.read_text("utf-8")
        assert after in old
        path.write_text(old.replace(after, after + text, 1), "utf-8")

    def run(self, script, *arguments):
        command = [sys.executable, "-c", dedent(script), *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return done.stdout


# Shows a file's levels in every mode, and exports them.
SHOW = """
    def show(name):
        from pathlib import Path
        from PySide6.QtWidgets import QApplication
        from studio.app.window import MainWindow
        from studio.ui.models.document import Mode
        from studio.ui.task import shut_down
        application, window = QApplication([]), MainWindow(Path("data"))
        window.start([name])
        for row in range(window.workspace.current.rowCount()):
            window.workspace.current.choose(row)
            for mode in Mode:
                window.workspace.current.show(mode)
                assert not window.grab().isNull() and window.area.view.board_model.scene
        for suffix in "html", "pdf", "png":
            studio.save(studio.load(name)[: 1 if suffix == "png" else None], f"out.{suffix}")
        shut_down(20_000)
"""


def test_adding_a_tool(studio, tmp_path, monkeypatch):
    shutil.copytree(resource("icons"), tmp_path / "icons")
    shutil.copy(resource("icons", "line.svg"), tmp_path / "icons" / "row.svg")
    monkeypatch.setattr(style, "resource", tmp_path.joinpath)
    names = dict(vars(tools))
    exec(blocks_under("Adding a tool")[0], names)
    monkeypatch.setitem(tools.TOOLS, "row", names["Row"])
    studio.open_puzzles([puzzle("111 111 111")])
    studio.key("J", "4")
    studio.click((1, 2))
    assert drawn(studio) == "111 444 111"
    studio.key("Ctrl+Z")
    assert drawn(studio) == "111 111 111"


def test_adding_a_field(tmp_path):
    copy = Copy(tmp_path)
    field = indent(blocks_under("Adding a field to every puzzle")[0], "    ")
    copy.insert("board/puzzle.py", "    _: KW_ONLY\n", field)
    copy.insert("files/native.py", "_PUZZLE_TEXTS = (", '"credit", ')
    levels = [{"game": "flood", "cells": ["12"]}, {"game": "mines", "cells": [".*."]}]
    pack = {"format": "puzzle-studio", "version": 1}
    pack["puzzles"] = [level | {"credit": "Anon"} for level in levels]
    script = """
        import studio, sys
        from studio.board.editing import rotate
        turned = [p.with_board(rotate(p.board)) for p in studio.loads(sys.argv[1])]
        studio.save(turned, "codes.txt", format="code")
        print(*(p.credit for p in studio.load("codes.txt")))
    """
    assert copy.run(script, json.dumps(pack)) == "Anon Anon\n"


def test_adding_a_kind(tmp_path):
    copy, (module, line) = Copy(tmp_path), blocks_under("Adding a kind of puzzle")
    (tmp_path / "studio" / "center.py").write_text(module)
    copy.insert("board/kind.py", "KINDS = {\n", indent(line, "    "))
    script = """
    import studio
    studio.save(studio.loads("12121", game="center"), "a.puzzle")
    [again] = studio.load("a.puzzle")
    print(again.game, *(len(studio.solve(p).solution) for p in (again, *studio.loads("12121"))))
    show("a.puzzle")
    """
    assert copy.run(SHOW + script) == "center 2 4\n"


def test_adding_a_tiling(tmp_path):
    copy, [module] = Copy(tmp_path), blocks_under("Adding a tiling")
    assert module.count("\n") < 40
    (tmp_path / "studio" / "board" / "tilings" / "bricks.py").write_text(module)
    copy.insert("board/tilings/__init__.py", "import Hexagons\n", "from .bricks import Bricks\n")
    copy.insert("board/tilings/__init__.py", "_IN_ROWS = [", "Bricks(), ")
    script = """
    import studio
    colors, mines = "1231\\n2312\\n3321\\n1213", "*...\\n..*.\\n....\\n.*.."
    boards = {"flood": colors, "free-flood": colors, "mines": mines}
    for tiling in "square", "hexagon", "brick":
        pack = [studio.loads(rows, game=game, tiling=tiling)[0] for game, rows in boards.items()]
        print(*(len(studio.solve(puzzle).solution) for puzzle in pack))
    studio.save(pack, "a.puzzle")
    show("a.puzzle")
    """
    squares, hexagons, bricks = copy.run(SHOW + script).splitlines()
    # A brick has the neighbors of a hexagon.
    assert bricks == hexagons != squares
