"""The timelines that know where the mines are: the fewest clicks, and a game set against them."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist
from types import MappingProxyType

from studio.base.jobs import UNWATCHED, Job
from studio.base.text import tr, tr_count
from studio.mines import faces
from studio.mines.board import MineBoard
from studio.mines.faces import accent, game_tiles
from studio.mines.hindsight import Outlooks, loss
from studio.mines.kind import MINES
from studio.mines.metrics import solved_three_bv
from studio.mines.playthrough import Move, Playthrough
from studio.mines.recording import WHOLE_INPUTS, Action, Click, Event
from studio.mines.rules import BLANK, GameState
from studio.mines.slides import Slide
from studio.mines.ui.painting.timelines import (
    Frame,
    GameTimeline,
    ListedTimeline,
    click_label,
    ending,
)

# Costly clicks belong together while they are at most this many clicks and cells apart.
_RUN_GAP = 4
_RUNS_FRAMED = 5
clicks_text = MINES.moves_text


def _cells_text(move: Move) -> str:
    return tr_count("{n} cell", "{n} cells", len(move.spread))


class FewestTimeline(ListedTimeline):
    """Each step shows a click that has just been made, and says what it gains."""

    first_step, knows_mines = 1, True

    def __init__(self, board: MineBoard, clicks: Sequence[Click], job: Job = UNWATCHED) -> None:
        self.play, self.length = Playthrough(board), len(clicks)
        for click in clicks:
            job.check()
            self.play.feed(Event(0, WHOLE_INPUTS[click.action], click.cell))
        self._chorded = {click.cell for click in clicks if click.action is Action.CHORD}

    def label(self, step: int) -> str:
        return click_label(step, self.length)

    def move_shown(self, step: int) -> int | None:
        return step - 1 if step else None

    def title(self, step: int) -> Slide:
        move = self.play.moves[step - 1]
        if move.action is Action.FLAG:
            return Slide(tr("Flag"))
        text = tr("Chord: opens {cells}") if move.action is Action.CHORD else tr("Open {cells}")
        return Slide(text.format(cells=_cells_text(move)))

    def frame(self, step: int) -> Frame:
        state = self.play.state_after(step)
        tiles = game_tiles(state)
        if step == 0:
            text = tr("This solution knows where the mines are, so it never has to guess.")
            return Frame(state, tiles, (Slide(tr("The board"), text),))
        move = self.play.moves[step - 1]
        if move.action is Action.FLAG:
            served = self._chorded.intersection(state.board.geometry.touching.of(move.cell))
            accent(tiles, served, faces.CLUE)
            text = tr_count(
                "This flag opens nothing itself. The chord on the ringed cell needs it.",
                "This flag opens nothing itself. The {n} chords on the ringed cells share it.",
                len(served),
            )
        else:
            accent(tiles, move.targets, faces.SAFE_PICK)
            text = self._why(move) if move.cell in move.targets else self._chord_text(step, state)
        accent(tiles, [move.cell], faces.CURRENT)
        return Frame(state, tiles, (replace(self.title(step), text=text),), focus=move.cell)

    def _chord_text(self, step: int, after: GameState) -> str:
        moves, board, flags = self.play.moves, self.play.board, 0
        while flags < step - 1 and moves[step - 2 - flags].action is Action.FLAG:
            flags += 1
        cells = _cells_text(moves[step - 1])
        if flags:
            text = tr_count(
                "This chord opens {cells} for {n} flag.",
                "This chord opens {cells} for {n} flags.",
                flags,
                cells=cells,
            )
        else:
            text = tr("This chord opens {cells} with no new flag.").format(cells=cells)
        before = self.play.state_after(step - 1)
        work = solved_three_bv(board, after.opened) - solved_three_bv(board, before.opened)
        if not work:
            return f"{text} {tr('It leads on to the next chord.')}"
        worth = tr("Without chords that would take {clicks}.").format(clicks=clicks_text(work))
        return f"{text} {worth}"

    def _why(self, move: Move) -> str:
        if move.cell == self.play.board.start:
            text = tr("The start is the first click. It opens {cells}.")
        elif self.play.board.counts[move.cell] == 0:
            text = tr("This click on a zero opens {cells}.")
        elif move.cell in self._chorded:
            text = tr("This click opens a number to chord from.")
        else:
            text = tr("This click opens a number that no chord reaches.")
        return text.format(cells=_cells_text(move))


class HindsightTimeline(GameTimeline):
    """Says what each click cost."""

    knows_mines = True
    outlooks: Outlooks = MappingProxyType({})

    @property
    def complete(self) -> bool:
        return 0 in self.outlooks

    def losses(self) -> list[int | None]:
        """Lists what each click cost, but for one that hit a mine."""
        judged = self.clicks[: self.length - bool(self.play.state.hit)]
        return [loss(counted, self.outlooks) for counted in judged]

    def costly_runs(self) -> list[tuple[list[int], int]]:
        """Groups the costly clicks that came together, and sums up what each group lost."""
        losses = {step: lost for step, lost in enumerate(self.losses()) if lost and lost > 0}
        cells, runs, last = [each.click.cell for each in self.clicks], list[list[int]](), 0
        for step in losses:
            if not runs or max(step - last, dist(cells[step], cells[last])) > _RUN_GAP:
                runs.append([])
            runs[-1].append(last := step)
        return [(run, sum(losses[step] for step in run)) for run in runs]

    def title(self, step: int) -> Slide:
        counted = self.clicks[step]
        if self.play.state.hit and step == self.length - 1:
            return ending(self.play.state)
        if counted.wasted:
            return Slide(tr("Wasted: costs 1 click"), tone="warn")
        if (lost := loss(counted, self.outlooks)) is None:
            return Slide(tr("Not proven") if counted.moves in self.outlooks else tr("Checking…"))
        if lost > 0:
            return Slide(tr("Costs {clicks}").format(clicks=clicks_text(lost)), tone="warn")
        return Slide(tr("Saves 1 click"), tone="good") if lost else Slide(tr("Costs nothing"))

    def frame(self, step: int) -> Frame:
        if step == self.length:
            return self._overview()
        counted, title = self.clicks[step], self.title(step)
        state, cell = self.play.state_after(counted.moves), counted.click.cell
        mark = faces.COSTLY if title.tone == "warn" else faces.CURRENT
        tiles, words = accent(game_tiles(state), [cell], mark), [self.click_text(step)]
        outlook, lost = self.outlooks.get(counted.moves), loss(counted, self.outlooks)
        if outlook and lost is not None:
            total = step + outlook.clicks
            if lost < 0:
                words.append(tr("Par begins at the start, which this game can do without."))
            text = tr("The best total goes from {old} to {new}.")
            text = text if lost else tr("The best total stays {old}.")
            words.append(text.format(old=total, new=total + lost))
            if lost > 0 and outlook.best and not counted.wasted:
                accent(tiles, [outlook.best.cell], faces.BETTER)
                words.append(_better_text(state, outlook.best))
        return Frame(state, tiles, (replace(title, text=" ".join(words)),), counted.time_ms, cell)

    def _overview(self) -> Frame:
        worst = sorted(self.costly_runs(), key=lambda run: -run[1])[:_RUNS_FRAMED]
        costly = [self.clicks[step].click.cell for steps, _ in worst for step in steps]
        text = tr("The orange frames mark the runs of clicks that cost most.")
        frame = self._ending(text if costly else "")
        accent(frame.tiles, costly, faces.COSTLY)
        return frame


def _better_text(state: GameState, click: Click) -> str:
    if click.action is Action.OPEN:
        return tr("Better: open the circled cell.")
    if click.action is Action.CHORD:
        return tr("Better: chord on the circled cell.")
    if state.marks[click.cell] == BLANK:
        return tr("Better: flag the circled mine, for a chord beside it.")
    return tr("Better: take the mark off the circled cell.")
