"""Turns a click on a square into the commands that move a model there or act on what is there."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import cached_property

from ...board.geometry import Facing, Square, ahead, distance, facing_towards, in_fire_arc
from ...core.dice import Dice
from ...core.game import Command, Refusal
from ...mission import combat_rules
from ...mission import commands as cmd
from ...mission.components import GAME, CommandRoll
from ...mission.dispatch import ACTIONS
from ...mission.entries import outward
from ...mission.game import MissionGame
from ...mission.setup import MOST_CP, Special, Weapon, WeaponKind
from ...mission.systems import movement, shooting
from ...mission.tasks import Ask
from ...mission.view import MissionView, Model, Role
from .board_state import entry_square
from .move_paths import MovePath, cheapest, paths, standing

ONE_ACTION = "An interrupt is one action, paid in CP."
OUT_OF_REACH = "Out of reach this turn."


@dataclass(frozen=True)
class PlannedOrder:
    """This is what one click would do: a move, an action or both. A refused order says why."""

    title: str
    commands: tuple[Command, ...] = ()
    cost: cmd.Cost = field(default_factory=cmd.Cost)
    route: MovePath | None = None
    target: Square | None = None
    refusal: str = ""

    @property
    def price(self) -> str:
        return price_text(self.cost)


def price_text(cost: cmd.Cost) -> str:
    parts = [f"{amount} {unit}" for amount, unit in ((cost.ap, "AP"), (cost.cp, "CP")) if amount]
    return " + ".join(parts) or "Free"


def scratch_game(view: MissionView, dice: Dice | None = None) -> MissionGame:
    """Return a game to try commands on. If the view hides the CP roll, assume the best roll."""
    game = MissionGame(view.setup, dice or Dice(0))
    game.load_view(view)
    if view.cp is None:
        game.world.put(GAME, CommandRoll(MOST_CP))
    return game


class OrderPlanner:
    """This plans orders for one model in one position. Moves leave `keep` points unspent."""

    def __init__(self, view: MissionView, game: MissionGame, model: Model, pay_cp: bool, keep: int) -> None:
        self.view, self.game, self.state, self.model = view, game, game.state, model
        self.profile = view.profile(model)
        self.weapons = self.state.weapons(model.id)
        self.asked = view.decision.kind if view.decision else None
        self.in_squad = model.role is Role.TROOPER
        self.cp = self.in_squad and (pay_cp or view.done(model) or self.asked != Ask.ACT)
        self.ap = 0 if self.cp else model.ap
        self.cp_left = (MOST_CP - view.cp_spent if view.cp is None else view.cp) if self.in_squad else 0
        self.can_watch = any(combat_rules.allows_overwatch(self.profile, weapon) for weapon in self.weapons)
        self.keep = keep if self.can_watch and self.asked == Ask.ACT else 0

    @property
    def behind_entry(self) -> Square:
        """Return the square that a lurking model attacks from."""
        assert self.model.entry
        return ahead(self.model.entry, outward(self.state.board, self.model.entry))

    @property
    def blocked(self) -> str:
        """Say who blocks a waiting model's entry, or return an empty string."""
        other = self.view.at.get(door) if (door := entry_square(self.view, self.model)) else None
        if other is None:
            return ""
        return f"{self.view.name(other) if other.trooper else f'A {other.role}'} blocks the way in."

    @cached_property
    def routes(self) -> list[MovePath]:
        found = paths(self.game, self.model, self.cp, self.ap + self.cp_left)
        return [route for route in found if self._can_start(route)]

    def _can_start(self, route: MovePath) -> bool:
        # An interrupt is a single action.
        if self.asked != Ask.ACT and len(route.commands) > 1:
            return False
        return not route.commands or not isinstance(self.game.check(route.commands[0]), Refusal)

    @cached_property
    def walks(self) -> list[MovePath]:
        most = self.ap + self.cp_left - self.keep
        return [route for route in self.routes if route.cost <= max(most, 0)]

    @cached_property
    def reach(self) -> dict[Square, bool]:
        """Map each reachable square to whether it costs CP, counting the points kept back."""
        found: dict[Square, bool] = {}
        for route in self.walks:
            if route.square != self.model.square and route.square not in self.state.closed:
                found.setdefault(route.square, route.cost + self.keep > self.ap)
        return found

    def at(self, square: Square, facing: Facing | None = None) -> PlannedOrder | None:
        """Plan the order for a click on the square. A `facing` means that the click was a drag."""
        model, other = self.model.id, self.view.at.get(square)
        if other and (other.role is Role.TROOPER) != self.in_squad:
            return self._attack(square)
        if other and other.id != model:
            # A plain click on a friend selects it.
            occupied = PlannedOrder("Move", target=square, refusal="Another model stands there.")
            return occupied if facing else None
        if square in self.state.closed:
            return self._get_through(square)
        if square in self.state.fixtures:
            if not self.in_squad:
                return self.approach("Assault", square, cmd.Assault(model))
            if self.view.probe:
                return self.approach("Take the probe", square, cmd.TakeProbe(model, cp=self.cp))
        if self.in_squad and not facing and any(each.square == square for each in self.view.working_consoles):
            use = self.use_console(square)
            # One that is too far to use is still somewhere to walk.
            if not use.refusal:
                return use
        standing = square in self.view.standing_targets
        if standing and self.in_squad and not (other or facing) and (attack := self._destroy(square)):
            return attack
        if square in self.state.board.floor:
            return self.walk(square, facing)
        return self._leave_by(square)

    def walk(self, square: Square, facing: Facing | None) -> PlannedOrder | None:
        route = cheapest(self.walks, square, None if self.model.role is Role.BLIP else facing)
        if route is None:
            return PlannedOrder("Move", target=square, refusal=self._why_not(square, facing))
        if not route.commands:
            return None
        title = "Turn" if square == self.model.square else "Move"
        return PlannedOrder(title, route.commands, self._split_cost(route.cost, route.commands[0]), route)

    def here(self, title: str, command: Command, target: Square | None = None) -> PlannedOrder:
        """Plan the action without moving first."""
        verdict = self.game.check(command)
        if isinstance(verdict, Refusal):
            return PlannedOrder(title, target=target, refusal=verdict.reason)
        return PlannedOrder(title, (command,), verdict, target=target)

    def fire(self, weapon: Weapon, target: Square, moving: bool = True) -> PlannedOrder:
        shot = cmd.Fire(self.model.id, target, weapon.id, cp=self.cp)
        return self.approach("Fire", target, shot, moving)

    def use_console(self, square: Square) -> PlannedOrder:
        return self.approach("Use the console", square, cmd.UseConsole(self.model.id, square, cp=self.cp))

    def jump(self, square: Square, facing: Facing | None) -> PlannedOrder:
        assert self.model.square
        facing = facing or facing_towards(self.model.square, square)
        jump = self.here("Warp jump", cmd.Jump(self.model.id, square, facing, cp=self.cp), square)
        return replace(jump, route=MovePath(square, facing), target=None)

    def approach(
        self,
        title: str,
        target: Square,
        action: cmd.AnyAction,
        moving: bool = True,
        facing: Facing | None = None,
    ) -> PlannedOrder:
        """Plan the action from where the model stands, or else after the cheapest move that allows it."""
        direct = self.here(title, action, target)
        if (
            not direct.refusal
            and self._hits_target(action, target)
            and facing in (None, self.model.facing or facing)
        ):
            return direct
        best: tuple[int, MovePath, bool] | None = None
        for route in self.routes:
            if best and route.cost > best[0]:
                break
            if (
                route.commands
                and facing in (None, route.facing)
                and (moving or route.square == self.model.square)
            ):
                price = self._price_after(route, action, target)
                if price is not None and (best is None or route.cost + price < best[0]):
                    best = route.cost + price, route, price == 0
        if best is None or best[0] > self.ap + self.cp_left:
            short = f"Needs {best[0]} {'AP or CP' if self.in_squad else 'AP'}." if best else ""
            return PlannedOrder(
                title, target=target, refusal=short or self._why_no_approach(action, target, direct)
            )
        total, route, free = best
        verb = "Move" if route.square != self.model.square else "Open" if route.opens else "Turn"
        cost = self._split_cost(total, route.commands[0], free)
        return PlannedOrder(f"{verb} and {title.lower()}", (*route.commands, action), cost, route, target)

    def standing(self, path: MovePath | None) -> AbstractContextManager[None]:
        return standing(self.game, self.model.id, path)

    def _price_after(self, route: MovePath, action: cmd.AnyAction, target: Square) -> int | None:
        if isinstance(action, cmd.Fire) or (isinstance(action, cmd.PlantCharge) and action.target):
            # The rules would refuse these too, but far more slowly.
            if not (route.facing and in_fire_arc(route.square, route.facing, target)):
                return None
        elif distance(route.square, target) > 1:
            return None
        with self.standing(route):
            price = ACTIONS[type(action)].price(self.state, action)
            if isinstance(price, Refusal) or not self._hits_target(action, target):
                return None
        if isinstance(action, cmd.Fire) and not self.view.setup.weapons[action.weapon].heavy:
            price = 0 if route.brings_free_shot else price
        return price if self.asked == Ask.ACT or price == 0 else None

    def _hits_target(self, action: cmd.AnyAction, target: Square) -> bool:
        """Return whether the action would affect `target`, since an assault or an exit names none."""
        placed = self.state.placed(self.model.id)
        if isinstance(action, cmd.Leave):
            return placed is not None and placed.square == target
        if not isinstance(action, cmd.Assault):
            return True
        if placed is None:
            return self.model.entry == target
        return placed.facing is not None and ahead(placed.square, placed.facing) == target

    def _split_cost(self, total: int, first: Command, free_shot: bool = False) -> cmd.Cost:
        opening = self.game.check(first)
        forfeits = None if isinstance(opening, Refusal) else opening.forfeits
        return cmd.Cost(min(total, self.ap), max(0, total - self.ap), forfeits, free_shot)

    def _attack(self, square: Square) -> PlannedOrder:
        """Plan the model's plainest attack, whose refusal explains why a click does nothing."""
        if self.weapons:
            return self.fire(self.weapons[0], square)
        return self.approach("Assault", square, cmd.Assault(self.model.id, cp=self.cp))

    def _destroy(self, target: Square) -> PlannedOrder | None:
        """Plan the cheapest way to destroy the target. A model with fuel never walks into the room."""
        model, board = self.model.id, self.state.board
        # Flames anywhere in the room will do.
        room = sorted(board.sections[board.section_of[target]], key=lambda square: distance(square, target))
        blasts = [
            self.fire(weapon, square)
            for weapon in self.weapons
            if weapon.kind is WeaponKind.TEMPLATE and not shooting.unready(self.state, model, weapon)
            for square in room
        ]
        if self.model.charges:
            blasts += [self.throw(square) for square in room if self.state.rules.charge_range]
            blasts.append(self.approach("Plant a charge", target, cmd.PlantCharge(model, cp=self.cp)))
        ready = [planned for planned in blasts if not planned.refusal]
        # A carrier that cannot use a charge yet walks towards the target.
        refused = blasts[0] if blasts and not self.model.charges else None
        return min(ready, key=lambda each: each.cost.ap + each.cost.cp, default=refused)

    def throw(self, square: Square, moving: bool = True) -> PlannedOrder:
        return self.approach(
            "Throw a charge", square, cmd.PlantCharge(self.model.id, self.cp, square), moving
        )

    def _get_through(self, square: Square) -> PlannedOrder:
        model, door = self.model.id, self.view.doors[square]
        if not door.armoured or (door.welded and self.in_squad):
            return self.approach("Open the door", square, cmd.UseDoor(model, square, cp=self.cp))
        kind = (
            "welded door"
            if door.welded
            else "sealed door"
            if door.sealed
            else "locked door"
            if door.locked
            else "bulkhead"
        )
        if Special.DOORBUSTER in self.profile.specials:
            return self.approach(f"Bust the {kind}", square, cmd.Bust(model, square, cp=self.cp))
        wired = not door.sealed and any(square in each.opens for each in self.view.working_consoles)
        why = "The console at the end of the dashed line opens it." if wired else f"Nobody can open a {kind}."
        why = "It is welded shut, and must be broken by assault." if door.welded else why
        return PlannedOrder(kind.capitalize(), target=square, refusal=why)

    def _leave_by(self, square: Square) -> PlannedOrder | None:
        board = self.state.board
        for last in sorted(self.view.exits) if self.in_squad else ():
            if ahead(last, outward(board, last)) == square:
                return self.approach("Leave", last, cmd.Leave(self.model.id, cp=self.cp))
        return None

    def _why_not(self, square: Square, facing: Facing | None) -> str:
        if cheapest(self.routes, square, facing):
            return "Too far while keeping AP for overwatch."
        if self.model.held:
            return movement.MUST_WAIT.reason
        if self.blocked:
            return self.blocked
        if self.model.square and distance(self.model.square, square) == 1:
            verdict = self.game.check(cmd.Step(self.model.id, square, cp=self.cp))
            if isinstance(verdict, Refusal):
                return verdict.reason
        if self.model.role is Role.BLIP and movement.exposed(self.state, self.model.id, square):
            return "A blip may not step into the squad's sight. Reveal it first."
        if self.asked != Ask.ACT:
            return ONE_ACTION
        if facing and cheapest(self.walks, square):
            return "Not enough left to face that way."
        return OUT_OF_REACH

    def _why_no_approach(self, action: cmd.AnyAction, target: Square, direct: PlannedOrder) -> str:
        """Explain the refusal. For a distant target, the rules' own reason would mislead."""
        if self.blocked and self.in_squad:
            return self.blocked
        distant = distance(self.model.square or self.model.entry or target, target) > 1
        unable = self.model.held or (self.model.role is Role.BLIP and isinstance(action, cmd.Assault))
        if direct.refusal and (isinstance(action, cmd.Fire) or unable or not distant):
            return direct.refusal
        return OUT_OF_REACH if self.asked == Ask.ACT else ONE_ACTION
