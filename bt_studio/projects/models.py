import hashlib
import secrets
from datetime import timedelta
from typing import Self

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone


class Role(models.TextChoices):
    OWNER = "owner"
    EDITOR = "editor"
    VIEWER = "viewer"


WRITERS = (Role.OWNER, Role.EDITOR)


class Project(models.Model):
    """The owner of all data. Only its members can see what it holds."""

    name = models.CharField(max_length=100)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_role_per_member")]

    def __str__(self) -> str:
        return f"{self.user} ({self.role})"


class Credential(models.Model):
    """A random secret that stands for a user. Only its hash is kept."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} of {self.user}"

    @classmethod
    def issue(cls, user: User) -> str:
        secret = secrets.token_hex(24)
        cls._default_manager.create(user=user, digest=_digest(secret))
        return secret

    @classmethod
    def matching(cls, secret: str) -> models.QuerySet[Self]:
        found = cls._default_manager.filter(digest=_digest(secret), user__is_active=True)
        return found.select_related("user")


class ApiToken(Credential):
    pass


class SignInLink(Credential):
    LIFETIME = timedelta(hours=24)

    @classmethod
    def matching(cls, secret: str) -> models.QuerySet[Self]:
        return super().matching(secret).filter(created_at__gt=timezone.now() - cls.LIFETIME)

    @classmethod
    def spend(cls, secret: str) -> User | None:
        """The link's user, for the first caller only."""
        link = cls.matching(secret).first()
        return link.user if link and link.delete()[0] else None


def _digest(secret: str) -> str:
    # The secrets are too random to guess, so a fast hash is enough.
    return hashlib.sha256(secret.encode()).hexdigest()
