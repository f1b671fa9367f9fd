"""Minesweeper: board, rules, analysis and design aids."""
