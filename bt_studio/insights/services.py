"""Analyses for the web: bounded, a few at a time, and played only once."""

import hashlib
import json
from importlib.metadata import version
from threading import BoundedSemaphore
from uuid import uuid4

from django.contrib.auth.models import User
from rest_framework.exceptions import Throttled

from bt_studio.cluster.computations import computed
from bt_studio.core.kernels import warm_up
from bt_studio.insights.models import Analysis
from bt_studio.insights.subjects import Subject, find_subject
from bt_studio.insights.tasks import analyse_tree
from bt_studio.projects.models import Project
from bt_studio.recordings.models import Recording
from bt_studio.recordings.storage import store_recording
from simulation.games import built_in_games
from simulation.replay import record
from simulation.schema import Json
from simulation.trees import Tree, to_text

GAMES = 1_000
DEFAULT_SECONDS, MOST_SECONDS = 5, 45
_KEPT_PER_PROJECT = 200
_FORMAT = 2
"""Of a kept result. One of another format is measured again."""
_THIS_START = uuid4().hex
"""Another package's game may have been edited since any earlier start."""
_places = BoundedSemaphore(2)


def analysed(project: Project, asked: Json, measure: str, user: User) -> Json:
    """`measure` names one of Subject's methods."""
    subject = find_subject(project, asked)
    digest = _digest(subject, measure, asked["seconds"])
    if known := project.analyses.filter(digest=digest).first():
        return known.result
    if not _places.acquire(blocking=False):
        raise Throttled(detail="Other trees are being analysed. Try again in a few seconds.")
    try:
        game, asked = subject.fixtures.game.name, asked | {"generation": subject.generation}
        result = computed(analyse_tree, user, project.pk, game, asked=asked, measure=measure, games=GAMES)
    finally:
        _places.release()
    Analysis.objects.create(project=project, digest=digest, result=result)
    stale = list(project.analyses.values_list("pk", flat=True)[_KEPT_PER_PROJECT:])
    Analysis.objects.filter(pk__in=stale).delete()
    return result


def recorded(project: Project, subject: Subject, name: str, user: User) -> Recording:
    """The first of the games that the tree is scored on. Asking again gives the same recording."""
    game = subject.fixtures.game
    warm_up(game.name)
    document = record(game, subject.tree, subject.fixtures.unseen(subject.seed)[0], name)
    alike = project.recordings.filter(name=name, **document.result.model_dump())
    same = next((each for each in alike if each.document() == document), None)
    return same or store_recording(project, document, name, user)


def _digest(subject: Subject, *asked: Json) -> str:
    game, run = subject.fixtures.game, subject.run
    facts = [
        *(version("bt-studio"), _FORMAT, asked, to_text(subject.tree), subject.seed),
        *(game.name, game.settings.model_dump(mode="json"), [each.text for each in game.maps]),
        [to_text(each) if isinstance(each, Tree) else each for each in subject.fixtures.opponents],
        game.name in built_in_games() or _THIS_START,
        run and [run.state.spec, subject.generation],
    ]
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()
