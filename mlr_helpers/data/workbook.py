"""The cells of an Excel sheet, as its reader sees them."""

import re
import zipfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import fromstring

import numpy as np
import pandas as pd

from mlr_helpers.data.cells import tidy
from mlr_helpers.errors import InputError, OptionNeeded, unknown_name

MAX_MEGABYTES = 200  # once unpacked
MAX_CELLS = 5_000_000
_NOTES = re.compile(r"read.?me|notes?|about|info(rmation)?|metadata|contents|codebook", re.I)


class Sheet:
    sep = None

    def __init__(self, file: Path, name: str | None) -> None:
        try:
            with zipfile.ZipFile(file) as archive:
                if sum(part.file_size for part in archive.infolist()) > MAX_MEGABYTES * 1e6:
                    raise InputError(
                        f"Unpacked, {file.name!r} is over the limit of {MAX_MEGABYTES} MB. "
                        "Save the sheet as CSV."
                    )
                name, xml = _choose(archive, name)
                _check(xml, never_opened=b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml"))
            self.cells = _values(file, name)
        except InputError:
            raise
        except Exception as error:  # each library has its own
            raise InputError(
                f"{file.name!r} cannot be read as a workbook ({error}). "
                "Save it again as .xlsx, with no password, or as CSV."
            ) from None
        # Neither library reports all of these three.
        hidden = re.findall(r'<row [^>]*hidden="(?:1|true)"[^>]*', xml) if "hidden=" in xml else []
        self.hidden = frozenset(int(row.split(' r="')[1].partition('"')[0]) for row in hidden)
        errors = r'<c r="([A-Z]+)(\d+)"[^>]* t="e".*?<v>([^<]*)'
        for column, line, code in re.findall(errors, xml) if ' t="e"' in xml else []:
            self.cells[int(line) - 1, _place(column)] = code
        for column, first, last in re.findall(r'<mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)', xml):
            merged = self.cells[int(first) - 1 : int(last), _place(column) :][:, :1]
            merged[1:] = merged[:1]

    def rows(self, first: int = 1) -> Iterator[tuple[int, list[str]]]:
        """Each row from `first` on that is not empty, as text, with its number."""
        for line, values in enumerate(self.cells[first - 1 :], start=first):
            if any(cells := list(map(tidy, values))):
                yield line, cells

    def foot(self) -> list[list[str]]:
        """Nothing: words below a sheet's numbers cost no time."""
        return []

    def table(self, first: int, width: int, **options: Any) -> pd.DataFrame:
        """The cells from row `first` on: numbers as they are stored, and the rest as text."""
        columns = {}
        for place, cells in enumerate(self.cells[first - 1 :].T):
            if not set(map(type, cells)) <= {float, int}:
                cells = [x if type(x) in (float, int) else tidy(x) or np.nan for x in cells]
            columns[place] = pd.Series(cells, dtype=object).infer_objects()
        return pd.DataFrame(columns).set_axis(range(first, len(self.cells) + 1))

    def short_rows(self, table: pd.DataFrame, width: int) -> dict[int, int]:
        """0 for each empty row. No other row of a sheet is short."""
        return dict.fromkeys(table.index[table.isna().all(axis=1)], 0)


def _values(file: Path, name: str) -> np.ndarray:
    if find_spec("python_calamine"):
        from python_calamine import CalamineWorkbook

        with CalamineWorkbook.from_path(file) as book:
            rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
        return np.array(rows, object, ndmin=2)
    # In a browser there is only openpyxl, which is slower but is pure Python.
    sheet = pd.read_excel(file, name, header=None, dtype=object, na_filter=False, engine="openpyxl")
    return sheet.to_numpy(object, copy=True)


def _choose(archive: zipfile.ZipFile, name: str | None) -> tuple[str, str]:
    """The name and the XML of the sheet that was asked for, or of the only one with data."""
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): link.attrib["Target"].removeprefix("/xl/") for link in links}
    titles, sheets = [], {}
    for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        titles.append(title := sheet.attrib["name"])
        if title == name or (name is None and sheet.get("state", "visible") == "visible"):
            [link] = (value for key, value in sheet.items() if key.endswith("}id"))
            xml = archive.read(f"xl/{parts[link]}").decode()
            sheets[title] = re.sub("(</?)x:", r"\1", xml) if "<x:" in xml[:200] else xml
    if not sheets:
        raise unknown_name("sheet", name, titles)
    filled = [title for title, xml in sheets.items() if "</c>" in xml] or list(sheets)[:1]
    filled = [title for title in filled if not _NOTES.fullmatch(title)] or filled
    if len(filled) > 1:
        fullest = max(filled, key=lambda title: sheets[title].count("</c>"))
        raise OptionNeeded(
            f"The sheets {filled} all hold data.", f"Choose, as in sheet={fullest!r}."
        )
    return filled[0], sheets[filled[0]]


def _check(xml: str, never_opened: bool) -> None:
    last_row = re.match(r'<c r="[A-Z]+(\d+)', xml[xml.rfind("<c ", 0, xml.rfind("</c>")) :])
    far_columns = set(re.findall(r'<c r="([A-Z][A-Z]+)[^>/]*>', xml))
    if last_row and int(last_row[1]) * max(map(_place, far_columns), default=1) > MAX_CELLS:
        raise InputError(
            f"The sheet spans more than the limit of {MAX_CELLS:,} cells. "
            "Copy the table to a new workbook, or save it as CSV."
        )
    # Programs that cannot calculate store nothing for a formula, or a zero.
    nothing = "|<v>0</v>" if never_opened else ""
    unsaved = rf"<f\b[^>]*(?:/>|>[^<]*</f>)(?:|<v ?/>|<v></v>{nothing})</c>"
    for formula in re.finditer(unsaved, xml):
        cell = xml[xml.rfind("<c ", 0, formula.start()) : formula.start()]
        if 't="str"' not in cell:
            address = cell.partition('r="')[2].partition('"')[0]
            raise InputError(
                f"The formula in cell {address} has no stored value. "
                "Open the workbook in a spreadsheet program, recalculate it and save it."
            )


def _place(letters: str) -> int:
    """Column A is 0, and AA is 26."""
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(letters[::-1])) - 1
