"""What every endpoint shares: pagination, and how bad input is reported."""

from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.core.paginator import Paginator
from rest_framework.exceptions import ValidationError
from rest_framework.metadata import SimpleMetadata
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.settings import api_settings

from bt_studio.core.plain_words import reworded
from simulation.errors import InputError

MAX_CSV_ROWS = 100_000


class Pagination(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1_000
    page_query_description = "Which page, from 1."
    page_size_query_description = f"Rows a page: {page_size} by default, and at most {max_page_size:,}."

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any] | None:
        """As CSV, a list comes whole."""
        if getattr(request.accepted_renderer, "format", "") != "csv":
            return super().paginate_queryset(queryset, request, view)
        self.request, self.page = request, Paginator(queryset, MAX_CSV_ROWS).page(1)
        if self.page.has_next():
            raise InputError(f"a CSV file can have {MAX_CSV_ROWS:,} rows; narrow the list", field="format")
        return list(self.page)

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        whole = {"name": "format", "in": "query", "description": "csv gives all pages as one file."}
        choices = {"type": "string", "enum": ["json", "csv"]}
        return [*super().get_schema_operation_parameters(view), whole | {"schema": choices}]


class Metadata(SimpleMetadata):
    """The answer to OPTIONS. It leaves the fields to the schema, since few views read what they write."""

    def determine_actions(self, request: Request, view: Any) -> dict[str, Any]:
        return {}


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """Report an InputError as DRF reports its own: a 400 with messages under the field's name."""
    from rest_framework.views import exception_handler  # It imports this module, through the settings.

    if isinstance(error, TooManyFilesSent):
        error = InputError(f"at most {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files can be sent at once")
    elif isinstance(error, TooManyFieldsSent):
        error = InputError(f"a query or form can have {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields")
    elif isinstance(error, RequestDataTooBig):
        error = InputError(
            f"apart from files, at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE} bytes can be sent"
        )
    elif isinstance(error, RecursionError):
        error = InputError("the request is nested too deeply")
    if isinstance(error, InputError):
        message = InputError(error.cause, source=error.source, line=error.line, column=error.column)
        error = ValidationError({error.field or api_settings.NON_FIELD_ERRORS_KEY: [str(message)]})
    response = exception_handler(error, context)
    if response is not None:
        response.data = _in_our_words(response.data)
    return response


def _in_our_words(faults: Any) -> Any:
    if isinstance(faults, dict):
        return {field: _in_our_words(each) for field, each in faults.items()}
    return list(map(_in_our_words, faults)) if isinstance(faults, list) else reworded(str(faults))
