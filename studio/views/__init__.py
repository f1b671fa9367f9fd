"""Widgets. They draw and forward input, and hold no rules."""
