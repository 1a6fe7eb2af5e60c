"""The recordings that ship with the games."""

from django.contrib.auth.models import User

from bt_studio.core.kernels import warm_up
from bt_studio.projects.models import Project
from bt_studio.recordings.copies import find_game
from bt_studio.recordings.models import Recording
from bt_studio.recordings.storage import store_recording
from simulation.errors import known_name
from simulation.formats.recordings import read_recording
from simulation.games import game_class, game_names


def listed_examples() -> list[dict[str, str]]:
    return [
        {"game": game, "name": example.name, "description": example.description}
        for game in game_names()
        for example in game_class(game).examples()
    ]


def add_example(project: Project, game: str, name: str, user: User) -> tuple[Recording, bool]:
    """The example as one of the project's recordings, and whether it had to be added."""
    kind = game_class(game)
    by_name = {each.name: each for each in kind.examples()}
    example = by_name[known_name("example", name, by_name, field="name")]
    warm_up(kind.name)
    document = read_recording(example.text)
    if present := find_game(project, document):
        return present, False
    return store_recording(project, document, example.name, user), True
