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


def code_under(heading):
    manual = resource("manual", "architecture.md").read_text("utf-8")
    section = manual.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return dedent("".join(re.findall(r"^    .*\n", section, re.MULTILINE)))


def test_adding_a_tool(studio, tmp_path, monkeypatch):
    shutil.copytree(resource("icons"), tmp_path / "icons")
    shutil.copy(resource("icons", "line.svg"), tmp_path / "icons" / "row.svg")
    monkeypatch.setattr(style, "resource", tmp_path.joinpath)
    names = dict(vars(tools))
    exec(code_under("Adding a tool"), names)
    monkeypatch.setitem(tools.TOOLS, "row", names["Row"])
    studio.open_puzzles([puzzle("111 111 111")])
    studio.key("J", "4")
    studio.click((1, 2))
    assert drawn(studio) == "111 444 111"
    studio.key("Ctrl+Z")
    assert drawn(studio) == "111 111 111"


def test_adding_a_field(tmp_path):
    def insert(name, after, text):
        path = tmp_path / "studio" / name
        path.write_text(path.read_text("utf-8").replace(after, after + text, 1), "utf-8")

    source = Path(package.__file__).parent
    shutil.copytree(source, tmp_path / "studio", ignore=shutil.ignore_patterns("__pycache__"))
    field = indent(code_under("Adding a field to every puzzle"), "    ")
    insert("board/puzzle.py", "    _: KW_ONLY\n", field)
    insert("files/native/schema.py", "_PUZZLE_TEXTS = (", '"credit", ')
    levels = [{"game": "flood", "cells": ["12"]}, {"game": "mines", "cells": [".*."]}]
    pack = {"format": "puzzle-studio", "version": 1}
    pack["puzzles"] = [level | {"credit": "Anon"} for level in levels]
    script = """if True:
        import studio, sys
        from studio.board.editing import rotate
        turned = [p.with_board(rotate(p.board)) for p in studio.loads(sys.argv[1])]
        studio.save(turned, "codes.txt", format="code")
        print(*(p.credit for p in studio.load("codes.txt")))
    """
    command = [sys.executable, "-c", script, json.dumps(pack)]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("Anon Anon\n", "")
