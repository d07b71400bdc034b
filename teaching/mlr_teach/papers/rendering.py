"""The templates of quizzes and papers, and what they share."""

import re
from itertools import product

import jinja2
import numpy as np
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

from mlr_helpers.exercises import Form, Key
from mlr_helpers.exercises.form import Value
from mlr_teach.exercises import plain


def _maths(tex: str, options: dict[str, bool]) -> str:
    return (r"\[{}\]" if options["display_mode"] else r"\({}\)").format(escape(tex))


MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
MARKDOWN.use(dollarmath_plugin, renderer=_maths, allow_space=False, allow_digits=False)


def field_names(form: Form) -> list[str]:
    """A name for each number of an answer, in reading order.

    >>> field_names(Form([2, 2], [[], ["a", "b"]])), field_names(Form([2], [[]]))
    (['row 1, a', 'row 1, b', 'row 2, a', 'row 2, b'], ['number 1', 'number 2'])
    """
    if not form.shape:
        return ["Answer"]
    words = ["number"] if len(form.shape) == 1 else ["row", "column"]
    axes = [
        labels or [f"{word} {place + 1}" for place in range(length)]
        for word, length, labels in zip(words, form.shape, form.labels, strict=True)
    ]
    return [", ".join(names) for names in product(*axes)]


def shown(value: Value, key: Key) -> str:
    """An answer as a marker reads it: to one more place than was asked for."""
    if isinstance(value, str):
        return ", ".join(value) if key.form.choices else value
    places = 0 if key.form.decimals is None else max(key.form.decimals + 1, 0)
    numbers = np.round(np.ravel(value), places) + 0.0
    return ", ".join(f"{number:.{places}f}".replace("-", "−") for number in numbers)


def no_emoticons(html: str) -> Markup:
    """HTML with its text hidden from the filter of Moodle's that draws (y) as a thumb.

    >>> print(no_emoticons("<p>log(y)</p>"))
    <p><span class="nolink">log(y)</span></p>
    """
    pieces = re.split(r"(<[^>]*>)", html)
    # A plain number is left alone, since a table has hundreds.
    pieces[::2] = [
        text if re.fullmatch(r"[\d\s.]*", text) else f'<span class="nolink">{text}</span>'
        for text in pieces[::2]
    ]
    return Markup("".join(pieces))


def outside_cloze(text: str) -> str:
    """Text that Moodle cannot take for one of its gaps, such as {1:NUMERICAL:=2}."""
    return re.sub(r"\{(?=\d*:[A-Z_]+:)", "{\N{WORD JOINER}", text)


def inside_cloze(text: str) -> Markup:
    """Feedback, with the marks that would end it written as Moodle wants them."""
    return Markup(re.sub(r"([}#])", r"\\\1", escape(text.replace("~", "∼"))))


TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)
TEMPLATES.filters |= {
    "markdown": lambda text: Markup(MARKDOWN.render(plain(text))),
    "inline": lambda text: Markup(MARKDOWN.renderInline(plain(text))),
    "digits": lambda number: f"{number.normalize():f}",
    "field_names": field_names,
    "shown": shown,
    "no_emoticons": no_emoticons,
    "outside_cloze": outside_cloze,
    "inside_cloze": inside_cloze,
}
