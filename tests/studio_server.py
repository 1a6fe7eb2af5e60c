"""A fixture for tests that need real HTTP and sockets. Import it into a conftest.py."""

import socket
import time
from threading import Thread

import pytest
import uvicorn


@pytest.fixture
def studio_url(transactional_db):
    """The real application, served from a thread."""
    listener = socket.create_server(("127.0.0.1", 0))
    config = uvicorn.Config("bt_studio.asgi:application", lifespan="off", log_config=None)
    server = uvicorn.Server(config)
    thread = Thread(target=server.run, args=([listener],))
    thread.start()
    while thread.is_alive() and not server.started:
        time.sleep(0.01)
    yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    server.should_exit = True
    thread.join()
