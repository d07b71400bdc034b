"""The subject of the course. Start with `model`; `mlr_helpers/__init__.py` maps the rest.

Each statistic is written as its chapter defines it. A line that begins `checks.` only refuses a
bad input. The book's β̂ is written b. A fit's `_design` holds X, y and their names, and its
`_solution` holds what the solver found: b = (X'X)⁻¹X'y, the residuals e, the leverages h, and
V = (X'X)⁻¹, as `xtx_inverse`. Chapter 12 opens the solver, as `core`.
"""

from mlr_helpers import _solver as core

__all__ = ["core"]
