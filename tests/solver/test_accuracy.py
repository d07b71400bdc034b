"""Correct digits, against exact rational arithmetic and NIST's certified values."""

import json
import os
from fractions import Fraction
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mlr_helpers as mlr
from mlr_helpers._solver import refinement
from mlr_helpers._solver.compensated import two_product, two_sum
from mlr_helpers._solver.least_squares import (
    CLOSE_FIT,
    WELL_CONDITIONED,
)
from mlr_helpers._solver.triangle import (
    NEARLY_ORTHOGONAL,
    SMALL_CELLS,
    cholesky_triangle,
    cross_products,
    triangle,
)

pytestmark = pytest.mark.filterwarnings("error", "ignore::mlr_helpers.RegressionWarning")


def as_integers(values):
    """The floats times one power of two, as Python's unbounded integers."""
    ratios = [value.as_integer_ratio() for value in values.ravel().tolist()]
    common = max(denominator for _, denominator in ratios)
    return np.array([a * (common // b) for a, b in ratios], object).reshape(values.shape)


def exact_coefficients(fit):
    """Gauss-Jordan elimination on the normal equations, with no rounding until the end."""
    Z = as_integers(np.column_stack([fit.X, fit.y]))
    w = 1 if fit._design.weights is None else as_integers(fit._design.weights)
    rows = (Z[:, :-1].T * w) @ Z * Fraction(1)
    for j in range(len(rows)):
        pivot = rows[j] / rows[j, j]
        rows = rows - np.outer(rows[:, j], pivot)
        rows[j] = pivot
    return rows[:, -1].astype(float)


def fit_to(X, y, weights=None):
    return mlr.lm("y ~ .", pd.DataFrame(X).add_prefix("x").assign(y=y), weights=weights)


def assert_13_digits(fit):
    np.testing.assert_allclose(fit.coef, exact_coefficients(fit), rtol=1e-13, atol=0)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("noise", [1e-9, 1, 1e6])
@pytest.mark.parametrize("condition", [1e2, 1e5, 1e7, 1e9])
def test_ill_conditioned_designs(condition, noise, weighted):
    rng = np.random.default_rng(1)
    U, V = (np.linalg.qr(rng.normal(size=(rows, 6)))[0] for rows in (40, 6))
    X = U * np.geomspace(1, 1 / condition, 6) @ V * 10.0 ** rng.integers(-6, 7, 6)
    y = X @ rng.normal(size=6) + noise * rng.normal(size=40)
    assert_13_digits(fit_to(X, y, 10 ** rng.uniform(-2, 2, 40) if weighted else None))


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("n", "degree"), [(30, 5), (80, 8), (30_000, 4)])
def test_raw_polynomials(n, degree, weighted):
    rng = np.random.default_rng(2)
    X = rng.uniform(3, 9, (n, 1)) ** np.arange(1, degree + 1)
    y = X.sum(axis=1) + 1e3 * rng.normal(size=n)
    assert_13_digits(fit_to(X, y, rng.integers(0, 9, n) / 7 if weighted else None))


def test_timestamps_seconds_apart_keep_their_slope():
    rng = np.random.default_rng(3)
    with pytest.warns(mlr.RegressionWarning, match=r"x0 is nearly aliased with \(Intercept\)"):
        assert_13_digits(fit_to(1.7e9 + np.arange(20.0), rng.normal(size=20)))


def assert_13_digits_of_the_largest_term(fit):
    """What an unrefined fit promises of its slopes: the terms are centred, and e is one of them."""
    exact, lengths = exact_coefficients(fit), np.linalg.norm(fit.X - fit.X.mean(), axis=0)
    largest = max(*(abs(exact) * lengths), np.linalg.norm(fit.resid))
    assert (abs(fit.coef - exact) * lengths).max() <= 1e-13 * largest


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("noise", [1, 1e4])
@pytest.mark.parametrize("extra_rows", [0, 1])
@pytest.mark.parametrize("factor", [0.9, 1.1])
def test_either_side_of_the_size_and_condition_thresholds(factor, extra_rows, noise, weighted):
    rng, n = np.random.default_rng(4), SMALL_CELLS // 4 + extra_rows
    shared = factor * WELL_CONDITIONED * 1.5**0.5 * rng.normal(size=(n, 1))
    X = rng.normal(size=(n, 3)) + shared + 2000
    y = X.sum(axis=1) + noise * rng.normal(size=n)
    fit = fit_to(X, y, rng.uniform(0.5, 2, n) if weighted else None)
    assert (fit._solution.qr.condition > WELL_CONDITIONED) == (factor > 1)
    refined = factor > 1 or not extra_rows
    assert (fit._solution.refined_resid is not None) == refined
    (assert_13_digits if refined else assert_13_digits_of_the_largest_term)(fit)


@pytest.mark.parametrize("factor", [0.9, 1.1, 1e5])
def test_a_large_fit_with_a_response_far_from_zero(factor):
    rng = np.random.default_rng(5)
    X = rng.normal(size=(SMALL_CELLS // 3, 3))
    fit = fit_to(X, factor / CLOSE_FIT + X.sum(axis=1) + rng.normal(size=len(X)))
    assert (fit._solution.refined_resid is not None) == (factor > 1)
    (assert_13_digits if factor > 1 else assert_13_digits_of_the_largest_term)(fit)


def test_a_year_an_age_and_its_square_need_no_refinement():
    rng = np.random.default_rng(6)
    year, age = rng.integers(1990, 2025, 30_000), rng.integers(18, 66, 30_000)
    y = 0.02 * year + 0.1 * age - 0.001 * age**2 + rng.normal(size=30_000)
    fit = fit_to(np.column_stack([year, age, age**2]), y)
    assert fit._solution.refined_resid is None
    np.testing.assert_allclose(fit.coef, exact_coefficients(fit), rtol=1e-12)


@given(st.floats(1e-140, 1e305), st.floats(1e-140, 1), st.sampled_from([-1, 1]))
def test_compensated_arithmetic_is_exact(a, b, sign):
    a *= sign
    for operation, want in [
        (two_sum, Fraction(a) + Fraction(b)),
        (two_product, Fraction(a) * Fraction(b)),
    ]:
        high, low = operation(np.array([a]), np.array([b]))
        assert Fraction(high[0]) + Fraction(low[0]) == want


NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]


@pytest.mark.skipif(not os.environ.get("NIST_DIR"), reason="NIST_DIR names no folder of NIST data")
@pytest.mark.parametrize("name", NIST + [f"Wampler{k}" for k in range(1, 6)])
def test_nist(name):
    folder = Path(os.environ["NIST_DIR"])
    case = json.loads((folder / "certified.json").read_text(encoding="utf-8"))[name]
    fit = mlr.lm(case["formula"], pd.read_csv(folder / case["data"], dtype=str).map(float))
    rtol = 1e-7 if name == "Filip" else 1e-13
    np.testing.assert_allclose(fit.coef, np.array(case["estimates"], float), rtol=rtol, atol=0)
    assert fit.r_squared == pytest.approx(float(case["r_squared"]), rel=rtol)
    # Standard errors come from R, which is not refined. Two of the sets certify them as zero.
    want = np.array(case["standard_errors"], float)
    atol = 0 if want.any() else 1e-14
    np.testing.assert_allclose(fit.se, want, rtol=10 * rtol, atol=atol)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("close_pair", ["x0 and x1", "x0 and y"])
@pytest.mark.parametrize("factor", [0.9, 1.1])
def test_cross_products_are_used_only_where_they_keep_the_digits(factor, close_pair, weighted):
    rng, n = np.random.default_rng(7), SMALL_CELLS // 3
    Z = rng.normal(size=(n, 4))
    other = 1 if close_pair == "x0 and x1" else 3
    Z[:, other] += np.sqrt((factor * NEARLY_ORTHOGONAL) ** 2 - 1) * Z[:, 0]
    fit = fit_to(Z[:, :3] + 2000, Z[:, 3], rng.uniform(0.5, 2, n) if weighted else None)
    X, y, weights = fit._design.X, fit._design.y, fit._design.weights
    origin = np.append(0, np.column_stack([X, y]).mean(axis=0)[1:])
    quick = cholesky_triangle(cross_products(X, y, weights, origin), NEARLY_ORTHOGONAL)
    assert (quick is None) == (factor > 1)
    assert_13_digits_of_the_largest_term(fit)
    T = triangle(X, y, weights, origin)
    np.testing.assert_allclose(
        [fit.rss, fit.se["x2"]], [T[4, 4] ** 2, fit.sigma / abs(T[3, 3])], 1e-12
    )


@pytest.mark.parametrize("power", [-150, 150])
def test_a_large_fit_in_extreme_units(power):
    Z = np.random.default_rng(8).normal(size=(SMALL_CELLS, 2))
    fit, scaled = fit_to(Z[:, 0], Z[:, 1]), fit_to(Z[:, 0] * 10.0**power, Z[:, 1])
    np.testing.assert_allclose(scaled.se * [1, 10.0**power], fit.se, rtol=1e-12)


@pytest.mark.parametrize(("spread", "passes"), [(1e-3, 1), (1e-8, 2)])
def test_the_rows_are_read_again_only_if_one_correction_may_not_be_enough(
    spread, passes, monkeypatch
):
    rng, measure = np.random.default_rng(9), Mock(wraps=refinement._residuals_and_imbalance)
    monkeypatch.setattr(refinement, "_residuals_and_imbalance", measure)
    X = rng.normal(size=(200, 1)) + spread * rng.normal(size=(200, 3))
    assert_13_digits(fit_to(X, X.sum(axis=1) + rng.normal(size=200)))
    assert measure.call_count == passes


@pytest.mark.parametrize("formula", ["y ~ g + year + rare", "y ~ 0 + g + x + rare"])
def test_the_cross_products_of_many_dummies_keep_their_digits(formula, monkeypatch):
    rng, n = np.random.default_rng(9), 3000
    x, rare = rng.normal(size=n), 1e6 * (rng.random(n) < 0.09)
    data = pd.DataFrame({"g": np.arange(n) % 200, "x": x, "year": 1e6 + x, "rare": rare})
    data = data.astype({"g": "category"}).assign(y=x + rare / 1e6 + rng.normal(size=n))
    dense = mlr.lm(formula, data, weights=np.ones(n))
    monkeypatch.delattr("mlr_helpers._solver.triangle.centred_blocks")
    fit = mlr.lm(formula, data)
    np.testing.assert_allclose(
        [fit.coef / fit.se, fit.se], [dense.coef / fit.se, dense.se], 1e-11, 1e-11
    )
