"""What the requests came to, and whether that proves anything."""

import sys
import traceback
from collections import Counter

_SHUT_OUT = (401, 429)


class Tally:
    def __init__(self):
        self.statuses, self.phases, self.exceptions = Counter(), Counter(), Counter()
        self.operations, self.succeeded = set(), set()

    def count(self, operation, phase, status):
        self.statuses[status] += 1
        self.phases[phase] += 1
        if operation and 200 <= status < 300:
            self.succeeded.add(operation)

    def count_exception(self, request, **_):
        """Even one that is then answered as a 400."""
        error = sys.exception()
        frames = traceback.extract_tb(error.__traceback__)
        ours = [frame for frame in frames if "site-packages" not in frame.filename]
        place = f"{ours[-1].filename}:{ours[-1].lineno}" if ours else ""
        view = request.resolver_match and request.resolver_match.view_name
        self.exceptions[f"{request.method} {view}: {type(error).__name__} {str(error)[:80]!a} {place}"] += 1

    def faults(self):
        return [
            *(f"{count} times: {what}" for what, count in self.exceptions.items()),
            *(f"Never succeeded: {each}" for each in sorted(self.operations - self.succeeded)),
            *(f"Shut out with {status}" for status in _SHUT_OUT if self.statuses[status]),
        ]

    def summary(self):
        classes = Counter(dict.fromkeys(["2xx", "3xx", "4xx", "5xx"], 0))
        for status, count in self.statuses.items():
            classes[f"{status // 100}xx"] += count
        return [
            f"{len(self.succeeded)} of {len(self.operations)} operations got a 2xx",
            f"{self.statuses.total():,} requests: {_listed(self.phases.items())}",
            f"By class: {_listed(classes.items())}",
            f"By status: {_listed(sorted(self.statuses.items()))}",
            f"{self.exceptions.total()} unhandled exceptions",
        ]


def _listed(counts):
    return ", ".join(f"{name} {count:,}" for name, count in counts)
