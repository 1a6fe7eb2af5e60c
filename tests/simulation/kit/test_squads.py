"""Squads, levels, actions that last, moves with parts, and playing them by hand."""

import re

import pytest

from evolution.map_split import split_maps
from evolution.objectives.decisions.report import learning_report
from evolution.observation import learning_spec
from evolution.runner import Runner
from evolution.tuning.mimicry import Gameplay
from simulation.errors import GameError, InputError
from simulation.files import MapFile
from simulation.games import load_game
from simulation.games.given import give_game
from simulation.kit import action, condition
from simulation.kit.engine import controller_of
from simulation.kit.game import game_of
from simulation.kit.plain import PlainEngine
from simulation.live.director import Director
from simulation.live.script import new_script
from simulation.recording import Action, Recording
from simulation.replay import Replay, record
from simulation.tracing import Trace
from tests.plugins.sample_squads import Dig, Helm, Job, PlainRegatta, Regatta


@pytest.fixture(scope="module")
def dig():
    return load_game(give_game(Dig))


@pytest.fixture(scope="module")
def regatta():
    return load_game(give_game(PlainRegatta))


def played(game, tree=None, seed=3):
    return record(
        game, game.read_tree(tree) if tree else game.built_in_trees()["crew"], game.scenarios([seed])
    )


def with_actions(recording, actions):
    players = [recording.players[0].model_copy(update={"actions": actions}), recording.players[1]]
    return recording.model_copy(update={"players": players})


def moves_on_heaps(tree, ticks, world=Dig):
    """What each agent does while all stand on a heap and nothing changes."""
    game = game_of("heaps", world)()
    engine = PlainEngine(game.rules)
    state = engine.new_state({}, 0, "x" * 12)
    decide = engine.decider(state, controller_of(game.compiled(game.read_tree(tree))))
    rows = [[move.name[0] for move in decide(now)] for now in range(ticks)]
    return ["".join(each) for each in zip(*rows, strict=True)]


def test_an_action_lasts_and_the_next_starts_on_the_tick_that_it_ends():
    assert moves_on_heaps("sequence\n  dig_out\n  left", 8)[0] == "DDDLDDDL"


def test_a_higher_branch_halts_an_action_which_then_starts_afresh():
    tree = 'selector\n  sequence\n    test(that="time == 2")\n    right\n  sequence\n    dig_out\n    left'
    assert moves_on_heaps(tree, 7)[0] == "DDRDDDL"


def test_a_halted_action_cleans_up_and_its_team_sees_that_in_the_same_tick():
    tree = """selector
  sequence
    is_scout
    test(that="time != 1")
    dig_out
  sequence
    test(that="diggers == 1")
    right
  left"""
    assert moves_on_heaps(tree, 3) == ["DRD", "RLR", "RLR"]


def test_a_generator_can_fail_or_end_with_a_last_move():
    class Brief(Dig):
        @action
        def step_out(self, me):
            yield Job.LEFT
            return Job.RIGHT if me else False

    assert moves_on_heaps("selector\n  step_out\n  dig", 4, Brief) == ["LDLD", "LRLR", "LRLR"]


def test_an_inactive_agent_is_halted():
    class Tiring(Dig):
        def active(self, me):
            self.asked = getattr(self, "asked", 0) + (me == 0)
            return me > 0 or self.asked != 3

    assert moves_on_heaps("sequence\n  dig_out\n  left", 7, Tiring)[:2] == ["DDWDDDL", "DDDLDDD"]


def test_a_replay_follows_each_agent_through_a_lasting_action_from_any_tick(dig):
    recording = played(dig)
    assert recording.version == 1
    assert (
        recording.result.score
        == dig.play(dig.compiled(dig.rules.trees["crew"]), dig.scenarios([3]))["score"][0]
        > 5
    )
    replay = Replay(recording)
    assert replay.agents == {1: [0, 1, 2]}
    late = replay.visits(1, 245, 259, agent=2)
    assert late == replay.visits(1, 0, 259, agent=2)[245:] != replay.visits(1, 245, 259, agent=0)
    dig_out = [node.name for node in replay.trees[1].walk()].index("dig_out")
    running = [tick for tick, seen in enumerate(replay.visits(1, 0, 260, agent=2)) if (dig_out, 2) in seen]
    assert running == [tick for tick, *rest in recording.players[0].actions if rest == ["dig", (2,)]] != []
    assert "diggers" in [key.name for key in Trace(replay, 1).keys]


def test_levels_take_turns_and_test_levels_are_held_out(dig):
    training, testing = split_maps(type(dig), ())
    assert [[each.name for each in maps] for maps in (training, testing)] == [["near", "far"], ["middle"]]
    _, timelines = dig.play_with_timelines(dig.compiled(dig.read_tree("do_wait")), dig.scenarios([1, 1, 1]))
    assert [each[0, dig.features.index("heaps_left")] for each in timelines] == [3, 2, 3]


def test_a_level_that_the_game_refuses_is_named(dig):
    with pytest.raises(
        GameError, match=r"cannot start on this level: ValueError: it needs a heap, x \(in start"
    ):
        dig.check_new_map("....")
    with pytest.raises(GameError, match="on the level 'flat': ValueError: it needs a heap"):
        played(load_game(dig.name, maps=[MapFile(name="flat", text="....")]))


def test_a_squad_with_parts_plays_alike_compiled_or_not(regatta):
    plain, compiled = played(regatta), played(load_game(give_game(Regatta)))
    assert (plain.players, plain.checkpoints) == (compiled.players, compiled.checkpoints)
    pushes, trims, horns, sails = zip(*(each.args[1:] for each in plain.players[1].actions), strict=True)
    assert -1 <= min(pushes) < 0 < max(pushes) <= 1
    assert ({*trims}, {*horns}, {*sails}) == ({-2, -1, 0, 1, 2}, {0, 1}, {0, 1})
    assert Replay(plain).visits(1, 0, 40, agent=1) == Replay(compiled).visits(1, 0, 40, agent=1)


def test_a_recording_holds_real_numbers_exactly(regatta):
    recording = played(regatta, 'set(key=push, to="1 / 3")')
    read = Recording.checked_json(recording.without_trees().to_bytes().decode())
    assert (read.version, read.players[0].actions[0].args[1]) == (2, 1 / 3)
    assert Replay(read).timeline(1).tolist() == Replay(recording).timeline(1).tolist()


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ((2, 0.5, 0, 0, 0), "should be an agent's number from 0 to 1"),
        ((0, 0.5), "move takes a value for each of push, trim, horn, sail"),
        ((0, 1.5, 0, 0, 0), "push should be a number from -1.0 to 1.0, not 1.5"),
        ((0, 1, 0.5, 0, 0), "trim should be a whole number from -2 to 2, not 0.5"),
        ((0, "1", 0, 0, 0), "push should be a number"),
    ],
)
def test_a_bad_move_with_parts_is_refused(regatta, args, cause):
    with pytest.raises(InputError, match=f"tick 4: .*{cause}"):
        Replay(with_actions(played(regatta), [Action(4, "move", args)]))


def test_real_numbers_are_kept_from_other_games(dig):
    with pytest.raises(InputError, match="tick 4: the arguments of 'left' should be whole numbers or text"):
        Replay(with_actions(played(dig), [Action(4, "left", (0.0,))]))


def test_a_squad_is_learnt_from_its_moves(dig):
    recording = played(dig, "selector\n  sequence\n    is_scout\n    left\n  dig_out\n  seek")
    runner = Runner(
        spec := learning_spec([Gameplay("game", recording)], settings={"population": 6, "generations": 1}),
        threads=1,
    )
    runner.step()
    report = learning_report(dig, spec.task, runner.best)
    assert (
        report.held_out.tree.share
        > 0.9
        > 0.7
        > max(each.share for each in report.held_out.baselines.values())
    )


def directed(game):
    return Director(new_script(game, "me", 1, game.bot_player(game.default_opponent), seed=3, map_index=0))


def moves_of(director, agent):
    actions = director.history.recording().players[0].actions
    return [(tick, name, *args[1:]) for tick, name, args in actions if args[0] == agent]


def test_a_held_key_repeats_a_tap_counts_once_and_the_tree_plays_the_others(dig):
    director = directed(dig)
    for wishes, ticks in [(["0"], 2), ([""], 1), (["1", ""], 2), (["@1"], 251), (["0 2"], 1)]:
        for wish in wishes:
            director.wish(wish)
        director.advance(ticks)
    assert moves_of(director, 0)[:4] == [(0, "steer agent"), (0, "left"), (1, "left"), (3, "right")]
    assert len(moves_of(director, 0)) == 4 + 252
    assert moves_of(director, 1)[-2:] == [(5, "steer agent"), (256, "dig")]
    frame = director.match.frame()
    assert Replay(director.history.recording()).frames(257, 258) == [frame]
    director.seek(3)
    director.seek(257)
    assert director.match.frame() == frame


def test_keys_that_are_held_together_each_give_their_part(regatta):
    director = directed(regatta)
    director.wish("0 1")
    director.advance(1)
    assert moves_of(director, 0)[1:] == [(0, "move", 1.0, 0, 1, 0)]
    director.seek(0)
    with pytest.raises(InputError, match="this tick already has 'leader 0: push 1, horn 1'"):
        director.post(1, "move", (0, 0.5, 0, 0, 0))
    for wish in ("2", "@2", "left"):
        with pytest.raises(InputError, match=wish):
            director.wish(wish)


def waits(self, me):
    yield Job.WAIT


@pytest.mark.parametrize(
    ("world", "members", "cause"),
    [
        (Dig, {"agents": ["a thief"]}, "its agents should be a number from 1 to 32, or a one-word role"),
        (Dig, {"team": {"alarm": False}}, "its team should be a dictionary of names, each with bool"),
        (Dig, {"team": {"column": int}}, "the team key column: that name is taken"),
        (Dig, {"team": {}}, "the action dig_out: it should take (self, me); only the conditions and actions"),
        (Dig, {"levels": ["x"]}, "its levels should be a dictionary of names and texts"),
        (Dig, {"trees": {"crew": {"diger": "dig"}}}, "unknown role 'diger'; did you mean 'digger'"),
        (
            Dig,
            {"keyboard": {"left": Job.LEFT}},
            "its keyboard's 'left': unknown key 'left'; did you mean 'ArrowLeft'",
        ),
        (Dig, {"keyboard": {"a": "left"}}, "should give one member of Job, not 'left'"),
        (Dig, {"ready": condition(waits)}, "only an action can yield (test_squads.py line"),
        (Regatta, {"rest": action(waits)}, "Numba cannot keep a generator"),
        (Regatta, {"keyboard": {"w": Helm(push=2)}}, "push should be a number from -1.0 to 1.0"),
    ],
)
def test_a_wrong_declaration_is_explained(world, members, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        game_of("wrong", type("Wrong", (world,), members))
