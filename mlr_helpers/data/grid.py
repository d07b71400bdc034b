"""Opening a text file or a workbook, and seeing a small one as a grid of text."""

import os
from pathlib import Path
from typing import NamedTuple

from mlr_helpers.data.cells import Rows
from mlr_helpers.data.text import TextFile
from mlr_helpers.data.workbook import Sheet
from mlr_helpers.errors import InputError

__all__ = ["Grid", "Rows", "read_grid"]


class Grid(NamedTuple):
    rows: Rows
    sep: str | None


def read_grid(path: str | os.PathLike[str], *, sep: str | None = None) -> Grid:
    """The rows that are not empty, by line number, and their separator (None in a workbook)."""
    source = open_source(find_file(path), sep)
    return Grid(dict(source.rows()), source.sep)


def find_file(path: str | os.PathLike[str]) -> Path:
    if not isinstance(path, str | os.PathLike) or "://" in str(path):
        raise InputError(
            f"{path!r:.80} is not the name of a file. Save the file, and give its name."
        )
    if not (file := Path(path).expanduser()).is_file():
        raise InputError(f"No file {str(path)!r}. The working folder is {str(Path.cwd())!r}.")
    return file


def open_source(
    file: Path, sep: str | None, encoding: str | None = None, sheet: str | None = None
) -> TextFile | Sheet:
    is_workbook = file.suffix.lower() in (".xlsx", ".xlsm")
    return Sheet(file, sheet) if is_workbook else TextFile(file, sep, encoding)
