"""The new-run form. Its fields come from the settings' schemas, and RunSpec has the last word."""

import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from bt_studio.core.number_fields import RealField, WholeField
from bt_studio.core.plain_words import explained, with_labels
from bt_studio.maps.models import MapSet
from bt_studio.projects.models import Project
from bt_studio.runs.opponents import SELF_HELP, find_rivals, opponent_labels
from bt_studio.runs.seeding import latest_of, seed_arguments
from evolution.methods import DEFAULT_METHOD, METHODS
from evolution.objective import Objective
from evolution.objectives.score import Score
from evolution.objectives.self_play import SelfPlay
from evolution.objectives.target import TARGET_SETTINGS, Target
from evolution.rivals import SELF
from evolution.search import SearchSettings
from evolution.settings import usual_games
from evolution.spec import RunSpec
from evolution.stopping.settings import StopSettings
from simulation.chance import MAX_SEED
from simulation.errors import InputError
from simulation.game import Game
from simulation.games import broken_games, game_class, game_names, load_game, repeat_warning
from simulation.schema import Json
from simulation.trees.parameters import parameters_of

RANDOM_SEEDS = 1_000_000  # Short enough to read out and type again.
_BUDGETS = {"minutes": "Minutes to work for", "max_games": "Games to play"}
WISHES = ("maximise", "require", "penalty", "leaves")
_NUMBER_FIELDS = {"integer": WholeField, "number": RealField}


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

    spec: RunSpec
    """Set by a successful validation."""

    name = forms.CharField(
        max_length=100,
        required=False,
        widget=forms.TextInput({"placeholder": "Optional"}),
        help_text="Left empty, it is named after its game, method and opponent.",
    )
    seed = WholeField(
        min_value=0,
        max_value=MAX_SEED,
        required=False,
        widget=forms.TextInput({"placeholder": "Random", "inputmode": "numeric"}),
        help_text="The same seed and settings always give the same run.",
    )
    map_range = forms.CharField(
        required=False,
        label="Maps to train on",
        widget=forms.TextInput({"placeholder": "All but the test’s"}),
        help_text="Positions among the maps, such as 1-50 or 3,7,10-12.",
    )
    test_map_range = forms.CharField(
        required=False,
        label="Maps to test on",
        widget=forms.TextInput({"placeholder": "New ones, if possible"}),
        help_text="Such as 51-80. Left empty, maps are made or spared for the test where they can be.",
    )

    def __init__(self, project: Project, data: QueryDict | None, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        games = {name: game_class(name).title for name in game_names()}
        game = game_class(self._offer("game", games, next(iter(games))))
        if broken := broken_games():
            self.fields["game"].help_text = f"Not loaded: {', '.join(broken)}. The Status page says why."
        self.presets, self.repeat_warning = game.presets, repeat_warning(game)
        baseline = game.built_in_trees()[game.baseline]
        preset = self._offer("preset", {name: name for name in game.presets}, next(iter(game.presets)))
        self.chosen_preset = game.presets[preset]
        self._method = self._offer_methods(self.chosen_preset.method or DEFAULT_METHOD)
        method = METHODS[self._method]
        self._budgets = _BUDGETS if method.runs_on_a_budget else {}
        # A game that is played by a designed strategy is far better tuned than evolved from nothing.
        self.game_to_tune = game if parameters_of(baseline) and self._method != DEFAULT_METHOD else None
        self._project, opponents = project, opponent_labels(project, game)
        usual = SELF.name if game.is_duel and not self.chosen_preset.method else game.default_opponent
        own = {SELF.name: "self (self-play)"} if game.is_duel else {}
        opponent = self._offer("opponent", own | opponents, usual)
        self._plays_itself = opponent == SELF.name
        # The usual one is no entry, so that another game or preset brings its own.
        self.fields["opponent"].widget.attrs |= {"data-fixed": game.default_opponent, "data-offered": usual}
        self.fields["method"].help_text = method.help
        self.fields["opponent"].help_text = (
            SELF_HELP if self._plays_itself else game.opponents.get(opponent, "")
        )
        self.fields["more_opponents"] = forms.MultipleChoiceField(
            choices=[
                (name, label)
                for name, label in opponents.items()
                if name != opponent and not (self._plays_itself and name in game.opponents)
            ],
            required=False,
            label="Also train against",
            widget=forms.CheckboxSelectMultiple({"class": "seed-trees"}),
            help_text="Library trees that join the league at its start."
            if self._plays_itself
            else "The opponents share each tree’s games evenly.",
        )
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
            help_text="Their latest versions join the first generation. A branch under tag(name=locked) "
            "stays as it is. Add trees on the Trees page.",
        )
        self._method_settings = method.Settings.model_json_schema()["properties"]
        self._game_settings = game.Settings.model_json_schema()["properties"]
        self._objective_settings = objective_fields(SelfPlay if self._plays_itself else Score, game)
        if game.agent_noun:
            self._objective_settings.pop("strategies", None)
        targets = objective_fields(Target, game)
        self._target_settings = {name: targets[name] for name in TARGET_SETTINGS if name in targets}
        stop_settings = StopSettings.model_json_schema()["properties"]
        self._settings = (
            self._method_settings
            | self._objective_settings
            | self._target_settings
            | self._game_settings
            | stop_settings
        )
        defaults = {**method.defaults_for(game), **self.chosen_preset.settings}
        if self._plays_itself and "games" not in self.chosen_preset.settings:
            defaults["games"] = usual_games(method, game, SelfPlay)
        if method.runs_on_a_budget and "minutes" in self.chosen_preset.settings:
            defaults["generations"] = "As many as fit the time"
        for name, schema in self._settings.items():
            self.fields[name] = setting_field(schema, defaults.get(name, schema["default"]))
        for name, unit in self._budgets.items():
            self.fields[name].help_text = f"{unit}, in place of the length chosen above."
        if "maximise" in self._objective_settings:
            names = dict.fromkeys(["score", "ticks", *(["won", "lost"] * game.has_winner), *game.features])
            self.fields["maximise"].help_text += f" This game has {', '.join(names)}."
        self._idle = idle_fields(game)
        self.fields["opponent"].required = game.has_opponent

    def basics(self) -> list[forms.BoundField]:
        settings = (*(name for name in self._objective_settings if name not in WISHES), *self._budgets)
        return self._offered("game", "method", "opponent", "map_set", *settings, "name", "seed")

    def groups(self) -> list[Group]:
        size = list(SearchSettings.model_fields)
        search = [name for name in self._method_settings if name not in size]
        return [
            wishes_group(self, self._objective_settings),
            Group(
                "Difficulty",
                "A bot that wins just so often against a fixed opponent, or a ladder of them",
                [self[name] for name in self._target_settings],
            ),
            Group("Starting trees", "Begin from trees in the library", [self["seed_trees"]]),
            Group(
                "Opponents and maps",
                "Train against a mix, and keep maps back for the test",
                self._offered("more_opponents", "map_range", "test_map_range"),
            ),
            Group("Size", "Values of your own in place of the preset’s", [self[name] for name in size]),
            Group(
                "Stopping",
                "End before the last generation, by rules or limits",
                [self[name] for name in StopSettings.model_fields if name not in self._budgets],
            ),
            Group("Search", "Breeding, tree limits and subtree mining", [self[name] for name in search]),
            Group(
                "Game", "Rule values and the leaves’ thresholds", [self[name] for name in self._game_settings]
            ),
        ]

    def clean(self) -> None:
        if self.errors:
            return
        self.seeds = latest_of(self.cleaned_data["seed_trees"])
        try:
            with seed_arguments(self.seeds) as start:
                self.spec = self._build_spec(start)
        except InputError as error:
            add_input_error(self, error)

    def _build_spec(self, start: Json) -> RunSpec:
        given = self.cleaned_data
        entered = {name: given[name] for name in self._settings if given[name] is not None}
        maps = given["map_set"].maps if given["map_set"] else ()
        game = load_game(given["game"], maps=maps)
        names = ",".join([given["opponent"], *given["more_opponents"]])
        return RunSpec.build(
            game=game.name,
            method=self._method,
            opponent=find_rivals(self._project, game, names) or None,
            seed=secrets.randbelow(RANDOM_SEEDS) if given["seed"] is None else given["seed"],
            settings=self._with_preset(entered),
            maps=maps,
            map_range=given["map_range"],
            test_map_range=given["test_map_range"],
            **start,
        )

    def _with_preset(self, entered: Mapping[str, Json]) -> dict[str, Json]:
        """A budget of the user's own replaces the preset's length, which could end the run sooner."""
        replaced = ("generations", *_BUDGETS) if entered.keys() & self._budgets else ()
        kept = {name: value for name, value in self.chosen_preset.settings.items() if name not in replaced}
        return {**kept, **entered}

    def _offered(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names if name not in self._idle]

    def _offer_methods(self, default: str) -> str:
        labels = {name: f"{name}: {method.title}" for name, method in METHODS.items()}
        chosen = self._offer("method", {"": f"{default} (default)"} | labels, "")
        self.fields["method"].required = False
        return chosen or default

    def _offer(self, name: str, labels: Mapping[str, str], default: str) -> str:
        """Add a choice, and return the option that the rest of the form should follow."""
        self.fields[name] = forms.ChoiceField(choices=list(labels.items()))
        asked = (self.data if self.is_bound else self.initial).get(name)
        chosen = str(asked) if asked in labels else default
        self.initial[name] = chosen
        return chosen


def wishes_group(form: forms.Form, settings: Collection[str]) -> Group:
    fields = [form[name] for name in WISHES if name in settings]
    return Group("Ask for what you want", "A formula, constraints and the leaves to use", fields)


def idle_fields(game: Game | type[Game]) -> list[str]:
    """Those that mean nothing in a game without opponents or maps."""
    opponents = () if game.has_opponent else ("opponent", "more_opponents")
    return [*opponents, *(() if game.takes_maps else ("map_set", "map_range", "test_map_range"))]


def objective_fields(objective: type[Objective[Any]], game: type[Game]) -> dict[str, Json]:
    """The schemas of its settings. Only a duel has a choice of goal, and a game's own setting comes first."""
    idle = {*game.Settings.model_fields, *(() if game.has_winner else ("goal", "target_win_rate"))}
    schemas = objective.Settings.model_json_schema()["properties"]
    return {name: schema for name, schema in schemas.items() if name not in idle}


def add_input_error(form: forms.Form, error: InputError) -> None:
    """Beside the field that it is about, if the form has that."""
    field = error.field if error.field in form.fields else None
    shown = InputError(error.cause, source=error.source, line=error.line) if field else error
    labels = {name: str(form[name].label) for name in form.fields}
    form.add_error(field, with_labels(explained(shown), labels))


def setting_field(schema: Json, default: object) -> forms.Field:
    """Numbers are checked here too, so that all their faults show at once; a spec names only its first."""
    schema = schema | schema.get("anyOf", [{}])[0]  # An optional setting has its type there.
    low, high = schema.get("minimum"), schema.get("maximum")
    bounds = "" if low is None or high is None else f" From {low:,} to {high:,}."
    options: dict[str, Any] = {
        "required": False,
        "label": schema["title"],
        "help_text": schema.get("description", "") + bounds,
        "widget": forms.TextInput(
            {"placeholder": "Off" if default is None else default, "autocomplete": "off"}
        ),
    }
    if "enum" in schema:
        choices = [("", f"{default} (default)"), *((each, each) for each in schema["enum"])]
        options["widget"] = forms.Select
        return forms.TypedChoiceField(choices=choices, empty_value=None, **options)
    if number_field := _NUMBER_FIELDS.get(schema.get("type")):
        return number_field(min_value=low, max_value=high, **options)
    return forms.CharField(empty_value=None, **options)
