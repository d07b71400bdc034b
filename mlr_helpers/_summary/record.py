"""What a summary holds, and how it is shown: as R prints it, to the character, or in HTML."""

import math
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

import numpy as np
import pandas as pd

from mlr_helpers._arrays import quantiles
from mlr_helpers._summary import layout, numbers
from mlr_helpers._summary.numbers import format_column

HEADER = ["Estimate", "Std. Error", "t value", "Pr(>|t|)", ""]
LEGEND = "Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1"


class FTest(NamedTuple):
    """An F statistic with its degrees of freedom and p-value."""

    value: float
    df1: int
    df2: int
    p: float


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    """The summary of a fit. It prints as R's does, and is a table in a notebook.

    ``coefficients`` has the columns "Estimate", "Std. Error", "t value" and "Pr(>|t|)".
    ``f_test`` holds the overall F test as ``value``, ``df1``, ``df2`` and ``p``.
    """

    call: str
    residuals: pd.Series
    weighted: bool
    coefficients: pd.DataFrame
    cov_type: str
    cluster_counts: tuple[int, ...]
    sigma: float
    rank: int
    df_resid: int
    n_missing: int
    r_squared: float
    adj_r_squared: float
    f_test: FTest | None

    def __repr__(self) -> str:
        (title, residuals), rows = self._residuals(), self._coefficient_rows()
        has_stars = any(row[-1] for row in rows)
        lines = ["", "Call:", self.call, "", f"{title}:"]
        lines += [residuals] if isinstance(residuals, str) else layout.named_values(residuals)
        lines += ["", self._coefficients_title()]
        if rows:
            lines += layout.aligned([["", *HEADER], *rows], has_stars)
        if has_stars:
            lines += ["---", LEGEND]
        return "\n".join([*lines, "", *self._footer(), ""])

    def _repr_html_(self) -> str:
        (title, residuals), rows = self._residuals(), self._coefficient_rows()
        parts = [f"<p><code>{escape(self.call)}</code></p>"]
        if isinstance(residuals, str):
            parts.append(f"<p>{residuals}</p>")
        else:
            names, values = zip(*residuals, strict=True)
            parts.append(layout.html_table([title, *names], [["", *values]]))
        parts.append(layout.html_table(["Coefficients", *HEADER], rows))
        notes = [self._coefficients_title().removeprefix("Coefficients:"), *self._footer()]
        if any(row[-1] for row in rows):
            notes.append(LEGEND)
        parts.append("<p>" + "<br>".join(escape(note.strip()) for note in notes if note) + "</p>")
        # These classes stop MathJax from reading a dollar sign in a name as the start of a formula.
        classes = "mlr-summary tex2jax_ignore mathjax_ignore"
        return f'<div class="{classes}">\n' + "\n".join(parts) + "\n</div>"

    def _residuals(self) -> tuple[str, list[tuple[str, str]] | str]:
        """A title, and five quantiles; or every residual, when there are few degrees of freedom."""
        title = "Weighted Residuals" if self.weighted else "Residuals"
        if self.df_resid == 0:
            return title, f"ALL {self.rank} residuals are 0: no residual degrees of freedom!"
        values = self.residuals.to_numpy()
        if self.df_resid > 5:
            names = ["Min", "1Q", "Median", "3Q", "Max"]
            values = quantiles(values, np.linspace(0, 1, 5))
            if largest := np.abs(values).max():
                values = values.round(max(0, round(5 - math.log10(largest))))
        else:
            names = list(map(str, self.residuals.index))
        return title, list(zip(names, format_column(values, 4), strict=True))

    def _coefficients_title(self) -> str:
        if self.coefficients.empty:
            return "No Coefficients"
        title = "Coefficients:"
        if aliased := self.coefficients["Estimate"].isna().sum():
            title += f" ({aliased} not defined because of singularities)"
        if counts := " and ".join(map(str, self.cluster_counts)):
            title += f" (standard errors from {counts} clusters)"
        elif self.cov_type != "classical":
            title += f" ({self.cov_type} standard errors)"
        return title

    def _coefficient_rows(self) -> list[list[str]]:
        estimate, se, t, p = self.coefficients.to_numpy(dtype=float).T
        sizes = numbers.format_estimates(np.concatenate([estimate, se]))
        t_text, p_text = format_column(t.round(3), 4), numbers.format_p_values(p)
        rows = []
        for j, name in enumerate(self.coefficients.index):
            cells = [sizes[j], sizes[len(se) + j], t_text[j], p_text[j]]
            rows.append(
                [name, *(["NA"] * 4 if np.isnan(estimate[j]) else cells), numbers.stars(p[j])]
            )
        return rows

    def _footer(self) -> list[str]:
        [sigma] = format_column([float(f"{self.sigma:.4g}")], 4)
        lines = [f"Residual standard error: {sigma} on {self.df_resid} degrees of freedom"]
        if self.n_missing:
            rows = "observation" if self.n_missing == 1 else "observations"
            lines.append(f"  ({self.n_missing} {rows} deleted due to missingness)")
        if test := self.f_test:
            r2, adjusted, f = (
                numbers.format_number(value, "5.4g")
                for value in (self.r_squared, self.adj_r_squared, test.value)
            )
            p = "< 2.2e-16" if test.p < numbers.SMALLEST_P else format_column([test.p], 4)[0]
            p = p.replace("NaN", "NA")
            kinds = {"classical": "", "cluster": "Clustered "}
            name = kinds.get(self.cov_type, f"{self.cov_type} ") + "F-statistic"
            lines.append(f"Multiple R-squared:  {r2},\tAdjusted R-squared:  {adjusted} ")
            lines.append(f"{name}: {f} on {test.df1} and {test.df2} DF,  p-value: {p}")
        return lines
