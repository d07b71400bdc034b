"""Read text about the coefficients: a linear equation such as "2*x1 = x2", or any expression."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from mlr_helpers._arrays import Array
from mlr_helpers._formula import syntax
from mlr_helpers._formula.operators import ARITHMETIC
from mlr_helpers._formula.syntax import Call, Chain, Constant, Name, Node, Parser
from mlr_helpers.errors import InputError, unknown_name

Levels = dict[str, tuple[str, ...]]  # of each factor, to explain a missing coefficient

_NUMBER_OR_SYMBOL = re.compile(rf"(?P<number>{syntax.NUMBER})|==|\*\*|[-+*/^()=<>!,;]")
_NAME_LIKE = re.compile(r"(?:`[^`]*`|\((?:[^()]|\([^()]*\))*\)|[^-+*/^()=<>,;])+")
_END_OF_NAME = re.compile(r"\s*(?:[-+*/^)=<>!,;]|$)")
_QUOTED = re.compile(r"`([^`]+)`")
_FUNCTION = re.compile(r"(?:exp|log|sqrt)(?=\s*\()")
_SIGNS = {"(": np.positive, "+": np.positive, "-": np.negative}
_FUNCTIONS: dict[str, np.ufunc] = {**_SIGNS, "exp": np.exp, "log": np.log, "sqrt": np.sqrt}


def read_expression(
    text: str, names: Sequence[str], levels: Levels, b: Array
) -> tuple[float, Array, list[int]]:
    """An expression such as "x1 / x2": its value and gradient at b, and the entries it uses."""
    if not isinstance(text, str):
        raise InputError(f"An expression is text, such as 'x1 / x2', not {text!r}.")
    parser = Parser(text, _tokens(text, names, levels, functions=True))
    node = parser.expression()
    if not parser.take("") or not any(syntax.names_in(node)):
        raise InputError(f"{text!r} must be one expression in the coefficients, such as 'x1 / x2'.")
    return _differentiate(node, names, b)


def read_equation(text: str, names: Sequence[str], levels: Levels) -> tuple[Array, float]:
    """The row c and the number d for which `text` says c'β = d. With no "=", it says "= 0".

    >>> read_equation("2*x - log(z) = 1", ["(Intercept)", "x", "log(z)"], {})
    (array([ 0.,  2., -1.]), 1.0)
    """
    parser = Parser(text, _tokens(text, names, levels))
    node = parser.expression()
    if parser.take("="):
        node = Chain(text, node, (("-", parser.expression()),))
    if not parser.take(""):
        raise InputError(
            f"The hypothesis {text!r} must be one equation, such as 'x1 = x2' or '2*x1 - x2 = 1'."
        )
    if _degree(node) > 1:
        raise InputError(
            f"{text!r} is not a linear equation in the coefficients. They may be added, "
            "subtracted and multiplied by numbers, as in '2*x1 - x2 = 1'."
        )
    at_zero, row, _ = _differentiate(node, names, np.zeros(len(names)))
    if not np.isfinite(row.sum() + at_zero):
        raise InputError(f"The hypothesis {text!r} divides by zero or holds too large a number.")
    if not row.any():
        raise InputError(f"The hypothesis {text!r} restricts no coefficient. Try 'x1 = x2'.")
    return row, 0.0 - at_zero


def _differentiate(node: Node, names: Sequence[str], b: Array) -> tuple[float, Array, list[int]]:
    """By the complex step: g(b + ih) = g(b) + ih·g'(b) + ..., so the imaginary part gives g'.

    Nothing is subtracted, so h can be so small that the other terms vanish.
    """
    mentioned = list(dict.fromkeys(syntax.names_in(node)))
    if shared := [name for name in mentioned if names.count(name) > 1]:
        raise InputError(f"Two coefficients are called {shared[0]!r}. Rename a column.")
    used = [names.index(name) for name in mentioned]
    h = np.ldexp(1.0, np.frexp(b[used])[1] - 60)  # powers of two, which divide exactly
    shifted, gradient = b[used, None] + 1j * np.diag(h), np.zeros(len(b))
    with np.errstate(all="ignore"):
        gradient[used] += _value(node, dict(zip(mentioned, shifted, strict=True))).imag / h
        return float(_value(node, dict(zip(mentioned, b[used], strict=True)))), gradient, used


def _value(node: Node, coefficients: dict[str, Any]) -> Any:
    match node:
        case Constant(value=value):
            return np.float64(value)
        case Name(name=name):
            return coefficients[name]
        case Call(function=function, arguments=[(None, inner)]) if function in _FUNCTIONS:
            return _FUNCTIONS[function](_value(inner, coefficients))
        case Chain(first=first, steps=steps) if all(step[0] in ARITHMETIC for step in steps):
            result = _value(first, coefficients)
            for operator, operand in steps:
                result = ARITHMETIC[operator](result, _value(operand, coefficients))
            return result
    raise InputError(f"Cannot differentiate {node.text!r}. Use + - * / ^, exp, log and sqrt.")


def _degree(node: Node) -> float:
    """The degree of `node` as a polynomial in the coefficients; infinite if it is none."""
    match node:
        case Constant():
            return 0
        case Name():
            return 1
        case Call(function=function, arguments=[(_, inner)]) if function in _SIGNS:
            return _degree(inner)
        case Chain(first=first, steps=steps):
            degree = _degree(first)
            for operator, operand in steps:
                if operator in ("+", "-"):
                    degree = max(degree, _degree(operand))
                elif operator == "*":
                    degree += _degree(operand)
                elif operator != "/" or _degree(operand) > 0:
                    return np.inf
            return degree
    return np.inf


def _tokens(
    text: str, names: Sequence[str], levels: Levels, functions: bool = False
) -> Iterator[syntax.Token]:
    # A name may itself hold operators, as "I(a - b)" does, so the longest that fits is taken.
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    while text := text.lstrip():
        fitting = (name for name in longest_first if text.startswith(name))
        if found := next((name for name in fitting if _END_OF_NAME.match(text, len(name))), ""):
            yield Name(found, found)
        elif (match := _QUOTED.match(text)) and match[1] in names:
            yield Name(found := match[0], match[1])
        elif functions and (match := _FUNCTION.match(text)):
            yield Name(found := match[0], found)
        elif match := _NUMBER_OR_SYMBOL.match(text):
            found = match[0]
            symbol = {"==": "=", "**": "^"}.get(found, found)
            yield Constant(found, float(found)) if match["number"] else symbol
        else:
            unknown = _NAME_LIKE.match(text)
            raise _no_coefficient(unknown[0].strip() if unknown else text, names, levels)
        text = text[len(found) :]


def _no_coefficient(name: str, names: Sequence[str], levels: Levels) -> InputError:
    for factor, (baseline, other, *_) in levels.items():
        if name == factor + baseline and factor + other in names:
            return InputError(
                f"No coefficient {name!r}: {baseline!r} is the baseline of {factor}, and counts as "
                f'0. For another baseline, fit with relevel({factor}, ref = "{other}").'
            )
    return unknown_name("coefficient", name, names)
