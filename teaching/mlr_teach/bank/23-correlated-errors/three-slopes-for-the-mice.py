import numpy as np
from pandas import DataFrame, get_dummies

from mlr_teach import AnswerKey, ols, sample


def by_aitken(mice: DataFrame, ratio: float) -> float:
    X = np.vander(mice.foot.to_numpy(float), 2)
    D = get_dummies(mice["plot"]).to_numpy(float)
    XW = X.T - X.T @ D / (D.sum(axis=0) + ratio) @ D.T
    return float(np.linalg.solve(XW @ X, XW @ mice.weight.to_numpy())[0])


def slopes(mice: DataFrame, ratio: float = 20) -> dict[str, float]:
    dummies = get_dummies(mice["plot"], drop_first=True).to_numpy(float)
    return {
        "ordinary": ols(mice.weight, mice.foot).coef[1],
        "random": by_aitken(mice, ratio),
        "fixed": ols(mice.weight, mice.foot, *dummies.T).coef[1],
    }


KEY = AnswerKey(
    data={"mice": sample("grasshopper_mice")},
    answer=slopes,
    decimals=4,
    units="grams|grams per millimetres",
    mistakes={"Your ratio of variances is upside down.": lambda d: slopes(d, 1 / 20)},
)
