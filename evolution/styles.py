"""A player's style beside a bot's."""

from collections.abc import Iterable
from typing import Annotated, Self, get_args

import numpy as np
from pydantic import Field, model_validator

from simulation.errors import InputError
from simulation.game import Game
from simulation.games import load_game
from simulation.recording import Recording
from simulation.schema import Schema
from simulation.style import Figure, Group, Places, Tallies, added

Played = tuple[Recording, int]
"""A recording, and the player's side in it."""


class Visits(Schema):
    """`simulation.style.Places`, with each count as a share of all."""

    map: str
    points: list[tuple[float, float]]
    shares: list[Annotated[float, Field(ge=0, le=1)]]

    @model_validator(mode="after")
    def _check_lengths(self) -> Self:
        if not 0 < len(self.points) == len(self.shares):
            raise InputError("should be one for each of the points", field="shares")
        return self


class Habits(Schema):
    """How someone played some games."""

    games: list[dict[str, float]]
    """The tallies of each."""
    visits: Visits | None
    """On one map."""

    @property
    def tallies(self) -> Tallies:
        return added(self.games)


class StyleRow(Schema):
    name: str
    title: str
    group: str
    is_share: bool
    person: float | None
    lowest: float | None
    highest: float | None
    """The range of the person's own games, if there are several."""
    ghost: float | None
    baseline: float | None

    def written(self, value: float | None) -> str:
        if value is None:
            return "–"
        if self.is_share:
            return f"{value:.0%}" if value >= 0.1 or not value else f"{value:.1%}"
        return (
            f"{value:,.0f}" if abs(value) >= 100 else f"{value:.1f}" if abs(value) >= 10 else f"{value:.2f}"
        )


class StyleCard(Schema):
    rows: list[StyleRow]
    baseline: str
    """The built-in tree that is shown as a bot that mimics nobody."""
    games: int
    """The ghost's, and the baseline's."""
    person: Visits | None
    ghost: Visits | None


def habits_of(played: Iterable[Played], on_map: Visits | None = None) -> Habits:
    """The visits are on the map of `on_map`, by default that with the most."""
    tallies: list[dict[str, float]] = []
    by_map: dict[tuple[str, int], Places] = {}
    game = None
    for with_trees, side in played:
        recording = with_trees.without_trees()
        if not (
            game
            and (game.maps, game.settings.model_dump(mode="json")) == (recording.maps, recording.settings)
        ):
            game = load_game(recording.game, recording.settings, recording.maps)
        tallies.append(dict(game.style.tallies(game, recording, side)))
        for places in game.style.places(game, recording, side):
            key = (places.map, len(places.points))
            by_map[key] = (
                places._replace(visits=places.visits + by_map[key].visits) if key in by_map else places
            )
    if on_map:
        shown = by_map.get((on_map.map, len(on_map.points)))
    else:
        shown = max(by_map.values(), key=lambda places: places.visits.sum(), default=None)
    return Habits(games=tallies, visits=_visits(shown) if shown else None)


def style_card(game: Game, person: Habits, ghost: Habits, baseline: Habits) -> StyleCard:
    figures = sorted(game.style.figures(game), key=lambda figure: get_args(Group).index(figure.group))
    rows = [_row(figure, person, ghost, baseline) for figure in figures]
    return StyleCard(
        rows=rows, baseline=game.baseline, games=len(ghost.games), person=person.visits, ghost=ghost.visits
    )


def _visits(places: Places) -> Visits:
    shares = places.visits / (places.visits.sum() or 1)
    return Visits(map=places.map, points=np.round(places.points, 3).tolist(), shares=shares.round(6).tolist())


def _row(figure: Figure, person: Habits, ghost: Habits, baseline: Habits) -> StyleRow:
    own = [value for each in person.games if (value := figure.of(each)) is not None]
    return StyleRow(
        **{name: getattr(figure, name) for name in ("name", "title", "group", "is_share")},
        person=figure.of(person.tallies),
        lowest=min(own) if len(own) > 1 else None,
        highest=max(own) if len(own) > 1 else None,
        ghost=figure.of(ghost.tallies),
        baseline=figure.of(baseline.tallies),
    )
