"""Walking and doors, which a turn and a dodge both have."""

from functools import cached_property, partial

from ...board.geometry import Square
from ...core.game import Command, Refusal
from ...raid.commands import Charge, Move, UseDoor
from ...raid.model import Model
from ...raid.systems.movement import refuse_square
from ...raid.view import Alarm, RaidView
from ..board import marks
from ..board.marks import Mark
from ..play.hud import Button
from ..widgets import theme
from .aiming import AimingControls
from .formatting import inches
from .map_marks import Border
from .menu import Choice, Menu
from .move_paths import MoveLeg, MovePaths, rot_squares

_BEARINGS = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}


class MovingControls(AimingControls):
    @cached_property
    def paths(self) -> MovePaths:
        return MovePaths(self.view, self.me, self.pending.jump)

    def leg(self) -> MoveLeg | None:
        """The move that a click would make."""
        square = self.flow.pointer.square
        if square is None or self.menu or self.split or square in self.view.at:
            return None
        return self.paths.towards(square)

    def click_ground(self, square: Square) -> None:
        if square in self.view.at:
            return
        if leg := self.paths.towards(square):
            self.pending.goals[self.me.id] = square if leg.beyond else None
            self.order(*leg.commands)
        elif square in self.view.board.floor:
            spent = "" if self.paths.squares else "It cannot move any farther."
            self.flow.refuse(spent or refuse_square(self.view, self.me.id, square).reason)

    def right_click(self, square: Square) -> None:
        if square in self.view.doors and square not in self.view.at:
            self.order(UseDoor(self.me.id, square))
        else:
            super().right_click(square)

    def refusal(self, command: Command) -> str:
        verdict = self.view.check(command)
        return verdict.reason if isinstance(verdict, Refusal) else ""

    def door_button(self) -> Button:
        view = self.view
        near = [
            UseDoor(self.me.id, square) for square in view.contact(self.me.square) if square in view.doors
        ]
        usable = [door for door in near if view.allows(door)]
        refusal = "" if usable else self.refusal(near[0]) if near else "There is no door next to it."
        press = partial(self.order, usable[0]) if len(usable) == 1 else partial(self._pick_door, usable)
        tip = "Open or close a door next to it. A move opens the doors on its way."
        return Button("Door", press, "closed-doors", "raid_door", inches(view.rules.door), tip, refusal)

    def _pick_door(self, doors: list[UseDoor]) -> None:
        choices = []
        for door in doors:
            dx, dy = door.square[0] - self.me.square[0], door.square[1] - self.me.square[1]
            bearing = "-".join(_BEARINGS[part] for part in ((0, dy), (dx, 0)) if any(part))
            verb = "Close" if self.view.doors[door.square].open else "Open"
            cost = f"{inches(self.view.rules.door)} of the move"
            choices.append(Choice(f"{verb} the {bearing} door", cost, partial(self.order, door)))
        self.menu = Menu(self.me.square, "Which door?", "", choices)

    def alarm(self) -> Alarm:
        leg = self.leg()
        if leg is None:
            return super().alarm()
        if leg.after:
            return self.view.alarm(leg.path[-1], leg.after.models[self.me.id].sound)
        return self.view.noise(Move(self.me.id, leg.path[-1]))

    def foreseen(self) -> RaidView:
        leg = self.leg()
        return (leg and leg.after) or self.view

    def prey(self) -> list[Model]:
        """While a move is weighed, those that it could attack from there."""
        after, me = self.foreseen(), self.me.id
        if after is self.view:
            return self.quarry
        seen = (
            foe
            for foe in self.foes
            if self.me.profile.fires_unseen or after.sees(after.models[me].square, foe.square)
        )
        return [foe for foe in seen if after.shots(me, foe.id) or after.allows(Charge(me, foe.id))]

    def worth_seeing(self) -> list[Square]:
        path = leg.path if (leg := self.leg()) else ()
        # The label is under the path's end.
        return [*super().worth_seeing(), *path, *[(x, y + 1) for x, y in path[-1:]] * 4]

    def marks(self) -> list[Mark]:
        paths, shown = self.paths, super().marks()
        if not (self.menu or self.split):
            rot = rot_squares(self.view) if self.me.raider else frozenset()
            inner = paths.squares | {self.me.square}
            shown[:0] = [
                marks.Area(inner - rot if paths.squares else (), theme.CYAN),
                marks.Area(paths.squares & rot, theme.RED, "x"),
                *(
                    [Border(inner | paths.advance_squares, theme.AMBER, dashed=True)]
                    if paths.advance_rolls
                    else ()
                ),
                *([Border(inner, theme.CYAN)] if paths.squares else ()),
            ]
        if leg := self.leg():
            end, cost = leg.path[-1], f"{inches(leg.inches)} of {inches(paths.left)}"
            cost = f"Fall back {cost}" if self.view.engaged(self.me.id) else cost
            shown += [
                marks.Path(leg.path),
                marks.Ghost(end, self.me.profile.figure),
                marks.Label(end, cost, theme.CYAN, below=True),
            ]
            if leg.beyond:
                shown.append(marks.Path(leg.beyond, theme.MUTED, dashed=True))
            if leg.beyond and leg.beyond[-1] in paths.advance_rolls:
                shown.append(marks.Label(leg.beyond[-1], paths.advance_needed(leg.beyond[-1])))
        return shown
