"""Declaring a world's methods as conditions, actions and features."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from types import MethodType
from typing import Any, Literal, overload

from simulation.hosting.blame import line_in
from simulation.trees.arguments import checked_scalar
from simulation.trees.kernel import MAX_ARGS
from simulation.trees.kinds import LARGEST_NUMBER, Argument, Key

Domain = tuple[float, float] | type[bool] | type[IntEnum]
"""A parameter's least and greatest value, or its type."""
Role = Literal["condition", "action", "feature"]
Method = Callable[..., Any]
TEAM = "team"


@dataclass(frozen=True)
class Leaf:
    role: Role
    function: Method
    domains: Mapping[str, Domain]
    values: Domain | Key | None = None
    """What a feature can be."""
    name: str = ""
    """If it is not that of its attribute."""
    stands_in: bool = False

    def __get__(self, state: object, _: type | None = None) -> Any:
        """To the world's own code it is still a method."""
        return self if state is None else MethodType(self.function, state)

    @property
    def help(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    @property
    def lasts(self) -> bool:
        return inspect.isgeneratorfunction(self.function)

    def given(self, *, has_seats: bool, has_team: bool) -> tuple[str, ...]:
        """What the kit passes before the tree's arguments: "self", and any of "me" and "team"."""
        names = list(inspect.signature(self.function).parameters)
        leading = names[: len(names) - len(self.domains)]
        takes_team = has_team and self.role != "feature" and leading[1:][-1:] == [TEAM]
        takes_me = has_seats and len(leading) - takes_team > 1
        given = ("self", *["me"] * takes_me, *[TEAM] * takes_team)
        if len(leading) != len(given) or set(names[len(given) :]) != set(self.domains):
            wanted = ", ".join(["self", *["me"] * has_seats, *[TEAM] * takes_team, *self.domains])
            hint = f"; declare each parameter, as in @{self.role}(n=(0, 9))"
            if TEAM in leading and not takes_team:
                hint = "; only the conditions and actions of a Squad with a team can take it"
            elif self.role == "feature" or len(leading) <= len(given):
                hint = ""
            raise TypeError(f"it should take ({wanted}){hint}")
        return given

    def arguments(self) -> tuple[Argument, ...]:
        """In the order in which the function takes them."""
        own = [
            each for each in inspect.signature(self.function).parameters.values() if each.name in self.domains
        ]
        if len(own) > MAX_ARGS:
            raise TypeError(f"a leaf can have at most {MAX_ARGS} parameters")
        return tuple(_argument(each.name, self.domains[each.name], each.default) for each in own)


@overload
def condition(function: Method, /, **domains: Domain) -> Any: ...
@overload
def condition(**domains: Domain) -> Callable[[Method], Method]: ...
def condition(function: Method | None = None, /, **domains: Domain) -> Any:
    """A method that returns whether something holds."""
    return _declared("condition", function, domains)


@overload
def action(function: Method, /, **domains: Domain) -> Any: ...
@overload
def action(**domains: Domain) -> Callable[[Method], Method]: ...
def action(function: Method | None = None, /, **domains: Domain) -> Any:
    """A method that returns a move, or None to fail. Or a generator, which yields a move each tick."""
    return _declared("action", function, domains)


def feature(function: Method | None = None, /, *, values: Domain | Key | None = None) -> Any:
    """A method that returns a number, which timelines keep and trees' expressions can read."""
    return _declared("feature", function, {}, values)


def _declared(
    role: Role, function: Method | None, domains: Mapping[str, Domain], values: Domain | Key | None = None
) -> Any:
    if function is None:
        return lambda late: _declared(role, late, domains, values)
    if not callable(function):
        raise TypeError(f"@{role} should stand right above a method, and name each parameter's range")
    return Leaf(role, function, domains, values)


def place_of(function: Method, line: int | None = None) -> str:
    """Where a game's function stands, for a message. Empty for one of ours."""
    code = getattr(function, "__code__", None)
    if code is None or (function.__module__ or "").startswith("simulation."):
        return ""
    return f" ({line_in(code.co_filename, line or code.co_firstlineno)})"


def key_of(name: str, domain: Domain, help: str) -> Key:
    """The members of an IntEnum are numbered by their positions."""
    argument = _argument(name, domain, inspect.Parameter.empty)
    if argument.type == "choice":
        listing = ", ".join(f"{position} is {word}" for position, word in enumerate(argument.words))
        bounds = (0, len(argument.words) - 1)
        return Key(name, "int", f"{help} {listing}.".strip(), bounds=bounds, categorical=True)
    if argument.type == "bool":
        return Key(name, "bool", help)
    return Key(name, "int" if argument.type == "int" else "real", help, bounds=(argument.low, argument.high))


def _argument(name: str, domain: Domain, default: Any) -> Argument:
    given = default is not inspect.Parameter.empty
    if domain is bool:
        return Argument(name, "bool", "", default=given and bool(default))
    if isinstance(domain, type) and issubclass(domain, IntEnum):
        words = tuple(each.name.lower() for each in domain)
        return Argument(name, "choice", "", domain(default).name.lower() if given else words[0], words=words)
    is_pair = isinstance(domain, tuple) and len(domain) == 2
    if not (is_pair and -LARGEST_NUMBER < domain[0] < domain[1] < LARGEST_NUMBER):
        raise TypeError(f"{name} should be declared as (least, greatest), as bool or as an IntEnum")
    low, high = domain
    whole = isinstance(low, int) and isinstance(high, int)
    argument = Argument(name, "int" if whole else "real", "", default if given else low, low=low, high=high)
    checked_scalar(argument, default if given else low)
    return argument
