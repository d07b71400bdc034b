from typing import Any

import numpy as np
from pandas import DataFrame
from scipy import special

from mlr_teach import AnswerKey, ols, sample


def intervals(d: DataFrame, tails: int = 6, q: int = 5) -> Any:
    acid, low, high = d.supp == "VC", d.dose < 1, d.dose > 1
    fit, df = ols(d["len"], acid & high, acid & low, acid, low, high), len(d) - 6
    return {
        "estimate": fit.coef[1],
        "planned": fit.se[1] * special.stdtrit(df, 1 - 0.05 / tails),
        "noticed": fit.se[1] * np.sqrt(q * special.fdtri(q, df, 0.95)),
    }


KEY = AnswerKey(
    data={"ToothGrowth": sample("ToothGrowth")},
    answer=intervals,
    decimals=3,
    units=["", "±", "±"],
    mistakes={
        "Each of the planned intervals has two tails.": lambda d: intervals(d, tails=3),
        "The planned interval makes no allowance for the other two.": lambda d: intervals(
            d, tails=2
        ),
        "The contrasts among six means fill fewer than six dimensions.": lambda d: intervals(
            d, q=6
        ),
    },
)
