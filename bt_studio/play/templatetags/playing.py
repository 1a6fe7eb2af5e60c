from django.template import Library

from simulation.games import game_class, game_names

register = Library()


@register.filter
def playable_sides(name: str) -> tuple[str, ...]:
    """The names of the sides that a person can take in a game, from player 1 on."""
    game = game_class(name) if name in game_names() else None
    if game is None or game.Controls is None:
        return ()
    return game.Controls.side_names[: len(game.sides)]
