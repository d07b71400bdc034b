import numpy as np
from pandas import DataFrame

from mlr_teach import AnswerKey, sample


def slope(engel: DataFrame, tau: float) -> float:
    """For each slope the best intercept is a quantile, and what is left is convex in the slope."""
    x, y = engel.income.to_numpy(), engel.foodexp.to_numpy()
    place = int(np.quantile(np.arange(len(x)), tau, method="inverted_cdf"))

    def loss(b: float) -> float:
        e = y - b * x
        e = e - np.sort(e)[place]
        return float(np.maximum(tau * e, (tau - 1) * e).sum())

    low, high = 0.0, 1.0
    while high - low > 1e-10:
        left, right = (2 * low + high) / 3, (low + 2 * high) / 3
        low, high = (low, right) if loss(left) < loss(right) else (left, high)
    return low


KEY = AnswerKey(
    data={"engel": sample("engel")},
    answer=lambda d: {"lower": slope(d, 0.1), "upper": slope(d, 0.9)},
    decimals=3,
    mistakes={
        "You have swapped the costs of the two signs.": lambda d: [slope(d, 0.9), slope(d, 0.1)]
    },
)
