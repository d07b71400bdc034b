"""anova, linear_hypothesis, vif and the decompositions: what they accept and what they refuse."""

import numpy as np
import pandas as pd
import pytest

import mlr_helpers as mlr

SWISS = mlr.load_data("swiss").set_axis(list("yabcde"), axis=1)
GAPS = SWISS.assign(b=SWISS.b.mask(SWISS.b > 30))


def lm(formula, data=SWISS, **options):
    return mlr.lm(formula, data, **options)


FIT, ALIASED = lm("y ~ a + b"), lm("y ~ a + b + I(2 * b)")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mlr.anova(lm("y ~ a", GAPS), lm("y ~ a + b", GAPS)), r"\(47 rows and 44\)"),
        (lambda: mlr.anova(lm("y ~ a", SWISS[1:]), lm("y ~ .", SWISS[:-1])), "different rows"),
        (lambda: mlr.anova(lm("log(y) ~ a"), FIT), "different responses"),
        (lambda: mlr.anova(lm("y ~ a", weights="c"), FIT), "different weights"),
        (lambda: mlr.anova(lm("y ~ c"), FIT), "not nested"),
        (lambda: mlr.anova(lm("y ~ a", SWISS.assign(a=SWISS.c)), FIT), "not nested"),
        (lambda: mlr.anova(lm("y ~ a + offset(c)"), FIT), "not nested"),
        (lambda: mlr.anova(lm("y ~ a", cov_type="HC3")), "Use linear_hypothesis"),
        (lambda: mlr.anova(FIT, "y ~ a"), "Expected a fit, not a str"),
        (lambda: mlr.influence(FIT.summary()), "Expected a fit, not a Summary"),
        (lambda: mlr.linear_hypothesis(FIT, "q = 0"), "'q'"),
        (lambda: mlr.linear_hypothesis(FIT, ["a = 0", "2 * a = 1"]), "repeats or contradicts"),
        (lambda: mlr.linear_hypothesis(FIT, np.eye(3)[[0, 1, 2, 1]]), "repeats or contradicts"),
        (lambda: mlr.linear_hypothesis(FIT, [0, 0, 0]), "is empty"),
        (lambda: mlr.linear_hypothesis(FIT, []), r"hypothesis has shape \(1, 0\)"),
        (lambda: mlr.linear_hypothesis(FIT, [0, 1]), "has 2 columns; it needs 3"),
        (
            lambda: mlr.linear_hypothesis(FIT, [0, 1, 0], rhs=[1, 2]),
            "rhs has 2 entries; it needs 1",
        ),
        (lambda: mlr.linear_hypothesis(FIT, "a", rhs=1), "rhs goes with a matrix"),
        (lambda: mlr.linear_hypothesis(ALIASED, "b = 0"), r"not estimable.*I\(2 \* b\)"),
        (lambda: mlr.vif(lm("y ~ 0 + a + b")), "needs an intercept"),
        (lambda: mlr.vif(ALIASED), r"I\(2 \* b\) is aliased"),
        (lambda: mlr.frisch_waugh(FIT, "A"), "No term 'A'. Did you mean 'a'"),
        (lambda: mlr.frisch_waugh(FIT, 1), "No term 1"),
        (lambda: mlr.frisch_waugh(FIT, []), "No term was named. Choose from a, b"),
        (lambda: mlr.frisch_waugh(ALIASED, "b"), "leave nothing of 'b'"),
        (lambda: mlr.omitted_variable_bias(FIT, omit=["c"]), "No term 'c'"),
        (lambda: mlr.omitted_variable_bias(ALIASED, omit="a"), "not unique"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(mlr.InputError, match=message):
        call()


def test_a_matrix_of_restrictions_equals_its_equations():
    pd.testing.assert_frame_equal(
        mlr.linear_hypothesis(FIT, [[0, 1, -1], [1, 0, 0]], rhs=[0, 90]),
        mlr.linear_hypothesis(FIT, ["a = b", "(Intercept) = 90"]),
    )


def test_an_estimable_combination_of_aliased_coefficients_can_be_tested():
    pd.testing.assert_frame_equal(
        mlr.linear_hypothesis(ALIASED, [0, 0, 1, 2]), mlr.linear_hypothesis(FIT, "b = 0")
    )


def test_the_short_model_keeps_the_rows_of_the_long_one():
    short = mlr.omitted_variable_bias(lm("y ~ a + b", GAPS), omit="b")["short"]
    np.testing.assert_allclose(short, lm("y ~ a", GAPS.dropna()).coef)


def test_a_term_can_be_named_without_its_backticks():
    fit = lm("y ~ `a a` + b", SWISS.rename(columns={"a": "a a"}))
    assert mlr.frisch_waugh(fit, "a a").coef == pytest.approx(FIT.coef["a"])


@pytest.mark.parametrize(
    ("ask", "cov_type"),
    [
        (lambda fit: mlr.anova(fit, type=3), None),
        (lambda fit: mlr.anova(fit, type=2), "HC1"),
        (mlr.vif, None),
    ],
)
def test_an_empty_cell_is_named_with_advice_that_works(ask, cov_type):
    teeth = mlr.load_data("ToothGrowth").query("supp == 'OJ' or dose != 1")
    fit = lm("len ~ supp * factor(dose)", teeth, cov_type=cov_type)
    advice = r"No row has supp:factor\(dose\) = VC:1,.*type=2.*drop the term supp:factor\(dose\)"
    with pytest.raises(mlr.InputError, match=advice):
        ask(fit)
    assert mlr.anova(mlr.update(fit, cov_type=None), type=2)["Df"].tolist() == [1, 2, 1, 45]
    assert len(ask(mlr.update(fit, ". ~ . - supp:factor(dose)"))) >= 2


def test_a_cell_that_has_only_zero_weights_is_not_said_to_have_no_rows():
    teeth = mlr.load_data("ToothGrowth")
    fit = lm("len ~ supp * factor(dose)", teeth, weights="supp == 'OJ' | dose == 0.5")
    with pytest.raises(mlr.InputError, match=r"are aliased\. No row of positive weight has"):
        mlr.anova(fit, type=3)
