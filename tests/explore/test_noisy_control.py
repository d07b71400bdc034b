import numpy as np
import pytest

import mlr_helpers as mlr
from mlr_helpers import explore
from tests.explore.draws import normals

cars = mlr.load_data("mtcars")


@pytest.fixture(scope="module")
def figure():
    return explore.noisy_control(mlr.lm("mpg ~ am + wt", cars), "wt")


def refitted(noise, errors):
    noisy = cars.assign(wt=cars["wt"] + noise * cars["wt"].std() * errors)
    # Independent noise adds to the control's variance, and changes no covariance.
    cov = cars[["am", "wt", "mpg"]].cov().to_numpy() * (1 + np.diag([0, noise**2, 0]))
    expected, control = np.linalg.solve(cov[:2, :2], cov[:2, 2])
    return {
        "slope": mlr.lm("mpg ~ am + wt", noisy).coef["am"],
        "expected": expected,
        "reliability": control / mlr.lm("mpg ~ am + wt", cars).coef["wt"],
    }


def test_it_shows_the_fit_with_the_same_noise(show, figure, way):
    reader = show(figure, way)
    first, second = normals(22, 2, len(cars))
    assert reader.readout() == pytest.approx(refitted(0, first))
    noise = 0.05 * reader.slide("Noise", 0.3)
    assert noise > 0.5
    assert reader.readout() == pytest.approx(refitted(noise, first))
    reader.press("New noise")
    assert reader.readout() == pytest.approx(refitted(noise, second))


def test_the_order_of_the_regressors_does_not_matter():
    one, other = (mlr.lm(formula, cars) for formula in ("mpg ~ am + wt", "mpg ~ wt + am"))
    assert explore.noisy_control(one, "wt").html == explore.noisy_control(other, "wt").html


def test_a_third_regressor_is_refused():
    with pytest.raises(mlr.InputError, match="needs 2 columns"):
        explore.noisy_control(mlr.lm("mpg ~ am + wt + hp", cars), "wt")
