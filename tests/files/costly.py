"""Files that would cost far more to read than their size suggests, and those just within reach."""

import base64
import io
import zipfile
import zlib

from openpyxl import Workbook

from studio.files.limits import LONGEST_GAME

SPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
CELL = "<c><v>2</v></c>"
TINY = bytes([1, 1, 0, 1])


def archive(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as file:
        for name, text in members.items():
            file.writestr(name, text)
    return data.getvalue()


def workbook(rows, shared="", prolog="", **options):
    """An empty workbook as openpyxl saves it, with the XML of these rows and of one string."""
    data = io.BytesIO()
    Workbook().save(data)
    with zipfile.ZipFile(data) as file:
        members = {name: file.read(name).decode() for name in file.namelist()}
    members["xl/worksheets/sheet1.xml"] = (
        f"<worksheet {SPACE}><sheetData>{rows}</sheetData></worksheet>"
    )
    members["xl/sharedStrings.xml"] = f"{prolog}<sst {SPACE}><si><t>{shared}</t></si></sst>"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    part = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    members["[Content_Types].xml"] = members["[Content_Types].xml"].replace("</Types>", part)
    return archive(members, **options)


def code(body, colors=6):
    data = bytes([0x80 | colors]) + zlib.compress(body, wbits=-15)
    return b"ps1:" + base64.b64encode(data + zlib.crc32(data).to_bytes(4)[1:], b"+-") + b"\n"


def pack(*puzzles, head=b""):
    return b'{"format":"puzzle-studio","version":1,%b"puzzles":[%b]}' % (head, b",".join(puzzles))


def flood(fields):
    return b'{"game":"flood","cells":["12"],%b}' % fields


def listed(key, item, count):
    return b'"%b":[%b]' % (key, (item + b",") * (count - 1) + item)


def history(count):
    return b'"history":"%b"' % (b"1" * count)


def flags(count):
    return listed(b"events", b'[0,"flag",2,2]', count)


def game(count):
    return b'{"game":"mines","cells":[".*",".."],%b}' % flags(count)


def entities():
    prolog = f'<!DOCTYPE sst [<!ENTITY a "{"x" * 300}">]>'
    return workbook(f"<row>{CELL}</row>", "&a;" * 600_000, prolog)


# Each with a part of its refusal.
REFUSED = {
    "far cells": (lambda: workbook('<row><c r="XFD1"><v>1</v></c></row>' * 3600), "unpacked"),
    "far rows": (lambda: workbook(f'<row r="60000000">{CELL}</row>'), "unpacked"),
    "one string in many cells": (
        lambda: workbook("<row>" + '<c t="s"><v>0</v></c>' * 9000 + "</row>", "a " * 50_000),
        "unpacked",
    ),
    "empty elements": (lambda: workbook("<a/>" * 3_000_000), "unpacked"),
    "entities": (entities, "damaged"),
    "bzip2": (lambda: workbook(f"<row>{CELL}</row>", method=zipfile.ZIP_BZIP2), "damaged"),
    "many boards in a workbook": (
        lambda: workbook(f"<row>{CELL * 2}</row><row>{CELL * 2}</row><row/>" * 20_000),
        "puzzles",
    ),
    "long history in a code": (lambda: code(TINY + history(30_000_000)), "unpacked"),
    "many histories in codes": (lambda: code(TINY + history(900_000)) * 4, "moves"),
    "unknown lists in a code": (lambda: code(TINY + listed(b"x", b"[]", 10**7)), "unpacked"),
    "unknown keys in many codes": (
        lambda: code(TINY + listed(b"x", b"{}", 300_000)) * 30,
        "unpacked",
    ),
    "large boards in codes": (lambda: code(bytes([255, 255, 0, 1])) * 2000, "cells"),
    "large boards of two colors": (
        lambda: code(bytes([255, 255, 0, 2]) + b"\x55" * 8192) * 500,
        "cells",
    ),
    "events in a code": (lambda: code(TINY + flags(150_000), 0), "events"),
    "too many events": (lambda: pack(game(1_200_000)), "events"),
    "far too many events": (lambda: pack(game(4_000_000)), "events"),
    "long history": (lambda: pack(flood(history(30_000_000))), "moves"),
    "unknown lists": (lambda: pack(flood(listed(b"x", b"[]", 10**7))), "lists"),
    "unknown words": (lambda: pack(flood(listed(b"x", b'"ab"', 10**7))), "lists"),
    "unknown numbers": (lambda: pack(flood(listed(b"x", b"0.5", 10**7))), "lists"),
    "unknown keys of the pack": (
        lambda: pack(head=b"".join(listed(b"%d" % n, b"{}", 600_000) + b"," for n in range(20))),
        "lists",
    ),
}

READ = {
    "the most empty elements": lambda: workbook(f"<row>{CELL * 2}</row>" + "<a/>" * 550_000),
    "the most far cells": lambda: workbook('<row><c r="XFD1"><v>2</v></c></row>' * 15),
    "the most large boards": lambda: code(bytes([255, 255, 0, 1])) * 100,
    "the most large boards to clear": lambda: code(bytes([255, 255, 0, 1, 0, 0]), 0x40) * 18,
    "the most large mine boards": lambda: code(bytes([255, 255, 0, 2]) + b"\x11" * 8192, 0) * 24,
    "the most events in a code": lambda: code(TINY + flags(20_000), 0),
    "the most unknown lists": lambda: code(TINY + listed(b"x", b"{}", 750_000)),
    "the longest history": lambda: code(TINY + history(LONGEST_GAME)),
}
