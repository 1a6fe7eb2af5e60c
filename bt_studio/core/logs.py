"""Django's reports of refused requests, in the words and at the length that an operator needs."""

import logging
from http import HTTPStatus

from django.core.exceptions import DisallowedHost


class BriefRefusals(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, DisallowedHost):
            cause = str(error).partition(" You may need")[0]
            advice = (
                "If that is the studio's name, correct BT_STUDIO_URL or add it to BT_STUDIO_ALLOWED_HOSTS."
            )
            record.msg, record.args, record.exc_info = "%s %s", (cause, advice), None
        # An outage has a line of its own, which probes would otherwise bury.
        return bool(error) or getattr(record, "status_code", None) != HTTPStatus.SERVICE_UNAVAILABLE
