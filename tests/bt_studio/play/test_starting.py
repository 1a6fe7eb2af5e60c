import pytest

from bt_studio.play.models import LiveGame
from bt_studio.recordings.models import Recording
from bt_studio.recordings.storage import store_recording
from bt_studio.trees.services import create_tree
from simulation.games import game_class, game_names, load_game
from simulation.replay import record


@pytest.fixture
def recording(project):
    game = load_game("pacman", {"tick_limit": 300})
    return store_recording(
        project, record(game, game.built_in_trees()["hand"], game.scenarios([1])), "Source"
    )


def test_a_game_against_a_library_tree(api, project, owner):
    tree = load_game("rts").built_in_trees()["t_a"]
    version = create_tree(project, "rts", "Rival", tree, owner).versions.get()
    asked = {"game": "rts", "opponent": f"version:{version.pk}", "side": 2, "map": "meadow.txt", "seed": 9}
    document = Recording.objects.get(pk=api.post("/api/play/", asked).json()["id"]).document()
    assert [(each.name, each.kind) for each in document.players] == [
        (str(version), "tree"),
        (owner.username, "human"),
    ]
    assert (document.players[0].tree, document.maps[0].name, document.seed) == (version.text, "meadow.txt", 9)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"game": "chess"}, "unknown game"),
        ({"game": "rts", "opponent": "rash"}, "did you mean 'rush'"),
        ({"game": "rts", "opponent": "version:99"}, "no tree version 99"),
        ({"game": "rts", "map": "moon"}, "unknown starting map"),
        ({"game": "pacman", "side": 2}, "only be player 1"),
        *(({"game": name}, "by hand") for name in game_names() if not game_class(name).Controls),
    ],
)
def test_a_refused_game_leaves_nothing(api, project, asked, cause):
    response = api.post("/api/play/", asked)
    assert (response.status_code, Recording.objects.count()) == (400, 0)
    assert cause in str(response.json())


def test_taking_over_needs_an_editor_and_a_tick_of_the_game(api_as, recording, teammate, viewer, outsider):
    def status(user, **changes):
        asked = {"recording": recording.pk, "tick": 100} | changes
        return api_as(user).post("/api/play/take-over/", asked).status_code

    assert [status(viewer), status(outsider)] == [403, 404]
    assert [status(teammate, tick=301), status(teammate, tick=-1), status(teammate, player=2)] == [400] * 3
    assert not LiveGame.objects.exists()
    assert status(teammate) == 201
    assert LiveGame.objects.get().recording.ticks == 100


def test_taking_over_a_game_that_is_only_watched(api, finished_run):
    for watched in ({"run": finished_run.pk}, {"game": "rts", "tree": "t_a", "player": 2}):
        assert api.post("/api/play/take-over/", {"tick": 30, **watched}).json()["tick"] == 30
