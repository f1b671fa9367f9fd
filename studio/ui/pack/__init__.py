"""The windows about a whole pack: its details, its overview and its check."""
