import numpy as np
from pandas import DataFrame

from mlr_teach import AnswerKey, by_hand


def worth(villages: DataFrame, effect: float) -> dict[str, float]:
    return {"design effect": effect, "effective size": villages.households.sum() / effect}


def from_correlations(villages: DataFrame) -> dict[str, float]:
    village = np.repeat(np.arange(5), villages.households.astype(int))
    correlations = np.equal.outer(village, village) / 10
    np.fill_diagonal(correlations, 1)
    return worth(villages, correlations.sum() / len(village))


KEY = AnswerKey(
    data={"villages": by_hand({"households": [6, 9, 12, 21, 52]}, vary={"households": 4})},
    answer=from_correlations,
    decimals=2,
    units=["", "households"],
    mistakes={
        "The plain mean size serves only when the groups are equal.": lambda d: worth(
            d, 1 + (d.households.mean() - 1) / 10
        ),
    },
)
