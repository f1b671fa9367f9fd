"""Minesweeper reasoning. It sees only what a player sees, and does not trust flags."""

from studio.mines.logic.chances import Analysis as Analysis
from studio.mines.logic.chances import Contradiction as Contradiction
from studio.mines.logic.chances import analyze as analyze
from studio.mines.logic.chances import assume_total as assume_total
from studio.mines.logic.chances import percent as percent
from studio.mines.logic.chances import standard_total as standard_total
from studio.mines.logic.chances import total_range as total_range
from studio.mines.logic.deduction import Reasoning as Reasoning
from studio.mines.logic.hints import Hint as Hint
from studio.mines.logic.hints import best_cell as best_cell
from studio.mines.logic.hints import hint as hint
from studio.mines.logic.review import ClickKind as ClickKind
from studio.mines.logic.review import Judgment as Judgment
from studio.mines.logic.review import judge_click as judge_click
from studio.mines.logic.steps import Step as Step
from studio.mines.logic.steps import autoplay as autoplay
