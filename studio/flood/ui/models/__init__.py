"""The state behind the Flood-it screens."""
