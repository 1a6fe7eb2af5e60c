import hashlib
import secrets
from datetime import timedelta
from typing import Any, Self

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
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

    def get_absolute_url(self) -> str:
        return reverse("projects:detail", args=[self.pk])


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
    """A random secret that acts on a user's authority. Only its hash is kept."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} of {self.user}"

    @classmethod
    def mint(cls, user: User, **fields: Any) -> tuple[Self, str]:
        """A new one, and its secret."""
        secret = secrets.token_hex(24)
        return cls._default_manager.create(user=user, digest=_digest(secret), **fields), secret

    @classmethod
    def issue(cls, user: User) -> str:
        return cls.mint(user)[1]

    @classmethod
    def valid(cls) -> models.QuerySet[Self]:
        return cls._default_manager.filter(user__is_active=True)

    @classmethod
    def matching(cls, secret: str) -> models.QuerySet[Self]:
        return cls.valid().filter(digest=_digest(secret)).select_related("user")

    @classmethod
    def spend(cls, secret: str) -> Self | None:
        """Delete and return the one with this secret, for the first caller only."""
        found = cls.matching(secret).first()
        return found if found and found.delete()[0] else None


class ApiToken(Credential):
    name = models.CharField(max_length=100, default="Command line")


class SignInLink(Credential):
    LIFETIME = timedelta(hours=24)

    @classmethod
    def valid(cls) -> models.QuerySet[Self]:
        return super().valid().filter(created_at__gt=timezone.now() - cls.LIFETIME)


class Invitation(Credential):
    """Lets one person join a project, with an account or without. `user` is the owner who made it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=10, choices=Role)
    note = models.CharField(max_length=100, blank=True, help_text="Whom it is for. Only owners see this.")
    expires_at = models.DateTimeField()

    @classmethod
    def valid(cls) -> models.QuerySet[Self]:
        return super().valid().filter(expires_at__gt=timezone.now())


class SignInAttempt(models.Model):
    """A password that was wrong, or that is being checked."""

    name = models.CharField(max_length=64, db_index=True, help_text="Hashed: people type passwords there.")
    address = models.CharField(max_length=64, db_index=True)
    made_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"attempt from {self.address}"


def _digest(secret: str) -> str:
    # The secrets are too random to guess, so a fast hash is enough.
    return hashlib.sha256(secret.encode()).hexdigest()
