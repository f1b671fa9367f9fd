import doctest
import re
import shlex
from pathlib import Path

from studio.base.paths import resource
from studio.files.reading import read_bytes
from studio.files.registry import FORMATS


def printed_by(command):
    """As much of a Unix shell as the manual uses, since Windows has none."""
    match shlex.split(command):
        case ["echo", text]:
            return f"{text}\n"
        case ["printf", text]:
            return text.replace("\\n", "\n")
        case ["printf", text, ">", name]:
            Path(name).write_text(text.replace("\\n", "\n"))
            return ""
    raise ValueError(command)


def test_the_manuals_commands_print_what_it_shows(run, qapp):
    page = resource("manual", "command-line.md").read_text("utf-8")
    sessions = "".join(re.findall(r"```console\n(.*?)```", page, re.DOTALL))
    examples = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", sessions, re.MULTILINE)
    assert len(examples) > 8
    for command, shown in examples:
        before, _, arguments = command.partition("puzzle-studio ")
        piped = printed_by(before.rstrip("| ")) if before else ""
        if arguments:
            status, out, err = run(arguments.removesuffix("2>/dev/null"), piped)
            assert (status, out) == (0, shown), command
            assert not err or command.endswith("2>/dev/null")
    session = doctest.DocTestParser().get_doctest(page, {}, "manual", None, 0)
    assert tuple(doctest.DocTestRunner().run(session)) == (0, 6)


def test_the_manual_names_every_format_and_its_example_opens():
    page = resource("manual", "formats.md").read_text("utf-8")
    assert [name for name in FORMATS if f"`{name}`" not in page] == []
    reading = read_bytes(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1].encode())
    assert (len(reading.puzzles), reading.notes) == (2, ())
