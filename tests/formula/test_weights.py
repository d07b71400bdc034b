import numpy as np
import pandas as pd
import pytest

from mlr_helpers._formula import Design
from mlr_helpers.errors import InputError

WEIGHTS = [1, 0, None, 2, 3, 4]


@pytest.mark.parametrize(
    "weights",
    [
        "w",
        WEIGHTS,
        np.array(WEIGHTS, float),
        pd.array(WEIGHTS),
        pd.Series(WEIGHTS, list("ABCDEF")),
    ],
)
def test_a_missing_weight_drops_its_row_and_a_zero_does_not(data, weights):
    design = Design("y ~ x", data.assign(w=WEIGHTS), weights=weights)
    assert design.weights.tolist() == [1, 0, 2, 3, 4]
    assert (design.n_missing, list(design.index)) == (1, list("ABDEF"))


def test_the_dot_includes_the_weights(data):
    assert list(Design("y ~ .", data, weights="z").terms) == ["x", "z", "g"]


def test_a_series_may_skip_only_the_incomplete_rows(data):
    weights = data["z"].drop("B")
    with pytest.raises(InputError, match="index of the weights"):
        Design("y ~ x", data, weights=weights)
    data.loc["B", "y"] = np.nan
    assert Design("y ~ x", data, weights=weights).weights.tolist() == weights.tolist()


def test_a_series_in_another_order_or_from_other_rows_is_refused(data):
    data = data.reset_index(drop=True)
    for frame in (
        data.sort_values("z"),
        data[2:].reset_index(drop=True),
        data.set_index(["g", "x"]),
    ):
        with pytest.raises(InputError, match=r"weights\.to_numpy"):
            Design("y ~ z", frame, weights=data["z"])


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, 1, -2, 1, 1, 1], "row 'C' has -2"),
        ([1, 1, np.inf, 1, 1, 1], "row 'C' has inf"),
        ([0, 0, 0, 0, 0, None], "zero in every row"),
        ([None] * 6, "6 in the weights"),
        ([1, 2], "6 rows"),
        (2.0, "6 rows"),
        (np.ones((6, 1)), "6 rows"),
        (list("123456"), "must be numbers"),
        ([1, 2, "?", 4, 5, 6], r"such as '\?'"),
        ("g", "such as 'a'"),
        ("zz", "Did you mean 'z'"),
    ],
)
def test_bad_weights_are_refused(data, weights, message):
    with pytest.raises(InputError, match=message):
        Design("y ~ x", data, weights=weights)
