import numpy as np
import pandas as pd
import pytest

import mlr_helpers as mlr
from mlr_helpers import explore
from mlr_helpers.explore.figures.unbalance import _sums_of_squares

means = mlr.load_data("ToothGrowth").groupby(["supp", "dose"])["len"].mean().unstack()


@pytest.fixture(scope="module")
def figure():
    return explore.unbalance(means)


def rows_with_these_means(moved):
    counts = [10 - moved, 10, 10 + moved, 10 + moved, 10, 10 - moved]
    cell = np.repeat(range(6), counts)
    noise = pd.Series(np.sin(np.arange(60)))
    y = means.to_numpy().ravel()[cell] + noise - noise.groupby(cell).transform("mean")
    return pd.DataFrame({"y": y, "a": 1 - cell // 3, "b": pd.Categorical(cell % 3)})


def test_the_gaps_and_sums_are_those_of_the_package(show, figure, way):
    reader = show(figure, way)
    for share in (0, 0.5, 0.8):
        moved = reader.slide("moved", share)
        data = rows_with_these_means(moved)
        gaps = [mlr.lm(formula, data).coef["a"] for formula in ("y ~ a", "y ~ a + b")]
        assert reader.readout() == pytest.approx({"I": gaps[0], "II": gaps[1], "III": 3.7})
        fit = mlr.lm("y ~ factor(a) * b", data)
        sums = [mlr.anova(fit, type=k).loc["factor(a)", "Sum Sq"] for k in (1, 2, 3)]
        assert _sums_of_squares(means.to_numpy(), moved) == pytest.approx(sums)
        drawn = reader.page.locator("svg text", has_text="Type I").all_text_contents()
        assert [float(text.split(": ")[1]) for text in drawn] == pytest.approx(sums, abs=0.051)


def test_without_interaction_only_type_one_is_misled(show, figure):
    reader = show(figure)
    reader.slide("Interaction", 0)
    reader.slide("moved", 0)
    gaps = reader.readout()
    assert gaps["I"] < 0
    assert [gaps["II"], gaps["III"]] == pytest.approx([3.7, 3.7])


@pytest.mark.parametrize(
    "bad", [means.T, means.to_numpy(), means * np.nan, means.map(lambda _: "x")]
)
def test_bad_tables(bad):
    with pytest.raises(mlr.InputError, match="mean"):
        explore.unbalance(bad)
