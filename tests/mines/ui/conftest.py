from tests.mines.ui.table import table

__all__ = ["table"]
