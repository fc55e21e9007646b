"""A table of live numbers. Its headings, first column and totals stay put, and only the cells in view are asked for.

Qt's item views call into Python several times a cell, which is too slow for sixty frames a second.
"""

from logreg_app.ui.number_table.sheet import Cell, Column, Sheet
from logreg_app.ui.number_table.table import NumberTable

__all__ = ["Cell", "Column", "NumberTable", "Sheet"]
