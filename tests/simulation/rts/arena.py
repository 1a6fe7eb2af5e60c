"""Small staged games, and the invariants of any game."""

import numpy as np

from simulation.files import MapFile
from simulation.match import Seat
from simulation.recording import Action
from simulation.rts import Rts
from simulation.rts.board import position_of
from simulation.rts.kernels import state
from simulation.trees import compile_tree

FIELD = """
. . . . . . . . . . . .
 . R . . . . . . . . . .
. . . . . . . . . . G .
 . . . . . . . . . . . .
"""
QUICK = {
    "starting_gold": 100_000,
    **{f"{name}_seconds": 1 for name in state.BUILDING_TYPES},
    **{f"{name}_training": 1 for name in state.UNIT_TYPES},
    **{f"{name}_level": 1 for name in state.UNIT_TYPES},
    **{f"{name}_pace": 10 for name in state.UNIT_TYPES},
    "barracks_capacity": 100,
}
BARRACKS = 2


class Arena:
    """A game with ample gold and quick building, in which the test gives both players' orders."""

    def __init__(self, drawing=FIELD, **settings):
        self.game = Rts(QUICK | settings, [MapFile(name="field.txt", text=drawing)])
        self.match = self.game.start(0, 0, [Seat(actions=[]), Seat(actions=[])])
        self.scene = self.game.scene()

    @classmethod
    def armed(cls, drawing=FIELD, **settings):
        """Each player has a barracks, id 2, behind its castle, with 100 of each type trained."""
        arena = cls(drawing, **settings)
        for player, behind in ((1, -1), (2, 1)):
            column, row = arena.entity(player, 1)["at"]
            arena.post(player, "settle", 1, "barracks", column + behind, row)
        arena.wait(1_010)
        return arena

    @property
    def round(self):
        return self.match.result().ticks

    def post(self, player, name, *args):
        self.match.post(player, Action(self.round, name, args))

    def do(self, player, name, *args):
        """Play one round with this action, and give it as it was recorded."""
        self.post(player, name, *args)
        return self.wait(1).actions(player)[-1]

    def wait(self, rounds):
        return self.match.advance(rounds)

    def quote(self, player, name, *args):
        return self.match.quotes(player, [Action(self.round, name, args)])[0]

    def station(self, player, unit_type, quantity, at):
        """The id of a new unit, once it has walked to `at`, at the start of a second."""
        unit = self.do(player, "spawn", BARRACKS, unit_type, quantity).args[-1]
        self.do(player, "move", unit, *at, 100)
        while self.entity(player, unit)["state"] == "moving":
            self.wait(1)
        self.wait(-self.round % 10)
        return unit

    def walk(self, player, unit, to):
        """The cells that the unit enters, until it stops or is gone."""
        cells = [self.entity(player, unit)["at"]]
        self.do(player, "move", unit, *to, 100)
        while (found := self.entity(player, unit)) and found["state"] == "moving":
            self.wait(1)
            if (found := self.entity(player, unit)) and found["at"] != cells[-1]:
                cells.append(found["at"])
        return cells[1:]

    def gold(self, player):
        return self.match.frame()["players"][player - 1]["gold"]

    def entities(self, player, kind):
        rows = self.match.frame()["players"][player - 1][f"{kind}s"]
        named = [dict(zip(self.scene[f"{kind}_fields"], row, strict=True)) for row in rows]
        types, states = self.scene[f"{kind}_types"], self.scene[f"{kind}_states"]
        return [
            each
            | {"at": position_of(each["cell"]), "type": types[each["type"]], "state": states[each["state"]]}
            for each in named
        ]

    def entity(self, player, entity):
        both = self.entities(player, "unit") + self.entities(player, "building")
        return next((each for each in both if each["id"] == entity), None)

    def ask(self, player, text):
        """What a tree would do now, as a name and arguments, and its blackboard."""
        program = compile_tree(self.game.read_tree(text), self.game.vocabulary)
        memory = program.new_memory()
        actions = self.match.consult(player, program, memory)
        return next(((each.name, *each.args) for each in actions), None), program.blackboard(memory)


def random_values(parameters, rng):
    def draw(each):
        if each.choices:
            return rng.choice(each.choices)
        return rng.randint(each.low, each.high) if each.type == "int" else rng.uniform(each.low, each.high)

    return {each.name: draw(each) for each in parameters}


def check_invariants(game, map_index, footage):
    """For the footage of a match from its start. Gold is checked in every round, the rest every second."""
    rules, shots = footage.rules, footage.snapshots
    terrain = game.scene()["maps"][map_index]["rows"]
    enabled = np.array([mark == "." for row in terrain for mark in row.ljust(state.STRIDE)])
    assert not footage.log["refusal"].any()
    sites = []
    for number in range(2):
        _check_gold(rules, shots, number, footage.log[footage.log["side"] == number])
        sides = shots["sides"][9::10, number]
        units, live = _listed(sides, "unit")
        buildings, standing = _listed(sides, "building")
        assert enabled[units["cell"][live]].all()
        assert enabled[buildings["cell"][standing]].all()
        each_health = rules["units"]["health"][units["type"]]
        assert (units["quantity"] > 0)[live].all()
        assert (units["quantity"] == -(-units["health"] // each_health))[live].all()
        full = rules["buildings"]["health"][buildings["type"]] * buildings["level"]
        assert ((buildings["health"] > 0) & (buildings["health"] <= full) & (buildings["level"] <= 3))[
            standing
        ].all()
        assert (buildings["training"][standing] >= 0).all()
        for kind in range(state.UNIT_KINDS):
            assert (
                (units["quantity"] * (live & (units["type"] == kind))).sum(1) == sides["soldiers"][:, kind]
            ).all()
        for kind in range(state.BUILDING_KINDS):
            assert ((standing & (buildings["type"] == kind)).sum(1) == sides["built"][:, kind]).all()
        assert ((buildings["cost"] * standing).sum(1) == sides["invested"]).all()
        _check_distinct(np.where(live, units["id"], -1), np.where(standing, buildings["id"], -1))
        sites.append(np.where(standing, buildings["cell"], -1))
    _check_distinct(*sites)
    assert shots["sides"]["built"][:-1, :, state.CASTLE].all()


def _listed(sides, kind):
    entities = sides[f"{kind}s"][:, : sides[f"{kind}_count"].max(initial=0)]
    return entities, np.arange(entities.shape[1]) < sides[f"{kind}_count"][:, None]


def _check_distinct(*tables):
    values = np.sort(np.concatenate(tables, axis=1), axis=1)
    assert ((np.diff(values, axis=1) != 0) | (values[:, 1:] == -1)).all()


def _check_gold(rules, shots, number, orders):
    """Gold goes only on actions, and comes only once a second, in amounts that the buildings could yield."""
    sides = shots["sides"][:, number]
    spent = np.bincount(orders["round"], orders["price"], len(shots))
    earned = np.diff(sides["gold"], prepend=rules["starting_gold"]) + spent
    most = np.roll(sides["built"], 1, axis=0) @ rules["buildings"]["income"] * state.MAX_LEVEL
    assert (sides["gold"] >= 0).all()
    assert ((earned >= 0) & (earned <= most * (shots["time"] % 10 == 0))).all()
