"""The new-run form. Its fields come from the settings' schemas, and RunSpec has the last word."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from bt_studio.maps.models import MapSet
from bt_studio.projects.models import Project
from bt_studio.runs.presets import DEFAULT_PRESET, PRESETS
from bt_studio.trees.seeding import seed_texts
from evolution.methods import METHODS
from evolution.search import SearchSettings
from evolution.spec import RunSpec
from simulation.chance import MAX_SEED
from simulation.errors import InputError
from simulation.games import game_class, game_names
from simulation.schema import Json

_RANDOM_SEEDS = 1_000_000  # Short enough to read out and type again.
_NUMBER_FIELDS = {"integer": forms.IntegerField, "number": forms.FloatField}


@dataclass(frozen=True)
class Group:
    """Fields that are folded away together."""

    title: str
    help: str
    fields: list[forms.BoundField]

    @property
    def needs_showing(self) -> bool:
        return any(field.errors or field.value() for field in self.fields)


class NewRunForm(forms.Form):
    """An empty setting takes its default, which therefore follows the preset and the method."""

    presets = PRESETS
    spec: RunSpec
    """Set by a successful validation."""

    name = forms.CharField(
        max_length=100,
        required=False,
        widget=forms.TextInput({"placeholder": "Optional"}),
        help_text="Left empty, it is named after its game, method and opponent.",
    )
    seed = forms.IntegerField(
        min_value=0,
        max_value=MAX_SEED,
        required=False,
        widget=forms.TextInput({"placeholder": "Random", "inputmode": "numeric"}),
        help_text="The same seed and settings always give the same run.",
    )

    def __init__(self, project: Project, data: QueryDict | None, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        games = {name: game_class(name).title for name in game_names()}
        methods = {name: f"{name}: {method.title}" for name, method in METHODS.items()}
        self.chosen_preset = PRESETS[self._offer("preset", {name: name for name in PRESETS}, DEFAULT_PRESET)]
        game = game_class(self._offer("game", games, next(iter(games))))
        method = METHODS[self._offer("method", methods, game.default_method)]
        opponent = self._offer("opponent", {name: name for name in game.opponents}, game.default_opponent)
        self.fields["method"].help_text = method.help
        self.fields["opponent"].help_text = game.opponents[opponent]
        self.fields["map_set"] = forms.ModelChoiceField(
            MapSet.objects.filter(project=project, game=game.name),
            required=False,
            label="Maps",
            empty_label="The built-in maps",
            help_text="Add your own on the Maps page.",
        )
        self.fields["seed_trees"] = forms.ModelMultipleChoiceField(
            project.trees.filter(game=game.name),
            required=False,
            label="Library trees",
            widget=forms.CheckboxSelectMultiple({"class": "seed-trees"}),
            help_text="Their latest versions join the first generation. Add trees on the Trees page.",
        )
        self._method_settings = method.Settings.model_json_schema()["properties"]
        self._game_settings = game.Settings.model_json_schema()["properties"]
        for name, schema in (self._method_settings | self._game_settings).items():
            self.fields[name] = setting_field(
                schema, self.chosen_preset.settings.get(name, schema["default"])
            )

    def basics(self) -> list[forms.BoundField]:
        return [self[name] for name in ("game", "method", "opponent", "map_set", "name", "seed")]

    def groups(self) -> list[Group]:
        size = list(SearchSettings.model_fields)
        search = [name for name in self._method_settings if name not in size]
        return [
            Group("Starting trees", "Begin from trees in the library", [self["seed_trees"]]),
            Group("Size", "Values of your own in place of the preset’s", [self[name] for name in size]),
            Group("Search", "Breeding, tree limits and subtree mining", [self[name] for name in search]),
            Group(
                "Game", "Rule values and the leaves’ thresholds", [self[name] for name in self._game_settings]
            ),
        ]

    def clean(self) -> None:
        if self.errors:
            return
        try:
            with seed_texts(self.cleaned_data["seed_trees"]) as seeds:
                self.spec = self._build_spec(seeds)
        except InputError as error:
            if error.field in self.fields:
                self.add_error(
                    error.field, str(InputError(error.cause, source=error.source, line=error.line))
                )
            else:
                self.add_error(None, str(error))

    def _build_spec(self, seeds: list[str]) -> RunSpec:
        given = self.cleaned_data
        names = self._method_settings | self._game_settings
        entered = {name: given[name] for name in names if given[name] is not None}
        return RunSpec.build(
            game=given["game"],
            method=given["method"],
            opponent=given["opponent"],
            seed=secrets.randbelow(_RANDOM_SEEDS) if given["seed"] is None else given["seed"],
            settings=self.chosen_preset.settings | entered,
            maps=given["map_set"].maps if given["map_set"] else (),
            seed_trees=seeds,
        )

    def _offer(self, name: str, labels: Mapping[str, str], default: str) -> str:
        """Add a choice, and return the option that the rest of the form should follow."""
        self.fields[name] = forms.ChoiceField(choices=list(labels.items()))
        asked = (self.data if self.is_bound else self.initial).get(name)
        chosen = str(asked) if asked in labels else default
        self.initial[name] = chosen
        return chosen


def setting_field(schema: Json, default: object) -> forms.Field:
    """Numbers are checked here too, so that all their faults show at once; a spec names only its first."""
    low, high = schema.get("minimum"), schema.get("maximum")
    bounds = "" if low is None or high is None else f" From {low:,} to {high:,}."
    options = {
        "required": False,
        "label": schema["title"],
        "help_text": schema.get("description", "") + bounds,
        "widget": forms.TextInput({"placeholder": default, "autocomplete": "off"}),
    }
    if number_field := _NUMBER_FIELDS.get(schema.get("type")):
        return number_field(min_value=low, max_value=high, **options)
    return forms.CharField(empty_value=None, **options)
