"""What a sign in a Minesweeper grid can stand for, and how a user says which."""

import re
from enum import StrEnum

from studio.base.errors import InputError
from studio.base.text import tr, tr_later
from studio.files.errors import quoted
from studio.files.text.decoding import plain_forms


class Role(StrEnum):
    """A position has the first three, and a board the last two. The values are public."""

    COVERED = "covered"
    ZERO = "zero"
    FLAG = "flag"
    MINE = "mine"
    SAFE = "safe"


Roles = dict[str, Role]
POSITION_ROLES, BOARD_ROLES = (Role.COVERED, Role.ZERO, Role.FLAG), (Role.MINE, Role.SAFE)

_SPACE = "space"
_CHOICE = re.compile(rf"\s*({'|'.join(Role)})=([^\s,]+)\s*")
_PHRASES = {
    Role.COVERED: tr_later("{sign} is covered"),
    Role.ZERO: tr_later("{sign} is 0"),
    Role.FLAG: tr_later("{sign} is a flag"),
    Role.MINE: tr_later("{sign} is a mine"),
    Role.SAFE: tr_later("{sign} is safe"),
}


def parse_roles(text: str) -> Roles:
    """Reads a choice such as "covered=x,zero=space"."""
    roles = {}
    for part in plain_forms(text).split(","):
        if not (choice := _CHOICE.fullmatch(part)):
            raise InputError(
                tr(
                    "expected signs such as covered=x,zero=. with the words {roles}, not {text}"
                ).format(roles=", ".join(Role), text=quoted(part))
            )
        roles[" " if choice[2] == _SPACE else choice[2]] = Role(choice[1])
    if not any(set(roles.values()) <= set(kind) for kind in (POSITION_ROLES, BOARD_ROLES)):
        raise InputError(tr("mine and safe are signs of a board, and go with no other"))
    return roles


def as_option(roles: Roles) -> str:
    return ",".join(f"{role}={_SPACE if sign == ' ' else sign}" for sign, role in _in_order(roles))


def in_words(roles: Roles) -> str:
    return tr(", ").join(
        tr(_PHRASES[role]).format(sign=tr("a space") if sign == " " else quoted(sign))
        for sign, role in _in_order(roles)
    )


def _in_order(roles: Roles) -> list[tuple[str, Role]]:
    return sorted(roles.items(), key=lambda pair: list(Role).index(pair[1]))
