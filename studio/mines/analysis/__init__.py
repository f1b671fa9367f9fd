"""Minesweeper reasoning. It sees only what a player sees, and does not trust flags."""

from studio.mines.analysis.budget import Limits
from studio.mines.analysis.chances import (
    Analysis,
    Contradiction,
    analyze,
    assume_total,
    percent,
    standard_total,
    total_range,
)
from studio.mines.analysis.deduction import Reasoning
from studio.mines.analysis.hints import Hint, best_cell, hint
from studio.mines.analysis.review import ClickKind, Judgment, judge_click
from studio.mines.analysis.steps import Step, autoplay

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
