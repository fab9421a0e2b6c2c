"""Turns a raid's events into animation clips."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import dist

from ...content.looks import cloud_style
from ...core.game import Event
from ...raid import events as ev
from ...raid.commands import Gait
from ...raid.model import Model
from ...raid.throws import AttackStep
from ...raid.view import RaidView
from ..board import clips
from ..board.board_state import Door, Prop, PropKind
from ..board.clips import Clip
from ..text.raid_rules import score
from ..widgets import theme
from .board_state import loot_prop, piece
from .formatting import inches
from .group_moves import GroupMove, joins_group_move
from .scenario import scenario_clips

DICE_SECONDS = 0.9


class RaidAnimator:
    def __init__(self, before: RaidView, after: RaidView) -> None:
        self.before, self.after = before, after
        # This tracks where each model stands as the events are animated.
        self._squares = {
            model.id: model.square for model in (*after.models.values(), *before.models.values())
        }

    def clips(self, events: Sequence[Event]) -> Iterator[Clip]:
        hits = [event for event in events if isinstance(event, ev.Attacked | ev.Hurt | ev.Killed)]
        by_raider = hits and isinstance(hits[0], ev.Attacked) and self.after.everyone[hits[0].model].raider
        last_hit = hits[-1] if by_raider else None
        for grouped, run in groupby(events, lambda event: joins_group_move(event, self.after)):
            if grouped:
                yield from self._group_move(list(run))
            else:
                for event in run:
                    yield from self._event_clips(event)
                    # The camera must not leave before the dice of a raider's attack can be read.
                    if event is last_hit:
                        yield clips.Pause(DICE_SECONDS)

    def _group_move(self, events: Sequence[Event]) -> Iterator[Clip]:
        ends = {event.model: event.path[-1] for event in events if isinstance(event, ev.Moved)}
        drifts = (drift for event in events if isinstance(event, ev.Wandered) for drift in event.drifts)
        self._squares |= ends | {drift.model: drift.path[-1] for drift in drifts}
        # The camera goes to the watched raider that an enemy ends nearest to, if it is in charge range.
        gaps = [(dist(end, each.square), each.square) for each in self._watched for end in ends.values()]
        if gaps and min(gaps)[0] <= self.after.rules.charge_range:
            yield clips.MoveCamera(min(gaps)[1])
        if (move := GroupMove(events)).clips:
            yield move

    @property
    def _watched(self) -> list[Model]:
        raiders = self.before.raiders
        return [raider for raider in raiders if raider.seat == self.before.seat] or raiders

    def _event_clips(self, event: Event) -> Iterator[Clip]:
        yield from self._round(event)
        yield from self._move(event)
        yield from self._combat(event)
        yield from self._loot(event)
        yield from scenario_clips(event, self.after)
        if caption := _caption(event):
            model, words, dice = caption
            if square := self._squares.get(model):
                yield clips.FloatText(square, words, theme.TEXT, dice)
                yield clips.Pause(0.35 if self.after.everyone[model].raider else 0.15)

    def _round(self, event: Event) -> Iterator[Clip]:
        after = self.after
        match event:
            case ev.ExitRotted(index, sections):
                exit_ = after.exits[index]
                rotting = [square for section in sections for square in after.board.sections[section]]
                yield clips.MoveCamera(exit_.squares[0])
                yield clips.FloatText(exit_.squares[0], "Rots shut", theme.AMBER)
                yield clips.Together(
                    clips.Rot(rotting, exit_.squares[0]),
                    *(clips.SetProp(Prop(PropKind.EXIT_CLOSED, at, exit_.colour)) for at in exit_.squares),
                )
            case ev.CardsDealt():
                yield clips.PlaySound("alarm" if after.last_round else "card")
            case ev.Woke(models):
                own = [model.square for model in self.after.raiders if model.seat == self.after.seat]
                yield from map(clips.MoveCamera, own)
                yield from [clips.PlaySound("wake")] * bool(models)
                for raider in self.before.raiders if models else ():
                    yield clips.Noise(
                        raider.square, after.earshot(after.everyone[raider.id].sound), theme.RED
                    )
            case ev.Arrived(model, square) | ev.RevivalRolled(model, square=tuple() as square):
                self._squares[model] = square
                yield clips.Appear(model, piece(after, after.everyone[model]))
            case ev.Dismissed(model):
                yield clips.Vanish(model)

    def _move(self, event: Event) -> Iterator[Clip]:
        match event:
            case ev.Moved(model, path, pace):
                self._squares[model] = path[-1]
                if pace is ev.Pace.CHARGE:
                    yield clips.PlaySound("charge")
                yield clips.Leap(model, path[-1]) if pace is ev.Pace.JUMP else clips.Walk(model, path[1:])
            case ev.DoorUsed(square=square, open=opened):
                yield clips.SetDoor(square, Door(opened))
            case ev.SoundChanged(model, before, level):
                colour = theme.AMBER if level > before else theme.CYAN
                yield clips.Noise(self._squares[model], self.after.earshot(level), colour)

    def _combat(self, event: Event) -> Iterator[Clip]:
        match event:
            case ev.Attacked(model, square=square, unsaved=unsaved):
                saved = any(throw.step is AttackStep.SAVE for throw in event.throws)
                if event.melee:
                    yield clips.Strike(model, square, event.style)
                else:
                    yield clips.Shoot(model, square, event.style, hit=saved or unsaved > 0)
                if not unsaved:
                    yield clips.PlaySound("save" if saved else "miss")
                    yield clips.FloatText(square, "Saved" if saved else "No harm", theme.MUTED)
            case ev.Hurt(model, square, lost=lost):
                yield (
                    clips.Hit(model, f"−{lost}")
                    if lost
                    else clips.FloatText(square, "Shrugged off", theme.MUTED)
                )
            case ev.Killed(model):
                yield clips.Die(model)
                if self.after.everyone[model].raider:
                    yield clips.Pause(0.6)
            case ev.DemiseRolled(square=square, burst=True):
                near = self.after.walked((square,), self.after.rules.demise_range)
                yield clips.Burst(list(near), square, cloud_style())

    def _loot(self, event: Event) -> Iterator[Clip]:
        match event:
            case ev.Searched(model, finds, found):
                yield clips.MoveCamera(self._squares[model])
                yield clips.PlaySound("loot" if found else "dice")
                for find in finds:
                    words, colour = (
                        (f"+{find.archeotech}", theme.AMBER) if find.archeotech else ("Empty", theme.MUTED)
                    )
                    yield clips.FloatText(find.square, words, colour, (find.die,) if find.die else ())
                yield clips.Together(*(clips.SetProp(loot_prop(self.after, find.source)) for find in finds))
                yield clips.Pause(0.6)
            case ev.GearTaken(model):
                yield clips.PlaySound("heal")
                yield clips.ChangePiece(model, piece(self.after, self.after.everyone[model]))
            case ev.Extracted(model):
                yield clips.Extract(model)


def _caption(event: Event) -> tuple[int, str, tuple[int, ...]] | None:
    """Return the model, words and dice of the event's floating text, if it has any."""
    match event:
        case ev.Declared(model, Gait.SNEAK):
            return model, "Sneaking", ()
        case ev.AdvanceRolled(model, die):
            return model, f"Advance +{inches(die)}", (die,)
        case ev.ChargeRolled(model, dice=dice):
            return model, "Charge" if event.made else f"Needed {event.needed}", dice
        case ev.HazardRolled(model, die, failed=True):
            return model, "Overheats", (die,)
        case ev.MortalWoundsRolled(model, die=die, needed=needed):
            return model, "Mortal wounds" if die >= needed else f"Needed {needed}", (die,)
        case ev.RevivalRolled(model, die, square):
            return model, "Rises again" if square else "Stays dead", (die,)
        case ev.ShieldRaised(model, save):
            return model, f"Invulnerable {score(save)}", ()
        case ev.DodgeRolled(model, distance):
            return model, f"Slips {inches(distance)}", ()
        case ev.Awarded(model, amount):
            return model, f"+{amount} archeotech", ()
        case ev.Guided() | ev.Boosted() | ev.Reacted() | ev.Healed() | ev.Sickened() | ev.GearTaken():
            return event.model, _CAPTIONS[type(event)], ()
    return None


_CAPTIONS: dict[type[Event], str] = {
    ev.Guided: "Guide",
    ev.Boosted: "Unleashed",
    ev.Reacted: "Reaction",
    ev.Healed: "Healed",
    ev.Sickened: "Sickened",
    ev.GearTaken: "Geared up",
}
