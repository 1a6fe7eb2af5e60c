"""What keeps a slip at the command line from costing anything."""

import os
import resource
from pathlib import Path

import pytest
from django.core.management import CommandError, ManagementUtility, call_command

from bt_studio.commands.chosen import write_output
from bt_studio.runs import slices
from bt_studio.runs.models import Run
from simulation.errors import InputError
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


@pytest.mark.parametrize("is_taken", [False, True])
def test_an_interrupted_evolve_writes_its_best_tree_so_far_over_no_file(studio, monkeypatch, is_taken):
    if is_taken:
        Path("best.bt").write_text("A week's work")
    step = slices._step

    def interrupted_after_two(lease, runner, steps):
        if runner.generations_done == 2:
            raise KeyboardInterrupt
        return step(lease, runner, steps)

    monkeypatch.setattr(slices, "_step", interrupted_after_two)
    with pytest.raises(KeyboardInterrupt):
        studio(f"{EVOLVE} --out best.bt")
    run = Run.objects.get(status="paused")
    written = Path(f"best.run-{run.pk}.bt" if is_taken else "best.bt")
    assert parse_text(written.read_text()) == run.generations.get(number=2).unpack().best.tree
    assert not is_taken or Path("best.bt").read_text() == "A week's work"


def test_evolve_says_which_games_tested_the_tree(studio):
    line = f"{EVOLVE} --method gp --opponent rage --map-range 1-2 --set vocabulary=extended"
    told = studio(line)
    assert told["test_distinct"] + told["test_repeats"] == 1_000
    assert (told["test_distinct"], told["test_games"], told["test_unseen"]) == (200, 200, True)
    assert "On 200 distinct unseen games against rage on 100 maps, galaxy101" in call_command(*line.split())


def test_a_write_that_fails_leaves_the_old_file_whole(tmp_path):
    (path := tmp_path / "best.bt").write_text("A week's work")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4, limits[1]))  # As on a full disk.
    try:
        with pytest.raises(InputError, match="cannot be written"):
            write_output(path, b"A new tree")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert {each: each.read_text() for each in tmp_path.iterdir()} == {path: "A week's work"}


def test_an_output_keeps_its_rights_and_its_link_and_may_be_a_pipe(tmp_path):
    path, link, pipe = (tmp_path / name for name in ("best.bt", "link.bt", "pipe"))
    path.touch(0o640)
    link.symlink_to(path)
    write_output(link, b"tree")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (True, "tree", 0o640)
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_output(pipe, b"tree")
        assert reader.read() == b"tree"


def test_a_setting_given_as_an_option_gets_a_hint(capsys):
    with pytest.raises(SystemExit):
        ManagementUtility(["bt-studio", *EVOLVE.split(), "--population", "10"]).execute()
    assert "--set population=10" in capsys.readouterr().err


def test_an_error_names_the_program_and_no_exception(transactional_db):
    with pytest.raises(SystemExit, match=r"^bt-studio: .*unknown game"):
        ManagementUtility(["bt-studio", "evolve", "--game", "chess"]).execute()


def test_evolve_says_which_rule_fired_and_evaluate_repeats_its_test_on_the_range(studio):
    line = f"{EVOLVE} --opponent expgenebot --set stop_generations=2 --map-range 1-5 --test-map-range 6-9"
    line += " --out best.bt"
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
