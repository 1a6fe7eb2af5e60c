"""Moving generated requests onto real things, so that most get past a 404 and the first check of a name."""

import copy
import json
import re
from random import Random

from evolution.methods import METHODS
from evolution.stopping.settings import StopSettings
from simulation.games import game_class, game_names

JSON = "application/json"
_SHARE_LEFT_ALONE = 0.15
_SHARE_SPOILT = 0.4
_AWKWARD = [
    *("", " ", "a\0b", "a\r\nb", "İ" * 100, "x" * 3_000, "²", "٣", "NaN", "inf", "1e999", "9" * 5_000, "1-0"),
    *(0, -1, 1.5, 2**31, 2**53, 2**63, -(2**63) - 1, 10**400, 1e308, True),
]
_AWKWARD_IN_JSON = [*_AWKWARD, *["a\ud800"] * 4, None, [], {}, [[]], [None], {"\ud800": 1}, {"a\0": "\0"}]
_SCHEMAS = [StopSettings, *(each.Settings for each in [*METHODS.values(), *map(game_class, game_names())])]
_SETTINGS = sorted({name for schema in _SCHEMAS for name in schema.model_fields})


def aim(case, samples, chance: Random):
    """A sample, with what the case tests put into it. Or, at times, with one awkward value."""
    phase, sample = case.meta.phase, copy.deepcopy(chance.choice(samples))
    is_fuzzed = phase.name == "fuzzing"
    if (is_fuzzed and chance.random() < _SHARE_LEFT_ALONE) or phase.data.parameter_location == "path":
        return
    case.path_parameters = sample.path
    if is_fuzzed and chance.random() < _SHARE_SPOILT:
        _spoil(case, sample, chance)
        return
    case.query = sample.query | _tested(case.query, phase.data.parameter, chance)
    if isinstance(case.body, dict) and sample.body:
        field = re.match(r"/properties/(\w+)", phase.data.location or "")
        case.body = sample.body | _tested(case.body, field and field[1], chance)


def _tested(generated, name, chance):
    if name in generated:
        return {name: generated[name]}
    return dict(chance.sample(list(generated.items()), min(len(generated), chance.randint(1, 2))))


def _spoil(case, sample, chance):
    case.query = sample.query
    if sample.body:
        case.media_type = media_type(case.operation)
        values = _AWKWARD_IN_JSON if case.media_type == JSON else _AWKWARD
        holder, key = _place(sample.body, _fields(case.operation), chance)
        holder[key] = chance.choice(values)
        # As bytes, since Schemathesis's own validator fails on half a surrogate pair.
        case.body = json.dumps(sample.body).encode() if case.media_type == JSON else sample.body
    elif names := [each.name for each in case.operation.query]:
        case.query[chance.choice(names)] = str(chance.choice(_AWKWARD))


def _place(holder, keys, chance):
    """At any depth."""
    key = chance.choice(keys)
    inner = holder[key] if isinstance(holder, list) else holder.get(key)
    if not isinstance(inner, dict | list) or chance.random() < _SHARE_LEFT_ALONE:
        return holder, key
    keys = range(len(inner)) if isinstance(inner, list) else [*inner]
    if key in ("settings", "vary"):
        keys = _SETTINGS
    return _place(inner, keys, chance) if keys else (holder, key)


def _fields(operation):
    """Those that hold further values count several times."""
    schema = operation.schema.raw_schema
    content = schema["paths"][operation.path][operation.method.lower()]["requestBody"]["content"]
    reference = content[media_type(operation)]["schema"]["$ref"]
    fields = schema["components"]["schemas"][reference.rpartition("/")[2]]["properties"]
    return [name for name, field in fields.items() for _ in range(1 if field.get("type") == "string" else 2)]


def media_type(operation):
    return operation.body[0].media_type
