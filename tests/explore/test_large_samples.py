import numpy as np
import pandas as pd
import pytest

import mlr_helpers as mlr
from mlr_helpers import explore
from tests.explore.draws import uniforms


@pytest.fixture(scope="module")
def figure():
    return explore.large_samples()


def exponential_draws(n):
    """The script's draws, by sample and row: the regressor, and the noise."""
    return -np.log(uniforms(17, 2000, n, 2))


@pytest.fixture(scope="module")
def tails():
    """For 10 rows whose errors' spread grows with x: all samples at once, and 20 by `lm` too."""
    x, noise = exponential_draws(10).transpose(2, 0, 1)
    X, y = np.stack([np.ones_like(x), x], axis=2), x * (noise - 1)
    A = np.linalg.pinv(X)
    H, weights = X @ A, A[:, 1]
    e, h = y - np.einsum("sij,sj->si", H, y), H.diagonal(axis1=1, axis2=2)
    s2 = np.sum(e**2, axis=1, keepdims=True) / 8
    found = {}
    for kind, variances in {"classical": s2, "HC0": e**2, "HC3": (e / (1 - h)) ** 2}.items():
        t = np.sum(weights * y, axis=1) / np.sqrt(np.sum(weights**2 * variances, axis=1))
        for k in range(20):
            fit = mlr.lm("y ~ x", pd.DataFrame({"x": x[k], "y": y[k]}), cov_type=kind)
            assert t[k] == pytest.approx(fit.coef["x"] / fit.se["x"])
        found[kind] = {"below": np.mean(t < -1.96), "above": np.mean(t > 1.96)}
    return found


def test_the_tails_are_those_of_lm_on_the_same_draws(show, figure, tails):
    reader = show(figure)
    reader.press("grows with x")
    for kind, expected in tails.items():
        reader.press(kind)
        assert reader.readout() == pytest.approx(expected)


def test_more_rows_mend_the_robust_statistic_and_not_the_classical(show, figure, way):
    reader = show(figure, way)
    assert sum(reader.readout().values()) < 0.1
    reader.press("grows with x")
    reader.slide("Rows", 1)
    assert sum(reader.readout().values()) > 0.35
    reader.press("HC0")
    tails = reader.readout()
    assert tails["above"] < tails["below"] and sum(tails.values()) < 0.08
