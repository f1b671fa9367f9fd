"""Replays of other Minesweeper programs, read into recordings of the mouse."""
