"""Runs and generations as the API and the socket show them."""

from functools import cached_property
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from bt_studio.projects.rest import ProjectField
from bt_studio.runs.models import Generation, Run, Wait
from bt_studio.runs.progress import Outlook, progress_of
from bt_studio.runs.services import possible_actions
from bt_studio.runs.tags import LONGEST_TAG, MAX_TAGS, tag_names
from bt_studio.trees.serializers import DiffLineSerializer, ScoresSerializer, TreeField, TreeTextField
from evolution.generation import Individual, Packed
from evolution.results import HeldOut
from evolution.variation.mining.forest import pattern_of
from simulation.chance import MAX_SEED
from simulation.files.numerals import ungrouped
from simulation.schema import Json


class CoverageSerializer(serializers.Serializer[Any]):
    distinct = serializers.IntegerField(help_text="How many different games were played.")
    repeats = serializers.IntegerField(help_text="Games in which a new seed made no difference.")
    unseen = serializers.BooleanField(help_text="Whether training can have played none of them.")
    maps = serializers.CharField(allow_blank=True, help_text="In words.")


class AskedSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    best = serializers.FloatField()
    baseline = serializers.FloatField()


class HeldOutSerializer(serializers.Serializer[Any]):
    best = ScoresSerializer()
    baseline = ScoresSerializer()
    by_opponent = serializers.ListField(help_text="For a mix, pairs of an opponent and the best's scores.")
    unseen_maps = serializers.BooleanField(help_text="If not, only the games' seeds are new.")
    is_fitness = serializers.BooleanField(help_text="Whether the scores are on the scale of the fitness.")
    coverage = CoverageSerializer(allow_null=True, help_text="Null for a score from version 0.1.0.")
    interval = serializers.ListField(
        child=serializers.FloatField(), allow_null=True, help_text="The best's mean, at 95%, given 30 games."
    )
    formula = AskedSerializer(allow_null=True, help_text="The mean of what the run was to maximise.")
    constraints = AskedSerializer(many=True, default=list, help_text="The share of games in which each held.")
    idle = ScoresSerializer(allow_null=True, help_text="Of doing nothing, if the best tree is no better.")
    built_in = serializers.ListField(default=list, help_text="In a duel, the same for each built-in player.")
    games_text = serializers.SerializerMethodField()

    def get_games_text(self, stored: Json) -> str:
        return HeldOut.checked(stored).games_text()


class WaitSerializer(serializers.Serializer[Wait]):
    reason = serializers.ChoiceField(Wait.choices, source="value")
    message = serializers.CharField(source="label")


class ProgressSerializer(serializers.Serializer[Any]):
    share = serializers.FloatField(help_text="Of the nearest limit.")
    limit = serializers.CharField(help_text="Which that is: generations, minutes or max_games.")
    last_generation = serializers.IntegerField(help_text="As expected at the run's present pace.")


class RunSerializer(serializers.ModelSerializer[Run]):
    created_by: Any = serializers.StringRelatedField(allow_null=True)
    held_out = HeldOutSerializer(allow_null=True)
    waiting_for = serializers.SerializerMethodField()
    tags = serializers.SerializerMethodField()
    progress = serializers.SerializerMethodField()
    seconds_left = serializers.SerializerMethodField()
    actions = serializers.SerializerMethodField(help_text="What the run's status allows a writer to do.")

    class Meta:
        model = Run
        fields = [
            *("id", "project", "name", "created_by", "created_at", "ended_at"),
            *("notes", "tags", "starred", "is_trial", "parent", "forked_at"),
            *("game", "method", "opponent", "seed", "settings", "map_set", "maps", "in_terminal"),
            *("status", "waiting_for", "error", "actions"),
            *("generations_done", "generations_planned", "progress", "seconds", "seconds_left"),
            *("games", "ticks", "best_fitness", "score", "held_out", "mimics", "tuning"),
            *("scored_generation", "earlier_scores", "stopping"),
        ]

    @cached_property
    def _outlook(self) -> Outlook:
        return Outlook()

    @extend_schema_field(WaitSerializer(allow_null=True))
    def get_waiting_for(self, run: Run) -> Json:
        wait = self._outlook.waiting_for(run)
        return WaitSerializer(wait).data if wait else None

    def get_tags(self, run: Run) -> list[str]:
        return [tag.name for tag in run.tags.all()]

    @extend_schema_field(ProgressSerializer)
    def get_progress(self, run: Run) -> Json:
        return progress_of(run)._asdict()

    def get_seconds_left(self, run: Run) -> float | None:
        return self._outlook.seconds_left(run)

    def get_actions(self, run: Run) -> list[str]:
        return possible_actions(run)


class NewRunSerializer(serializers.Serializer[Run]):
    project = ProjectField()
    name = serializers.CharField(max_length=100, allow_blank=True, default="")
    game = serializers.CharField()
    method = serializers.CharField(allow_null=True, default=None)
    opponent = serializers.CharField(
        allow_null=True,
        default=None,
        help_text="A bot, `self`, or a library tree as `version:ID`; for a mix: a,b. "
        "In a duel the default is `self`.",
    )
    seed = serializers.IntegerField(min_value=0, max_value=MAX_SEED, default=0)
    settings = serializers.DictField(default=dict, help_text="The game's, the method's and stop rules.")
    map_set = serializers.IntegerField(allow_null=True, default=None, help_text="Default: the built-in maps.")
    map_range = serializers.CharField(allow_null=True, default=None, help_text="To train on, such as 1-50.")
    test_map_range = serializers.CharField(
        allow_null=True, default=None, help_text="Default: maps that are new."
    )
    seed_trees = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=2**53),
        max_length=2_000,
        default=list,
        help_text="Ids of library trees, whose latest versions join the first generation.",
    )


class RunLabelsSerializer(serializers.Serializer[Run]):
    name = serializers.CharField(max_length=100, required=False)
    notes = serializers.CharField(max_length=10_000, allow_blank=True, required=False)
    starred = serializers.BooleanField(required=False)
    tags = serializers.ListField(
        child=serializers.CharField(allow_blank=True, max_length=1_000),
        max_length=MAX_TAGS,
        required=False,
        help_text="In place of those that it has.",
    )

    def validate_tags(self, given: list[str]) -> list[str]:
        names = tag_names(given)
        if len(names) > MAX_TAGS or any(len(name) > LONGEST_TAG for name in names):
            raise serializers.ValidationError(
                f"a run can have {MAX_TAGS} tags of up to {LONGEST_TAG} characters"
            )
        return names


class TypedCountField(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        return super().to_internal_value(ungrouped(data))


class ExtensionSerializer(serializers.Serializer[Run]):
    generations = TypedCountField(min_value=1, required=False, help_text="How many more.")
    minutes = serializers.FloatField(
        min_value=0.001, required=False, help_text="For a run with a time limit."
    )
    max_games = TypedCountField(min_value=1, required=False, help_text="For a run with a limit on games.")

    def validate(self, attrs: dict[str, float]) -> dict[str, float]:
        if len(attrs) != 1:
            raise serializers.ValidationError(
                {"generations": "give one of generations, minutes and max_games"}
            )
        return attrs


class GenerationSerializer(serializers.ModelSerializer[Generation]):
    class Meta:
        model = Generation
        fields = [
            *("number", "best_fitness", "best_score", "best_size", "mean_fitness", "mean_size"),
            *("diversity", "subtree_count", "games", "ticks", "seconds"),
        ]


class IndividualSummarySerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(help_text="Its place in the population, from 1.")
    fitness = serializers.FloatField()
    score = serializers.FloatField()
    size = serializers.IntegerField()
    origin = serializers.CharField()
    age = serializers.IntegerField(help_text="0 in a method without survivors.")
    parents = serializers.ListField(child=serializers.IntegerField(), help_text="In the generation before.")


class IndividualSerializer(IndividualSummarySerializer):
    tree = TreeField()
    text = TreeTextField(source="tree")


class PatternField(serializers.CharField):
    def to_representation(self, value: Any) -> str:
        return str(pattern_of(value.root))


class PatternSerializer(serializers.Serializer[Any]):
    tree = TreeField()
    text = TreeTextField(source="tree")
    key = PatternField(source="tree", help_text="Its identity across generations, without leaves' numbers.")


class SubtreeSerializer(PatternSerializer):
    support = serializers.FloatField(help_text="The share of the mined trees that hold it.")
    nodes = serializers.ListField(child=serializers.IntegerField(), help_text="Where it is in the best tree.")


class GenerationDetailSerializer(GenerationSerializer):
    best = IndividualSerializer(source="contents.best")
    population = IndividualSummarySerializer(source="contents.population", many=True)
    subtrees = SubtreeSerializer(source="contents.subtrees", many=True)
    subtrees_cut = serializers.BooleanField(source="contents.subtrees_cut", help_text="If there were more.")
    mined_from = serializers.IntegerField(
        source="contents.mined_from", help_text="How many trees were mined."
    )

    class Meta(GenerationSerializer.Meta):
        fields = [
            *GenerationSerializer.Meta.fields,
            "best",
            "population",
            "subtrees",
            "subtrees_cut",
            "mined_from",
        ]

    def to_representation(self, instance: Generation) -> dict[str, Any]:
        packed = instance.read()
        contents = packed.facts | {
            "population": [_member(packed, position, size) for position, size in enumerate(packed.sizes())],
            "best": with_tree(packed, packed.ranking[0]),
            "subtrees": packed.subtrees,
        }
        row: Any = vars(instance) | {"contents": contents}
        return super().to_representation(row)


def with_tree(packed: Packed, position: int) -> dict[str, Any]:
    """As IndividualSerializer reads it."""
    tree = packed.tree(position)
    return _member(packed, position, tree.size) | {"tree": tree}


def _member(packed: Packed, position: int, size: int) -> dict[str, Any]:
    record = dict(zip(Individual._fields[1:], packed.records[position], strict=True))
    return record | {
        "number": position + 1,
        "size": size,
        "parents": [each + 1 for each in record["parents"]],
    }


class SubtreeQuerySerializer(serializers.Serializer[Any]):
    generation = serializers.IntegerField(required=False, help_text="Whose subtrees. Default: the latest.")
    landmarks = serializers.BooleanField(
        default=False, help_text="In place of those, the leaders of several stages of the run."
    )


class SubtreeSeriesSerializer(PatternSerializer):
    nodes = serializers.ListField(
        child=serializers.IntegerField(), help_text="Where it is in that generation's best tree."
    )
    supports = serializers.ListField(
        child=serializers.FloatField(), help_text="One for each of `generations`."
    )


class SubtreeHistorySerializer(serializers.Serializer[Any]):
    generations = serializers.ListField(child=serializers.IntegerField(), help_text="Sampled in a large run.")
    subtrees = SubtreeSeriesSerializer(many=True)


class PlaceSerializer(serializers.Serializer[Any]):
    generation = serializers.IntegerField()
    individual = serializers.IntegerField()


class AncestorSerializer(serializers.Serializer[Any]):
    generation = serializers.IntegerField(source="place.generation")
    individual = serializers.IntegerField(source="place.individual")
    origin = serializers.CharField(source="ancestor.origin")
    fitness = serializers.FloatField(source="ancestor.fitness")
    size = serializers.IntegerField(source="ancestor.tree.size")
    parents = serializers.SerializerMethodField(help_text="In the generation before.")
    lines = DiffLineSerializer(many=True, help_text="Its tree against its first parent's.")

    def get_parents(self, step: Any) -> list[int]:
        return [position + 1 for position in step.ancestor.parents]


class AncestrySerializer(serializers.Serializer[Any]):
    steps = AncestorSerializer(many=True, help_text="The ancestors in which the tree changed, newest first.")
    next = PlaceSerializer(allow_null=True, help_text="Whose ancestry goes on from here.")
