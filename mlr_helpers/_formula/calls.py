"""One call in a formula, such as `cut(x, 3)`, as the function that it names sees it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from mlr_helpers._arrays import Array, Mask
from mlr_helpers._formula.columns import Factor, Value, numbers
from mlr_helpers._formula.syntax import Call, Node
from mlr_helpers._formula.variables import Evaluator
from mlr_helpers.errors import InputError

T = TypeVar("T")
BASELINE = 'For another baseline, write relevel(g, ref = "level").'


@dataclass(frozen=True)
class Function:
    """A function of the formula language. Parameters after a "*" must be given by name."""

    compute: Callable[["Arguments"], Any]
    parameters: tuple[str, ...] = ("x",)
    required: int = 1

    def __call__(self, call: Call, evaluator: Evaluator, unneeded: Mask | bool) -> Any:
        """Match the arguments as R does: first by name, and then the rest in order."""
        names, required = self.parameters, self.parameters[: self.required]
        given = {name: node for name, node in call.arguments if name}
        unnamed = [node for name, node in call.arguments if not name]
        by_position = names[: names.index("*")] if "*" in names else names
        given.update(
            zip([name for name in by_position if name not in given], unnamed, strict=False)
        )
        if len(given) < len(call.arguments) or not set(required) <= set(given) <= set(names):
            optional = [f"{name} = ..." for name in names[self.required :] if name != "*"]
            usage = f"{call.function}({', '.join([*required, *optional])})"
            advice = f" {BASELINE}" if call.function in ("factor", "C") else ""
            raise InputError(f"{call.text} has the wrong arguments. Write {usage}.{advice}")
        return self.compute(Arguments(call.function, call.text, given, evaluator, unneeded))


@dataclass(frozen=True)
class Arguments:
    """The arguments that one call was `given`, by parameter. They are evaluated on demand."""

    function: str
    text: str
    given: dict[str, Node]
    evaluator: Evaluator
    unneeded: Mask | bool

    def value(self, name: str = "x", unneeded: Mask | bool = False) -> Value:
        return self.evaluator.evaluate(self.given[name], self.unneeded | unneeded)

    def numbers(self, name: str = "x") -> Array:
        return numbers(self.value(name), self.text)

    def option(self, name: str, default: float) -> float:
        """An argument that is one number, or else TRUE or FALSE."""
        if name not in self.given:
            return default
        value = self.value(name)
        number = numbers(value, self.text)
        if number.ndim or np.isnan(number):
            raise self.error(f"{name} must be one value, not {self.given[name].text}.")
        return bool(number) if isinstance(value, Factor) else float(number)

    def vector(self, name: str) -> Array:
        """An argument such as c(0, 10, 20)."""
        entries = self.evaluator.constants(self.given[name])
        if any(isinstance(entry, str) or np.isnan(entry) for entry in entries):
            raise self.error(f"{name} must be numbers, not {self.given[name].text}.")
        return np.array(entries, dtype=float)

    def known(self, x: Array | None = None) -> Array:
        """The values of `x` that are not missing, of which there must be some."""
        if x is None:  # a mean comes from every row, even inside one branch of an ifelse
            x = numbers(self.evaluator.evaluate(self.given["x"]), self.text)
        if np.isnan(x).all():
            raise self.error(f"{self.given['x'].text} is missing in every row.")
        return x[~np.isnan(x)]

    def learn(self, find: Callable[[], T]) -> T:
        """What `find` gave the first time that this call was met, on the fit's own data."""
        constants: dict[str, T] = self.evaluator.learnt.constants
        if self.text not in constants:
            constants[self.text] = find()
        return constants[self.text]

    def finite(self, result: Any, *inputs: Array) -> Array:
        return self.evaluator.finite(result, self.text, self.unneeded, *inputs)

    def error(self, problem: object) -> InputError:
        return InputError(f"In {self.text}, {problem}")
