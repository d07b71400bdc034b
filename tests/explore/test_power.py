import numpy as np
import pytest
from scipy import special

import mlr_helpers as mlr
from mlr_helpers import explore

wool = mlr.load_data("Wool")
fit = mlr.lm("cycles ~ len + amp + load", wool)


@pytest.fixture(scope="module")
def figure():
    return explore.power(fit)


def loglik(power):
    powered = wool.assign(cycles=special.boxcox(wool["cycles"], power))
    return mlr.lm("cycles ~ len + amp + load", powered).loglik


def test_the_likelihood_is_that_of_lm_with_the_jacobian(show, figure, way):
    reader = show(figure, way)
    for share in (0.7, 0):
        power = reader.slide("Power", share) / 100
        stretch = (power - 1) * np.log(wool["cycles"]).sum()
        assert reader.readout()["loglik"] == pytest.approx(loglik(power) + stretch)
    reader.press("Jacobian")
    assert reader.readout() == pytest.approx({"loglik": loglik(power), "ratio": 0}, abs=1e-6)


def test_the_best_power_is_that_of_box_cox(show, figure):
    reader = show(figure)
    assert "outside" in reader.note()
    reader.press("Best power")
    assert reader.page.get_by_role("slider").input_value() == f"{100 * mlr.box_cox(fit).power:.0f}"
    assert "inside" in reader.note()


def test_a_response_that_is_not_positive_is_refused():
    with pytest.raises(mlr.InputError, match="positive"):
        explore.power(mlr.lm("I(cycles - 500) ~ len", wool))
