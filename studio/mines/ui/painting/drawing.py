"""Draws Minesweeper boards and positions for export."""

from studio.base.errors import StudioError, UnmetError
from studio.base.jobs import Job
from studio.base.text import tr, tr_count
from studio.mines import faces
from studio.mines.board import MinePuzzle, Position, PositionPuzzle
from studio.mines.logic import analyze
from studio.mines.pencil.choosing import solvable_on_paper
from studio.mines.pencil.marking import rules
from studio.mines.playthrough import Playthrough
from studio.mines.rules import GameState, after_start
from studio.mines.ui.painting.scene import MineScene
from studio.mines.ui.painting.timelines import MineTimeline, SolverTimeline
from studio.ui.export.drawing import Drawing, Figure
from studio.ui.painting.scene import Look, Scene, Timeline


def mine_count(total: int) -> str:
    return tr_count("{n} mine", "{n} mines", total)


class MineDrawing(Drawing[MinePuzzle]):
    hides_solution = True

    def name_and_rule(self) -> tuple[str, str]:
        return tr("Minesweeper"), rules()

    def still(self, puzzle: MinePuzzle, look: Look, solved: bool) -> Scene:
        if solved:
            return MineScene.of(puzzle.board, faces.design_tiles(puzzle.board))
        return self.question(puzzle)

    def question(self, puzzle: MinePuzzle) -> MineScene:
        """Returns the board to solve. Paper cannot be clicked, so the first click is made."""
        return MineScene.of(puzzle.board, faces.position_tiles(after_start(puzzle.board).position))

    def unplayed(self, puzzle: MinePuzzle) -> Scene:
        return MineScene.of(
            puzzle.board, faces.position_tiles(GameState.begin(puzzle.board).position)
        )

    def timeline(self, puzzle: MinePuzzle, job: Job) -> Timeline:
        if puzzle.recording:
            return _TimedClicks(Playthrough(puzzle.board, puzzle.recording, job))
        return _Deductions(SolverTimeline(puzzle.board, job.quiet()))

    def figures(self, puzzle: MinePuzzle, look: Look, job: Job) -> tuple[Figure, Figure]:
        caption = count = mine_count(puzzle.board.total)
        if solvable_on_paper(puzzle.board, job.quiet()) is False:
            caption += " · " + tr("Cannot be solved on paper")
        # Pale tiles take a pencil.
        question = Figure(caption, self.question(puzzle).muted())
        return question, Figure(count, MineScene.of(puzzle.board, faces.design_tiles(puzzle.board)))


class PositionDrawing(Drawing[PositionPuzzle]):
    def name_and_rule(self) -> tuple[str, str]:
        return MineDrawing().name_and_rule()

    def still(self, puzzle: PositionPuzzle, look: Look, solved: bool) -> Scene:
        return MineScene.of(puzzle.board, faces.position_tiles(puzzle.board))

    def timeline(self, puzzle: PositionPuzzle, job: Job) -> Timeline:
        raise UnmetError(tr("a position has no known mines, so there is no game to animate"))

    def figures(self, puzzle: PositionPuzzle, look: Look, job: Job) -> tuple[Figure, Figure]:
        position = puzzle.board
        caption = tr("Total not known") if position.total_assumed else mine_count(position.total)
        question = MineScene.of(position, faces.position_tiles(position))
        return Figure(caption, question.muted()), _chances(position, job)


def _chances(position: Position, job: Job) -> Figure:
    tiles = faces.position_tiles(position)
    try:
        analysis = analyze(position, job=job.quiet())
    except StudioError:
        return Figure(tr("No layout of mines fits these numbers"), MineScene.of(position, tiles))
    tiles[position.covered] = faces.RAISED
    caption = tr("Chance of a mine, in %") if analysis.exact else tr("Estimated chances, in %")
    if position.total_assumed:
        caption = tr("Chances in %; ~ assumes a total of {total}").format(
            total=analysis.position.total
        )
    return Figure(caption, MineScene.of(position, faces.with_chances(tiles, analysis)))


class _TimedClicks(MineTimeline):
    """A step for each click of a game, after the pause that the player made."""

    real_time = True

    def __init__(self, play: Playthrough) -> None:
        self.play, self.length = play, len(play.moves)
        self._clock = [0, *(move.time_ms for move in play.moves)]

    def label(self, step: int) -> str:
        return tr("{seconds:.2f} s").format(seconds=self._clock[step] / 1000)

    def stay_ms(self, step: int) -> int:
        return self._clock[step + 1] - self._clock[step]


class _Deductions(MineTimeline):
    """The solver's play with one step for each proof, since a GIF has no room for the reasons."""

    def __init__(self, solver: SolverTimeline) -> None:
        self._solver, self.play, self.length = solver, solver.play, len(solver.steps)

    def moves_made(self, step: int) -> int:
        return self._solver.moves_before[step]

    def label(self, step: int) -> str:
        if step and self._solver.steps[step - 1].guess:
            return tr("Step {step} of {length}: a guess").format(step=step, length=self.length)
        return super().label(step)
