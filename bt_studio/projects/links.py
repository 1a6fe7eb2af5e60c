"""One-time sign-in links, as commands print them."""

from django.conf import settings
from django.contrib.auth.models import User
from django.urls import reverse

from bt_studio.projects.models import SignInLink

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8000


def remember_address(address: str) -> None:
    """Note where the studio is served, for links that other processes print."""
    (settings.HOME / "address").write_text(address)


def sign_in_link(user: User) -> str:
    noted = settings.HOME / "address"
    address = noted.read_text() if noted.exists() else f"http://{DEFAULT_HOST}:{DEFAULT_PORT}"
    return address + reverse("projects:use-link", args=[SignInLink.issue(user)])
