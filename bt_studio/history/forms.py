"""The form that runs a run again, or forks it."""

import secrets
from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from bt_studio.core.number_fields import WholeField
from bt_studio.history import repeating
from bt_studio.runs.forms import (
    RANDOM_SEEDS,
    WISHES,
    Group,
    NewRunForm,
    idle_fields,
    objective_fields,
    setting_field,
    wishes_group,
)
from bt_studio.runs.models import Run
from evolution.methods import SEARCHES
from evolution.search import SearchSettings
from evolution.spec import RunSpec
from evolution.stopping.settings import StopSettings
from simulation.games import game_class

_BUDGETS = ("minutes", "max_games")
_OFF_WHEN_EMPTY = {name for name, value in StopSettings() if value is None}


class AgainForm(forms.Form):
    """Filled in with what `run_again` would keep. An emptied setting takes its default."""

    name = forms.CharField(
        max_length=100, required=False, widget=forms.TextInput({"placeholder": "After the old run"})
    )
    seed = NewRunForm.base_fields["seed"]
    drawn_for = forms.CharField(required=False, widget=forms.HiddenInput)
    """The method whose values the page was filled in with, which may not be the one chosen since."""

    def __init__(self, run: Run, data: QueryDict | None, asked: QueryDict) -> None:
        old, game, ghost = run.read_spec(), game_class(run.game), repeating.ghost_name(run)
        method = _method(old, (data or asked).get("method"))
        offered = _offered(old, method) | {"ghost": ghost}
        entered = None if data is None else offered | _typed(data, old) | {"drawn_for": method}
        super().__init__(entered, initial=offered | {"method": method, "generation": asked.get("generation")})
        self.fields["method"] = forms.ChoiceField(
            choices=[(name, f"{name}: {SEARCHES[name].title}") for name in repeating.methods_for(old)],
            help_text=_start_text(old, method),
        )
        if "opponent" not in idle_fields(game):
            opponents = dict.fromkeys([offered["opponent"], *game.opponents])
            self.fields["opponent"] = forms.ChoiceField(choices=[(name, name) for name in opponents])
        if ghost:
            self.fields["ghost"] = forms.CharField(
                label="Ghost player", help_text="Under the same name, the result is its next version."
            )
        self.fields["generation"] = WholeField(
            min_value=1,
            required=False,
            label="Fork from generation",
            widget=forms.TextInput({"placeholder": "Start afresh", "inputmode": "numeric"}),
            help_text=f"The new run starts from that generation’s trees. Up to {run.generations_done:,}.",
        )
        own = [*SEARCHES[method].Settings.model_fields, *objective_fields(old.objective, game)]
        self._method_settings = [name for name in own if name not in old.objective.idle_settings]
        fixed = repeating.fixed_rules(run)
        self._game_settings = [name for name in game.Settings.model_fields if name not in fixed]
        self._settings = [*self._method_settings, *self._game_settings, *StopSettings.model_fields]
        schemas: dict[str, Any] = {}
        for group in (SEARCHES[method].Settings, old.objective.Settings, game.Settings, StopSettings):
            schemas |= group.model_json_schema()["properties"]
        for name in self._settings:
            default = SEARCHES[method].defaults_for(game).get(name, schemas[name]["default"])
            self.fields[name] = setting_field(schemas[name], None if name in _OFF_WHEN_EMPTY else default)
        for name in (*self._settings, "drawn_for"):
            self.fields[name].widget.attrs["data-offered"] = _text(offered.get(name))

    def basics(self) -> list[forms.BoundField]:
        size = [name for name in self._method_settings if name in SearchSettings.model_fields]
        return self._bound(["name", "ghost", "method", "opponent", "seed", "generation", *size, *_BUDGETS])

    def groups(self) -> list[Group]:
        search = [
            name for name in self._method_settings if name not in (*SearchSettings.model_fields, *WISHES)
        ]
        rules = [name for name in StopSettings.model_fields if name not in _BUDGETS]
        groups = [
            wishes_group(self, self._method_settings),
            Group("Search", "The method’s own settings", self._bound(search)),
            Group("Stopping", "Rules that end it early", self._bound(rules)),
            Group("Game", "Rule values and the leaves’ thresholds", self._bound(self._game_settings)),
        ]
        return [group for group in groups if group.fields]

    def changes(self) -> dict[str, Any]:
        """As `run_again` takes them."""
        given = self.cleaned_data
        return {name: given.get(name) for name in ("name", "ghost", "method", "opponent", "generation")} | {
            "seed": secrets.randbelow(RANDOM_SEEDS) if given["seed"] is None else given["seed"],
            "settings": {name: given[name] for name in self._settings if name in self.changed_data},
        }

    def _bound(self, names: Iterable[str]) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields]


def _method(old: RunSpec, asked: str | None) -> str:
    return asked if asked and asked in repeating.methods_for(old) else old.method


def _start_text(old: RunSpec, method: str) -> str:
    trees, name = repeating.starting_trees(old, method)
    if trees == old.seed_trees:
        return ""
    return f"It tunes the built-in tree “{name}”." if trees else "It starts without the tree that was tuned."


def _offered(old: RunSpec, method: str) -> dict[str, Any]:
    given = {"drawn_for": method, "opponent": repeating.opponent_of(old), "seed": old.seed}
    return repeating.kept_settings(old, method) | given


def _typed(data: QueryDict, old: RunSpec) -> dict[str, Any]:
    """Without the values that the page came with."""
    shown = _offered(old, _method(old, data.get("drawn_for")))
    return {name: value for name, value in data.items() if value != _text(shown.get(name))}


def _text(value: object) -> str:
    return "" if value is None else str(value)
