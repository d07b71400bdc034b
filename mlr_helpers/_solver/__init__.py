"""Least squares on bare arrays: how the numbers are got fast, and to every digit.

The statistics use `least_squares`, `submodels` and `distributions`. Chapter 12 reads the rest.
"""

from mlr_helpers._solver.covariance import Covariance
from mlr_helpers._solver.least_squares import Solution, solve, solve_absorbing

__all__ = ["Covariance", "Solution", "solve", "solve_absorbing"]
