"""Whatever the bytes, reading gives puzzles or the one format error, and soon."""

import errno
import random
import re
from pathlib import Path

import pytest

from studio.base.jobs import Job, Steps, Stopped
from studio.board.kind import games
from studio.board.tilings import TILINGS
from studio.files import limits
from studio.files.errors import FormatError
from studio.files.reading import stream_bytes
from studio.files.registry import FORMATS
from studio.files.writing import obstacle, write_bytes
from tests.files.helpers import pictures, read, read_file
from tests.files.picture import skins
from tests.files.replays import builders
from tests.files.test_tilings import file_of, puzzles_on
from tests.files.test_workbooks import BLUE, RED, workbook
from tests.files.twins import twin

_BITS = [*(bytes([c]) for c in b'0129-.,;:*_#"[]{}x \n\r\t\0\xff'), b"99999999999", "²٣".encode()]


READABLE = [name for name, entry in FORMATS.items() if entry.readable]


def own_samples():
    native = Path(__file__).with_name("version-1.puzzle").read_bytes()
    yield native
    yield workbook([[1, 2], [2, 1]], [[RED, BLUE]])
    yield b'Title\n[{"cells": [[1, 2], [2, 1]], "start": [1, 2]}, [["a", "b"]]]'
    yield "标题\n1,2\n2,1\n".encode("utf-16")
    sets = [read(text).puzzles for text in ("123456\n" * 6, "...*\n....\n..*.", native)]
    sets += [puzzles_on("triangle", holes=True), puzzles_on("square", holes=True)[1:2]]
    free = {"game": "free-flood", "target": "2", "solution": [[1, 1, "2"]], "cells": ["12"]}
    sets.append(read(file_of(2, **free)).puzzles)
    yield b'{"tiling": "hexagon", "cells": [[1, -1], [null, 1]], "holes": [[2, 1]]}'
    # Damage to a whole page seldom hits the pack in it.
    yield re.search(rb"<script.*?</script>", write_bytes(sets[2], "html"), re.DOTALL)[0]
    for name in READABLE:
        yield from (write_bytes(each, name) for each in sets if not obstacle(each, name))


def damaged(data, rng):
    at, choice = rng.randrange(min(len(data), rng.choice((40, 400, len(data))))), rng.randrange(5)
    if choice == 0:
        return data[:at]
    if choice == 1:
        return data[:at] + data[at + rng.randint(1, 9) :]
    if choice == 2:
        return data[:at] + bytes([rng.randrange(256)]) + data[at + 1 :]
    return data[:at] + rng.choice(_BITS) + data[at + choice - 3 :]


def survive(samples, rounds, seed=0):
    """Returns how many of the damaged files were refused."""
    rng, refused = random.Random(seed), 0
    for sample in samples:
        for _ in range(rounds):
            data = damaged(sample, rng)
            data = damaged(data, rng) if data and rng.random() < 0.3 else data
            format = rng.choice([None] * 60 + [name for name in READABLE if name != "picture"])
            tiling = rng.choice([None] * 20 + list(TILINGS))
            game = rng.choice([None] * 20 + list(games()))
            try:
                puzzles = read(data, format=format, tiling=tiling, game=game).puzzles
            except FormatError as error:
                assert str(error).isprintable(), data
                refused += 1
            else:
                assert read(write_bytes(puzzles, "puzzle")).puzzles[0].board == puzzles[0].board
    return refused


def test_damaged_files_of_every_written_format():
    assert survive(own_samples(), 40) > 500


def test_damaged_replays_and_board_files():
    assert survive(builders.samples(), 100) > 500


def test_damaged_typed_positions():
    texts = [twin(random.Random(seed)).text for seed in range(40)]
    texts += ["2\n3\n123\n231\n312\n2 2\n12\n21\n", "3x2_121332\n2x2_0110\n", " *\n\n*  *\n"]
    assert survive((text.encode() for text in texts), 15) > 100


def test_damaged_screenshots():
    board = skins.skin(1, "lines").board(skins.game(3, (6, 7, 7), 0.6)).resize((112, 96))
    assert survive((skins.encode(board, kind) for kind in ("PNG", "JPEG", "GIF", "BMP")), 15) > 15


def test_damaged_files_of_other_programs(shared):
    paths = sorted(path for path in shared.glob("*/files/*") if path.stat().st_size < 8000)
    assert survive((path.read_bytes() for path in paths), 25) > 100


@pytest.mark.parametrize("name", ["beginner.avf", "beginner_v3.evf", "expert_v4.evf", "expert.mbf"])
def test_a_binary_file_that_is_cut_off_says_so(shared, name):
    data = (shared / "mines/files" / name).read_bytes()
    for length in (9, 30, len(data) // 2):
        with pytest.raises(FormatError, match=rf"byte {length}: the file is cut off"):
            read(data[:length], name=name.upper())


def test_every_cut_of_the_studios_own_file_is_refused():
    data = Path(__file__).with_name("version-1.puzzle").read_bytes().rstrip()
    for length in range(1, len(data), 3):
        with pytest.raises(FormatError, match="cut off"):
            read(data[:length], name="pack.puzzle")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("12\n" * 257, "256 rows"),
        ("12\n\n" * 300, "256 rows"),
        ("1 2 " * 129, "1 × 258"),
        ("12" * (258 * 129), "258 × 258"),
        ("99999\n1 2\n", "99999 × 99999"),
        ("60000x60000:0,1", "60000 × 60000"),
        ("60000x60000x1\nHH", "60000"),
        (" ".join(map(str, range(37))), "at most 36 colors"),
        ("[" * 5000, "nested too deeply"),
        ('{"format": "puzzle-studio", "title": ' + "[" * 5000, "cut off"),
    ],
    ids=lambda value: value[:16],
)
def test_limits_of_a_board(text, cause):
    with pytest.raises(FormatError, match=cause):
        read(text)


@pytest.mark.parametrize("name", ["puzzle", "grid", "lines", "judge", "tatham", "code"])
def test_the_limit_on_puzzles(monkeypatch, name):
    puzzles = read("123456\n" * 6).puzzles
    three, four = write_bytes(puzzles * 3, name), write_bytes(puzzles * 4, name)
    monkeypatch.setattr(limits, "_PUZZLES", limits._PUZZLES._replace(most=3))
    assert len(read(three).puzzles) == 3
    with pytest.raises(FormatError, match="at most 3 puzzles"):
        read(four)


def test_a_program_may_print_many_boards_on_one_line():
    board = "[[1, 2], [2, 1]]" + " " * 2**20
    assert pictures(f"[{board}, {board}, {board}]") == ["1 2 / 2 1"] * 3


def test_a_file_that_is_too_large_is_not_read(tmp_path):
    with (tmp_path / "huge.txt").open("w+b") as file:
        file.truncate(limits.MAX_BYTES + 1)
        file.read = None
        with pytest.raises(FormatError, match="huge: a file may hold at most 64 MB"):
            stream_bytes(file, "huge")


def test_a_missing_file_and_a_folder(tmp_path):
    for path in (tmp_path / "missing.txt", tmp_path):
        with pytest.raises(FormatError) as raised:
            read_file(path)
        assert raised.value.name == str(path)


def test_a_folder_is_called_one_where_the_system_calls_it_forbidden(tmp_path, monkeypatch):
    def as_on_windows(*arguments):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(Path, "open", as_on_windows)
    with pytest.raises(FormatError, match="Is a directory"):
        read_file(tmp_path)
    with pytest.raises(FormatError, match="Permission denied"):
        read_file(tmp_path / "board.txt")


@pytest.mark.parametrize("name", ["puzzle", "grid", "lines", "judge", "tatham", "code"])
def test_reading_reports_progress_and_can_be_stopped(name):
    data = write_bytes(read("123456\n" * 6).puzzles * 3, name)
    reports = []
    job = Job(lambda steps: (reports.append(steps), job.stop()))
    with pytest.raises(Stopped):
        read(data, job=job)
    assert [type(report) for report in reports] == [Steps]
