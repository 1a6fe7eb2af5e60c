"""What a project holds, as today's code reads it, and without ids."""

import hashlib
import json

from bt_studio.arena.models import Arena
from bt_studio.logs.models import Log
from bt_studio.maps.models import MapSet
from bt_studio.recordings.models import Recording
from bt_studio.runs.models import Run
from bt_studio.studies.models import Study
from bt_studio.trees.models import NamedTree
from simulation.replay import Replay
from simulation.trees import parse_text, to_text


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def project_facts(project):
    readers = {
        Run: run_facts,
        NamedTree: _tree_facts,
        Recording: _recording_facts,
        MapSet: lambda map_set: digest([each.text for each in map_set.maps]),
        Arena: lambda arena: [arena.read_spec().names, arena.read_results().tolist()],
        Study: _study_facts,
        Log: lambda log: [log.status, digest(log.report), digest(log.shown.data)],
    }
    facts = {
        table._meta.model_name: [
            [row.name, row.game, row.created_at.isoformat(), bool(row.binned_at), read(row)]
            for row in table._base_manager.filter(project=project).order_by("pk")
        ]
        for table, read in readers.items()
    }
    return json.loads(json.dumps({name: rows for name, rows in facts.items() if rows}))


def run_facts(run):
    spec = run.read_spec()
    history = [
        [(to_text(each.tree), each.fitness, each.parents) for each in generation.unpack().individuals]
        for generation in run.generations.all()
    ]
    return {
        "spec": [spec.method, spec.seed, spec.generations, digest([each.text for each in spec.maps])],
        "state": [run.status, run.score, run.notes, run.starred, [tag.name for tag in run.tags.all()]],
        "history": [digest(generation) for generation in history],
        "sources": [document_facts(source.document()) for source in run.source_games.all()],
    }


def document_facts(document):
    """It is played again, and so verified."""
    return [
        Replay(document).ticks,
        document.result.score,
        digest([each.actions for each in document.players]),
    ]


def tree_facts(tree):
    return [tree.size, digest(to_text(tree))]


def _tree_facts(named):
    return [[version.note, tree_facts(parse_text(version.text))] for version in named.versions.all()]


def _recording_facts(recording):
    timelines = [each.snapshots.tolist() for each in recording.timelines.all()]
    return [document_facts(recording.document()), digest(timelines)]


def _study_facts(study):
    trials = [
        [trial.cell, trial.number, trial.run.name, digest(trial.measures)] for trial in study.trials.all()
    ]
    return [[cell.label for cell in study.read_design().cells], trials]
