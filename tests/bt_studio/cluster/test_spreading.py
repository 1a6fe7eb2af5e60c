from unittest.mock import patch

import pytest

from bt_studio.cluster.leases import Lease
from bt_studio.cluster.models import Batch, Worker
from bt_studio.runs import services, spreading, tasks
from bt_studio.runs.models import Run
from bt_studio.serving.worker import sweep
from evolution.observation import learning_spec
from evolution.rounds import cut
from evolution.spec import RunSpec
from evolution.studies.presets.mimicry import gameplay
from evolution.tuning.mimicry import mimic_spec
from simulation.games import game_class, load_game
from simulation.trees import to_text
from tests.working import advance_next, work_until_idle

SMALL = {"population": 8, "generations": 3, "games": 4}
PACMAN = SMALL | {"tick_limit": 60, "vocabulary": "paper"}
DUEL = SMALL | {"turn_limit": 12}


def tuning():
    return [to_text(game_class("pacman").built_in_trees()["parameters"])]


def mimicking(method=None):
    game = load_game("rts", {"tick_limit": 300})
    gameplays = [gameplay(game, "rush", seed) for seed in (1, 2)]
    return mimic_spec(game, gameplays, method=method, settings={"population": 8, "generations": 2})


def learning(method):
    game = load_game("pacman", {"tick_limit": 900})
    gameplays = [gameplay(game, game.load_tree("hand"), seed, opponent="starter") for seed in (1, 2)]
    return learning_spec(gameplays, method=method, settings={"population": 8, "generations": 2})


SPECS = {
    "mimicking": mimicking,
    "ebt for likeness": lambda: mimicking("ebt"),
    "gp for agreement": lambda: learning("gp"),
    "learning from observation": lambda: learning(None),
    "ebt-hc": lambda: RunSpec.build(game="pacman", method="ebt-hc", settings=PACMAN),
    "studio": lambda: RunSpec.build(game="pacman", method="studio", settings=PACMAN),
    "gp against a mix with a tree": lambda: RunSpec.build(
        game="planetwars", method="gp", opponent="rage,dual", settings=DUEL
    ),
    "cma": lambda: RunSpec.build(
        game="pacman", method="cma", seed_trees=tuning(), settings=SMALL | {"tick_limit": 60}
    ),
    "memetic": lambda: RunSpec.build(
        game="pacman", method="memetic", seed_trees=tuning(), settings=SMALL | {"tick_limit": 60}
    ),
}


@pytest.fixture
def when_offered(monkeypatch, add_worker, one_generation_a_slice):
    """Every round is offered to an idle worker, which does what the test says as soon as it is."""
    add_worker()
    monkeypatch.setattr(spreading, "WORTH_SPREADING_SECONDS", 0)
    monkeypatch.setattr(tasks, "LINGER_SECONDS", 0)
    monkeypatch.setattr(spreading, "LATENESS_SECONDS", 0)
    monkeypatch.setattr(spreading, "cut", lambda games, *_: cut(games, len(games), len(games) // 3 + 1))
    offer, results = spreading.offer, []

    def when_offered(action):
        def offer_and_act(*arguments):
            shares = offer(*arguments)
            results.append(action())
            return shares

        monkeypatch.setattr(spreading, "offer", offer_and_act)
        return results

    return when_offered


def help_with(run, batches):
    """The number of batches that a helper has brought back when it leaves, after that many at most."""
    back = Batch.objects.exclude(outcomes=b"").count
    with patch.object(tasks, "gives_way_after", lambda _: lambda: back() == batches):
        tasks.play_batches.run(run.pk)
    return back()


@pytest.mark.parametrize("name", SPECS)
def test_help_and_stored_checkpoints_change_nothing(name, project, when_offered, assert_as_if_alone):
    spec = SPECS[name]()
    run = services.start_run(project, spec)
    brought_back = when_offered(lambda: help_with(run, 1))
    work_until_idle()
    assert 1 in brought_back
    assert_as_if_alone(run, spec)
    assert not Batch.objects.exists()


def test_the_holder_takes_a_helpers_outcomes_in_place_of_playing(queued_run, when_offered, monkeypatch):
    when_offered(lambda: help_with(queued_run, 3))
    monkeypatch.setattr(spreading.SpreadingEvaluator, "_play_here", None)
    advance_next()
    queued_run.refresh_from_db()
    assert (queued_run.generations_done, queued_run.error) == (1, "")


def test_the_holder_plays_the_batch_of_a_helper_that_died(project, when_offered, assert_as_if_alone):
    spec = SPECS["ebt-hc"]()
    run = services.start_run(project, spec)
    taken = when_offered(lambda: Batch.objects.first().take())
    work_until_idle()
    assert set(taken) == {True}
    assert_as_if_alone(run, spec)


def test_nothing_is_offered_to_busy_or_refusing_workers(queued_run, when_offered, add_worker):
    offers = when_offered(lambda: True)
    Worker.objects.update(task="run")
    add_worker(refusals={"pacman": "has other rules"})
    advance_next()
    assert queued_run.generations.count() == 1
    assert offers == []


def test_offers_go_with_their_holder(queued_run):
    lease = Lease.claim(Run.waiting())
    Batch.objects.create(run_id=queued_run.pk)
    lease.update(lease_expires=queued_run.created_at.replace(year=2999))
    sweep()
    assert Batch.objects.exists()
    services.pause(queued_run)
    sweep()
    assert not Batch.objects.exists()
