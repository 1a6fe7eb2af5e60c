import signal
import socket
import sys
from argparse import SUPPRESS, ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings

from bt_studio.projects.links import DEFAULT_HOST, DEFAULT_PORT, remember_address, sign_in_link
from bt_studio.projects.services import local_user
from bt_studio.serving.children import die_with_parent
from bt_studio.serving.service import ServiceCommand, check_count
from bt_studio.serving.supervisor import Child, supervised
from simulation.errors import InputError


class Command(ServiceCommand):
    help = "Start the studio: the web server and a worker. Prints a one-time sign-in link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=DEFAULT_HOST, help="the address to listen on (%(default)s)")
        parser.add_argument(
            "--port", type=int, default=DEFAULT_PORT, help="the port, 0 for any (%(default)s)"
        )
        parser.add_argument("--web", type=int, default=1, metavar="N", help="web processes (%(default)s)")
        parser.add_argument("--workers", type=int, default=1, metavar="N", help="workers, or 0 (%(default)s)")
        super().add_arguments(parser)
        parser.add_argument("--listener", type=int, help=SUPPRESS)

    def handle(self, *args: Any, host: str, port: int, listener: int | None, **options: Any) -> None:
        check_count("--web", options["web"])
        if options["web"] > 1 and sys.platform == "win32":
            raise InputError("Windows can have only one web process", field="--web")
        check_count("--workers", options["workers"], least=0)
        check_count("--threads", options["threads"])
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            if listener is None:
                self._lead(host, port, options)
            else:
                _follow(host, socket.socket(fileno=listener))

    def _lead(self, host: str, port: int, options: dict[str, Any]) -> None:
        from bt_studio.celery import broker_answers
        from bt_studio.serving import web

        with web.listen(host, port) as listener:
            broker_answers()  # It creates the SQLite broker's tables, which two processes would race to do.
            with supervised(_children(host, listener, options)):
                from bt_studio.serving.first_start import settle_in  # Slow, so the workers start first.

                address = web.allow_address(host, listener)
                remember_address(address)
                settle_in()
                self._announce(address, web.is_private(listener))
                web.serve(listener)

    def _announce(self, address: str, is_private: bool) -> None:
        if settings.PUBLIC_URL:  # A service's output goes to a log, where a link would be anyone's.
            self.stdout.write(f"BT Studio is at {settings.PUBLIC_URL}/, and listens at {address}/.")
            self.stdout.write("For a sign-in link, run: bt-studio link")
        else:
            self.stdout.write(
                f"BT Studio is at {address}/ (Ctrl-C stops it). Sign in with this one-time link:"
            )
            self.stdout.write(f"\n    {sign_in_link(local_user())}\n\n")
        if not is_private:
            self.stdout.write("Other machines can reach this address, over unencrypted HTTP.")
        self.stdout.flush()


def _children(host: str, listener: socket.socket, options: dict[str, Any]) -> list[Child]:
    threads = ["--threads", str(options["threads"])] if options["threads"] else []
    worker = Child("worker", ["worker", "--supervised", *threads])
    shared = listener.fileno()
    web = Child("web process", ["serve", "--host", host, "--listener", str(shared)], [shared])
    return [worker] * options["workers"] + [web] * (options["web"] - 1)


def _follow(host: str, listener: socket.socket) -> None:
    """Be a further web process, on the first one's socket."""
    die_with_parent()
    from bt_studio.serving import web

    web.allow_address(host, listener)
    web.serve(listener)
