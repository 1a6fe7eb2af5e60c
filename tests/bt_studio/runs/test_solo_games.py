import pytest
from django.urls import reverse

from bt_studio.runs.models import Run

pytestmark = pytest.mark.usefixtures("sample_games")


def test_a_game_without_opponents_or_maps_is_not_asked_for_them(client, owner, project):
    client.force_login(owner)
    form = client.get("/runs/new/?game=walk").text
    assert not any(f'name="{name}"' in form for name in ("opponent", "map_set", "map_range"))
    assert "Not loaded: unloadable." in form

    page = client.post("/runs/new/", {"game": "walk", "preset": "quick"}, follow=True).text
    assert Run.objects.get().name == "Walk, studio"
    for text in (page, client.get(reverse("runs:list")).text):
        assert "Walk, studio" in text
        assert "against nobody" not in text
