"""What every installation must do. `.ci/installed` runs it, in a scratch folder and under Xvfb.

main_job.py KIND PROGRAM SCREEN_FOLDER
"""

import json
import shutil
import sqlite3
import struct
import sys
import zlib
from contextlib import closing
from pathlib import Path

from driver import CHECKOUT, Studio, WineStudio, expect, wait

RELEASED = CHECKOUT / "tests/released"
# Too large to be proven without the kernels, whose absence would also be complained of.
BOARDS = {
    "色块.puzzle": ("flood --rows 24 --cols 24", [31, 32]),
    "扫雷.puzzle": ("mines --rows 16 --cols 30 --mines 99", [113, 100]),
    "自由.puzzle": ("free-flood --rows 16 --cols 16 --colors 5 --tiling triangle", [7, 7]),
}
COLORS = ("e53935", "1e88e5", "fdd835", "43a047", "8e24aa", "fb8c00")


def cells_in(path: Path) -> list[str]:
    return json.loads(path.read_bytes())["puzzles"][0]["cells"]


def prove_pars(studio: Studio, through: tuple[str, ...] = (), **settings: str) -> None:
    for name, (_, pars) in BOARDS.items():
        printed = studio.run(f"solve {name}", through, **settings)
        expect(f"the pars of {name}", printed, ("".join(f"{par}\n" for par in pars), ""))


def solve_all_games(studio: Studio) -> None:
    for name, (board, _) in BOARDS.items():
        studio.run(f"generate {board} --seed 1 --count 2 -o {name}")
    prove_pars(studio)


def screenshot_of(cells: list[str]) -> bytes:
    """A PNG of a Flood-it board on a white page, drawn with none of the studio's code."""
    side, margin, white = 20, 50, b"\xff" * 3
    width = side * len(cells) + 2 * margin
    board = [b"".join(bytes.fromhex(COLORS[int(c) - 1]) * side for c in row) for row in cells]
    lines = [white * margin + row + white * margin for row in board for _ in range(side)]
    blank = [white * width] * margin
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, width, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(b"".join(b"\0" + line for line in blank + lines + blank)),
        b"IEND",
    )
    sealed = ((len(c) - 4).to_bytes(4) + c + zlib.crc32(c).to_bytes(4) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(sealed)


def read_a_screenshot(studio: Studio) -> None:
    Path("截图.png").write_bytes(screenshot_of(cells_in(Path("色块.puzzle"))))
    expect("the screenshot's par", studio.run("solve 截图.png")[0], "31\n")


def read_a_typed_grid(studio: Studio) -> None:
    Path("网格.txt").write_bytes("红 绿 红\r\n蓝 蓝 绿\r\n".encode("gbk"))
    expect("the typed grid's par", studio.run("solve 网格.txt")[0], "3\n")


def publish(studio: Studio) -> None:
    for name, signs in ("网页.html", (b"<script", b"</html>")), ("打印.pdf", (b"/Font", b"%%EOF")):
        studio.run(f"convert 色块.puzzle {name}")
        expect(f"what {name} lacks", [s for s in signs if s not in Path(name).read_bytes()], [])


def is_stored(studio: Studio, name: str, **fields: object) -> bool:
    """Whether the list of open tabs says this of a file's tab."""
    lists = [json.loads(path.read_bytes()) for path in studio.data.glob("tabs/*/tabs.json")]
    tabs = [tab for stored in lists for tab in stored["tabs"] if (tab["path"] or "").endswith(name)]
    return any(fields.items() <= tab.items() for tab in tabs)


def expect_no_trouble(studio: Studio) -> None:
    expect("errors.log", (studio.data / "errors.log").read_text("utf-8"), "")
    expect("files set aside", [*studio.data.glob("*.damaged-*"), *studio.data.glob("unread*")], [])


def solve_in_the_window(studio: Studio) -> None:
    with studio.window("色块.puzzle", [*studio.windowed, "色块.puzzle"]) as window:
        window.press("F5", lambda: is_stored(studio, "色块.puzzle", mode="replay"))
        window.quit()
    expect_no_trouble(studio)


def looks_dark(screen: Path) -> bool:
    """Whether a tenth of the screen is dark gray. Where nothing is drawn, it is black."""
    pixels = (screen / "Xvfb_screen0").read_bytes()[-4 * 1280 * 800 :]
    sample = [pixels[place : place + 3] for place in range(0, len(pixels), 4 * 97)]
    return sum(10 < min(pixel) <= max(pixel) < 70 for pixel in sample) > len(sample) / 10


def put_in_place(studio: Studio, release: str) -> list[dict[str, object]]:
    """Returns the games in the release's statistics."""
    shutil.rmtree(studio.data)
    shutil.copytree(RELEASED / release / "data", studio.data)
    for path in (RELEASED / release).glob("*.puzzle"):
        shutil.copy(path, ".")
    return list(map(json.loads, studio.run("stats --json")[0].splitlines()))


def open_the_third_release(studio: Studio) -> None:
    games = put_in_place(studio, "0b0cc8c")
    expect("the tilings", [game["tiling"] for game in games], ["hexagon", "square", "triangle"])
    with studio.window("Free Flood-it", studio.windowed) as window:
        for name in "Untitled •", "Minesweeper":
            window.press("ctrl+shift+Tab", lambda name=name: window.name == name)
        window.kill()
    expect_no_trouble(studio)


def open_the_second_release(studio: Studio, screen: Path) -> None:
    games = put_in_place(studio, "6581700")
    wins = [game["game"] for game in games if game["won"]]
    expect("games and wins", (len(games), wins.count("mines"), wins.count("flood")), (31, 11, 2))
    with studio.window("Harbor Lights", studio.windowed) as window:
        wait("the stored theme", lambda: looks_dark(screen))
        for name in "Minesweeper samples", "Untitled •", "Drills", "Minesweeper":
            window.press("ctrl+shift+Tab", lambda name=name: window.name == name)
        window.kill()
    expect_no_trouble(studio)


def open_the_first_release(studio: Studio, screen: Path) -> None:
    games = put_in_place(studio, "078d8e9")
    expect("the recorded games", [game["seconds"] for game in games], [0.466, 1.496, 20.642])
    with studio.window("Untitled •", studio.windowed) as window:
        wait("the stored theme", lambda: looks_dark(screen))
        window.press("ctrl+shift+Tab", lambda: window.name == "Minesweeper")
        window.kill()
    expect_no_trouble(studio)


def moves_played(studio: Studio) -> int:
    with closing(sqlite3.connect(studio.data / "progress.sqlite", timeout=60)) as database:
        games = database.execute("SELECT value FROM progress WHERE name LIKE 'flood-game%'")
        return min(json.loads(value)["game"][1] for (value,) in games)


def recover_after_a_kill(studio: Studio) -> None:
    with studio.double_click("a.puzzle") as window:
        # There is a move to undo only if the release's game of five has come back.
        window.press("ctrl+z", lambda: moves_played(studio) < 5)
        window.press("ctrl+1", lambda: is_stored(studio, "a.puzzle", mode="design"))
        window.press("2 space", lambda: is_stored(studio, "a.puzzle", modified=True))
        window.kill()
    with studio.window("a.puzzle •", studio.windowed) as window:
        window.press("ctrl+s", lambda: window.name == "a.puzzle")
        window.kill()
    expect("the recovered board", cells_in(Path("a.puzzle")), ["2213", "3321", "2132"])
    expect_no_trouble(studio)


def carry_notices_and_no_compiler(bundle: Path) -> None:
    names = {row[0] for row in json.loads((bundle / "licenses/libraries.json").read_bytes())}
    expect("libraries not listed", {"Python", "Qt", "numpy", "pillow"} - names, set())
    expect("compilers", {"numba", "llvmlite"} & names, set())
    lgpl = b"GNU LESSER GENERAL PUBLIC LICENSE" in (bundle / "licenses/Qt.txt").read_bytes()
    expect("whether Qt's license is there", lgpl, True)


def solve_on_older_cpus(studio: Studio, bundle: Path) -> None:
    """The better kernels are deleted first, so a run that chose one of them would fail."""
    kernels = next(bundle.glob("program/studio/*/kernels/built"))
    kernels.chmod(0o755)
    for level in "v4", "v3":
        for path in kernels.glob(f"*-{level}.*"):
            path.unlink()
        if level == "v4" or isinstance(studio, WineStudio):
            prove_pars(studio, NPY_DISABLE_CPU_FEATURES=f"X86_V4 X86_{level.upper()}")
            continue
        # PyInstaller's start-up would run itself again to set these, and so leave the emulator.
        prove_pars(
            studio,
            (str(shutil.which("qemu-x86_64")), "-cpu", "Nehalem"),
            LD_LIBRARY_PATH=str(bundle.absolute() / "program"),
            _PYI_ARCHIVE_FILE=studio.console[0],
            _PYI_PARENT_PROCESS_LEVEL="-1",
        )


def main(kind: str, program: Path, screen: Path) -> None:
    studio = (WineStudio if kind == "windows" else Studio)(program)
    solve_all_games(studio)
    read_a_screenshot(studio)
    read_a_typed_grid(studio)
    publish(studio)
    solve_in_the_window(studio)
    open_the_third_release(studio)
    open_the_second_release(studio, screen)
    open_the_first_release(studio, screen)
    recover_after_a_kill(studio)
    if kind in ("linux", "windows"):
        carry_notices_and_no_compiler(program.parent)
        solve_on_older_cpus(studio, program.parent)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
