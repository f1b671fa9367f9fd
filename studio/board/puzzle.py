"""What every puzzle has besides its board, and what a pack has besides its puzzles."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, ClassVar, Self

from studio.board.board import Board
from studio.board.kind import Kind, kind_named


@dataclass(frozen=True)
class Puzzle:
    """A field added here goes through every edit; `files/native.py` stores it."""

    game: ClassVar[str]

    board: Board
    title: str = ""
    _: KW_ONLY
    note: str = ""
    # The file's keys that the studio does not know, as the text of a JSON object.
    unknown: str = ""

    @property
    def kind(self) -> Kind[Any]:
        return kind_named(self.game)

    @property
    def has_game(self) -> bool:
        """Whether it holds a player's moves, which no solver could bring back."""
        return self.unsolved() != self.unplayed()

    def with_board(self, board: Board) -> Self:
        """Keeps all else, except what was played or solved on a board that plays differently."""
        return replace(self if board.plays_like(self.board) else self.unplayed(), board=board)

    def unplayed(self) -> Self:
        """Without any moves: a solution, a game under way, a recording."""
        return self

    def unsolved(self) -> Self:
        """Without a solution, to be given to a player."""
        return self


@dataclass(frozen=True)
class PackDetails:
    title: str = ""
    author: str = ""
    about: str = ""
    # As for a puzzle.
    unknown: str = ""


NO_DETAILS = PackDetails()


class Pack(list[Puzzle]):
    """A list that remembers its file's title and the like, so that they can be saved with it."""

    def __init__(self, puzzles: Iterable[Puzzle] = (), details: PackDetails = NO_DETAILS) -> None:
        super().__init__(puzzles)
        self.details = details
