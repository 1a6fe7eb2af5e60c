from dataclasses import replace

import pytest

from evolution.tuning.delays import actions_a_minute, fit_tempo
from evolution.tuning.mimicry import RECORDED_OPPONENT, Gameplay, mimic_spec
from simulation.errors import InputError
from simulation.games import load_game
from simulation.replay import record
from simulation.trees import to_text
from simulation.trees.parameters import defaults_of, parameters_of, with_defaults

MEDIANS = {"move": 22, "spawn": 40, "settle": 55, "upgrade": 30, "repair": 20}


@pytest.fixture(scope="module")
def game():
    return load_game("rts")


@pytest.fixture(scope="module")
def played(game):
    """By a tree with known delays, which often has to wait for gold."""
    text = to_text(game.built_in_trees()["t_a"])
    for action, median in MEDIANS.items():
        text = text.replace(f"{action}=$delay", f"{action}={median}, {action}_spread=0.3")
    return [(record(game, game.read_tree(text), game.scenarios([seed])), 1) for seed in range(3)]


@pytest.fixture(scope="module")
def tempo(played):
    return fit_tempo(played)


def test_known_delays_are_recovered_in_spite_of_waits(tempo):
    fitted = {each.action: each for each in tempo.delays if not each.pooled}
    assert fitted.keys() >= {"move", "spawn", "settle", "upgrade"}
    assert fitted["upgrade"].waits > fitted["upgrade"].gaps / 4
    for action, delay in fitted.items():
        assert delay.median == pytest.approx(MEDIANS[action], rel=0.15), action
        assert sum(delay.histogram) == delay.gaps - delay.waits


@pytest.mark.parametrize("name", ["generalist", "t_b"])
def test_a_busier_or_idler_tree_takes_on_the_players_pace(game, tempo, name):
    paced = game.vocabulary.check(game.pacer.paced(game.built_in_trees()[name], tempo))
    games = [(record(game, paced, game.scenarios([seed])), 1) for seed in (10, 11)]
    assert actions_a_minute(game, games) == pytest.approx(tempo.actions_a_minute, rel=0.15)
    assert "delay" not in defaults_of(paced)


def test_an_idle_tree_can_be_kept_from_fidgeting_more_than_the_player_moved(game, tempo):
    paced = game.vocabulary.check(game.pacer.paced(game.built_in_trees()["t_b"], tempo))
    (least,) = (each.low for each in parameters_of(paced) if each.name == "fidget_until")

    def share_of_moves(limit):
        actions = (
            record(game, with_defaults(paced, {"fidget_until": limit}), game.scenarios([10]))
            .players[0]
            .actions
        )
        return sum(each.name == "move" for each in actions) / len(actions)

    assert share_of_moves(least) < least + 0.05 < share_of_moves(1) - 0.1


def test_a_tempo_fitted_to_saving_up_does_not_freeze_the_ghost(game):
    tempo = fit_tempo([(record(game, "turtle", game.scenarios([seed])), 1) for seed in range(2)])
    (manager,) = (
        each for each in game.pacer.paced(game.load_tree("t_b"), tempo).walk() if each.name == "DelayManager"
    )
    assert max(each.spread for each in tempo.delays) > 1
    assert max(value for name, value in manager.args if name.endswith("_spread")) == 0.5


def test_a_new_tempo_replaces_the_last(game, tempo):
    slower = tempo.model_copy(update={"rates": [each / 2 for each in tempo.rates]})
    tree, paced = game.built_in_trees()["t_b"], game.pacer.paced
    assert paced(paced(tree, slower), tempo) == paced(tree, tempo) != paced(tree, slower)


def test_with_a_tempo_a_known_opponent_plays_live(game, played):
    against_tree = Gameplay("tree", played[0][0])
    against_script = Gameplay(
        "script", record(game, "boom", replace(game.scenarios([1], "rush"), stop_tick=3_000))
    )
    cases = {
        "t_b": [against_tree],
        "rush": [against_script],
        RECORDED_OPPONENT: [against_tree, against_script],
    }
    for opponent, gameplays in cases.items():
        assert mimic_spec(game, gameplays, tempo=True).opponent == opponent


def test_faults_are_named(game, played):
    brief = record(game, "rush", replace(game.scenarios([1]), stop_tick=50))
    with pytest.raises(InputError, match="too few actions"):
        fit_tempo([(brief, 1)])
    with pytest.raises(InputError, match="delay: has no part"):
        mimic_spec(game, [Gameplay("game", played[0][0])], tempo=True, limits={"delay": "12"})
