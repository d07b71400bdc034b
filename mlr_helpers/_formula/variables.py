"""Compute a formula's variables, such as `log(x)`, from a fixed list of functions."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from mlr_helpers._arrays import Array, Mask, first_label
from mlr_helpers._formula import columns
from mlr_helpers._formula.columns import Columns, Factor, Kind, Value, numbers
from mlr_helpers._formula.limits import check_size
from mlr_helpers._formula.operators import ARITHMETIC, among, constant, decide
from mlr_helpers._formula.syntax import Call, Chain, Constant, Name, Node, names_in
from mlr_helpers.errors import InputError, unknown_name

_CONSTANTS = {"pi": np.pi, "T": True, "F": False}
_LISTS = ("c", "seq", "quantile")


@dataclass
class Learnt:
    """What a fit takes from its data, and must use again on new data."""

    names: frozenset[str]  # of all its columns: one called `pi` hides the constant
    kinds: dict[str, Kind] = field(default_factory=dict)  # by column
    constants: dict[str, Any] = field(default_factory=dict)  # by call, such as "scale(x)"


@dataclass
class Evaluator:
    """Computes `nodes` on every row of one DataFrame, and fills in `learnt` the first time.

    A value may be undefined on rows that are `unneeded`, because `ifelse` takes its other branch.
    """

    functions: Mapping[str, Callable[[Call, "Evaluator", Mask | bool], Any]]
    nodes: Collection[Node]
    columns: Columns
    learnt: Learnt
    left_out: Mask  # rows already known to be dropped
    width: int = -1  # columns held so far, besides the response
    complete: set[str] = field(default_factory=set)  # columns seen to have no missing value

    def values(self) -> tuple[dict[str, Value], Mask]:
        """The value of each variable, by its text, and the rows in which any is missing."""
        values, missing = {}, np.zeros(len(self.left_out), bool)
        with np.errstate(all="ignore"):
            for node in self.nodes:
                self.reserve(1)
                value = values[node.text] = self.evaluate(node)
                if value.ndim == 0:
                    raise InputError(f"{node.text} is a constant. A variable must use a column.")
                if node.text not in self.complete:
                    missing |= columns.is_missing(value)
        return values, missing

    def evaluate(self, node: Node, unneeded: Mask | bool = False) -> Value:
        """The value of one expression."""
        match node:
            case Constant(value=value):
                return constant(value)
            case Name(name=name) if name in _CONSTANTS and name not in self.learnt.names:
                return constant(_CONSTANTS[name])
            case Name():
                return self._column(node, unneeded)
            case Chain():
                return self._chain(node, unneeded)
            case Call(function="(", arguments=[(_, inner)]):
                return self.evaluate(inner, unneeded)
            case Call(function="+" | "-" | "!" as sign, arguments=[(_, inner)]):
                x = numbers(self.evaluate(inner, unneeded), node.text)
                return (
                    columns.logical(x == 0, np.isnan(x)) if sign == "!" else ARITHMETIC[sign](0, x)
                )
            case Call(function=name) if name in _LISTS:
                raise InputError(
                    f"{node.text} is a list, which can follow %in% or give breaks, knots or "
                    "levels. To test for one of several values, write x %in% c(1, 2)."
                )
            case Call(function="Q"):
                raise InputError(f"In place of {node.text}, put the column's name in backticks.")
            case Call(function=name) if name not in self.functions:
                raise unknown_name("function", name, [f for f in self.functions if f not in _LISTS])
        result: Value = self.functions[node.function](node, self, unneeded)
        return result

    def constants(self, node: Node) -> list[float | str]:
        """The entries of a list: one value, or a call of c, seq or quantile, or a range as 1:3."""
        match node:
            case Call(function="c" | "(", arguments=entries):
                return [each for _, entry in entries for each in self.constants(entry)]
            case Call(function="quantile" | "seq"):
                return list(self.functions[node.function](node, self, False))
            case Chain(first=first, steps=[(":", last)]):
                return self.constants(Call(node.text, "seq", ((None, first), (None, last))))
        if (value := self.evaluate(node)).ndim:
            raise InputError(f"{node.text} is a column, where a list such as c(1, 2) is needed.")
        if isinstance(value, Factor) and value.codes >= 0:
            return [value.levels[int(value.codes)]]
        return [float(numbers(value, node.text))]

    def reserve(self, width: int) -> None:
        """Count `width` more columns against the limit."""
        self.width += width
        check_size(len(self.left_out), self.width)

    def finite(self, result: Any, source: str, unneeded: Mask | bool, *inputs: Array) -> Array:
        """Refuse an infinite or undefined `result`, unless its row is dropped anyway."""
        if not (finite := np.isfinite(result)).all():
            wrong = ~finite
            for each in inputs:
                wrong = wrong & ~np.isnan(each)
            if wrong.any():
                wrong = wrong & ~(self._incomplete | unneeded)
                refuse_rows(wrong, result, source, self.columns.index)
                result = np.where(finite, result, np.nan)
        return np.asarray(result)

    @cached_property
    def _incomplete(self) -> Mask:
        names = {name for node in self.nodes for name in names_in(node)}
        return self.left_out | self.columns.missing(names.intersection(self.columns.labels))

    def _chain(self, chain: Chain, unneeded: Mask | bool) -> Value:
        left, source = self.evaluate(chain.first, unneeded), chain.text
        for operator, operand in chain.steps:
            if operator == "%in%":
                left = among(left, self.constants(operand), source)
            elif operator in ARITHMETIC:
                a, b = numbers(left, source), numbers(self.evaluate(operand, unneeded), source)
                left = self.finite(ARITHMETIC[operator](a, b), source, unneeded, a, b)
            else:
                left = decide(left, operator, self.evaluate(operand, unneeded), source)
        return left

    def _column(self, node: Name, unneeded: Mask | bool) -> Value:
        name, column = node.name, self.columns[node.name]
        kind, is_fitting = columns.kind_of(column), name not in self.learnt.kinds
        fitted = self.learnt.kinds.setdefault(name, kind)
        if fitted not in (kind, "categories"):
            if column.notna().any():
                raise InputError(
                    f"Column {name!r} held {fitted} in the fit, but now holds {column.dtype} "
                    f"values such as {column.dropna().tolist()[0]!r}. Convert it to {fitted}."
                )
            column = pd.Series(None, column.index, object)
        value = columns.read_column(column, fitted)
        if not isinstance(value, Factor):
            if value.dtype.kind != "f" or math.isfinite(value @ value):  # quicker than np.isfinite
                self.complete.add(node.text)
                return value
            return self.finite(value, f"Column {name!r}", unneeded, value)
        if is_fitting and not columns.is_categorical(column):
            columns.refuse_numbers_as_text(name, value)
        return value


def refuse_rows(wrong: Mask, values: Any, source: str, index: pd.Index) -> None:
    """Raise the error for the first row marked `wrong`, if there is one."""
    if wrong.any():
        value = np.broadcast_to(values, wrong.shape)[wrong.argmax()]
        raise InputError(
            f"{source} is {'undefined' if np.isnan(value) else value} in row "
            f"{first_label(index, wrong)} (rows affected: {wrong.sum():,}). "
            "Correct or drop those rows, or change the term."
        )
