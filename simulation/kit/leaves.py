"""Declaring a world's methods as conditions, actions and features."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from types import MethodType
from typing import Any, Literal

from simulation.trees.arguments import checked_scalar
from simulation.trees.kernel import MAX_ARGS
from simulation.trees.kinds import LARGEST_NUMBER, Argument

Domain = tuple[float, float] | type[bool] | type[IntEnum]
"""A parameter's least and greatest value, or its type."""
Role = Literal["condition", "action", "feature"]
Method = Callable[..., Any]


@dataclass(frozen=True)
class Leaf:
    role: Role
    function: Method
    domains: Mapping[str, Domain]

    def __get__(self, state: object, _: type | None = None) -> Any:
        """To the world's own code it is still a method."""
        return self if state is None else MethodType(self.function, state)

    @property
    def help(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    def arguments(self, leading: int) -> tuple[Argument, ...]:
        """In the order in which the function takes them, after its `leading` first parameters."""
        parameters = list(inspect.signature(self.function).parameters.values())
        own = parameters[leading:]
        if len(parameters) < leading or {each.name for each in own} != set(self.domains):
            wanted = ", ".join([*("self", "me")[:leading], *self.domains])
            is_undeclared = self.role != "feature" and any(each.name not in self.domains for each in own)
            hint = f"; declare each parameter, as in @{self.role}(n=(0, 9))" if is_undeclared else ""
            raise TypeError(f"it should take ({wanted}){hint}")
        if len(own) > MAX_ARGS:
            raise TypeError(f"a leaf can have at most {MAX_ARGS} parameters")
        return tuple(_argument(each.name, self.domains[each.name], each.default) for each in own)


def condition(function: Method | None = None, /, **domains: Domain) -> Any:
    """A method that returns whether something holds."""
    return _declared("condition", function, domains)


def action(function: Method | None = None, /, **domains: Domain) -> Any:
    """A method that returns a move, or None to fail."""
    return _declared("action", function, domains)


def feature(function: Method | None = None, /) -> Any:
    """A method that returns a number, which timelines keep and trees' expressions can read."""
    return _declared("feature", function, {})


def _declared(role: Role, function: Method | None, domains: Mapping[str, Domain]) -> Any:
    if function is None:
        return lambda late: _declared(role, late, domains)
    if not callable(function):
        raise TypeError(f"@{role} should stand right above a method, and name each parameter's range")
    return Leaf(role, function, domains)


def _argument(name: str, domain: Domain, default: Any) -> Argument:
    given = default is not inspect.Parameter.empty
    if domain is bool:
        return Argument(name, "bool", "", default=given and bool(default))
    if isinstance(domain, type) and issubclass(domain, IntEnum):
        words = tuple(each.name.lower() for each in domain)
        return Argument(name, "choice", "", domain(default).name.lower() if given else words[0], words=words)
    if not (isinstance(domain, tuple) and -LARGEST_NUMBER < domain[0] < domain[1] < LARGEST_NUMBER):
        raise TypeError(f"{name} should be declared as (least, greatest), as bool or as an IntEnum")
    low, high = domain
    whole = isinstance(low, int) and isinstance(high, int)
    argument = Argument(name, "int" if whole else "real", "", default if given else low, low=low, high=high)
    checked_scalar(argument, default if given else low)
    return argument
