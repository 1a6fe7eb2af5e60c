from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from bt_studio.maps.models import MapSet
from bt_studio.projects.access import can_write_here, listed
from simulation.games import game_class, game_names


@require_safe
def map_list(request: HttpRequest) -> HttpResponse:
    context = {
        "map_sets": listed(MapSet.objects.all(), request.user),
        "games": [
            {"name": game.name, "title": game.title, "built_in_maps": game.built_in_maps()}
            for game in map(game_class, game_names())
            if game.takes_maps
        ],
        "writable": can_write_here(request.user),
    }
    return render(request, "maps/list.html", context)
