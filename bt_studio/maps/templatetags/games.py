from django.template import Library

from simulation.games import game_class, game_names, repeat_warning

register = Library()


@register.filter
def game_title(name: str) -> str:
    """A stored thing may outlive the installation of its game."""
    return game_class(name).title if name in game_names() else name


@register.filter
def has_opponent(name: str) -> bool:
    return name not in game_names() or game_class(name).has_opponent


@register.filter
def takes_maps(name: str) -> bool:
    return name not in game_names() or game_class(name).takes_maps


@register.filter
def will_not_repeat(name: str) -> str:
    return repeat_warning(game_class(name)) if name in game_names() else ""
