"""The nodes that every game has."""

from dataclasses import replace

from simulation.trees.kinds import Argument, Category, NodeKind

MAX_SPAWNED = 16

_MEMORY = Argument(
    "memory", "bool", "Go on from the running child, not from the first, on the next tick.", False
)
_WEIGHTS = Argument(
    "weights", "real", "One for each child; 0 leaves it out. Equal if not given.", low=0, many=True
)
_NAME = Argument("name", "name", "What other nodes call it.", required=True)
_GOAL = Argument("name", "behaviour", "The name that the behaviours share.", required=True)
_SUBTREE = Argument("subtree", "subtree", "The subtree's name.", required=True)
_TICKS = Argument("ticks", "int", "How long, in game ticks.", required=True, low=1)
_TIMES = Argument("times", "int", "How many times.", required=True, low=1)
_THRESHOLD = Argument("successes", "int", "", "all", low=1, words=("all", "any"), counts_children=True)
_CONDITIONS = (
    Argument("precondition", "test", "Must be true for it to start, or it fails."),
    Argument("success", "test", "On any tick when this is true, it is halted and succeeds."),
    Argument("context", "test", "Must be true on every tick, or it is halted and fails."),
)


def _kind(name: str, category: Category, help: str, *arguments: Argument) -> NodeKind:
    return NodeKind(name, category, help, arguments=arguments)


SELECTOR = _kind("selector", "composite", "Tries its children in order until one does not fail.", _MEMORY)
SEQUENCE = _kind("sequence", "composite", "Runs its children in order until one does not succeed.", _MEMORY)
_COMPOSITES = (
    SELECTOR,
    SEQUENCE,
    _kind(
        "random_selector",
        "composite",
        "A selector with memory, in an order drawn each time it starts.",
        _WEIGHTS,
    ),
    _kind(
        "random_sequence",
        "composite",
        "A sequence with memory, in an order drawn each time it starts.",
        _WEIGHTS,
    ),
    _kind(
        "parallel",
        "composite",
        "Ticks each unfinished child in turn. As soon as its result is certain, it halts the rest.",
        replace(
            _THRESHOLD, help="It succeeds when this many children have, and fails when they no longer can."
        ),
        replace(_THRESHOLD, name="failures", help="It also fails when this many children have."),
    ),
    _kind(
        "time_selector",
        "composite",
        "Runs the child whose phase holds the present game time.",
        Argument(
            "lengths",
            "int",
            "The ticks of each phase but the last, which has no end.",
            required=True,
            low=0,
            many=True,
        ),
    ),
    _kind(
        "switch",
        "composite",
        "Runs the one child that a value picks, and fails if it picks none.",
        Argument(
            "on", "expression", "The child's number, from 1; or, with cases, the child's case.", required=True
        ),
        Argument("cases", "value", "A word for each child.", many=True),
    ),
)

_DECORATORS = (
    _kind("not", "decorator", "Swaps its child's success and failure."),
    _kind(
        "force",
        "decorator",
        "Ends with one status, however its child ends.",
        Argument("status", "choice", "That status.", "success", words=("success", "failure")),
    ),
    _kind(
        "repeat",
        "decorator",
        "Succeeds when its child has so many times, once a tick. Fails if it fails.",
        _TIMES,
    ),
    _kind(
        "retry",
        "decorator",
        "Fails when its child has so many times, once a tick. Succeeds if it does.",
        _TIMES,
    ),
    _kind(
        "until",
        "decorator",
        "Starts its child again each tick until it ends with a given status, and ends with that.",
        Argument("status", "choice", "That status.", "success", words=("success", "failure")),
    ),
    _kind(
        "counter",
        "decorator",
        "Fails, without its child, once the child has ended so many times in this game.",
        replace(_TIMES, low=0),
    ),
    _kind(
        "timeout", "decorator", "Halts its child and fails once that has been running for so long.", _TICKS
    ),
    _kind(
        "delay",
        "decorator",
        "Is running for so long, and only then starts its child.",
        replace(_TICKS, low=0),
    ),
    _kind(
        "cooldown",
        "decorator",
        "Fails, without its child, for so long after the child has ended.",
        replace(_TICKS, low=0),
        Argument("after", "choice", "The endings that start the wait.", "success", words=("success", "any")),
    ),
    _kind(
        "once", "decorator", "Runs its child to its end once in a game, and from then on gives that result."
    ),
    _kind(
        "log",
        "decorator",
        "Shows a message, with its child's status, in the debugger.",
        Argument("message", "text", "The message. {name} in it shows that key's value.", required=True),
    ),
    _kind("guard", "decorator", "Runs its child under conditions, tested in this order.", *_CONDITIONS),
    _kind(
        "tag", "decorator", "Marks a branch, which is halted and fails while a mask of that tag is on.", _NAME
    ),
    _kind(
        "step",
        "decorator",
        "Changes how a step counts in its behaviour, or in any other parent.",
        Argument("priority", "int", "Among parallel steps, the highest is ticked first.", 0),
        Argument(
            "persistent",
            "choice",
            "When the step is started again in place of ending.",
            "never",
            words=("never", "always", "when_succeeds", "when_fails"),
        ),
        Argument("ignore_failure", "bool", "Its failure counts as success.", False),
        Argument("effect_only", "bool", "Its parent neither waits for it nor counts its result.", False),
    ),
)

_LEAVES = (
    _kind(
        "test",
        "condition",
        "Succeeds if an expression is true.",
        Argument("that", "test", "The test.", required=True),
    ),
    _kind(
        "set",
        "action",
        "Writes to the blackboard, and succeeds. This is ABL's mental act.",
        Argument(
            "key",
            "key",
            "One of the tree's own keys, a part of the game's move, or one of a team's.",
            required=True,
        ),
        Argument("to", "expression", "Its new value.", required=True),
    ),
    _kind("succeed", "action", "Succeeds."),
    _kind("fail", "action", "Fails."),
    _kind(
        "wait",
        "action",
        "Is running until a test is true, and then succeeds.",
        Argument("until", "test", "The test. Without one it waits for ever."),
    ),
    _kind(
        "call", "action", "Runs a named subtree. Each call has its own progress, counts and timers.", _SUBTREE
    ),
    _kind(
        "impulse",
        "action",
        "Starts a named subtree when a precondition is true, and otherwise fails.",
        _SUBTREE,
        Argument(
            "when", "test", "The precondition. It is not tested again while the subtree runs.", required=True
        ),
    ),
    _kind(
        "subgoal",
        "action",
        "Tries the behaviours of a name, most specific first, until one does not fail.",
        _GOAL,
    ),
    _kind(
        "spawngoal",
        "action",
        "Succeeds at once. The goal is then ticked after the main tree on every tick, until it ends.",
        _GOAL,
        Argument(
            "limit",
            "int",
            "It fails if this goal's first so many places are taken.",
            4,
            low=1,
            high=MAX_SPAWNED,
        ),
    ),
)

KEY = _kind(
    "key",
    "definition",
    "Declares an entry of the blackboard.",
    _NAME,
    Argument("type", "choice", "What it holds.", "int", words=("bool", "int", "real")),
    Argument("default", "value", "Its value when a game starts. Zero or false if not given."),
)
PARAMETER = _kind(
    "parameter",
    "definition",
    "Declares a tunable value, which any argument or expression can use as $name.",
    _NAME,
    Argument("type", "choice", "Its kind.", "int", words=("int", "real", "choice")),
    Argument("min", "real", "The least value of an int or a real."),
    Argument("max", "real", "The greatest value of an int or a real."),
    Argument("choices", "value", "The values of a choice.", many=True),
    Argument("default", "value", "Its value until it is tuned.", required=True),
)
MASK = _kind(
    "mask",
    "definition",
    "Switches off every branch with a tag.",
    Argument("tag", "tag", "The tag.", required=True),
    Argument("when", "test", "The mask is on while this is true.", True),
)
SUBTREE = replace(_kind("subtree", "definition", "Names a branch, for call and impulse.", _NAME), body="one")
BEHAVIOUR = replace(
    _kind(
        "behaviour",
        "definition",
        "One way to reach a goal. Its children are its steps.",
        replace(_NAME, help="The goal. Several behaviours may share it."),
        Argument("specificity", "int", "The highest is tried first, and equals in the order written.", 0),
        Argument("steps", "choice", "How its steps run.", "sequential", words=("sequential", "parallel")),
        replace(_THRESHOLD, name="needed", help="How many of its steps must succeed for it to succeed."),
        *_CONDITIONS,
    ),
    body="many",
)
BTCPP = _kind(
    "btcpp",
    "definition",
    "Keeps a part of an imported BehaviorTree.CPP file for its export. It has no effect on play.",
    Argument(
        "xml", "text", "An entry of the node model, or the attributes of a tree or the file.", required=True
    ),
)

LANGUAGE = (*_COMPOSITES, *_DECORATORS, *_LEAVES, KEY, PARAMETER, MASK, SUBTREE, BEHAVIOUR, BTCPP)
KINDS_BY_NAME = {kind.name: kind for kind in LANGUAGE}
