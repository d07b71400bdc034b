"""Least squares for the keys: quick, and independent of the `lm` that solutions use."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Fitted(NamedTuple):
    """A fit as plain arrays, with the intercept first."""

    X: NDArray[np.float64]
    coef: NDArray[np.float64]
    resid: NDArray[np.float64]

    @property
    def rss(self) -> float:
        return float(self.resid @ self.resid)

    @property
    def vcov(self) -> NDArray[np.float64]:
        n, p = self.X.shape
        inverse = np.linalg.pinv(self.X)
        return np.asarray(self.rss / (n - p) * inverse @ inverse.T)

    @property
    def se(self) -> NDArray[np.float64]:
        return np.sqrt(np.diag(self.vcov))


def ols(y: Any, *columns: Any, intercept: bool = True) -> Fitted:
    """The regression of `y` on the columns, which must be complete and of full rank.

    >>> ols([1, 3, 5], [0, 1, 2]).coef.round(6).tolist()
    [1.0, 2.0]
    """
    # numpy takes a while to find the array inside a Series.
    response, *arrays = (np.asarray(getattr(each, "values", each), float) for each in (y, *columns))
    ones = [np.ones(len(response))] if intercept else []
    X = np.column_stack([*ones, *arrays])
    # Columns of one length keep the rank from depending on their units.
    lengths = np.linalg.norm(X, axis=0)
    coef, _, rank, _ = np.linalg.lstsq(X / np.where(lengths, lengths, 1), response)
    if rank < X.shape[1]:
        raise np.linalg.LinAlgError("The columns are linearly dependent.")
    return Fitted(X, coef / lengths, response - X @ (coef / lengths))
