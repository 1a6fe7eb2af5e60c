from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from bt_studio.status.health import OK, check_health
from bt_studio.status.overview import overview
from simulation.games import broken_games


@require_safe
def status(request: HttpRequest) -> HttpResponse:
    seen = overview(request.user)
    faults = [state for state in seen.health if state != OK]
    return render(
        request, "status/status.html", {"overview": seen, "faults": faults, "broken": broken_games()}
    )


@login_not_required
@require_safe
@never_cache
def live(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": OK})


@login_not_required
@require_safe
@never_cache
def ready(request: HttpRequest) -> HttpResponse:
    health = check_health()
    return JsonResponse(
        {"status": health.status, **health._asdict()}, status=503 if health.status == "down" else 200
    )
