"""The form that starts a map of personalities. `roster_spec` has the last word."""

import secrets
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from django import forms
from django.http import QueryDict

from bt_studio.maps.models import MapSet
from bt_studio.projects.models import Project
from bt_studio.runs.forms import RANDOM_SEEDS, Group, NewRunForm, add_input_error, idle_fields, setting_field
from bt_studio.runs.seeding import latest_of, seed_arguments
from evolution.objectives.personality import PersonalitySettings
from evolution.objectives.traits import offered_traits
from evolution.rosters.spec import roster_spec
from evolution.searches.map_elites import MapElites
from evolution.spec import RunSpec
from evolution.stopping.settings import StopSettings
from simulation.errors import InputError
from simulation.games import game_class, game_names

_OWN = "own"
_AXES = {"across": "Across the map", "up": "Up the map"}
_SIZE = ("max_games", "generations", "population", "games", "max_nodes")
_USUAL_MINUTES = 1


class NewRosterForm(forms.Form):
    spec: RunSpec
    """Set by a successful validation."""

    def __init__(self, project: Project, data: QueryDict | None, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields.update(
            {name: deepcopy(NewRunForm.base_fields[name]) for name in ("name", "seed", "map_range")}
        )
        self.fields["name"].help_text = "Left empty, it is named after its game and features."
        games = {name: game_class(name).title for name in game_names()}
        game = game_class(self._offer("game", "Game", games, next(iter(games))))
        self._idle = idle_fields(game)
        opponent = self._offer(
            "opponent", "Opponent", {name: name for name in game.opponents}, game.default_opponent
        )
        self.fields["opponent"].help_text = game.opponents[opponent]
        self.fields["opponent"].required = game.has_opponent
        self.fields["more_opponents"] = forms.MultipleChoiceField(
            choices=[(name, name) for name in game.opponents if name != opponent],
            required=False,
            label="Also play against",
            widget=forms.CheckboxSelectMultiple({"class": "seed-trees"}),
            help_text="The opponents share each tree’s games evenly.",
        )
        traits = {each.name: each.title for each in offered_traits(game)}
        for (axis, label), usual in zip(_AXES.items(), traits, strict=False):
            if self._offer(axis, label, traits | {_OWN: "A formula or a range of my own…"}, usual) == _OWN:
                self.fields[f"{axis}_{_OWN}"] = forms.CharField(
                    max_length=200,
                    label=f"{label}: your own",
                    help_text=f"Such as max({game.features[-1]}), or {usual}=LOW..HIGH. "
                    f"A formula can use ticks, {', '.join(game.features)}.",
                )
        self.fields["map_set"] = forms.ModelChoiceField(
            MapSet.objects.filter(project=project, game=game.name),
            required=False,
            label="Maps to play on",
            empty_label="The built-in maps",
        )
        self.fields["seed_trees"] = forms.ModelMultipleChoiceField(
            project.trees.filter(game=game.name),
            required=False,
            label="Library trees",
            widget=forms.CheckboxSelectMultiple({"class": "seed-trees"}),
            help_text="Their latest versions join the built-in trees in the first generation.",
        )
        schemas: dict[str, Any] = {}
        for group in (MapElites.Settings, PersonalitySettings, StopSettings, game.Settings):
            schemas |= group.model_json_schema()["properties"]
        self._game_settings = list(game.Settings.model_fields)
        self._settings = ["minutes", "cells_a_side", "strength", *_SIZE, *self._game_settings]
        defaults = {
            **MapElites.defaults_for(game),
            "minutes": _USUAL_MINUTES,
            "generations": "As many as fit the time",
            "strength": "As strong as can be",
        }
        for name in self._settings:
            self.fields[name] = setting_field(schemas[name], defaults.get(name, schemas[name]["default"]))
        self.fields["minutes"].help_text = "Minutes to work for. A finished run can be extended."
        self.fields["strength"].help_text = schemas["strength"]["description"]

    def basics(self) -> list[forms.BoundField]:
        own = [f"{axis}_{_OWN}" for axis in _AXES]
        return self._offered("game", "opponent", *_AXES, *own, "minutes", "strength", "name", "seed")

    def groups(self) -> list[Group]:
        return [
            Group("Starting trees", "Begin from trees in the library", self._offered("seed_trees")),
            Group(
                "Opponents and maps",
                "Play a mix, or on your own maps",
                self._offered("more_opponents", "map_set", "map_range"),
            ),
            Group("Size", "Of the map, the run and its trees", self._offered("cells_a_side", *_SIZE)),
            Group("Game", "Rule values and the leaves’ thresholds", self._offered(*self._game_settings)),
        ]

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        entered = {name: given[name] for name in self._settings if given[name] is not None}
        entered.setdefault("minutes", _USUAL_MINUTES)  # As the form shows.
        self.seeds = latest_of(given["seed_trees"])
        try:
            with seed_arguments(self.seeds) as start:
                self.spec = roster_spec(
                    game=given["game"],
                    features=[given.get(f"{axis}_{_OWN}", given[axis]) for axis in _AXES],
                    opponent=",".join([given["opponent"], *given["more_opponents"]]) or None,
                    map_range=given["map_range"],
                    seed=secrets.randbelow(RANDOM_SEEDS) if given["seed"] is None else given["seed"],
                    settings=entered,
                    maps=given["map_set"].maps if given["map_set"] else (),
                    **start,
                )
        except InputError as error:
            add_input_error(self, error)

    def _offered(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields and name not in self._idle]

    def _offer(self, name: str, label: str, labels: Mapping[str, str], default: str) -> str:
        self.fields[name] = forms.ChoiceField(choices=list(labels.items()), label=label)
        asked = (self.data if self.is_bound else self.initial).get(name)
        self.initial[name] = str(asked) if asked in labels else default
        return str(self.initial[name])
