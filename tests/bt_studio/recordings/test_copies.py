"""A game that the project has is recognised when it comes again."""

import gzip
from pathlib import Path
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from bt_studio.play.saving import Progress, claim, save_progress
from bt_studio.play.starting import start_game
from bt_studio.projects.models import Project
from bt_studio.recordings.models import Recording
from simulation.live.director import Director


def earlier_copy(api, data, **fields):
    answer = api.post("/api/recordings/", {"files": SimpleUploadedFile("again", data), **fields}, "multipart")
    return (answer.json()["stored"][0]["earlier_copy"] or {}).get("id")


def play_on(game, user, ticks):
    holder = uuid4()
    script = claim(user, game.pk, holder, by_force=True).script()
    director = Director(script, script.horizon)
    director.advance(ticks)
    save_progress(user, game.pk, holder, Progress.of(director))


@pytest.mark.parametrize(("name", "form"), [("pacman", "json"), ("rts", "json"), ("rts", "actions")])
def test_a_game_played_in_the_browser_is_recognised_as_it_now_stands(api, project, owner, name, form):
    game = start_game(project, owner, {"game": name, "seed": 1})
    for _ in range(2):
        play_on(game, owner, 120)
        data = api.get(f"/api/recordings/{game.pk}/download/", {"form": form}).getvalue()
        assert earlier_copy(api, gzip.compress(data)) == game.pk


def test_games_stored_by_the_first_version_are_recognised(api, owner):
    call_command("import", Path(__file__).parents[2] / "formats/0.1.0/project.btstudio")
    project = Project.objects.last()
    project.memberships.get_or_create(user=owner, defaults={"role": "owner"})
    stored = list(Recording.objects.filter(project=project))
    assert {len(each.fingerprint) for each in stored} >= {64}
    for each in stored:
        document = each.document()
        maps = tuple(one.model_copy(update={"text": one.text + "\n"}) for one in document.maps)
        again = document.model_copy(update={"maps": maps}).to_bytes()
        assert earlier_copy(api, again, project=project.pk) == each.pk
