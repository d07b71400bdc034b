from typing import Any

import numpy as np
from pandas import DataFrame
from scipy import sparse

from mlr_teach import AnswerKey, jitter, ols


def ordinary(highs: DataFrame) -> Any:
    t = highs.day / 365.25
    return ols(highs.new_york, t, np.sin(2 * np.pi * t), np.cos(2 * np.pi * t))


def autocorrelation(highs: DataFrame, lag: int) -> float:
    e = np.asarray(ordinary(highs).resid)
    return float(e[lag:] @ e[:-lag] / (e @ e))


def by_aitken(highs: DataFrame) -> dict[str, float]:
    X, y, r = ordinary(highs).X, highs.new_york.to_numpy(), autocorrelation(highs, 1)
    n, p = X.shape
    # The inverse of an AR(1) covariance matrix has only three diagonals.
    middle, beside = np.r_[1, np.full_like(y[2:], 1 + r**2), 1], np.full_like(y[1:], -r)
    W = sparse.diags([beside, middle, beside], [-1, 0, 1])
    V = np.linalg.inv(X.T @ (W @ X))
    b = V @ X.T @ (W @ y)
    e = y - X @ b
    return {"r": r, "slope": b[1], "se": np.sqrt(e @ (W @ e) / (n - p) * V[1, 1])}


KEY = AnswerKey(
    data={"highs": jitter("daily_highs", "new_york")},
    answer=by_aitken,
    decimals=5,
    units=["", "degrees per year", "degrees per year"],
    mistakes={
        "That slope and standard error come from the ordinary fit.": lambda d: (
            by_aitken(d) | {"slope": ordinary(d).coef[1], "se": ordinary(d).se[1]}
        ),
    },
    sound=lambda d: autocorrelation(d, 10) > 0.06 and autocorrelation(d, 1) < 0.6,
)
