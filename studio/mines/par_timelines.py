"""Words for a count of clicks."""

from studio.common.text import tr_count


def clicks_text(count: int) -> str:
    return tr_count("{n} click", "{n} clicks", count)
