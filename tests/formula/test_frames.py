"""Whatever a frame's dtypes, labels and gaps, the design is right or the error is clear."""

import pickle
import re
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import mlr_helpers as mlr
from mlr_helpers._formula import Design
from mlr_helpers.errors import InputError


def assert_same(got, want):
    assert got.columns == want.columns
    assert got.index.equals(want.index)
    assert_array_equal(got.X, want.X, strict=True)
    assert_array_equal(got.y, want.y, strict=True)


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int64", "Int64", "float16", "float32"])
def test_arithmetic_is_in_float64(data, dtype):
    data["x"] *= 18
    formula = "x ~ I(x^2) + I(x**11) + I(x * x) + I(-x) + log(x) + x:I(x) + poly(x, 2, raw = TRUE)"
    design = Design(formula, data.astype({"x": dtype}))
    assert_same(design, Design(formula, data.astype({"x": float})))
    assert_allclose(design.X[-1, 1:3], [126**2, float(126**11)])


@pytest.mark.parametrize(
    ("name", "dtype"),
    [
        *[("x", t) for t in ["Int64", "Float32", "int64[pyarrow]", "double[pyarrow]", object]],
        *[("x", t) for t in ["Sparse[float]", pd.ArrowDtype(pa.decimal128(9, 2))]],
        *[
            ("g", t)
            for t in [object, "string", "string[pyarrow]", "category", pd.ArrowDtype(pa.string())]
        ],
        *[("b", t) for t in ["boolean", "bool[pyarrow]"]],
    ],
    ids=str,
)
def test_every_dtype_acts_as_the_plain_one(data, name, dtype):
    data["b"] = [True, False, None, True, False, True]
    data["x"] = [1, None, 3, 4, 5, 7]
    data.loc["A", "g"] = None
    for formula in ("y ~ x + g + b", "b ~ factor(x) + I(g == 'a')"):
        design = Design(formula, data.astype({name: dtype}))
        assert_same(design, Design(formula, data))
        assert list(design.index) == list("DEF")


def test_python_numbers_are_numbers(data):
    decimals = data.assign(x=[Decimal(int(x)) for x in data["x"]])
    assert_same(Design("y ~ x", decimals), Design("y ~ x", data))


@pytest.mark.parametrize("dtype", [bool, "boolean", object, "Sparse[bool]"])
def test_true_and_false(data, dtype):
    data["b"] = (data["x"] > 4).astype(dtype)
    assert Design("b ~ x", data).y.tolist() == [0, 0, 0, 0, 1, 1]
    assert Design("y ~ b", data).columns == ("(Intercept)", "bTRUE")


@pytest.mark.parametrize("term", ["x", "scale(x)", "I(x > 3)", "poly(x, 2)", "factor(x)", "x:z"])
def test_a_missing_value_drops_only_its_row_even_if_labels_repeat(data, term):
    data = data.assign(x=[1, 2, np.nan, 4, 5, 7]).set_axis(list("AAABBB"))
    design = Design(f"y ~ {term}", data)
    assert (design.n_missing, list(design.index)) == (1, list("AABBB"))
    assert_allclose(design.X, Design(f"y ~ {term}", data.dropna()).X)


def test_levels_keep_a_categoricals_order_and_unused_ones_go(data):
    data["g"] = pd.Categorical(data["g"], ["unused", "c", "a", "b"], ordered=True)
    assert Design("y ~ g", data).columns == ("(Intercept)", "ga", "gb")
    data.loc[data["g"] == "c", "y"] = np.nan
    assert Design("y ~ g", data).columns == ("(Intercept)", "gb")
    with pytest.raises(InputError, match="g has only the level 'a'"):
        Design("y ~ x + g", data[data["g"] == "a"])


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        (["1", "2", "3", "4", "5", "6"], "'1'"),
        (["90", "90", "?", "110", "130", "130"], "'?'"),
        ([90, 90.5, "n/a", 110, 130, 130], "'n/a'"),
        (["1", "1", "1", "?", "-", "n/a"], "'-'"),
        (["1,5", "2,5", " 3 ", "$1,200", "12%", "1e3"], "as text"),
        (["2024-03-03", "2024-03-06"] * 3, "pd.to_datetime"),
    ],
)
def test_numbers_stored_as_text_are_refused_unless_they_are_a_factor(data, values, shown):
    data["power"] = values
    for formula in ("y ~ power", "y ~ .", "power ~ x", "y ~ log(power)"):
        with pytest.raises(InputError, match=rf"'power'.*{re.escape(shown)}.*factor\(power\)"):
            Design(formula, data)
    assert len(Design("y ~ factor(power)", data).columns) == len(set(values))
    assert "power" not in Design("y ~ . - power", data).terms


@pytest.mark.parametrize(
    "convert",
    [
        lambda days: days.astype("datetime64[s]"),
        lambda days: days.astype("datetime64[ns]"),
        lambda days: days.dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo"),
        lambda days: days.dt.date,
        lambda days: days.dt.to_period("D"),
        lambda days: days.astype("timestamp[us][pyarrow]"),
        lambda days: days.astype("date32[pyarrow]"),
        lambda days: days - pd.Timestamp(0),
    ],
)
def test_dates_are_days(convert):
    days = pd.to_datetime(pd.Series(["1970-01-02", None, "1971-01-01", "1969-12-30"]))
    design = Design("y ~ day", pd.DataFrame({"y": [1, 2, 3, 4], "day": convert(days)}))
    assert design.X[:, 1].tolist() == [1, 365, -2]


def test_poly_is_orthonormal_on_timestamps(data):
    shifted = Design("y ~ poly(x, 5)", data.assign(x=data["x"] + 1_700_000_000_000)).X
    assert_allclose(shifted, Design("y ~ poly(x, 5)", data).X, atol=1e-13)
    assert_allclose(shifted[:, 1:].T @ shifted[:, 1:], np.eye(5), atol=1e-13)


@pytest.mark.parametrize(
    ("formula", "value", "message"),
    [
        ("y ~ z", np.inf, "'z' is inf"),
        ("z ~ x", -np.inf, "'z' is -inf"),
        ("y ~ scale(z)", np.inf, "'z' is inf"),
        ("log(z) ~ x", 0, "log(z) is -inf"),
        ("y ~ log(z)", -1, "log(z) is undefined"),
        ("y ~ I(sqrt(z) > 1)", -1, "sqrt(z) is undefined"),
        ("y ~ offset(1/z)", 0, "1/z is inf"),
        ("y ~ z:I(z)", 1e200, "z:I(z) is inf"),
        ("y ~ poly(z, 2, raw = TRUE)", 1e200, "raw = TRUE) is inf"),
    ],
)
def test_a_value_that_is_not_finite_is_refused_unless_its_row_is_dropped(
    data, formula, value, message
):
    data.loc["C", "z"] = value
    with pytest.raises(InputError, match=re.escape(f"{message} in row 'C'")):
        Design(formula, data)
    data["x"] = data["x"].where(data.index != "C")
    design = Design(f"{formula} + x", data)
    assert design.n_missing == 1
    assert np.isfinite(design.X).all()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.to_dict(), "DataFrame, not dict"),
        (lambda data: data.iloc[:0], "no rows"),
        (lambda data: data.assign(x=None), "6 in x"),
        (lambda data: data.rename(columns={"z": "x"}), "2 columns are called 'x'"),
        (lambda data: pd.concat({"top": data}, axis=1), "several rows of column names"),
        (lambda data: data.assign(x=1j), "complex"),
        (lambda data: data.assign(x=[[1, 2]] * 6), "[1, 2]"),
    ],
)
def test_an_unusable_frame_is_refused(data, change, message):
    with pytest.raises(InputError, match=re.escape(message)):
        Design("y ~ x", change(data))


def test_labels_need_not_be_text_nor_unique_if_unused(data):
    design = Design("`0` ~ `1990`", data.set_axis([0, 1990, "a", "a"], axis=1))
    assert design.columns == ("(Intercept)", "`1990`")
    assert_array_equal(design.X[:, 1], data["x"])


def test_the_design_and_the_frame_are_independent(data):
    before = data.copy(deep=True)
    design = Design("y ~ x + offset(z)", data, weights="z")
    pd.testing.assert_frame_equal(data, before)
    assert design.X.flags.f_contiguous
    for array in (design.X, design.y, design.offset, design.weights):
        assert array.flags.owndata and not array.flags.writeable
    data.iloc[0, :3] = 0
    data.index.name = "renamed"
    assert_same(design, Design("y ~ x", before))
    assert design.offset[0] == design.weights[0] == 2.5
    assert design.index.name is None


def test_a_design_can_be_pickled(data):
    design = Design("y ~ poly(x, 2) * g", data)
    assert_array_equal(pickle.loads(pickle.dumps(design)).encode(data)[0], design.X)


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize("levels", [["c", "a", "b"], ["30", "10", "20"], [3, 1, 2]])
def test_an_arrow_dictionary_keeps_the_order_of_its_levels(data, levels, ordered):
    data["g"] = pd.Categorical.from_codes([1, 2, 0, -1, 2, 0], levels, ordered)
    data = data.reset_index(drop=True)
    table = pa.Table.from_pandas(data)
    for arrow in (table, table.to_pandas(types_mapper=pd.ArrowDtype)):
        for formula in ("y ~ g", "y ~ factor(g) + as.numeric(g)"):
            assert_same(Design(formula, arrow), Design(formula, data))


@pytest.mark.parametrize(
    ("dtype", "levels"), [(pl.String, "abc"), (pl.Categorical, "abc"), (pl.Enum([*"bca"]), "bca")]
)
def test_a_polars_frame_acts_as_the_pandas_one(data, dtype, levels):
    data = data[::-1].reset_index(drop=True)
    frame = pl.from_pandas(data).cast({"g": dtype})
    fit = mlr.lm("y ~ x + g", frame, weights=frame["z"])
    want = mlr.lm("y ~ x + g", data.astype({"g": pd.CategoricalDtype([*levels])}), weights="z")
    assert fit.coef.equals(want.coef)
    assert fit.predict(frame).equals(want.predict(data))
    assert mlr.update(want, ". ~ .", data=frame).coef.equals(want.coef)
    assert mlr.sample_moments(frame.drop("g")).names.tolist() == ["y", "x", "z"]


def test_nan_in_an_arrow_column_is_missing_and_is_no_level(data):
    data["k"] = np.resize([1, 2, np.nan], len(data))
    arrow = data.assign(k=pd.arrays.ArrowExtensionArray(pa.array(data["k"].to_numpy())))
    assert_same(Design("y ~ factor(k)", arrow), Design("y ~ factor(k)", data))
    assert_same(Design("y ~ x", arrow, absorb="k"), Design("y ~ x", data, absorb="k"))
    for cluster in ("k", arrow["k"]):
        with pytest.raises(InputError, match="has no cluster"):
            Design("y ~ x", arrow, cluster=cluster)
