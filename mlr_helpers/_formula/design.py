"""The frozen arrays of a linear model, and how its terms and columns relate."""

import copy
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from mlr_helpers._arrays import Array, Mask, Positions, label_index
from mlr_helpers._formula import coding, rows
from mlr_helpers._formula.columns import Columns, Factor, Value, is_missing, numbers
from mlr_helpers._formula.functions import FUNCTIONS
from mlr_helpers._formula.limits import check_size
from mlr_helpers._formula.rows import PerRow
from mlr_helpers._formula.syntax import Name, names_in, offering_backticks, parse_formula
from mlr_helpers._formula.terms import Terms, updated_formula
from mlr_helpers._formula.variables import Evaluator, Learnt
from mlr_helpers.errors import InputError, unknown_name

_NEW_LEVEL = "a level new to the fit"


class Design:
    """The design of `formula` on the complete rows of `data`: R's `model.matrix`.

    Its arrays are read-only, and `y` still includes the offset. Rows marked as `dropped` are left
    out too, and `contrasts`, if given, codes every factor.

    >>> data = pd.DataFrame({"y": [3, 5, 4, 8], "x": [1, 2, None, 4], "g": ["a", "b", "a", "a"]})
    >>> design = Design("y ~ I(x^2) + g", data)
    >>> design.columns, design.n_missing
    (('(Intercept)', 'I(x^2)', 'gb'), 1)
    >>> design.X
    array([[ 1.,  1.,  0.],
           [ 1.,  4.,  1.],
           [ 1., 16.,  0.]])
    """

    def __init__(
        self,
        formula: str,
        data: pd.DataFrame | Columns,
        *,
        dropped: Mask | None = None,
        contrasts: str | None = None,
        **per_row: PerRow,
    ) -> None:
        self.formula = _as_text(formula)
        self.source = source = data if isinstance(data, Columns) else Columns(data, "data")
        if len(source.index) == 0:
            raise InputError(
                "data is empty: it has no rows. Check the file or filter that made it."
            )
        self.per_row = rows.snapshot(source, **per_row)  # subset, weights, cluster and absorb
        absorb = self.per_row.get("absorb", [])
        with offering_backticks(formula, source.labels):
            response, right_side = parse_formula(self.formula)
            others = [name for name in source.labels if name not in absorb]
            self.expanded = Terms(response, right_side, others)
        self.response = response.name if isinstance(response, Name) else response.text
        self.has_intercept = self.expanded.has_intercept and not absorb
        check_size(len(source.index), self.has_intercept + len(self.expanded.products))

        self.learnt = Learnt(frozenset(source.labels))
        values, used = self._read_rows(dropped)

        self._read_clusters()
        # Each row's level of each absorbed factor.
        codes = {name: pd.factorize(source[name].iloc[used])[0] for name in absorb}
        self.absorbed = dict(sorted(codes.items(), key=lambda each: -each[1].max()))  # larger first

        self.factors = coding.factors_used(self.expanded, values, used)
        self.levels = {text: factor.levels for text, factor in self.factors.items()}
        self.parts, self.terms = coding.lay_out(
            self.expanded, values, self.levels, len(self.y), contrasts, bool(absorb)
        )
        self.variables = {term: self.expanded.products[term] for term in self.terms}
        self.columns = tuple(map(coding.column_name, self.parts))
        self.X = coding.matrix(self.parts, values, self.factors, used, self.index)
        self.X.flags.writeable = False

    def _read_rows(self, dropped: Mask | None) -> tuple[dict[str, Value], coding.Rows]:
        """Keep the rows' labels, response and weights. Return every variable, and the rows used."""
        source, terms, given = self.source, self.expanded, self.per_row
        outside, undecided = rows.read_subset(given.get("subset"), source)
        left_out = outside if dropped is None else outside | dropped
        weights, no_weight = None, np.zeros(len(outside), bool)
        if "weights" in given:
            weights = rows.read_weights(given["weights"], source, left_out | undecided)
            no_weight = np.isnan(weights)
        no_level = source.missing(given.get("absorb", []))

        # As in R, a variable that is subtracted (`. - id`) drops the rows in which it is missing.
        needed = {terms.response, *terms.predictors}
        subtracted = {
            text: node.name
            for text, node in terms.variables.items()
            if text not in needed and isinstance(node, Name)
        }
        nodes = [node for text, node in terms.variables.items() if text not in subtracted]
        with offering_backticks(self.formula, source.labels):
            skipped = left_out | no_level | source.missing(subtracted.values())
            unknown = undecided | no_weight
            evaluator = Evaluator(FUNCTIONS, nodes, source, self.learnt, skipped | unknown)
            values, missing = evaluator.values()
            y = numbers(values[terms.response], f"The response {terms.response}")
        complete = ~(skipped | missing)
        for name in ("subset", "weights"):
            rows.refuse_unlabelled(name, given.get(name), source.index, complete)
        self.used: Mask = complete & ~unknown
        if not self.used.any():
            raise _no_rows(values, {"the weights": no_weight, "absorb": no_level}, ~outside)

        used: coding.Rows = slice(None) if self.used.all() else np.flatnonzero(self.used)
        self.index: pd.Index = source.index if isinstance(used, slice) else source.index[used]
        self.n_missing = int(np.count_nonzero(~(self.used | outside)))
        self.y = _frozen(y[used])
        self.offset = _frozen(self._offset(values)[used]) if terms.offsets else None
        self.weights = None if weights is None else _frozen(weights[used])
        if not self.counted.any():
            raise InputError(
                "The weights are zero in every row used. At least one must be positive."
            )
        return values, used

    def _read_clusters(self) -> None:
        """Keep each row's cluster, in each way of clustering."""
        self.clusters = rows.read_clusters(self.per_row.get("cluster", []), self.source, self.used)
        self.cluster_counts = tuple(rows.count_clusters(g, self.weights) for g in self.clusters)

    def _offset(self, values: dict[str, Value]) -> Array:
        return np.asarray(sum(numbers(values[text], text) for text in self.expanded.offsets))

    def updated(
        self,
        change: str | None,
        data: pd.DataFrame | None = None,
        contrasts: str | None = None,
        **per_row: PerRow,
    ) -> "Design":
        """The design after a `change` such as ". ~ . - x", with any other arguments replaced.

        No row comes back that was left out, unless the data or the subset is new.
        """
        dropped = ~self.used if data is None and "subset" not in per_row else None
        source = self.source if data is None else Columns(data, "data")
        formula, per_row = self.formula, self.per_row | per_row
        if change is not None:
            with offering_backticks(_as_text(change), source.labels):
                formula = updated_formula(self.expanded, change)
        return Design(formula, source, dropped=dropped, contrasts=contrasts, **per_row)

    def with_cluster(self, cluster: PerRow) -> "Design":
        """The same arrays, with the rows in other clusters or in none."""
        design = copy.copy(self)
        design.per_row = rows.snapshot(self.source, **self.per_row | {"cluster": cluster})
        design._read_clusters()
        return design

    @property
    def y_less_offset(self) -> Array:
        """The part of the response that the coefficients are to explain."""
        return self.y if self.offset is None else self.y - self.offset

    @property
    def counted(self) -> Mask:
        """Which rows have a say in the fit: those of positive weight."""
        return np.ones(len(self.y), bool) if self.weights is None else self.weights > 0

    @property
    def w(self) -> Array:
        """The weights, which are all 1 if none were given."""
        return np.broadcast_to(1.0, self.y.shape) if self.weights is None else self.weights

    @property
    def names(self) -> pd.Index:
        """The columns of X, as labels for a Series."""
        return label_index(self.columns)

    @property
    def call(self) -> str:
        """How the fit introduces itself."""
        weighted = "" if self.weights is None else ", weighted"
        subset = ", on a subset" if "subset" in self.per_row else ""
        absorbed = " and ".join(self.per_row.get("absorb", []))
        absorbing = f", absorbing {absorbed}" if absorbed else ""
        return f"lm({self.formula}){absorbing}{weighted}{subset}"

    def inputs(self, variables: Iterable[str]) -> list[str]:
        """The columns of the data that these variables are computed from."""
        names = (name for text in variables for name in names_in(self.expanded.variables[text]))
        return [name for name in dict.fromkeys(names) if name in self.learnt.names]

    def positions(self, names: str | Sequence[str]) -> list[int]:
        """The columns of X that belong to the named terms or coefficients."""
        known = {name: [j] for j, name in enumerate(self.columns)} | self.terms
        known = {name.strip("`"): columns for name, columns in known.items()} | known
        is_list = isinstance(names, Iterable) and not isinstance(names, str)
        chosen = []
        for name in names if is_list else [names]:
            if not isinstance(name, str) or name not in known:
                raise unknown_name("term", name, known)
            chosen += known[name]
        if not chosen:
            raise InputError(f"No term was named. Choose from {', '.join(self.terms)}.")
        return list(dict.fromkeys(chosen))

    def containing(self, term: str) -> list[str]:
        """The other terms that hold all the variables of `term`, as a:b does those of a."""
        own = set(self.variables[term])
        larger = (other for other, each in self.variables.items() if len(each) > len(own))
        return [other for other in larger if own.issubset(self.variables[other])]

    def cells(self, factors: Iterable[str]) -> Factor:
        """Each row's combination of the levels of `factors`. With none, all rows share one."""
        codes, labels = np.zeros(len(self.y), np.intp), [""]
        for text in factors:
            codes += len(labels) * self.factors[text].codes
            labels = [f"{label}:{level}" for level in self.levels[text] for label in labels]
        return Factor(codes, tuple(label[1:] for label in labels))

    def encode(
        self, newdata: pd.DataFrame, parts: list[coding.Parts] | None = None
    ) -> tuple[Array, Array]:
        """X, or other products of its `parts`, and the offset, for `newdata`.

        The levels and constants are the fit's. A row with a missing value is NaN throughout X.
        """
        columns = Columns(newdata, "newdata")
        nodes, none = self.expanded.predictors.values(), np.zeros(len(columns.index), bool)
        values, missing = Evaluator(FUNCTIONS, nodes, columns, self.learnt, none).values()
        factors = {
            text: value.with_known_levels(self.levels[text], f"{text} has {_NEW_LEVEL}.", ~missing)
            for text, value in values.items()
            if isinstance(value, Factor) and text in self.levels
        }
        X = coding.matrix(parts or self.parts, values, factors, slice(None), columns.index)
        X[missing] = np.nan
        return X, np.zeros(len(X)) + self._offset(values)

    def absorbed_codes(self, name: str, newdata: pd.DataFrame) -> Positions:
        """An absorbed factor's level in each row of `newdata`, or -1 where it is missing."""
        column, levels = Columns(newdata, "newdata")[name], self.source[name][self.used].unique()
        codes: Positions = pd.Index(np.asarray(levels)).get_indexer(pd.Index(np.asarray(column)))
        if new := column[column.notna() & (codes < 0)].tolist():
            raise InputError(f"{name} has {_NEW_LEVEL}, {new[0]!r}. Drop its rows.")
        return codes


def _as_text(formula: object) -> str:
    if not isinstance(formula, str):
        raise InputError(f"formula must be text, such as 'y ~ x', not {type(formula).__name__}.")
    return formula.strip()


def _frozen(values: Array) -> Array:
    values = values.copy()
    values.flags.writeable = False
    return values


def _no_rows(values: dict[str, Value], gaps: dict[str, Mask], chosen: Mask) -> InputError:
    gaps = {text: is_missing(value) for text, value in values.items()} | gaps
    counts = {text: int(missing[chosen].sum()) for text, missing in gaps.items()}
    worst = max(counts, key=counts.__getitem__)
    cause = f"{counts[worst]:,} in {worst}" if counts[worst] else "all in a subtracted column"
    return InputError(
        f"No rows are left: each of the {chosen.sum():,} has a missing value ({cause}). "
        "Fill in the values, or drop that column from the data."
    )
