"""Joining a project, changing role and leaving. A project is never left without an owner."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from bt_studio.projects.access import memberships, require_owner
from bt_studio.projects.audit import audit
from bt_studio.projects.limits import MAX_INVITATIONS, require_room
from bt_studio.projects.models import ApiToken, Invitation, Membership, Project, Role, SignInLink
from simulation.errors import InputError


@transaction.atomic
def invite(project: Project, by: User, role: str, days: int, note: str = "") -> tuple[Invitation, str]:
    """The invitation and its secret."""
    _lock(project.pk)
    require_owner(by, project)
    now = timezone.now()
    project.invitations.filter(expires_at__lte=now).delete()
    require_room(project.invitations.all(), MAX_INVITATIONS, "open invitations to a project")
    audit(f"{by} invited someone to project {project.pk}, as {role}.")
    return Invitation.mint(by, project=project, role=role, note=note, expires_at=now + timedelta(days=days))


@transaction.atomic
def accept(secret: str, user: User) -> Membership:
    """Someone who is a member already keeps their role, and the invitation stays open."""
    if invitation := Invitation.matching(secret).first():
        _lock(invitation.project_id)
        if already := memberships(user).filter(project=invitation.project_id).first():
            return already
        if Invitation.spend(secret):
            audit(f"{user} joined project {invitation.project_id}, as {invitation.role}.")
            return Membership.objects.create(
                project_id=invitation.project_id, user=user, role=invitation.role
            )
    raise InputError("this invitation was used or revoked, or has expired")


@transaction.atomic
def change_role(member: Membership, role: str, by: User) -> None:
    _lock(member.project_id)
    require_owner(by, member.project_id)
    if role != Role.OWNER:
        _step_down(member)
    member.role = role
    Membership.objects.filter(pk=member.pk).update(role=role)
    audit(f"{by} made {member.user} {role} of project {member.project_id}.")


@transaction.atomic
def remove(member: Membership, by: User) -> None:
    """Owners may remove anyone, and anyone may leave. What the member made stays in the project."""
    _lock(member.project_id)
    if member.user_id != by.pk:
        require_owner(by, member.project_id)
    _step_down(member)
    member.delete()
    audit(f"{by} removed {member.user} from project {member.project_id}.")


@transaction.atomic
def disable(user: User) -> None:
    """Every credential goes, so that none comes back to life if the account does."""
    for member in memberships(user).filter(role=Role.OWNER).order_by("project"):
        _lock(member.project_id)
        if member.project.memberships.count() > 1 and not has_other_owner(member):
            raise InputError(
                f"{user} is the only owner of {member.project}; first sign in as them"
                f" (bt-studio link --user {user}) and make someone else an owner"
            )
    for kind in (ApiToken, SignInLink, Invitation):
        kind.objects.filter(user=user).delete()
    user.is_active = False
    user.set_unusable_password()
    user.save()


def has_other_owner(member: Membership) -> bool:
    owners = Membership.objects.filter(project=member.project_id, role=Role.OWNER, user__is_active=True)
    return owners.exclude(pk=member.pk).exists()


def _step_down(member: Membership) -> None:
    if not has_other_owner(member):
        raise InputError("A project needs an owner. Make someone else an owner first.")
    # With a link of their own they could come back.
    Invitation.objects.filter(project=member.project_id, user=member.user_id).delete()


def _lock(project_id: int) -> None:
    """Or two owners could step down at once, each counting on the other."""
    Project.objects.select_for_update(no_key=True).filter(pk=project_id).first()
