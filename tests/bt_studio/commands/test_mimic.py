from pathlib import Path

import pytest
from django.core.management import CommandError

from bt_studio.projects.services import local_user
from bt_studio.runs.models import Run
from evolution.similarity.timeline_csv import write_timeline
from simulation.formats.recordings import read_recording
from simulation.replay import Replay

SMALL = "--set population=6 --set generations=3"


@pytest.fixture
def games(studio):
    for seed, name in enumerate("ab"):
        studio(f"play t_b --game rts --opponent rush --seed {seed} --set tick_limit=2000 --out {name}.json")
    replay = Replay(read_recording(Path("a.json").read_text()))
    Path("a.csv").write_text(write_timeline(replay.game.features, replay.timeline(1)))
    Path("half.csv").write_text(write_timeline(replay.game.features[::-1], replay.timeline(1)[:200, ::-1]))


def test_similarity_compares_recordings_and_timelines_in_any_mix(studio, games):
    assert studio("similarity a.json a.csv")["after_penalty"] == 1
    half = studio("similarity a.csv half.csv")
    assert (half["similarity"], half["length_penalty"], half["after_penalty"]) == (1, 0.5, 0.5)
    assert studio("similarity a.json a.json --side 2")["similarity"] == 1
    assert studio("similarity a.json a.json --evaluated-side 2")["similarity"] < 0.95


def test_mimic_is_a_run_in_the_history_whose_pages_work(studio, games, client):
    result = studio(f"mimic a.json b.json --hold-out b.json --fix delay=20 --out bot.bt {SMALL}")
    run = Run.objects.get(pk=result["run"])
    assert (run.status, run.mimics, run.games) == ("finished", True, result["evaluations"])
    assert run.generations.last().best_score == result["similarity"] > result["untuned_similarity"]
    assert [(each["name"], each["held_out"]) for each in result["sources"]] == [
        ("a.json", False),
        ("b.json", True),
    ]
    assert result["held_out_similarity"] == result["sources"][1]["tuned"]
    assert result["parameters"]["delay"] == 20
    assert studio(f"mimic a.json --tree bot.bt {SMALL}")["untuned_similarity"] == result["similarity"]

    client.force_login(local_user())
    api = f"/api/runs/{run.pk}/"
    for url in ("/", run.get_absolute_url(), api, f"{api}generations/3/", f"{api}subtrees/"):
        assert client.get(url, follow=True).status_code == 200


def test_mimic_takes_a_timeline_with_an_opponent(studio, games):
    result = studio(f"mimic a.csv --game rts --opponent rush --tree t_b --set tick_limit=2000 {SMALL}")
    assert result["similarity"] == result["untuned_similarity"] == 1


def test_evolve_tunes_a_given_tree(studio):
    tiny = "--set games=2 --set tick_limit=200 --set annealing_steps=1"
    result = studio(
        f"evolve --game pacman --method memetic --tree parameters --narrow caution=3..5 {SMALL} {tiny}"
    )
    assert result["tuning"]["held_out"]["tuned"] == pytest.approx(result["test_mean"])
    assert result["tuning"]["parameters"][0]["value"] in (3, 4, 5)


def test_a_tree_in_a_file_can_be_the_opponent(studio):
    Path("idle.bt").write_text("succeed\n")
    assert studio("evaluate t_a --game rts --opponent idle.bt --games 4")["wins"] == 4


def test_bad_input_gets_one_line_and_starts_no_run(studio, games):
    for line, message in {
        "mimic a.csv": "add --game and --opponent",
        "mimic a.csv --game rts": "a.csv: holds no opponent",
        "mimic a.csv --game pacman --opponent starter": "a.csv: unknown column 'gold'",
        "mimic a.csv a.json": "not both",
        "mimic a.json --side 3": "unknown player '3'",
        "mimic a.json --method cmaa": "did you mean 'cma'",
        "mimic a.json --fix dely=3": "did you mean 'delay'",
        "mimic a.json --narrow delay": "--narrow: should be KEY=VALUE",
        "evolve --game rts --fix delay=3": "name it with --tree",
        "similarity a.json nothing.csv": "nothing.csv: cannot be read",
    }.items():
        with pytest.raises(CommandError, match=message):
            studio(line)
    assert not Run.objects.exists()
