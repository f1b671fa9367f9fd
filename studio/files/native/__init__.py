"""The studio's own formats: .puzzle files, share codes, a bot's requests, and results."""
