from playwright.sync_api import expect

from bt_studio.core.kernels import warm_up
from bt_studio.recordings.models import Recording
from bt_studio.trees.services import create_tree
from simulation.games import load_game
from simulation.replay import Replay

TICK = 120


def test_a_person_plays_against_a_team_from_the_library_and_follows_each_ghost(page, owner, project):
    game = load_game("pacman_ghosts")
    warm_up(game.name)
    version = create_tree(project, game.name, "mine", game.load_tree("classic"), owner).versions.get()
    page.goto(f"/play/?tree_version={version.pk}")
    expect(page.locator(".play")).to_have_attribute("data-tick", "0")
    page.keyboard.press("ArrowLeft")
    page.wait_for_function("tick => document.querySelector('.play').dataset.tick > tick", arg=TICK)
    page.get_by_role("link", name="Watch the recording").click()
    page.wait_for_url("**/recordings/*/")
    recording = Recording.objects.get()
    replay = Replay(recording.document())
    assert (recording.game, replay.trees) == ("pacman", {2: game.load_tree("classic")})

    page.goto(f"{recording.get_absolute_url()}?tick={TICK}")
    page.get_by_label("The ghost to follow").select_option(label="Sue")
    expect(page.locator(".debug-decision")).to_have_text("Doing scatter")
    assert page.request.get(f"/api/heat/?recording={recording.pk}&games=1").json()["games"] == 1
