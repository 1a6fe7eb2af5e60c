"""Agreement with the competition's engine."""

import pytest

from simulation.errors import InputError
from simulation.evaluation import Evaluator
from simulation.files import read_text
from simulation.formats.recordings import read_recording
from simulation.games import load_game
from simulation.pacman.competition_lines import FIELDS

REPLAYS = [
    "aggressive-8500.txt.gz",
    "communicating-7990.txt.gz",
    "legacy-5680.txt.gz",
    "public-1970.txt",
    "random-3220.txt.gz",
    "random-62610.txt.gz",
    "starter-5180.txt.gz",
    "starter-570.txt.gz",
]
REFERENCE_SCORES = {
    "starter": (3_493, 6_158),
    "communicating": (5_089, 8_293),
    "legacy": (4_446, 7_840),
    "aggressive": (5_508, 12_201),
    "random": (41_376, 60_230),
}
OTHER_WORDS = {"true": "false", "false": "true", "UP": "DOWN", "DOWN": "UP", "LEFT": "RIGHT", "RIGHT": "LEFT"}


@pytest.fixture(scope="module")
def short_replay(shared):
    return read_text(shared / "pacman" / "replays" / "starter-570.txt.gz")


@pytest.mark.parametrize("name", REPLAYS)
def test_a_replay_verifies_tick_for_tick(shared, competition_mazes, name):
    text = read_text(shared / "pacman" / "replays" / name)
    result = read_recording(text, name, competition_mazes).result
    assert (result.ticks, result.score) == (len(text.split()), int(name.split("-")[1].split(".")[0]))


@pytest.mark.parametrize("field", FIELDS)
def test_one_altered_value_fails_at_its_tick(short_replay, competition_mazes, field):
    rows = [line.split(",") for line in short_replay.split()]
    value = rows[119][FIELDS.index(field)]
    if field.endswith("pills"):
        altered = "10"[int(value[0])] + value[1:]
    else:
        altered = OTHER_WORDS.get(value, "UP") if value.isalpha() else str(int(value) + 1)
    rows[119][FIELDS.index(field)] = altered
    with pytest.raises(InputError, match="line 120, tick 120: "):
        read_recording("\n".join(map(",".join, rows)), maps=competition_mazes)


def test_a_replay_as_a_spreadsheet_saves_it_gives_the_same_recording(short_replay, competition_mazes):
    saved = "Game 1, Tuesday\n\n" + short_replay.upper().replace(",", ";").replace("\n", "\n;;;\n")
    assert read_recording(saved, maps=competition_mazes) == read_recording(
        short_replay, maps=competition_mazes
    )


def test_a_replay_without_its_mazes_says_so(short_replay):
    with pytest.raises(InputError, match="does not hold its mazes"):
        read_recording(short_replay)


def test_a_line_after_the_end_is_refused(short_replay, competition_mazes):
    with pytest.raises(InputError, match="line 422: the game is over"):
        read_recording(short_replay + short_replay.split()[-1], maps=competition_mazes)


@pytest.mark.parametrize("team", REFERENCE_SCORES)
def test_scores_are_within_three_percent_of_the_reference(shared, competition_mazes, team):
    game = load_game("pacman", maps=competition_mazes)
    scenarios = game.scenarios(range(1_500 if team == "random" else 6_000), team)
    for name, reference in zip(("hand", "hunter"), REFERENCE_SCORES[team], strict=True):
        tree = game.load_tree(str(shared / "pacman" / "trees" / f"{name}.bt"))
        assert Evaluator(game).evaluate(tree, scenarios).mean == pytest.approx(reference, rel=0.03)
