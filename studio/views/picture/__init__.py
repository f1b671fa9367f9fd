"""Imports a Flood-it board from a picture."""
