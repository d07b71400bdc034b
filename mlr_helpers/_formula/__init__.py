"""From the text of an R formula and a DataFrame to the arrays of a linear model.

`syntax` reads the text, `terms` expands it, `columns` and `variables` find the values with the help
of `functions`, `rows` reads the subset, weights and clusters, `coding` lays the values out as
columns, and `design` puts the steps together. `coefficients` reads a hypothesis. No text is ever
run as Python.
"""

from mlr_helpers._formula.columns import as_frame
from mlr_helpers._formula.design import Design
from mlr_helpers._formula.rows import PerRow

__all__ = ["Design", "PerRow", "as_frame"]
