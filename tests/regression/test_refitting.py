"""subset, update and step: which rows and settings a fit has, and which it hands on."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import mlr_helpers as mlr

pytestmark = pytest.mark.filterwarnings("error")

CARS = mlr.load_data("mtcars").astype(float)
GAPS = CARS.assign(hp=CARS.hp.mask(CARS.hp > 240))
FIT = mlr.lm("mpg ~ wt + hp", GAPS)


def assert_same(fit, other):
    pd.testing.assert_series_equal(fit.se, other.se)
    pd.testing.assert_series_equal(fit.resid, other.resid)


@pytest.mark.parametrize(
    ("old", "change", "new"),
    [
        (
            "mpg ~ wt * hp + offset(am) - 1",
            "log(.) ~ . - wt",
            "log(mpg) ~ hp + wt:hp + offset(am) - 1",
        ),
        ("mpg + am ~ wt", "./2 ~ .", "(mpg + am)/2 ~ wt"),
        ("mpg ~ wt", ". ~ . - wt", "mpg ~ 1"),
        ("mpg ~ wt + hp", "~ .^2", "mpg ~ wt + hp + wt:hp"),
        ("mpg ~ wt + hp", ".~.+I(.5*am)", "mpg ~ wt + hp + I(0.5 * am)"),
        ("mpg ~ wt - 1", ". ~ . + 1", "mpg ~ wt"),
        ("mpg ~ wt", "qsec ~ hp", "qsec ~ hp"),
        ("mpg ~ !am", ". ~ . + wt", "mpg ~ (!am) + wt"),
    ],
)
def test_dots_stand_for_the_old_sides(old, change, new):
    assert mlr.update(mlr.lm(old, CARS), change)._design.formula == new


def test_dropping_a_variable_brings_no_row_back():
    smaller = mlr.update(mlr.update(FIT, ". ~ . - hp"), weights="wt")
    assert smaller.resid.index.equals(FIT.resid.index)
    assert "(4 observations deleted" in str(smaller.summary())
    assert mlr.anova(mlr.update(FIT, ". ~ . - hp"), FIT).loc[2, "Df"] == 1


def test_a_new_subset_replaces_the_old_one():
    heavy = mlr.update(mlr.update(FIT, subset="wt < 3"), ". ~ wt", subset="wt > 3")
    assert_same(heavy, mlr.lm("mpg ~ wt", GAPS[GAPS.wt > 3]))
    assert_same(mlr.update(heavy, subset=None), mlr.lm("mpg ~ wt", GAPS))


@pytest.mark.parametrize("refit", [lambda fit: mlr.update(fit, ". ~ . + qsec"), mlr.step])
def test_later_changes_to_the_arguments_change_nothing(refit):
    def arguments():
        data = CARS.copy()
        options = {"weights": np.arange(1.0, 33), "subset": data.wt < 5, "cluster": data.carb * 1}
        return data, options

    data, options = arguments()
    fit = mlr.lm("mpg ~ wt + drat", data, **options)
    data.iloc[:, :] = options["weights"][:] = options["cluster"].iloc[:] = 1.0
    options["subset"].iloc[:] = True
    del data["qsec"]
    data, options = arguments()
    assert_same(refit(fit), refit(mlr.lm("mpg ~ wt + drat", data, **options)))


def test_the_covariance_is_kept_until_another_is_named():
    robust, clustered = mlr.update(FIT, cov_type="HC3"), mlr.update(FIT, cluster="carb")
    assert mlr.update(robust, ". ~ wt", cluster=None).cov_type == "HC3"
    assert_same(mlr.update(robust, cluster="~carb"), clustered)
    assert_same(mlr.update(clustered, cluster=None), FIT)
    assert_same(mlr.update(clustered, cluster=None, cov_type="HC3"), robust)


def test_weights_as_text_follow_new_data_and_an_array_does_not():
    shuffled = CARS.sample(frac=1, random_state=0)
    by_text, by_array = (mlr.lm("mpg ~ wt", CARS, weights=w) for w in ("1/wt", 1 / CARS.wt.values))
    assert_allclose(mlr.update(by_text, data=shuffled).coef, by_array.coef)
    with pytest.raises(mlr.InputError, match="index of the weights"):
        mlr.update(by_array, data=shuffled)


@pytest.mark.parametrize(
    "subset",
    ["am != 0", "am %in% 1", "!is.na(log(1 * am + 1)) & am", CARS.am == 1, list(CARS.am == 1)],
)
def test_rows_outside_the_subset_may_be_undefined_and_are_not_missing(subset):
    fit = mlr.lm("mpg ~ log(am * wt)", CARS, subset=subset, weights="1/am")
    assert_same(fit, mlr.lm("mpg ~ log(am * wt)", CARS[CARS.am == 1]))
    assert fit._design.n_missing == 0


def test_a_subset_may_come_from_a_fit_that_skipped_rows():
    calm = mlr.influence(FIT)["cooks"] < 0.1
    assert mlr.update(FIT, subset=calm).resid.index.equals(calm.index[calm])


def test_what_a_formula_learns_is_kept_for_predictions():
    formula = "mpg ~ I(wt - mean(wt)) + cut(hp, 3) + as.numeric(factor(gear)) + ns(qsec, 3)"
    fit = mlr.lm(formula + " + ifelse(am == 1, drat / max(drat), 0)", CARS)
    assert_allclose(fit.predict(CARS[3:5]), fit.fitted[3:5])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mlr.update(FIT, "- hp"), "needs a '~'"),
        (lambda: mlr.update(FIT, ". ~ . - HP"), "Did you mean 'hp'"),
        (lambda: mlr.update(FIT, CARS), "formula must be text"),
        (lambda: mlr.update(FIT, weight="wt"), "Did you mean 'weights'"),
        (lambda: mlr.update(FIT, subset=[0, 1, 2]), r"subset=~data.index.isin"),
        (lambda: mlr.update(FIT, subset="am"), "True or False"),
        (lambda: mlr.update(FIT, subset="am = 1"), "write =="),
        (lambda: mlr.update(FIT, subset="wt > 9"), "holds no rows"),
        (lambda: mlr.update(FIT, subset="wt.abs() > 1"), "Cannot read"),
        (lambda: mlr.update(FIT, weights="1/weight"), "No column 'weight'"),
        (lambda: mlr.update(FIT, weights="1/am"), "1/am is inf in row 'Hornet 4 Drive'"),
        (lambda: mlr.update(FIT, cluster="cyl + gear + am"), "the limit is two"),
        (lambda: mlr.update(FIT, ". ~ wt", data=GAPS, cluster="hp"), "has no cluster"),
        (lambda: mlr.update(FIT, cluster="am", weights="am"), "one cluster"),
        (lambda: mlr.update(FIT, cov_type="cluster"), "cluster='school'"),
        (lambda: mlr.update(mlr.update(FIT, cluster="carb"), cov_type="classical"), "cluster=None"),
        (lambda: mlr.step(mlr.lm("mpg ~ wt", GAPS), scope="~ . + hp"), "missing value in 4"),
        (lambda: mlr.step(FIT, scope="~ qsec"), "must hold all"),
        (lambda: mlr.step(FIT, direction="forward"), "needs a scope"),
        (lambda: mlr.step(FIT, direction="backwards"), "mean 'backward'"),
        (lambda: mlr.step(FIT, k="bic"), "k is 'bic'"),
        (lambda: mlr.step(mlr.lm("mpg ~ .", CARS[:5])), "fits exactly"),
        (lambda: mlr.box_cox(mlr.lm("am ~ wt", CARS)), "row 'Hornet 4 Drive' has 0"),
        (lambda: mlr.delta_method(FIT, "log(wt)"), "undefined at the estimates"),
        (lambda: mlr.delta_method(FIT, "wt = hp"), "one expression"),
        (lambda: mlr.delta_method(FIT, "wt / hpp"), "mean 'hp'"),
        (lambda: mlr.delta_method(mlr.update(FIT, "~ . + I(-hp)"), "hp^2"), "not estimable"),
        (lambda: mlr.tukey_hsd(FIT, "hp"), r"factor\(hp\)"),
        (lambda: mlr.anova(FIT, FIT, type=2), "one fit"),
        (lambda: mlr.anova(FIT, type="II"), "Choose from '1', '2', '3'"),
        (lambda: mlr.linear_hypothesis(mlr.update(FIT, "~ factor(am)"), "factor(am)0"), "relevel"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(mlr.InputError, match=message):
        call()


def test_new_clusters_leave_the_old_fit_alone_and_last_through_a_refit():
    cars = mlr.load_data("mtcars")
    options = {"weights": "disp", "subset": cars.wt < 5}
    old = mlr.lm("mpg ~ wt + hp", cars, cluster="gear", **options)
    new = mlr.update(old, cluster=cars["carb"])
    assert_same(new, mlr.lm("mpg ~ wt + hp", cars, cluster="carb", **options))
    for fit, cluster in ((old, "gear"), (new, "carb")):
        assert_same(mlr.update(fit, ". ~ wt"), mlr.lm("mpg ~ wt", cars, cluster=cluster, **options))
