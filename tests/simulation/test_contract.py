"""What every game must do. A new game passes these by being installed."""

import numpy as np
import pytest

from simulation.errors import InputError
from simulation.evaluation import Evaluator, Job
from simulation.files import decode
from simulation.formats.recordings import read_recording
from simulation.games import game_names, load_game
from simulation.match import Seat
from simulation.recorder import CHUNK_TICKS
from simulation.replay import Replay, record
from simulation.trees import compile_tree, parse_text, to_text


@pytest.fixture(scope="module", params=[*game_names(), "walk", "tug"])
def game(request, sample_games):
    """`walk` is a kit game in plain Python, and `tug` a compiled duel."""
    return load_game(request.param)


@pytest.fixture(scope="module")
def tree(game):
    return game.built_in_trees()[game.baseline]


@pytest.fixture(scope="module")
def recording(game, tree):
    return record(game, tree, game.scenarios([7]))


def start(game, first_seat):
    return game.start(7, 0, [first_seat, Seat(bot=game.default_opponent)])


def test_sides_and_opponents_follow_from_a_winner_unless_declared(game, tree):
    assert (game.is_duel, game.sides) == ((True, (1, 2)) if game.has_winner else (False, (1,)))

    class AgainstTheHouse(type(game)):
        __module__, has_winner, is_duel = type(game).__module__, True, False

    assert AgainstTheHouse().scenarios(range(4)).games["side"].tolist() == [1] * 4
    with pytest.raises(InputError, match="a tree cannot be the opponent"):
        AgainstTheHouse().check_opponent(tree)


def test_built_in_trees_are_valid_and_survive_their_text(game):
    for each in game.built_in_trees().values():
        assert game.read_tree(to_text(each)) == each


def test_results_depend_on_the_seed_and_not_on_threads_or_batches(game, tree):
    jobs = [Job(tree, game.scenarios(range(12)))]
    one, two = (Evaluator(game, threads).run(jobs)[0] for threads in (1, 2))
    alone = game.play(compile_tree(tree, game.vocabulary), jobs[0].scenarios[11:])
    assert one.tolist() == two.tolist()
    assert alone.tolist() == one[11:].tolist()
    assert len(set(one.tolist())) > 1


def test_equivalent_trees_are_played_once(game, tree):
    evaluator, scenarios = Evaluator(game), game.scenarios(range(3))
    evaluator.run([Job(tree, scenarios), Job(parse_text(to_text(tree)), scenarios)])
    assert evaluator.games_played == 3


def test_a_recording_is_the_game_that_evaluation_plays(game, tree):
    for opponent in game.opponents:
        scenarios = game.scenarios([3], opponent)
        outcome = game.play(compile_tree(tree, game.vocabulary), scenarios)[0]
        result = record(game, tree, scenarios).result
        assert result.ticks == outcome["ticks"]
        if game.has_winner:
            assert outcome["win"] == {1: 1, 2: -1, 0: 0}[result.winner]
        else:
            assert result.score == outcome["score"]


def test_a_recording_survives_its_file(recording):
    assert read_recording(decode(recording.to_bytes(gzipped=True))) == recording


def test_a_recording_replays_without_its_tree(recording):
    players = [player.model_copy(update={"tree": None}) for player in recording.players]
    bare = Replay(recording.model_copy(update={"players": players}))
    assert bare.frames(bare.ticks, bare.ticks + 1) == Replay(recording).frames(bare.ticks, bare.ticks + 1)


def test_a_recording_that_lost_its_actions_does_not_verify(recording):
    players = [recording.players[0].model_copy(update={"actions": []}), recording.players[1]]
    with pytest.raises(InputError, match=r"tick|round|turn"):
        Replay(recording.model_copy(update={"players": players}))


def test_a_replay_shows_any_part_in_any_order(recording):
    replay = Replay(recording)
    late = replay.frames(CHUNK_TICKS - 2, CHUNK_TICKS + 2)
    frames = replay.frames(0, replay.ticks + 9)
    assert len(frames) == len(replay.visits(1, 0, replay.ticks + 9)) == replay.ticks + 1
    assert late == frames[CHUNK_TICKS - 2 : CHUNK_TICKS + 2]
    assert frames[0] != frames[-1]


def test_a_timeline_has_a_column_for_each_feature(game, recording):
    timeline = Replay(recording).timeline(1)
    assert timeline.shape == (recording.result.ticks // game.ticks_per_snapshot, len(game.features))
    assert np.ptp(timeline, axis=0).any()


def test_a_restored_state_goes_on_alike(game, tree):
    match = start(game, Seat(program=compile_tree(tree, game.vocabulary)))
    match.advance(20)
    saved, frame = match.save(), match.frame()
    frames = match.advance(30).frames()
    match.restore(saved)
    assert match.frame() == frame
    assert match.advance(30).frames() == frames


def test_consulting_a_tree_changes_nothing(game, tree):
    program = compile_tree(tree, game.vocabulary)
    match = start(game, Seat(program=program))
    match.advance(20)
    saved = match.save()
    match.consult(1, program, program.new_memory())
    assert match.save() == saved


def test_legal_actions_can_be_played(game):
    match, played = start(game, Seat(actions=[])), 0
    for turn in range(40):
        if actions := match.legal_actions(1):
            match.post(1, actions[turn * 7 % len(actions)])
        played += len(match.advance(1).actions(1))
    assert played
