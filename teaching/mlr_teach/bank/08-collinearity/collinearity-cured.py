from typing import Any

import numpy as np
from pandas import DataFrame

from mlr_teach import AnswerKey, ols, sample


def weight_row(mtcars: DataFrame, *others: Any) -> list[Any]:
    fit = ols(mtcars.mpg, mtcars.wt, *others)
    return [fit.coef[1], fit.se[1]]


def engine_follows_weight(mtcars: DataFrame) -> dict[str, Any]:
    """The analyst's coefficient, as a combination of those in the original fit."""
    fit = ols(mtcars.mpg, mtcars.wt, mtcars.disp)
    c = np.array([0, 1, ols(mtcars.disp, mtcars.wt).coef[1]])
    return {"coefficient": c @ fit.coef, "se": np.sqrt(c @ fit.vcov @ c)}


KEY = AnswerKey(
    data={"mtcars": sample("mtcars")},
    answer=engine_follows_weight,
    decimals=3,
    units="mpg|mpg per thousand pounds|mpg per 1000 pounds",
    mistakes={
        "Those come from his first fit. Replace disp by its residuals on wt.": (
            lambda d: weight_row(d, d.disp)
        ),
        "The coefficient is right, but his fit keeps the new column, which changes s.": (
            weight_row
        ),
    },
)
