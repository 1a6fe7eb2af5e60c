"""Idle workers play an arena's games too."""

from unittest.mock import patch

import numpy as np
import pytest
from django.utils import timezone

from bt_studio.arena import tasks
from bt_studio.arena.models import Arena, ArenaBatch
from bt_studio.arena.services import create_arena
from bt_studio.cluster.models import LEASE
from bt_studio.cluster.workers import this_worker
from evolution.arena.playing import batches
from evolution.arena.spec import ArenaSpec
from simulation.games import load_game
from tests.working import advance_next, work_until_idle


@pytest.fixture
def arena(project, owner, take, add_worker, monkeypatch):
    monkeypatch.setattr(tasks, "SLICE_SECONDS", 0)
    add_worker()
    game = load_game("planetwars", {"turn_limit": 20}, load_game("planetwars").maps[:3])
    return create_arena(project, ArenaSpec.build(game, ["hand", "dual", "random"], seeds=3), owner)


def help_for(arena, turns):
    with patch.object(tasks, "gives_way_after", lambda _: iter([False] * (turns - 1) + [True]).__next__):
        tasks.help_arena.run(arena.pk)


def assert_as_if_alone(arena):
    arena.refresh_from_db()
    assert bytes(arena.results) == np.concatenate(list(batches(arena.read_spec(), threads=1))).tobytes()
    assert (arena.status, len(arena.ranking), ArenaBatch.objects.count()) == ("finished", 3, 0)


def test_a_helper_is_invited_and_no_game_is_played_twice(arena, take):
    helped = 0
    while advance_next(Arena):
        before = this_worker.games
        help_for(arena, 2)
        helped += this_worker.games - before
    assert ("help_arena", [arena.pk]) in list(iter(take, None))
    assert arena.games / 2 < helped < arena.games == this_worker.games
    assert_as_if_alone(arena)


def test_a_stalled_helpers_games_are_played_again_and_its_late_results_change_nothing(arena):
    stalled = tasks._take(arena)
    advance_next(Arena)
    assert Arena.objects.get().games_done == 0
    ArenaBatch.objects.update(taken_at=timezone.now() - LEASE)
    advance_next(Arena)
    assert Arena.objects.get().games_done > stalled.start
    tasks._play(arena.read_spec(), stalled, 0)
    work_until_idle()
    assert_as_if_alone(arena)


def test_a_short_arena_needs_one_turn_though_no_helper_comes(arena, monkeypatch):
    monkeypatch.setattr(tasks, "SLICE_SECONDS", 100)
    advance_next(Arena)
    assert_as_if_alone(arena)


def test_a_binned_arena_gets_no_help(arena):
    Arena.objects.update(binned_at=timezone.now())
    help_for(arena, 1)
    assert this_worker.games == 0
