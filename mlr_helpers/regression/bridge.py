"""The way to everything that this package leaves out."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from mlr_helpers._inputs import checks
from mlr_helpers.errors import InputError
from mlr_helpers.regression.model import Fit


def to_statsmodels(fit: Fit) -> Any:
    """The same fit as statsmodels' results, with the same design, weights and covariance.

    Aliased columns and rows of weight zero are left out, and any offset is subtracted from the
    response. Given new data, ``predict`` and ``get_prediction`` find the columns by name, apply
    the formula and add the offset, as ``fit.predict`` does. statsmodels is not installed with the
    package: ``pip install statsmodels``.

    >>> import mlr_helpers as mlr
    >>> from statsmodels.stats.stattools import durbin_watson
    >>> results = mlr.to_statsmodels(mlr.lm("dist ~ speed", mlr.load_data("cars")))
    >>> print(durbin_watson(results.resid).round(3))
    1.676
    """
    from mlr_helpers._inputs.statsmodels_models import OLS, WLS  # only now needs statsmodels

    checks.needs(fit, "statsmodels", "dummies")
    design = fit._design
    if fit.rank == 0:
        raise InputError(f"statsmodels needs a coefficient, and '{design.formula}' has none.")
    rows, kept = design.counted, ~fit._solution.aliased
    y = pd.Series(design.y_less_offset, design.index, name=design.response)[rows]
    X = fit.X.iloc[rows, kept]
    kind = OLS if design.weights is None else partial(WLS, weights=design.w[rows])
    model = kind(y, X, hasconst=design.has_intercept)
    model.source = fit

    options: dict[str, Any] = {"cov_type": fit.cov_type.replace("classical", "nonrobust")}
    if design.clusters:
        groups = np.column_stack([pd.factorize(codes[rows])[0] for codes in design.clusters])
        options["cov_kwds"] = {"groups": groups.squeeze(axis=1) if groups.shape[1] == 1 else groups}
    results = model.fit(method="qr", use_t=True, **options)

    ours = fit.se[kept]
    if fit.cov_type in ("HC2", "HC3") and ours.isna().all():
        raise InputError(f"{fit.cov_type} is undefined where a row has leverage 1. Use HC1.")
    if not checks.is_perfect(fit) and (abs(results.bse.to_numpy() - ours) > 1e-5 * ours).any():
        raise InputError("statsmodels loses too many digits here. Centre or rescale the columns.")
    return results
