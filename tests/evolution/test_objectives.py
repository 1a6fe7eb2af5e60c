import json

import pytest

from evolution.methods import SEARCHES, searches_for
from evolution.objectives.personality import Features
from evolution.objectives.registry import OBJECTIVES
from evolution.objectives.weakness import Countering
from evolution.observation import learning_spec
from evolution.runner import Runner
from evolution.spec import RunSpec
from evolution.studies.presets.mimicry import gameplay
from evolution.tuning.mimicry import mimic_spec
from simulation.errors import InputError
from simulation.games import load_game
from simulation.trees import to_text

SMALL = {"population": 4, "generations": 2}
ASKED = {
    "self_play": ("self", {}, None),
    "target": (None, {"target_win_rate": 0.5}, None),
    "weakness": (None, {}, Countering(of="the default")),
}
PAIRS = [(name, method) for name, objective in OBJECTIVES.items() for method in searches_for(objective)]


@pytest.fixture(scope="module")
def spec_of():
    game = load_game("pacman", {"tick_limit": 900})
    gameplays = [gameplay(game, game.load_tree("hand"), seed, opponent="starter") for seed in (1, 2)]

    def spec_of(objective, method):
        tree = game.load_tree("parameters") if SEARCHES[method].tunes else None
        if objective in ("score", "personality"):
            task = Features(features=("in_danger", "ticks")) if objective == "personality" else None
            settings = SMALL | {"games": 2, "tick_limit": 300}
            trees = [to_text(tree)] if tree else []
            return RunSpec.build(game="pacman", method=method, settings=settings, seed_trees=trees, task=task)
        if objective in ASKED:
            duel = load_game("rts" if tree else "planetwars")
            short = {"tick_limit": 600} if tree else {"turn_limit": 30}
            opponent, settings, task = ASKED[objective]
            return RunSpec.build(
                game=duel.name,
                method=method,
                opponent=opponent,
                settings=SMALL | short | settings | {"games": 1},
                maps=duel.maps[:2],
                test_maps=(),
                seed_trees=[to_text(duel.load_tree("t_b"))] if tree else [],
                task=task,
            )
        if objective == "likeness":
            return mimic_spec(game, gameplays, tree=tree, method=method, opponent="starter", settings=SMALL)
        return learning_spec(gameplays, tree=tree, method=method, settings=SMALL)

    return spec_of


@pytest.mark.parametrize(("objective", "method"), PAIRS)
def test_any_search_runs_with_any_objective_and_resumes_from_its_stored_state(objective, method, spec_of):
    spec = spec_of(objective, method)
    whole = Runner(spec)
    first = whole.step()
    stored_spec, state = json.loads(json.dumps([spec.model_dump(mode="json"), whole.state()]))
    assert Runner(RunSpec.checked(stored_spec), state, threads=1).step() == whole.step()
    assert spec.task.objective == objective
    assert len({each.fitness for each in first.individuals}) > 1 or SEARCHES[method].tunes


def test_only_the_learner_and_map_elites_need_a_particular_objective(spec_of):
    assert len(PAIRS) == len(OBJECTIVES) * (len(SEARCHES) - 2) + 2
    with pytest.raises(InputError, match="observe learns from a player's recorded decisions"):
        spec_of("score", "observe")
    with pytest.raises(InputError, match="map-elites fills a map of two features"):
        spec_of("score", "map-elites")


def test_a_search_for_structure_can_aim_at_wins():
    settings = SMALL | {"games": 4, "goal": "wins", "parsimony": 0, "turn_limit": 60}
    generation = Runner(RunSpec.build(game="planetwars", method="ebt", settings=settings)).step()
    assert {each.fitness for each in generation.individuals} <= {n / 8 for n in range(9)}
