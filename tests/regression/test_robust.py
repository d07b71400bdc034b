"""Robust results when one group varies far more than the rest: the right value, or none."""

import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import mlr_helpers as mlr

OPTIONS = [{"cov_type": "HC0"}, {"cov_type": "HC1"}, {"cov_type": "HC3"}, {"cluster": "pair"}]


def groups(ratio, wild, size=10):
    g = np.repeat(list("abc"), size)
    y = np.random.default_rng(0).normal(size=len(g)) * np.where(g == wild, ratio, 1) + (g == "c")
    return pd.DataFrame({"y": y, "g": g, "pair": np.arange(len(g)) // 2})


def by_hand(data, options):
    """Each group's mean and its variance, which involve no other group."""
    n, size = len(data), len(data) // 3
    e = data.y - data.groupby("g").y.transform("mean")
    if "cluster" in options:
        e = e.groupby(data.pair).transform("sum") / 2**0.5
    factors = {"HC0": 1, "HC1": n / (n - 3), "HC3": (size / (size - 1)) ** 2}
    factor = factors.get(options.get("cov_type"), n / (n - 2) * (n - 1) / (n - 3))
    return data.groupby("g").y.mean(), factor * (e**2).groupby(data.g).sum() / size**2


def results_and_truths(data, wild, options):
    mean, variance = by_hand(data, options)
    first, second = mean.index.drop(wild)
    fit = mlr.lm("y ~ g", data, **options)
    difference = f"g{second}" if first == "a" else "gc - gb"
    spread = variance[first] + variance[second]
    f = (mean[first] - mean[second]) ** 2 / spread
    centre = np.average(mean, weights=1 / variance)
    predicted = fit.predict(pd.DataFrame({"g": mean.index}), se_fit=True)["se"]
    pairs = [
        (mlr.linear_hypothesis(fit, difference).loc[2, "F"], f),
        (mlr.delta_method(fit, difference).se, spread**0.5),
        (fit.summary().f_test.value, np.sum((mean - centre) ** 2 / variance) / 2),
        (mlr.anova(fit, type=2).iloc[0, 1], np.sum((mean - centre) ** 2 / variance) / 2),
        *zip(fit.se, np.sqrt(variance + [0, variance["a"], variance["a"]]), strict=True),  # noqa: RUF005
        *zip(np.diag(fit.vcov), variance + [0, variance["a"], variance["a"]], strict=True),  # noqa: RUF005
        *zip(predicted, np.sqrt(variance), strict=True),
    ]
    return np.array(pairs).T


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", OPTIONS, ids=str)
@pytest.mark.parametrize("wild", "abc")
@pytest.mark.parametrize(("ratio", "size"), [(1e4, 10), (1e8, 10), (1e8, 12_000)])
def test_spreads_up_to_1e8_apart_give_the_right_values(ratio, size, wild, options):
    assert_allclose(*results_and_truths(groups(ratio, wild, size), wild, options), rtol=1e-6)


@pytest.mark.parametrize("options", OPTIONS, ids=str)
@pytest.mark.parametrize("wild", "abc")
@pytest.mark.parametrize("ratio", [1e9, 1e10, 1e12, 1e16, 1e30])
def test_wider_spreads_give_the_right_values_or_none_with_a_warning(ratio, wild, options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        got, want = results_and_truths(groups(ratio, wild), wild, options)
    known = ~np.isnan(got)
    assert_allclose(got[known], want[known], rtol=1e-5)
    assert known.any() and known.all() != bool(caught)


@pytest.mark.parametrize("ratio", [1e8, 1e16])
def test_simulated_errors_are_right_or_none(ratio):
    data = groups(ratio, "b")
    X, draws = mlr.lm("y ~ g", data).X, lambda rng, shape: data.y.to_numpy()[None]
    se = mlr.simulate(X, [0, 0, 0], errors=draws, reps=1, cov_type="HC1").se.loc[0, "gc"]
    variance = by_hand(data, {"cov_type": "HC1"})[1]
    assert_allclose(se, np.sqrt(variance["a"] + variance["c"]) if ratio == 1e8 else np.nan, 1e-6)


def test_a_factor_that_is_also_the_cluster_has_no_standard_errors():
    with pytest.warns(mlr.RegressionWarning, match="too few clusters"):
        assert mlr.lm("y ~ g", groups(1, "a"), cluster="g").se.isna().all()


def test_more_restrictions_than_clusters_have_no_test():
    data = groups(1, "a").assign(half=np.resize([0, 1], 30))
    with pytest.warns(mlr.RegressionWarning, match="F statistic is NaN"):
        summary = mlr.lm("y ~ g", data, cluster="half").summary()
    assert summary.coefficients.notna().all(axis=None)
    assert "from 2 clusters" in str(summary) and "NaN on 2 and 1 DF" in str(summary)


def test_a_main_effect_is_not_lost_beside_an_enormous_interaction():
    g, h = np.repeat([1, -1], 20), np.resize([1, -1], 40)
    e = np.resize([1, 1, -1, -1], 40)  # the same spread in every cell
    data = pd.DataFrame({"g": g, "h": h, "y": 2.0**27 * g * h + 0.5 * g + e})
    table = mlr.anova(mlr.lm("y ~ g * h", data, cov_type="HC0"), type=2)
    assert_allclose(table.loc["g", "F value"], 40 * 0.5**2, rtol=1e-6)


@pytest.mark.parametrize("overlap", [90, 1e5])
def test_a_large_sandwich_keeps_its_digits_when_columns_overlap(overlap):
    x, gap, e = np.random.default_rng(1).normal(size=(3, 40_000))
    data = pd.DataFrame({"x": x, "z": x + gap / overlap, "y": e * (1 + abs(gap))})
    # The coefficient of z is that of z - x, which hardly overlaps with x.
    fit, apart = (mlr.lm(f"y ~ x + {z}", data, cov_type="HC1") for z in ("z", "I(z - x)"))
    assert_allclose(fit.se.iloc[2], apart.se.iloc[2], rtol=1e-10)
