"""BehaviorTree.CPP's nodes as they stand in an imported tree, and why they cannot run here."""

from simulation.trees.kinds import Category
from simulation.trees.model import Node

PREFIX = "btcpp."
"""Marks that library's own nodes, and any other whose name would be taken for one of ours."""
SEQUENCE_STAR = "StudioSequenceStar"
"""Version 3's. Version 4's SequenceWithMemory takes a tick for each child, and keeps its place if halted."""
SCRIPT_ATTRIBUTES = frozenset(
    {"_failureIf", "_successIf", "_skipIf", "_while", "_onSuccess", "_onFailure", "_onHalted", "_post"}
)
_BY_CATEGORY: dict[Category, str] = {
    "composite": f"""Sequence ReactiveSequence SequenceWithMemory AsyncSequence Fallback ReactiveFallback
        AsyncFallback Parallel ParallelAll IfThenElse WhileDoElse TryCatch
        Switch2 Switch3 Switch4 Switch5 Switch6 Control {SEQUENCE_STAR}""",
    "decorator": """Inverter ForceSuccess ForceFailure Repeat RetryUntilSuccessful KeepRunningUntilFailure
        Timeout Delay RunOnce Precondition LoopInt LoopBool LoopDouble LoopString SkipUnlessUpdated
        WaitValueUpdate Decorator""",
    "condition": "ScriptCondition Condition",
    "action": """AlwaysSuccess AlwaysFailure Script SetBlackboard UnsetBlackboard Sleep WasEntryUpdated
        SubTree Action""",
}
BUILT_IN = {tag: category for category, tags in _BY_CATEGORY.items() for tag in tags.split()}
_DIFFERENCES = {
    "Repeat": "it can start its child twice in one tick, where repeat(times=N) makes one attempt a tick",
    "RetryUntilSuccessful": "it can try twice in one tick, where retry(times=N) makes one attempt a tick",
    "Timeout": "it counts milliseconds, where timeout(ticks=N) counts game ticks",
    "Delay": "it counts milliseconds, where delay(ticks=N) counts game ticks",
    "Sleep": "it counts milliseconds, where delay(ticks=N) counts game ticks",
    "SequenceWithMemory": "it keeps its place after a failure or a halt, unlike sequence(memory=true)",
    SEQUENCE_STAR: "it keeps its place after a failure, unlike sequence(memory=true)",
    "RunOnce": "it is skipped after its first run, where once repeats its result",
    "SubTree": "it has ports and a blackboard of its own, unlike call(subtree=NAME)",
}


def foreign_cause(node: Node) -> str:
    """Why no game can run a node that came from BehaviorTree.CPP. Empty if it is not known to be one."""
    tag = node.name.removeprefix(PREFIX)
    if scripts := [name for name, _ in node.args if name in SCRIPT_ATTRIBUTES]:
        return f"{tag} has a BehaviorTree.CPP script in {scripts[0]}, and scripts cannot run here"
    if tag == node.name:
        return ""
    if tag not in BUILT_IN:
        return f"{tag} is a custom BehaviorTree.CPP node, whose code is not in the file"
    given = f" with {', '.join(name for name, _ in node.args)}" if node.args else ""
    difference = _DIFFERENCES.get(tag, f"no node here means exactly the same as it does{given}")
    return f"BehaviorTree.CPP's {tag} cannot run here: {difference}"
