import gzip
import json
from importlib.metadata import version
from pathlib import Path

import pytest
from django.core.management import call_command

from bt_studio.exports.columns import stored
from bt_studio.exports.contents import backup_tables, label
from bt_studio.projects.models import Project

PINNED = Path(__file__).parents[2] / "formats" / version("bt-studio")


@pytest.fixture
def pinned():
    return PINNED


@pytest.fixture
def furnished(db):
    """A project with something of every kind. List it before any fixture that makes a user."""
    call_command("restore", PINNED / "installation.btbackup")
    return Project.objects.get()


@pytest.fixture
def everything():
    """Gives every row of the installation."""
    return lambda: {label(each): list(stored(each._base_manager.all())) for each in backup_tables()}


@pytest.fixture
def altered(tmp_path):
    """Gives a copy of a pinned file in which `change` has changed the first fitting row of a table."""

    def altered(name, table, change, where=lambda row: True):
        lines = [json.loads(line) for line in gzip.decompress((PINNED / name).read_bytes()).splitlines()]
        change(next(row for kind, row in lines[1:-1] if kind == table and where(row)))
        path = tmp_path / name
        path.write_bytes(gzip.compress("\n".join(map(json.dumps, lines)).encode(), 1))
        return path

    return altered
