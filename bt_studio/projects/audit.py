"""The log of who got in, and of changes to who may."""

import logging
from functools import partial

from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest

logger = logging.getLogger(__name__)


def audit(event: str) -> None:
    """Once it has taken effect. Name projects by their ids, since their names may hold any character."""
    transaction.on_commit(partial(logger.info, "%s", event))


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))[:64]


@receiver(user_logged_in)
def _signed_in(request: HttpRequest, user: User, **_: object) -> None:
    audit(f"{user} signed in from {address_of(request)}.")
