"""The state behind the window: documents, undo commands, games and replays."""
