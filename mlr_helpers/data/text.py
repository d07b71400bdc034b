"""A text file's separator and its cells. Python splits a few rows, and pandas the rest."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise, takewhile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mlr_helpers.data.cells import FOOT, TOP, is_text
from mlr_helpers.data.lines import Lines
from mlr_helpers.errors import InputError

_QUOTED = re.compile(r'"(?<![^\s,;|]")[^"]*(?:""[^"]*)*"')
_VALUE = re.compile(r'(?i)""|true|false|[-+]?([\d.]+(,\d+)?(e[-+]\d+)?|\d{1,3}(,\d{3})+(\.\d+)?)')


class TextFile:
    hidden: frozenset[int] = frozenset()

    def __init__(self, file: Path, sep: str | None, encoding: str | None) -> None:
        self.lines = Lines(file, encoding)
        self.end = self.lines.first_lines[-1]
        lines = list(islice(self.lines.since(1), TOP))
        top = _QUOTED.sub('""', "".join(lines[: 5 + 100_000 // max(map(len, lines), default=1)]))
        self.hint = re.match(r"\ufeff?sep=(.)\n", top)  # Excel's way to name the separator
        self.sep = sep or (self.hint[1] if self.hint else _separator(top))
        if len(self.sep.encode()) != 1 or self.sep in '"\r\n':
            raise InputError(f"sep={sep!r} is not a separator. Give one character, such as ';'.")
        self.padded = self.sep == " " or f"{self.sep} " in top.replace("\n", self.sep)

    def rows(self, first: int = 1) -> Iterator[tuple[int, list[str]]]:
        """Each row from line `first` on that is not empty, as text, with the number of its line."""
        for line, cells in self._split(first):
            if any(cells := list(map(str.strip, cells))):
                yield line, cells

    def foot(self) -> list[list[str]]:
        """The cells of the last lines, roughly: the first may be the rest of a longer cell."""
        lines = self.lines.since(max(self.end - FOOT, 1))
        return [next(self._reader([line[:10_000]]), []) for line in lines]

    def table(self, first: int, width: int, **options: Any) -> pd.DataFrame:
        """The cells from line `first` on, by line. Empty rows are still there."""
        try:
            table = self._read(first, names=range(width), **options)
        except pd.errors.ParserError:  # a longer row further down, or an open quote
            width = max(len(cells) for _, cells in self._split(first))
            table = self._read(first, names=range(width), **options)
        lines = pd.Index(range(first, self.end))
        if len(lines) != len(table):  # some cells hold line breaks
            heights = np.ones(len(table), int)
            for place, column in table.items():
                if is_text(column):
                    table[place] = column.str.replace("\r\n", "\n")
                    heights += column.str.count("\n").to_numpy(int, na_value=0)
            if heights.sum() == len(lines):
                lines = lines[heights.cumsum() - heights]
            else:  # not all of those cells were read as text
                lines = pd.Index([line for line, _ in self._split(first)])
        return table.set_axis(lines)

    def short_rows(self, table: pd.DataFrame, width: int) -> dict[int, int]:
        """The number of cells on each line that has too few, or 0 if all are empty."""
        # pandas fills a short row with empty cells, so the file's own cells are counted.
        is_empty = ends_empty = table[width - 1].isna().to_numpy()
        if not ends_empty.any():
            return {}
        for place in table:
            if is_empty.any():
                is_empty = is_empty & table[place].isna().to_numpy()
        starts, widths = np.append(table.index, self.end), {}
        for start, stop in pairwise(starts.searchsorted(self.lines.first_lines).tolist()):
            if not ends_empty[start:stop].any():
                continue
            found = _count_cells(self.lines.between(starts[start], starts[stop]), self.sep)
            if found != (stop - start) * table.shape[1] or is_empty[start:stop].any():
                for line, cells in islice(self._split(int(starts[start])), stop - start):
                    widths[line] = len(cells) if "".join(cells).strip() else 0
        return {line: count for line, count in widths.items() if count < width}

    def _read(self, first: int, **options: Any) -> pd.DataFrame:
        options |= {"sep": r"\s+" if self.sep == " " else self.sep, "skipinitialspace": self.padded}
        options |= {"index_col": False, "skip_blank_lines": False, "keep_default_na": False}
        with self.lines.file.open("rb") as stream:
            open_quotes = sum(line.count(b'"') % 2 for line in islice(stream, first - 1))
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                # Given a path, pandas can use several cores.
                source, skipped = (stream, 0) if open_quotes else (self.lines.file, first - 1)
                return pd.DataFrame(pd.read_csv(source, skiprows=skipped, **options))

    def _split(self, first: int) -> Iterator[tuple[int, list[str]]]:
        line, lines = first, self.lines.since(first)
        reader = self._reader(self._from_top(lines) if first == 1 else lines, strict=True)
        try:
            for cells in reader:
                yield line, cells
                line = first + reader.line_num
        except csv.Error as error:
            raise InputError(
                f"Line {line} cannot be split into cells ({error}). Look for an unmatched quote."
            ) from None

    def _from_top(self, lines: Iterator[str]) -> Iterator[str]:
        line = next(lines, "").lstrip("\ufeff")
        line = "" if self.hint else line
        while line.startswith("#"):  # a quote in a comment opens no cell
            yield line.replace('"', "")
            line = next(lines, "")
        yield line
        yield from lines

    def _reader(self, lines: Iterable[str], strict: bool = False) -> Any:
        if self.sep == " ":
            lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
        else:
            after_quote = rf'(?<!")" +(?={re.escape(self.sep)}|$)'
            lines = (re.sub(after_quote, '"', line) if '" ' in line else line for line in lines)
        return csv.reader(lines, delimiter=self.sep, skipinitialspace=self.padded, strict=strict)


def _count_cells(codes: np.ndarray, sep: str) -> int:
    """The separators and line ends that have an even number of quotes before them."""
    ends = (codes == ord(sep)) | (codes == ord("\n"))
    if sep == " ":
        ends = np.diff(codes <= ord(" "), prepend=True) & (codes <= ord(" "))
    if not (quotes := codes == ord('"')).any():
        return int(np.count_nonzero(ends))
    # With eight characters to a byte, a running parity takes an eighth of the steps.
    quoted = np.packbits(quotes)
    for shift in (1, 2, 4):
        quoted ^= quoted >> shift
    quoted[1:] ^= np.bitwise_xor.accumulate(quoted[:-1] & 1) * 255
    return int(np.bitwise_count(np.packbits(ends) & ~quoted).sum())


def _separator(text: str) -> str:
    """The mark that cuts the most lines into the same number of cells, unless it is in numbers."""
    lines = [line.strip(" ") for line in text.split("\n") if line.strip()]
    comments = sum(1 for _ in takewhile(lambda line: line.startswith("#"), lines))
    lines = lines[max(comments - 1, 0) :][:200]  # the last may hold the names
    words = " ".join(lines[bool(comments) :]).split()

    def agreement(sep: str) -> int:
        widths = Counter(len(line.split(None if sep == " " else sep)) for line in lines)
        del widths[1]
        common = 4 * widths.total() > len(lines) and any(sep in line.strip() for line in lines)
        return max(widths.values()) if common else 0

    only_in_numbers = not comments and all(_VALUE.fullmatch(word) for word in words if "," in word)
    best = max("\t;|" if only_in_numbers else "\t;|,", key=agreement)
    # Words with no value among them are one column of names, which a tab leaves whole.
    enough = len(lines) if agreement(best) else len(lines) / 2
    spaced = agreement(" ") >= enough and any(map(_VALUE.fullmatch, words))
    margin = 0 if best == "\t" else 1  # for a title, which has none of the marks
    return " " if spaced and agreement(" ") > agreement(best) + margin else best
