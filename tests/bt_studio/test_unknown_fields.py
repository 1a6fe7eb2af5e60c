import pytest
from django.urls import URLResolver, get_resolver

from bt_studio.projects.rest import StrictViewSet


def _api_views(patterns):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from _api_views(each.url_patterns)
        elif {"post", "put", "patch"} & set(getattr(each.callback, "actions", ())):
            yield each.callback.cls


def test_every_endpoint_that_takes_a_body_is_strict():
    views = set(_api_views(get_resolver().url_patterns))
    assert len(views) > 5
    assert [view for view in views if not issubclass(view, StrictViewSet)] == []


@pytest.mark.parametrize(
    "path", ["projects", "runs", "trees", "maps", "recordings", "recordings/play", "convert"]
)
def test_creating_refuses_a_misspelt_field(api, project, path):
    response = api.post(f"/api/{path}/", {"nmae": "x"}, format="multipart")
    assert response.status_code == 400
    assert "unknown field 'nmae'" in response.json()["nmae"][0]


def test_changing_refuses_a_misspelt_field(api, project):
    assert "did you mean 'name'" in api.patch(f"/api/projects/{project.pk}/", {"nmae": "x"}).json()["nmae"][0]
