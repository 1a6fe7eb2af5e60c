"""Links that carry a secret, as commands print them."""

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from bt_studio.projects.models import SignInLink

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8000


def remember_address(address: str) -> None:
    """Note where the studio is served, for links that other processes print."""
    (settings.HOME / "address").write_text(address)


def sign_in_link(user: User) -> str:
    return _address() + reverse("projects:use-link", args=[SignInLink.issue(user)])


def password_link(user: User) -> str:
    who = urlsafe_base64_encode(str(user.pk).encode())
    return _address() + reverse("projects:reset", args=[who, default_token_generator.make_token(user)])


def _address() -> str:
    noted = settings.HOME / "address"
    local = noted.read_text() if noted.exists() else f"http://{DEFAULT_HOST}:{DEFAULT_PORT}"
    return settings.PUBLIC_URL or local
