"""`lm`, and everything that is read off one fit."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from mlr_helpers._arrays import Array
from mlr_helpers._formula import Design, PerRow
from mlr_helpers._inputs import arguments, checks
from mlr_helpers._inputs.new_rows import rows_to_predict, weights_to_predict
from mlr_helpers._solver import Covariance, solve_absorbing
from mlr_helpers._solver.distributions import f_p_value, ratio, t_multiplier, t_p_value
from mlr_helpers._summary import FTest, Summary, table
from mlr_helpers.regression import covariance


def lm(
    formula: str,
    data: pd.DataFrame,
    *,
    subset: PerRow = None,
    weights: PerRow = None,
    cov_type: str | None = None,
    cluster: PerRow = None,
    absorb: str | list[str] | None = None,
) -> "Fit":
    """Fit a linear model by least squares.

    The coefficients b minimise Σ wᵢ(yᵢ − xᵢ'b)² over the rows with no missing value, so that
    b = (X'X)⁻¹X'y, or (X'WX)⁻¹X'Wy with weights. A factor's baseline is its first level;
    ``relevel(g, ref = "b")`` in the formula chooses another.
    ``subset`` and ``weights`` are arrays, or text such as "dist < 20" and "1/dist^2".

    Standard errors are classical unless you ask for robust ones. ``cov_type``, from "HC0" to
    "HC3", allows unequal variances. ``cluster`` names a column, or a list of two, and allows any
    correlation among the rows that share a value of either. In R: ``lm``, with
    ``sandwich::vcovHC`` or ``vcovCL``.

    ``absorb`` names one or two columns to adjust for as factors, however many levels they have.
    The fit is that with their dummies, but has no intercept or coefficients for them.
    In R: ``fixest::feols(y ~ x | firm + year)``.

    >>> import mlr_helpers as mlr
    >>> fit = mlr.lm("Fertility ~ Agriculture + Education", mlr.load_data("swiss"))
    >>> fit.coef.round(3)
    (Intercept)    84.080
    Agriculture    -0.066
    Education      -0.963
    dtype: float64
    """
    design = Design(formula, data, subset=subset, weights=weights, cluster=cluster, absorb=absorb)
    return fit_design(design, cov_type)


def fit_design(design: Design, cov_type: str | None) -> "Fit":
    """Solve for the coefficients, once the formula has been turned into arrays."""
    cov_type = arguments.settled_cov_type(cov_type, design)
    factors = list(design.absorbed.values())
    with np.errstate(all="ignore"):  # an overflow is reported by the check that follows
        solution = solve_absorbing(design.X, design.y_less_offset, design.weights, factors)
    checks.columns(design, solution)
    return Fit(design, solution, cov_type)


class Fit(checks.Model):
    """A fitted linear model, as `lm` returns it. It keeps a copy of the data, for `update`."""

    def __repr__(self) -> str:
        return f"{self._design.call}\n\n{self.coef.to_string(na_rep='NA')}"

    @property
    def X(self) -> pd.DataFrame:
        """The design matrix, on the rows that were used. In R: ``model.matrix(fit)``."""
        return pd.DataFrame(self._design.X, self._design.index, self._design.names, copy=True)

    @property
    def y(self) -> pd.Series:
        """The response, on the rows that were used."""
        return pd.Series(self._design.y, self._design.index, name=self._design.response, copy=True)

    @property
    def coef(self) -> pd.Series:
        """The estimates, NaN where aliased. In R: ``coef(fit)``."""
        b = np.where(self._solution.aliased, np.nan, self._solution.coef)
        return pd.Series(b, self._design.names, copy=False)

    @property
    def aliased(self) -> pd.Series:
        """True for each column that is a linear combination of the columns before it."""
        return self.coef.isna()

    @property
    def vcov(self) -> pd.DataFrame:
        """The estimates' covariance matrix, by default s²(X'X)⁻¹. In R: ``vcov(fit)``."""
        return pd.DataFrame(self._vcov.matrix(), self._design.names, self._design.names, copy=False)

    @cached_property
    def _vcov(self) -> Covariance:
        """`vcov`, in a form that also gives the standard errors and Wald statistic of any Cb."""
        if self.cov_type == "classical":
            return covariance.classical(self._solution, self.sigma)
        if self.cov_type == "cluster":
            return covariance.clustered(self._solution, self._design.clusters)
        inflation = covariance.hc_inflation(self._solution, self.cov_type)
        checks.warn_of_full_leverage(self, inflation)
        return covariance.robust(self._solution, inflation)

    @property
    def se(self) -> pd.Series:
        """The standard errors: square roots of the diagonal of `vcov`, by default s√vⱼⱼ."""
        return pd.Series(self._vcov.se(), self._design.names, copy=False)

    @property
    def resid(self) -> pd.Series:
        """The residuals y − Xb, unweighted. In R: ``resid(fit)``."""
        resid = pd.Series(self._solution.resid, self._design.index, copy=True)
        if self.nobs < len(resid):
            # A row of weight zero is a prediction, which the other rows may not determine.
            return resid.mask((self._design.w == 0) & self.predict().isna().to_numpy())
        return resid

    @property
    def fitted(self) -> pd.Series:
        """The fitted values Xb, with any offset. In R: ``fitted(fit)``."""
        return pd.Series(self._design.y - self.resid.to_numpy(), self._design.index, copy=False)

    @property
    def nobs(self) -> int:
        """The number of rows used, n; rows of weight zero do not count."""
        return self._solution.nobs

    @property
    def rank(self) -> int:
        """The number of coefficients that are not aliased, p, counting any that are absorbed."""
        return self._solution.rank

    @property
    def df_resid(self) -> int:
        """The residual degrees of freedom, n − rank."""
        return self.nobs - self.rank

    @property
    def df_test(self) -> int:
        """The degrees of freedom of tests and intervals: `df_resid`, or the fewest clusters − 1."""
        counts = self._design.cluster_counts
        return min(counts) - 1 if counts else self.df_resid

    @property
    def rss(self) -> float:
        """The residual sum of squares, Σ wᵢeᵢ². In R: ``deviance(fit)``."""
        return self._solution.rss

    @property
    def sigma(self) -> float:
        """The residual standard error, s = √(RSS / df_resid). In R: ``sigma(fit)``."""
        return float(np.sqrt(self.rss / self.df_resid)) if self.df_resid else np.nan

    @property
    def r_squared(self) -> float:
        """R² = ESS / TSS. The squares are about the mean, or about zero with no intercept."""
        if self.rank == self._has_constant:
            return 0.0
        ess = self._slope_squares
        if dummies := self._solution.dummies:
            ess += dummies.explained_squares(self._design.y_less_offset)
        return float(ratio(ess, ess + self.rss))

    @property
    def adj_r_squared(self) -> float:
        """1 − (RSS / (n − p)) / (TSS / (n − 1)), with n for n − 1 if there is no intercept."""
        df_total = self.nobs - self._has_constant
        return 1 - float(ratio((1 - self.r_squared) * df_total, self.df_resid))

    @property
    def loglik(self) -> float:
        """The largest value of the normal log-likelihood. In R: ``logLik(fit)``."""
        n, w = self.nobs, self._design.w[self._design.counted]
        return float(np.log(w).sum() + n * (np.log(ratio(n, 2 * np.pi * self.rss)) - 1)) / 2

    @property
    def aic(self) -> float:
        """Akaike's criterion, counting σ as a parameter. In R: ``AIC(fit)``."""
        return -2 * self.loglik + 2 * (self.rank + 1)

    @property
    def bic(self) -> float:
        """Schwarz's criterion, counting σ as a parameter. In R: ``BIC(fit)``."""
        return -2 * self.loglik + float(np.log(self.nobs)) * (self.rank + 1)

    def confint(self, *, level: float = 0.95) -> pd.DataFrame:
        """Confidence intervals for the coefficients, b ± t·se. In R: ``confint(fit)``.

        >>> import mlr_helpers as mlr
        >>> mlr.lm("dist ~ speed", mlr.load_data("cars")).confint().round(2)
                       lwr   upr
        (Intercept) -31.17 -3.99
        speed         3.10  4.77
        """
        arguments.level(level)
        b, margin = self._solution.coef, t_multiplier(level, self.df_test) * self._vcov.se()
        return table({"lwr": b - margin, "upr": b + margin}, self._design.names)

    def predict(
        self,
        newdata: pd.DataFrame | None = None,
        *,
        interval: str | None = None,
        level: float = 0.95,
        se_fit: bool = False,
        weights: PerRow = None,
    ) -> Any:
        """Predict x'b at each row of ``newdata``, or of the fit. In R: ``predict(fit, newdata)``.

        A "confidence" interval is for the mean response at x. A "prediction" interval is for one
        new response, and adds s²/w to the variance, where w comes from ``weights``. ``se_fit`` adds
        the standard error of x'b. A row that has a missing value, or whose prediction depends on
        which aliased column was dropped, gets NaN.

        >>> import mlr_helpers as mlr
        >>> fit = mlr.lm("dist ~ speed", mlr.load_data("cars"))
        >>> fit.predict(pd.DataFrame({"speed": [20]}), interval="prediction").round(1)
            fit   lwr   upr
        0  61.1  29.6  92.5
        """
        arguments.choice("interval", interval, (None, "confidence", "prediction"))
        arguments.level(level)
        X, offset, index = rows_to_predict(self, newdata)
        fit = X @ self._solution.coef + offset
        if interval is None and not se_fit:
            return pd.Series(fit, index, copy=False)

        checks.needs(self, "The standard error of a prediction", "dummies")
        columns = {"fit": fit}
        # Chapter 5: with classical errors, se is s√h₀ for h₀ = x₀'Vx₀.
        spread = se = np.where(np.isnan(fit), np.nan, self._vcov.se(X))
        if interval == "prediction":
            w = weights_to_predict(self._design, newdata, weights)
            spread = np.hypot(se, ratio(self.sigma, np.sqrt(w)))  # √(se² + s²/w), or s√(1 + h₀)
        if interval:
            margin = t_multiplier(level, self.df_test) * spread
            columns |= {"lwr": fit - margin, "upr": fit + margin}
        if se_fit:
            columns["se"] = se
        return table(columns, index)

    def summary(self) -> Summary:
        """The coefficient table and fit statistics, laid out as by R's ``summary(fit)``.

        >>> import mlr_helpers as mlr
        >>> mlr.lm("dist ~ speed", mlr.load_data("cars")).summary().coefficients.round(3)
                     Estimate  Std. Error  t value  Pr(>|t|)
        (Intercept)   -17.579       6.758   -2.601     0.012
        speed           3.932       0.416    9.464     0.000
        """
        checks.warn_if_perfect(self)
        b, se = self.coef.to_numpy(), self._vcov.se()
        t = ratio(b, se)
        p = t_p_value(t, self.df_test)
        columns = {"Estimate": b, "Std. Error": se, "t value": t, "Pr(>|t|)": p}
        return Summary(
            call=self._design.call,
            residuals=pd.Series(self.weighted_resid, self._design.index, copy=False),
            weighted=self._design.weights is not None and bool(np.ptp(self._design.weights)),
            coefficients=table(columns, self._design.names),
            cov_type=self.cov_type,
            cluster_counts=self._design.cluster_counts,
            sigma=self.sigma,
            rank=self.rank,
            df_resid=self.df_resid,
            n_missing=self._design.n_missing,
            r_squared=self.r_squared,
            adj_r_squared=self.adj_r_squared,
            f_test=self._overall_f_test(),
        )

    @property
    def weighted_resid(self) -> Array:
        """√wᵢ·eᵢ, as an array: the residuals on the scale where they are squared and summed."""
        return self._solution.weighted_resid.copy()

    @property
    def _has_constant(self) -> bool:
        return self._design.has_intercept or bool(self._design.absorbed)

    @property
    def _slope_squares(self) -> float:
        """The drop in RSS when all the columns but the intercept are added."""
        return float(self._solution.sequential_squares[int(self._design.has_intercept) :].sum())

    def _overall_f_test(self) -> FTest | None:
        """Chapter 5: F = (ESS / q) / s² tests that all q coefficients but the intercept are 0."""
        slopes = np.flatnonzero(~self._solution.aliased)[int(self._design.has_intercept) :].tolist()
        q = len(slopes)
        if q == 0:
            return None
        if self.cov_type == "classical":
            F = float(ratio(self._slope_squares / q, self.sigma**2))
        else:
            F = self._vcov.wald_of_zero(self._solution.coef, slopes, []) / q
        return FTest(F, q, self.df_test, float(f_p_value(F, q, self.df_test)))
