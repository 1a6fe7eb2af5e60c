"""Noticing that a socket's right to be open has ended, whichever process ended it."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from channels.db import database_sync_to_async
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import Error as DatabaseError
from django.utils import timezone

from bt_studio.projects.models import ApiToken, Membership

CHECK_SECONDS = 2.0
logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Admission:
    """What a socket was let in on. The gate cannot tell which project it is about, so all of them count."""

    user: User
    projects: set[int]
    token: int | None = None
    session: str | None = None
    revoked: asyncio.Event = field(default_factory=asyncio.Event)


class Watch:
    """One poller for all of a process's sockets, at four queries a round however many they are."""

    def __init__(self) -> None:
        self.open: set[Admission] = set()
        self._poller: asyncio.Task[None] | None = None

    @contextmanager
    def over(self, admission: Admission) -> Iterator[None]:
        self.open.add(admission)
        if self._poller is None or self._poller.done():
            self._poller = asyncio.create_task(self._poll())
        try:
            yield
        finally:
            self.open.remove(admission)

    async def _poll(self) -> None:
        while self.open:
            await asyncio.sleep(CHECK_SECONDS)
            try:
                ended = await database_sync_to_async(_ended, thread_sensitive=False)(list(self.open))
            except DatabaseError:
                logger.exception("The open sockets could not be checked")
            else:
                for admission in ended:
                    admission.revoked.set()


def _ended(admissions: Collection[Admission]) -> list[Admission]:
    users = {each.user.pk for each in admissions}
    passwords = dict(User.objects.filter(pk__in=users, is_active=True).values_list("pk", "password"))
    held_tokens = ApiToken.valid().filter(pk__in={each.token for each in admissions if each.token})
    held_sessions = Session.objects.filter(pk__in={each.session for each in admissions if each.session})
    tokens = set(held_tokens.values_list("pk", flat=True))
    sessions = set(held_sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    projects = defaultdict(set)
    for user, project in Membership.objects.filter(user__in=users).values_list("user", "project"):
        projects[user].add(project)

    def holds(each: Admission) -> bool:
        # A new password ends the other sessions without deleting them.
        signed_in = each.session in sessions and passwords.get(each.user.pk) == each.user.password
        return (signed_in or each.token in tokens) and each.projects <= projects[each.user.pk]

    return [each for each in admissions if not holds(each)]
