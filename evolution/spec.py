"""All that decides a run's history."""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

from evolution.fixtures import Fixtures
from evolution.learning.search import Learner, LearnerSettings
from evolution.learning.task import Learning
from evolution.methods import DEFAULT_METHOD, DEFAULT_TUNER, LEARNER, METHODS, TUNERS, all_methods
from evolution.rivals import Rival, check_mix, rival, split_names
from evolution.search import Search, SearchSettings
from evolution.stopping.referee import check_rules
from evolution.stopping.settings import StopSettings
from evolution.tuning.problem import Problem
from evolution.tuning.settings import ONLY_FOR_MIMICKING, ONLY_FOR_WINNING, TunerSettings
from evolution.tuning.task import Tuning
from simulation.errors import InputError, known_name, reading
from simulation.files import MapFile, maps_in_range
from simulation.game import Game
from simulation.games import game_class, load_game
from simulation.recording import Seed
from simulation.schema import Json, Schema
from simulation.trees import Tree, parse_text, to_text

_LONGEST_NAME = 100


class RunSpec(Schema):
    """Made by `build`. It holds every setting, so a stored run does not change when defaults do."""

    game: str
    method: str
    opponent: str
    """A name to show."""
    rivals: tuple[Rival, ...]
    seed: Seed
    game_settings: dict[str, Json]
    method_settings: dict[str, Json]
    maps: tuple[MapFile, ...]
    test_maps: tuple[MapFile, ...] = ()
    """Without any, the result is tested on `maps`."""
    stop: StopSettings = StopSettings()
    finish_at: int | None = None
    """The generation after which a user asked for the result."""
    seed_trees: tuple[str, ...] = ()
    """The texts of trees for the search to start from."""
    tuning: Tuning | None = None
    """What a tuner is to do."""
    learning: Learning | None = None
    """What the learner is to agree with."""

    @classmethod
    def build(
        cls,
        *,
        game: str,
        method: str | None = None,
        opponent: str | Sequence[Rival] | None = None,
        seed: int | str = 0,
        settings: Mapping[str, Json] | None = None,
        maps: Sequence[MapFile] = (),
        map_range: str | None = None,
        test_map_range: str | None = None,
        opponent_tree: Tree | None = None,
        seed_trees: Sequence[str] = (),
        tuning: Tuning | None = None,
        learning: Learning | None = None,
    ) -> Self:
        """Check everything and fill in every default. `settings` are the game's, method's and rules'.

        `opponent` names bots or built-in trees, with commas between; or it is any name for `opponent_tree`.
        """
        kind = game_class(game)
        method = _checked_method(method or (DEFAULT_TUNER if tuning else DEFAULT_METHOD), tuning, seed_trees)
        if (method == LEARNER) != bool(learning):
            raise InputError(f"{LEARNER} learns from recordings, so it is for mimicking", field="method")
        search = all_methods()[method]
        given = {name.strip().casefold() for name in settings or {}}
        _refuse_other_methods_settings(given, method, kind)
        for_game, for_method, rules = split_settings(
            {**search.defaults_for(kind), **(settings or {})}, kind.Settings, search.Settings, StopSettings
        )
        idle = _idle_settings(tuning, learning, for_method)
        method_settings, stop = search.Settings.checked(for_method), StopSettings.checked(rules)
        if search.runs_on_a_budget and stop.has_budget and "generations" not in given:
            method_settings = method_settings.with_most_generations()
        check_rules(stop, method, search.has_survivors, method_settings.generations)
        training_maps, test_maps = _split_maps(maps or kind.built_in_maps(), map_range, test_map_range)
        loaded = load_game(game, for_game, training_maps)
        rivals = _rivals(loaded, opponent, opponent_tree)
        check_mix(rivals, method_settings.games)
        spec = cls.checked(
            {
                "game": loaded.name,
                "method": method,
                "opponent": ", ".join(each.name for each in rivals)[:_LONGEST_NAME],
                "rivals": rivals,
                "seed_trees": list(_checked_trees(loaded, seed_trees)),
                "seed": seed,
                "game_settings": loaded.settings.model_dump(mode="json"),
                "method_settings": method_settings.model_dump(mode="json", exclude=idle),
                "stop": stop,
                "tuning": tuning,
                "learning": learning,
                "maps": training_maps,
                "test_maps": test_maps,
            }
        )
        if spec.mimics and len(rivals) > 1:
            raise InputError("mimicking plays each gameplay once, so it takes one opponent", field="opponent")
        if test_maps:
            spec.load_test_game()  # A bad map must not wait for the end of the run.
        if tuning:
            spec.load_problem(loaded)
        else:
            spec.new_search(loaded)  # It refuses what it cannot start from.
        return spec

    @property
    def generations(self) -> int:
        return int(self.method_settings["generations"])

    @property
    def mimics(self) -> bool:
        return bool(self.learning or (self.tuning and self.tuning.sources))

    def search_settings(self) -> SearchSettings:
        return all_methods()[self.method].Settings.checked(self.method_settings)

    def load_game(self) -> Game:
        return load_game(self.game, self.game_settings, self.maps)

    def load_test_game(self) -> Game:
        return load_game(self.game, self.game_settings, self.test_maps or self.maps)

    def fixtures(self, game: Game) -> Fixtures:
        return Fixtures(game, tuple(each.load() for each in self.rivals))

    def load_problem(self, game: Game | None = None) -> Problem:
        """For a tuning run."""
        settings = self.search_settings()
        if self.tuning is None or not isinstance(settings, TunerSettings):
            raise InputError("this run does not tune parameters", field="method")
        return Problem(self.fixtures(game or self.load_game()), settings, self.tuning)

    def new_search(self, game: Game) -> Search[Any]:
        if self.tuning:
            return TUNERS[self.method](self.load_problem(game), self.search_settings())
        seed_trees = [parse_text(text) for text in self.seed_trees]
        if self.learning:
            settings = LearnerSettings.checked(self.method_settings)
            return Learner(self.fixtures(game), settings, seed_trees, self.learning)
        return METHODS[self.method](self.fixtures(game), self.search_settings(), seed_trees)

    def extended(self, more: int, stopped_at: int | None = None) -> Self:
        """The same run with `more` further generations.

        If a rule or a limit stopped it, they count from `stopped_at`, and nothing stops it early again.
        """
        if more < 1:
            raise InputError(f"should be at least 1, not {more}", field="generations")
        end = stopped_at or self.finish_at or self.generations
        if not self._allows(end + more):
            room = bisect_left(
                range(1, min(more, sys.maxsize)), True, key=lambda count: not self._allows(end + count)
            )
            cause = f"{more:,} more would pass the limit on a run's size; this one can take {room:,} more"
            raise InputError(cause, field="generations")
        lifted = {"stop_when": "never", "minutes": None, "max_games": None} if stopped_at else {}
        settings = self.method_settings | {"generations": end + more}
        return self.model_copy(
            update={
                "method_settings": settings,
                "stop": self.stop.model_copy(update=lifted),
                "finish_at": None,
            }
        )

    def _allows(self, generations: int) -> bool:
        try:
            all_methods()[self.method].Settings.checked(self.method_settings | {"generations": generations})
        except InputError:
            return False
        return True


def _refuse_other_methods_settings(given: set[str], method: str, game: type[Game]) -> None:
    """Forgetting to name the method is likelier than a misspelling."""
    if method != DEFAULT_METHOD:
        return
    for name in sorted(given - set(map(str.casefold, game.Settings.model_fields))):
        owners = [each for each, search in METHODS.items() if name in search.Settings.model_fields]
        if owners and method not in owners:
            cause = f"is not a setting of {method}, but of {', '.join(owners)}; choose one as the method"
            raise InputError(cause, field=name)


def _rivals(game: Game, opponent: str | Sequence[Rival] | None, tree: Tree | None) -> list[Rival]:
    if not isinstance(opponent, str | None):
        return list(opponent)
    return [rival(game, opponent, tree)] if tree else [rival(game, name) for name in split_names(opponent)]


def _split_maps(
    maps: Sequence[MapFile], for_training: str | None, for_testing: str | None
) -> tuple[tuple[MapFile, ...], tuple[MapFile, ...]]:
    """Without a range of its own, training takes the maps that testing leaves."""
    training = maps_in_range(maps, for_training, "map_range")
    if not for_testing:
        return training, ()
    testing = maps_in_range(maps, for_testing, "test_map_range")
    unseen = tuple(each for each in training if each not in testing)
    if for_training and unseen != training:
        raise InputError("should share no map with the training range", field="test_map_range")
    if not unseen:
        raise InputError("leaves no map to train on", field="test_map_range")
    return unseen, testing


def _checked_method(name: str, tuning: Tuning | None, seed_trees: Sequence[str]) -> str:
    method = known_name("method", name, all_methods(), field="method")
    if method in TUNERS and not tuning:
        raise InputError(f"{method} tunes a tree's parameters, so it needs a tree to tune", field="method")
    if method not in TUNERS and tuning:
        raise InputError(
            f"{method} does not tune parameters; choose from {', '.join(TUNERS)}", field="method"
        )
    if tuning and seed_trees:
        raise InputError("a tuner starts from the tree that it tunes, and no other", field="seed_trees")
    return method


def _idle_settings(tuning: Tuning | None, learning: Learning | None, given: Mapping[str, Json]) -> set[str]:
    """The method's settings that mean nothing for this task. Giving one is a mistake."""
    idle = () if tuning is None else ONLY_FOR_WINNING if tuning.sources else ONLY_FOR_MIMICKING
    idle = ONLY_FOR_WINNING if learning else idle
    for name in idle:
        if name in given:
            cause = (
                "applies only when mimicking" if name in ONLY_FOR_MIMICKING else "does not apply to mimicking"
            )
            raise InputError(cause, field=name)
    return set(idle)


def _checked_trees(game: Game, texts: Sequence[str]) -> Iterator[str]:
    for number, text in enumerate(texts, start=1):
        with reading(f"starting tree {number}"):
            yield to_text(game.read_tree(text))


def ungrouped(value: Json) -> Json:
    """A number typed with commas between its thousands, without them. Anything else is left alone."""
    is_grouped = isinstance(value, str) and re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", value.strip())
    return value.replace(",", "") if is_grouped else value


def split_settings(settings: Mapping[str, Json], *groups: type[Schema]) -> list[dict[str, Json]]:
    """One flat mapping as a mapping for each group. A name that is in none is refused."""
    known = [name for group in groups for name in group.model_fields]
    named = {
        known_name("setting", name, known, field=name): ungrouped(value) for name, value in settings.items()
    }
    return [{name: named[name] for name in group.model_fields if name in named} for group in groups]
