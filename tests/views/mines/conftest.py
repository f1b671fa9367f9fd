from tests.views.mines.table import table

__all__ = ["table"]
