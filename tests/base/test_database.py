import errno
import json
import random
import shutil
import sqlite3
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from studio.base.database import Database
from studio.base.database.rescue import backup_of
from studio.mines.game_table import GAMES
from studio.ui.models.profile import _TABLE as PROGRESS
from studio.ui.models.profile import FLOOD_RECORD, Progress
from tests.faults import held_open, read_tree, trees_after_faults, write_tree
from tests.mines.games import drawn

SAMPLES = Path(__file__).parents[1] / "released" / "078d8e9" / "data"
TABLES = {"progress.sqlite": PROGRESS, "minesweeper.sqlite": GAMES}
BOARD = drawn(".*")


def everything(path, table):
    with closing(Database(path, table)) as database:
        return database.select(table.columns, "ORDER BY 1, 2"), database


def connect(path):
    return closing(sqlite3.connect(path, isolation_level=None))


def open_damaged(folder, name, data):
    """The rows that are left. The launch after that must find nothing more to complain of."""
    write_tree(folder, {name: bytes(data)})
    rows, first = everything(folder / name, TABLES[name])
    again, second = everything(folder / name, TABLES[name])
    assert again == rows and not (second.set_aside_as or second.damaged)
    return rows, first


@pytest.mark.parametrize(
    ("name", "old", "new", "lost"),
    [
        ("progress.sqlite", b"CREATE TABLE", b"CREATE \xabABLE", 0),
        ("minesweeper.sqlite", b"CREATE TABLE", b"CREATE \xabABLE", 0),
        ("minesweeper.sqlite", b"SQLite format", b"SQLite doormat"[:13], 0),
        ("minesweeper.sqlite", b"time_ms", b"time_ns", 0),
        ("minesweeper.sqlite", b"3\0\x10\0\2\2", b"3\0\x10\0\3\2", 0),
        ("progress.sqlite", b'"origin"', b'"nrigin"', 1),
        ("progress.sqlite", b'"moves"', b'"loves"', 1),
        ("minesweeper.sqlite", b"lost", b"most", 1),
    ],
)
def test_a_damaged_file_is_set_aside_and_its_sound_rows_stay(tmp_path, name, old, new, lost):
    data = (SAMPLES / name).read_bytes()
    whole, _ = open_damaged(tmp_path, name, data)
    rows, database = open_damaged(tmp_path, name, damaged := data.replace(old, new, 1))
    assert len(rows) == len(whole) - lost and all(row in whole for row in rows)
    assert database.set_aside_as.read_bytes() == damaged
    assert sorted(tmp_path.iterdir()) == [
        tmp_path / name,
        backup_of(tmp_path / name),
        database.set_aside_as,
    ]


@pytest.mark.parametrize("name", TABLES)
def test_one_changed_byte_costs_one_row_at_most(tmp_path, name, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda handle: None)
    data, rng = (SAMPLES / name).read_bytes(), random.Random(1)
    whole, _ = open_damaged(tmp_path, name, data)
    used = [at for at, byte in enumerate(data) if byte or at % 4096 < 16]
    set_aside = 0
    for at in rng.sample(used, 60):
        changed = bytearray(data)
        changed[at] ^= rng.choice([1, 128, rng.randrange(1, 256)])
        rows, database = open_damaged(tmp_path, name, changed)
        assert sum(row not in rows for row in whole) <= 1 and len(rows) <= len(whole), at
        set_aside += database.set_aside_as is not None
    assert set_aside > 15


def test_a_broken_recording_does_not_cost_the_result(tmp_path):
    name = "minesweeper.sqlite"
    data = (SAMPLES / name).read_bytes()
    whole, _ = open_damaged(tmp_path, name, data)
    rows, _ = open_damaged(tmp_path, name, data.replace(whole[0]["game"][20:30], bytes(10)))
    assert rows == [whole[0] | {"game": None}, *whole[1:]]


def test_with_the_backup_no_lost_page_or_end_costs_a_row(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda handle: None)
    path = tmp_path / "minesweeper.sqlite"
    shutil.copyfile(SAMPLES / path.name, path)
    whole, _ = everything(path, GAMES)
    tree = read_tree(tmp_path)
    data = tree[path.name]
    pages = range(0, len(data), 4096)
    damaged = [b"", data[:5000], data[:-4096], b"garbage" * 999]
    damaged += [data[:at] + bytes(4096) + data[at + 4096 :] for at in pages]
    # The header of the page with the rows: its type, and how many cells lie where.
    damaged += [data[:at] + bytes([data[at] ^ 2]) + data[at + 1 :] for at in range(4096, 4110)]
    for index, each in enumerate(damaged):
        write_tree(tmp_path, tree | {path.name: each})
        assert everything(path, GAMES)[0] == whole, index


def test_the_backup_brings_back_no_row_that_was_changed_since(tmp_path):
    path, rows = tmp_path / "now" / "progress.sqlite", numbered(4)
    with closing(Database(path, PROGRESS)) as database:
        database.put(*rows)
    with closing(Database(path, PROGRESS)) as database:
        database.put(rows[0] | {"value": "10"})
        database.amend([b"0001", "n"], {"name": "renamed"})
        expected = database.select(PROGRESS.columns, "ORDER BY 1")
        backup = backup_of(path).read_bytes()
    backup_of(path).write_bytes(backup)
    path.write_bytes(path.read_bytes().replace(b"0003n3", b"0003n?"))
    found, database = everything(path, PROGRESS)
    assert found == expected and database.set_aside_as


def test_a_large_file_is_backed_up_by_its_check_and_only_if_sound(tmp_path, monkeypatch):
    monkeypatch.setattr("studio.base.database._SMALL_BYTES", 0)
    rows = many_rows(path := tmp_path / "progress.sqlite")
    with closing(Database(path, PROGRESS)) as database:
        database.check()
    data = path.read_bytes()
    path.write_bytes(data[:-4096] + bytes(4096))
    with closing(Database(path, PROGRESS)) as database:
        database.check()
        assert database.set_aside_as and database.select(PROGRESS.columns, "ORDER BY 1") == rows


@pytest.mark.parametrize("read_only", [True, False])
def test_a_log_that_a_power_cut_tore_is_no_damage(tmp_path, read_only):
    rows = numbered(7)
    with closing(Database(tmp_path / "live" / "p", PROGRESS)) as database:
        for row in rows:
            database.put(row)
        files = {name: (tmp_path / "live" / name).read_bytes() for name in ("p", "p-wal")}
    files["p-wal"] = files["p-wal"][:-512] + bytes(512)
    write_tree(tmp_path / "cut", files)
    with closing(Database(tmp_path / "cut" / "p", PROGRESS, read_only)) as database:
        assert database.select(PROGRESS.columns, "ORDER BY 1") == rows[:6]
        assert not (database.damaged or database.set_aside_as)


def test_a_damaged_files_log_is_salvaged_with_it(tmp_path):
    released = SAMPLES.parents[1] / "6581700" / "data"
    files = {path.name: path.read_bytes() for path in released.glob("progress.sqlite*")}
    write_tree(tmp_path, files)
    whole, _ = everything(tmp_path / "progress.sqlite", PROGRESS)
    write_tree(tmp_path, files | {"progress.sqlite": bytes(4096) + files["progress.sqlite"][4096:]})
    found, database = everything(tmp_path / "progress.sqlite", PROGRESS)
    assert found == whole and len(whole) == 8 and database.set_aside_as


@pytest.mark.parametrize("header", [b"SQLite", b"broken"])
def test_rows_that_an_earlier_release_left_waiting_are_taken_in(tmp_path, header):
    rows = many_rows(path := tmp_path / "progress.sqlite", 2)
    with connect(waiting := tmp_path / "progress.sqlite.waiting-1798909560-0123456789ab") as old:
        old.execute(PROGRESS.migrations[0][0])
        new = [(b"0000", "n", None), (b"last", "n", "1")]
        old.executemany("INSERT INTO progress VALUES (?, ?, ?)", new)
    waiting.write_bytes(header + waiting.read_bytes()[6:])
    last = {"board": b"last", "name": "n", "value": "1"}
    assert everything(path, PROGRESS)[0] == [rows[1], last] and not waiting.exists()


def test_it_needs_no_sqlite_that_can_serialize(tmp_path, monkeypatch):
    class Plain(sqlite3.Connection):
        serialize = deserialize = None

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Plain))
    rows = many_rows(path := tmp_path / "progress.sqlite", 1)
    with connect(path) as holder:
        holder.execute("BEGIN IMMEDIATE")
        with closing(Database(path, PROGRESS)) as database:
            database.put(last := {"board": b"last", "name": "n", "value": "1"})
    with closing(Database(path, PROGRESS, read_only=True)) as database:
        assert database.select(PROGRESS.columns) == [*rows, last]


def test_any_folder_name_can_be_read_from(tmp_path):
    rows = many_rows(path := tmp_path / "100%41 #扫雷" / "progress.sqlite", 1)
    with closing(Database(path, PROGRESS, read_only=True)) as database:
        assert database.select(PROGRESS.columns) == rows


def numbered(count):
    return [{"board": b"%04d" % n, "name": "n", "value": json.dumps(n)} for n in range(count)]


def many_rows(path, count=600):
    rows = numbered(count)
    with closing(Database(path, PROGRESS)) as database:
        database.put(*rows)
    # So that what is rescued comes from the file itself.
    backup_of(path).unlink(missing_ok=True)
    return rows


@pytest.mark.parametrize("finder", ["select", "check"])
def test_damage_that_is_found_later_costs_only_its_page(tmp_path, monkeypatch, finder):
    monkeypatch.setattr("studio.base.database._SMALL_BYTES", 0)
    rows = many_rows(path := tmp_path / "progress.sqlite")
    data = bytearray(path.read_bytes())
    page = data.index(b"0300n300") // 4096 * 4096
    kept = [r for r in rows if r["board"] + b"n" + r["value"].encode() not in data[page:][:4096]]
    data[page : page + 4096] = bytes(4096)
    path.write_bytes(data)
    with closing(Database(path, PROGRESS)) as database, closing(Database(path, PROGRESS)) as other:
        assert database.unchecked and database.set_aside_as is None
        database.check() if finder == "check" else database.select(PROGRESS.columns)
        # Windows leaves the file in place for as long as the other copy has it open.
        assert (database.set_aside_as is None) == (sys.platform == "win32")
        # The other copy must not go on writing to a file that was set aside.
        other.put(last := {"board": b"last", "name": "n", "value": "1"})
    assert database.set_aside_as is not None
    assert everything(path, PROGRESS)[0] == [*kept, last] and 300 < len(kept) < 600


def test_a_damaged_file_that_is_held_open_is_set_aside_later_and_once(tmp_path):
    rows = many_rows(path := tmp_path / "progress.sqlite", 3)
    path.write_bytes(path.read_bytes().replace(b"CREATE", b"CRE\xabTE"))
    with held_open(path):
        first, second = Database(path, PROGRESS), Database(path, PROGRESS)
        second.put(last := {"board": b"last", "name": "n", "value": "1"})
        for _ in range(3):
            second.retry()
        assert second.select(PROGRESS.columns) == [*rows, last] and not second.trouble
        assert len(list(tmp_path.glob("*.waiting-*"))) == 1
    first.close()
    second.close()
    assert sorted(tmp_path.iterdir()) == [path, backup_of(path), first.set_aside_as]
    assert everything(path, PROGRESS)[0] == [*rows, last]


def test_the_rescue_survives_a_fault_at_each_step(tmp_path, caplog):
    # A captured warning would keep a killed database open, which Windows then cannot delete.
    caplog.set_level("ERROR")
    path = tmp_path / "data" / "progress.sqlite"
    rows = many_rows(path, 3)
    path.write_bytes(path.read_bytes().replace(b"CREATE", b"CRE\xabTE"))

    def rescue(fault):
        with fault.active():
            Database(path, PROGRESS).close()

    for tree in trees_after_faults(path.parent, read_tree(path.parent), rescue):
        write_tree(path.parent, tree)
        assert everything(path, PROGRESS)[0] == rows


@pytest.mark.parametrize("mode", ["NORMAL", "EXCLUSIVE"])
@pytest.mark.parametrize("held", ["at the opening", "until after the end"])
def test_a_busy_file_loses_no_result(tmp_path, mode, held):
    path = tmp_path / "progress.sqlite"
    with closing(Progress(path)) as progress:
        progress.put(BOARD, "old", 1)
    with connect(path) as holder:
        holder.executescript(f"PRAGMA locking_mode = {mode}; BEGIN EXCLUSIVE")
        progress = Progress(path)
        progress.put(BOARD, "new", 2)
        progress.database.retry()
        assert (progress.get(BOARD, "old"), progress.get(BOARD, "new")) == (1, 2)
        assert not progress.database.trouble
        if held == "until after the end":
            progress.close()
    progress.database.retry()
    assert not progress.database.standing_in
    progress.close()
    assert [row["name"] for row in everything(path, PROGRESS)[0]] == ["new", "old"]
    assert sorted(tmp_path.iterdir()) == [path, backup_of(path)]


def test_rows_that_waited_keep_their_deletions_and_a_better_record(tmp_path):
    path = tmp_path / "progress.sqlite"
    many_rows(path, 1)
    progress = Progress(path)
    progress.put(BOARD, FLOOD_RECORD, {"moves": 9, "par": False})
    with connect(path) as holder:
        holder.execute("BEGIN IMMEDIATE")
        progress.put(BOARD, FLOOD_RECORD, {"moves": 7, "par": False})
        progress.database.amend([b"0000", "n"], {"name": "renamed"})
        progress.close()
        holder.executescript("UPDATE progress SET value = replace(value, '9', '5')")
    found = {row["name"]: json.loads(row["value"]) for row in everything(path, PROGRESS)[0]}
    assert found == {"renamed": 0, FLOOD_RECORD: {"moves": 5, "par": False}}


def test_a_newer_versions_file_is_left_alone(tmp_path):
    rows = many_rows(path := tmp_path / "progress.sqlite", 1)
    with connect(path) as newer:
        newer.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with closing(Progress(path)) as progress:
        progress.put(BOARD, "new", 1)
    assert "newer" in progress.database.trouble
    found, _ = everything(path, PROGRESS)
    assert rows[0] in found and len(found) == 2 and path.read_bytes() == before


def test_a_disk_that_fills_up_is_named_and_loses_nothing_once_there_is_room(tmp_path, monkeypatch):
    def full(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    progress = Progress(path := tmp_path / "progress.sqlite")
    progress.put(BOARD, "short", 1)
    progress.database._connection.execute("PRAGMA max_page_count = 1")
    monkeypatch.setattr("tempfile.mkdtemp", full)
    progress.put(BOARD, "long", "x" * 9000)
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        patch.setattr(
            sqlite3,
            "connect",
            lambda name, *a, c=sqlite3.connect, **k: (full if name == path else c)(name, *a, **k),
        )
        progress.database.retry()
    assert progress.database.trouble == "No space left on device"
    assert (progress.get(BOARD, "short"), progress.get(BOARD, "long")) == (1, "x" * 9000)
    monkeypatch.undo()
    progress.close()
    assert not progress.database.trouble and len(everything(path, PROGRESS)[0]) == 2
