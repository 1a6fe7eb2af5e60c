"""Commanding a side by hand: what is on offer, at what price, and why not."""

from collections.abc import Sequence
from typing import cast

from simulation.controls import Controls
from simulation.errors import InputError
from simulation.game import Game
from simulation.match import Footage, Match
from simulation.recording import Action
from simulation.rts.actions import PERCENTS, describe, pack, unpack
from simulation.rts.board import position_of
from simulation.rts.footage import BUILDING_FIELDS, UNIT_FIELDS, RtsFootage
from simulation.rts.kernels.state import (
    BARRACKS,
    BUILDING_TYPES,
    CASTLE,
    MOVE,
    SETTLE,
    SPAWN,
    UNIT_TYPES,
    WHOLE,
)
from simulation.rts.match import RtsMatch
from simulation.schema import Json

Entity = dict[str, int]
_FIRST_CASTLE = 1


class RtsControls(Controls[Game]):
    goal = (
        "Destroy every enemy castle, or be the richer side when time runs out, "
        "counting gold, soldiers and buildings."
    )
    side_names = ("Red", "Green")
    tick_name = "round"

    def time_limit(self) -> int:
        return int(self.game.settings.model_dump()["tick_limit"])

    def offers(self, match: Match, frame: Json, player: int, focus: int | None) -> Json:
        own = frame["players"][player - 1]
        units = [dict(zip(UNIT_FIELDS, each, strict=True)) for each in own["units"]]
        buildings = [dict(zip(BUILDING_FIELDS, each, strict=True)) for each in own["buildings"]]
        market = _Market(cast(RtsMatch, match), player, own["gold"])
        castles, barracks = (_preferred(buildings, kind, focus) for kind in (CASTLE, BARRACKS))
        offers = [
            *(market.settle(castles, kind) | self._price(kind) for kind in BUILDING_TYPES),
            *(market.spawn(barracks, kind) | self._price(kind) for kind in UNIT_TYPES),
            *(offer for each in buildings if each["id"] == focus for offer in market.works(each)),
            *(offer for each in units if each["id"] == focus for offer in market.moves(each)),
        ]
        return {"player": player, "focus": focus, "sites": market.sites, "offers": offers}

    def accept(self, match: Match, player: int, action: Action, listed: Sequence[Action]) -> Action:
        order = pack([action])
        code, amount = order[["action", "amount"]][0].item()
        if code in (SPAWN, SETTLE) or (code == MOVE and amount < WHOLE):
            # Past the ids of later actions too, so that they keep theirs.
            order["new_id"] = pack(listed)["new_id"].max(initial=_FIRST_CASTLE) + 1
        [accepted] = unpack(order)
        if refusal := cast(RtsMatch, match).quotes(player, [accepted])[0].refusal:
            raise InputError(f"cannot {describe(action)}: {refusal}")
        return accepted

    def skipped(self, footage: Footage, player: int, listed: Sequence[Action]) -> list[tuple[Action, str]]:
        return cast(RtsFootage, footage).skipped(player)

    def _price(self, kind: str) -> Json:
        return {"price": getattr(self.game.settings, f"{kind}_price")}


def _preferred(buildings: list[Entity], kind: int, focus: int | None) -> list[Entity]:
    """The selected building if it is of that kind, and otherwise all that are."""
    fitting = [each for each in buildings if each["type"] == kind]
    return [each for each in fitting if each["id"] == focus] or fitting


class _Market:
    """Makes offers. Each holds an action's first arguments; the page adds a cell or a quantity."""

    def __init__(self, match: RtsMatch, player: int, gold: int) -> None:
        self._match, self._player, self._gold = match, player, gold
        self.sites = match.sites(player)

    def settle(self, castles: list[Entity], kind: str) -> Json:
        if not (castles and self.sites):
            return _refused("settle", kind, "needs a free cell in the territory")
        trials = [(each["id"], kind, *position_of(self.sites[0])) for each in castles]
        offer = min(self._quoted("settle", trials), key=lambda each: bool(each["refusal"]))
        return offer | {"kind": kind, "args": offer["args"][:2]}

    def spawn(self, barracks: list[Entity], kind: str) -> Json:
        if not barracks:
            return _refused("spawn", kind, "needs a barracks")
        offers = self._quoted("spawn", [(each["id"], kind, 1) for each in barracks])
        for offer, each in zip(offers, barracks, strict=True):
            offer["most"] = 0 if offer["refusal"] else min(each[f"{kind}s"], self._gold // offer["price"])
        offer = max(offers, key=lambda each: each["most"])
        return offer | {"kind": kind, "args": offer["args"][:2]}

    def works(self, building: Entity) -> list[Json]:
        return [self._quoted(name, [(building["id"],)])[0] for name in ("upgrade", "repair")]

    def moves(self, unit: Entity) -> list[Json]:
        trials = [(unit["id"], *position_of(unit["cell"]), percent) for percent in PERCENTS]
        return [
            offer | {"kind": str(percent), "args": [unit["id"]]}
            for offer, percent in zip(self._quoted("move", trials), PERCENTS, strict=True)
        ]

    def _quoted(self, name: str, trials: Sequence[tuple[int | str, ...]]) -> list[Json]:
        quotes = self._match.quotes(self._player, [Action(0, name, args) for args in trials])
        return [
            {"name": name, "kind": "", "args": args, **quote._asdict()}
            for args, quote in zip(trials, quotes, strict=True)
        ]


def _refused(name: str, kind: str, refusal: str) -> Json:
    return {"name": name, "kind": kind, "args": [], "refusal": refusal}
