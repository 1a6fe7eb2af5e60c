"""A limit on request bodies. Django would spool a whole body to disk before it checked anything."""

import json
from typing import Any

from django.conf import settings


def limit_body(application: Any) -> Any:
    async def limited(scope: Any, receive: Any, send: Any) -> None:
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        received = 0

        async def receive_within_limit() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if max(declared, received) <= settings.MAX_REQUEST_BYTES:
                return message
            await _refuse(send)
            return {"type": "http.disconnect"}

        await application(scope, receive_within_limit, send)

    return limited


async def _refuse(send: Any) -> None:
    body = {"detail": f"The request is over the limit of {settings.MAX_REQUEST_BYTES >> 20} MB."}
    await send(
        {"type": "http.response.start", "status": 413, "headers": [(b"content-type", b"application/json")]}
    )
    await send({"type": "http.response.body", "body": json.dumps(body).encode()})
