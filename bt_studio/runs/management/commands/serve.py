import signal
from contextlib import suppress
from typing import Any

from django.core.management.base import CommandParser

from bt_studio.command import DatabaseCommand
from bt_studio.projects.links import DEFAULT_HOST, DEFAULT_PORT, remember_address, sign_in_link
from bt_studio.projects.services import local_user


class Command(DatabaseCommand):
    help = "Start the studio: the web server and a worker. Prints a one-time sign-in link."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default=DEFAULT_HOST, help="the address to listen on (%(default)s)")
        parser.add_argument(
            "--port", type=int, default=DEFAULT_PORT, help="the port, 0 for any (%(default)s)"
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        from bt_studio.serving import web
        from bt_studio.serving.supervisor import supervised_worker

        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        with suppress(KeyboardInterrupt), web.listen(host, port) as listener, supervised_worker():
            from bt_studio.serving.first_start import queue_example_run  # Slow, so the worker starts first.

            address = web.allow_address(host, listener)
            remember_address(address)
            queue_example_run()
            self.stdout.write(
                f"BT Studio is at {address}/ (Ctrl-C stops it). Sign in with this one-time link:"
            )
            self.stdout.write(f"\n    {sign_in_link(local_user())}\n\n")
            if not web.is_private(listener):
                self.stdout.write("Other machines can reach this address, over unencrypted HTTP.")
            self.stdout.flush()
            web.serve(listener)
