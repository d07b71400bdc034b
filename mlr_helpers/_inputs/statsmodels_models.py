"""statsmodels' OLS and WLS, made to predict from a table by the names of its columns.

Fitted to a matrix, they would multiply the table's columns by the coefficients in order.
"""

from typing import Any

import numpy as np
import pandas as pd
from statsmodels.base import elastic_net
from statsmodels.regression import linear_model

from mlr_helpers._inputs.arrays import labelled
from mlr_helpers._inputs.checks import Model
from mlr_helpers._inputs.new_rows import rows_to_predict


def _as_table(fit: Model, exog: Any) -> Any:
    """Anything whose values have names, as a DataFrame; and bare numbers as they are."""
    if hasattr(exog, "to_frame") and not isinstance(exog, pd.Series | pd.Index):  # from polars
        exog = exog.to_frame() if exog.name else exog.to_numpy()
    if isinstance(exog, pd.Series) and exog.name in fit._design.learnt.kinds:
        return exog.to_frame()
    if isinstance(exog, pd.Series):
        return exog.to_frame().T.infer_objects()
    if isinstance(exog, dict):
        return pd.DataFrame(exog, index=None if any(map(np.ndim, exog.values())) else [0])
    return (
        pd.DataFrame(exog) if isinstance(exog, np.ndarray) and exog.dtype.names else labelled(exog)
    )


def _rows_and_offset(fit: Model, exog: Any) -> tuple[Any, Any]:
    """The rows of X for a table, which holds either the data's columns or those of X."""
    if not isinstance(exog := _as_table(fit, exog), pd.DataFrame):
        return exog, 0.0
    kept = ~fit._solution.aliased
    names = fit._design.names[kept]
    if not names.isin(fit._design.learnt.kinds).all() and names.isin(exog.columns).all():
        return exog[names], 0.0
    X, offset, index = rows_to_predict(fit, exog)
    return pd.DataFrame(X[:, kept], index, names), offset


class _ResultsByName:
    model: Any

    def predict(self, exog: Any = None, *args: Any, **options: Any) -> Any:
        X, offset = _rows_and_offset(self.model.source, exog)
        return super().predict(X, *args, **options) + offset  # type: ignore[misc]


class Results(_ResultsByName, linear_model.RegressionResults):  # type: ignore[misc]
    def get_prediction(self, exog: Any = None, *args: Any, **options: Any) -> Any:
        X, offset = _rows_and_offset(self.model.source, exog)
        prediction = super().get_prediction(X, *args, **options)
        prediction.predicted += offset
        return prediction


class OLSResults(Results, linear_model.OLSResults):  # type: ignore[misc]
    pass


class RegularizedResults(_ResultsByName, elastic_net.RegularizedResults):  # type: ignore[misc]
    pass


_BY_NAME = {each.__bases__[1]: each for each in (Results, OLSResults, RegularizedResults)}


def _by_name(results: Any) -> Any:
    unwrapped = getattr(results, "_results", results)
    unwrapped.__class__ = _BY_NAME.get(type(unwrapped), type(unwrapped))
    return results


class _ModelByName:
    source: Model

    def fit(self, *args: Any, **options: Any) -> Any:
        return _by_name(super().fit(*args, **options))  # type: ignore[misc]

    def fit_regularized(self, *args: Any, **options: Any) -> Any:
        return _by_name(super().fit_regularized(*args, **options))  # type: ignore[misc]

    def predict(self, params: Any, exog: Any = None) -> Any:
        X, offset = _rows_and_offset(self.source, exog)
        return super().predict(params, X) + offset  # type: ignore[misc]


class OLS(_ModelByName, linear_model.OLS):  # type: ignore[misc]
    pass


class WLS(_ModelByName, linear_model.WLS):  # type: ignore[misc]
    pass
