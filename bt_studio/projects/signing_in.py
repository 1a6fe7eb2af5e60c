"""The pages that need no session: signing in by password or link, joining, and resetting a password."""

from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, PasswordResetConfirmView
from django.core.exceptions import NON_FIELD_ERRORS
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from bt_studio.projects import members
from bt_studio.projects.access import memberships
from bt_studio.projects.forms import JoinForm, NewPasswordForm, SignInForm
from bt_studio.projects.models import Invitation, Membership, SignInLink
from bt_studio.projects.throttling import GUESS_MINUTES, THROTTLED
from simulation.errors import InputError

_form_methods = require_http_methods(["GET", "HEAD", "POST"])


@method_decorator(_form_methods, name="dispatch")
class SignIn(LoginView):
    template_name = "projects/sign_in.html"
    form_class = SignInForm
    redirect_authenticated_user = True
    next_page = "/"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        # Someone alone on a laptop never needs a password.
        has_passwords = User.objects.exclude(password__startswith="!").exists()
        return super().get_context_data(has_passwords=has_passwords, **kwargs)

    def form_invalid(self, form: Any) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, THROTTLED):
            response.status_code, response["Retry-After"] = 429, GUESS_MINUTES * 60
        return response


@method_decorator(_form_methods, name="dispatch")
class ResetPassword(PasswordResetConfirmView):
    template_name = "projects/reset.html"
    form_class = NewPasswordForm
    post_reset_login = True
    success_url = "/"

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, "Your password is set.")
        return super().form_valid(form)

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        return super().render_to_response(context, status=200 if self.validlink else 410)


@login_not_required
@never_cache
@_form_methods
def use_link(request: HttpRequest, secret: str) -> HttpResponse:
    if request.method == "POST" or _opened_by_a_person(request):
        if link := SignInLink.spend(secret):
            auth.login(request, link.user)
    elif link := SignInLink.matching(secret).first():
        return render(request, "projects/link.html", {"link": link})
    if request.user.is_authenticated:
        return redirect("/")
    return render(request, "projects/link.html", status=410)


@login_not_required
@never_cache
@_form_methods
def join(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = Invitation.matching(secret).select_related("project").first()
    if invitation is None:
        return render(request, "projects/join.html", status=410)
    form = JoinForm(request.POST if request.method == "POST" else None)
    try:
        if request.method == "POST" and (member := _admit(request, secret, form)):
            messages.success(request, f"You have joined {member.project}. Your role is {member.role}.")
            return redirect(f"/?project={member.project_id}")
    except InputError:
        return render(request, "projects/join.html", status=410)
    is_member = memberships(request.user).filter(project=invitation.project).exists()
    context = {"invitation": invitation, "form": form, "is_member": is_member}
    return render(request, "projects/join.html", context)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("projects:sign-in")


def _admit(request: HttpRequest, secret: str, form: JoinForm) -> Membership | None:
    """Join as whoever is signed in, or with a new account, which is kept only if the invitation holds."""
    if isinstance(request.user, User):
        return members.accept(secret, request.user)
    if not form.is_valid():
        return None
    try:
        with transaction.atomic():
            member = members.accept(secret, form.save())
    except IntegrityError:
        form.add_error("username", "Someone has just taken that name.")
        return None
    auth.login(request, member.user)
    return member


def _opened_by_a_person(request: HttpRequest) -> bool:
    """Whether the link was pasted or opened from a terminal. Previews and prefetches get a button."""
    headers = request.headers
    navigation = (request.method, headers.get("Sec-Fetch-Site"), headers.get("Sec-Fetch-Dest"))
    return navigation == ("GET", "none", "document") and "Sec-Purpose" not in headers
