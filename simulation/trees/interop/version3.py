"""Respelling BehaviorTree.CPP 3 as 4. Where the meaning moves, a comment above the node says so."""

from simulation.trees.foreign import SEQUENCE_STAR
from simulation.trees.interop.btcpp_document import is_port
from simulation.trees.interop.elements import Element

_TAGS = {
    "SequenceStar": SEQUENCE_STAR,
    "RetryUntilSuccesful": "RetryUntilSuccessful",
    "SubTreePlus": "SubTree",
}
_ATTRIBUTES = {
    "Parallel": {"success_threshold": "success_count", "failure_threshold": "failure_count"},
    "SubTree": {"__shared_blackboard": "_autoremap"},
    "SubTreePlus": {"__autoremap": "_autoremap"},
}
_NOTES = {
    "SequenceStar": "Was version 3's SequenceStar. Version 4 has none like it, so the export has one.",
    "success_threshold": "Was version 3's Parallel, which could tick more children before it ended.",
    "__shared_blackboard": "Was version 3's __shared_blackboard, which also shared keys that start with _.",
    **{
        f"BlackboardCheck{kind}": "Version 4 has no such node: register one, or use Precondition."
        for kind in ("Int", "Double", "String", "Bool")
    },
}


def upgrade(element: Element) -> list[str]:
    """Respell a node's element in place, and return the comments that it needs."""
    notes = [_NOTES[name] for name in (element.tag, *element.attributes) if name in _NOTES]
    renamed = _ATTRIBUTES.get(element.tag, {})
    element.attributes = {renamed.get(key, key): value for key, value in element.attributes.items()}
    if element.tag == "SubTree":
        ports = element.attributes.items()
        bare = {key: f"{{{value}}}" for key, value in ports if is_port(key) and not value.startswith("{")}
        element.attributes |= bare
        notes += ["Was version 3's SubTree, whose ports named keys without braces."] if bare else []
    element.tag = _TAGS.get(element.tag, element.tag)
    return notes
