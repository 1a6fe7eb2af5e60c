"""Fitting a player's tempo to their recordings."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from simulation.errors import InputError
from simulation.game import Game
from simulation.games import load_game
from simulation.recording import Recording
from simulation.tempo import Delay, Gap, Pacer, Tempo

FEWEST_GAPS = 8
_STRETCHES = 5
_BIN_EDGES = np.unique(np.geomspace(1, 1_024, 31).round().astype(int)).tolist()
_QUARTILE_SIGMAS = NormalDist().inv_cdf(0.75)

Played = tuple[Recording, int]
"""A recording, and the player's side in it."""


def pacer_of(game: Game | type[Game]) -> Pacer[Game]:
    if game.pacer is None:
        raise InputError(f"trees have no delays in {game.title}", field="tempo")
    return game.pacer


def fit_tempo(games: Sequence[Played]) -> Tempo:
    """From recordings of one game."""
    gaps: list[Gap] = []
    for recording, side in games:
        game = load_game(recording.game, recording.settings, recording.maps)
        gaps += pacer_of(game).gaps(game, recording, side)
    if len(gaps) < FEWEST_GAPS:
        cause = f"the player made too few actions to have a tempo; it takes {FEWEST_GAPS + 1} in a game"
        raise InputError(f"{cause}. Give a longer game, or keep the tree's own tempo", field="tempo")
    stretch = -(-max(recording.result.ticks for recording, _ in games) // _STRETCHES)
    return Tempo(
        delays=[_delay(action, gaps) for action in pacer_of(game).actions],
        bin_edges=_BIN_EDGES,
        actions_a_minute=actions_a_minute(game, games),
        stretch=stretch,
        rates=[_rate(games, start, start + stretch) for start in range(0, _STRETCHES * stretch, stretch)],
    )


def actions_a_minute(game: Game, games: Sequence[Played]) -> float:
    return _rate(games, 0, max(recording.result.ticks for recording, _ in games)) * game.ticks_per_second * 60


def _rate(games: Sequence[Played], start: int, stop: int) -> float:
    actions = sum(
        start <= each.tick < stop for game, side in games for each in game.players[side - 1].actions
    )
    ticks = sum(max(min(game.result.ticks, stop) - start, 0) for game, _ in games)
    return actions / max(ticks, 1)


def _delay(action: str, gaps: Sequence[Gap]) -> Delay:
    own = [each for each in gaps if each.after == action]
    prompt = [each.ticks for each in own if not each.waited]
    pooled = len(prompt) < FEWEST_GAPS
    low, median, high = _quartiles(gaps if pooled else own)
    return Delay(
        action=action,
        median=median,
        spread=np.log(high / low) / (2 * _QUARTILE_SIGMAS),
        gaps=len(own),
        waits=len(own) - len(prompt),
        pooled=pooled,
        histogram=np.histogram(np.clip(prompt, 1, _BIN_EDGES[-1]), _BIN_EDGES)[0].tolist(),
    )


def _quartiles(gaps: Sequence[Gap]) -> list[float]:
    """Of the delays, where a wait says only that the delay was no longer: Kaplan-Meier, from the top down.

    Quartiles, unlike moments, are not moved by the odd long pause.
    """
    ordered = sorted(gaps, key=lambda gap: (-gap.ticks, gap.waited))
    ticks = np.maximum([gap.ticks for gap in ordered], 1)
    seen = ~np.array([gap.waited for gap in ordered])
    share_below = np.cumprod(1 - seen / np.arange(len(ordered), 0, -1))
    return [float(ticks[min((share_below >= share).sum(), len(ticks) - 1)]) for share in (0.25, 0.5, 0.75)]
