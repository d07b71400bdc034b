"""Files that store their columns' types: Stata, SPSS and Parquet."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from mlr_helpers.data.cells import is_text, normalise, number, tidy
from mlr_helpers.data.columns import as_text
from mlr_helpers.errors import InputError, warn

# By suffix, the library that pandas needs.
FORMATS = {".dta": "pandas", ".sav": "pyreadstat", ".zsav": "pyreadstat", ".parquet": "pyarrow"}


def read_labelled(file: Path, na: set[str]) -> pd.DataFrame:
    """A column becomes categories, in the order of its codes, only if every value has a label."""
    library = FORMATS[file.suffix.lower()]
    try:
        data, labels = _codes_and_labels(file, library)
    except ImportError:
        raise InputError(
            f"Reading {file.name!r} needs {library}. Install it with: pip install {library}"
        ) from None
    except Exception as error:  # each library has its own
        raise InputError(f"{file.name!r} cannot be read ({error}). Export it as CSV.") from None
    for name, stored in data.items():
        column = _widened(stored)
        words = {code: tidy(word) for code, word in sorted(labels.get(name, {}).items())}
        if na:
            missing = [*na, *map(number, na), *(code for code in words if words[code] in na)]
            column = column.mask(column.isin(missing))
        codes = set(column.dropna().unique()) if words else set()
        if used := {code: word for code, word in words.items() if code in codes}:
            if len(used) == len(codes):
                levels = pd.CategoricalDtype(list(dict.fromkeys(used.values())))
                column = column.map(used).astype(levels)
            else:
                warn(
                    f"Column {name!r} stays numeric, though some values have labels: {used}. "
                    "If a label means that the value is missing, list it in na=."
                )
        data[name] = column
    return data


def _codes_and_labels(file: Path, library: str) -> tuple[pd.DataFrame, dict[Any, Any]]:
    """pandas would label the codes itself, but refuses two codes that share a label."""
    if library == "pyarrow":
        return pd.read_parquet(file), {}
    if library == "pyreadstat":
        data = pd.read_spss(file, convert_categoricals=False)
        labels, data.attrs = data.attrs["variable_value_labels"], {}
        return data, labels
    reader: Any
    with pd.read_stata(file, convert_categoricals=False, iterator=True) as reader:
        data, sets = reader.read(), reader.value_labels()
        names = zip(data, reader._lbllist, strict=True)  # no public method gives these
        return data, {column: sets.get(name, {}) for column, name in names}


def _widened(column: pd.Series) -> pd.Series:
    """Numbers in eight bytes, since one would soon overflow, and text with one spelling."""
    if column.dtype == "category" and is_text(column.cat.categories.to_series()):
        levels = pd.CategoricalDtype(column.cat.categories.map(tidy).unique(), column.cat.ordered)
        return column.map(tidy, na_action="ignore").astype(levels)
    if is_text(column):
        accented = column[column.str.contains(r"[^\x00-\x7f]", na=False)].unique().tolist()
        if any(cell != normalise(cell) for cell in accented):
            column = column.map(normalise, na_action="ignore")
        return as_text(column, {""})
    if infer_dtype(column) == "decimal":
        return column.astype(float)
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "iuf":
        return column.astype(np.promote_types(column.dtype, np.int64))
    return column
