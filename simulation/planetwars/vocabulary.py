"""The leaves and keys of Planet Wars. A tree is ticked once a turn for each planet of its side."""

from dataclasses import replace
from functools import cache

from simulation.planetwars.kernels import paper, picking, planning, prospects, supply, tactics
from simulation.planetwars.kernels.players import (
    ACT,
    DECIDE,
    FORESEE,
    IMITATE,
    IS_AT_LEAST,
    IS_AT_MOST,
    MANOEUVRE,
    MOVE_SPARE,
    PLAN,
    SENSE,
)
from simulation.planetwars.kernels.state import HORIZON
from simulation.planetwars.kernels.valuation import USUAL_CAUTION, USUAL_PAYBACK
from simulation.trees import Argument, Key, NodeKind, Vocabulary

BOTS = {
    "bully": "Sends half of its strongest planet at the weakest other, one fleet at a time.",
    "dual": "Like prospector, but with more fleets when behind, and only at the enemy when ahead.",
    "prospector": "Sends half of its idlest planet where growth is cheapest, one fleet at a time.",
    "rage": "Each planet saves ten turns' growth, then throws it all at the nearest enemy.",
    "random": "Sends half of any planet to any planet, one fleet at a time.",
    "genebot": "Gathers ships at a base, which takes the cheapest planet. Its weights were evolved.",
    "expgenebot": "GeneBot with weights for nine kinds of situation: the paper's rival.",
}
"""In the order of their numbers in the kernels."""

BELOW = Argument("below", "real", "The ratio under which it succeeds.", default=0.5, low=0, high=1)
SHARE = Argument("share", "real", "The share of the ships to send.", default=0.5, low=0, high=1)


def _test(name: str, help: str, opcode: int, which: int, argument: Argument) -> NodeKind:
    easing = -1 if opcode == IS_AT_LEAST else 1
    return NodeKind(
        name, "condition", help, opcode, (which,), arguments=(argument,), effect="none", eased_by=(easing,)
    )


def _decision(name: str, which: int, ratio: str) -> NodeKind:
    return _test(name, f"Tests {ratio}.", DECIDE, which, BELOW)


def _action(name: str, scope: int, rule: int, help: str) -> NodeKind:
    return NodeKind(name, "action", help, ACT, (scope, rule), never_fails=True, arguments=(SHARE,))


def _attacks(word: str, rule: int, best: str, either: int) -> list[NodeKind]:
    """`word` has a gap for the kind of planet."""
    helps = {
        paper.AMONG_OTHERS: f"Attack the enemy or neutral planet {best}.",
        paper.MERGED: f"Of the enemy planet and the neutral planet {best}, attack the one with more ships.",
    }
    helps[paper.REMEMBERED] = f"{helps[paper.MERGED]} Once a kind is gone, its last choice still counts."
    return [
        _action(f"attack{word.format('Enemy')}", paper.AMONG_ENEMY, rule, f"Attack the enemy planet {best}."),
        _action(
            f"attack{word.format('Neutral')}", paper.AMONG_NEUTRAL, rule, f"Attack the neutral planet {best}."
        ),
        _action(f"attack{word.format('')}", either, rule, helps[either]),
    ]


def _reinforcement(word: str, rule: int, best: str) -> NodeKind:
    return _action(f"reinforce{word}", paper.AMONG_MINE, rule, f"Send ships to our planet {best}.")


PAPER_DECISIONS = (
    _decision("myShipsEnemyRatio", paper.SHIPS_ENEMY, "our share of the ships on both players' planets"),
    _decision("myShipsLandedFlyingRatio", paper.LANDED_FLYING, "the share of our ships that are on planets"),
    _decision(
        "actualMyShipsRatio", paper.HERE_SHIPS, "this planet's ships, over those and all ours on planets"
    ),
    _decision("myPlanetsEnemyRatio", paper.PLANETS_ENEMY, "our share of both players' planets"),
    _decision("myPlanetsTotalRatio", paper.PLANETS_TOTAL, "our share of all planets"),
    _decision(
        "actualLandedFlyingRatio",
        paper.HERE_FLYING,
        "this planet's ships, over those and its newest fleet's; 0 with no fleet in flight",
    ),
    _decision("randomValue", paper.RANDOM_VALUE, "a number drawn once a turn for all our planets"),
)
PAPER_ACTIONS = (
    *_attacks("Nearest{}Planet", picking.NEAREST, "that is nearest", paper.AMONG_OTHERS),
    *_attacks("Quick{}Planet", picking.QUICKEST, "with the least distance times ships", paper.AMONG_OTHERS),
    *_attacks("Weakest{}Planet", picking.FEWEST_SHIPS, "with the fewest ships", paper.MERGED),
    *_attacks("Wealthest{}Planet", picking.MOST_GROWTH, "with the most growth", paper.REMEMBERED),
    *_attacks("Beneficious{}Planet", picking.BEST_YIELD, "with the most growth for its ships", paper.MERGED),
    *_attacks("{}Base", picking.MOST_SHIPS, "with the most ships", paper.MERGED),
    _action("attackRandomPlanet", paper.AT_RANDOM, 0, "Attack any enemy or neutral planet, by chance."),
    _reinforcement("Base", picking.MOST_SHIPS, "with the most ships"),
    _reinforcement("Wealthest", picking.MOST_GROWTH, "with the most growth"),
    _reinforcement("Weakest", picking.FEWEST_SHIPS, "with the fewest ships"),
    _reinforcement("NearestPlanet", picking.NEAREST, "that is nearest, which is this one: nothing changes"),
    _action("doNothing", paper.NO_PLANET, 0, "Give no order, whatever the share."),
)


def _whole(name: str, help: str, default: int, low: int, high: int) -> Argument:
    return Argument(name, "int", help, default=default, low=low, high=high)


def _manoeuvre(name: str, help: str, which: int, argument: Argument) -> NodeKind:
    always = which == tactics.GUARD
    return NodeKind(name, "action", help, MANOEUVRE, (which,), always, (argument,), effect="on_success")


def _ships(default: int, low: int, high: int) -> Argument:
    return _whole("ships", "At least this many.", default, low, high)


_WITHIN = _whole("within", "The longest trip, in turns.", 15, 1, 35)
_PAYBACK = _whole("payback", "The most turns for the trip and for regrowing the ships.", 30, 1, 80)
_SPARE_SHARE = Argument("share", "real", "The share of the spare ships to send.", default=1.0, low=0, high=1)

EXTENDED_CONDITIONS = (
    _test(
        "hasIncomingEnemies",
        "Enemy ships are flying to this planet.",
        IS_AT_LEAST,
        tactics.INCOMING,
        _ships(1, 1, 100),
    ),
    _test(
        "needsHelp",
        "This planet lacks ships to hold off the fleets in flight.",
        IS_AT_LEAST,
        tactics.SHORTFALL,
        _ships(1, 1, 50),
    ),
    _test(
        "hasSpareShips",
        "This planet has ships beyond those needed to hold it.",
        IS_AT_LEAST,
        tactics.SPARE,
        _ships(30, 1, 150),
    ),
    _test(
        "isEnemyNear",
        "An enemy planet is near this one.",
        IS_AT_MOST,
        tactics.ENEMY_TRIP,
        _whole("within", "The longest trip, in turns.", 8, 1, 25),
    ),
    _test(
        "isOnFrontLine",
        "No planet of ours is closer than this one to its nearest enemy.",
        IS_AT_MOST,
        tactics.FRONT_TRIP,
        _whole("within", "Also count planets this many turns behind the front.", 0, 0, 10),
    ),
    _test(
        "leadsInShips",
        "We have more ships than the enemy, landed and flying.",
        IS_AT_LEAST,
        tactics.SHIP_LEAD,
        _whole("by", "The least lead.", 1, -100, 200),
    ),
    _test(
        "leadsInGrowth",
        "Our planets make more ships a turn than the enemy's.",
        IS_AT_LEAST,
        tactics.GROWTH_LEAD,
        _whole("by", "The least lead.", 1, -15, 15),
    ),
    _test(
        "isOpening",
        "The game is young.",
        IS_AT_MOST,
        tactics.TURN,
        _whole("turns", "The most turns played.", 20, 0, 100),
    ),
)
EXTENDED_ACTIONS = (
    _manoeuvre(
        "defendPlanet",
        "Send a planet of ours that is about to fall the ships needed to hold it.",
        tactics.DEFEND,
        _WITHIN,
    ),
    _manoeuvre(
        "takeBestInvestment",
        "Take the neutral planet that repays its ships soonest.",
        tactics.INVEST,
        _PAYBACK,
    ),
    _manoeuvre(
        "takeSafeInvestment",
        "Take the neutral planet that repays soonest, of those nearer to this planet than to the enemy.",
        tactics.SETTLE,
        _PAYBACK,
    ),
    _manoeuvre(
        "takeEnemyPlanet",
        "Send an enemy planet the ships needed to take and hold it, where they repay soonest.",
        tactics.CONQUER,
        _WITHIN,
    ),
    _manoeuvre(
        "stealCapture",
        "Land on a neutral planet after the enemy has paid to take it.",
        tactics.STEAL,
        _WITHIN,
    ),
    _manoeuvre(
        "raidNearestEnemy",
        "Send spare ships at the nearest enemy planet, enough or not.",
        tactics.RAID,
        _SPARE_SHARE,
    ),
    _manoeuvre(
        "reinforceFrontLine",
        "Send spare ships to our planet that is closest to this one's nearest enemy.",
        tactics.REINFORCE,
        _SPARE_SHARE,
    ),
    _manoeuvre(
        "keepGuard",
        "For the rest of this turn, keep back enough ships to meet the nearest enemy's garrison.",
        tactics.GUARD,
        Argument("share", "real", "The share of that garrison to expect.", default=1.0, low=0, high=1),
    ),
)


def _prospect(name: str, help: str, which: int, argument: Argument) -> NodeKind:
    easing = 1 if which <= prospects.EXPOSED_IN else -1
    return replace(_test(name, help, FORESEE, which, argument), eased_by=(easing,))


def _plan(name: str, help: str, aim: int) -> NodeKind:
    caution = "The weight on what the enemy could take from us afterwards."
    arguments = (
        Argument("caution", "real", caution, default=USUAL_CAUTION, low=0, high=3),
        _whole("payback", "The turns of growth that a planet is valued by.", USUAL_PAYBACK, 10, 60),
    )
    return NodeKind(name, "action", f"Send this planet's part of {help}", PLAN, (aim,), arguments=arguments)


def _transfer(name: str, help: str, which: int, argument: Argument) -> NodeKind:
    return NodeKind(name, "action", help, MOVE_SPARE, (which,), arguments=(argument,))


_SOON = _whole("within", "The most turns from now.", 10, 1, HORIZON - 1)
PLANNING_CONDITIONS = (
    _prospect("willFall", "The fleets in flight will take this planet from us.", prospects.FALLS_IN, _SOON),
    _prospect(
        "isExposed",
        "The enemy could land more ships on this planet than we could have there in time.",
        prospects.EXPOSED_IN,
        _SOON,
    ),
    _prospect(
        "willLeadInShips",
        f"In {HORIZON - 1} turns we will have more ships, going by the fleets in flight and our plans.",
        prospects.FINAL_SHIP_LEAD,
        _whole("by", "The least lead.", 1, -300, 1_000),
    ),
    _prospect(
        "willLeadInGrowth",
        "Our planets will make more ships a turn, once the fleets in flight and our plans have landed.",
        prospects.FINAL_GROWTH_LEAD,
        _whole("by", "The least lead.", 1, -15, 30),
    ),
)
PLANNING_ACTIONS = (
    _plan("defendTogether", "the side's plan to hold planets that will fall, or could.", planning.HOLD),
    _plan(
        "attackTogether",
        "the side's plan to take planets that the enemy holds or is about to, with fleets that land at once.",
        planning.ATTACK,
    ),
    _plan(
        "expandTogether", "the side's plan to take the neutral planets that it can afford.", planning.EXPAND
    ),
    _transfer(
        "shiftToNeighbour",
        "Send the ships that no plan needs to a near planet of ours, if they guard or threaten more there.",
        supply.SHIFT,
        Argument("gain", "real", "The least gain, in ships.", default=0.1, low=0, high=50),
    ),
    _transfer(
        "supplyFront",
        "Send the ships that no plan needs to our next planet on the way to the front.",
        supply.SUPPLY,
        Argument("risk", "real", "The loss of safety to accept, for each ship.", default=1.0, low=0, high=5),
    ),
)
PLAY_LIKE = NodeKind(
    "playLike",
    "action",
    "Give the order that one of the opponents would give from this planet.",
    IMITATE,
    never_fails=True,
    arguments=(Argument("bot", "choice", "The opponent.", default="expgenebot", words=tuple(BOTS)),),
)

KEYS = tuple(
    Key(name, "int", help, opcode=SENSE, operands=(which,))
    for name, which, help in (
        ("ships", tactics.SHIPS, "The ships on this planet that have no order yet."),
        ("growth", tactics.GROWTH, "The ships that this planet makes a turn."),
        ("spare_ships", tactics.SPARE, "Its ships beyond those needed to hold it."),
        ("incoming_enemies", tactics.INCOMING, "The enemy ships flying to it."),
        (
            "enemy_distance",
            tactics.ENEMY_TRIP,
            "The turns to its nearest enemy planet; 127 if there is none.",
        ),
        ("ship_lead", tactics.SHIP_LEAD, "Our ships less the enemy's."),
        ("growth_lead", tactics.GROWTH_LEAD, "Our growth less the enemy's."),
    )
)


@cache
def vocabulary_of(name: str) -> Vocabulary:
    """Every leaf runs under any name, which only says what searches build from."""
    sets = {
        "paper": (*PAPER_DECISIONS, *PAPER_ACTIONS),
        "extended": (*EXTENDED_CONDITIONS, *EXTENDED_ACTIONS),
    }
    sets["planning"] = (*sets["extended"], *PLANNING_CONDITIONS, *PLANNING_ACTIONS)
    return Vocabulary(
        (*sets["paper"], *sets["planning"], PLAY_LIKE), KEYS, sets[name], searches_keys=name != "paper"
    )
