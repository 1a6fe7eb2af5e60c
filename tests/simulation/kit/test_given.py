"""Games that are not installed."""

import sys
import threading
from enum import IntEnum

import pytest

from simulation.errors import GameError
from simulation.games import load_game
from simulation.games.given import give_game
from simulation.games.plugins import GAME_FILES, installed
from simulation.kit import Solo, condition, feature
from tests.plugins.sample_squads import Job


def counting(prize):
    class CoinCount(Solo):
        moves = IntEnum("Move", ["TAKE"])
        tick_limit = 3

        def start(self, seed):
            pass

        def step(self, move):
            self.score += prize[0]

    return CoinCount


def score_in(name):
    game = load_game(name)
    return game.play(game.compiled(game.read_tree("take")), game.scenarios([1]))["score"][0]


def test_a_class_is_played_as_it_is_when_given():
    prize = [1]
    declared = counting(prize)
    assert (give_game(declared), score_in("coin_count")) == ("coin_count", 3)
    prize[0] = 2
    assert score_in(give_game(declared)) == 6


def test_a_host_numbers_the_leaves_and_features_as_they_were_written():
    class Unsorted(counting([1])):
        moves = Job
        yes, no = condition(lambda self: True), condition(lambda self: False)
        two, one = feature(lambda self: 2), feature(lambda self: 1)

        def step(self, move):
            self.score += move == Job.DIG

    game = load_game(give_game(Unsorted))
    program = game.compiled(game.read_tree("sequence\n  yes\n  dig"))
    _, (timeline,) = game.play_with_timelines(program, game.scenarios([1]))
    assert dict(zip(game.features, timeline[-1], strict=True)) == {"score": 3, "two": 2, "one": 1}


def test_a_fault_names_its_method_and_line():
    declared = counting([])
    line = declared.step.__code__.co_firstlineno + 1
    with pytest.raises(GameError, match=rf"IndexError: .* \(in step, .*line {line}\)"):
        score_in(give_game(declared))


def test_what_is_no_game_is_refused():
    with pytest.raises(GameError, match="should be a name, not"):
        load_game(counting([1]))
    with pytest.raises(GameError, match=r"give its class, without \(\)"):
        give_game(counting([1])())
    with pytest.raises(GameError, match="cannot be copied to the processes"):
        give_game(counting([threading.Lock()]))


def test_a_listed_file_is_a_game(tmp_path, monkeypatch, request):
    (tmp_path / "long_count.py").write_text(
        "import enum, simulation.kit as kit\n"
        "class LongCount(kit.Solo):\n"
        "    moves, tick_limit = enum.IntEnum('Move', ['TAKE']), 7\n"
        "    def start(self, seed): pass\n"
        "    def step(self, move): self.score += 1\n"
    )
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setenv(GAME_FILES, str(tmp_path / "long_count.py"))
    installed.cache_clear()
    request.addfinalizer(installed.cache_clear)
    assert score_in("long_count") == 7
