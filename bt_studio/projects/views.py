"""Signing in with a one-time link, and signing out."""

from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from bt_studio.projects.models import SignInLink

_TEMPLATE = "projects/sign_in.html"


@login_not_required
@require_safe
def sign_in(request: HttpRequest) -> HttpResponse:
    return redirect("/") if request.user.is_authenticated else render(request, _TEMPLATE)


@login_not_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def use_link(request: HttpRequest, secret: str) -> HttpResponse:
    if request.method == "POST" or _opened_by_a_person(request):
        if user := SignInLink.spend(secret):
            auth.login(request, user)
    elif link := SignInLink.matching(secret).first():
        return render(request, _TEMPLATE, {"link": link})
    if request.user.is_authenticated:
        return redirect("/")
    return render(request, _TEMPLATE, {"spent": True}, status=410)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("projects:sign-in")


def _opened_by_a_person(request: HttpRequest) -> bool:
    """Whether the link was pasted or opened from a terminal. Previews and prefetches get a button."""
    headers = request.headers
    navigation = (request.method, headers.get("Sec-Fetch-Site"), headers.get("Sec-Fetch-Dest"))
    return navigation == ("GET", "none", "document") and "Sec-Purpose" not in headers
