"""What happens around each of Schemathesis's requests."""

from random import Random

import schemathesis

from tests.schema.aiming import aim, media_type


def register(samples, snapshot, tally, seed):
    chance = Random(seed)

    @schemathesis.hook
    def before_add_examples(context, examples):
        operation = context.operation
        for path, query, body in samples.of(operation):
            sent = {"body": body, "media_type": media_type(operation)} if body else {}
            examples.append(operation.Case(path_parameters=path, query=query, **sent))

    @schemathesis.hook
    def before_call(context, case, kwargs):
        tally.operations.add(case.operation.label)
        follows_a_link = _phase(case) == "stateful" and case.operation.path_parameters
        if _phase(case) != "examples" and not follows_a_link:
            aim(case, samples.of(case.operation), chance)

    @schemathesis.hook
    def after_call(context, case, response):
        is_its_own_method = case.method.lower() == case.operation.method.lower()
        tally.count(case.operation.label if is_its_own_method else None, _phase(case), response.status_code)
        if _needs_undoing(case, response.status_code):
            snapshot.restore()


def _phase(case):
    return case.meta.phase.name.value if case.meta else "examples"


def _needs_undoing(case, status):
    """Or later requests would meet no token, no things, or a limit. A chain keeps what it adds."""
    if "password" in case.path or status == 403:
        return True
    has_written = case.method.upper() != "GET" and status < 300
    return has_written and (_phase(case) != "stateful" or case.method.upper() == "DELETE")
