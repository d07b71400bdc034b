import numpy as np
from pandas import DataFrame

from mlr_teach import AnswerKey, ols, sample


def errors(airport: DataFrame, *, left_out: bool = True) -> dict[str, float]:
    """The large model is twelve separate regressions."""
    month, wind, wind_lga = airport[["month", "wind", "wind_lga"]].dropna().to_numpy().T

    def of(rows: np.ndarray) -> list[float]:
        fit = ols(wind[rows], wind_lga[rows])
        hat = np.diag(fit.X @ np.linalg.pinv(fit.X))
        return list(fit.resid / (1 - hat) if left_out else fit.resid)

    monthly = [error for each in np.unique(month) for error in of(month == each)]
    both = {"small": of(np.arange(len(month))), "large": monthly}
    return {name: np.sqrt(np.mean(np.square(each))) for name, each in both.items()}


KEY = AnswerKey(
    data={"airport": sample("airport")},
    answer=errors,
    decimals=3,
    mistakes={
        "Those are the training errors. Each row must be predicted without itself.": lambda d: (
            errors(d, left_out=False)
        )
    },
    sound=lambda d: errors(d)["large"] > errors(d)["small"],
)
