from typing import Any

import numpy as np
from pandas import DataFrame

from mlr_teach import AnswerKey, by_hand


def margins(report: DataFrame) -> tuple[Any, Any]:
    """The margins of error for the fitted mean and for one new error."""
    return (report.upr.item() - report.lwr.item()) / 2, 2 * report.s.item()


def new_margins(report: DataFrame, *, fitted: Any = (1, 1), new: Any = (1, 2)) -> dict[str, Any]:
    """The two margins are divided by `fitted` and `new`, and combined by Pythagoras."""
    of_mean, of_error = margins(report)
    one, four = np.hypot(of_mean / np.array(fitted), of_error / np.array(new))
    return {"one": one, "four": four}


KEY = AnswerKey(
    data={
        "report": by_hand({"lwr": [44], "upr": [56], "s": [4]}, vary={"lwr": 3, "upr": 3, "s": 2})
    },
    answer=new_margins,
    decimals=2,
    units="±",
    mistakes={
        "You added the margins. For independent errors it is the variances that add.": (
            lambda d: margins(d)[0] + margins(d)[1] / np.array([1, 2])
        ),
        "The four predictions share one fitted mean, whose error does not average out.": (
            lambda d: new_margins(d, fitted=(1, 2))
        ),
        "You allowed for the new errors only. The fitted mean is uncertain too.": (
            lambda d: margins(d)[1] / np.array([1, 2])
        ),
        "Those are whole widths. Give the distance from the centre to one end.": (
            lambda d: new_margins(d, fitted=(0.5, 0.5), new=(0.5, 1))
        ),
        "Averaging four errors divides their variance by 4. You divided it by 16.": (
            lambda d: new_margins(d, new=(1, 4))
        ),
    },
)
