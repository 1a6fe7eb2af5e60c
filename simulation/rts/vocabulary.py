"""The paper's leaves and the blackboard's keys, as trees name them."""

from simulation.rts.kernels import leaves
from simulation.rts.kernels.blackboard import STYLES
from simulation.rts.kernels.economy_services import PLACES
from simulation.rts.kernels.rules import FEATURES, FIRST_BUILT, FIRST_SOLDIERS
from simulation.rts.kernels.state import (
    ACTIONS,
    BUILDING_TYPES,
    MAX_BUILDINGS,
    MAX_LEVEL,
    UNIT_TYPES,
)
from simulation.rts.settings import RtsSettings
from simulation.trees import NodeKind, Vocabulary
from simulation.trees.kinds import Argument, Key

_MOST_SOLDIERS = 10_000
MOST_ROUNDS = 10_000
_MOST_SPREAD = 3
_MOST_HEALTH = 1_000_000
_MOST_STEPS = 64
_ACTION_LEAVES = ("Move", "SpawnUnit", "SettleBuilding", "Upgrade", "Repair")


def rts_vocabulary(settings: RtsSettings) -> Vocabulary:
    kinds = [*_blackboard_leaves(), *_basic_services(), *_strategy_services(), *_action_leaves()]
    return Vocabulary(kinds, _keys(settings))


def _count(name: str, help: str, default: int, low: int = 1, high: int = _MOST_SOLDIERS) -> Argument:
    return Argument(name, "int", help, default, low=low, high=high)


def _steps(name: str, help: str, default: int) -> Argument:
    return _count(name, help, default, high=_MOST_STEPS)


def _share(name: str, help: str, default: float) -> Argument:
    return Argument(name, "real", help, default, low=0, high=1)


def _type(types: tuple[str, ...], help: str) -> Argument:
    return Argument("type", "choice", help, "any", words=("any", *types))


def _service(name: str, opcode: int, help: str, *arguments: Argument) -> NodeKind:
    return NodeKind(name, "condition", help, opcode, arguments=arguments)


def _blackboard_leaves() -> list[NodeKind]:
    medians = (
        Argument(
            name, "real", f"The median delay after a {name} action, in rounds.", 12, low=0, high=MOST_ROUNDS
        )
        for name in ACTIONS
    )
    spreads = (
        Argument(
            f"{name}_spread",
            "real",
            "The standard deviation of that delay's logarithm.",
            0.15,
            low=0,
            high=_MOST_SPREAD,
        )
        for name in ACTIONS
    )
    wanted = (
        _count(name, f"How many {name} it wants.", default, 0, MAX_BUILDINGS)
        for name, default in zip(FEATURES[FIRST_BUILT:], (2, 10, 2, 2), strict=True)
    )
    return [
        _service(
            "DelayManager",
            leaves.DELAY_MANAGER,
            "Fails until the delay after the last action is over. Delays are log-normal, by type of action.",
            *medians,
            *spreads,
            _count("shortest", "No delay after an action is shorter.", 10, high=MOST_ROUNDS),
            _count("idle", "Rounds to wait after a look that led to no action.", 10, high=MOST_ROUNDS),
        ),
        NodeKind(
            "GameQuery",
            "condition",
            "Copies both players' gold and counts to the blackboard, and succeeds.",
            leaves.GAME_QUERY,
            never_fails=True,
        ),
        NodeKind(
            "StrategyInfo",
            "condition",
            "Notes what the player lacks, gives each unit the task to attack or to defend, and succeeds.",
            leaves.STRATEGY_INFO,
            never_fails=True,
            arguments=(
                *wanted,
                _count("units", "How many soldiers it wants.", 100, low=0),
                _share("knights", "The share of knights among them.", 0.3),
                _share("archers", "The share of archers among the rest. The others are peasants.", 0.5),
                Argument(
                    "style",
                    "choice",
                    "Offensive attacks unless overrun at home; defensive, only with twice the enemy's army.",
                    STYLES[0],
                    words=STYLES,
                ),
                _share("defence", "The share of the army that stays to defend while it attacks.", 0.5),
            ),
        ),
    ]


def _basic_services() -> list[NodeKind]:
    return [
        _service(
            "UpgradeService",
            leaves.UPGRADE_SERVICE,
            "Prepares the cheapest upgrade of an idle building.",
            _type(BUILDING_TYPES, "The buildings to upgrade."),
            _count("level", "The level to stop at.", MAX_LEVEL, high=MAX_LEVEL),
        ),
        _service(
            "SpawnUnitService",
            leaves.SPAWN_SERVICE,
            "Prepares to buy soldiers at the barracks that has trained the most.",
            _type(UNIT_TYPES, "The soldiers to buy."),
            _count("minimum", "It waits until this many are trained and affordable.", 5),
            _share("share", "The share of those to buy; at least one is.", 1.0),
        ),
        _service(
            "RepairService",
            leaves.REPAIR_SERVICE,
            "Prepares the repair of a damaged building.",
            _share("below", "Only buildings with less than this share of their health.", 1.0),
        ),
        _service(
            "GoToFreeHexMoveService",
            leaves.FREE_HEX_SERVICE,
            "Prepares to move a unit that rests on a building or on another unit to the nearest free cell.",
        ),
        _service(
            "FidgetMoveService",
            leaves.FIDGET_SERVICE,
            "Prepares a move of no consequence: a resting unit steps aside, or else an order is repeated.",
        ),
    ]


def _strategy_services() -> list[NodeKind]:
    return [
        _service(
            "SettleBuildingService",
            leaves.SETTLE_SERVICE,
            "Prepares to settle a building that StrategyInfo wants, if a castle is idle and gold suffices.",
            _type(BUILDING_TYPES, "The building to settle."),
            Argument(
                "place",
                "choice",
                "Far from the enemy, next to the castle or near the enemy.",
                "home",
                words=PLACES,
            ),
        ),
        _service(
            "AttackUnitMoveService",
            leaves.ATTACK_UNIT_SERVICE,
            "Prepares to send a resting attacker at the nearest enemy unit that is weaker than itself.",
            _count("smaller_than", "Only enemy units of fewer soldiers than this.", 20),
        ),
        _service(
            "AttackBuildingMoveService",
            leaves.ATTACK_BUILDING_SERVICE,
            "Prepares to send a resting attacker at the nearest enemy building.",
            _count("group", "The fewest soldiers that the attacker needs.", 10),
            _count("max_health", "Only buildings with at most this health.", _MOST_HEALTH, high=_MOST_HEALTH),
            _type(BUILDING_TYPES, "Only buildings of this type."),
        ),
        _service(
            "DefenceMoveService",
            leaves.DEFENCE_SERVICE,
            "Prepares to send the strongest free defender at the enemy unit nearest to a castle.",
            _steps("radius", "How many cells round each castle are watched.", 4),
            _count("enemies", "Only enemy units of at least this many soldiers.", 1),
        ),
        _service(
            "UnitReturnMoveService",
            leaves.RETURN_SERVICE,
            "Prepares to send a resting defender back to the nearest castle.",
            _steps("distance", "Only defenders more than this many cells from it.", 3),
        ),
        _service(
            "SplitUnitMoveService",
            leaves.SPLIT_SERVICE,
            "Prepares to send a part of a large resting unit to a free cell.",
            _count("larger_than", "Only units of more soldiers than this.", 60),
            Argument(
                "part", "choice", "The part to send.", "half", words=("quarter", "half", "three_quarters")
            ),
            _count("range", "It goes up to this many cells away.", 2, high=4),
        ),
        _service(
            "MergeUnitMoveService",
            leaves.MERGE_SERVICE,
            "Prepares to merge a small resting unit into another of its type.",
            _count("smaller_than", "Only units of fewer soldiers than this.", 20),
            _count("largest", "The most soldiers that the two may have together.", 50),
            _steps("range", "How many cells apart they may be.", 5),
        ),
    ]


def _action_leaves() -> list[NodeKind]:
    return [
        NodeKind(
            leaf,
            "action",
            f"Issues the {name} action that a service prepared in this round. Fails without one.",
            leaves.ISSUE,
            (action,),
        )
        for action, (leaf, name) in enumerate(zip(_ACTION_LEAVES, ACTIONS, strict=True))
    ]


def _keys(settings: RtsSettings) -> list[Key]:
    """In the order of the slots in kernels/blackboard.py."""
    codes = ", ".join(f"{code} {name}" for code, name in enumerate(ACTIONS, start=1))
    counted = {name: "soldiers" if name == "units" else name for name in FEATURES}
    return [
        Key("last_action", "int", f"An action that DelayManager has yet to see: 0 none, {codes}."),
        Key("last_action_at", "int", "The round of the latest action."),
        Key("next_look", "int", "The round in which DelayManager next succeeds."),
        *(Key(name, "int", f"GameQuery: the player's {what}.") for name, what in counted.items()),
        *(Key(f"enemy_{name}", "int", f"GameQuery: the enemy's {what}.") for name, what in counted.items()),
        Key("army", "int", "GameQuery: what the player's soldiers cost."),
        Key("enemy_army", "int", "GameQuery: what the enemy's soldiers cost."),
        Key("room", "int", "GameQuery: how many more buildings the player's castles support."),
        *(
            Key(f"{name}_wanted", "int", f"StrategyInfo: how many {name} the player lacks.")
            for name in FEATURES[FIRST_SOLDIERS:]
        ),
        Key("offensive", "bool", "StrategyInfo: whether the situation allows an attack."),
        Key("attackers", "int", "StrategyInfo: how many soldiers have the task to attack."),
        Key("intruders", "int", "StrategyInfo: what the enemy's soldiers in the player's territory cost."),
        *(
            Key(f"{name}_price", "int", f"The price of one {name}.", getattr(settings, f"{name}_price"))
            for name in (*UNIT_TYPES, *BUILDING_TYPES)
        ),
    ]
