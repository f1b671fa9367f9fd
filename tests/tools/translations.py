"""Brings the translation file up to date with the source, and compiles it.

Qt's own collector does not know `tr_later` and `tr_count`. Edit the .ts file with Qt Linguist or
by hand, then run this again.
"""

import ast
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

from studio.app.language import CONTEXT

ROOT = Path(__file__).resolve().parents[2]
TRANSLATION = ROOT / "resources" / "translations" / f"{CONTEXT}_zh_CN.ts"
LITERALS_TAKEN = {"tr": 1, "tr_later": 1, "tr_count": 2}


def source_texts():
    """Every text to translate, the titles and notes of the sample levels among them."""
    texts = []
    for path in sorted((ROOT / "studio").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                arguments = node.args[: LITERALS_TAKEN.get(node.func.id, 0)]
                texts += [each.value for each in arguments if isinstance(each, ast.Constant)]
    for path in sorted((ROOT / "resources" / "samples").glob("*.puzzle")):
        pack = json.loads(path.read_text(encoding="utf-8"))
        parts = pack, *pack["puzzles"]
        texts += [part[key] for part in parts for key in ("title", "note") if key in part]
    return list(dict.fromkeys(texts))


def translations():
    if not TRANSLATION.exists():
        return {}
    messages = ElementTree.parse(TRANSLATION).iter("message")
    return {each.findtext("source"): each.findtext("translation") for each in messages}


def write(known):
    root = ElementTree.Element("TS", version="2.1", language="zh_CN")
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = CONTEXT
    for text in source_texts():
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = text
        state = {} if known.get(text) else {"type": "unfinished"}
        ElementTree.SubElement(message, "translation", state).text = known.get(text)
    ElementTree.indent(root)
    ElementTree.ElementTree(root).write(TRANSLATION, "utf-8", xml_declaration=True)
    subprocess.run([Path(sys.executable).with_name("pyside6-lrelease"), TRANSLATION], check=True)


if __name__ == "__main__":
    write(translations())
