"""The form that runs a run again, or forks it."""

import secrets
from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from bt_studio.history.repeating import changed_spec, kept_settings, methods_for, setting_names
from bt_studio.runs.forms import RANDOM_SEEDS, Group, NewRunForm, add_input_error, setting_field
from bt_studio.runs.models import Run
from evolution.methods import SEARCHES
from evolution.search import SearchSettings
from evolution.spec import RunSpec
from evolution.stopping.settings import StopSettings
from simulation.errors import InputError
from simulation.games import game_class

_BUDGETS = ("minutes", "max_games")
_OFF_WHEN_EMPTY = {name for name, value in StopSettings() if value is None}


class AgainForm(forms.Form):
    """Filled in with the old run's values. An emptied setting takes its default."""

    spec: RunSpec
    """Set by a successful validation."""

    name = forms.CharField(
        max_length=100, required=False, widget=forms.TextInput({"placeholder": "After the old run"})
    )
    seed = NewRunForm.base_fields["seed"]

    def __init__(self, run: Run, data: QueryDict | None, asked: QueryDict) -> None:
        old, game = run.read_spec(), game_class(run.game)
        method = str((data or asked).get("method"))
        method = method if method in methods_for(old) else old.method
        given = {"method": method, "opponent": old.opponent, "seed": old.seed}
        initial: dict[str, Any] = kept_settings(old, method) | given | {"generation": asked.get("generation")}
        super().__init__(data, initial=initial)
        self._run = run
        self.fields["method"] = forms.ChoiceField(
            choices=[(name, f"{name}: {SEARCHES[name].title}") for name in methods_for(old)]
        )
        opponents = dict.fromkeys([old.opponent, *game.opponents])
        self.fields["opponent"] = forms.ChoiceField(choices=[(name, name) for name in opponents])
        self.fields["generation"] = forms.IntegerField(
            min_value=1,
            required=False,
            label="Fork from generation",
            widget=forms.TextInput({"placeholder": "Start afresh", "inputmode": "numeric"}),
            help_text=f"The new run starts from that generation’s trees. Up to {run.generations_done:,}.",
        )
        self._method_settings = setting_names(old, method)
        self._game_settings = list(game.Settings.model_fields)
        self._settings = [*self._method_settings, *self._game_settings, *StopSettings.model_fields]
        schemas: dict[str, Any] = {}
        for group in (SEARCHES[method].Settings, old.objective.Settings, game.Settings, StopSettings):
            schemas |= group.model_json_schema()["properties"]
        for name in self._settings:
            default = SEARCHES[method].defaults_for(game).get(name, schemas[name]["default"])
            self.fields[name] = setting_field(schemas[name], None if name in _OFF_WHEN_EMPTY else default)

    def basics(self) -> list[forms.BoundField]:
        size = [name for name in self._method_settings if name in SearchSettings.model_fields]
        return self._bound(["name", "method", "opponent", "seed", "generation", *size, *_BUDGETS])

    def groups(self) -> list[Group]:
        search = [name for name in self._method_settings if name not in SearchSettings.model_fields]
        rules = [name for name in StopSettings.model_fields if name not in _BUDGETS]
        return [
            Group("Search", "The method’s own settings", self._bound(search)),
            Group("Stopping", "Rules that end it early", self._bound(rules)),
            Group("Game", "Rule values and the leaves’ thresholds", self._bound(self._game_settings)),
        ]

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        try:
            self.spec = changed_spec(
                self._run,
                method=given["method"],
                opponent=given["opponent"],
                seed=secrets.randbelow(RANDOM_SEEDS) if given["seed"] is None else given["seed"],
                settings={name: given[name] for name in self._settings},
                generation=given["generation"],
            )
        except InputError as error:
            add_input_error(self, error)

    def _bound(self, names: Iterable[str]) -> list[forms.BoundField]:
        return [self[name] for name in names]
