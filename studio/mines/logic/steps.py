"""Plays a board as a perfect reasoner would, and keeps the proof of every step."""

from dataclasses import dataclass

from studio.base.jobs import UNWATCHED, Job
from studio.board.grid import Cell, Mask, spots_in
from studio.mines.board import MineBoard
from studio.mines.logic.budget import Budget
from studio.mines.logic.chances import analyze
from studio.mines.logic.clues import Clues
from studio.mines.logic.deduction import OPENED, UNDECIDED, Deducer, Reasoning, Some
from studio.mines.logic.guess import best_guess
from studio.mines.logic.hints import guess_slide, start_hint
from studio.mines.logic.proof.prover import UNLIMITED, Pattern, Proof, Prover, in_line
from studio.mines.logic.proof.rules import Facts, Inference, Look, make
from studio.mines.logic.proof.showing import slides_of
from studio.mines.slides import Slide


@dataclass(frozen=True)
class Step:
    """One deduction or guess. Zeros spread from `opens`, and a proof may use earlier flags."""

    why: Proof | Slide
    opens: tuple[Cell, ...] = ()
    flags: tuple[Cell, ...] = ()
    guess: bool = False
    chance: float = 0.0
    lost: bool = False

    @property
    def length(self) -> int:
        return len(self.why.steps) if isinstance(self.why, Proof) else 1

    @property
    def name(self) -> str:
        """The name of its pattern; empty if one number does it."""
        if isinstance(self.why, Proof) and self.why.pattern is not Pattern.ONE_NUMBER:
            return self.why.label
        return ""

    def slides(self, total: int) -> list[Slide]:
        return list(slides_of(self.why, total)) if isinstance(self.why, Proof) else [self.why]


def autoplay(board: MineBoard, *, job: Job = UNWATCHED, opened: Mask | None = None) -> list[Step]:
    """Plays on from `opened`, or from the board's beginning, until it wins or a guess fails."""
    play = Narrator(board, job)
    play.open(spots_in(board.clues if opened is None else opened & board.safe))
    spot_of = board.geometry.spot
    if board.start is not None and play.state[spot_of(board.start)] == UNDECIDED:
        play.steps.append(Step(start_hint(board.start).answer[0], (board.start,)))
        play.open([spot_of(board.start)])
    while not play.advance():
        analysis = analyze(board.position(play.mask(OPENED)), job=job)
        if analysis.safe.any():
            # Only where a limit was met: the analysis divides its work differently.
            play.conclude(Reasoning.MINE_TOTAL, play.clues(), spots_in(analysis.safe), ())
            continue
        guess = best_guess(analysis, job)
        assert guess is not None
        chance, lost = float(analysis.chances[guess.cell]), bool(board.mines[guess.cell])
        why = guess_slide(analysis, guess, job)
        play.steps.append(Step(why, (guess.cell,), guess=True, chance=chance, lost=lost))
        if lost:
            break
        play.open([spot_of(guess.cell)])
    return play.steps


class Narrator(Deducer):
    """A play by logic that goes only as far at each step as its proof does."""

    at_once = 1

    def __init__(self, board: MineBoard, job: Job) -> None:
        super().__init__(board, job)
        self.steps: list[Step] = []
        self._budget = Budget(UNLIMITED, job)

    def conclude(self, kind: Reasoning, numbers: Some, safe: Some, mines: Some) -> None:
        if kind > Reasoning.ONE_NUMBER:
            # An earlier step of this round may have made something easier possible.
            self._use_single_numbers()
        safe = [spot for spot in safe if self.state[spot] == UNDECIDED]
        mines = [spot for spot in mines if self.state[spot] == UNDECIDED]
        if (safe or mines) and not self.won and (proof := self._prove(kind, numbers, safe, mines)):
            safe, mines = proof.conclusions()
            self.steps.append(Step(proof, self.geometry.cells(safe), self.geometry.cells(mines)))
            super().conclude(kind, numbers, safe, mines)
            self.job.report(self.progress)

    def _prove(
        self, kind: Reasoning, numbers: Some, safe: list[int], mines: list[int]
    ) -> Proof | None:
        clues, total = {number: self.clue(number) for number in numbers}, None
        if kind is Reasoning.MINE_TOTAL:
            total = frozenset(self.undecided()), self.mines_left
        elif kind is Reasoning.TWO_NUMBERS:
            clues |= self._in_line_with(*numbers)
        facts = Facts(self.geometry, clues, self.number, self._budget, total)
        prover = Prover(facts)
        if kind > Reasoning.TWO_NUMBERS:
            by_numbers = total is None
            if safe:
                return prover.easiest(safe, by_numbers)
            return prover.of_cell(mines[0], True, by_numbers)
        steps: list[Inference] = []
        forth, back = Look(tuple(numbers)), Look(tuple(numbers)[::-1])
        while made := make(facts, forth) or make(facts, back):
            steps, facts = steps + made, facts.after(made[0])
        return prover.whole_pattern(prover.finished(steps)) if steps else None

    def _in_line_with(self, first: int, second: int) -> Clues:
        """Collects the numbers that may make a longer pattern with these two."""
        spots = in_line(self.geometry, first, second, (-2, -1, 2, 3))
        return {spot: self.clue(spot) for spot in spots if self.state[spot] == OPENED}
