"""The statsmodels results predict from a table by name, as the fit does."""

import pickle

import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose

import mlr_helpers as mlr

CARS = mlr.load_data("mtcars")
NEW = CARS[["qsec", "hp", "cyl", "wt"]][3:9]


@pytest.mark.parametrize("weights", [None, "disp"])
@pytest.mark.parametrize(
    "formula",
    [
        "mpg ~ wt + hp + cyl",
        "mpg ~ 0 + wt + hp + offset(qsec)",
        "mpg ~ factor(cyl) * poly(wt, 2) + offset(qsec)",
        "mpg ~ wt + I(2 * wt) + hp",
    ],
)
def test_new_data_are_read_by_name(formula, weights):
    fit = mlr.lm(formula, CARS, weights=weights)
    want, results = fit.predict(NEW, interval="confidence"), mlr.to_statsmodels(fit)
    for each in (results, results.model.fit(), pickle.loads(pickle.dumps(results))):
        assert_allclose(each.predict(NEW), want["fit"])
        assert_allclose(each.get_prediction(NEW).conf_int(), want[["lwr", "upr"]])
    assert results.predict(NEW).index.equals(NEW.index)
    assert_allclose(results.get_robustcov_results().predict(NEW), want["fit"])
    assert_allclose(results.predict(pl.from_pandas(NEW)), want["fit"])
    assert_allclose(results.predict(NEW.to_dict("list")), want["fit"])
    for row in (NEW.iloc[0], NEW.iloc[0].to_dict()):
        assert_allclose(results.predict(row), want["fit"][:1])


def test_rows_of_the_design_matrix_serve_too():
    fit = mlr.lm("mpg ~ log(wt) + hp", CARS)
    results = mlr.to_statsmodels(fit)
    for X in (None, fit.X.iloc[:, ::-1], fit.X.to_numpy()):
        assert_allclose(results.predict(X), fit.fitted)


def test_a_column_that_is_absent_is_named():
    with pytest.raises(mlr.InputError, match="'disp'"):
        mlr.to_statsmodels(mlr.lm("mpg ~ wt + hp + disp", CARS)).predict(NEW)


@pytest.mark.parametrize("weights", [None, "disp"])
def test_the_model_and_its_penalised_fits_read_by_name_too(weights):
    fit = mlr.lm("mpg ~ 0 + wt + hp + offset(qsec)", CARS, weights=weights)
    results, new = mlr.to_statsmodels(fit), NEW[["hp", "qsec", "wt"]]
    assert_allclose(results.model.predict(results.params, new), fit.predict(new))
    for options in ({"L1_wt": 0}, {"L1_wt": 1}, {"refit": True}):
        penalised = results.model.fit_regularized(alpha=0.1, **options)
        want = new[["wt", "hp"]].to_numpy() @ np.asarray(penalised.params) + new["qsec"]
        assert_allclose(penalised.predict(new), want)


def test_records_and_a_polars_column_are_read_by_name():
    fit, two = mlr.lm("mpg ~ wt", CARS), NEW[:2]
    for new in (two.to_records(), two.to_dict("records"), pl.from_pandas(two)["wt"]):
        assert_allclose(mlr.to_statsmodels(fit).predict(new), fit.predict(two))
