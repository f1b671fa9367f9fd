"""Imports a Flood-it board or a Minesweeper position from a picture."""
