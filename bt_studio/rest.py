"""What every endpoint shares: pagination, and how bad input is reported."""

from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from rest_framework.exceptions import ValidationError
from rest_framework.pagination import PageNumberPagination
from rest_framework.response import Response
from rest_framework.settings import api_settings

from simulation.errors import InputError


class Pagination(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1_000


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """Report an InputError as DRF reports its own: a 400 with messages under the field's name."""
    from rest_framework.views import exception_handler  # It imports this module, through the settings.

    if isinstance(error, TooManyFilesSent):
        error = InputError(f"at most {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files can be sent at once")
    elif isinstance(error, RequestDataTooBig):
        error = InputError(
            f"apart from files, at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE} bytes can be sent"
        )
    elif isinstance(error, RecursionError):
        error = InputError("the request is nested too deeply")
    if isinstance(error, InputError):
        message = InputError(error.cause, source=error.source, line=error.line, column=error.column)
        error = ValidationError({error.field or api_settings.NON_FIELD_ERRORS_KEY: [str(message)]})
    return exception_handler(error, context)
