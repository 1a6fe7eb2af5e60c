import json

import pytest
from django.core.management import call_command


@pytest.fixture
def studio(transactional_db, tmp_path, monkeypatch):
    """Runs a command line in an empty folder, and returns its JSON."""
    monkeypatch.chdir(tmp_path)
    return lambda line, *more: json.loads(call_command(*line.split(), *map(str, more), "--json"))
