"""Playing an arena's games, in any number of sittings, and playing one again to watch it."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from zlib import crc32

import numpy as np

from evolution.arena.spec import RESULT, SIDES, ArenaSpec, Results
from evolution.arena.standings import Standings, standings
from simulation.game import Game, Scenarios
from simulation.hosting.pool import available_cores
from simulation.match import Seat
from simulation.recorder import CHUNK_TICKS
from simulation.recording import Recording
from simulation.replay import record

_BATCH_SECONDS = 0.25


def round_robin(spec: ArenaSpec, threads: int | None = None) -> Standings:
    return standings(spec, np.concatenate(list(batches(spec, threads=threads))))


def batches(
    spec: ArenaSpec,
    start: int = 0,
    threads: int | None = None,
    stop: int | None = None,
    game: Game | None = None,
) -> Iterator[Results]:
    """The results of the games from `start` up to `stop`, a moment's work at a time.

    `game` is the spec's own, but may have programs among its bots.
    """
    game, starts, threads = game or spec.load_game(), spec.starts(), threads or available_cores()
    players = [each.load() for each in spec.players]
    pairs_done, done = divmod(start, spec.games_a_pair)
    left = (spec.games if stop is None else stop) - start
    with ThreadPoolExecutor(threads) as pool:
        for first, second in spec.pairs[pairs_done:]:
            play, size = partial(_play, game, game.seat(players[first])), SIDES
            while done < len(starts):
                started, batch = time.perf_counter(), starts[done : done + min(size, left)]
                shares = np.array_split(batch, min(threads, len(batch)))
                results = list(pool.map(play, (Scenarios(players[second], share) for share in shares)))
                done, left = done + len(batch), left - len(batch)
                size *= 4 if time.perf_counter() - started < _BATCH_SECONDS else 1
                yield np.concatenate(results)
                if not left:
                    return
            done = 0


def _play(game: Game, seat: Seat, scenarios: Scenarios) -> Results:
    if seat.program is None:
        seats = [seat, game.seat(scenarios.opponent)]
        return np.array([_play_bots(game, seats, *start) for start in scenarios.games.tolist()], RESULT)
    outcomes, digests = game.play_with_digests(seat.program, scenarios)
    return np.array(list(zip(outcomes["win"], outcomes["ticks"], digests, strict=True)), RESULT)


def _play_bots(game: Game, seats: list[Seat], seed: int, map_index: int, side: int) -> tuple[int, int, int]:
    """The quick way needs a tree on one side, so two bots play as they would for a recording."""
    match, digest = game.start(seed, map_index, seats if side == 1 else seats[::-1]), 0
    while not match.over:
        digest = crc32(match.advance(CHUNK_TICKS).features(side).tobytes(), digest)
    return win_for(side, match.result().winner), match.result().ticks, digest


def win_for(side: int, winner: int | None) -> int:
    """As in an OUTCOME."""
    return 0 if not winner else 1 if winner == side else -1


def replay(spec: ArenaSpec, index: int) -> Recording:
    pair, start = divmod(index, spec.games_a_pair)
    first, second = (spec.players[each] for each in spec.pairs[pair])
    scenarios = Scenarios(second.load(), spec.starts()[[start]])
    recording = record(spec.load_game(), first.load(), scenarios)
    players = [
        player.model_copy(update={"name": each.name})
        for player, each in zip(recording.players, spec.seated(index), strict=True)
    ]
    return recording.model_copy(update={"players": players})
