import re

import numpy as np
import pytest
from scipy import optimize
from sklearn.linear_model import QuantileRegressor

import mlr_helpers as mlr
from mlr_helpers import explore
from mlr_helpers.explore.figures.three_fits import THRESHOLD

POINTS = mlr.load_data("anscombe")[["x1", "y1"]].to_numpy()


@pytest.fixture(scope="module")
def figure():
    return explore.three_fits()


def check(reader):
    """Compare the slopes with those of other programs, and return them."""
    place = re.search(r"\((.+), (.+)\)", reader.note().replace("−", "-")).groups()
    x, y = np.vstack([POINTS, np.array(place, float)]).T
    huber = optimize.least_squares(
        lambda b: y - b[0] - b[1] * x, [0, 0], loss="huber", f_scale=THRESHOLD, ftol=1e-13
    )
    slopes = reader.readout()
    assert slopes["squares"] == pytest.approx(np.polyfit(x, y, 1)[0])
    assert slopes["huber"] == pytest.approx(huber.x[1], abs=1e-4)
    # Several median lines may tie, so it is the loss that must agree.
    e = y - slopes["median"] * x
    best = y - QuantileRegressor(alpha=0).fit(x[:, None], y).predict(x[:, None])
    assert abs(e - np.median(e)).sum() == pytest.approx(abs(best).sum())
    return slopes


def test_two_fits_resist_a_wild_response_and_none_a_wild_regressor(show, figure, way):
    reader = show(figure, way)
    assert min(check(reader).values()) > 0.4
    reader.drag("The point", 0, 900)
    slopes = check(reader)
    assert slopes["squares"] < 0 < 0.3 < min(slopes["huber"], slopes["median"])
    reader.drag("The point", 900, 0)
    assert max(check(reader).values()) < 0
