"""Read R's expressions into trees. Each node's `text` is the way R would print it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mlr_helpers._formula.limits import MAX_CHARACTERS, MAX_NESTING
from mlr_helpers.errors import InputError


@dataclass(frozen=True)
class Name:
    text: str
    name: str


@dataclass(frozen=True)
class Constant:
    text: str
    value: bool | float | str


@dataclass(frozen=True)
class Call:
    """A function of (keyword, value) arguments. Brackets and signs count as functions."""

    text: str
    function: str
    arguments: tuple[tuple[str | None, "Node"], ...]


@dataclass(frozen=True)
class Chain:
    """A value, then (operator, operand) steps that apply from left to right."""

    text: str
    first: "Node"
    steps: tuple[tuple[str, "Node"], ...]


Node = Name | Constant | Call | Chain
Token = Name | Constant | str  # a str is an operator or punctuation

NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_TOKEN = re.compile(
    rf"""(?P<number>{NUMBER}) | (?P<package>[\w.]+) \s* (?P<colons>:::?) \s* (?P<member>[\w.]+)
    | (?P<word>[\w.]+) | `(?P<quoted>[^`]+)` | (?P<text>"[^"]*"|'[^']*')
    | \*\* | [<>=!]= | %(?:/|in)?% | \S""",
    re.VERBOSE,
)
_LOOSEST_FIRST = ["|", "&", "not", "== != < <= > >=", "+ -", "* /", "%% %/% %in%", ":", "sign", "^"]
_RANK = {each: rank for rank, group in enumerate(_LOOSEST_FIRST) for each in group.split()}
_UNSPACED = {"/", "^", ":", "%%", "%/%"}
_ADVICE = {
    "$": " Leave out the data's name: write x for d$x, and pass d as the data.",
    "[": " Write a column as its bare name, and choose rows with subset='x < 20'.",
    "=": " To compare two values, write ==.",
    "~": " A formula has one ~, and a condition is negated with !.",
    **dict.fromkeys("&|", " Join conditions with one & or one |, and negate them with !."),
}
_RESERVED = re.compile(
    "if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA"
    "|NA_(integer|real|character|complex)_"
)


def name_node(name: str) -> Name:
    """A column's name, printed in backticks unless R could read it without them."""
    plain = re.fullmatch(r"([^\W\d_]|\.(?!\d))[\w.]*", name) and not _RESERVED.fullmatch(name)
    return Name(name if plain else f"`{name}`", name)


def number_text(value: float) -> str:
    """A number to 15 digits in the shorter of the two notations, as R prints it."""
    if 0.001 <= abs(value) < 10_000:  # the usual case, quickly
        return f"{value:.15g}"
    rounded = float(f"{value:.15g}")
    fixed = np.format_float_positional(rounded, trim="-")
    return min(fixed, np.format_float_scientific(rounded, trim="-"), key=len)


def names_in(node: Node) -> Iterator[str]:
    """Every name that `node` mentions, other than those of functions."""
    if isinstance(node, Name):
        yield node.name
    elif isinstance(node, Call):
        for _, argument in node.arguments:
            yield from names_in(argument)
    elif isinstance(node, Chain):
        for operand in (node.first, *(operand for _, operand in node.steps)):
            yield from names_in(operand)


@lru_cache(maxsize=32)  # a bootstrap or a simulation fits one formula many times
def parse_formula(formula: str) -> tuple[Node, Node]:
    """The trees of the two sides of `formula`."""
    parser = Parser(formula, _tokens(formula))
    if "~" not in parser.tokens or parser.take("~"):
        raise InputError(f"The formula {formula!r} needs a response and a '~', as in 'y ~ x'.")
    left = parser.expression()
    parser.expect("~")
    right = parser.expression()
    parser.expect("")
    return left, right


def parse_expression(text: str) -> Node:
    """The tree of one expression, such as "1/x^2"."""
    parser = Parser(text, _tokens(text))
    node = parser.expression()
    parser.expect("")
    return node


def fill_dots(text: str, replacement: str) -> str:
    """`text` with each "." that stands alone replaced."""
    return _TOKEN.sub(lambda match: replacement if match[0] == "." else match[0], text)


def split_sides(formula: str) -> tuple[str, str]:
    """The text before the "~", which may be empty, and the text after it."""
    for match in _TOKEN.finditer(formula):
        if match[0] == "~":
            return formula[: match.start()], formula[match.end() :]
    raise InputError(f"The formula {formula!r} needs a '~', as in '. ~ . + x' or '~ x + z'.")


@contextmanager
def offering_backticks(formula: str, columns: Iterable[str]) -> Iterator[None]:
    """Add advice to any error, if the formula has a name such as Mass (g) typed bare."""
    try:
        yield
    except InputError as error:
        bare = re.sub("`[^`]*`", "", formula)
        typed = [name for name in columns if name in bare and any(map(str.isalpha, name))]
        quoted = [f"`{name}`" for name in typed if name_node(name).text != name]
        if quoted:
            raise InputError(f"{error} In a formula, write {', '.join(quoted)}.") from None
        raise


def _tokens(text: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(text):
        if match["number"]:
            yield Constant(number_text(float(match[0])), float(match[0]))
        elif match["text"]:
            yield Constant('"{}"'.format(match[0][1:-1].replace('"', r"\"")), match[0][1:-1])
        elif match["package"]:
            yield _package_member(match["package"], match["colons"], match["member"])
        elif match[0] in ("TRUE", "FALSE"):
            yield Constant(match[0], match[0] == "TRUE")
        elif match[0] in ("Inf", "NA"):
            yield Constant(match[0], np.inf if match[0] == "Inf" else np.nan)
        elif name := match["word"] or match["quoted"]:
            yield name_node(name)
        else:
            yield "^" if match[0] == "**" else match[0]


def _package_member(package: str, colons: str, member: str) -> Name:
    """A name such as splines::ns. It keeps its package in print, as in R."""
    text = package + colons + member
    if member == "offset":
        raise InputError(f"R would fit {text}(...) as a regressor. Write offset(...) or I(...).")
    return Name(text, member if package in ("base", "stats", "splines") else text)


class Parser:
    """Builds trees from tokens, with R's order of operations."""

    def __init__(self, source: str, tokens: Iterable[Token]) -> None:
        if len(source) > MAX_CHARACTERS:
            raise InputError(
                f"The text has {len(source):,} characters; the limit is {MAX_CHARACTERS:,}. "
                "In a formula, '.' stands for all the other columns."
            )
        self.source = source
        self.tokens = [*tokens, ""][::-1]  # the next token is the last; "" marks the end

    def take(self, symbol: str) -> bool:
        """Pass over `symbol` if it comes next, and say whether it did."""
        if found := self.tokens[-1] == symbol:
            self.tokens.pop()
        return found

    def expect(self, symbol: str) -> None:
        if not self.take(symbol):
            raise self._unexpected(repr(symbol) if symbol else "an operator such as '+'")

    def expression(self, loosest: int = 0, depth: int = 0) -> Node:
        """Read as far as the first operator that binds less tightly than `loosest`."""
        if depth > MAX_NESTING:
            raise InputError(f"The text is nested too deeply; the limit is {MAX_NESTING} levels.")
        first, steps = self._operand(depth + 1), []
        while isinstance(symbol := self.tokens[-1], str) and _RANK.get(symbol, -1) >= loosest:
            self.tokens.pop()
            # Only powers group from the right: 2^3^2 is 2^9.
            steps.append((symbol, self.expression(_RANK[symbol] + (symbol != "^"), depth + 1)))
        rest = "".join((op if op in _UNSPACED else f" {op} ") + node.text for op, node in steps)
        return Chain(first.text + rest, first, tuple(steps)) if steps else first

    def _operand(self, depth: int) -> Node:
        token = self.tokens[-1]
        if isinstance(token, str) and token not in ("(", "+", "-", "!"):
            raise self._unexpected("a name or a number")
        self.tokens.pop()
        if token == "(":
            inner = self.expression(0, depth)
            self.expect(")")
            return Call(f"({inner.text})", "(", ((None, inner),))
        if isinstance(token, str):
            inner = self.expression(_RANK["not" if token == "!" else "sign"], depth)
            return Call(token + inner.text, token, ((None, inner),))
        if not (isinstance(token, Name) and self.take("(")):
            return token
        arguments = [self._argument(depth)]
        while self.take(","):
            arguments.append(self._argument(depth))
        self.expect(")")
        listed = ", ".join(f"{key} = {node.text}" if key else node.text for key, node in arguments)
        return Call(f"{token.text}({listed})", token.name, tuple(arguments))

    def _argument(self, depth: int) -> tuple[str | None, Node]:
        node = self.expression(0, depth)
        if isinstance(node, Name) and self.take("="):
            return node.name, self.expression(0, depth)
        return None, node

    def _unexpected(self, wanted: str) -> InputError:
        token = self.tokens[-1]
        found = repr(token if isinstance(token, str) else token.text) if token else "the end"
        advice = " A name with spaces or symbols goes in backticks: `hours slept`." if token else ""
        if isinstance(token, str):
            advice = _ADVICE.get(token, advice)
        elif token.text in ("and", "or", "not"):
            advice = _ADVICE["&"]
        elif token.text == "`in`":
            advice = " To test for one of several values, write x %in% c(1, 2)."
        return InputError(f"Cannot read {self.source!r}: expected {wanted}, found {found}.{advice}")
