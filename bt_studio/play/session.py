"""One open game: it obeys commands, and says what the page should show. It knows no socket and no clock."""

from bisect import bisect_left

from bt_studio.play import commands
from simulation.errors import InputError
from simulation.live.director import Director
from simulation.live.history import Skipped
from simulation.live.script import Script
from simulation.recording import Action
from simulation.schema import Json

STALE_SECONDS = 3
_LISTED_EACH_WAY = 30
_SKIPPED_LISTED = 100


class Session:
    def __init__(self, script: Script, tick: int) -> None:
        self.director = Director(script, tick)
        self.playing = False
        self.speed = 1.0
        self._history = self.director.history
        self._focus = commands.Focus(type="focus", player=script.side)

    @property
    def ticks_a_second(self) -> float:
        return self._history.game.ticks_per_second * self.speed

    def advance(self, ticks: int) -> None:
        self.director.advance(ticks)
        self.playing &= not self.director.match.over

    def obey(self, command: commands.Command) -> None:
        """Raises InputError, having changed nothing, if it cannot."""
        director = self.director
        match command:
            case commands.Switch():
                self.playing = command.type == "play"
            case commands.Speed():
                self.speed = command.speed
            case commands.Focus():
                self._focus = command
            case commands.Steer():
                director.wish(command.wish)
                self.playing |= bool(command.wish)
            case commands.Seek():
                director.seek(command.tick)
                self.playing = False
            case commands.Cut():
                self._check_fresh(command.tick, 0)
                director.cut()
            case commands.Post():
                self._check_fresh(command.tick, STALE_SECONDS * self.ticks_a_second)
                director.post(command.player, command.name, command.args)
            case commands.Delete():
                director.delete(command.player, Action(command.tick, command.name, command.args))
            case commands.Undo():
                director.undo()
        self.playing &= not director.match.over

    def opening(self) -> Json:
        game, controls = self._history.game, self._history.controls
        return {
            "type": "opening",
            "scene": game.scene(),
            "ticks_per_second": game.ticks_per_second,
            "tick_name": controls.tick_name,
            "time_limit": controls.time_limit(),
            "speeds": commands.SPEEDS,
            "side": self._history.side,
            "side_names": controls.side_names,
            "opponent_decides": self._history.opponent in self._history.deciders,
        }

    def state(self) -> Json:
        director, controls, focus = self.director, self._history.controls, self._focus
        match, frame = director.match, director.match.frame()
        # Nobody picks from a list while steering.
        offering = not match.over and not (self.playing and controls.wishes)
        return {
            "type": "state",
            "tick": director.tick,
            "length": director.length,
            "live": director.is_live,
            "playing": self.playing,
            "speed": self.speed,
            "result": match.result().model_dump() if match.over else None,
            "frame": frame,
            "offers": controls.offers(match, frame, focus.player, focus.entity) if offering else None,
        }

    def listing(self) -> Json:
        """The commanded side's actions around the present tick, and both sides' infeasible ones."""
        history, player = self._history, self._focus.player
        actions, skipped = history.lists[player], history.skipped()
        here = bisect_left(actions, self.director.tick, key=lambda each: each.tick)
        near = actions[max(0, here - _LISTED_EACH_WAY) : here + _LISTED_EACH_WAY]
        reasons = {each.action: each.reason for each in skipped if each.player == player}
        return {
            "type": "listing",
            "actions": [self._entry(Skipped(each, player, reasons.get(each, ""))) for each in near],
            "skipped_count": len(skipped),
            "skipped": [self._entry(each) for each in skipped[:_SKIPPED_LISTED]],
            "event": next(
                (each._asdict() for each in reversed(history.events()) if each.tick <= self.director.tick),
                None,
            ),
        }

    def _entry(self, entry: Skipped) -> Json:
        text = self._history.game.describe_action(entry.action)
        return {**entry.action._asdict(), "player": entry.player, "text": text, "reason": entry.reason}

    def _check_fresh(self, seen: int, slack: float) -> None:
        if not 0 <= self.director.tick - seen <= slack:
            unit = self._history.controls.tick_name
            raise InputError(f"that was meant for {unit} {seen}, but the game is at {self.director.tick}")
