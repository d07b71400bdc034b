"""The functions of a formula that make a factor, or change one."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd

from mlr_helpers._arrays import Array
from mlr_helpers._formula import columns
from mlr_helpers._formula.calls import BASELINE, Arguments
from mlr_helpers._formula.columns import Factor, Value, as_factor, is_text, level_text, numbers
from mlr_helpers._formula.limits import MAX_COLUMNS
from mlr_helpers._formula.syntax import Call, Constant, Name
from mlr_helpers.errors import InputError, unknown_name

_FACTOR_MAKERS = ("factor", "as.factor", "relevel", "C", "cut")


def to_factor(call: Arguments) -> Factor:
    """Categories from any values. A factor stays as it is, with any levels that it does not use."""
    if isinstance(node := call.given["x"], Name):
        return as_factor(call.evaluator.columns[node.name])
    if (value := call.value()).ndim == 0:
        raise InputError(f"{call.text} is a constant. A variable must use a column.")
    if not isinstance(value, Factor):
        return as_factor(pd.Series(numbers(value, call.text)))
    return Factor(value.codes, value.levels).without_unused_levels() if value.is_logical else value


def factor(call: Arguments) -> Factor:
    """The categories that occur. One that is not among the `levels` given becomes missing."""
    value = to_factor(call).without_unused_levels()
    if "levels" not in call.given and "labels" not in call.given:
        return value
    value = value.with_levels(call.learn(lambda: _chosen_levels(call, value)))
    return _relabelled(call, value)


def _chosen_levels(call: Arguments, value: Factor) -> list[str]:
    present = list(value.levels)
    if "levels" not in call.given:
        return present
    levels = [level_text(each) for each in call.evaluator.constants(call.given["levels"])]
    unused = [level for level in levels if level not in present]
    lost = [level for level in present if level not in levels]
    if unused and lost:  # a misspelt level would drop its rows without a word
        raise InputError(f"In {call.text}: {unknown_name('level', unused[0], lost)}")
    return levels


def _relabelled(call: Arguments, value: Factor) -> Factor:
    if "labels" not in call.given:
        return value
    labels = tuple(map(level_text, call.evaluator.constants(call.given["labels"])))
    if len(labels) != len(value.levels):
        raise call.error(f"labels has {len(labels)} entries for {len(value.levels)} levels.")
    return Factor(value.codes, labels).with_levels(labels)


def relevel(call: Arguments) -> Factor:
    """The same factor, with the level `ref` first."""
    value, ref = call.value(), call.given.get("ref")
    if not isinstance(value, Factor) or not isinstance(ref, Constant):
        raise InputError(f'{call.text} needs a factor and a level: relevel(factor(x), "4").')

    def find() -> str:
        first = level_text(ref.value)
        if isinstance(ref.value, float):  # in R, a number is a position among the levels
            if ref.value not in range(1, len(value.levels) + 1):
                raise call.error(
                    f"a number is a position from 1 to {len(value.levels)}. "
                    f'For the level itself, write ref = "{first}".'
                )
            first = value.levels[int(ref.value) - 1]
        if first not in value.levels:
            raise InputError(f"In {call.text}: {unknown_name('level', first, value.levels)}")
        return first

    return Factor(value.codes, value.levels).with_levels((call.learn(find), *value.levels))


def with_contrasts(call: Arguments) -> Factor:
    """The same factor, to be coded by contr.sum or contr.helmert."""
    value = call.value()
    name = call.given["contr"].text.strip('"').removeprefix("stats::")
    name = "contr." + name.removeprefix("contr.")
    if name not in ("contr.sum", "contr.helmert"):
        raise call.error(f"the coding must be contr.sum or contr.helmert. {BASELINE}")
    if not isinstance(value, Factor):
        raise call.error(f"{call.given['x'].text} holds numbers. Put it inside factor().")
    return replace(value, contrasts=name)


def cut(call: Arguments) -> Value:
    """The interval that each number falls in; missing if it falls in none."""
    x, right = call.numbers(), call.option("right", True)
    closed = call.option("include.lowest", False)
    breaks = call.learn(lambda: _breaks(call, x))
    codes = np.asarray(np.searchsorted(breaks, x, side="left" if right else "right") - 1)
    if closed:
        codes = np.where(x == breaks[0], 0, np.where(x == breaks[-1], len(breaks) - 2, codes))
    codes = np.where(codes < len(breaks) - 1, codes, -1)
    if "labels" in call.given and call.given["labels"].text in ("FALSE", "F"):
        return np.where(codes < 0, np.nan, codes + 1)
    opening, closing = "(]" if right else "[)"
    labels = [f"{opening}{low},{high}{closing}" for low, high in pairwise(_break_texts(breaks))]
    if closed:
        outermost = 0 if right else -1
        labels[outermost] = f"[{labels[outermost][1:-1]}]"
    return _relabelled(call, Factor(codes, tuple(labels)))


def _breaks(call: Arguments, x: Array) -> Array:
    breaks = np.sort(call.vector("breaks"))
    if len(breaks) == 1:  # a count of equal intervals, the outer two a little wider
        if breaks[0] not in range(2, MAX_COLUMNS + 1):
            raise call.error(f"the number of intervals must be from 2 to {MAX_COLUMNS:,}.")
        known = call.known(x)
        breaks = np.linspace(known.min(), known.max(), int(breaks[0]) + 1)
        breaks[[0, -1]] += np.array([-1, 1]) * np.ptp(known) / 1000
    if len(np.unique(breaks)) < len(breaks):
        raise call.error("two of the breaks are equal. Give distinct ones, such as c(0, 10, 20).")
    return breaks


def _break_texts(breaks: Array) -> list[str]:
    """Three significant digits, or as many more as tell the breaks apart."""
    for digits in range(3, 18):
        texts = [f"{each + 0.0:.{digits}g}".replace("inf", "Inf") for each in breaks]
        if len(set(texts)) == len(texts):
            break
    if texts[0] == "-Inf" and texts[-1] == "Inf":
        texts[-1] = " Inf"  # R pads the two to one width
    return texts


def choose(call: Arguments, test: Array, yes: Value, no: Value) -> Factor:
    """`ifelse` between pieces of text."""
    branches = []
    for branch in (yes, no):
        if isinstance(branch, Factor) and is_text(branch):
            branches.append(branch)
        elif columns.is_missing(branch).all():
            branches.append(Factor(np.array(-1), ()))
        else:
            raise call.error("one branch is text and the other is not. Put both in quotes.")
    levels = tuple(sorted({*branches[0].levels, *branches[1].levels}))
    codes = np.where(test != 0, *(branch.with_levels(levels).codes for branch in branches))
    return Factor(np.where(np.isnan(test), -1, codes), levels).without_unused_levels()


def as_numeric(call: Arguments) -> Array:
    """A factor's level numbers from 1, the numbers that text spells, or 0 and 1 for a condition."""
    if isinstance(node := call.given["x"], Name):
        column = call.evaluator.columns[node.name]
        holds_text = columns.kind_of(column) == "categories" and not columns.is_categorical(column)
        if call.evaluator.learnt.constants.setdefault(f"{call.text} reads text", holds_text):
            return _spelt_numbers(call, column)
    value = call.value()
    if not (isinstance(value, Factor) and is_text(value)):
        return numbers(value, call.text)
    if not (isinstance(node, Name) or (isinstance(node, Call) and node.function in _FACTOR_MAKERS)):
        raise call.error(  # R would read text as the numbers that it spells
            f"{node.text} may be text. Write numbers without quotes, or number the levels with "
            f"as.numeric(factor({node.text}))."
        )
    codes = value.with_known_levels(call.learn(lambda: value.levels), f"In {call.text}:").codes
    return np.where(codes < 0, np.nan, codes + 1)


def _spelt_numbers(call: Arguments, column: pd.Series) -> Array:
    spelt = pd.to_numeric(column, errors="coerce")
    if strays := column[spelt.isna() & column.notna()].tolist():
        raise call.error(
            f"{strays[0]!r} is not a number. Correct it, or number the levels with "
            f"as.numeric(factor({call.given['x'].text}))."
        )
    values = spelt.to_numpy(np.float64, na_value=np.nan)
    return call.finite(values, values)
