"""Tables in: files and pasted cells become a Table, and a Table with the user's choices becomes a Dataset."""

from logreg_app.files.tables.choices import Choices, Unclear
from logreg_app.files.tables.reading import load_dataset, parse_text, read_table
from logreg_app.files.tables.samples import to_dataset
from logreg_app.files.tables.selection import suggest
from logreg_app.files.tables.table import Column, Table

__all__ = [
    "Choices",
    "Column",
    "Table",
    "Unclear",
    "load_dataset",
    "parse_text",
    "read_table",
    "suggest",
    "to_dataset",
]
