"""Sorting one flat mapping of settings among a run's game, method, objective and stop rules."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from evolution.methods import DEFAULT_METHOD, METHODS, SEARCHES
from evolution.objective import Objective
from evolution.objectives.registry import OBJECTIVES
from evolution.search import Search
from evolution.stopping.referee import check_rules
from evolution.stopping.settings import StopSettings
from simulation.errors import InputError, known_name
from simulation.files.numerals import ungrouped
from simulation.game import Game
from simulation.schema import Json, Schema


class Settings(NamedTuple):
    game: dict[str, Json]
    method: dict[str, Json]
    objective: dict[str, Json]
    stop: StopSettings

    @classmethod
    def settled(
        cls, game: type[Game], method: str, objective: type[Objective[Any]], given: Mapping[str, Json]
    ) -> "Settings":
        """Checked, with every default filled in."""
        search = SEARCHES[method]
        if not search.suits(objective):
            raise InputError(f"{method} {search.needs_because}", field="method")
        names = {name.strip().casefold() for name in given}
        _refuse_misplaced(names, game, method, objective)
        defaults = {**search.defaults_for(game), "games": usual_games(search, game, objective)}
        groups: tuple[type[Schema], ...] = (game.Settings, search.Settings, objective.Settings, StopSettings)
        for_game, for_method, for_objective, rules = (
            {name: value for name, value in defaults.items() if name in group.model_fields} | own
            for group, own in zip(groups, split_settings(given, *groups), strict=True)
        )
        for name in for_objective.keys() & game.Settings.model_fields.keys():
            del for_objective[name]  # A user's game may have a `goal` of its own.
        checked, stop = search.Settings.checked(for_method), StopSettings.checked(rules)
        if search.runs_on_a_budget and stop.has_budget and "generations" not in names:
            checked = checked.with_most_generations()
        check_rules(stop, method, search.has_survivors, checked.generations)
        return cls(
            game.Settings.checked(for_game).model_dump(mode="json"),
            checked.model_dump(mode="json", exclude=set(objective.idle_settings)),
            objective.Settings.checked(for_objective).model_dump(mode="json", exclude_none=True),
            stop,
        )

    def flat(self) -> dict[str, Json]:
        """Without the stop rules that are not set."""
        return self.method | self.objective | self.game | self.stop.model_dump(exclude_defaults=True)


def usual_games(search: type[Search[Any]], game: type[Game], objective: type[Objective[Any]]) -> int:
    own = search.defaults_for(game).get("games", search.Settings.model_fields["games"].default)
    return max(int(own), objective.least_games)


def _refuse_misplaced(
    given: set[str], game: type[Game], method: str, objective: type[Objective[Any]]
) -> None:
    """Say whose a setting is. Forgetting to name the method is likelier than a misspelling."""
    others = {name: each for each in OBJECTIVES.values() for name in each.Settings.model_fields}
    for name in sorted(given - set(map(str.casefold, game.Settings.model_fields))):
        if name in objective.idle_settings or (
            name in others and name not in objective.Settings.model_fields
        ):
            raise InputError(f"does not apply to {objective.purpose}", field=name)
        owners = [each for each, search in METHODS.items() if name in search.Settings.model_fields]
        if method == DEFAULT_METHOD and owners and method not in owners:
            cause = f"is not a setting of {method}, but of {', '.join(owners)}; choose one as the method"
            raise InputError(cause, field=name)


def split_settings(settings: Mapping[str, Json], *groups: type[Schema]) -> list[dict[str, Json]]:
    """One flat mapping as a mapping for each group. A name that is in none is refused."""
    known = [name for group in groups for name in group.model_fields]
    named = {
        known_name("setting", name, known, field=name): ungrouped(value) for name, value in settings.items()
    }
    return [{name: named[name] for name in group.model_fields if name in named} for group in groups]
