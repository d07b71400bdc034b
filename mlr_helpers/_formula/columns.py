"""Read a DataFrame's columns, whatever their dtype, as numbers or as factors."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import compress
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from mlr_helpers._arrays import Array, Mask, Positions
from mlr_helpers._formula.limits import MAX_LEVELS
from mlr_helpers._formula.syntax import name_node, number_text
from mlr_helpers.errors import InputError, unknown_name

Numbers = NDArray[Any]  # a view of a column keeps its dtype until it is computed with
Kind = Literal["numbers", "True or False", "dates", "durations", "categories"]

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(["floating", "integer", "mixed-integer-float", "decimal"], "numbers"),
    **dict.fromkeys(["integer-na", "empty"], "numbers"),
    **dict.fromkeys(["datetime64", "datetime", "date", "period"], "dates"),
    **dict.fromkeys(["timedelta64", "timedelta"], "durations"),
    "boolean": "True or False",
}
_NUMBER_AS_TEXT = re.compile(r"[-+−(]?[$£€]? ?-?[.,]?\d[\d.,'\s]*(?:[eE][-+]?\d+)?[%$£€)]?")
_DATE_AS_TEXT = re.compile(
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4})(?:[ T]\d.*)?"
)
_LEVELS_INSPECTED = 10_000
# From pandas 3, a shallow copy shares memory only until one of the two frames is changed.
_COPY_ON_WRITE = int(pd.__version__.split(".")[0]) >= 3


@dataclass(frozen=True, eq=False)
class Factor:
    """A categorical variable: each row's position among `levels`, or -1 if it is missing."""

    codes: Positions
    levels: tuple[str, ...]
    is_logical: bool = False
    contrasts: str | None = None  # "contr.sum" or "contr.helmert"; otherwise treatment coding

    @property
    def ndim(self) -> int:
        return self.codes.ndim

    def with_levels(self, levels: Iterable[str]) -> "Factor":
        """The same values, numbered by other levels. Values not among those become missing."""
        place = {level: position for position, level in enumerate(dict.fromkeys(levels))}
        new_codes = np.array([*(place.get(level, -1) for level in self.levels), -1], np.intp)
        return Factor(new_codes[self.codes], tuple(place), self.is_logical)

    def with_known_levels(self, levels: tuple[str, ...], problem: str, rows: Any = ...) -> "Factor":
        """`with_levels`, but a value in these `rows` that is not among them is refused."""
        factor = self.with_levels(levels)
        if (new := self.codes[rows][((factor.codes < 0) & (self.codes >= 0))[rows]]).size:
            raise InputError(f"{problem} {unknown_name('level', self.levels[new.min()], levels)}")
        return factor

    def without_unused_levels(self) -> "Factor":
        """The same values, with only the levels that occur."""
        return self.with_levels(compress(self.levels, self.counts()))

    def counts(self) -> Positions:
        """How many rows have each level."""
        return np.bincount(np.ravel(self.codes) + 1, minlength=len(self.levels) + 1)[1:]


Value = Numbers | Factor


def logical(truth: Any, missing: Any = False) -> Factor:
    """True, false and missing values, as the factor that R makes of them."""
    return Factor(np.where(missing, -1, truth).astype(np.intp), ("FALSE", "TRUE"), is_logical=True)


def is_text(value: Value) -> bool:
    """Whether `value` is a factor other than true and false."""
    return isinstance(value, Factor) and not value.is_logical


def numbers(value: Value, source: str) -> Array:
    """`value` as one float64 column, with true and false as 1 and 0. `source` is for errors."""
    if not isinstance(value, Factor):
        if value.ndim == 2:
            raise InputError(f"{source} needs one column, but is given several.")
        return np.asarray(value, np.float64)
    if is_text(value):
        listed = ", ".join(map(repr, value.levels[:3]))
        raise InputError(f"{source} needs numbers, but is given text or categories: {listed}.")
    return np.where(value.codes < 0, np.nan, value.codes)


def is_missing(value: Value) -> Mask:
    """Which rows have no value."""
    if isinstance(value, Factor):
        return value.codes < 0
    missing: Mask = np.isnan(value[:, 0] if value.ndim == 2 else value)
    return missing


def as_frame(data: Any) -> Any:
    """A polars DataFrame or an Arrow table as a pandas DataFrame, and anything else as it is."""
    if not (hasattr(type(data), "to_pandas") and hasattr(data, "schema")):
        return data
    frame = data.to_pandas()
    if type(data).__module__.startswith("polars"):
        # Only an Enum has an order of its own. A Categorical lists its levels as it met them.
        for name, column in frame.select_dtypes("category").items():
            if not column.cat.ordered:
                frame[name] = column.cat.reorder_categories(sorted(column.cat.categories))
    return frame


class Columns:
    """A DataFrame's columns by name. A label such as the integer 1990 goes by its text.

    A fit's "data" are copied, to be safe from the caller's later changes.
    """

    def __init__(self, data: pd.DataFrame, argument: Literal["data", "newdata"]) -> None:
        if not isinstance(data := as_frame(data), pd.DataFrame):
            raise InputError(
                f"{argument} must be a DataFrame, not {type(data).__name__}. "
                "Make one with pd.DataFrame({'x': [1, 2, 3]}) or read_data(path)."
            )
        if data.columns.nlevels > 1:
            raise InputError(f"{argument} has several rows of column names. Give each column one.")
        self.data = data.copy(deep=not _COPY_ON_WRITE) if argument == "data" else data
        self.index = self.data.index
        labels = data.columns.tolist()
        self.labels = {str(label): label for label in labels}
        self.counts = Counter(map(str, labels))
        self.read: dict[str, pd.Series] = {}  # pandas takes a while to find a column

    def __getitem__(self, name: str) -> pd.Series:
        if name not in self.labels:
            raise unknown_name("column", name, self.labels)
        if self.counts[name] > 1:
            raise InputError(
                f"{self.counts[name]} columns are called {name!r}. Rename or drop one."
            )
        if name not in self.read:
            self.read[name] = without_arrow(self.data[self.labels[name]])
        return self.read[name]

    def missing(self, names: Iterable[str]) -> Mask:
        """The rows in which any of these columns has no value."""
        missing = np.zeros(len(self.index), bool)
        for name in names:
            missing |= self[name].isna().to_numpy()
        return missing


def without_arrow(column: pd.Series) -> pd.Series:
    """An Arrow dictionary as a Categorical, and Arrow floats as numpy's, whose NaN is missing."""
    if isinstance(column.dtype, pd.ArrowDtype) and (
        is_categorical(column) or column.dtype.kind == "f"
    ):
        plain = column.array.__arrow_array__().to_pandas()
        return pd.Series(plain.array, column.index, name=column.name)
    return column


def is_categorical(column: pd.Series) -> bool:
    """Whether a column lists its own levels, as a Categorical or an Arrow dictionary does."""
    return column.dtype.type is pd.CategoricalDtype.type


def kind_of(column: pd.Series) -> Kind:
    """What a column holds, judged by its values if its dtype does not say."""
    if column.dtype.kind in "iuf":
        return "numbers"
    if is_categorical(column):
        return "categories"
    inferred = infer_dtype(column.dropna() if column.dtype == object else column)
    if inferred == "complex":
        raise InputError(f"Column {column.name!r} holds complex numbers. Use their real parts.")
    return _KINDS.get(inferred, "categories")


def read_column(column: pd.Series, kind: Kind) -> Value:
    """A column's values, with dates as days since 1970 and durations in days."""
    if kind == "categories":
        return as_factor(column)
    if kind == "dates":
        if isinstance(column.dtype, pd.PeriodDtype):
            column = column.dt.to_timestamp()
        moments = pd.to_datetime(column, utc=True).dt.tz_localize(None).to_numpy()
        return np.asarray((moments - np.datetime64(0, "D")) / np.timedelta64(1, "D"))
    if kind == "durations":
        return np.asarray(pd.to_timedelta(column).to_numpy() / np.timedelta64(1, "D"))
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "iuf":
        return column.to_numpy()
    x = column.to_numpy(np.float64, na_value=np.nan)
    return logical(x == 1, np.isnan(x)) if kind == "True or False" else x


def as_factor(column: pd.Series) -> Factor:
    """A factor in a Categorical's own order; otherwise numbers by size and text by code point."""
    if is_categorical(column := without_arrow(column)):
        labels = tuple(map(level_text, column.cat.categories.tolist()))
        return Factor(np.asarray(column.cat.codes, np.intp), labels).with_levels(labels)
    holds_text = kind_of(column) == "categories"
    try:
        codes, values = pd.factorize(column, sort=not holds_text)
    except (TypeError, NotImplementedError):
        raise InputError(
            f"Column {column.name!r} holds values such as {column.dropna().iloc[0]!r}, "
            "which cannot be levels. Put one number or one piece of text in each cell."
        ) from None
    if len(values) > MAX_LEVELS:
        raise InputError(
            f"Column {column.name!r} has {len(values):,} distinct values; the limit for a factor "
            f"is {MAX_LEVELS:,}. Leave it out if it only names the rows. If it holds numbers as "
            "text, pd.to_numeric converts them and names any stray value."
        )
    labels = tuple(map(level_text, values.tolist()))
    return Factor(codes, labels).with_levels(sorted(labels) if holds_text else labels)


def level_text(value: object) -> str:
    """How a value prints as a level. 4 and 4.0 are the same level."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float | np.floating | Decimal):
        return f"{value + 0:.0f}" if float(value).is_integer() else number_text(float(value))
    return str(value).removesuffix(" 00:00:00") if isinstance(value, date) else str(value)


def refuse_numbers_as_text(name: str, factor: Factor) -> None:
    """Refuse text if half its levels or rows are numbers or dates: dummies are seldom meant."""
    levels, step = factor.levels, 1 + len(factor.levels) // _LEVELS_INSPECTED
    sample = dict(zip(levels[::step], factor.counts()[::step].tolist(), strict=True))
    for pattern, things, convert in (
        (_DATE_AS_TEXT, "dates", "pd.to_datetime"),
        (_NUMBER_AS_TEXT, "numbers", "pd.to_numeric"),
    ):
        alike = [level for level in sample if pattern.fullmatch(level.strip())]
        rows = sum(sample[level] for level in alike)
        if alike and max(len(alike) / len(sample), rows / sum(sample.values())) >= 0.5:
            stray = next((level for level in levels if not pattern.fullmatch(level.strip())), None)
            among = "" if stray is None else f", and also {stray!r}"
            raise InputError(
                f"Column {name!r} holds {things} as text, such as {alike[0]!r}{among}. Correct it "
                f"and convert it with {convert}, or write factor({name_node(name).text}) "
                "if its values are categories."
            )
