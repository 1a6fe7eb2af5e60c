from argparse import SUPPRESS, ArgumentParser
from typing import Any

from bt_studio.serving.children import serve_parent
from bt_studio.serving.service import ServiceCommand, check_count


class Command(ServiceCommand):
    help = "Start a worker, which advances queued runs. 'serve' starts one of its own."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--supervised", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, supervised: bool, threads: int | None, **options: Any) -> None:
        check_count("--threads", threads)
        if supervised:
            serve_parent()
        else:
            self.stdout.write("The worker is waiting for runs. Ctrl-C stops it.")
            self.stdout.flush()
        from bt_studio.serving.worker import work

        work(threads)
