"""Single cells: their text, and numbers as people in different countries write them."""

import io
import re
import unicodedata
from collections.abc import Iterable
from itertools import filterfalse, islice
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

Rows = dict[int, list[str]]  # by line number

TOP = 1000  # the rows from which a file's layout is judged
FOOT = 50  # the last rows, which may be notes and totals
MISSING = {"", "NA", "#N/A"}
# Among words, any of these could be a level.
MISSING_AMONG_VALUES = MISSING | {"N/A", "n/a", "na", "NaN", "nan", "NULL", "null", "."}
# Without this, which is slow, pandas 2 can miss the last digit of a long number.
EXACT: dict[str, Any] = {"float_precision": "round_trip"} if pd.__version__ < "3" else {}
_TO_ASCII = str.maketrans("−–－＋．，０１２３４５６７８９’\u202f\u2009", "---+.,0123456789'  ")


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    mark, currency = f"[{thousands} ']", "[$€£¥]"
    whole = rf"0|[1-9]\d*|[1-9]\d{{0,2}}(?:{mark}\d{{3}})+"
    whole += r"|[1-9]\d?(?:,\d\d)+,\d{3}" if decimal == "." else ""  # India's 1,23,456
    digits = rf"(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)"
    scientific = rf"(?:(?:0|[1-9]\d*)(?:[{decimal}]\d*)?|[{decimal}]\d+)[eE][-+]?\d{{1,3}}"
    amount = rf"(?:{currency} ?)?(?:{scientific}|{digits}(?: ?%| ?{currency})?)"
    return re.compile(rf"[-+]?{amount}|\({amount}\)|{currency} ?-{digits}|[-+]?[Ii]nf", re.ASCII)


NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_MARKED = re.compile(r"\d[.,．，]|[.,]\d")
_EITHER = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_SIGNS = {**dict.fromkeys(".,' $€£¥)"), "(": "-", "%": "e-2"}  # accounts write -5 as (5)
_BARE = {mark: str.maketrans({**_SIGNS, mark: "."}) for mark in ".,"}


def normalise(text: str) -> str:
    """The text with one spelling for each accented letter, and nothing invisible."""
    text = unicodedata.normalize("NFC", text)
    return text.replace("\xa0", " ").replace("\u200b", "").replace("\x1a", "")


def tidy(cell: object) -> str:
    """The cell as text, with no spaces around it."""
    if not isinstance(cell, str):
        return "" if cell != cell else str(cell).removesuffix(".0")
    return (cell if cell.isascii() else normalise(cell)).replace("\r\n", "\n").strip()


def number(cell: str, decimal: str = ".") -> float:
    """The cell's value under this decimal mark, or NaN if it is not plainly a number.

    >>> [number(cell) for cell in ["1,234.50", "($5)", "12%", "1,5", "007", "1-"]]
    [1234.5, -5.0, 0.12, nan, nan, nan]
    """
    cell = cell if cell.isascii() else cell.translate(_TO_ASCII)
    return float(cell.translate(_BARE[decimal])) if NUMBER[decimal].fullmatch(cell) else np.nan


def is_number(cell: str) -> bool:
    return bool(NUMBER["."].fullmatch(cell) or _marks_that_fit(cell))  # the commonest case first


def decimal_marks(cells: Iterable[str]) -> str:
    """The mark under which most of these cells are numbers, or both if they cannot tell."""
    marked = filter(_MARKED.search, filterfalse(_EITHER.fullmatch, cells))
    telling = list(islice((fit for fit in map(_marks_that_fit, marked) if len(fit) == 1), 5))
    return max(".,", key=telling.count) if telling else ".,"


def _marks_that_fit(cell: str) -> str:
    cell = cell if cell.isascii() else cell.translate(_TO_ASCII)
    return "".join(mark for mark in ".," if NUMBER[mark].fullmatch(cell))


def is_text(column: pd.Series) -> bool:
    return column.dtype.kind == "O" and infer_dtype(column) == "string"


def text_cells(column: pd.Series) -> pd.Series:
    """The cells of a column that are neither empty nor, as in a sheet, stored as numbers."""
    return column.dropna() if is_text(column) else column[column.map(type).isin([str])]


def numbers(column: pd.Series, decimal: str) -> np.ndarray:
    """The column as floats, with NaN for whatever is not a number."""
    if column.dtype.kind != "O":
        return column.to_numpy(float)
    floats, rest = np.empty(len(column)), np.ones(len(column), bool)
    if is_text(column):  # tidy numbers are converted all at once
        rest = ~column.str.fullmatch(f"(?:{NUMBER[decimal].pattern})", na=False).to_numpy(bool)
        lines = io.StringIO("\n".join(column[~rest].tolist()).translate(_BARE[decimal]))
        floats[~rest] = pd.read_csv(lines, names=[0], dtype=float, **EXACT)[0]
    codes, cells = pd.factorize(column[rest])
    values = [number(tidy(x), decimal) if isinstance(x, str) else x for x in cells.tolist()]
    floats[rest] = np.array([*values, np.nan], float)[codes]
    return floats
