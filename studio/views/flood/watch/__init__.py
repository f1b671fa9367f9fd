"""Watch the search: the textbook IDA*, step by step on the board."""
