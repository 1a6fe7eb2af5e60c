"""Maps, playback strings and the authors' tree text."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulation.errors import InputError
from simulation.files import read_maps, read_text
from simulation.formats.recordings import read_recording
from simulation.formats.trees import read_any_tree
from simulation.planetwars import PlanetWars
from simulation.planetwars.authors_text import write_authors_text
from simulation.planetwars.board import trips_between
from simulation.planetwars.maps import read_map
from simulation.recording import Action
from simulation.replay import Replay
from simulation.trees import parse_text

MAP = "P 0 0 1 10 2\nP 3.5 0 2 10 2\n"
PLAYBACK = "0.0,0.0,1,10,2:2.5,0.0,2,10,1|1.7,2.11,1.5.0.1.3.2:1.9,2.12,1.5.0.1.3.1:1.11,2.8:\n"
AUTHORS = (
    "if(randomValue<0.250)attackBase(0.394);else "
    "if(myPlanetsTotalRatio<0.100)doNothing(0.000);else reinforceBase(1.000);\n"
)


def test_our_maps_are_distinct_and_alike_for_both_players(game):
    assert len({file.text for file in game.maps}) == 100
    mirror = [0, *(planet + (1 if planet % 2 else -1) for planet in range(1, 23))]
    for planets in (read_map(file.text) for file in game.maps):
        trips = trips_between(planets)
        assert (trips == trips[mirror][:, mirror]).all()
        assert [planet[3:] for planet in planets] == [planets[other][3:] for other in mirror]


def test_the_contests_folder_of_maps_loads(shared):
    assert PlanetWars(maps=read_maps(shared / "planetwars/maps")).map_choices() == 80


def test_a_map_may_have_a_title_comments_tabs_and_crlf():
    assert read_map(
        "My map\r\n# Two homes.\r\np\t0\t0\t1\t10\t2 # Ours\r\n\r\n P 3.5 0 2 10.0 2"
    ) == read_map(MAP)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# Nothing.", "there are no planets"),
        ("P 0 0 1 10 2", "player 2 has no planet"),
        (MAP + "P 1 1 0 5", "line 3: a planet has 5 values"),
        (MAP + "P 1,5 1 0 5 1", "line 3, x: write decimals with a point"),
        (MAP + "P 1 nan 0 5 1", "line 3, y: should be a number"),
        (MAP + "P 1 1 3 5 1", "line 3, owner: should be a whole number from 0 to 2"),
        (MAP + "P 1 1 0 5.5 1", "line 3, ships"),
        (MAP + "F 1 5 0 1 4 2", "line 3: this is a fleet"),
        ("Q 1 1 0 5 1\n" + MAP, "line 1: should be a planet"),
        (MAP + "P 200 0 0 5 1", "line 3: planet 2 is 200 turns from planet 0, over the limit of 127"),
        (MAP * 33, "line 65: a map may have at most 64 planets"),
    ],
)
def test_a_bad_map_names_the_line_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_map(text)


def test_a_playback_gives_its_orders_and_ends_at_its_limit():
    recording = read_recording(PLAYBACK)
    assert [player.actions for player in recording.players] == [[Action(0, "send", (0, 1, 5))], []]
    assert (recording.settings["turn_limit"], recording.result.winner) == (2, 1)


def test_a_playback_may_end_in_a_forfeit():
    recording = read_recording(PLAYBACK.replace("1.11,2.8", "0.9,2.13"))
    assert (recording.players[0].actions[-1], recording.result.winner) == (Action(2, "forfeit"), 2)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2.12", "2.13", "line 1, turn 2: planet 1 is recorded as 2.13"),
        (",1.5.0.1.3.1", "", "turn 2: the fleet 1.5.0.1.3.1 should be in flight"),
        ("1.5.0.1.3.2", "1.5.0.1.4.3", "turn 1: the fleet 1.5.0.1.4.3 does not follow"),
        ("1.5.0.1.3.2", "1.50.0.1.3.2", "turn 1: player 1 cannot send 50"),
        ("1.5.0.1.3.2", "7.5.0.1.3.2", "turn 1: the fleet 7.5"),
        ("1.5.0.1.3.2", "1.5.0", "turn 1: a fleet should be"),
        (",2.8:", "", "turn 3: lists 1 of the 2 planets"),
        ("2,10,1|", "2,x,1|", "planet 1 ships: should be a whole number"),
    ],
)
def test_a_bad_playback_names_the_turn_and_the_cause(old, new, message):
    with pytest.raises(InputError, match=message):
        read_recording(PLAYBACK.replace(old, new))


@given(st.integers(0, 10**6))
def test_fleets_that_land_unseen_are_worked_out(start, seed):
    """Planets 0 to 2 are a chain of one-turn trips, and 3 and 4 a pair."""
    random = Random(seed)
    places = [(0, 1), (0.9, 0), (1.8, 2), (6, 1), (6.5, 2)]
    planets = [(x, 0, owner, random.randrange(40), random.randrange(4)) for x, owner in places]
    match = start(planets, *["attackRandomPlanet(share=0.4)"] * 2, turn_limit=8)
    match.set_dice(1, seed)
    frames = match.advance(9).frames()
    lists = ([*zip(each["owners"], each["ships"], strict=True), *each["fleets"]] for each in frames)
    header = ":".join(",".join(map(str, planet)) for planet in planets)
    text = header + "|" + "".join(",".join(".".join(map(str, row)) for row in rows) + ":" for rows in lists)
    assert Replay(read_recording(text)).frames(1, 99) == frames


def test_the_authors_text_is_an_ordinary_tree_and_comes_back(game):
    tree = game.read_tree(AUTHORS)
    assert tree == parse_text("""
selector
  sequence
    randomValue(below=0.25)
    attackBase(share=0.394)
  selector
    sequence
      myPlanetsTotalRatio(below=0.1)
      doNothing(share=0.0)
    reinforceBase(share=1.0)
""")
    assert write_authors_text(tree, game.vocabulary) == AUTHORS
    for spelling in (AUTHORS.replace(" ", "@"), "# Ours.\r\n" + AUTHORS.replace(";", " ;\r\n").upper()):
        assert read_any_tree(spelling) == tree


def test_the_authors_own_tree_survives(game, shared):
    text = read_text(shared / "planetwars/trees/authors_a.txt")
    assert write_authors_text(game.read_tree(text), game.vocabulary).strip() == text.strip()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("attackBas(0.1);", "column 1: unknown action 'attackBas'; did you mean 'attackBase'"),
        ("\nattackBase(1.5);", "line 2, column 12: expected a number from 0 to 1"),
        ("if(randomValue<0.5)attackBase(0.1);", "expected 'else', not the end"),
        ("if(randomValue>0.5)", "column 15: expected '<'"),
        ("attackBase(0.1);doNothing(0);", "expected the end of the tree"),
        ("if(randomValue<0.5)" * 5000, "over the limit of 32 levels"),
    ],
    ids=range(6),
)
def test_a_bad_text_names_the_place_and_the_cause(game, text, message):
    with pytest.raises(InputError, match=message):
        game.read_tree(text)


def test_a_tree_beyond_the_authors_text_is_refused(game):
    with pytest.raises(InputError, match=r"line 3.*cannot hold this defendPlanet"):
        write_authors_text(game.load_tree("hand"), game.vocabulary)


@pytest.mark.parametrize("separator", [" ", ";", "\t"])
def test_a_map_may_have_decimal_commas_throughout(separator):
    text = "P 0,5 1,125 1 1.200 2\nP 3,5 0 2 10 2".replace(" ", separator)
    assert read_map(text) == [(0.5, 1.125, 1, 1200, 2), (3.5, 0, 2, 10, 2)]
