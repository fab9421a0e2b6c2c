"""Words the log entries that tell one kind of stealer from another."""

from ...core.game import Event, Seat
from ...mission import events as ev
from ...mission.ability_events import BlipHeard
from ...mission.kinds import note_kind
from ...mission.profiles import kind_of
from ...mission.setup import Profile, Setup
from ..play.log_panel import LogEntry
from ..text.phrases import counted
from .forecast import need_text
from .recap import news_colour


class KindLog:
    """This remembers the kind of every stealer so far, living or dead."""

    def __init__(self, setup: Setup, seat: Seat | None) -> None:
        self._setup, self._seat = setup, seat
        self._kinds: dict[int, str] = {}
        self._names: dict[int, str] = {}

    def profile(self, stealer: int) -> Profile:
        return kind_of(self._setup, self._kinds.get(stealer, ""))

    @property
    def any_tough(self) -> bool:
        """Return whether a stealer has been seen that a gun's hit may fail to kill."""
        kinds = (kind_of(self._setup, kind) for kind in set(self._kinds.values()))
        return any(kind.wounds > 1 or kind.front_save for kind in kinds)

    def name(self, stealer: int, article: str = "A") -> str:
        if name := self._names.get(stealer):
            return name
        kind = self.profile(stealer)
        return f"{article} stealer" if kind is self._setup.rules.stealer else kind.name

    def revealed(self, blip: int, count: int) -> str:
        return self._brood(self.profile(blip), count)

    def _brood(self, kind: Profile, count: int) -> str:
        return counted(count, "stealer") if kind is self._setup.rules.stealer else f"{count} × {kind.name}"

    def entry(self, event: Event) -> LogEntry | None:
        """Take note of an event, and return its entry if it is about a kind's traits."""
        note_kind(self._kinds, event)
        match event:
            case ev.StealerArrived(model, name=name):
                self._names[model] = name
                return LogEntry(f"{self.name(model)} appears")
            case ev.Wounded(model, _, left):
                sentence = f"{self.name(model)} is wounded, and has {counted(left, 'wound')} left"
                return LogEntry(sentence, colour=news_colour(self._seat, True))
            case ev.SaveRolled(model, _, die, need):
                sentence = f"{self.name(model)} is hit in the front, and saves on {need_text(need)}"
                verdict = "holds" if die >= need else "fails"
                return LogEntry(sentence, "Armour", (die,), verdict, news_colour(self._seat, die < need))
            case BlipHeard(_, value, kind):
                return LogEntry(f"A blip hides {self._brood(kind_of(self._setup, kind), value)}")
            case ev.StealerBurst(model):
                return LogEntry(f"{self.name(model)} bursts")
        return None
