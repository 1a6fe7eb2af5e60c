"""Explaining, in place of a page, that its game is missing, forbidden or at fault."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from simulation.errors import GameError


class UnavailableGame(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, GameError):
            return None
        return render(request, "unavailable.html", {"cause": error.cause}, status=409)
