"""The summary of a fit: a record of numbers, and its layout as text and as a table."""

from mlr_helpers._summary.comparison import Comparison, inert
from mlr_helpers._summary.record import FTest, Summary
from mlr_helpers._summary.tables import models_table, table

__all__ = ["Comparison", "FTest", "Summary", "inert", "models_table", "table"]
