import numpy as np
import pandas as pd
import pytest

from mlr_helpers._formula import Design, limits
from mlr_helpers.errors import InputError


def wide(columns):
    return pd.DataFrame(np.ones((3, columns + 1))).add_prefix("x")


@pytest.mark.parametrize(
    ("right_side", "message"),
    [
        (".^10", "5,000 terms"),
        (".*.*.*.", "5,000 terms"),
        (" + ".join([".:."] * 100), "400,000 variables"),
        ("x1 + " * 10_000 + "x1", "limit is 50,000"),
        ("(" * 1000 + "x1" + ")" * 1000, "50 levels"),
        ("-" * 1000 + "x1", "50 levels"),
        ("I(x1" + "^1" * 1000 + ")", "50 levels"),
        ("poly(x1, 1e9, raw = TRUE)", "25"),
    ],
    ids=lambda text: text[:20],
)
def test_too_large_a_formula_is_refused(right_side, message):
    with pytest.raises(InputError, match=message):
        Design(f"x0 ~ {right_side}", wide(50))


def test_long_formulas_within_the_limits_work():
    names = [f"x{j}" for j in range(1, 1501)]
    assert list(Design("x0 ~ " + " + ".join(names), wide(1500)).terms) == names
    assert len(Design("x0 ~ .^10", wide(10)).columns) == 2**10
    assert len(Design("x0 ~ .^999999999", wide(3)).columns) == 2**3


def test_too_many_levels_are_refused_by_name():
    rows = np.arange(100_000)
    data = pd.DataFrame({"y": rows, "id": [f"p{row}" for row in rows], "k": rows % 4000})
    with pytest.raises(InputError, match=r"limit is 5,000\. id has 100,000 levels"):
        Design("y ~ .", data)
    with pytest.raises(InputError, match=r"cells\. factor\(k\) has 4,000 levels"):
        Design("y ~ factor(k)", data)
    assert Design("y ~ . - id", data).columns == ("(Intercept)", "k")


def test_a_column_with_too_many_values_is_not_read_as_a_factor():
    data = pd.DataFrame({"y": 1, "x": np.arange(limits.MAX_LEVELS + 1)})
    with pytest.raises(InputError, match="'x' has 200,001 distinct values"):
        Design("y ~ factor(x)", data)


def test_ten_million_rows_of_twenty_predictors_are_within_the_limits():
    assert limits.MAX_CELLS >= 10_000_000 * 21


def test_a_column_that_only_names_the_rows_is_refused():
    rows = np.arange(2000)
    data = pd.DataFrame({"y": rows, "id": [f"p{row % 1990}" for row in rows]})
    with pytest.raises(InputError, match=r"level of its own\. id has 1,990 levels.*absorb="):
        Design("y ~ .", data)
    assert len(Design("y ~ .", data[:50]).columns) == 50
