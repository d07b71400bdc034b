"""Settings shared by the tests and the doctests."""

import gc

import matplotlib
import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

gc.set_threshold(50_000)  # the collector would spend a tenth of the time on objects that stay
matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")
