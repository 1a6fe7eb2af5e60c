"""Old links to binned things lead somewhere."""

from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from bt_studio.core.binning import Binnable
from bt_studio.projects.access import can_write, get_visible
from bt_studio.projects.bin import kind_of

View = Callable[..., HttpResponse]


def points_to_bin(model: type[Binnable]) -> Callable[[View], View]:
    """For the page of one `model`. If that is in the bin, its 404 says so and offers to restore it."""

    def decorate(view: View) -> View:
        @wraps(view)
        def page(request: HttpRequest, pk: int) -> HttpResponse:
            try:
                return view(request, pk)
            except Http404:
                row = get_visible(model.in_bin(), request.user, pk)
            may_restore = can_write(request.user, row.serializable_value("project"))
            context = {"row": row, "kind": kind_of(model), "can_write": may_restore}
            return render(request, "history/binned.html", context, status=404)

        return page

    return decorate
