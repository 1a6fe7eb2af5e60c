"""People whose requests reach different web processes, on PostgreSQL and Redis with two workers."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.bt_studio.play.test_play_socket import play_to, send, until
from tests.deployment.team import WEB_SERVERS, WORKERS, Watcher, running_team

ONE, OTHER = WEB_SERVERS


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    with running_team(tmp_path_factory.mktemp("team"), WEB_SERVERS) as team:
        team.wait_until_all_are_up()
        yield team


def test_runs_on_both_workers_are_watched_live_through_both_servers(team):
    order = {
        "game": "pacman",
        "settings": {"population": 8, "generations": 5_000, "games": 4, "tick_limit": 150},
    }
    runs = [team.api("runs/", order, via)["id"] for via in WEB_SERVERS]
    watchers = [Watcher(team, run, via) for run in runs for via in WEB_SERVERS]
    try:
        team.wait_until(lambda: team.column("count(DISTINCT lease_holder)", "runs_run") == [2])
        team.wait_until(lambda: all(each.generations for each in watchers))
        seen = {each: len(each.generations) for each in watchers}
        team.wait_until(lambda: all(len(each.generations) > seen[each] for each in watchers))
        assert not any(each.state["ended_at"] for each in watchers)

        for run, via in zip(runs, (OTHER, ONE), strict=True):
            team.api(f"runs/{run}/cancel/", {}, via)
        team.wait_until(lambda: not any(each.is_alive() for each in watchers))
    finally:
        for each in watchers:
            each.is_wanted = False
    for each in watchers:
        stored = team.sql("SELECT number FROM runs_generation WHERE run_id = %s ORDER BY 1", each.run_id)
        assert [(row["number"],) for row in each.generations] == stored
        page = team.api(f"runs/{each.run_id}/generations/")["results"]
        assert (each.generations[: len(page)], each.state["status"]) == (page, "cancelled")


def test_celery_shows_which_run_each_worker_is_advancing(team):
    order = {"game": "pacman", "settings": {"population": 8, "generations": 5_000, "games": 100}}
    runs = [team.api("runs/", order)["id"] for _ in WORKERS]
    command = [sys.executable, "-m", "celery", "-A", "bt_studio", "inspect", "active", "--json"]
    ours = {"BT_STUDIO_HOME": str(team.folder / ONE), "DJANGO_SETTINGS_MODULE": "bt_studio.settings"}

    def active():
        answer = subprocess.run(command, env=team.environment | ours, capture_output=True).stdout
        return [
            (task["name"], task["args"][0]) for each in json.loads(answer or "{}").values() for task in each
        ]

    team.wait_until(lambda: sorted(active()) == [("advance_run", run) for run in runs])
    for run in runs:
        team.api(f"runs/{run}/cancel/", {})


def test_two_saves_of_one_tree_at_once_are_both_kept_and_the_later_is_told(team):
    tree = team.api("trees/", {"game": "pacman", "name": "Shared", "tree": "moveToEatAnyPill"})["id"]
    texts = {ONE: "moveAwayFromGhost", OTHER: "moveTowardsGhost"}

    def save(via):
        return team.api(f"trees/{tree}/versions/", {"tree": texts[via], "base": 1}, via)

    # Holding the tree's row until both saves wait for it makes them overlap on a machine of any speed.
    with ThreadPoolExecutor() as pool, team.connection.transaction():
        team.sql("SELECT FROM trees_namedtree WHERE id = %s FOR UPDATE", tree)
        saves = pool.map(save, WEB_SERVERS)
        team.wait_until(lambda: team.column("count(*)", "pg_locks WHERE NOT granted") == [2])
    saved = dict(zip(WEB_SERVERS, saves, strict=True))

    missed = {each["number"]: [version["number"] for version in each["missed"]] for each in saved.values()}
    assert missed == {2: [], 3: [2]}
    for via, version in saved.items():
        assert team.api(f"trees/{tree}/versions/{version['number']}/")["text"].strip() == texts[via]


def test_a_live_game_goes_from_a_tab_on_one_server_to_a_tab_on_the_other_and_back(team):
    game = team.api("play/", {"game": "rts", "seed": 1})["id"]
    path = f"play/{game}/"
    with team.socket(path, ONE) as first:
        until(first, "state")
        send(first, "post", player=1, tick=0, name="settle", args=[1, "farm", 3, 4])
        seen = play_to(first, 20)["tick"]
        with team.socket(path, OTHER) as second:
            assert "another tab" in until(first, "closed")["message"]
            taken = until(second, "state")["tick"]
            assert taken >= seen
            seen = play_to(second, taken + 20)["tick"]
            with team.socket(path, ONE) as third:
                assert "another tab" in until(second, "closed")["message"]
                last = until(third, "state")["tick"]

    recording = team.api(f"recordings/{game}/download/", via=OTHER)
    assert recording["result"]["ticks"] == last >= seen
    assert [action[:2] for action in recording["players"][0]["actions"]] == [[0, "settle"]]


def test_with_the_broker_down_pages_answer_and_accepted_work_starts_when_it_returns(team):
    order = {"game": "pacman", "settings": {"population": 4, "generations": 2, "games": 1, "tick_limit": 50}}
    team.redis.stop()
    try:
        run = team.api("runs/", order)["id"]
        assert "cannot be reached" in team.api("status/", via=OTHER)["health"]["broker"]
        assert [team.page(path) for path in ("/", f"/runs/{run}/", "/status/")] == [200] * 3
        assert team.api(f"runs/{run}/")["status"] == "queued"
    finally:
        team.redis.start()
    team.wait_until(lambda: team.api(f"runs/{run}/")["status"] == "finished")
    assert "DeprecationWarning" not in team.logs()
