"""Taking a ladder's bots to the library and the arena."""

from django.contrib.auth.models import User
from django.db import transaction

from bt_studio.runs.models import Report, Run
from bt_studio.trees.models import TreeVersion
from bt_studio.trees.services import Source, create_tree, unused_name
from bt_studio.trees.versions import tree_of, versions_in
from evolution.arena.spec import ArenaSpec, check_duel, entrant
from evolution.objectives.difficulty.records import Ladder, Level
from evolution.spec import RunSpec
from simulation.errors import InputError
from simulation.games import game_class
from simulation.trees import parse_text


def ladder_of(run: Run) -> Ladder | None:
    """As it was when the run last finished."""
    report = Report.objects.filter(run=run).first()
    return Ladder.checked(report.data) if report and run.read_spec().objective.Report is Ladder else None


def saved_version(run: Run, level: Level) -> TreeVersion | None:
    return versions_in(run.project_id).filter(run=run, text=level.tree, note=_note(run, level)).first()


@transaction.atomic
def save_levels(run: Run, user: User) -> list[TreeVersion]:
    """The easiest first. Those that are in the library already are not saved again."""
    Run.objects.select_for_update().get(pk=run.pk)
    if (ladder := ladder_of(run)) is None:
        raise InputError("only a finished run with a target has levels", field="run")
    source, versions = Source(run.pk, run.read_spec().game_settings), []
    for level in ladder.levels:
        if (version := saved_version(run, level)) is None:
            strength = ladder.figure(level.target if level.is_met else level.reached)
            wanted = f"Run {run.pk}, level {level.number} ({strength})"
            name, tree = unused_name(run.project, run.game, wanted), parse_text(level.tree)
            named = create_tree(run.project, run.game, name, tree, user, _note(run, level), source)
            version = named.versions.get()
        versions.append(version)
    return versions


def check_ladder_arena(spec: RunSpec) -> None:
    check_duel(game_class(spec.game))
    if not spec.objective_settings.get("ladder"):
        raise InputError("a round robin needs several levels", field="ladder")


def ladder_arena(run: Run, user: User) -> ArenaSpec:
    """The levels' round robin, on the maps that the run was tested on. It saves them first."""
    spec = run.read_spec()
    check_ladder_arena(spec)
    game = spec.load_test_game()
    players = [entrant(game, each.named_tree.name, tree_of(each, game)) for each in save_levels(run, user)]
    return ArenaSpec.build(game, players)


def _note(run: Run, level: Level) -> str:
    return f"Level {level.number} of run {run.pk}"
