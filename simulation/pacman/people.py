"""What people's play has in common. A person's ghost starts from it, and keeps near it when games are few.

The weights at junctions are a conditional logit fitted to five people. The rest give their usual style.
"""

from simulation.watching import Habit, Usual

HABITS = (
    [Habit("pauseAtCorner", {"chance": Usual(0.2, 0.7), "ticks": 4})],
    [Habit("missTurn", {"chance": Usual(0.01, 0.3)})],
    [Habit("reactLate", {"ticks": Usual(3, 0.5)})],
    [
        Habit("isAtJunction"),
        Habit("avoidTurningBack", {"weight": Usual(2.8, 0.1)}),
        Habit("keepOn", {"weight": Usual(0.52, 0.3)}),
        Habit("seekPillAhead", {"weight": Usual(4.4, 0.1), "steps": 60}),
        Habit("seekNearestPill", {"weight": Usual(0.25, 0.4)}),
        Habit("clearLeftovers", {"weight": Usual(0.77, 0.3)}),
        Habit("avoidGhosts", {"weight": Usual(2.8, 0.15), "steps": Usual(20, 0.15)}),
        Habit("avoidBeingCutOff", {"weight": Usual(0.4, 0.6), "escapes": 8}),
        Habit("chaseGhosts", {"weight": Usual(1.9, 0.3), "steps": Usual(22, 0.3), "spare": 10}),
        Habit("savePowerPills", {"weight": Usual(2, 0.25), "steps": 25}),
        Habit("seekPowerPillInDanger", {"weight": Usual(5, 0.25), "steps": 20}),
    ],
    [
        Habit("avoidTurningBack", {"weight": Usual(2.2, 0.3)}),
        Habit("seekPillAhead", {"weight": Usual(4, 0.3), "steps": 60}),
        Habit("avoidOncomingGhosts", {"weight": Usual(5, 0.4), "steps": Usual(12, 0.4)}),
        Habit("avoidBeingCutOff", {"weight": Usual(2.2, 0.6), "escapes": 4}),
        Habit("chaseGhosts", {"weight": Usual(3.5, 0.5), "steps": Usual(25, 0.4), "spare": Usual(15, 0.6)}),
        Habit("savePowerPills", {"weight": Usual(2, 0.5), "steps": 15}),
    ],
)
