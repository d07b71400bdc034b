"""The type of each column, which rests on its own cells."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from mlr_helpers.data.cells import (
    MISSING,
    MISSING_AMONG_VALUES,
    TOP,
    decimal_marks,
    is_number,
    is_text,
    number,
    numbers,
    text_cells,
    tidy,
)
from mlr_helpers.data.dates import DATE, parse_dates
from mlr_helpers.errors import InputError, warn

_MARK = re.compile(r"\W+|#\S+[!?]|n\.?[ad]\.?", re.IGNORECASE)  # such as .. or #DIV/0!
_PLAIN_LINES = r"(?:-?+(?:0|[1-9]\d{0,14}+)?+(?:[%s]\d++)?+(?:[eE][-+]?\d+)?+\n)*+"


class Spelling(NamedTuple):
    """What the reader has said, or the file has shown, about how values are written."""

    decimal: str | None
    points: bool  # whether 1.234 has decimals, where its column does not say
    na: set[str]

    def mark(self, cells: list[str]) -> str | None:
        """The decimal mark of these cells, or None if it is in doubt."""
        if len(marks := decimal_marks(cells)) == 1:
            return marks
        doubtful = next(filter(_has_mark, cells), None)
        return self.decimal or ("." if not doubtful or (self.points and "." in doubtful) else None)

    def is_plain(self, sample: list[str], mark: str) -> bool:
        """Whether pandas, given this decimal mark, will read such cells as they are meant."""
        # Codes and a change of mark hide among whole numbers, so those are all looked at.
        text = "\n".join([*(sample[:50] if mark in "".join(sample[:50]) else sample), ""])
        is_plain = re.fullmatch(_PLAIN_LINES % mark, text, re.ASCII)
        return bool(is_plain) and (mark not in text or self.mark(sample) == mark)

    def may_be_misread(self, column: pd.Series, sample: list[str]) -> bool:
        """Whether, below a top of whole numbers, pandas may have lost zeros, digits or a mark."""
        if not _are_whole(sample):
            return False
        width = min(map(len, sample))
        padded = width == max(map(len, sample)) > 2 and column.min() < 10 ** (width - 1)
        marked = not self.points and column.dtype.kind == "f" and (column % 1).any()
        return bool(padded or marked or column.max() > 2**53)


def typed(
    name: str, column: pd.Series, sample: list[str], spelling: Spelling, date_format: str | None
) -> pd.Series:
    """The column as numbers, truth values, dates or text. `sample` has its first values."""
    if infer_dtype(column) == "boolean":
        return column.astype("boolean" if column.hasnans else bool)
    if column.dtype.kind in "if":
        return _without_codes(column, spelling.na, spelling.decimal or ".", _are_whole(sample))
    skipped, values = MISSING_AMONG_VALUES | spelling.na, None
    first = sample or sorted(set(map(tidy, column.dropna().unique()[:TOP])) - skipped)
    first = [cell for cell in first[:100] if not _MARK.fullmatch(cell)]
    if any(re.fullmatch(r"0\d+", cell) for cell in first):  # one 007 settles it, so look no further
        return _levels(name, column, spelling.na)
    if not first or any(map(is_number, first)):
        values = _numbers(name, column, spelling)
    elif all(map(DATE.fullmatch, first)):
        values = parse_dates(name, as_text(column, skipped), date_format)
    elif all(cell.lower() in ("true", "false") for cell in first):
        words = as_text(column, skipped).str.lower()
        if words.dropna().isin(["true", "false"]).all():
            truths = words == "true"
            values = truths.astype("boolean").mask(words.isna()) if words.hasnans else truths
    return _levels(name, column, spelling.na) if values is None else values


def as_text(column: pd.Series, missing: set[str], values: pd.Series | None = None) -> pd.Series:
    """The column with no spaces around its cells. Its distinct `values`, if known, save time."""
    values = _distinct(column) if values is None else values
    if not is_text(column):
        column = values = column.map(tidy).infer_objects()
    elif not values.str.strip().equals(values):
        column = values = column.str.strip()
    return column.mask(column.isin(missing)) if values.isin(missing).any() else column


def _distinct(column: pd.Series) -> pd.Series:
    """Each value once, if they repeat enough for that to be worth finding."""
    top = column.iloc[: 10 * TOP]
    return pd.Series(column.unique()) if 1.2 * top.nunique() < len(top) else column


def _levels(name: str, column: pd.Series, na: set[str]) -> pd.Series:
    """Point out 'low' beside 'Low.', but keep both: the genotypes AA and Aa do differ."""
    values = _distinct(column)
    seen: dict[str, str] = {}
    for level in map(tidy, values.iloc[:TOP].tolist()):
        key = unicodedata.normalize("NFKC", level).casefold().replace("’", "'").rstrip(".")
        if level not in MISSING_AMONG_VALUES | na and seen.setdefault(key, level) != level:
            warn(
                f"Column {name!r} has both {seen[key]!r} and {level!r}, which count as two "
                f"levels. Spell them alike, or pass text=[{name!r}] if they differ."
            )
            break
    are_codes = all(re.fullmatch("[A-Z]{2}", level) for level in seen.values())
    missing = MISSING - {"NA"} if are_codes else MISSING  # beside EU, NA is a place
    return as_text(column, missing | na, values)


def _numbers(name: str, column: pd.Series, how: Spelling) -> pd.Series | None:
    written = text_cells(column)
    cells = as_text(written, MISSING_AMONG_VALUES | how.na).dropna()
    codes = cells[cells.str.fullmatch(r"(?:0\d+|\d{16,})")]
    is_lossy = any(f"{float(code):.0f}" != code for code in codes)  # as 007 would be
    if is_lossy and (codes.str.startswith("0").any() or not cells.str.contains("[.,]").any()):
        return None
    values, all_text = cells.tolist(), len(written) == column.count()
    text, mark = "".join(values), how.mark(values)
    is_list = all_text and 0 < text.count("(") == len(values)  # (1), (2), (3)
    if is_list or sum(sign in text for sign in "$€£¥") > 1:
        return None
    floats = pd.Series(numbers(column, mark or "."), column.index)
    odd = cells[floats[cells.index].isna()]
    if len(odd):
        count = np.isfinite(floats).sum()
        marks = [
            each for each in odd.unique() if _MARK.fullmatch(each) or not re.search(r"\d", each)
        ]
        if not marks or not count or (count <= len(odd) and not all(map(_MARK.fullmatch, odd))):
            return None
        raise InputError(
            f"Column {name!r} holds numbers, but line {odd.eq(marks[0]).idxmax()} has "
            f"{marks[0]!r}. Pass na={sorted({*how.na, *marks[:50]})} if such cells are missing "
            f"values, or text=[{name!r}] to keep the column as typed."
        )
    if "%" in text and (not all_text or text.count("%") < len(values)):
        return None
    if mark is None:
        raise InputError(
            f"Column {name!r} has the number {next(filter(_has_mark, values))!r}, whose mark may "
            "set off decimals or thousands. Pass decimal='.' or decimal=',' to say which mark the "
            "decimals follow."
        )
    return _without_codes(floats, how.na, mark, not re.search(f"[{mark}．eE%]", text))


def _without_codes(column: pd.Series, na: set[str], mark: str, written_whole: bool) -> pd.Series:
    """Numbers less the codes for missing, however written, and as integers if all are whole."""
    if na:
        column = column.mask(column.isin([number(code, mark) for code in na]))
    if not written_whole or column.dtype.kind == "i" or column.hasnans:
        return column
    is_whole = (column.abs() <= 2**53).all() and column.round().equals(column)
    return column.astype(np.int64) if is_whole else column


def _are_whole(cells: list[str]) -> bool:
    return "".join(cells).replace("-", "").isdecimal()


def _has_mark(cell: str) -> bool:
    return bool(re.search("[.,．，]", cell)) and is_number(cell)
