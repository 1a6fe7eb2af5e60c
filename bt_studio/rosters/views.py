from typing import cast

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from bt_studio.projects.access import default_project
from bt_studio.rosters.forms import NewRosterForm
from bt_studio.runs.forms import add_input_error
from bt_studio.runs.seeding import remember_seeds
from bt_studio.runs.services import start_run
from simulation.errors import InputError


@require_http_methods(["GET", "HEAD", "POST"])
def new_roster(request: HttpRequest) -> HttpResponse:
    project, user = default_project(request.user), cast(User, request.user)
    form = NewRosterForm(project, request.POST if request.method == "POST" else None, request.GET.dict())
    if form.is_valid():
        given = form.cleaned_data
        try:
            run = start_run(project, form.spec, user=user, name=given["name"], map_set=given["map_set"])
        except InputError as error:
            add_input_error(form, error)
        else:
            remember_seeds(run, form.seeds)
            return redirect(run)
    return render(request, "rosters/new.html", {"form": form, "project": project, "nav_section": "runs"})
