import numpy as np
import pytest
import statsmodels.api as sm

import mlr_helpers as mlr
from mlr_helpers import explore

shuttle = mlr.load_data("SpaceShuttle")
line = mlr.lm("Fail ~ Temperature", shuttle)


@pytest.fixture(scope="module")
def figure():
    return explore.reweighting(line)


def after(steps, rows):
    model = sm.GLM(rows["Fail"], sm.add_constant(rows["Temperature"]), sm.families.Binomial())
    fit = model.fit(start_params=np.zeros(2), maxiter=steps)
    return {"slope": fit.params["Temperature"], "deviance": fit.deviance}


def test_each_step_is_that_of_statsmodels(show, figure, way):
    reader = show(figure, way)
    assert reader.readout() == pytest.approx(after(1, shuttle))
    for share, note in ((0.2, "moving"), (1, "settled")):
        steps = int(reader.slide("Step", share))
        assert reader.readout() == pytest.approx(after(steps, shuttle))
        assert note in reader.note()


def test_separated_rows_never_settle(show, figure):
    reader = show(figure)
    reader.press("misclassified rows")
    steps = int(reader.slide("Step", 1))
    rows = shuttle.query("Fail == 0 or Temperature < 65")
    assert reader.readout() == pytest.approx(after(steps, rows))
    assert "moving" in reader.note()


def test_a_count_is_refused():
    with pytest.raises(mlr.InputError, match="0 or 1"):
        explore.reweighting(mlr.lm("nFailures ~ Temperature", shuttle))
