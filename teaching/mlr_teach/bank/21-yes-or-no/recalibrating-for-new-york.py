import numpy as np
from pandas import DataFrame
from scipy.special import expit

from mlr_teach import AnswerKey, sample


def new_york(rain: DataFrame) -> DataFrame:
    days = rain[rain.city == "New York"]
    return days.assign(forecast=expit(0.76 + 1.16 * days.wet - 0.2 * days.swing))


def repaired(rain: DataFrame) -> dict[str, float]:
    days = new_york(rain)
    (spread, shared), (_, variance) = np.cov(days.forecast, days.tomorrow, bias=True)
    return {"slope": shared / spread, "Brier": variance - shared**2 / spread}


KEY = AnswerKey(
    data={"rain": sample("rain", by="city")},
    answer=repaired,
    decimals=4,
    mistakes={
        "That is the score before the repair.": lambda d: (
            repaired(d) | {"Brier": np.mean((new_york(d).tomorrow - new_york(d).forecast) ** 2)}
        ),
        "The Brier score divides by the number of days.": lambda d: (
            repaired(d) | {"Brier": repaired(d)["Brier"] / (1 - 2 / len(new_york(d)))}
        ),
    },
    sound=lambda d: 0 < repaired(d)["slope"] < 0.8,
)
