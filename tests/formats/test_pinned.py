"""Each folder here was written by the version that it is named after. Every later one must open it whole."""

import gzip
import json
import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.contrib.auth.models import User
from django.core.management import call_command

from bt_studio.projects.models import Project
from bt_studio.runs import services
from bt_studio.runs.models import Run
from bt_studio.runs.slices import run_in_terminal
from simulation.files import read_text
from simulation.formats.recordings import read_recording
from simulation.formats.trees import read_any_tree
from simulation.games import load_game
from tests.formats.facts import document_facts, project_facts, run_facts, tree_facts
from tests.formats.furnishing import PASSWORD

SETS = sorted(path.parent for path in Path(__file__).parent.glob("*/facts.json"))


@pytest.fixture(params=SETS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture
def facts(folder):
    return json.loads((folder / "facts.json").read_text())


def test_this_version_has_a_set():
    assert version("bt-studio") in [each.name for each in SETS], "python -m tests.formats.write"


def test_recordings_and_trees_open(folder, facts):
    for name, expected in facts["recordings"].items():
        assert document_facts(read_recording(read_text(folder / name))) == expected
    for name, expected in facts["trees"].items():
        tree = read_any_tree(read_text(folder / name))
        assert tree_facts(load_game(name.split(".")[0]).vocabulary.check(tree)) == expected


def test_the_database_migrates_and_its_work_goes_on(folder, facts, tmp_path, db, client):
    """The copy is migrated by a command of its own, whose backup brings it into the test's database."""
    (tmp_path / "studio.sqlite3").write_bytes(gzip.decompress((folder / "studio.sqlite3.gz").read_bytes()))
    backup = [sys.executable, "-m", "bt_studio", "backup", tmp_path / "migrated"]
    subprocess.run(backup, env=os.environ | {"BT_STUDIO_HOME": str(tmp_path)}, check=True)
    call_command("restore", tmp_path / "migrated")
    project = Project.objects.get()
    assert project_facts(project) == facts["project"]

    client.force_login(User.objects.get(username="editor"))
    for kind in ("runs", "trees", "recordings", "arenas", "studies", "live_games", "logs"):
        for row in getattr(project, kind).all():
            assert client.get(row.get_absolute_url()).status_code == 200
    paused = Run.objects.filter(status="paused")
    assert paused
    for run in paused:
        services.resume(run)
        Run.objects.filter(pk=run.pk).update(in_terminal=True)
        assert run_in_terminal(run, lambda _: None).status == "finished"


def test_the_backup_restores(folder, facts, db):
    call_command("restore", folder / "installation.btbackup")
    assert project_facts(Project.objects.get()) == facts["project"]
    assert MD5PasswordHasher().verify(PASSWORD, User.objects.get(username="editor").password)


def test_the_archives_import(folder, facts, db):
    call_command("import", folder / "project.btstudio")
    assert project_facts(Project.objects.last()) == facts["project"]
    call_command("import", folder / "run.btstudio")
    assert run_facts(Project.objects.first().runs.get()) == facts["project"]["run"][0][-1]
