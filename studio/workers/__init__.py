"""Runs jobs in QThreads."""
