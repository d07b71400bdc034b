"""The datasets that come with the book."""

from pathlib import Path

import pandas as pd

from mlr_helpers.data.cells import EXACT
from mlr_helpers.errors import unknown_name

_FOLDER = Path(__file__).parent / "csv"


def load_data(name: str) -> pd.DataFrame:
    """A fresh copy of one of the book's datasets, with its row labels as the index.

    In R: ``data(swiss)``.

    >>> swiss = load_data("swiss")
    >>> swiss.shape
    (47, 6)
    >>> print(swiss.loc["Courtelary", "Fertility"])
    80.2
    """
    label_columns = _catalogue()["labels"]
    if name not in list(label_columns.index):
        raise unknown_name("dataset", name, label_columns.index)
    file = _FOLDER / f"{name}.csv"
    data: pd.DataFrame = pd.read_csv(file, keep_default_na=False, na_values=["NA"], **EXACT)
    return data.set_index(label_columns[name]) if label_columns[name] else data


def list_data() -> pd.DataFrame:
    """The size, description, source and licence of each dataset, by name.

    In R: ``data()``.

    >>> list_data().loc[["swiss", "trees"], ["rows", "columns"]]
           rows  columns
    name
    swiss    47        6
    trees    31        3
    """
    catalogue = _catalogue()
    files = (_FOLDER / f"{name}.csv" for name in catalogue.index)
    lines = (file.read_text(encoding="utf-8").splitlines() for file in files)
    shapes = [(len(rows), heading.count(",") + 1) for heading, *rows in lines]
    table = pd.DataFrame(shapes, index=catalogue.index, columns=["rows", "columns"])
    table["columns"] -= catalogue.pop("labels") != ""
    return table.join(catalogue)


def _catalogue() -> pd.DataFrame:
    return pd.read_csv(_FOLDER / "catalogue.tsv", sep="\t", index_col="name", na_filter=False)
