from django.template import Library

from evolution.arena.standings import percent

register = Library()
register.filter(percent)
