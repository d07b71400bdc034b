"""The layout of a table of models: as text, HTML, LaTeX and CSV. Names stay text in each."""

import csv
import html
import io
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

Destination = str | os.PathLike[str] | None

_FORMATS = {"Rows": ",", "R²": ".3f", "Adjusted R²": ".3f", "AIC": ".1f"}
_LATEX = {sign: f"\\{sign}" for sign in "#$%&_{}"} | {"²": "$^2$", "[": "{[}", "*": "{*}"}
_LATEX |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "\n": " "}


@dataclass(frozen=True, repr=False)
class Comparison:
    """What `compare` returns. Each ``to_`` method returns text, and saves it if given a path."""

    models: list[str]
    coefficients: dict[str, dict[str, tuple[float, float]]]  # estimate and error, by term and model
    statistics: dict[str, list[str | float]]  # with an entry for each model
    decimals: int | None

    def __repr__(self) -> str:
        header, top, foot = self._cells()
        widths = [max(map(len, column)) for column in zip(header, *top, *foot, strict=True)]

        def line(cells: list[str]) -> str:
            padded = [cells[0].ljust(widths[0]), *map(str.rjust, cells[1:], widths[1:])]
            return "  ".join(padded).rstrip()

        rule = "-" * (sum(widths) + 2 * len(widths) - 2)
        return "\n".join([*map(line, [header, *top]), rule, *map(line, foot)])

    def _repr_html_(self) -> str:
        return self.to_html()

    def to_html(self, path: Destination = None) -> str:
        """An HTML table, which a word processor can open or paste."""

        def row(cells: list[str], tag: str) -> str:
            name, *others = (
                html.escape(cell).encode("ascii", "xmlcharrefreplace").decode() for cell in cells
            )
            rest = "".join(f'<{tag} style="text-align: right">{cell}</{tag}>' for cell in others)
            return f'<tr><td style="text-align: left">{name}</td>{rest}</tr>'

        header, *parts = self._cells()
        lines = [
            '<table class="dataframe tex2jax_ignore mathjax_ignore">',
            f"<thead>{row(header, 'th')}</thead>",
        ]
        for part in parts:
            lines += [
                '<tbody style="border-top: 1px solid">',
                *(row(each, "td") for each in part),
                "</tbody>",
            ]
        return _saved("\n".join([*lines, "</table>\n"]), path)

    def to_latex(self, path: Destination = None) -> str:
        """A ``tabular``, which needs no package."""

        def row(cells: list[str]) -> str:
            escaped = (cell.translate(str.maketrans(_LATEX)) for cell in cells)
            return " & ".join(re.sub(r"^-(?=[\d.]+$)", "$-$", cell) for cell in escaped) + r" \\"

        header, top, foot = self._cells()
        lines = [rf"\begin{{tabular}}{{l{'r' * len(self.models)}}}"]
        for part in ([header], top, foot):
            lines += [r"\hline", *map(row, part)]
        return _saved("\n".join([*lines, r"\hline", "\\end{tabular}\n"]), path)

    def to_csv(self, path: Destination = None) -> str:
        """The numbers unrounded. Errors get rows of their own, as a spreadsheet reads (1) as −1."""
        rows: list[list[object]] = [["term", "statistic", *self.models]]
        for term, by_model in self.coefficients.items():
            pairs = np.array([by_model.get(model, (np.nan, np.nan)) for model in self.models])
            for name, values in zip(("estimate", "se"), pairs.T, strict=True):
                rows.append([term, name, *("" if np.isnan(value) else value for value in values)])
        rows += (["", name, *values] for name, values in self.statistics.items())
        csv.writer(text := io.StringIO(), lineterminator="\n").writerows(
            [inert(str(cell)) for cell in cells] for cells in rows
        )
        return _saved(text.getvalue(), path, "utf-8-sig")  # Excel misreads R² without the mark

    def _cells(self) -> tuple[list[str], list[list[str]], list[list[str]]]:
        """The header, the coefficients and the statistics, as they are shown."""
        top = []
        for term, by_model in self.coefficients.items():
            places = _decimals(by_model.values()) if self.decimals is None else self.decimals
            estimates, errors = [term], [""]
            for model in self.models:
                b, se = by_model.get(model, (np.nan, np.nan))
                absent = "NA" if model in by_model else ""
                estimates.append(absent if np.isnan(b) else f"{b:z.{places}f}")
                errors.append("" if np.isnan(se) else f"({se:.{places}f})")
            top += [estimates, errors]
        foot = [
            [name, *(v if isinstance(v, str) else format(v, _FORMATS[name]) for v in values)]
            for name, values in self.statistics.items()
        ]
        return ["", *self.models], top, foot


def inert(cell: str) -> str:
    """The cell, in a form that no spreadsheet takes for a formula."""
    is_number = re.fullmatch(r"[+-]?[\d.,]*(e[+-]\d+)?", cell)
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@")) and not is_number else cell


def _decimals(pairs: Iterable[tuple[float, float]]) -> int:
    """Enough for two digits of the smallest error, unless that is only rounding error."""
    b, se = np.transpose(list(pairs))
    size = np.fmax.reduce([np.fmin.reduce(se), *(1e-5 * abs(b)), 0.0])  # these pass over NaN
    return max(1 - int(np.floor(np.log10(size))), 0) if size else 2


def _saved(text: str, path: Destination, encoding: str = "utf-8") -> str:
    if path is not None:
        Path(path).write_text(text, encoding=encoding)
    return text
