"""The book's identities, on random designs with and without weights."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import mlr_helpers as mlr
from mlr_helpers._solver.triangle import BLOCK_ROWS, SMALL_CELLS

FORMULA = "y ~ a + b + c + g"
# More rows than one block holds: few enough to be refined, and too many.
LARGE = [BLOCK_ROWS + 900, SMALL_CELLS // 6 + 900]
cov_types = st.sampled_from(["classical", "HC0", "HC1", "HC2", "HC3"])


@st.composite
def frames(draw):
    """Correlated regressors, a factor, and weights that are all 1 or vary and include a zero."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    n = draw(st.sampled_from([12, 13, 20, 35, 60, *LARGE]))
    Z = rng.normal(size=(n, 4)) + draw(st.sampled_from([0, 0.5, 3, 20])) * rng.normal(size=(n, 1))
    w = np.append(rng.uniform(0.1, 5, n - 1), 0) if draw(st.booleans()) else 1.0
    return pd.DataFrame(Z, columns=list("yabc")).assign(g=np.resize(list("pqr"), n), w=w)


def lm(data, formula=FORMULA, **options):
    return mlr.lm(formula, data, weights="w", **options)


def close(got, want):
    assert_allclose(got, want, rtol=1e-8, atol=1e-10, equal_nan=False)


@given(frames())
def test_residuals_are_orthogonal_to_x(data):
    fit = lm(data)
    close(fit.X.T @ (data.w * fit.resid) / len(data), 0)
    close(fit.fitted, fit.X @ fit.coef)


@given(frames())
def test_sums_of_squares_add_up(data):
    fit = lm(data)
    total = data.w @ (data.y - np.average(data.y, weights=data.w)) ** 2
    close(mlr.anova(fit)["Sum Sq"].sum(), total)
    close(fit.r_squared, 1 - fit.rss / total)


@given(frames())
def test_frisch_waugh(data):
    fit = lm(data)
    partial = mlr.frisch_waugh(fit, "a")
    close(partial.coef, fit.coef["a"])
    close(partial.y_resid - partial.coef * partial.x_resid, fit.resid)
    close(partial.se, fit.sigma / np.sqrt(data.w @ partial.x_resid**2))
    close(mlr.frisch_waugh(fit, ["g", "b"]).coef, fit.coef[["gq", "gr", "b"]])


@given(frames())
def test_short_is_long_plus_bias(data):
    table = mlr.omitted_variable_bias(lm(data), omit=["g", "b"])
    close(table["short"], table["long"] + table["bias"])
    close(table["short"], lm(data, "y ~ a + c").coef)


@given(frames(), cov_types)
def test_f_is_t_squared(data, cov_type):
    fit = lm(data, cov_type=cov_type)
    row, test = fit.summary().coefficients.loc["a"], mlr.linear_hypothesis(fit, "a = 0").loc[2]
    close(test[["F", "Pr(>F)"]], [row["t value"] ** 2, row["Pr(>|t|)"]])


@given(frames())
def test_a_restriction_is_a_nested_model(data):
    nested = mlr.anova(lm(data, "y ~ I(a + b) + offset(2 * c) + g"), lm(data))
    close(mlr.linear_hypothesis(lm(data), ["a = b", "c = 2"]).loc[2], nested.loc[2])


@given(frames(), st.integers(-140, 140), st.integers(-140, 140), cov_types)
def test_units_do_not_matter(data, y_power, a_power, cov_type):
    rescaled = data.assign(y=data.y * 10.0**y_power, a=data.a * 10.0**a_power)
    fit, other = lm(data, cov_type=cov_type), lm(rescaled, cov_type=cov_type)
    close(other.coef["a"] / 10.0 ** (y_power - a_power), fit.coef["a"])
    close(other.coef / other.se, fit.coef / fit.se)
    close(other.summary().f_test, fit.summary().f_test)
    close(mlr.vif(other), mlr.vif(fit))


@given(frames(), cov_types)
def test_row_order_does_not_matter(data, cov_type):
    fit, other = (lm(d, cov_type=cov_type) for d in (data, data.sample(frac=1, random_state=0)))
    close(other.vcov, fit.vcov)
    close(other.resid.sort_index(), fit.resid)


@given(frames())
def test_influence_is_what_leaving_the_row_out_does(data):
    fit, without = lm(data), lm(data[1:])
    table = mlr.influence(fit)
    row = table.loc[0]
    close(table["hat"].sum(), fit.rank)
    close(row.rstudent, row.rstandard * fit.sigma / without.sigma)
    shift = fit.fitted - without.predict(data)
    close(row.cooks, data.w @ shift**2 / (fit.rank * fit.sigma**2))


@pytest.mark.parametrize("options", [{}, {"absorb": "g"}])
@pytest.mark.parametrize("wild", [99_999, 99_999_999, -999_999_999])
def test_a_wild_outlier_is_measured_by_the_fit_without_it(wild, options):
    data = pd.DataFrame(np.random.default_rng(0).normal(size=(9, 2)), columns=["y", "a"])
    data = data.assign(g=list("pqr") * 3, w=np.arange(9.0)[::-1])
    data.loc[0, "y"] = wild
    fit, without = (lm(d, "y ~ a", **options) for d in (data, data[1:]))
    row, se = mlr.influence(fit).loc[0], fit.se / fit.sigma * without.sigma
    assert_allclose(row.rstudent, row.rstandard * fit.sigma / without.sigma, rtol=1e-6)
    assert_allclose(mlr.dfbetas(fit).loc[0], (fit.coef - without.coef) / se, rtol=1e-6)


@given(frames())
def test_vif_comes_from_regressing_one_column_on_the_others(data):
    close(mlr.vif(lm(data))["a"], 1 / (1 - lm(data, "a ~ b + c + g").r_squared))


@given(frames(), cov_types)
def test_an_aliased_column_changes_nothing(data, cov_type):
    fit, other = (lm(data, f, cov_type=cov_type) for f in (FORMULA, "y ~ a + b + I(a - b) + c + g"))
    close(other.se.drop("I(a - b)"), fit.se)
    close(other.predict(data, interval="confidence"), fit.predict(data, interval="confidence"))


@given(frames())
def test_moments_follow_a_linear_map_of_the_data(data):
    Z = data[list("abc")].to_numpy()
    A, b = Z[:4], Z[:4, 0]
    mapped = mlr.sample_moments(Z).transform(A, b)
    close(mapped.mean, np.mean(Z @ A.T + b, axis=0))
    close(mapped.cov, np.cov(A @ Z.T))


@pytest.mark.parametrize("shift", [0, 10, 1e3, 1e6])
def test_dfbetas_are_the_changes_on_refitting_wherever_zero_is(shift):
    rng = np.random.default_rng(0)
    data = pd.DataFrame(rng.normal(size=(BLOCK_ROWS + 9, 3)), columns=list("yab"))
    data["a"] += shift
    fit, without = mlr.lm("y ~ a + b", data), mlr.lm("y ~ a + b", data[:-1])
    se = fit.se * without.sigma / fit.sigma
    close(mlr.dfbetas(fit).iloc[-1], (fit.coef - without.coef) / se)
