"""Archives as text that can be edited: unpacked, with their generations opened and no count at the end."""

import base64
import gzip
import io
import json
import zlib
from contextlib import suppress
from pathlib import Path

from django.test import Client

from bt_studio.exports.archives import Archive
from bt_studio.projects.services import local_user
from bt_studio.runs.models import Run

_PINNED = Path(__file__).parents[1] / "formats" / "0.1.0" / "project.btstudio"
_OWNERS = {"run_id": "runs.run", "recording_id": "recordings.recording", "named_tree_id": "trees.namedtree"}
_GENERATION = "runs.generation"


def samples():
    """A project for each thing in the pinned one, since a whole project is slow to check."""
    heading, project, *rows, _ = map(json.loads, gzip.decompress(_PINNED.read_bytes()).splitlines())
    things = {}
    for table, values in rows:
        if table == _GENERATION:
            values["packed"] = json.loads(zlib.decompress(base64.b64decode(values["packed"])))
        things.setdefault(_owner(table, values), [heading, project]).append([table, values])
    return ["\n".join(json.dumps(line, separators=(",", ":")) for line in each) for each in things.values()]


def _owner(table, values):
    if table == "studies.trial":
        return "studies.study", values["study_id"]
    return next(
        ((_OWNERS[link], values[link]) for link in _OWNERS if values.get(link)), (table, values["id"])
    )


def read(text):
    lines = [_with_generation_packed(line) for line in text.split("\n")]
    packed = gzip.compress("\n".join([*lines, str(len(lines) - 1)]).encode(), 1)
    return Archive(io.BytesIO(packed)).import_for(local_user()).root


def _with_generation_packed(line):
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        table, values = json.loads(line)
        if table == _GENERATION:
            packed = base64.b64encode(zlib.compress(json.dumps(values["packed"]).encode(), 1))
            return json.dumps([table, values | {"packed": packed.decode()}])
    return line


def use(root):
    """Whatever was let in must show. The client raises a view's error."""
    client = Client(SERVER_NAME="localhost")
    client.force_login(local_user())
    try:
        for url in _urls(root):
            client.get(url, follow=True)
    finally:
        root.delete()


def _urls(root):
    for run in [root] if isinstance(root, Run) else Run.objects.filter(project=root):
        yield run.get_absolute_url()
        for part in ("", "generations/", "generations/1/", "generations/1/individuals/", "subtrees/"):
            yield f"/api/runs/{run.pk}/{part}"
    for link in () if isinstance(root, Run) else root._meta.related_objects:
        if link.related_model is not Run and hasattr(link.related_model, "get_absolute_url"):
            for row in link.related_model.objects.filter(**{link.field.name: root}):
                yield row.get_absolute_url()
