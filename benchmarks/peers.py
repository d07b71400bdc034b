"""How a user of statsmodels gets what it has no single call for."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import optimize, special, stats


def residualised(theirs: Any, columns: list[str]) -> Any:
    """The regression of the response and of these columns on all the others."""
    X = pd.DataFrame(theirs.model.exog, columns=theirs.model.exog_names)
    others = X.drop(columns=columns).to_numpy()
    both = np.column_stack([theirs.model.endog, X[columns]])
    return both - others @ np.linalg.lstsq(others, both)[0]


def frisch_waugh(theirs: Any, columns: list[str]) -> Any:
    both = residualised(theirs, columns)
    return sm.OLS(both[:, 0], both[:, 1:]).fit().params


def influence(theirs: Any) -> Any:
    found = theirs.get_influence()
    return found.hat_matrix_diag, found.resid_studentized_internal, found.cooks_distance


def influence_table(theirs: Any) -> Any:
    """With s from the other rows by its formula, since statsmodels' own refits for every row."""
    h, r, (cooks, _) = influence(theirs)
    df, p = theirs.df_resid, len(theirs.params)
    t = r * np.sqrt((df - 1) / (df - r**2))
    columns = {"h": h, "r": r, "t": t, "cooks": cooks, "dffits": t * np.sqrt(h / (1 - h))}
    return pd.DataFrame(columns | {"covratio": (r / t) ** (2 * p) / (1 - h)}, theirs.resid.index)


def dfbetas(theirs: Any) -> Any:
    """By the updating formula, for the same reason."""
    h, e = theirs.get_influence().hat_matrix_diag, theirs.resid.to_numpy()
    s_without = np.sqrt((theirs.ssr - e**2 / (1 - h)) / (theirs.df_resid - 1))
    change = theirs.model.pinv_wexog.T * (e / (1 - h) / s_without)[:, None]
    se = np.sqrt(np.diag(theirs.normalized_cov_params))
    return pd.DataFrame(change / se, theirs.resid.index, theirs.params.index, copy=False)


def box_cox(theirs: Any) -> Any:
    """The best power, its interval and the profile at 41 powers, reusing the pseudoinverse."""
    X, inverse, y = theirs.model.exog, theirs.model.pinv_wexog, theirs.model.endog
    y = y / stats.gmean(y)

    def deviance(power: float) -> float:
        z = special.boxcox(y, power)
        return float(len(y) * np.log(np.sum((z - X @ (inverse @ z)) ** 2)))

    best = optimize.minimize_scalar(deviance, bounds=(-20, 20), options={"xatol": 1e-9})
    cut = best.fun + stats.chi2.ppf(0.95, 1)
    ends = [optimize.brentq(lambda power: deviance(power) - cut, best.x, end) for end in (-20, 20)]
    return best.x, ends, pd.Series(map(deviance, np.linspace(-2, 2, 41)))


def backward_step(theirs: Any) -> Any:
    """Backward elimination by AIC on the fit's own matrix, which saves reading a formula again."""
    X, y, best = theirs.model.exog, theirs.model.endog, theirs
    _, *terms = theirs.model.data.model_spec.term_name_slices.values()

    def without(term: slice) -> Any:
        return sm.OLS(
            y, np.hstack([X[:, :1], *(X[:, each] for each in terms if each != term)])
        ).fit()

    while terms:
        term, smaller = min(((term, without(term)) for term in terms), key=lambda move: move[1].aic)
        if smaller.aic >= best.aic:
            break
        best = smaller
        terms.remove(term)
    return best


def diagnostics(theirs: Any) -> None:
    """Four panels with no smooth and no labelled points."""
    leverage, r, _ = influence(theirs)
    _, ((a, b), (c, d)) = plt.subplots(2, 2, figsize=(6.4, 5.6), layout="constrained")
    a.scatter(theirs.fittedvalues, theirs.resid)
    sm.qqplot(r, ax=b)
    c.scatter(theirs.fittedvalues, np.sqrt(abs(r)))
    d.scatter(leverage, r)
