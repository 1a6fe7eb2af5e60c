"""What the forms for tuning and mimicking offer. The page sends them to the API, which does the checking."""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from django import forms

from bt_studio.maps.models import MapSet
from bt_studio.mimicry.tunable import find_tree, tunable_trees
from bt_studio.projects.models import Project
from bt_studio.recordings.choices import offered_recordings
from bt_studio.recordings.models import Recording
from bt_studio.recordings.watch_form import opponent_options
from bt_studio.runs.forms import idle_fields, setting_field
from evolution.methods import DEFAULT_TUNER, SEARCHES, TUNERS, searches_for
from evolution.objective import Objective
from evolution.objectives.agreement import Agreement
from evolution.objectives.likeness import Likeness
from evolution.objectives.score import Score
from evolution.observation import usual_learner
from evolution.stopping.settings import StopSettings
from simulation.errors import InputError
from simulation.games import game_class, game_names, load_game
from simulation.schema import Json
from simulation.trees.parameters import Parameter, parameters_of
from simulation.trees.text import value_text

_TEMPOS = [("false", "The tree’s own"), ("true", "The player’s")]


class Limit(NamedTuple):
    """A row of the table that fixes or narrows parameters."""

    parameter: Parameter
    default: str
    low: str
    high: str
    choices: list[str]


class TuningForm(forms.Form):
    """Never bound: `asked` chooses the game, tree and method that the rest follows."""

    leading_settings: ClassVar[tuple[str, ...]] = ("goal",)

    name = forms.CharField(
        max_length=100, required=False, widget=forms.TextInput({"placeholder": "Optional"})
    )
    seed = forms.IntegerField(
        required=False,
        widget=forms.TextInput({"placeholder": "Random", "inputmode": "numeric"}),
        help_text="The same seed and settings always give the same run.",
    )

    def __init__(self, project: Project, asked: Mapping[str, str]) -> None:
        super().__init__(use_required_attribute=False)
        self.project, self._asked = project, asked
        games = {name: game_class(name).title for name in game_names()}
        self.game = load_game(self._offer("game", games, self._default_game()))
        self.limits: list[Limit] = []
        self.fault = ""
        """Why the chosen tree cannot be tuned."""
        method = SEARCHES[self._offer_methods()]
        self.fields["method"].help_text = method.help
        self.objective = self._objective(method.tunes)
        self.tunes = method.tunes
        if self.tunes:
            self._offer_trees()
        self._offer_opponents()
        map_sets = MapSet.objects.filter(project=project, game=self.game.name).values_list("pk", "name")
        self.fields["map_set"] = forms.ChoiceField(
            choices=[("", "The built-in maps"), *map_sets], label="Maps"
        )
        groups = (method.Settings, self.objective.Settings, StopSettings)
        schemas = {
            name: each for group in groups for name, each in group.model_json_schema()["properties"].items()
        }
        self._settings = [name for name in schemas if name not in (*self.objective.idle_settings, "leaves")]
        defaults = method.defaults_for(type(self.game))
        for name in self._settings:
            self._offer_setting(
                name, schemas[name] | {"default": defaults.get(name, schemas[name]["default"])}
            )

    def basics(self) -> list[forms.BoundField]:
        names = ("game", "tree", "opponent", *self.leading_settings, "method")
        return self._offered(*names)

    def settings(self) -> list[forms.BoundField]:
        folded = [name for name in self._settings if name not in self.leading_settings]
        return self._offered("name", "seed", "map_set", *folded)

    def _offered(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields and name not in idle_fields(self.game)]

    def _objective(self, tunes: bool) -> type[Objective[Any]]:
        return Score

    def _methods(self) -> list[str]:
        """The first is the default."""
        return sorted(TUNERS, key=lambda name: name != DEFAULT_TUNER)

    def _offer_methods(self) -> str:
        """The default has no value, so that it gives way to another game's when the game is changed."""
        default, *others = self._methods()
        labels = {name: f"{name}: {SEARCHES[name].title}" for name in (default, *others)}
        return self._offer("method", {"": labels.pop(default)} | labels, "") or default

    def _default_game(self) -> str:
        with_examples = (name for name in game_names() if game_class(name).examples())
        return next(with_examples, game_names()[0])

    def _offer_trees(self) -> None:
        trees = tunable_trees(self.project, self.game)
        chosen = self._offer("tree", trees, next(iter(trees), ""))
        self.fields["tree"].help_text = "Built-in and library trees that declare parameters."
        try:
            if not chosen:
                raise InputError(f"No {self.game.title} tree declares a parameter. Add some in the editor.")
            self.limits = [
                _limit(each) for each in parameters_of(find_tree(self.project, self.game, chosen)[1])
            ]
        except InputError as error:
            self.fault = str(error)

    def _opponents(self) -> dict[str, str]:
        return {str(value): label for value, label in opponent_options(self.project.pk, self.game)}

    def _offer_opponents(self) -> None:
        self._offer("opponent", self._opponents(), self.game.default_opponent)

    def _offer_setting(self, name: str, schema: Json) -> None:
        if "enum" in schema:
            impossible = () if self.game.has_winner else ("wins",)
            others = [each for each in schema["enum"] if each not in (schema["default"], *impossible)]
            self.fields[name] = forms.ChoiceField(
                choices=[("", schema["default"]), *((each, each) for each in others)],
                label=schema["title"],
                help_text=schema.get("description", ""),
            )
        else:
            self.fields[name] = setting_field(schema, schema["default"])
        self.fields[name].widget.attrs["data-setting"] = True

    def _offer(self, name: str, labels: Mapping[str, str], default: str) -> str:
        self.fields[name] = forms.ChoiceField(choices=list(labels.items()))
        chosen = self.initial[name] = self._asked[name] if self._asked.get(name) in labels else default
        return chosen


class MimicForm(TuningForm):
    leading_settings = ()

    def __init__(self, project: Project, asked: Mapping[str, str], recording: Recording | None) -> None:
        self._recording = recording
        super().__init__(project, asked)
        self.fields["map_set"].help_text = "Only for a timeline, which is played on the first of them."
        self.fields["seed"].help_text += " A timeline’s game has this seed too."
        self.makes_ghost = "ghost" in asked
        if self.objective is Agreement:
            del self.fields["map_set"]
            self.fields[
                "opponent"
            ].help_text = "The tree is scored against it, and its style is fitted in games against it."
        if self.game.pacer:
            self.fields["tempo"] = forms.ChoiceField(
                choices=_TEMPOS[::-1] if self.makes_ghost else _TEMPOS,
                help_text="With the player’s own delays, a recorded bot or tree opposes it live.",
            )

    def basics(self) -> list[forms.BoundField]:
        tempo = [self["tempo"]] if "tempo" in self.fields else []
        return [field for field in super().basics() if field.name != "game"] + tempo

    def _methods(self) -> list[str]:
        default = usual_learner(self.game) if self.game.Observer else DEFAULT_TUNER
        return sorted(searches_for(self._objective(tunes=False)), key=lambda name: name != default)

    def _objective(self, tunes: bool) -> type[Objective[Any]]:
        return Agreement if self.game.Observer and not tunes else Likeness

    def offered(self) -> Json:
        """The gameplays to choose from, and the one to start with."""
        return {
            "game": self.game.name,
            "is_duel": self.game.is_duel,
            "takes_maps": self.game.takes_maps,
            "learns": self.objective is Agreement,
            "ticks_per_second": self.game.ticks_per_second,
            "recordings": offered_recordings(self.project, self.game.name, self._recording),
            "examples": [{"name": each.name, "about": each.description} for each in self.game.examples()],
            "side": {"1": 1, "2": 2}.get(self._asked.get("side", "")) if 2 in self.game.sides else None,
        }

    def _default_game(self) -> str:
        return self._recording.game if self._recording else super()._default_game()

    def _offer_opponents(self) -> None:
        if self.game.is_duel:
            self._offer("opponent", {"": "The recorded opponent’s actions"} | self._opponents(), "")
            self.fields["opponent"].help_text = "A timeline holds no opponent, so it needs another."
        elif self.objective is Agreement:
            self._offer("opponent", {"": "The likeliest recorded one"} | self._opponents(), "")
        else:
            recorded = self._recording.players[1]["name"] if self._recording else ""
            default = recorded if recorded in self.game.opponents else self.game.default_opponent
            self._offer("opponent", self._opponents(), default)


def _limit(parameter: Parameter) -> Limit:
    default, low, high = map(value_text, (parameter.default, parameter.low, parameter.high))
    return Limit(parameter, default, low, high, [value_text(each) for each in parameter.choices])
