"""Translation for every layer, including those that may not import Qt.

Pass literals only, so that they can be collected, and fill named fields afterward:
`tr("Move {step} of {total}").format(step=8, total=22)`.
"""

from collections.abc import Callable

_LONGEST_TIP = 400
_translate: Callable[[str], str] = str


def set_translator(translate: Callable[[str], str]) -> None:
    """The window installs Qt's translator here; the command line stays in English."""
    global _translate
    _translate = translate


def tr(text: str) -> str:
    return _translate(text)


def tr_later(text: str) -> str:
    """Marks a literal in a module-level table; call `tr` on it where it is shown."""
    return text


def tr_count(one: str, many: str, n: int, **fields: object) -> str:
    """The singular or the plural, with `{n}` and any other fields filled in."""
    return tr(one if n == 1 else many).format(n=n, **fields)


def plain_tip(text: str) -> str:
    """For a tooltip, which would take a name from a file for markup."""
    from html import escape

    return f"<qt>{escape(text[:_LONGEST_TIP])}</qt>"


def as_sentence(message: str) -> str:
    """An error's message, which is written to follow the program's name, on its own."""
    names_a_file = ":" in message.partition(" ")[0] or "." in message.partition(" ")[0]
    message = message if names_a_file else message[:1].upper() + message[1:]
    return message if message[-1:] in ".!?。！？" else tr("{message}.").format(message=message)
