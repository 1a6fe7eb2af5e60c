"""Refusals are in users' words, and numbers are read as users type them."""

import pytest

from bt_studio.runs.models import Run

RUN = {"game": "pacman", "preset": "paper", "method": "gp", "opponent": "starter"}


@pytest.fixture
def signed_in(client, owner, project):
    client.force_login(owner)
    return client


@pytest.mark.parametrize(
    ("path", "body", "said"),
    [
        ("projects", {}, {"name": ["is missing"]}),
        ("projects", {"name": "x" * 101}, {"name": ["can have at most 100 characters"]}),
        ("studies", {"seed": "soon"}, {"seed": ["should be a whole number"]}),
        ("studies", {"map_set": 0}, {"map_set": ["should be at least 1"]}),
        ("studies", {"project": 99}, {"project": ["99 does not exist, or is not in your projects"]}),
        (
            "runs",
            {"game": "pacman", "settings": {"games": "many"}},
            {"games": ["should be a whole number, not 'many'"]},
        ),
    ],
)
def test_the_api_refuses_in_our_words(api, project, path, body, said):
    assert api.post(f"/api/{path}/", body).json() == said


def test_a_missing_thing_is_not_called_by_its_class(api):
    assert api.get("/api/trees/7/").json()["detail"].startswith("It is in the bin or deleted")


@pytest.mark.parametrize(
    ("entered", "said"),
    [
        ({"population": "1"}, "<li>should be at least 2</li>"),
        ({"map_set": "99"}, "<li>is no longer on offer; choose another</li>"),
        ({"initial_levels": "5", "max_levels": "4"}, "should be at least “Initial levels”"),
    ],
)
def test_a_form_refuses_in_our_words_with_labels(signed_in, entered, said):
    assert said in signed_in.post("/runs/new/", RUN | entered).text


def test_a_page_that_refuses_its_address_names_no_field(signed_in):
    assert "Tree version: should be a whole number" in signed_in.get("/watch/?tree_version=x").text


def test_the_list_reads_scores_with_thousands(signed_in, api, queued_run):
    Run.objects.update(score=8_999)
    assert queued_run.name not in signed_in.get("/", {"min_score": "9,000"}).text
    assert queued_run.name in signed_in.get("/", {"max_score": "9,000"}).text
    assert api.get("/api/runs/", {"min_score": "8,998.5"}).json()["count"] == 1
