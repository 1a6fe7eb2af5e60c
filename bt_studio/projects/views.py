"""The pages of projects and of one's own account. Apart from passwords, their forms go to the API."""

from typing import cast

from django.contrib import auth, messages
from django.contrib.auth.models import User
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from bt_studio.projects.access import current_project, memberships, work_in
from bt_studio.projects.forms import ChangePasswordForm, NewPasswordForm
from bt_studio.projects.members import has_other_owner
from bt_studio.projects.models import ApiToken, Invitation, Role
from bt_studio.projects.services import is_empty


@require_safe
def project_list(request: HttpRequest) -> HttpResponse:
    own = memberships(request.user).select_related("project").annotate(size=Count("project__memberships"))
    context = {"own": own.order_by("project__name"), "current": current_project(request.user)}
    return render(request, "projects/list.html", context)


@require_safe
def project_page(request: HttpRequest, pk: int) -> HttpResponse:
    own = get_object_or_404(memberships(request.user).select_related("project"), project=pk)
    work_in(request.user, pk)
    project, is_owner = own.project, own.role == Role.OWNER
    context = {
        "project": project,
        "own": own,
        "is_owner": is_owner,
        "members": project.memberships.select_related("user"),
        "roles": Role.choices,
        "can_leave": has_other_owner(own),
        "can_delete": is_owner and is_empty(project),
        "invitations": Invitation.valid().filter(project=project).select_related("user").order_by("-pk"),
    }
    return render(request, "projects/detail.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    data, has_password = request.POST if request.method == "POST" else None, user.has_usable_password()
    form = ChangePasswordForm(request, data) if has_password else NewPasswordForm(user, data)
    if form.is_valid():
        auth.update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is set. Any other browser has been signed out.")
        return redirect("projects:account")
    tokens = ApiToken.objects.filter(user=user).order_by("-pk")
    context = {"form": form, "has_password": has_password, "tokens": tokens}
    return render(request, "projects/account.html", context)
