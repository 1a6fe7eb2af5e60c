"""Where the broker is, and whom it trusts."""

import os
import shutil
import subprocess
import sys

import pytest

from bt_studio.cluster.throwaway import Redis, are_installed, free_port, isolated, running

REACH = "import django; django.setup(); from bt_studio.celery import *; print(broker_answers())"


def reach(home, code=REACH, **variables):
    settings = {"BT_STUDIO_HOME": str(home), "DJANGO_SETTINGS_MODULE": "bt_studio.settings", **variables}
    command = [sys.executable, "-c", code]
    return subprocess.run(
        command, env=isolated(os.environ) | settings, capture_output=True, text=True, umask=0o022
    )


class SecureRedis(Redis):
    """It also listens with a certificate that it signed itself."""

    def __init__(self, folder):
        super().__init__(folder)
        self.secure_port = free_port()
        request = "req -x509 -newkey rsa:2048 -nodes -keyout key -out certificate -subj /CN=test"
        command = ["openssl", *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run(command, check=True, capture_output=True, **self._options)

    def _command(self):
        files = ["--tls-cert-file", "certificate", "--tls-key-file", "key", "--tls-auth-clients", "no"]
        return [*super()._command(), "--tls-port", str(self.secure_port), *files]


@pytest.mark.skipif(
    not (are_installed() and shutil.which("openssl")), reason="Redis or openssl is not installed"
)
def test_a_secure_address_checks_the_certificate(tmp_path):
    with running(SecureRedis) as server:
        url = f"rediss://:{server.password}@127.0.0.1:{server.secure_port}/0"
        refused = reach(tmp_path, REDIS_URL=url)
        assert (refused.stdout, "certificate verify failed" in refused.stderr) == ("False\n", True)
        assert reach(tmp_path, REDIS_URL=f"{url}?ssl_ca_certs={server.folder}/certificate").stdout == "True\n"


def test_kombus_warnings_are_shown(tmp_path):
    code = (
        "import django, kombu; django.setup(); kombu.Connection('rediss://127.0.0.1')"  # It does not connect.
    )
    assert "insecure" in reach(tmp_path, code).stderr


def test_the_queue_stays_private_in_a_home_with_any_name(tmp_path):
    home = tmp_path / "a;b?c%20d #é"
    home.mkdir(mode=0o755)
    assert reach(home).stdout == "True\n"
    assert list(tmp_path.iterdir()) == [home]
    filled = {each.name: each.stat().st_mode & 0o777 for each in home.iterdir() if each.stat().st_size}
    assert filled == {"broker.sqlite3": 0o600, "secret-key": 0o600}


def test_the_embedded_broker_needs_no_garbage_collector_to_free_its_connections(tmp_path):
    program = (
        "import gc; gc.disable(); from bt_studio.celery import broker_answers;"
        "print(all(broker_answers() for _ in range(40)))"
    )
    environment = isolated(os.environ) | {"BT_STUDIO_HOME": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", program], env=environment).strip() == b"True"
