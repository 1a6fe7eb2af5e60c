"""Following every rule through a run, and saying when and why the run ends."""

from collections.abc import Sequence
from typing import Literal

from evolution.stopping.rules import RULES, Rule, Standing
from evolution.stopping.settings import StopSettings
from simulation.errors import InputError
from simulation.schema import Json, Schema

Reason = Literal["rules", "minutes", "max_games", "generations", "user"]
EARLY_REASONS = ("rules", "minutes", "max_games")


class Mark(Schema):
    """Where one rule first fired."""

    rule: str
    code: str
    title: str
    value: float | None
    condition: str
    chosen: bool
    """Whether the run set it. If not, it is only watched."""
    generation: int | None
    ended_run: bool


class Stopping(Schema):
    reason: Reason | None
    """None while the run has more to do."""
    text: str
    marks: list[Mark]

    def withdrawn(self) -> "Stopping":
        """For a run that has been given more to do."""
        marks = [mark.model_copy(update={"ended_run": False}) for mark in self.marks]
        return Stopping(reason=None, text="", marks=marks)


class Referee:
    def __init__(self, settings: StopSettings, has_survivors: bool, state: Json = None) -> None:
        self.settings = settings
        self._rules = [rule for rule in RULES if has_survivors or not rule.needs_survivors]
        self._standing = Standing(**state["standing"]) if state else Standing()
        self._fired: dict[str, int] = dict(state["fired"]) if state else {}
        self._games: int = state["games"] if state else 0
        self.seconds: float = state["seconds"] if state else 0

    def observe(self, best: float, ages: Sequence[int], games: int, seconds: float) -> None:
        """Take in the next generation."""
        self._standing = self._standing.after(best, ages)
        self._games += games
        self.seconds += seconds
        for rule in self._rules:
            if (value := self._value(rule)) is not None and rule.fires(self._standing, value):
                self._fired.setdefault(rule.setting, self._standing.generations)

    def state(self) -> Json:
        standing = self._standing._replace(ages=[])._asdict()
        return {
            "standing": standing,
            "fired": dict(self._fired),
            "games": self._games,
            "seconds": self.seconds,
        }

    def verdict(self, planned: int, finish_at: int | None = None) -> Stopping:
        """`finish_at` is the generation after which a user asked for the result."""
        deciding = self._deciding()
        marks = [self._mark(rule, rule in deciding) for rule in self._rules]
        settings, done = self.settings, self._standing.generations
        fired = " and ".join(f"{mark.title.lower()} ({mark.condition})" for mark in marks if mark.ended_run)
        ends: list[tuple[bool, Reason, str]] = [
            (bool(deciding), "rules", f"by the rule{'s' * (len(deciding) > 1)} on {fired}"),
            (
                _is_over(self._games, settings.max_games),
                "max_games",
                f"at its limit of {settings.max_games or 0:,} games",
            ),
            (
                _is_over(self.seconds / 60, settings.minutes),
                "minutes",
                f"at its time limit of {settings.minutes or 0:g} min",
            ),
            (done >= planned, "generations", "the last that was planned"),
            (_is_over(done, finish_at), "user", "on request"),
        ]
        for has_ended, reason, why in ends:
            if has_ended:
                return Stopping(reason=reason, text=f"Stopped after generation {done:,}, {why}.", marks=marks)
        return Stopping(reason=None, text="", marks=marks)

    def _deciding(self) -> list[Rule]:
        """The rules that end the run, if they do."""
        chosen = [rule for rule in self._rules if self._is_chosen(rule)]
        fired = [rule for rule in chosen if rule.setting in self._fired]
        return {"any": fired, "all": fired if fired == chosen else [], "never": []}[self.settings.stop_when]

    def _is_chosen(self, rule: Rule) -> bool:
        return getattr(self.settings, rule.setting) is not None

    def _value(self, rule: Rule) -> float | None:
        return getattr(self.settings, rule.setting) if self._is_chosen(rule) else rule.watched_at

    def _mark(self, rule: Rule, ended_run: bool) -> Mark:
        value = self._value(rule)
        return Mark(
            rule=rule.setting,
            code=rule.code,
            title=StopSettings.model_fields[rule.setting].title or "",
            value=value,
            condition="" if value is None else rule.condition.format(value),
            chosen=self._is_chosen(rule),
            generation=self._fired.get(rule.setting),
            ended_run=ended_run,
        )


def _is_over(amount: float, limit: float | None) -> bool:
    return limit is not None and amount >= limit


def check_rules(settings: StopSettings, method: str, has_survivors: bool, planned: int) -> None:
    """Refuse a rule that could never do its job in this run."""
    for rule in RULES:
        if rule.needs_survivors and not has_survivors and getattr(settings, rule.setting) is not None:
            cause = (
                f"cannot apply to {method}, which replaces all but its best in every generation, so that ages"
                " and replacements say nothing of its progress; use stop_improvement"
            )
            raise InputError(cause, field=rule.setting)
    if (settings.stop_generations or 0) > planned:
        cause = f"could never fire, as the run ends after {planned:,} generations; raise generations"
        raise InputError(cause, field="stop_generations")
