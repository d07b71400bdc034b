"""Multiply a formula out into its terms: `a * b` is `a + b + a:b`."""

from collections.abc import Iterable

from mlr_helpers._formula import syntax
from mlr_helpers._formula.limits import MAX_EXPANSION, MAX_TERMS
from mlr_helpers._formula.syntax import Call, Chain, Constant, Name, Node
from mlr_helpers.errors import InputError, unknown_name, warn

Term = frozenset[str]  # the variables that it multiplies
_TermSet = dict[Term, None]  # a set that keeps its order


class Terms:
    """`response ~ right_side` multiplied out, where `.` stands for the rest of `columns`.

    Variables, such as `x` or `log(x)`, go by their printed text.
    """

    def __init__(self, response: Node, right_side: Node, columns: Iterable[str]) -> None:
        self.response, self.has_intercept = response.text, True
        self.variables = {response.text: response}  # in order of first mention
        in_response = set(syntax.names_in(response))
        self._dot, self._size = [name for name in columns if name not in in_response], 0
        found = self._expand(right_side, adding=True)

        place = {text: position for position, text in enumerate(self.variables)}
        self.offsets = [text for text, node in self.variables.items() if _is_offset(node)]
        products = (tuple(sorted(term, key=place.__getitem__)) for term in sorted(found, key=len))
        # The variables of each term, main effects first.
        self.products = {":".join(each): each for each in products if each[0] not in self.offsets}
        if self.response in self.products:
            warn(f"The response {self.response} is also on the right of '~', and is dropped there.")
        used = set(self.offsets).union(*(term for term in found if term != {self.response}))
        # The variables that X and the offset are made from.
        self.predictors = {text: node for text, node in self.variables.items() if text in used}

    def _expand(self, node: Node, adding: bool) -> _TermSet:
        """The terms of `node`, which is being added to the model or taken from it."""
        match node:
            case Constant(text="0" | "1"):
                self.has_intercept = (node.text == "1") == adding
                return {}
            case Constant():
                raise InputError(
                    f"{node.text} cannot be a term. Arithmetic goes inside I(), as in I(2 * x), "
                    f"and a column of that name in backticks: `{node.text.strip(chr(34))}`."
                )
            case Name(name="."):
                self._count(len(self._dot), terms=len(self._dot))
                return {self._variable(syntax.name_node(name)): None for name in self._dot}
            case Call(function="(" | "+", arguments=[(_, inner)]):
                return self._expand(inner, adding)
            case Call(function="-", arguments=[(_, inner)]):
                self._expand(inner, not adding)
                return {}
            case Chain():
                return self._chain(node, adding)
        if _is_offset(node) and not adding:
            # R would keep the offset, with its sign unchanged.
            raise InputError(f"{node.text} cannot be subtracted. Omit it, or add offset(-x).")
        return {self._variable(node): None}

    def _variable(self, node: Node) -> Term:
        self.variables.setdefault(node.text, node)
        return frozenset([node.text])

    def _chain(self, chain: Chain, adding: bool) -> _TermSet:
        terms = self._expand(chain.first, adding)
        for operator, operand in chain.steps:
            if operator == "+":
                terms |= self._expand(operand, adding)
            elif operator == "-":
                for term in self._expand(operand, not adding):
                    terms.pop(term, None)
            elif operator == "^":
                terms = self._power(terms, chain.first, operand)
            elif operator in (":", "*", "/", "%in%"):
                others = self._expand(operand, adding)
                if len(terms) == 1 and terms == others:
                    _warn_of_lost_power(f"{operand.text}{operator}{operand.text}", operand, "2")
                terms = self._product(terms, operator, others, chain)
            else:
                raise InputError(
                    f"{operator!r} cannot join terms in {chain.text!r}. "
                    f"Arithmetic and comparisons go inside I(), as in I(x {operator} 3)."
                )
            self._count(0, terms=len(terms))
        return terms

    def _product(self, left: _TermSet, operator: str, right: _TermSet, source: Node) -> _TermSet:
        if not left or not right:
            raise InputError(
                f"One side of {operator!r} has no terms in {source.text!r}. "
                "Arithmetic goes inside I(), as in I(1/x)."
            )
        if any(_is_offset(self.variables[text]) for term in left | right for text in term):
            raise InputError(f"An offset cannot interact, as in {source.text!r}. Add it with '+'.")
        left_size, right_size = (sum(map(len, side)) for side in (left, right))
        self._count(left_size * len(right) + right_size * len(left))
        if operator == "/":  # each term on the right is nested within everything on the left
            crossed = [term.union(*left) for term in right]
        elif operator == "%in%":
            crossed = [term.union(*right) for term in left]
        else:
            crossed = [first | second for first in left for second in right]
        kept = {"*": [*left, *right], "/": list(left)}.get(operator, [])
        product = dict.fromkeys(kept + crossed)
        self._count(0, terms=len(product))
        return product

    def _power(self, terms: _TermSet, base: Node, power: Node) -> _TermSet:
        if not (isinstance(power, Constant) and power.text.isdigit() and int(power.text) > 1):
            raise InputError(
                f"Terms can be crossed to a whole power of 2 or more, not {power.text}. "
                f"For arithmetic, write I({base.text}^{power.text})."
            )
        if len(terms) == 1:
            _warn_of_lost_power(f"{base.text}^{power.text}", base, power.text)
        crossed = terms
        for _ in range(int(power.text) - 1):
            before, crossed = crossed, self._product(terms, ":", crossed, base)
            if list(crossed) == list(before):
                break
        return crossed

    def _count(self, written: int, terms: int = 0) -> None:
        self._size += written
        if terms > MAX_TERMS or self._size > MAX_EXPANSION:
            raise InputError(
                f"The formula is too large to multiply out; the limit is {MAX_TERMS:,} terms, and "
                f"{MAX_EXPANSION:,} variables along the way. Use fewer columns or a lower power."
            )


def updated_formula(old: Terms, change: str) -> str:
    """The formula that `change` describes, where each "." stands for that side of the old one."""
    left, right = syntax.split_sides(change)
    response = old.response
    if isinstance(old.variables[response], Chain) and left.strip() not in ("", "."):
        response = f"({response})"
    left = syntax.fill_dots(left.strip() or ".", response)
    right = syntax.fill_dots(right, f"({_written(old)})")
    new = Terms(*syntax.parse_formula(f"{left} ~ {right.strip()}"), ())
    for text in new.variables.keys() - new.predictors.keys() - old.variables.keys():
        if text != new.response:  # R would return the old fit, though the name may be misspelt
            known = unknown_name("variable", text, old.predictors)
            raise InputError(f"{change!r} subtracts something that the fit does not have. {known}")
    return f"{new.response} ~ {_written(new)}"


def _written(terms: Terms) -> str:
    def operand(text: str) -> str:
        is_negation = text.startswith("!") and len(terms.products) + len(terms.offsets) > 1
        return f"({text})" if is_negation else text

    products = [":".join(map(operand, each)) for each in terms.products.values()]
    return " + ".join(products + terms.offsets or ["1"]) + ("" if terms.has_intercept else " - 1")


def _is_offset(node: Node) -> bool:
    return isinstance(node, Call) and node.function == "offset"


def _warn_of_lost_power(typed: str, base: Node, power: str) -> None:
    warn(
        f"In a formula {typed} crosses {base.text} with itself, which leaves just {base.text}. "
        f"For the power, write I({base.text}^{power})."
    )
