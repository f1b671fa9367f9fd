"""Spells out a recorded game for other programs.

Programs differ on all but the plainest use of the buttons, and know no keyboard. So each click is
written anew: one button for an opening or a flag, and both for a chord.
"""

from copy import copy
from dataclasses import replace

from studio.base.errors import UnmetError
from studio.base.text import tr, tr_later
from studio.board.grid import Cell, Shape
from studio.files.limits import LONGEST_GAME
from studio.mines.board import OPEN, MinePuzzle
from studio.mines.files.replays.common import LONGEST_MS, one_line
from studio.mines.playthrough import Playthrough
from studio.mines.recording import Action, Credit, Event, Input, Recording, Standing
from studio.mines.rules import QUESTION

CELL_SIZE = 16

_PRESSES = (Input.LEFT_DOWN, Input.RIGHT_DOWN, Input.MIDDLE_DOWN, Input.SHIFT_LEFT_DOWN)
_RELEASES = (Input.LEFT_UP, Input.RIGHT_UP, Input.MIDDLE_UP)
# What goes down for each action, and what comes up.
_BUTTONS = {
    Action.OPEN: ([Input.LEFT_DOWN], [Input.LEFT_UP]),
    Action.FLAG: ([Input.RIGHT_DOWN], [Input.RIGHT_UP]),
    Action.CHORD: ([Input.LEFT_DOWN, Input.RIGHT_DOWN], [Input.LEFT_UP, Input.RIGHT_UP]),
}
_CAUTIONS = {
    Standing.AIDED: tr_later("The game was aided, and is marked so."),
    Standing.NO_LUCK: tr_later("Mines moved during this game, so it is not marked as classic."),
    Standing.KNOWN_BOARD: tr_later("The game was played on a known board, and is marked so."),
    Standing.UNKNOWN: tr_later(
        "Nothing shows that the game was fair, so it is marked as one on a known board."
    ),
}


def pixel_of(cell: Cell | None, shape: Shape) -> tuple[int, int]:
    """Returns the x and y of a cell's middle, or of the point that stands for off the board."""
    if cell is None:
        return shape[1] * CELL_SIZE, shape[0] * CELL_SIZE
    return cell[1] * CELL_SIZE + CELL_SIZE // 2, cell[0] * CELL_SIZE + CELL_SIZE // 2


def _first_click(puzzle: MinePuzzle) -> Cell | None:
    recording = puzzle.recording or Recording(())
    play = Playthrough(puzzle.board, replace(recording, events=()))
    for event in recording.events:
        if (move := play.feed(event)) and play.started_ms is not None:
            return move.cell
    return None


def start_read_back(puzzle: MinePuzzle) -> Cell | None:
    """Returns the first click, which stands for the start in a replay."""
    return puzzle.board.start and _first_click(puzzle)


def refusal(puzzle: MinePuzzle) -> str | None:
    if puzzle.recording is None:
        return tr("there is no recorded game on this board")
    if (puzzle.board.cells == OPEN).any():
        return tr("a replay cannot hold cells that are open from the start")
    return None if _first_click(puzzle) else tr("no cell is opened in the recorded game")


def caution(puzzle: MinePuzzle) -> str | None:
    text = puzzle.recording and _CAUTIONS.get(puzzle.recording.standing)
    return tr(text) if text else None


def caution_without_marks(puzzle: MinePuzzle) -> str | None:
    """Warns as `caution` does, for a format that has no question marks."""
    recording, cautions = puzzle.recording or Recording(()), [caution(puzzle)]
    toggled = any(event.input is Input.TOGGLE_QUESTION_MARKS for event in recording.events)
    moves = (
        Playthrough(puzzle.board, recording).moves if recording.question_marks or toggled else []
    )
    if any(move.mark == QUESTION for move in moves):
        cautions.append(tr("Question marks are not kept."))
    return " ".join(filter(None, cautions)) or None


def gestures_of(puzzle: MinePuzzle, question_marks: bool) -> tuple[Recording, Playthrough]:
    """Spells out a game that has no `refusal`. Without `question_marks`, such cells stay blank.

    Times are at most 0 until the first cell opens, and the last is the game's time.
    """
    recording = puzzle.recording
    assert recording is not None
    play = Playthrough(puzzle.board, replace(recording, events=()))
    events = _on_game_clock(play, _spelled_out(play, recording, question_marks))
    if len(events) >= LONGEST_GAME or events[-1].ms - events[0].ms > LONGEST_MS:
        raise UnmetError(tr("the replay is too long"))
    program, player, date = recording.credit
    credit = Credit(one_line(program), one_line(player), date)
    return replace(recording, events=tuple(events), credit=credit), play


def _spelled_out(
    play: Playthrough, recording: Recording, question_marks: bool
) -> list[list[Event]]:
    """Feeds the recording to `play`, and returns what is written for each of its events."""
    written: list[list[Event]] = []
    # The last press since the last click, and the last right click.
    pressed: int | None = None
    flagged = 0
    for index, event in enumerate(recording.events):
        before, click = play.state, copy(play.mouse).feed(event, play.state)
        if before.over:
            break
        move, kind = play.feed(event), event.input
        kept = kind is Input.MOVE or (question_marks and kind is Input.TOGGLE_QUESTION_MARKS)
        written.append([event] if kept else [])
        if kind in _PRESSES:
            pressed = index
        # A wasted click before the start confuses ms_toollib about which buttons are down.
        if click is None or (move is None and play.started_ms is None):
            continue
        wipes_mark = click.action is Action.FLAG and before.marks[click.cell] == QUESTION
        if wipes_mark and not question_marks:
            continue
        if click.absorbs_right:
            written[flagged] = []
        elif kind is Input.RIGHT_DOWN:
            flagged = index
        down, up = _BUTTONS[click.action]
        at = pressed if pressed is not None and kind in _RELEASES else index
        ms, _, cell = recording.events[at]
        written[at] += [Event(ms, button, cell or click.cell) for button in down]
        written[index] += [Event(event.ms, button, click.cell) for button in up]
        pressed = None
    return written


def _on_game_clock(play: Playthrough, written: list[list[Event]]) -> list[Event]:
    """Moves the events to the game's clock, which never runs backward, unlike a recorder's."""
    assert play.started_ms is not None
    first = next(move.event for move in play.moves if move.action is not Action.FLAG)
    end = play.score().time_ms
    events: list[Event] = []
    for index, group in enumerate(written):
        for ms, kind, cell in group:
            if events or kind is not Input.MOVE:
                ms = min(ms - play.started_ms, end if index > first else 0)
                events.append(Event(max(ms, events[-1].ms) if events else ms, kind, cell))
    if events[-1].ms < end:
        events.append(Event(end, Input.MOVE, events[-1].cell))
    return events
