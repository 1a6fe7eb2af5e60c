"""The syntaxes of one line. A text's first word says which of them the rest is in."""

from django import forms

from bt_studio.runs.conditions import ConditionsField, meeting, unknown_setting
from bt_studio.runs.models import Run
from evolution.spec import RunSpec
from evolution.studies.catalogue import experiment
from evolution.studies.experiment import Order
from evolution.studies.grid import parse_axes
from evolution.variation.space import Space, value_at
from simulation.errors import InputError
from simulation.files import maps_in_range
from simulation.games import load_game
from simulation.trees import parse_text
from tests.fuzz.samples import small_game

SAMPLES = [
    "maps 1-3, 5,7..8",
    "limits size=2..7\nshare=0.25..0.75\nmood=calm,wild",
    "limits size=3",
    "vary crossover=0.6,0.9\npopulation=10;20 30",
    "conditions population >= 1,000, vocabulary = paper; elitism != true",
    "opponents rage, dual",
    "settings population=1,000\nminutes=0.5\nturn_limit=30\nvocabulary=extended\nstop_when=never",
]
_TUNABLE = """\
parameter(name=size, type=int, min=0, max=9, default=2)
parameter(name=share, type=real, min=0.0, max=1.0, default=0.5)
parameter(name=mood, type=choice, choices=[calm, wild, lazy], default=calm)
moveToEatAnyPill
"""


def read(text):
    kind, _, rest = text.partition(" ")
    if kind not in _READERS:
        raise InputError("no such field")
    _READERS[kind](rest)


def _pairs(text):
    return dict(line.partition("=")[::2] for line in text.split("\n"))


def _limits(text):
    for parameter in Space(parse_text(_TUNABLE), _pairs(text)).parameters:
        for share in (0, 0.5, 1):
            parameter.checked(value_at(parameter, share))


def _conditions(text):
    try:
        conditions = ConditionsField().clean(text)
    except forms.ValidationError as error:
        raise InputError(error.messages[0]) from None
    meeting(Run.objects.all(), conditions).count()
    unknown_setting(Run.objects.all(), conditions)


def _vary(text):
    vary, maps = parse_axes(text.split("\n")), small_game("planetwars").maps
    experiment("grid").design(Order(game="planetwars", maps=maps, methods=("ebt",), vary=vary))


def _run(**options):
    RunSpec.build(game="planetwars", maps=small_game("planetwars").maps, **options)


_READERS = {
    "maps": lambda text: maps_in_range(load_game("planetwars").maps, text, "maps"),
    "limits": _limits,
    "vary": _vary,
    "conditions": _conditions,
    "opponents": lambda text: _run(opponent=text),
    "settings": lambda text: _run(settings=_pairs(text)),
}
