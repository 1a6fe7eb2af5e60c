"""Which maps a run trains on, and which it is tested on."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from simulation.errors import InputError
from simulation.files import MapFile, maps_in_range
from simulation.game import Game

FEWEST_TO_SPARE = 10
_SPARED_ONE_IN = 5
_LONGEST_NAME = 40


class Split(NamedTuple):
    training: tuple[MapFile, ...]
    testing: tuple[MapFile, ...]
    """Without any, the test is on the training maps."""


def split_maps(
    game: type[Game],
    maps: Sequence[MapFile],
    map_range: str | None = None,
    test_map_range: str | None = None,
    test_maps: Sequence[MapFile] | None = None,
) -> Split:
    """Without a range of its own, training takes the maps that testing leaves."""
    maps = tuple(maps) or game.built_in_maps()
    training = maps_in_range(maps, map_range, "map_range")
    if test_map_range:
        test_maps = maps_in_range(maps, test_map_range, "test_map_range")
    elif test_maps is None:
        test_maps = _usual_test_maps(game, maps, training, may_spare=not map_range)
    kept = _without(training, test_maps)
    if map_range and kept != training:
        raise InputError("should share no map with the training range", field="test_map_range")
    if not kept:
        raise InputError("leaves no map to train on", field="test_map_range")
    return Split(kept, _distinct(test_maps))


def maps_text(maps: Sequence[MapFile]) -> str:
    first, last = (_shortened(maps[end].name) for end in (0, -1))
    return first if len(maps) == 1 else f"{len(maps):,} maps, {first} to {last}"


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _usual_test_maps(
    game: type[Game], maps: tuple[MapFile, ...], training: tuple[MapFile, ...], *, may_spare: bool
) -> tuple[MapFile, ...]:
    """A user's own maps say most about their like. On the built-in ones, every run gets the same test."""
    left, made = _without(maps, training), _without(game.further_maps(), training)
    if made and (not left or maps == game.built_in_maps()):
        return made
    distinct = _distinct(maps)
    if may_spare and len(distinct) >= FEWEST_TO_SPARE:
        return distinct[-(len(distinct) // _SPARED_ONE_IN) :]
    return left


def _without(maps: Iterable[MapFile], others: Iterable[MapFile]) -> tuple[MapFile, ...]:
    """A copy under another name is the same map."""
    texts = {each.text for each in others}
    return tuple(each for each in maps if each.text not in texts)


def _distinct(maps: Iterable[MapFile]) -> tuple[MapFile, ...]:
    by_text: dict[str, MapFile] = {}
    for each in maps:
        by_text.setdefault(each.text, each)
    return tuple(by_text.values())
