"""The lesson that steps through the textbook IDA*."""
