from dataclasses import replace

import pytest

from evolution.mimicking import usual_objective
from evolution.objectives.decisions.evidence import observer_of
from evolution.objectives.decisions.report import learning_report
from evolution.observation import learning_spec
from evolution.runner import Runner
from evolution.spec import RunSpec
from evolution.tuning.mimicry import Gameplay
from simulation.errors import InputError
from simulation.evaluation import Evaluator
from simulation.files import read_maps, read_text
from simulation.formats.recordings import read_recording
from simulation.games import load_game
from simulation.replay import record

SMALL = {"population": 20, "generations": 3}
SOURCE = """
selector
  sequence
    isInedibleGhostCloseLow
    moveAwayFromGhost
  sequence
    isEdibleGhostCloseLong
    moveTowardsGhost
  sequence
    isInedibleGhostCloseMed
    moveToEatPowerPill
  moveToEatNormalPill
"""


@pytest.fixture(scope="module")
def game():
    return load_game("pacman")


@pytest.fixture(scope="module")
def gameplays(game):
    return [
        Gameplay(f"game {n}", record(game, game.read_tree(SOURCE), game.scenarios([n]))) for n in range(6)
    ]


def _learnt(spec):
    runner = Runner(spec)
    while not runner.finished:
        generation = runner.step()
    return generation


def test_the_learnt_tree_decides_and_scores_like_its_source(game, gameplays):
    spec = learning_spec(gameplays, settings=SMALL)
    last = _learnt(spec)
    report = learning_report(game, spec.task, last.best.tree)
    assert [each.held_out for each in report.sources] == [False] * 4 + [True] * 2
    assert report.held_out.tree.share >= 0.95
    assert max(each.share for each in report.held_out.baselines.values()) < 0.8
    assert last.subtrees
    unseen = game.scenarios(range(100, 300))
    learnt, source = (
        Evaluator(game).evaluate(t, unseen).mean for t in (last.best.tree, game.read_tree(SOURCE))
    )
    assert learnt == pytest.approx(source, rel=0.15)


def test_a_tree_agrees_with_its_own_games_on_every_tick(game, gameplays):
    spec = learning_spec(gameplays)
    report = learning_report(game, spec.task, game.read_tree(SOURCE))
    assert {each.tree.share for each in report.sources} == {1}


def test_real_choices_are_junctions_and_turning_back(game):
    observer = observer_of(game)
    recording = record(game, game.read_tree("moveToEatAnyPill"), game.scenarios([1], "random"))
    (choices,), watched = observer.read([(recording, 1)]), observer.watch(0)
    ticks, nearest = choices.situations, watched.intents(game.compiled(game.read_tree("moveToEatAnyPill")))
    assert len(ticks) == recording.result.ticks
    assert choices.agrees[ticks, nearest].all()
    assert 0.02 < watched.junctions.mean() < choices.counts[ticks, nearest].mean() < 0.2
    # Going straight never turns back, while another tree may where the player did not.
    assert (choices.counts[:, -1] == choices.counts[ticks, nearest]).all()
    extra = choices.counts & ~choices.counts[:, [-1]]
    assert extra.any()
    assert not (extra & choices.agrees).any()


def test_the_tree_stored_in_a_recording_is_never_read(gameplays):
    def forged(gameplay):
        players = [each.model_copy(update={"tree": "not even a tree ("}) for each in gameplay.content.players]
        return gameplay._replace(content=gameplay.content.model_copy(update={"players": players}))

    assert learning_spec(list(map(forged, gameplays))) == learning_spec(gameplays)


def test_held_out_games_have_no_say(game, gameplays):
    other = Gameplay("other", record(game, game.read_tree("moveToEatPowerPill"), game.scenarios([9])))
    specs = [
        learning_spec([*gameplays[:2], last._replace(held_out=True)], settings=SMALL)
        for last in (gameplays[2], other)
    ]
    assert _learnt(specs[0]) == _learnt(specs[1])


def test_a_restored_run_has_the_same_history(gameplays):
    spec = learning_spec(gameplays[:2], settings=SMALL)
    runner = Runner(spec)
    while not runner.finished:
        last = runner.step()
        runner = Runner(RunSpec.checked(spec.model_dump(mode="json")), runner.state())
    assert last == _learnt(spec)


def test_a_competition_replay_is_tested_on_its_last_part(shared):
    text = read_text(shared / "pacman/replays/public-1970.txt")
    recording = read_recording(text, maps=read_maps(shared / "pacman/mazes"))
    spec = learning_spec([Gameplay("public", recording)], settings=SMALL)
    report = learning_report(spec.load_game(), spec.task, _learnt(spec).best.tree)
    assert [each.held_out for each in report.sources] == [False, True]
    assert report.training.tree.share >= max(each.share for each in report.training.baselines.values())


def test_what_mimicking_means(game, gameplays):
    trees = game.built_in_trees()
    cases = [
        (None, None),
        (None, trees["hand"]),
        ("ebt-hc", None),
        (None, trees["parameters"]),
        ("memetic", None),
    ]
    usual = [usual_objective(type(game), True, method, tree) for method, tree in cases]
    assert usual == ["agreement"] * 3 + ["likeness"] * 2


def test_faults_are_named(game, gameplays):
    first, second = gameplays[:2]
    brief = record(game, game.read_tree(SOURCE), replace(game.scenarios([1]), stop_tick=60))
    faults = [
        ("same game as game 0", [first, first._replace(name="copy", held_out=True)], {}),
        ("none to learn from", [first._replace(held_out=True)], {}),
        ("only player 1", [first._replace(side=2)], {}),
        ("longer game", [Gameplay("brief", brief)], {}),
        ("does not apply", [first, second], {"settings": {"games": 5}}),
        ("starting tree 1", [first, second], {"tree": game.built_in_trees()["memory"]}),
        ("a tree is learnt", [first, second], {"tempo": True}),
    ]
    for message, given, options in faults:
        with pytest.raises(InputError, match=message):
            learning_spec(given, **options)
    with pytest.raises(InputError, match="for mimicking"):
        RunSpec.build(game="pacman", method="observe")
