"""Flood-it: board, rules, solvers and design aids."""
