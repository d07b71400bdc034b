"""The shape that an answer must have, and the many ways of typing one."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from mlr_helpers.errors import InputError
from mlr_helpers.exercises.typed import UNREADABLE, read_number

# Text, a number, or nested lists of numbers: an answer as JSON can hold it.
Value = str | float | list[Any]


@dataclass(frozen=True)
class Form:
    """What kind of answer is wanted. It holds no part of the answer, so students may see it.

    `shape` is None for text, and `labels` has a list for each axis, empty where there are none.
    `units` is empty, or has the unit of each number in reading order.
    """

    shape: list[int] | None
    labels: list[list[str]] = field(default_factory=list)
    decimals: int | None = None
    choices: str = ""
    units: list[str] = field(default_factory=list, compare=False)

    @classmethod
    def of(
        cls, answer: object, decimals: int | None, choices: str, units: str | Sequence[str] = ()
    ) -> "Form":
        """The form that a right answer has. A single unit holds for every number."""
        if isinstance(answer, str):
            return cls(None, choices=choices)
        entries, labels = _entries(answer)
        each = [units] * entries.size if isinstance(units, str) else list(units)
        if each and len(each) != entries.size:
            raise InputError(f"The answer has {entries.size} numbers, and {len(each)} units.")
        return cls(list(entries.shape), labels, decimals, units=each)

    def __str__(self) -> str:
        return f"{self.wanted}, in quotes" if self.shape is None else self.wanted

    @property
    def wanted(self) -> str:
        """The form in words, for a field of a page, where text needs no quotes."""
        if self.shape is None:
            letters = f"one or more of the letters {', '.join(self.choices)}"
            return letters if self.choices else "a name"
        if not self.shape:
            wanted = "one number"
        elif len(self.shape) == 1:
            order = f" ({', '.join(self.labels[0])})" if self.labels[0] else ""
            wanted = f"{self.shape[0]} numbers{order}"
        else:
            wanted = f"a {' × '.join(map(str, self.shape))} matrix"
        if self.decimals is None:
            return wanted
        if self.decimals <= 0:
            return f"{wanted}, to the nearest {10**-self.decimals:,} or finer"
        return f"{wanted}, to {self.decimals} or more decimal places"

    def has_shape(self, value: Value) -> bool:
        """Whether the value is numbers, and of this shape."""
        return not isinstance(value, str) and list(np.shape(value)) == self.shape

    def read(self, answer: object) -> Value:
        """The answer as a plain value of this form, or an `InputError` that says why it is not."""
        value = self.arrange(answer)
        if self.shape is not None and not self.has_shape(value):
            found = " × ".join(map(str, np.shape(value))) or "1"
            raise InputError(f"Your answer has {found} {'entry' if found == '1' else 'entries'}.")
        return value

    def arrange(self, answer: object) -> Value:
        """As `read`, but numbers of another shape pass, since a known mistake may have it."""
        if self.shape is None:
            return self._text(answer)
        entries, labels = _entries(answer)
        units = ["|".join(self.units)] * entries.size
        if list(entries.shape) == self.shape:
            units = self.units or units
            for axis, (given, wanted) in enumerate(zip(labels, self.labels, strict=True)):
                if given and wanted:
                    entries = entries.take(_order(given, wanted), axis)
        numbers = [self._number(*pair) for pair in zip(entries.flat, units, strict=True)]
        value: Value = np.reshape(numbers, entries.shape).tolist()
        return value

    def _number(self, entry: Any, unit: str) -> float:
        try:
            is_typed = isinstance(entry, str)
            number = read_number(entry, self.decimals, unit) if is_typed else float(entry)
        except InputError:
            raise
        except (TypeError, ValueError, ArithmeticError):
            raise InputError(UNREADABLE) from None
        if not math.isfinite(number):
            raise InputError("Your answer has a missing or infinite value.")
        return number

    def _text(self, answer: object) -> str:
        parts = np.ravel(np.array(_listed(answer), dtype=object))
        if not all(isinstance(part, str) for part in parts):
            raise InputError("Your answer is not text.")
        text = " ".join(" ".join(parts).casefold().split())
        if not self.choices:
            return text
        letters = set(re.sub(r"\band\b|\W", "", text))
        if not letters or not letters <= set(self.choices):
            raise InputError("Your answer is not among the choices.")
        return "".join(sorted(letters))


def is_blank(answer: object, *, in_part: bool = False) -> bool:
    """Whether the answer, or any part of it, is missing or still holds the starter's dots."""
    if isinstance(answer, Mapping):
        answer = list(answer.values())
    if isinstance(answer, list | tuple):
        blanks = [is_blank(part, in_part=in_part) for part in answer]
        return any(blanks) if in_part else all(blanks)
    return answer is None or answer is ... or (isinstance(answer, str) and not answer.strip())


def _listed(answer: object) -> object:
    return list(answer) if isinstance(answer, set | frozenset) else answer


def _entries(answer: object) -> tuple[np.ndarray[Any, Any], list[list[str]]]:
    """The answer as an array with no axis of length one, and the labels along each axis."""
    if isinstance(answer, Mapping):
        axes: list[Iterable[object]] = [list(answer)]
        answer = list(answer.values())
    else:
        axes = list(answer.axes) if isinstance(answer, pd.Series | pd.DataFrame) else []
    if isinstance(answer, str):
        answer = re.split(r",?\sand\s|,\s|;", answer.strip("[]() ").rstrip(",;"))
    entries = np.array(_nested(answer), dtype=object)
    labels = [[] if isinstance(axis, pd.RangeIndex) else list(map(str, axis)) for axis in axes]
    labels += [[]] * entries.ndim
    kept = [labels[axis] for axis, length in enumerate(entries.shape) if length != 1]
    return entries.squeeze(), kept


def _nested(value: Any) -> Any:
    if hasattr(value, "__array__"):
        value = np.asarray(value).tolist()
    if isinstance(value, list | tuple | range):
        # Squeezing each part lets a one-element Series stand beside a plain number.
        parts = [_nested(part) for part in value]
        if len(parts) > 1:
            return [np.array(part, dtype=object).squeeze().tolist() for part in parts]
        return parts
    return value


def _order(given: list[str], wanted: list[str]) -> list[int]:
    """Where each wanted label is. Labels of the student's own fill the other places in turn."""
    mine, theirs = ([label.casefold().strip("() ") for label in each] for each in (wanted, given))
    if len(set(mine)) < len(mine):
        mine, theirs = wanted, given
    if len(set(theirs)) < len(theirs):
        return list(range(len(theirs)))
    others = (place for place, label in enumerate(theirs) if label not in mine)
    return [theirs.index(label) if label in theirs else next(others) for label in mine]
