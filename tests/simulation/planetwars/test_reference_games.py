"""Games that the contest's engine played between the original bots."""

import gzip
import json

import pytest

from simulation.files import read_maps, read_text
from simulation.formats.recordings import read_recording
from simulation.match import Seat
from simulation.planetwars import PlanetWars
from simulation.replay import Replay
from simulation.trees import compile_tree


@pytest.fixture(scope="module")
def references(shared):
    with gzip.open(shared / "planetwars/games.jsonl.gz") as lines:
        return [json.loads(line) for line in lines]


def seat_of(game, player):
    if player["bot"] == "Tree":
        return Seat(program=compile_tree(game.read_tree(player["tree"]), game.vocabulary))
    return Seat(bot=player["bot"])


def test_every_order_planet_winner_and_length_is_reproduced(shared, references):
    assert len(references) == 50
    for number, reference in enumerate(references):
        maps = read_maps(shared / f"planetwars/maps/{reference['map']}.txt")
        game = PlanetWars({"turn_limit": reference["turn_limit"]}, maps)
        match = game.start(0, 0, [seat_of(game, player) for player in reference["players"]])
        for player, described in enumerate(reference["players"], start=1):
            match.set_dice(player, described.get("seed", 0))
        for turn, step in enumerate(reference["steps"]):
            footage = match.advance(1)
            (frame,) = footage.frames()
            assert step == {
                "orders": [[list(action.args) for action in footage.actions(player)] for player in (1, 2)],
                "planets": [list(planet) for planet in zip(frame["owners"], frame["ships"], strict=True)],
            }, f"game {number}, turn {turn}"
        assert match.over
        assert (match.result().winner, match.result().ticks) == (reference["winner"], reference["turns"])


@pytest.mark.parametrize("name", ["map11_Bully_vs_Rage", "map26_ExpGenebot_vs_Rage"])
def test_a_playback_string_gives_the_game_that_made_it(shared, references, name):
    recording = read_recording(read_text(shared / f"planetwars/playback/{name}.txt"))
    map_name, first, _, second = name.split("_")
    (reference,) = (
        each
        for each in references
        if [each["map"], *(player["bot"] for player in each["players"])] == [map_name, first, second]
    )
    assert (recording.result.winner, recording.result.ticks) == (reference["winner"], reference["turns"])
    frames = Replay(recording).frames(1, reference["turns"] + 1)
    assert [
        [list(each) for each in zip(frame["owners"], frame["ships"], strict=True)] for frame in frames
    ] == [step["planets"] for step in reference["steps"]]
