import gzip
import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from bt_studio.projects.services import create_project, local_user
from bt_studio.recordings.models import Recording
from bt_studio.runs.models import Run

EVOLVE = "evolve --game pacman --set population=10 --set generations=3 --set games=3 --set tick_limit=300"


@pytest.mark.parametrize("out", ["best.bt", "best.json"])
def test_evolve_records_its_run_and_evaluate_reproduces_its_test(studio, out):
    project = create_project("Lab", local_user())
    result = studio(f"{EVOLVE} --method ebt-sc --opponent starter --seed 7 --project lab --out {out}")
    run = Run.objects.get(pk=result["run"])
    assert (run.status, run.project, run.method, run.seed) == ("finished", project, "ebt-sc", 7)
    assert result["generations"] == run.generations.count() == 3
    assert 0 < result["games"] <= 90
    assert result["tree_size"] == run.generations.last().best_size
    again = studio(f"evaluate {out} --game pacman --opponent starter --seed 7 --set tick_limit=300")
    assert (again["games"], again["mean"]) == (1_000, result["test_mean"])


def test_evaluate_depends_on_the_seed_and_not_on_the_threads(studio):
    def scores(options):
        result = studio(f"evaluate hand --game pacman --games 2600 --set tick_limit=200 {options}")
        assert set(result) == {"games", "distinct", "repeats", "mean", "sd", "ticks", "seconds"}
        return result | {"seconds": 0}

    assert scores("--threads 1") == scores("--threads 2") != scores("--seed 1")


@pytest.mark.parametrize("out", ["game.json", "game.json.gz"])
def test_play_stores_the_game_that_evaluate_plays_and_verify_accepts(studio, out):
    played = studio(f"play hand --game pacman --seed 3 --out {out}")
    evaluated = studio("evaluate hand --game pacman --seed 3 --games 1")
    verified = studio(f"verify {out}")
    stored = Recording.objects.get(pk=played["recording"])
    assert played["score"] == evaluated["mean"] == verified["score"] == stored.score
    assert played["ticks"] == evaluated["ticks"] == verified["ticks"] == stored.ticks
    assert verified["game"] == "pacman"


def test_play_writes_a_csv_of_actions_only_for_a_game_that_has_one(studio):
    played = studio("play rush --game rts --out game.csv")
    assert not Path("game.csv").read_text().startswith("{")
    assert studio("verify game.csv")["ticks"] == played["ticks"]
    with pytest.raises(CommandError, match="has no CSV of actions"):
        studio("play hand --game pacman --out other.csv")
    assert Recording.objects.count() == 1


def test_verify_reads_a_competition_replay_and_fails_where_it_was_altered(studio, shared):
    mazes, replay = shared / "pacman/mazes", shared / "pacman/replays/starter-570.txt.gz"
    assert studio("verify", replay, "--maps", mazes)["score"] == 570
    lines = [line.split(",") for line in gzip.decompress(replay.read_bytes()).decode().splitlines()]
    lines[99][2] = "12345"
    Path("altered.txt").write_text("\n".join(map(",".join, lines)))
    with pytest.raises(CommandError, match=rf"altered.txt.*tick {lines[99][1]}.*12345"):
        studio("verify altered.txt --maps", mazes)


def test_mine_shows_maximal_subtrees_or_all(studio):
    shared_part = "selector\n  sequence\n    isInedibleGhostCloseMed\n    moveAwayFromGhost\n"
    Path("other.bt").write_text(shared_part + "  moveToEatPowerPill\n")
    line = "mine hand other.bt --game pacman --set min_support=0.5"
    assert studio(line)["patterns"] == [{"tree": shared_part, "support": 1, "trees": 2}]
    assert [each["tree"].count("\n") for each in studio(f"{line} --all")["patterns"]] == [4, 3]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (EVOLVE, "the baseline: mean"),
        ("evaluate hand --game pacman --games 5", "5 games against communicating: mean"),
        ("play hand --game pacman", "hand against communicating, seed 0"),
        ("mine hand --game pacman", "# In 1 of 1 trees\nselector"),
    ],
)
def test_without_json_the_result_is_in_words(transactional_db, line, words):
    text = call_command(*line.split())
    assert words in text
    with pytest.raises(json.JSONDecodeError):
        json.loads(text)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("evolve --game pacmen", "did you mean 'pacman'"),
        (f"{EVOLVE} --method ebt --set mutaton=0.5", "did you mean 'mutation'"),
        (f"{EVOLVE} --set crossover=0.5", "is not a setting of studio, but of ebt-hc, .*, gp"),
        (f"{EVOLVE} --set crossover", "should be KEY=VALUE"),
        (f"{EVOLVE} --threads 0", "threads: should be greater than or equal to 1"),
        (f"{EVOLVE} --out nowhere/best.bt", "its folder does not exist"),
        (f"{EVOLVE} --out .", "is a folder"),
        (f"{EVOLVE} --project nowhere", "unknown project"),
        (f"{EVOLVE} --maps bad.bt", "bad.bt"),
        (f"{EVOLVE} --name {'x' * 101}", "name: should have at most 100"),
        ("evaluate bad.bt --game pacman", "bad.bt, line 2.*did you mean 'moveToEatAnyPill'"),
        ("evaluate hand --game pacman --games many", "games: should be a valid integer"),
        ("play hnd --game pacman", "did you mean 'hand'"),
        ("play hand --game pacman --seed -1", "seed"),
        ("play hand --game pacman --opponent legasy", "did you mean 'legacy'"),
        ("verify missing.json", "missing.json: cannot be read"),
        ("verify bad.bt", "not a recording"),
        ("mine hand --game pacman --set min_support=2", "min_support"),
        ("bench minning", "did you mean 'mining'"),
    ],
)
def test_bad_input_gets_one_line_and_stores_nothing(studio, line, message):
    Path("bad.bt").write_text("selector\n  moveToEatAnyPil\n")
    with pytest.raises(CommandError, match=message) as raised:
        studio(line)
    assert "\n" not in str(raised.value)
    assert not Run.objects.exists()
    assert not Recording.objects.exists()
