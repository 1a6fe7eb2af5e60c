"""Writes this version's set of pinned files: python -m tests.formats.write

Run it for a release. It replaces the set of its own version only, and a released set must never change.
"""

import gzip
import json
import os
import shutil
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import django


def write_set(folder):
    from bt_studio.core.database import ensure_database
    from bt_studio.exports.archives import export_archive
    from bt_studio.exports.backups import write_backup
    from tests.formats.facts import project_facts
    from tests.formats.furnishing import furnish

    ensure_database()
    project = furnish()
    with (folder / "installation.btbackup").open("wb") as file:
        write_backup(file)
    for name, root in (("project", project), ("run", project.runs.get(name="=First"))):
        with (folder / f"{name}.btstudio").open("wb") as file:
            export_archive(root, file)
    (folder / "studio.sqlite3.gz").write_bytes(gzip.compress(_database(), mtime=0))
    facts = {"project": project_facts(project), **_write_files(folder, project)}
    (folder / "facts.json").write_text(json.dumps(facts, indent=1) + "\n")


def _database():
    from django.conf import settings

    copy = settings.HOME / "copy.sqlite3"
    with closing(sqlite3.connect(settings.DATABASES["default"]["NAME"])) as database:
        database.execute("VACUUM INTO ?", [str(copy)])
    return copy.read_bytes()


def _write_files(folder, project):
    from simulation.formats.trees import forms_for
    from simulation.games import load_game
    from tests.formats.facts import document_facts, tree_facts
    from tests.formats.furnishing import GAMES

    facts = {"recordings": {}, "trees": {}}
    for game in map(load_game, GAMES):
        document = project.recordings.get(name=f"{game.title} opening").document()
        (folder / f"{game.name}.recording.json.gz").write_bytes(document.to_bytes(gzipped=True))
        facts["recordings"][f"{game.name}.recording.json.gz"] = document_facts(document)
        tree = game.built_in_trees()[game.baseline]
        for form in (forms_for(game)[name] for name in ("text", "json")):
            name = f"{game.name}.tree.{form.suffix.lstrip('.')}"
            (folder / name).write_text(form.write(tree, game.vocabulary))
            facts["trees"][name] = tree_facts(tree)
    return facts


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # For its throw-away home.
    os.environ.pop("BT_STUDIO_TEST_SERVERS", None)
    django.setup()
    destination = Path(__file__).parent / version("bt-studio")
    with TemporaryDirectory() as folder:
        write_set(Path(folder))
        shutil.rmtree(destination, ignore_errors=True)
        shutil.copytree(folder, destination)
    destination.chmod(0o755)
    print(f"Wrote {destination}")


if __name__ == "__main__":
    main()
