"""A tree's likeness to its sources, each figure between its floor and its ceiling."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from evolution.objectives.mimicking import MOMENTS_SHOWN, Mark, Moment, Standing
from evolution.objectives.timelines.judges import RecordedPlayer
from evolution.objectives.timelines.marks import Course, best_constant, differences, similarity_to
from evolution.objectives.timelines.source import Source
from evolution.similarity import length_penalty
from simulation.conduct import Conduct
from simulation.game import Game, Scenarios
from simulation.trees import Tree

_OTHERS_COMPARED = 5
_MOMENTS_OF_A_KIND = 2
_LEAST_RANGE = 5  # Or one castle more would be as wide a difference as there can be.
_LEAST_ACTION_SHARE = 0.2
_UNTUNED = "The untuned tree"


class Place(NamedTuple):
    """A source, and how a tree plays in its place."""

    source: Source
    course: Course
    scenario: Scenarios
    player: RecordedPlayer | None


class _Rematch(NamedTuple):
    course: Course
    conduct: Conduct | None


def standings(game: Game, places: Sequence[Place], tree: Tree, untuned: Tree) -> list[Standing]:
    """On the held-out sources, if there are any."""
    training = [each for each in places if not each.source.held_out]
    tested = [each for each in places if each.source.held_out] or training
    ghost, start = ([_rematch(game, place, each) for place in tested] for each in (tree, untuned))

    def standing(
        name: str, title: str, help: str, measure: Callable[[Place, _Rematch], float], *floors: Mark
    ) -> Standing:
        on_one_map = name == "places"
        own = [
            fmean(
                measure(place, _Rematch(each.course, each.player.conduct if each.player else None))
                for each in others
            )
            for place in tested
            if (others := _others(place, places, on_one_map))
        ]
        return Standing(
            name=name,
            title=title,
            help=help,
            value=fmean(map(measure, tested, ghost)),
            is_share=name != "similarity",
            held_out=tested is not training,
            floors=[*floors, Mark(title=_UNTUNED, value=fmean(map(measure, tested, start)))],
            ceiling=Mark(title="The player’s other games", value=fmean(own)) if own else None,
        )

    snapshot = best_constant([each.course.timeline for each in training])
    constant = fmean(
        similarity_to(course, course._replace(timeline=np.broadcast_to(snapshot, course.timeline.shape)))
        for _, course, *_ in tested
    )
    found = [
        standing(
            "similarity",
            "Similarity",
            "The paper’s metric on timelines, after the length penalty.",
            lambda place, played: similarity_to(place.course, played.course),
            Mark(title="The best constant timeline", value=constant),
        )
    ]
    if players := [each.player for each in tested if each.player]:
        evenly = fmean(each.mix_overlap(np.ones(len(each.style.actions), np.int64)) for each in players)
        found += [
            standing(
                "action_mix",
                "The mix of actions in common",
                "The lesser of the player’s and the ghost’s share of each type of action, added up.",
                _mix_in_common,
                Mark(title="An even mix", value=evenly),
            ),
            standing(
                "places",
                "The army’s places in common",
                "How far the maps of where the player’s and the ghost’s soldiers spend their time overlap.",
                _places_in_common,
            ),
        ]
    return found


def moments(game: Game, places: Sequence[Place], tree: Tree) -> list[Moment]:
    found = [
        (
            size,
            kind,
            Moment(source=number, name=place.source.name, side=place.source.side, tick=tick, text=text),
        )
        for number, place in enumerate(places, start=1)
        for size, kind, tick, text in _differences(game, place, _rematch(game, place, tree))
    ]
    shown: list[Moment] = []
    kinds: Counter[str] = Counter()
    for _, kind, moment in sorted(found, key=lambda each: -each[0]):
        kinds[kind] += 1
        if kinds[kind] <= _MOMENTS_OF_A_KIND:
            shown.append(moment)
    return shown[:MOMENTS_SHOWN]


def _rematch(game: Game, place: Place, tree: Tree) -> _Rematch:
    program, conduct = game.compiled(tree), None
    if place.player:
        outcomes, timeline, conduct = place.player.style.play(game, program, place.scenario)
    else:
        outcomes, (timeline,) = game.play_with_timelines(program, place.scenario)
    return _Rematch(Course(timeline, int(outcomes["ticks"][0]), finished=True), conduct)


def _others(place: Place, places: Sequence[Place], on_one_map: bool) -> list[Place]:
    seat = place.source.map, place.source.side
    alike = [each for each in places if not on_one_map or (each.source.map, each.source.side) == seat]
    return [each for each in alike if each is not place][:_OTHERS_COMPARED]


def _mix_in_common(place: Place, played: _Rematch) -> float:
    assert place.player
    assert played.conduct
    return place.player.mix_overlap(place.player.counts(played.conduct))


def _places_in_common(place: Place, played: _Rematch) -> float:
    assert place.player
    assert played.conduct
    return place.player.overlaps(played.conduct).places


def _differences(game: Game, place: Place, played: _Rematch) -> Iterator[tuple[float, str, int, str]]:
    """Each one's size, kind, tick and words."""
    (source, ticks, _), (bot, bot_ticks, _), every = place.course, played.course, game.ticks_per_snapshot
    kinds = [name.replace("_", " ").capitalize() for name in game.features]
    least = [float(_LEAST_RANGE)] * len(kinds)
    if (player := place.player) and played.conduct:
        kinds += [f"{name.capitalize()} orders so far" for name in player.style.actions]
        least += [max(_LEAST_ACTION_SHARE * len(player.conduct.types), _LEAST_RANGE)] * len(
            player.style.actions
        )
        source, bot = (
            np.column_stack([timeline, player.made_by(conduct, max(len(timeline), 1) * every, len(timeline))])
            for timeline, conduct in ((source, player.conduct), (bot, played.conduct))
        )
    for area, column, snapshot in differences(source, bot, np.array(least)):
        own, other = (f"{round(each[snapshot, column], 2):,.12g}" for each in (source, bot))
        text = f"{kinds[column]}: {own} for the player, {other} for the ghost."
        yield area, kinds[column], (snapshot + 1) * every, text
    if bot_ticks != ticks:
        first, second = ("ghost", "player") if bot_ticks < ticks else ("player", "ghost")
        text = f"The {first}’s game ends here, and the {second}’s goes on."
        yield length_penalty(ticks, bot_ticks), "ending", min(ticks, bot_ticks), text
