from django import template

from bt_studio.core.plain_words import explained, reworded
from simulation.errors import InputError

register = template.Library()


@register.filter
def plainly(error: object) -> str:
    """A refusal of any kind, in our words."""
    return explained(error) if isinstance(error, InputError) else reworded(str(error))
