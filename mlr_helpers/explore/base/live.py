"""A live figure as a notebook output: its script, its data and a picture that stands in for it."""

import base64
import hashlib
import html
import io
import json
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from PIL import Image

from mlr_helpers.console import printable
from mlr_helpers.errors import InputError
from mlr_helpers.plots import use_style

BASE = Path(__file__).parent
FIGURES = BASE.parent / "figures"
LARGEST_BYTES = 50_000
DIGITS = 8
IMPORT = re.compile(r'^import [^;]* from "([^"]+)";\n', re.MULTILINE)
INDENTS_AND_COMMENTS = re.compile(r"^\s*(//.*\n|/\*(?s:.*?)\*/\n)?", re.MULTILINE)
# Only where no quotation mark follows on the line, so never within a string.
SPARE_SPACES = re.compile(r""" ?([=,(){}:?*<>|&;]) ?(?=[^"`\n]*$)""", re.MULTILINE)


@dataclass(frozen=True, repr=False)
class LiveFigure:
    """A figure that a notebook shows live. ``png`` is the picture that a PDF gets instead."""

    title: str
    html: str
    png: bytes

    def __repr__(self) -> str:
        return printable(f"<Live figure: {self.title}>")

    def _repr_html_(self) -> str:
        return self.html

    def _repr_png_(self) -> bytes:
        return self.png


def live_figure(
    name: str, data: Mapping[str, object], *, title: str, alt: str, still: Callable[[Figure], None]
) -> LiveFigure:
    """Join the script ``figures/name.js`` to its data, and to the picture that ``still`` draws."""
    options = _json({"title": title, "alt": alt, "data": data})
    css = _json(re.sub(r"(?<=[:;,{}])\s| (?={)", "", _compact(BASE / "figure.css")))
    code = _bundle(BASE / "mount.js", FIGURES / f"{name}.js")
    # The book's notebooks store the element and its first digest, and nothing that follows it.
    tag = f"mlr-live-{_digest(options)}-{_digest(code + css)}"
    png = _draw(still)
    # JupyterLab shows an untrusted notebook's HTML without its scripts, so the picture is here too.
    page = (
        f'<{tag} class="mlr-live">'
        f'<img alt="{html.escape(alt)}" src="data:image/png;base64,{_thumbnail(png)}"></{tag}>'
        f"<style>{_compact(BASE / 'themes.css')}</style>"
        f'<script type="module">\n{code}'
        f'mount("{tag}", build, {{...{options}, css: {css}}});\n</script>'
    )
    if (size := len(page.encode())) >= LARGEST_BYTES:
        raise InputError(
            f"With these data the figure takes {size:,} bytes, and the limit is "
            f"{LARGEST_BYTES:,}. Use fewer rows or columns."
        )
    return LiveFigure(title, page, png)


def _json(value: object) -> str:
    """With no "<" left in the data, a column's name cannot close the script."""
    text = json.dumps(_rounded(value), separators=(",", ":"), allow_nan=False)
    return text.replace("<", r"\u003c")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _rounded(value: object) -> object:
    """Plain values for JSON, without the last digits, which differ between machines."""
    if isinstance(value, Mapping):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, np.ndarray | pd.Series | pd.Index):
        array = np.asarray(value)
        if array.ndim == 1 and array.dtype.kind == "f" and array.any():
            # Digits are counted from the spread, so a large mean loses nothing and 1e-15 becomes 0.
            spread = max(np.ptp(array), 1e-4 * np.abs(array).max())
            return [_round(item, spread) for item in array.tolist()]
        return _rounded(list(array) if array.ndim > 1 else array.tolist())
    if isinstance(value, list | tuple):
        return [_rounded(item) for item in value]
    if isinstance(value, np.generic):
        value = value.item()
    return _round(value, abs(value)) if isinstance(value, float) and value else value


def _round(value: float, size: float) -> float:
    rounded = round(value, DIGITS - math.ceil(math.log10(size) + 1e-9))
    return int(rounded) if rounded.is_integer() and abs(rounded) < 1e15 else rounded


def _compact(path: Path) -> str:
    return INDENTS_AND_COMMENTS.sub("", path.read_text(encoding="utf-8"))


def _bundle(*entries: Path) -> str:
    """The modules and all that they import as one script, since an inline one can import none."""
    sources: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path not in sources:
            source = _compact(path)
            for imported in IMPORT.findall(source):
                add((path.parent / imported).resolve())
            sources[path] = re.sub(r"(?m)^export ", "", IMPORT.sub("", source))

    for entry in entries:
        add(entry.resolve())
    return SPARE_SPACES.sub(r"\1", "".join(sources.values()))


def _draw(still: Callable[[Figure], None]) -> bytes:
    """The picture in the book's style, whatever the reader's settings, which are left alone."""
    with matplotlib.style.context("default"):
        use_style()
        figure, file = Figure(), io.BytesIO()
        still(figure)
        figure.savefig(file, format="png", dpi=200, metadata={"Software": None})
    return file.getvalue()


def _thumbnail(png: bytes) -> str:
    picture, file = Image.open(io.BytesIO(png)).convert("RGB"), io.BytesIO()
    picture.thumbnail((660, 660), Image.Resampling.BOX)
    picture.quantize(32, Image.Quantize.FASTOCTREE).save(file, "png", optimize=True)
    return base64.b64encode(file.getvalue()).decode()
