"""Reading a run's map, and keeping its bots. Callers check access; faults are InputErrors."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from bt_studio.arena.models import Arena
from bt_studio.arena.services import create_arena
from bt_studio.recordings.watching import at_most
from bt_studio.runs.models import Report, Run
from bt_studio.trees.models import TreeVersion
from bt_studio.trees.services import Source, create_tree, unused_name
from bt_studio.trees.versions import versions_in
from evolution.arena.playing import batches
from evolution.arena.spec import ArenaSpec, check_duel, entrant
from evolution.objectives.bot_map import MapTest
from evolution.rosters.personalities import Bot, Personalities
from evolution.rosters.spec import METHOD
from simulation.errors import InputError
from simulation.trees import Tree, to_text


class Chosen(NamedTuple):
    bot: Bot
    tree: Tree


def roster_runs() -> QuerySet[Run]:
    return Run.objects.light().filter(method=METHOD)


def personalities_of(run: Run, generation: int | None = None) -> Personalities:
    """By default, of its latest generation."""
    if not run.generations_done:
        raise InputError("the run has not finished one yet", field="generation")
    number = at_most(run.generations_done, generation or run.generations_done, "generation")
    report = Report.objects.filter(run=run).first()
    tested = MapTest.checked(report.data) if report else None
    return Personalities(run.generations.get(number=number).read(), tested)


def find_bots(run: Run, places: Sequence[Mapping[str, int]]) -> list[Chosen]:
    """By `generation` and `individual`. One that is named twice counts once."""
    maps = {number: personalities_of(run, number) for number in {each["generation"] for each in places}}
    found = {}
    for place in places:
        personalities = maps[place["generation"]]
        bot = personalities.bots[at_most(len(personalities.bots), place["individual"], "individual") - 1]
        found[bot.key] = Chosen(bot, personalities.tree(bot))
    return list(found.values())


@transaction.atomic
def save_bots(run: Run, bots: Sequence[Chosen], user: User) -> list[TreeVersion]:
    """Each becomes a tree of the library, unless it already is one."""
    Run.objects.select_for_update().get(pk=run.pk)  # Two requests at once then save it once.
    spec, versions = run.read_spec(), []
    game = spec.load_game()
    for bot, unchecked in bots:
        tree = game.vocabulary.check(unchecked)
        saved = versions_in(run.project_id).filter(run=run, named_tree__game=run.game, text=to_text(tree))
        if not (version := saved.first()):
            name = unused_name(run.project, run.game, f"Run {run.pk}, {bot.name}")
            source = Source(run.pk, spec.game_settings)
            version = create_tree(
                run.project, run.game, name, tree, user, bot.description, source
            ).versions.get()
        versions.append(version)
    return versions


def send_to_arena(run: Run, bots: Sequence[Chosen], user: User, *, play_here: bool = False) -> Arena:
    """A round robin under the run's rules, on the maps of its test."""
    game = run.read_spec().load_test_game()
    check_duel(game)
    names = [bot.name for bot, _ in bots]  # Two may have held one cell, in different generations.
    players = [
        entrant(game, bot.name + f" {bot.key}" * (names.count(bot.name) > 1), tree) for bot, tree in bots
    ]
    spec = ArenaSpec.build(game, players)
    played = list(batches(spec)) if play_here else []
    return create_arena(run.project, spec, user, f"The roster of run {run.pk}", played)
