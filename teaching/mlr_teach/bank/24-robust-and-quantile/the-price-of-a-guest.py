import numpy as np
from pandas import DataFrame
from scipy import optimize

from mlr_teach import AnswerKey, ols, sample


def huber(hotel: DataFrame, threshold: float = 15) -> dict[str, float]:
    start, y = ols(hotel.price, hotel.guests), hotel.price.to_numpy()
    X = start.X
    b = optimize.root(lambda b: X.T @ np.clip(y - X @ b, -threshold, threshold), start.coef).x
    return {"slope": b[1], "ratio": (X @ b).sum() / y.sum()}


KEY = AnswerKey(
    data={"hotel": sample("hotel")},
    answer=huber,
    decimals=3,
    units=["euros|euros per guest|per guest euros", "proportion"],
    mistakes={"Those are the figures for least squares.": lambda d: huber(d, 1e6)},
    sound=lambda d: huber(d)["ratio"] < 0.99,
)
