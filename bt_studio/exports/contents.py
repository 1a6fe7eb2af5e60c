"""Which rows a backup or an archive carries. It follows the models, so new fields travel by themselves."""

from collections.abc import Container, Iterable
from functools import reduce
from graphlib import TopologicalSorter
from operator import and_, or_
from typing import Any

from django.apps import apps
from django.db import models

from bt_studio.projects.models import Project

Table = type[models.Model]
Link = models.ForeignKey[Any, Any]

# By model or by app, with the reason.
NOT_BACKED_UP = {
    "contenttypes.contenttype": "Migrations write it",
    "auth.permission": "Migrations write it",
    "auth.group": "Unused: rights come from memberships",
    "auth.group_permissions": "Unused",
    "auth.user_groups": "Unused",
    "auth.user_user_permissions": "Unused",
    "sessions.session": "Signed with the secret key, which stays behind",
    "cluster": "Describes living processes and work in flight",
    "arena.arenabatch": "Work in flight",
    "runs.runstate": "Its columns travel in its run's row",
    "projects.signinattempt": "Matters for minutes",
}
NOT_ARCHIVED = NOT_BACKED_UP | {
    "auth.user": "An account",
    "projects.membership": "An account's rights",
    "projects.apitoken": "A secret",
    "projects.signinlink": "A secret",
    "projects.invitation": "A secret",
    "insights.analysis": "A cache",
    "play.livegame": "One person's unfinished game. Its recording travels",
}


def all_tables() -> list[Table]:
    return apps.get_models(include_auto_created=True)


def label(table: Table) -> str:
    return table._meta.label_lower


def is_among(table: Table, names: Container[str]) -> bool:
    return label(table) in names or table._meta.app_label in names


def links(table: Table) -> list[Link]:
    return [field for field in table._meta.concrete_fields if isinstance(field, models.ForeignKey)]


def target(link: Link) -> Table:
    return link.remote_field.model


def backup_tables() -> list[Table]:
    return _targets_first(table for table in all_tables() if not is_among(table, NOT_BACKED_UP))


def archive_tables(root: Table) -> list[Table]:
    """`root`, and all that would be deleted with it and can exist with no more than that and a project."""
    carried = {root}
    candidates = [table for table in all_tables() if not is_among(table, NOT_ARCHIVED)]
    while more := {each for each in candidates if each not in carried and _belongs(each, carried)}:
        carried |= more
    return _targets_first(carried)


def archived_rows(table: Table, root: models.Model) -> models.QuerySet[Any]:
    """With those in the bin, since others refer to them."""
    if table is type(root):
        return table._base_manager.filter(pk=root.pk)
    owners = _owners(table, archive_tables(type(root)))
    required = [link for link in owners if not link.null]
    owned = (
        models.Q(**{f"{link.name}__in": archived_rows(target(link), root).values("pk")})
        for link in required or owners
    )
    return table._base_manager.filter(reduce(and_ if required else or_, owned))


def _owners(table: Table, among: Iterable[Table]) -> list[Link]:
    others = set(among) - {table}
    cascading = (link for link in links(table) if link.remote_field.on_delete is models.CASCADE)
    return [link for link in cascading if target(link) in others]


def _belongs(table: Table, carried: set[Table]) -> bool:
    needed = {target(link) for link in links(table) if not link.null}
    return bool(_owners(table, carried)) and needed <= {*carried, Project}


def _targets_first(tables: Iterable[Table]) -> list[Table]:
    """Each after those that it cannot exist without. Optional links may point forwards."""
    chosen = sorted(tables, key=label)
    needs = {
        table: [
            target(link)
            for link in links(table)
            if target(link) is not table and (not link.null or link in _owners(table, chosen))
        ]
        for table in chosen
    }
    return [table for table in TopologicalSorter(needs).static_order() if table in chosen]
