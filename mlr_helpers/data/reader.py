"""A reader's own file as a DataFrame, each column with its type."""

import os
from collections.abc import Collection

import pandas as pd

from mlr_helpers.data.cells import tidy
from mlr_helpers.data.columns import as_text, typed
from mlr_helpers.data.grid import find_file, open_source
from mlr_helpers.data.labelled import FORMATS, read_labelled
from mlr_helpers.data.records import Records
from mlr_helpers.errors import InputError


def read_data(
    path: str | os.PathLike[str],
    *,
    decimal: str | None = None,
    date_format: str | None = None,
    na: Collection[str | float] = (),
    text: Collection[str] = (),
    header_line: int | None = None,
    skip_lines: Collection[int] = (),
    keep_lines: Collection[int] = (),
    sep: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, whitespace-separated, xlsx, Stata, SPSS or Parquet file.

    In R: ``read.csv``, ``read.csv2``, ``read.table``, ``readxl::read_excel`` or ``haven``.

    The result is the table that you see, less any title, notes and totals that are certainly not
    records. Where a file is ambiguous, the error names the option that settles it. A first column
    with no name becomes the index. Empty cells and ``NA`` are missing; ``None`` and ``007`` stay
    text; ``12%`` is 0.12; a time with a zone is converted to UTC.

    :param decimal: ``"."`` or ``","``, for a column such as ``1,234`` that could have either.
    :param date_format: Such as ``"%d/%m/%Y"``, for dates whose order or century is in doubt.
    :param na: Further marks of a missing value, such as ``["..", "-99"]``.
    :param text: Names of columns to keep as typed.
    :param header_line: The line with the column names, counting from 1.
    :param skip_lines: Lines to leave out.
    :param keep_lines: Lines that are records, whatever they look like.
    :param sep: The character between cells; ``" "`` stands for any run of spaces.
    :param encoding: Such as ``"cp1250"``, for a file that is not UTF-8 or UTF-16.
    :param sheet: The name of the sheet, when several hold data.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "plots.csv")
    ...     _ = path.write_text("Field trial\\n\\nplot;yield\\n007;1,5\\n012;2,25\\n")
    ...     read_data(path)
      plot  yield
    0  007   1.50
    1  012   2.25
    """
    if decimal not in (None, ".", ","):
        raise InputError(f"decimal={decimal!r} is not a decimal mark. Use '.' or ','.")
    marks = set(map(tidy, [na] if isinstance(na, str | int | float) else na))
    as_typed = [text] if isinstance(text, str) else list(text)
    file = find_file(path)
    if file.suffix.lower() in FORMATS:
        layout = [decimal, date_format, header_line, sep, encoding, sheet]
        if any([*layout, *as_typed, *skip_lines, *keep_lines]):
            raise InputError(f"{file.name!r} stores its own types, and takes no option but na=.")
        return read_labelled(file, marks)
    source = open_source(file, sep, encoding, sheet)
    records = Records(source, header_line, set(skip_lines), set(keep_lines), marks)
    records.read(decimal, as_typed)
    columns = {}
    for place, name in records.named_columns():
        if name in as_typed:
            values = as_text(records.text(place), {"", *marks})
        else:
            values = typed(name, *records.column(place), records.spelling, date_format)
        columns[name] = values.array
    data = pd.DataFrame(columns, copy=False)
    return data.set_index("").rename_axis(None) if "" in data else data
