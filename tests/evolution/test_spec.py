import pytest

from evolution.methods import METHODS
from evolution.spec import RunSpec
from simulation.errors import InputError


@pytest.mark.parametrize(
    ("method", "mutation"), {"ebt": 0.01, "ebt-dc": 0.01, "ebt-sc": 0.1, "ebt-hc": 0.1}.items()
)
def test_defaults_are_table_1(method, mutation):
    table = {
        **{"population": 100, "generations": 100, "games": 100, "tournament_size": 5, "parsimony": 0.7},
        **{"initial_min_depth": 2, "initial_max_depth": 3, "new_chromosomes": 0.3, "crossover": 0.9},
        **{"mutation": mutation, "superior_share": 0.5, "min_support": 0.3, "min_pattern_terminals": 2},
        **{"min_pattern_nodes": 3, "max_pattern_nodes": 15},
    }
    settings = RunSpec.build(game="pacman", method=method).method_settings
    assert table.items() <= settings.items()
    assert settings.get("discount") == (0.9 if method in ("ebt-dc", "ebt-hc") else None)


@pytest.mark.parametrize("method", METHODS.values())
def test_every_setting_has_a_title_help_and_bounds(method):
    for setting in method.Settings.model_json_schema()["properties"].values():
        assert {"title", "description", "default"} <= set(setting)
        assert "enum" in setting or {"minimum", "maximum"} <= set(setting)


def test_flat_text_settings_go_to_the_game_or_the_method():
    spec = RunSpec.build(game="PacMan", seed="3", settings={"Population": "20", "tick_limit": "500"})
    assert (spec.game, spec.method, spec.opponent, spec.seed) == ("pacman", "studio", "communicating", 3)
    assert (spec.method_settings["population"], spec.game_settings["tick_limit"]) == (20, 500)


@pytest.mark.parametrize(
    ("arguments", "field", "cause"),
    [
        ({"method": "ebt-hx"}, "method", "did you mean"),
        ({"opponent": "startr"}, "opponent", "did you mean 'starter'"),
        ({"method": "studio", "settings": {" Crossover": 0.5}}, "crossover", "but of ebt-hc"),
        ({"seed": -1}, "seed", "greater than or equal to 0"),
        ({"settings": {"populaton": 5}}, "populaton", "did you mean 'population'"),
        ({"settings": {"crossover": "nan"}}, "crossover", "finite"),
        ({"settings": {"tick_limit": 0}}, "tick_limit", "greater than or equal to 1"),
        ({"settings": {"initial_min_depth": 4}}, "initial_max_depth", "at least initial_min_depth"),
        ({"settings": {"max_pattern_nodes": 2}}, "max_pattern_nodes", "at least 3"),
        ({"settings": {"games": 10_000, "generations": 1_000}}, "generations", "over the limit"),
        ({"settings": {"population": 1_000, "max_nodes": 1_000}}, "max_nodes", "over the limit"),
    ],
)
def test_bad_input_names_the_field_and_the_cause(arguments, field, cause):
    with pytest.raises(InputError, match=cause) as raised:
        RunSpec.build(**{"game": "pacman", "method": "ebt-hc"} | arguments)
    assert raised.value.field == field


def test_generations_beside_a_budget_are_kept_however_they_are_spelt():
    assert RunSpec.build(game="pacman", settings={"minutes": 1, " Generations": 7}).generations == 7
    assert RunSpec.build(game="pacman", settings={"minutes": 1}).generations > 1_000


@pytest.mark.parametrize("more", [0, 10_000])
def test_extending_keeps_the_limits(more):
    with pytest.raises(InputError, match="generations"):
        RunSpec.build(game="pacman").extended(more)
