"""New data are encoded with the fit's levels and constants."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from mlr_helpers._formula import Design
from mlr_helpers.errors import InputError

TERMS = ["poly(x, 3)", "scale(x)", "I(scale(x)^2)", "factor(x)", "relevel(g, 3) * x", "I(x > 3)"]


@pytest.mark.parametrize("term", TERMS)
@pytest.mark.parametrize("rows", [[4], [5, 0, 0], []])
def test_rows_encode_as_they_did_in_the_fit(data, term, rows):
    design = Design(f"y ~ {term}", data)
    X, offset = design.encode(data.iloc[rows].drop(columns="y"))
    assert_array_equal(X, design.X[rows])
    assert offset.tolist() == [0] * len(rows)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("term", [*TERMS, "b", "relevel(b, 'TRUE')"])
def test_a_missing_value_is_nan_in_place(data, term):
    data["b"] = data["x"] > 2
    design = Design(f"y ~ {term}", data)
    X, _ = design.encode(pd.DataFrame({"x": [None, 2], "g": [None, "b"], "b": [None, False]}))
    assert_array_equal(X, [np.full(X.shape[1], np.nan), design.X[1]])
    assert np.isnan(design.encode(pd.DataFrame({"x": [None], "g": [None], "b": [None]}))[0]).all()


@pytest.mark.parametrize("new", [[8, 4], [8.0, 4.0], ["8", "4"], pd.Categorical([8, 4], [8, 4])])
def test_a_level_is_recognised_in_any_dtype(data, new):
    data["cyl"] = pd.Categorical([4, 6, 8] * 2)
    X, _ = Design("y ~ cyl", data).encode(pd.DataFrame({"cyl": new}))
    assert X.tolist() == [[1, 0, 1], [1, 0, 0]]


def test_the_offset_is_computed_and_a_subtracted_column_is_not_needed(data):
    design = Design("y ~ 0 + offset(2 * x) + offset(x) - z", data)
    X, offset = design.encode(pd.DataFrame({"x": [1, None]}))
    assert X.shape == (2, 0)
    assert_array_equal(offset, [3, np.nan])


@pytest.mark.parametrize("dtype", ["datetime64[s]", "timedelta64[s]"])
def test_new_dates_are_days_or_missing(data, dtype):
    data["x"] = (data["x"] * 86_400).astype(dtype)
    design = Design("y ~ x", data)
    assert design.encode(data[-1:])[0].tolist() == [[1, 7]]
    assert np.isnan(design.encode(pd.DataFrame({"x": [np.nan]}))[0]).all()


def test_a_new_column_does_not_replace_a_constant(data):
    design = Design("y ~ I(pi * x)", data)
    assert_array_equal(design.encode(data.assign(pi=3))[0], design.X)


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ({"x": [1], "g": ["zebra"]}, "g has a level new to the fit. No level 'zebra'"),
        ({"X": [1], "g": ["a"]}, "No column 'x'"),
        ({"x": ["1"], "g": ["a"]}, "'x' held numbers in the fit"),
        ({"x": pd.to_datetime(["2024-01-01"]), "g": ["a"]}, "'x' held numbers in the fit"),
        ({"x": [0], "g": ["a"]}, "is -inf in row 0"),
    ],
)
def test_unusable_new_data_are_refused(data, new, message):
    with pytest.raises(InputError, match=message):
        Design("y ~ log(x) + g", data).encode(pd.DataFrame(new))
