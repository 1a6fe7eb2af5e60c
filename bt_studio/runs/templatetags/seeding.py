from django.template import Library

from bt_studio.runs.seeding import seeds_of

register = Library()
register.simple_tag(seeds_of)
