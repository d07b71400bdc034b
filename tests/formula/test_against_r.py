"""Designs equal R's model.matrix. make_r_answers.R records the answers."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from mlr_helpers._formula import Design

HERE = Path(__file__).parent
DATA = pd.read_csv(HERE / "r_data.csv")
ANSWERS = [json.loads(line) for line in (HERE / "r_answers.jsonl").read_text().splitlines()]
NEW_ROWS = [0, 2, 4, 6, 10, 29]


def assert_digest(values, expected, plus=0):
    digest = np.sqrt(np.arange(1, len(values) + 1)) @ values + plus
    assert_allclose(digest, np.array(expected, float), rtol=1e-10, atol=1e-12)


@pytest.mark.filterwarnings("ignore::mlr_helpers.errors.RegressionWarning")
@pytest.mark.parametrize("r", ANSWERS, ids=lambda r: r["formula"])
def test_design_is_rs(r):
    design = Design(r["formula"], DATA)
    assert design.response == r["response"]
    assert list(design.columns) == r["columns"]
    assert design.has_intercept == ("" in r["terms"])
    assert list(design.terms.items()) == [
        (term, [j for j, each in enumerate(r["terms"]) if each == term])
        for term in dict.fromkeys(r["terms"])
        if term
    ]
    assert design.index.equals(DATA.index.drop(r["dropped"]))
    assert design.n_missing == len(r["dropped"])
    assert_digest(design.X, r["X"])
    assert_digest(design.y, r["y"])
    if r["offset"] is None:
        assert design.offset is None
    else:
        assert_digest(design.offset, r["offset"])
    if r["new"] is not None:
        X, offset = design.encode(DATA.iloc[NEW_ROWS])
        assert_digest(X.T, r["new"], plus=offset)
