"""Turns a mission's events into animation clips."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...board.geometry import Square, ahead, distance
from ...content.looks import cloud_style, gun_look
from ...core.game import Event
from ...core.triggers import TextShown
from ...mission import events as ev
from ...mission import scenario_events
from ...mission.components import DoorState, Phase
from ...mission.entries import outward
from ...mission.setup import WeaponKind
from ...mission.view import MissionView
from ..board import clips
from ..board.board_state import Door, Piece, Prop, PropKind
from ..board.clips import Clip, FloatText, Pause, PlaySound
from ..text.phrases import signed
from ..widgets import theme
from ..widgets.theme import Colour
from . import board_state
from .ability_clips import ability_clips
from .event_log import in_display_order
from .event_text import door_change
from .recap import news_colour

# This pause is long enough to read a fight's dice before the result is shown.
READ_SECONDS = 0.7
_PHASE_CUES = {Phase.SQUAD: "turn_squad", Phase.REINFORCEMENT: "turn_enemy"}
# The camera turns to a group's move only if it ends this near the squad.
NEAR = 4


def is_enemy_walk(events: Sequence[Event], after: MissionView) -> bool:
    """Return whether stealers or blips stepped, turned or used doors, and nothing else happened."""
    walks = [event for event in events if isinstance(event, ev.Stepped | ev.Turned | ev.DoorChanged)]
    walkers = (after.model(event.model) for event in walks)
    return 0 < len(walks) == len(events) and all(walker and not walker.trooper for walker in walkers)


class MissionAnimator:
    """This animates one command or a run of enemy walks, which led from `before` to `after`."""

    def __init__(self, before: MissionView, after: MissionView) -> None:
        self.before, self.after = before, after
        # A rocket's flight is shown with its roll to hit, and must not be shown again with its blast.
        self._launched = False

    def clips(self, events: Sequence[Event]) -> Iterator[Clip]:
        if len(events) > 1 and is_enemy_walk(events, self.after):
            yield from self._walks_together(events)
            return
        attacked = any(isinstance(event, ev.Shot | ev.Assaulted | ev.Blast) for event in events)
        for event in in_display_order(events):
            # A Doorbuster's blow has no event of its own.
            if isinstance(event, ev.DoorChanged) and event.state is DoorState.DESTROYED and not attacked:
                yield clips.Strike(event.model, event.square)
            for part in (
                self._movement,
                self._fire,
                self._melee,
                self._arrivals,
                self._objectives,
                self._scenario,
            ):
                yield from part(event)
            yield from ability_clips(event, self.after)

    def _colour(self, good_for_squad: bool) -> Colour:
        return news_colour(self.after.seat, good_for_squad)

    def _known(self, entity: int) -> bool:
        """A trigger may bring a model on and kill it within one command, so that neither view has it."""
        return entity in self.after.models or entity in self.before.models

    def _is_trooper(self, entity: int) -> bool:
        model = self.before.model(entity)
        return bool(model and model.trooper)

    def _walks_together(self, events: Sequence[Event]) -> Iterator[Clip]:
        """Play all the walks at once. A model waits only for a square or a door that another used first."""
        ready: dict[int | Square, float] = defaultdict(float)
        tracks, walkers = [], set()
        for event in events:
            assert isinstance(event, ev.Stepped | ev.Turned | ev.DoorChanged)
            needs: list[int | Square] = [event.model]
            if not isinstance(event, ev.Turned):
                needs.append(event.to if isinstance(event, ev.Stepped) else event.square)
            start = max(ready[each] for each in needs)
            tracks.append(clips.Series(Pause(start), *self._movement(event)))
            ready.update(dict.fromkeys(needs, tracks[-1].seconds))
            if isinstance(event, ev.Stepped) and event.origin:
                ready[event.origin] = start
            walkers.add(self._square(event.model))
        squad = [model.square for model in self.after.troopers if model.square]
        gaps = sorted((distance(at, other), at) for at in walkers for other in squad)
        if gaps and gaps[0][0] <= NEAR:
            yield clips.MoveCamera(gaps[0][1])
        # The camera follows only the first of several clips, and the walkers may be all over the map.
        yield clips.Together(Pause(0), *tracks)

    def _square(self, entity: int) -> Square:
        """Return the square where the model ended up or, if it is gone, where it last stood."""
        for view in (self.after, self.before):
            if entity in view.models and (square := board_state.drawn_square(view, view.models[entity])):
                return square
        raise LookupError(entity)

    def _piece(self, entity: int, square: Square) -> Piece:
        view = self.after if entity in self.after.models else self.before
        return board_state.piece(view, view.models[entity], square)

    def _outside(self, square: Square) -> Square:
        return ahead(square, outward(self.after.board, square))

    def _movement(self, event: Event) -> Iterator[Clip]:
        match event:
            case ev.PhaseStarted(phase=phase) if phase in _PHASE_CUES:
                yield PlaySound(_PHASE_CUES[phase])
            case ev.Stepped(model, origin, to, facing):
                if origin is None:
                    arriving = self.before.models[model]
                    waiting = board_state.piece(
                        self.before, arriving, board_state.drawn_square(self.before, arriving) or to
                    )
                    yield clips.ChangePiece(model, replace(waiting, lurking=False))
                yield clips.WalkStep(model, to, facing)
            case ev.Turned(model, facing):
                yield clips.Rotate(model, facing)
            case ev.Jumped(model, _, to, facing):
                yield clips.Warp(model, to, facing)
            case ev.Left(model, square):
                yield PlaySound("extract")
                yield clips.Vanish(model, self._outside(square))
            case ev.DoorChanged(_, square, state):
                yield clips.SetDoor(square, board_state.door(self.after, square, state))

    def _fire(self, event: Event) -> Iterator[Clip]:
        weapons = self.after.setup.weapons
        match event:
            case ev.Shot(model, weapon, target, dice, need):
                hit = max(dice) >= need
                # A Rangefinder's second roll is for the same rocket.
                if weapons[weapon].kind is WeaponKind.GUN or not self._launched:
                    yield clips.Shoot(model, target, weapons[weapon].style, hit)
                self._launched = weapons[weapon].kind is not WeaponKind.GUN
                yield FloatText(
                    target, "" if hit else "MISS", self._colour(True) if hit else theme.MUTED, dice
                )
            case ev.OverwatchSet(model):
                yield from (PlaySound("overwatch"), clips.Noise(self._square(model), 1))
            case ev.WeaponJammed(model):
                yield from (
                    PlaySound("jam"),
                    FloatText(self._square(model), "JAMMED", self._colour(False)),
                    Pause(READ_SECONDS / 2),
                )
            case ev.JamCleared(model):
                yield from (PlaySound("unjam"), FloatText(self._square(model), "CLEARED", self._colour(True)))
            case ev.Blast():
                yield from self._blast(event)
            case ev.BlastRolled(victim, square, dice, need):
                colour = self._colour(not self._is_trooper(victim))
                yield FloatText(square, "", colour if max(dice) >= need else theme.MUTED, dice)
            case ev.SaveRolled(_, square, die, need):
                saved = die >= need
                yield FloatText(
                    square, "ARMOUR" * saved, self._colour(False) if saved else theme.MUTED, (die,)
                )
            case ev.Wounded(model, square, left) if model in self.after.models:
                hurt = self._piece(model, square or self._square(model))
                yield clips.Hit(model, "WOUNDED")
                yield clips.ChangePiece(model, replace(hurt, wounds=hurt.wounds and (left, hurt.wounds[1])))
            case ev.StealerBurst(_, square, squares):
                yield clips.Burst((square, *squares), square, cloud_style())
            case ev.Killed(model):
                yield clips.Die(model)

    def _blast(self, blast: ev.Blast) -> Iterator[Clip]:
        style = self.after.setup.weapons[blast.weapon].style if blast.weapon else ""
        if blast.origin != blast.target and not self._launched:
            yield clips.Shoot(blast.model, blast.target, style)
        spreads = gun_look(style).shape in ("net", "cloud")
        if spreads or blast.origin == blast.target or not blast.burns:
            yield clips.Burst(blast.squares, blast.target, style)
        if blast.burns:
            yield clips.Ignite(blast.squares, blast.target)

    def _melee(self, event: Event) -> Iterator[Clip]:
        match event:
            case ev.Assaulted(attacker, defender, square, attack, defence):
                yield clips.Strike(attacker, square)
                for model, dice in ((attacker, attack), (defender, defence)):
                    if dice:
                        bonus = self.before.profile(self.before.models[model]).assault_bonus
                        colour = self._colour(self._is_trooper(model))
                        yield FloatText(self._square(model), signed(bonus) if bonus else "", colour, dice)
                yield Pause(READ_SECONDS if defence else READ_SECONDS / 3)
            case ev.Rerolled(_, stealer, dice):
                yield from (PlaySound("dice"), FloatText(self._square(stealer), "RE-ROLL", theme.AMBER, dice))
                yield Pause(READ_SECONDS)

    def _arrivals(self, event: Event) -> Iterator[Clip]:
        match event:
            case ev.Deployed(model, square) if self._known(model):
                yield from (PlaySound("deploy"), clips.Appear(model, self._piece(model, square)))
            case ev.Joined(model) if self._known(model):
                yield clips.Appear(model, self._piece(model, self._square(model)))
            case ev.BlipPlaced(blip, entry) if self._known(blip):
                yield clips.Appear(blip, self._piece(blip, self._outside(entry)))
            case ev.BlipRevealed(blip, square, value):
                square = square or self._square(blip)
                if blip in self.after.models:
                    yield clips.Reveal(blip, self._piece(blip, square))
                yield FloatText(square, f"× {value}", self._colour(False))
            case ev.StealerArrived(stealer, square) if stealer in self.after.models:
                lurks = self.after.models[stealer].entry
                yield clips.Appear(stealer, self._piece(stealer, self._square(stealer) if lurks else square))
            case ev.StealerPlaced(stealer, first, square) if square and stealer in self.after.models:
                yield clips.Appear(stealer, self._piece(stealer, square), self._square(first))

    def _scenario(self, event: Event) -> Iterator[Clip]:
        match event:
            case scenario_events.ConsoleUsed(_, square):
                yield from (PlaySound("confirm"), clips.Noise(square, 1.5, theme.CYAN))
                yield clips.SetProp(Prop(PropKind.CONSOLE_USED, square))
            case scenario_events.DoorSwitched(square, state, locked, sealed):
                bulkhead = self.after.doors[square].bulkhead
                door = Door(state is DoorState.OPEN, bulkhead, locked=locked, sealed=sealed)
                yield clips.SetDoor(square, door)
                yield FloatText(square, door_change(event).upper(), theme.AMBER if locked else theme.CYAN)
                yield Pause(READ_SECONDS / 2)
            case scenario_events.BlipSpawned(blip, square) if self._known(blip):
                yield from (clips.MoveCamera(square), clips.Appear(blip, self._piece(blip, square)))
            case scenario_events.EntrySwitched(entry, is_open):
                yield clips.SetProp(Prop(PropKind.ENTRY if is_open else PropKind.ENTRY_CLOSED, entry))
                yield PlaySound("alarm" if is_open else "bulkhead")
                yield FloatText(entry, "OPEN" if is_open else "CLOSED", self._colour(not is_open))
                yield Pause(READ_SECONDS / 2)
            case scenario_events.Ignited(squares):
                yield clips.Ignite(squares)
            case scenario_events.PlaceHit(squares):
                yield clips.Burst(squares, squares[len(squares) // 2])
            case scenario_events.AmmoGiven(model, shots) if self._known(model):
                yield PlaySound("pickup")
                yield FloatText(self._square(model), f"{signed(shots)} AMMO", self._colour(shots > 0))
            case scenario_events.ObjectiveDecided(_, met):
                yield PlaySound("objective" if met else "alarm")
            case TextShown():
                yield PlaySound("notice")

    def _objectives(self, event: Event) -> Iterator[Clip]:
        match event:
            case ev.ChargePlanted(_, square):
                board = self.after.board
                yield PlaySound("charge_planted")
                yield clips.Burst(board.sections[board.section_of[square]], square)
            case ev.TargetDestroyed(square):
                yield from (clips.SetProp(Prop(PropKind.TARGET_DONE, square)), PlaySound("objective"))
                yield from (FloatText(square, "TARGET DESTROYED", theme.AMBER), Pause(READ_SECONDS))
            case ev.DuctDestroyed(square):
                yield from (clips.Burst((square,), square), clips.SetProp(Prop(PropKind.DUCT_BROKEN, square)))
            case ev.ProbeTaken(model):
                yield from (PlaySound("pickup"), FloatText(self._square(model), "PROBE", self._colour(True)))
            case ev.ProbeMoved(origin, square):
                yield clips.MoveCamera(square)
                yield from (
                    FloatText(square, "PROBE" if origin else "PROBE DROPPED", theme.AMBER),
                    Pause(READ_SECONDS / 2),
                )
            case ev.ProbeHarmed(square, destroyed):
                yield from (
                    PlaySound("alarm"),
                    FloatText(square, "DESTROYED" if destroyed else "DAMAGED", self._colour(False)),
                )
                yield Pause(READ_SECONDS)
            case ev.MissionEnded():
                yield Pause(2 * READ_SECONDS)
