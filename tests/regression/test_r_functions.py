"""Each function on each awkward fit: R's answer, as make_r_functions.R stored it, or a refusal."""

import json
from dataclasses import astuple
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import mlr_helpers as mlr

LINES = Path(__file__).with_name("r_functions.jsonl").read_text(encoding="utf-8").splitlines()
DATA = pd.DataFrame(json.loads(LINES[0]))
CASES = [json.loads(line) for line in LINES[1:]]

pytestmark = pytest.mark.filterwarnings("error")


def counted(fit, table):
    return table if fit._design.weights is None else table[fit._design.weights > 0]


def predict_new(fit):
    new = DATA.loc[counted(fit, fit.y).index[:3]]
    return fit.predict(new, interval="prediction", se_fit=True, weights="2 * x")


def update(fit):
    change = "log(.) ~ . + I(o^2)" + (
        " - x" if "x" in fit._design.inputs(fit._design.expanded.predictors) else ""
    )
    fit = mlr.update(fit, change)
    return pd.DataFrame({"coef": fit.coef, "se": fit.se}).dropna()


def box_cox(fit):
    found = mlr.box_cox(fit)
    return found.power, found.lwr, found.upr, found.profile[-1], found.profile[0.5]


DELTA = "exp(-z) / sqrt(x) + log(x)^2 * x^z"
QUESTIONS = {
    "coefficients": lambda fit: fit.summary().coefficients.join(fit.confint()).dropna(),
    "predict": lambda fit: counted(fit, fit.predict(interval="prediction", se_fit=True)),
    "predict_new": predict_new,
    "type_2": lambda fit: mlr.anova(fit, type=2),
    "type_3": lambda fit: mlr.anova(fit, type=3),
    "influence": lambda fit: counted(fit, mlr.influence(fit)[["dffits", "covratio"]]),
    "dfbetas": lambda fit: counted(fit, mlr.dfbetas(fit)),
    "breusch_pagan": lambda fit: astuple(mlr.breusch_pagan(fit)),
    "white": lambda fit: astuple(mlr.breusch_pagan(fit, "~ x * u + I(x^2)")),
    "delta": lambda fit: astuple(mlr.delta_method(fit, DELTA, level=0.9)),
    "tukey": lambda fit: mlr.tukey_hsd(
        fit, "block:factor(dose)" if "block" in fit._design.terms else "g", level=0.9
    ),
    "update": update,
    "step": mlr.step,
    "step_up": lambda fit: mlr.step(fit, scope="~ . + x * u * o", k=1),
    "step_forward": lambda fit: mlr.step(fit, scope="~ . + x * u * o", direction="forward", k=0.5),
    "box_cox": box_cox,
}
# R's qtukey is good to four decimals, and a flat maximum is found to half the digits.
TOLERANCES = {"tukey": 1e-4, "box_cox": 1e-6}


def refusal(question, fit):
    """The words in which the package declines a question that R answers, if it should."""
    design = fit._design
    if question in ("breusch_pagan", "white", "tukey") and design.weights is not None:
        return "without weights"
    if question == "breusch_pagan" and design.formula.startswith("y ~ 0 + x"):
        return "no intercept"
    if question == "tukey" and fit.cov_type != "classical":
        return "equal variance"
    if question == "tukey" and len(design.terms) > 1 and "block" not in design.terms:
        return "differ in"
    if question == "box_cox" and not design.has_intercept:
        return "needs an intercept"
    if question == "box_cox" and design.offset is not None:
        return "offset"
    return None


def each_question():
    for case in CASES:
        for question, want in case["answers"].items():
            name = f"{question}: {' '.join(case['fit'].values())}"
            yield pytest.param(case["fit"], question, want, id=name)


@pytest.mark.parametrize(("arguments", "question", "want"), list(each_question()))
def test_against_r(arguments, question, want):
    fit = mlr.lm(data=DATA, **arguments)
    if words := refusal(question, fit):
        with pytest.raises(mlr.InputError, match=words):
            QUESTIONS[question](fit)
        return
    got = QUESTIONS[question](fit)
    if isinstance(got, mlr.Fit):
        assert list(got._design.terms) == want["terms"]
        assert got.rss == pytest.approx(want["rss"], rel=1e-9)
        assert (got.cov_type, got.nobs, got._design.cluster_counts) == (
            fit.cov_type,
            fit.nobs,
            fit._design.cluster_counts,
        )
        return
    values = np.array(got, dtype=float)
    if "rows" not in want and values.ndim == 2:
        values = np.vstack([values[:2], np.sqrt(np.arange(1, len(values) + 1)) @ values])
    elif "rows" in want and not question.startswith(("predict", "influence", "dfbetas")):
        rows = [row.replace("contr.helmert", "contr.sum") for row in got.index]
        assert rows == [row.replace("contr.helmert", "contr.sum") for row in want["rows"]]
    tolerance = TOLERANCES.get(question, 1e-9)
    want = np.array(want["values"], dtype=float)
    assert_allclose(values, want, rtol=10 * tolerance, atol=tolerance, strict=True)


@pytest.mark.parametrize("question", QUESTIONS)
def test_r_answered_each_question_for_many_fits(question):
    assert sum(question in case["answers"] for case in CASES) >= 10


def unanswered(*questions):
    """The fits for which R has no answer to each of these questions."""
    return [
        pytest.param(case["fit"], question, id=f"{question}: {' '.join(case['fit'].values())}")
        for case in CASES
        for question in questions
        if question not in case["answers"]
    ]


PREDICTIONS, SEARCHES = ["predict", "predict_new"], ["step_up", "step_forward"]
REFUSALS = {
    "delta": "No coefficient 'z'",
    "tukey": "No factor 'g'|without weights|equal variance|differ in",
    "type_2": "not unique",
    "type_3": "not unique",
    "breusch_pagan": "needs a regressor",
}


@pytest.mark.parametrize(
    ("arguments", "question"),
    unanswered(*(each for each in QUESTIONS if each not in PREDICTIONS + SEARCHES)),
)
def test_what_has_no_answer_is_refused_with_the_reason(arguments, question):
    with pytest.raises(mlr.InputError, match=REFUSALS[question]):
        QUESTIONS[question](mlr.lm(data=DATA, **arguments))


@pytest.mark.parametrize(("arguments", "question"), unanswered(*PREDICTIONS))
def test_robust_predictions_follow_from_the_covariance(arguments, question):
    fit = mlr.lm(data=DATA, **arguments)
    got, kept = QUESTIONS[question](fit), ~fit.aliased
    X, rows = fit.X.loc[got.index, kept], DATA.loc[got.index]
    w = 2 * rows["x"] if question == "predict_new" else rows.get(arguments.get("weights"), 1)
    variance = np.diag(X @ fit.vcov.loc[kept, kept] @ X.T)
    margin = stats.t.ppf(0.975, fit.df_test) * np.sqrt(variance + fit.sigma**2 / w)
    mean = fit.fitted[got.index]
    assert_allclose(got.T, [mean, mean - margin, mean + margin, np.sqrt(variance)], rtol=1e-9)


@pytest.mark.parametrize(("arguments", "question"), unanswered(*SEARCHES))
def test_a_search_that_r_misjudges_ends_where_no_addition_helps(arguments, question):
    fit = mlr.lm(data=DATA, **arguments)
    chosen, k = QUESTIONS[question](fit), 1 if question == "step_up" else 0.5

    def criterion(model):
        return model.nobs * np.log(model.rss) + k * model.rank

    assert criterion(chosen) < criterion(fit)
    for term in "xuo":
        assert criterion(chosen) <= criterion(mlr.update(chosen, f"~ . + {term}")) + 1e-7


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case["fit"].values()))
def test_statsmodels_gets_the_same_fit(case):
    fit = mlr.lm(data=DATA, **case["fit"])
    theirs, table = mlr.to_statsmodels(fit), fit.summary().coefficients.dropna()
    assert list(theirs.params.index) == list(table.index)
    got = np.column_stack([theirs.params, theirs.bse, theirs.tvalues, theirs.pvalues])
    assert_allclose(got, table, rtol=1e-8)
    assert_allclose(theirs.conf_int(), fit.confint().dropna(), rtol=1e-8)
    assert_allclose([theirs.nobs, theirs.rsquared], [fit.nobs, fit.r_squared], atol=1e-12)


@pytest.mark.filterwarnings("ignore")
def test_a_fit_that_statsmodels_would_get_wrong_is_not_handed_over():
    with pytest.raises(mlr.InputError, match="loses too many digits"):
        mlr.to_statsmodels(mlr.lm("y ~ I(x * 1e-18) + z", DATA, cov_type="HC3"))
