"""Choosing a target, and what to do to it."""

from functools import cached_property, partial
from math import dist

from msgspec.structs import replace
from pygame import Rect

from ...board.geometry import Square
from ...core.game import Refusal
from ...raid.commands import Action, Charge, Fight, Gait, Guide, Shoot
from ...raid.dispatch import in_turn
from ...raid.model import Model
from ...raid.systems.attacks import can_boost
from ...raid.view import Alarm, RaidView
from ..board import marks
from ..board.marks import Mark
from ..play import hud
from ..play.flow import GameFlow
from ..play.hud import Button, Callout
from ..widgets import theme
from ..widgets.ui import Ui
from . import attacks
from .attacks import Attack, AttackOption
from .decision_controls import DecisionControls, PendingChoices
from .forecast import Forecast, above_strip
from .formatting import inches
from .map_marks import Range
from .menu import Choice, Menu

Kind = type[Shoot | Fight | Charge | Guide]


class AimingControls(DecisionControls):
    me: Model

    def __init__(self, flow: GameFlow[RaidView], pending: PendingChoices, view: RaidView, me: Model) -> None:
        super().__init__(flow, pending, view)
        self.me = me
        # An attack whose weapons are being given their targets one by one.
        self.split: Attack | None = None
        self._options: dict[int, list[AttackOption]] = {}
        self._outlooks: dict[tuple[RaidView, Square, int, Gait | None], Forecast] = {}
        if foe := view.models.get(self.pending.target or 0):
            self.open(foe)
        self.pending.target = None

    def options(self, foe: Model) -> list[AttackOption]:
        if self.split:
            return attacks.split_options(self.view, self.split, foe)
        if foe.id not in self._options:
            self._options[foe.id] = (
                attacks.options(self.view, self.me, foe) if foe.hostile_to(self.me) else []
            )
        return self._options[foe.id]

    @cached_property
    def foes(self) -> list[Model]:
        """Nearest first."""
        return sorted(self.view.enemies(self.me), key=lambda foe: dist(foe.square, self.me.square))

    @cached_property
    def targets(self) -> dict[Kind, list[Model]]:
        view, me = self.view, self.me.id
        seen = [foe for foe in self.foes if view.sees(self.me.square, foe.square)]
        return {
            Guide: [foe for foe in seen if view.allows(Guide(me, foe.id))],
            Shoot: [
                foe for foe in (self.foes if self.me.profile.fires_unseen else seen) if view.shots(me, foe.id)
            ],
            Charge: [foe for foe in seen if view.allows(Charge(me, foe.id))],
            Fight: [foe for foe in view.engaged(me) if view.fights(me, foe.id)],
        }

    @cached_property
    def quarry(self) -> list[Model]:
        """Every enemy to which it can do anything."""
        return [foe for foe in self.foes if any(foe in listed for listed in self.targets.values())]

    def prey(self) -> list[Model]:
        """Those of them to mark on the board."""
        return self.quarry

    def open(self, foe: Model, first: Kind | None = None) -> None:
        listed = sorted(self.options(foe), key=lambda option: type(option.command) is not first)
        choices = [
            Choice(
                each.title,
                each.detail,
                partial(self._take, each, foe),
                each.chance,
                each.warning,
                each.command,
            )
            for each in listed
        ]
        for blank in () if self.split else (Shoot(self.me.id, ()), Fight(self.me.id, ())):
            melee = isinstance(blank, Fight)
            targets = self.targets[type(blank)]
            if len(targets) > 1 and foe in targets and attacks.can_split(self.me, melee):
                title = f"Split the {'blows' if melee else 'shots'}"
                how = "Share the attacks among your enemies" if melee else "Give each weapon its own target"
                choices.append(Choice(title, how, partial(self._divide, blank, foe)))
        notes = self.cautions() + attacks.counterattack_notes(self.view, self.me, foe)
        notes += attacks.loot_notes(self.view, foe) if self.me.raider and not self.split else []
        detail = attacks.target_summary(self.view, self.me, foe)
        self.menu = Menu(foe.square, foe.name, detail, choices, notes) if choices else None

    def cautions(self) -> list[attacks.Note]:
        """What any attack would forfeit."""
        return []

    def _divide(self, blank: Attack, foe: Model) -> None:
        self.split = blank
        self._callouts.clear()
        self.open(foe)

    def _take(self, option: AttackOption, foe: Model) -> None:
        command = option.command
        if self.split and isinstance(command, Attack):
            self.split, self.menu = command, None
            self._callouts.clear()
            return
        self.pending.target = foe.id if isinstance(command, Charge | Guide) else None
        self.order(command)

    def next_target(self, kind: Kind | None, step: int = 1) -> None:
        listed = self.targets[kind] if kind else self.quarry
        squares = [foe.square for foe in listed]
        if not listed:
            return
        now = self.menu.square if self.menu else self.flow.pointer.square
        # Asking for another kind of attack keeps the target.
        again = self.menu is not None and (kind is None or isinstance(self.menu.choices[0].action, kind))
        again |= self.split is not None
        index = squares.index(now) + step * again if now in squares else 0
        foe = listed[index % len(listed)]
        self.flow.pointer.jump(foe.square)
        self.open(foe, kind)

    def cycle(self, step: int) -> None:
        self.next_target(None, step)

    def click(self, square: Square) -> None:
        foe = self.view.at.get(square)
        if self.menu and self.menu.square == square:
            if self.flow.settled:
                self.menu.pick()
        elif foe and self.options(foe):
            self.open(foe)
        elif self.menu:
            self.cancel()
        elif not self.split:
            self.click_ground(square)

    def click_ground(self, square: Square) -> None:
        """A click on anything but a target."""

    def cancel(self) -> bool:
        if super().cancel():
            return True
        split, self.split = self.split, None
        self._callouts.clear()
        return split is not None

    def _weighed(self) -> Action | None:
        """The attack that the player is about to make."""
        foe = self._pointed_foe()
        if self.menu:
            return self.menu.highlighted(self.flow.ui).action
        if foe and (loud := [each.command for each in self.options(foe) if each.chance is not None]):
            return loud[0]
        return self.split if self.split and self.split.aims else None

    def alarm(self) -> Alarm:
        """The noise of whatever the player is about to do."""
        view, action = self.view, self._weighed()
        return view.noise(action) if action else view.alarm(self.me.square, self.me.sound)

    def foreseen(self) -> RaidView:
        """The position in which that noise would be made."""
        return self.view

    def weighed_gait(self) -> Gait | None:
        """The kind of move that the player is about to declare."""
        return None

    def outlook(self) -> Forecast:
        view, alarm = self.foreseen(), self.alarm()
        key = view, alarm.square, alarm.level, self.weighed_gait()
        if key not in self._outlooks:
            self._outlooks[key] = Forecast(view, self.me, alarm, self.weighed_gait())
        return self._outlooks[key]

    def _pointed_foe(self) -> Model | None:
        square = self.menu.square if self.menu else self.flow.pointer.square
        foe = self.view.at.get(square) if square else None
        return foe if foe and foe.hostile_to(self.me) else None

    def marks(self) -> list[Mark]:
        view, me = self.view, self.me
        shown: list[Mark] = [marks.Brackets(foe.square, theme.RED) for foe in self.prey()]
        for aim in self.split.aims if self.split else ():
            shown.append(marks.Path((me.square, view.models[aim.target].square), theme.AMBER, dashed=True))
        if foe := self._pointed_foe():
            action = self._weighed()
            if isinstance(action, Shoot):
                shown.append(marks.Path((me.square, foe.square), theme.RED, dashed=True))
            plan = view.charge_odds(me.id, foe.id)
            if isinstance(action, Charge) and not isinstance(plan, Refusal):
                shown += [marks.Path(plan.path, theme.AMBER), self.charge_range()]
                shown.append(marks.Ghost(plan.path[-1], me.profile.figure, colour=theme.AMBER))
        return shown + (self.outlook().marks() if me.raider else [])

    def charge_range(self) -> Mark:
        reach = self.view.rules.charge_range
        return Range(self.me.square, reach, theme.RED, True, f"Charge {inches(reach)}", self.view.at)

    def worth_seeing(self) -> list[Square]:
        foe, (x, y) = self._pointed_foe(), self.me.square
        between = [((x + foe.square[0]) // 2, (y + foe.square[1]) // 2)] * 3 if foe else []
        return super().worth_seeing() + between

    def tell(self, square: Square) -> Callout | None:
        view, foe = self.view, self.view.at.get(square)
        if foe is None or not foe.hostile_to(self.me):
            return super().tell(square)
        rated = [option for option in self.options(foe) if option.chance is not None]
        best = {type(option.command): option for option in reversed(rated)}
        notes = [
            (f"{kind.__name__}: {best[kind].summary}", theme.TEXT)
            for kind in (Shoot, Charge, Fight)
            if kind in best
        ]
        notes += [] if notes or self.split else attacks.why_not(view, self.me, foe)
        notes += attacks.counterattack_notes(view, self.me, foe)
        notes += attacks.loot_notes(view, foe) if self.me.raider else []
        return Callout(
            foe.name, attacks.target_summary(view, self.me, foe), rated[0].chance if rated else None, notes
        )

    def draw(self, ui: Ui, area: Rect) -> None:
        if self.split:
            self._draw_split(ui, above_strip(area), self.split)
        self.draw_strip(ui, area)
        super().draw(ui, area)

    def draw_strip(self, ui: Ui, area: Rect) -> None:
        if self.me.raider and not ui.layout_only:
            self.outlook().draw(ui, area)

    def _draw_split(self, ui: Ui, area: Rect, split: Attack) -> None:
        declared = [
            f"{attacks.weapon_names(self.me, [aim])} at {self.view.models[aim.target].name}."
            for aim in split.aims
        ]
        verdict = self.view.check(split) if split.aims else Refusal("No weapon has a target yet.")
        refusal = verdict.reason if isinstance(verdict, Refusal) else ""
        buttons = [
            Button("Attack", partial(self.order, split), key="end_turn", refusal=refusal, primary=True)
        ]
        if in_turn(self.view.question) and can_boost(self.me, isinstance(split, Fight)):
            toggle = partial(setattr, self, "split", replace(split, boost=not split.boost))
            buttons.append(Button("Unleash", toggle, key="raid_trait", selected=split.boost))
        unaimed = any(attacks.split_options(self.view, split, foe) for foe in self.quarry)
        advice = "Pick a target for what is left." if declared else "Pick a target, then a weapon for it."
        text = " ".join(declared + [advice] * unaimed)
        hud.prompt(ui, area, "Split attack", text, [*buttons, Button("Cancel", self.cancel)], theme.AMBER)
