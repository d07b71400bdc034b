import random

import numpy as np
import pandas as pd
import pytest

from mlr_helpers.data.cells import number, numbers


@pytest.mark.parametrize("decimal", ".,")
def test_any_cell_reads_alike_alone_and_in_a_column(decimal):
    rng, pieces = random.Random(0), ["1", "25", "26", "000", *"0,,..  '-+($€%)e−", "inf"]
    cells = ["".join(rng.choices(pieces, k=rng.randint(1, 7))).strip() for _ in range(20_000)]
    cells += ["1,25,26.000", "1,23,456"]
    alone = np.array([number(cell, decimal) for cell in cells])
    assert np.isfinite(alone).sum() > 1000
    np.testing.assert_array_equal(numbers(pd.Series(cells), decimal), alone)
