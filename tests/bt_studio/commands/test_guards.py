"""What keeps a slip at the command line from costing anything."""

from pathlib import Path

import pytest
from django.core.management import CommandError, ManagementUtility, call_command

from bt_studio.runs import slices
from bt_studio.runs.models import Run
from simulation.games import load_game
from simulation.trees import parse_text, to_text

EVOLVE = "evolve --game planetwars --set population=6 --set generations=3 --set games=2 --set turn_limit=20"


@pytest.mark.parametrize(
    "line",
    [
        "play tree.bt --game planetwars --out ./tree.bt",
        "play hand --game planetwars --opponent tree.bt --out link.bt",
        "play hand --game planetwars --maps maps --out maps/one.txt",
        f"{EVOLVE} --seed-tree tree.bt --out tree.bt",
        f"{EVOLVE} --tree tree.bt --out tree.bt",
        f"{EVOLVE} --opponent rage,tree.bt --out tree.bt",
        "mimic tree.bt --out tree.bt",
    ],
)
def test_no_command_overwrites_an_input(studio, line):
    Path("maps").mkdir()
    files = {Path("tree.bt"): "doNothing\n", Path("maps/one.txt"): load_game("planetwars").maps[0].text}
    for path, text in files.items():
        path.write_text(text)
    Path("link.bt").symlink_to("tree.bt")
    with pytest.raises(CommandError, match="is an input of this command"):
        studio(line)
    assert {path: path.read_text() for path in files} == files


def test_an_interrupted_evolve_writes_its_best_tree_so_far(studio, monkeypatch):
    step = slices._step

    def interrupted_after_two(lease, runner):
        if runner.generations_done == 2:
            raise KeyboardInterrupt
        return step(lease, runner)

    monkeypatch.setattr(slices, "_step", interrupted_after_two)
    with pytest.raises(KeyboardInterrupt):
        studio(f"{EVOLVE} --out best.bt")
    run = Run.objects.get(status="paused")
    assert parse_text(Path("best.bt").read_text()) == run.generations.get(number=2).unpack().best.tree


def test_a_setting_given_as_an_option_gets_a_hint(capsys):
    with pytest.raises(SystemExit):
        ManagementUtility(["bt-studio", *EVOLVE.split(), "--population", "10"]).execute()
    assert "--set population=10" in capsys.readouterr().err


def test_an_error_names_the_program_and_no_exception(transactional_db):
    with pytest.raises(SystemExit, match=r"^bt-studio: .*unknown game"):
        ManagementUtility(["bt-studio", "evolve", "--game", "chess"]).execute()


def test_evolve_says_which_rule_fired_and_evaluate_repeats_its_test_on_the_range(studio):
    line = f"{EVOLVE} --set stop_generations=2 --map-range 1-5 --test-map-range 6-9 --out best.bt"
    assert "Stopped after generation 2, by the rule on number of generations" in call_command(*line.split())
    again = studio("evaluate best.bt --game planetwars --set turn_limit=20 --map-range 6-9")
    assert again["mean"] == pytest.approx(Run.objects.get().held_out["best"]["mean"])


def test_mine_takes_a_folder_and_reports_only_what_trees_share(studio):
    Path("trees").mkdir()
    hand = to_text(load_game("pacman").load_tree("hand"))
    Path("trees/README.md").write_text("Not a tree.")
    Path("trees/a.bt").write_text(hand)
    Path("trees/b.bt").write_text("sequence\n moveToEatAnyPill\n moveToEatAnyPill\n")
    assert studio("mine trees --game pacman")["patterns"] == []
    assert [each["trees"] for each in studio("mine trees hand --game pacman")["patterns"]] == [2]
