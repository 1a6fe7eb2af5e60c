"""A study on a team's server, while its parts are killed, restarted and flushed in a seeded order.

The long version: BT_STUDIO_TEST_FAULTS=50 BT_STUDIO_TEST_SEED=123 pytest -s tests/deployment/test_faults.py
"""

import os
import random
import time
from itertools import cycle, islice
from math import ceil

import pytest
from kombu import Connection

from bt_studio.celery import REDIS_OPTIONS, app
from tests.deployment.team import WORKERS, Watcher, running_team

STEP = 12
"""The generations that the study may store for each fault."""
TRIAL_GENERATIONS = 18
# A new generation waits at this gate, so the study outlasts the faults on a machine of any speed.
GATE = """
    CREATE TABLE gate AS SELECT count(*) AS allowed FROM runs_generation;
    CREATE FUNCTION wait_at_gate() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        WHILE (SELECT count(*) FROM runs_generation) >= (SELECT allowed FROM gate) LOOP
            PERFORM pg_sleep(0.02);
        END LOOP;
        RETURN NEW;
    END $$;
    CREATE TRIGGER gate BEFORE INSERT ON runs_generation FOR EACH ROW EXECUTE FUNCTION wait_at_gate();
"""


def kill_a_worker(team, chance):
    name = chance.choice(WORKERS)
    team.kill(name)
    team.start(name)


def kill_the_web_server(team, chance):
    team.kill("web")
    team.start("web")


def flush_redis(team, chance):
    team.redis.flush()


def restart_redis(team, chance):
    team.redis.stop()
    team.wait_until(lambda: "cannot be reached" in (team.ask("/health/ready/")[1] or {}).get("broker", ""))
    time.sleep(chance.random())
    team.redis.start()


def restart_postgres(team, chance):
    team.connection.close()
    team.postgres.stop()
    status, body = team.ask("/api/runs/")
    assert (status, body["detail"].partition(".")[0]) == (503, "The database cannot be reached")
    time.sleep(chance.random())
    team.postgres.start()


def deliver_tasks_twice(team, chance):
    with Connection(team.redis.url, transport_options=REDIS_OPTIONS) as connection:
        for kind, table in ("advance_run", "runs_run"), ("advance_study", "studies_study"):
            for pk, since in 2 * team.sql(f"SELECT id, waiting_since FROM {table} ORDER BY id DESC LIMIT 4"):
                app.send_task(kind, [pk, since.isoformat()], task_id="the same", connection=connection)
                app.send_task("play_batches", [pk], connection=connection)


FAULTS = [
    kill_a_worker,
    kill_the_web_server,
    flush_redis,
    restart_redis,
    restart_postgres,
    deliver_tasks_twice,
]


@pytest.fixture
def team(tmp_path):
    with running_team(tmp_path) as team:
        yield team


def start_study(team, faults, seed):
    methods = ["ebt-hc", "studio"]
    trials = ceil((faults + 2) * STEP / TRIAL_GENERATIONS / len(methods))
    size = {"population": 12, "generations": TRIAL_GENERATIONS, "games": 10, "tick_limit": 150}
    order = {"game": "pacman", "methods": methods, "seed": seed, "settings": size | {"trials": trials}}
    return team.api("studies/", order)["id"]


def run_ids(team, study):
    rows = team.sql("SELECT run_id FROM studies_trial WHERE study_id = %s ORDER BY number, cell", study)
    return [run for (run,) in rows if run]


def results(team, study):
    """Once it has ended: everything that it stored, but for times."""

    def pending():
        unended = "measures IS NULL AND trial.error = '' AND status IS DISTINCT FROM 'failed'"
        trials = "studies_trial trial LEFT JOIN runs_run run ON run.id = run_id"
        return team.column("count(*)", f"{trials} WHERE {unended}")[0]

    while left := pending():
        team.wait_until(lambda left=left: pending() < left)
    team.wait_until_all_are_up()
    assert team.api(f"studies/{study}/")["status"] == "finished", team.logs()
    return team.sql(
        """SELECT cell, trial.number, measures - 'seconds', run.games, run.ticks, held_out,
                  generation.number, packed
           FROM studies_trial trial JOIN runs_run run ON run.id = trial.run_id
           JOIN runs_generation generation ON generation.run_id = run.id
           WHERE study_id = %s ORDER BY 1, 2, generation.number""",
        study,
    )


def test_a_study_with_faults_ends_as_a_clean_one_does(team):
    count = int(os.environ.get("BT_STUDIO_TEST_FAULTS", len(FAULTS)))
    seed = int(os.environ.get("BT_STUDIO_TEST_SEED", 1))
    chance = random.Random(seed)
    faults = chance.sample(list(islice(cycle(FAULTS), count)), count)
    clean = results(team, start_study(team, count, seed))

    def stored():
        return team.column("count(*)", "runs_generation")[0] - len(clean)

    def watch_new_runs():
        watchers.update({run: Watcher(team, run) for run in run_ids(team, study) if run not in watchers})

    team.sql(GATE)
    study, watchers = start_study(team, count, seed), {}
    try:
        for number, fault in enumerate(faults):
            team.wait_until_all_are_up()
            watch_new_runs()
            team.sql("UPDATE gate SET allowed = allowed + %s", STEP)
            due = number * STEP + chance.randint(1, STEP // 2)
            team.wait_until(lambda due=due: stored() >= due)
            print(f"Fault {number + 1}: {fault.__name__}, at generation {stored()} of {len(clean)}")
            fault(team, chance)
        assert stored() < len(clean)
        team.sql("UPDATE gate SET allowed = 1e9")
        assert results(team, study) == clean
        assert len(clean) == len(run_ids(team, study)) * TRIAL_GENERATIONS
        assert team.column("count(*)", "runs_run") == [1 + 2 * len(run_ids(team, study))]

        team.wait_until(lambda: not any(each.is_alive() for each in watchers.values()))
        for run, watcher in watchers.items():
            assert watcher.generations == team.api(f"runs/{run}/generations/")["results"]
            assert watcher.state["status"] == "finished"
        assert len(watchers) > 1
    finally:
        for watcher in watchers.values():
            watcher.is_wanted = False
