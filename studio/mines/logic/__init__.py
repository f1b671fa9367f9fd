"""Minesweeper reasoning. It sees only what a player sees, and does not trust flags."""

from studio.mines.logic.budget import Limits
from studio.mines.logic.chances import (
    Analysis,
    Contradiction,
    analyze,
    assume_total,
    percent,
    standard_total,
    total_range,
)
from studio.mines.logic.deduction import Reasoning
from studio.mines.logic.hints import Hint, best_cell, hint
from studio.mines.logic.review import ClickKind, Judgment, judge_click
from studio.mines.logic.steps import Step, autoplay

__all__ = [
    "Analysis",
    "ClickKind",
    "Contradiction",
    "Hint",
    "Judgment",
    "Limits",
    "Reasoning",
    "Step",
    "analyze",
    "assume_total",
    "autoplay",
    "best_cell",
    "hint",
    "judge_click",
    "percent",
    "standard_total",
    "total_range",
]
