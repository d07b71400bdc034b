from typing import Any

import numpy as np
from pandas import DataFrame
from scipy import optimize, special, stats

from mlr_teach import AnswerKey, ols, sample


def known(mice: DataFrame) -> tuple[Any, Any]:
    """Whether each mouse is male, and its weight, where both are known."""
    sex, weight = mice.sex, mice.weight.to_numpy()
    rows = sex.notna().to_numpy() & ~np.isnan(weight)
    return 1.0 * (sex == "M").to_numpy()[rows], weight[rows]


def curve(mice: DataFrame) -> tuple[Any, Any]:
    """The log odds of each mouse, and their slope in points per gram."""
    male, weight = known(mice)
    X, y = np.vander(weight - weight.mean(), 2), male
    b = optimize.fsolve(lambda b: X.T @ (y - special.expit(X @ b)), [0, 0])
    return X @ b, 100 * b[0]


def effects(mice: DataFrame) -> dict[str, float]:
    log_odds, slope = curve(mice)
    return {
        "average": slope * stats.logistic.pdf(log_odds).mean(),
        "at the mean": slope * stats.logistic.pdf(log_odds.mean()),
    }


def line_is_nearer_the_average(mice: DataFrame) -> bool:
    average, at_the_mean = effects(mice).values()
    slope = 100 * ols(*known(mice)).coef[1]
    return bool(average < at_the_mean and slope < (average + at_the_mean) / 2)


KEY = AnswerKey(
    data={"mice": sample("pocket_mice")},
    answer=effects,
    decimals=2,
    units="percentage points per grams|points per grams|% per grams|percentage points|points|%",
    mistakes={
        "Those are probabilities per gram. Give percentage points.": lambda d: {
            name: value / 100 for name, value in effects(d).items()
        },
        "The coefficient is on the scale of log odds, not of probability.": lambda d: (
            effects(d) | {"average": curve(d)[1]}
        ),
    },
    sound=line_is_nearer_the_average,
)
