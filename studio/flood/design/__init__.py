"""Aids for designing Flood-it levels."""
