"""Limits on guessing passwords, and on the rate of requests."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from threading import Lock

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from bt_studio.projects.audit import address_of, audit
from bt_studio.projects.models import SignInAttempt

GUESS_MINUTES = 15
MAX_GUESSES = 10
"""For one name from one address. So few would let a stranger lock anyone out, if addresses did not count."""
MAX_SPREAD_GUESSES = 100
"""For one name from anywhere, and from one address for any names."""
THROTTLED = "throttled"


@contextmanager
def password_attempt(request: HttpRequest, username: str) -> Iterator[None]:
    """Counts as a wrong guess if the block raises.

    It is stored before the password is checked, so that guesses sent side by side are counted too.
    """
    name = salted_hmac("sign-in", username.casefold(), algorithm="sha256").hexdigest()
    address = address_of(request)
    attempts = SignInAttempt.objects
    attempts.filter(made_at__lt=timezone.now() - timedelta(minutes=GUESS_MINUTES)).delete()
    attempt = attempts.create(name=name, address=address)
    named, here = Q(name=name), Q(address=address)
    made = attempts.filter(named | here).aggregate(
        both=Count("pk", filter=named & here), named=Count("pk", filter=named), here=Count("pk", filter=here)
    )
    if made["both"] > MAX_GUESSES or max(made["named"], made["here"]) > MAX_SPREAD_GUESSES:
        attempt.delete()
        audit(f"Too many wrong passwords, so a try from {address} was refused.")
        raise ValidationError(f"Too many wrong passwords. Try again in {GUESS_MINUTES} minutes.", THROTTLED)
    try:
        yield
    except ValidationError:
        audit(f"A wrong password came from {address}.")
        raise
    attempts.filter(named & here).delete()


class RateLimitMiddleware(MiddlewareMixin):
    """Counts in memory, minute by minute. It protects this process, so it need not ask the others."""

    _lock = Lock()
    _ends_at = 0.0
    _counts: Counter[int]

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        caller = request.user.pk or request.headers.get("Authorization") or request.META.get("REMOTE_ADDR")
        wait = self._seconds_to_wait(hash(caller))
        if not wait:
            return None
        detail = f"The limit is {settings.MAX_REQUESTS_A_MINUTE:,} requests a minute. Wait {wait} seconds."
        return JsonResponse({"detail": detail}, status=429, headers={"Retry-After": str(wait)})

    def _seconds_to_wait(self, caller: int) -> int:
        with self._lock:
            now = time.monotonic()
            if now >= self._ends_at:
                self._ends_at, self._counts = now + 60, Counter()
            self._counts[caller] += 1
            is_over = self._counts[caller] > settings.MAX_REQUESTS_A_MINUTE
            return math.ceil(self._ends_at - now) if is_over else 0
