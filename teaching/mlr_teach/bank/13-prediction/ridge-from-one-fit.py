from typing import Any

import numpy as np
from pandas import DataFrame

from mlr_teach import AnswerKey, sample


def root_mean_square(values: Any) -> Any:
    return np.sqrt(np.mean(np.square(values)))


def ridge_errors(mtcars: DataFrame, *, ddof: int = 0, intercept: bool = True) -> dict[str, Any]:
    """With `intercept` false, the leverages in the shortcut lack the intercept's 1/n."""
    X, y = mtcars.drop(columns="mpg").to_numpy(), mtcars.mpg.to_numpy()
    U, d, _ = np.linalg.svd((X - X.mean(axis=0)) / X.std(axis=0, ddof=ddof), full_matrices=False)
    kept = d**2 / (d**2 + 10)
    shortcut = (y - y.mean() - U @ (kept * (U.T @ y))) / (1 - intercept / len(y) - U**2 @ kept)
    refitted = []
    for i in range(len(y)):
        rest, responses = np.delete(X, i, 0), np.delete(y, i)
        C, penalty = rest - rest.mean(axis=0), np.diag(10 * rest.var(axis=0, ddof=ddof))
        slopes = np.linalg.solve(C.T @ C + penalty, C.T @ responses)
        refitted.append(y[i] - responses.mean() - (X[i] - rest.mean(axis=0)) @ slopes)
    return {"shortcut": root_mean_square(shortcut), "refitted": root_mean_square(refitted)}


KEY = AnswerKey(
    data={"mtcars": sample("mtcars")},
    answer=ridge_errors,
    decimals=4,
    units="mpg",
    mistakes={
        "Your L leaves out the intercept, which adds 1/n to every entry.": lambda d: ridge_errors(
            d, intercept=False
        ),
        "Your refits keep the full data's scales. Standardise without the row.": lambda d: (
            [ridge_errors(d)["shortcut"]] * 2
        ),
        "Your standard deviations divide by one less than the number of rows.": lambda d: (
            ridge_errors(d, ddof=1)
        ),
    },
)
