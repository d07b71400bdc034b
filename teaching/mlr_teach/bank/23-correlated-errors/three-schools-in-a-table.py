import numpy as np
from pandas import DataFrame

from mlr_teach import AnswerKey, by_hand


def by_ridge(schools: DataFrame, penalty: float = 300 / 25) -> dict[str, float]:
    Z = np.column_stack([np.ones(3), np.eye(3)])
    weighted = Z.T * schools.pupils.to_numpy()
    overall, *effects = np.linalg.solve(
        weighted @ Z + penalty * np.diag([0, 1, 1, 1]), weighted @ schools.score.to_numpy()
    )
    return {"overall": overall} | dict(zip("ABC", overall + np.array(effects), strict=True))


KEY = AnswerKey(
    data={
        "schools": by_hand(
            {"school": ["A", "B", "C"], "pupils": [3, 48, 12], "score": [78, 72, 52]},
            vary={"score": 3},
        )
    },
    answer=by_ridge,
    decimals=2,
    units="points|marks",
    mistakes={
        "Your ratio of variances is upside down.": lambda d: by_ridge(d, 25 / 300),
        "The penalty is a ratio of variances, not of standard deviations.": lambda d: by_ridge(
            d, (300 / 25) ** 0.5
        ),
    },
    sound=lambda d: d.score.iloc[0] > d.score.iloc[1] and by_ridge(d)["B"] > by_ridge(d)["A"],
)
