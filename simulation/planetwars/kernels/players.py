"""How a side chooses its orders: by a bot, or by ticking its tree once for each of its planets."""

from simulation.chance import numbered_uniform
from simulation.jit import Record, kernel, outlined_kernel, signed
from simulation.planetwars.kernels.bots import ask_bot
from simulation.planetwars.kernels.forecast import send
from simulation.planetwars.kernels.paper import decision, open_turn, paper_target
from simulation.planetwars.kernels.planning import act_together
from simulation.planetwars.kernels.prospects import prospect_holds
from simulation.planetwars.kernels.state import MAX_PLANETS, NEVER, NO_BOT, NOWHERE, ORDERS_PER_PLANET, OWNERS
from simulation.planetwars.kernels.supply import move_spare_ships
from simulation.planetwars.kernels.tactics import manoeuvre, measure
from simulation.trees.kernel import SUCCESS, Code, Memory, start_agent, status_of, tick

DECIDE, ACT, MANOEUVRE, IS_AT_LEAST, IS_AT_MOST, SENSE, IMITATE, PLAN, MOVE_SPARE, FORESEE = range(10)


@outlined_kernel
def take_side(side: Record, player: int, seed: int) -> None:
    """`seed` has 32 bits, and is this side's own."""
    side.player, side.enemy, side.forfeits = player, OWNERS - player, False
    side.seed = side.dice.value = side.bot_dice.value = seed
    side.sent.fleets, side.sent.first_attack = 0, NEVER
    for owner in range(OWNERS):
        side.remembered_planet[owner], side.sent.ships[owner] = NOWHERE, 0
    for planet in range(MAX_PLANETS):
        side.last_ticked[planet] = side.forecast_turn[planet] = NEVER


@outlined_kernel
def ask_trees(game: Record, side: Record, code: Code, memories: Memory) -> None:
    """`memories` has a row for each planet. A planet that has just been taken starts with a fresh one."""
    side.orders.count, side.advised_by, side.outlook.is_current = 0, NO_BOT, False
    open_turn(game, side)
    for at in range(game.count[side.player]):
        planet = signed(game.members[side.player, at])
        memory = memories[planet]
        if game.turn == 0 or side.last_ticked[planet] != game.turn - 1:
            start_agent(memory, side.seed, game.turn * MAX_PLANETS + planet)
        side.last_ticked[planet] = game.turn
        side.here, side.ships_left = planet, game.ships[planet]
        side.held_back, side.orders_left = 0, ORDERS_PER_PLANET
        tick(code, memory, _leaf, (game, side), game.turn)


@kernel
def _leaf(world: Record, row: Record, memory: Memory) -> int:
    game, side = world
    which, amount = signed(row.operands[0]), row.args[0]
    if row.opcode == DECIDE:
        return status_of(decision(game, side, which) < amount)
    if row.opcode == ACT:
        target = paper_target(game, side, which, signed(row.operands[1]))
        if target != NOWHERE and side.orders_left:
            send(game, side, target, int(side.ships_left * amount))
    elif row.opcode == MANOEUVRE:
        return status_of(manoeuvre(game, side, which, amount))
    elif row.opcode == IMITATE:
        _imitate(game, side, int(amount))
    elif row.opcode >= PLAN:
        return status_of(_planning_leaf(game, side, row))
    else:
        value = measure(game, side, which)
        if row.opcode != SENSE:
            return status_of(value >= amount if row.opcode == IS_AT_LEAST else value <= amount)
        memory[row.slot] = value
    return SUCCESS


@kernel
def _planning_leaf(game: Record, side: Record, row: Record) -> bool:
    which = signed(row.operands[0])
    if row.opcode == PLAN:
        return act_together(game, side, which, row.args[0], row.args[1])
    if row.opcode == MOVE_SPARE:
        return move_spare_ships(game, side, which, row.args[0])
    return prospect_holds(game, side, which, row.args[0])


@kernel
def _imitate(game: Record, side: Record, bot: int) -> None:
    advice = side.advice
    if side.advised_by != bot:
        side.advised_by = bot
        ask_bot(game, side, bot, advice)
    for at in range(advice.count):
        if advice.source[at] == side.here and side.orders_left:
            send(game, side, advice.target[at], min(advice.ships[at], side.ships_left))


@kernel
def side_seed(seed: int, player: int) -> int:
    return int(numbered_uniform(seed, player, 1) * 2.0**32)
