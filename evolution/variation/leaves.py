"""Drawing and changing the arguments of a game's leaves."""

from random import Random

from simulation.trees import Argument, Node, NodeKind
from simulation.trees.kinds import LARGEST_NUMBER
from simulation.trees.model import Scalar, Value

_LARGEST_STEP = 0.25
_DECIMALS = 3


def searched_arguments(kind: NodeKind) -> list[Argument]:
    """Those with a few choices or a bounded range. The others keep their defaults."""
    return [each for each in kind.arguments if not each.many and (_choices(each) or _is_bounded(each))]


def random_leaf(random: Random, kind: NodeKind) -> Node:
    return Node(kind.name, args=tuple((each.name, _drawn(random, each)) for each in searched_arguments(kind)))


def renamed(random: Random, leaf: Node, old: NodeKind, new: NodeKind) -> Node:
    """A leaf of the `new` kind, whose numbers lie as far along their ranges as those of `leaf` did."""
    args = dict(random_leaf(random, new).args)
    for before, after in zip(_numbers(old), _numbers(new), strict=False):
        args[after.name] = _value_at(after, _share_of(before, leaf))
    return Node(new.name, args=tuple(args.items()))


def nudged(random: Random, leaf: Node, kind: NodeKind) -> Node:
    """`leaf` with one number moved by up to a quarter of its range, or one choice drawn again."""
    argument = random.choice(searched_arguments(kind))
    value: Value
    if _is_bounded(argument):
        step = random.uniform(-_LARGEST_STEP, _LARGEST_STEP)
        value = _value_at(argument, _share_of(argument, leaf) + step)
    else:
        value = _drawn(random, argument)
    return Node(leaf.name, args=tuple((dict(leaf.args) | {argument.name: value}).items()))


def _choices(argument: Argument) -> tuple[Scalar, ...]:
    return (False, True) if argument.type == "bool" else argument.words if argument.type == "choice" else ()


def _is_bounded(argument: Argument) -> bool:
    return (
        argument.type in ("int", "real") and -LARGEST_NUMBER < argument.low < argument.high < LARGEST_NUMBER
    )


def _numbers(kind: NodeKind) -> list[Argument]:
    return list(filter(_is_bounded, searched_arguments(kind)))


def _drawn(random: Random, argument: Argument) -> Scalar:
    return (
        _value_at(argument, random.random()) if _is_bounded(argument) else random.choice(_choices(argument))
    )


def _share_of(argument: Argument, leaf: Node) -> float:
    value = dict(leaf.args).get(argument.name, argument.default)
    if not isinstance(value, int | float):  # A parameter or a word.
        return 0.5
    return (value - argument.low) / (argument.high - argument.low)


def _value_at(argument: Argument, share: float) -> float:
    value = round(argument.low + share * (argument.high - argument.low), _DECIMALS)
    value = min(max(value, argument.low), argument.high)
    return round(value) if argument.type == "int" else float(value)
