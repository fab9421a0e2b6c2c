"""Writes the league table for spreadsheets."""

import csv
import datetime
import io
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import astuple

from ..content.folders import user_folder
from .league import Standing
from .store import locked, unused_path, write_atomically


def _as_text(name: str) -> str:
    """A spreadsheet takes a cell that starts with an apostrophe as text, and never as a formula."""
    name = "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in name).strip()
    return f"'{name}" if unicodedata.normalize("NFKC", name).startswith(("=", "+", "-", "@")) else name


def encode(table: Iterable[Standing]) -> bytes:
    text = io.StringIO()
    # Quoted text stays one cell where the spreadsheet splits at semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    csv.writer(text).writerow(Standing.__struct_fields__)
    for name, *figures in map(astuple, table):
        writer.writerow([_as_text(name), *map(int, figures)])
    # Excel needs the byte-order mark to read UTF-8.
    return text.getvalue().encode("utf-8-sig")


def export(table: Iterable[Standing]) -> Path:
    """Write the table to a new file in the user folder."""
    with locked():
        path = unused_path(user_folder() / "exports", f"league-{datetime.date.today()}", ".csv")
        write_atomically(path, encode(table))
    return path
