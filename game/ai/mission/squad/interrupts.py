"""This module spends CP in the stealers' phase. Values are in stealers stopped, for each CP."""

from collections.abc import Iterator, Mapping
from math import fsum

from ....board.geometry import Square, ahead, distance, facing_towards, in_fire_arc, within
from ....core.game import Command
from ....mission.commands import Detonate, Fire, Pass, SetOverwatch, Step, Turn, Unjam, UseConsole
from ....mission.move_rules import step_cost, turn_cost
from ....mission.setup import WeaponKind
from ....mission.tasks import AskInterrupt
from ....mission.view import MissionView, Model, Role
from .. import kill_odds, model_values, stealer_kinds
from ..indexed_view import IndexedView
from ..levels import SquadTactics
from . import abilities, blasts, traps
from .threats import blip_size

Offer = tuple[float, Command]
# With more stealers still to come, a CP is kept unless it stops more of one than this.
_LEAST_VALUE = 0.2


def cp_for(model: Model, view: MissionView, kept: Mapping[int, int]) -> int:
    """Return the CP that the model may spend: all but those that a living friend keeps and can use."""
    cp, most = view.cp or 0, 0
    for other, count in kept.items():
        if most < count <= cp and other != model.id and other in view.model_ids:
            most = count
    return cp - most


class Interrupt:
    def __init__(
        self, indexed: IndexedView, question: AskInterrupt, tactics: SquadTactics, kept: Mapping[int, int]
    ) -> None:
        self._tactics, self._kept = tactics, kept
        self.indexed, self.costs, view = indexed, indexed.rules.costs, indexed.view
        # This is what the witness in hand may spend.
        self.cp = 0
        self.witnesses = [*filter(None, map(view.model, question.witnesses))]
        self.stealer = view.model(question.subject or 0)
        # These have yet to act and could reach the squad. Each has its square, and how many it may be.
        self.waiting: list[tuple[Square, float]] = []
        for model in indexed.swarm:
            at = indexed.square_of(model)
            if not (model.activated or model.held) and within(model.ap, at, indexed.troopers):
                self.waiting.append((at, blip_size(indexed) if model.role is Role.BLIP else 1))

    def best(self) -> Command:
        view, offers = self.indexed.view, list[Offer]()
        for witness in self.witnesses:
            self.cp = cp_for(witness, view, self._kept if self.waiting else {})
            offers += self._offers(witness) if self.cp else ()
        value, command = max(offers, key=lambda offer: offer[0], default=(0, Pass()))
        return command if value > (_LEAST_VALUE if self.waiting and (view.cp or 0) <= 3 else 0.01) else Pass()

    def _offers(self, model: Model) -> Iterator[Offer]:
        assert model.square and model.facing
        indexed, target = self.indexed, self.stealer.square if self.stealer else None
        gun = model.gun
        more = fsum(count for at, count in self.waiting if distance(at, model.square) <= 7)
        steps = distance(model.square, target) - 1 if target else 0
        ap = self.stealer.ap if self.stealer else 0
        # One that cannot reach anybody this turn is less pressing.
        pressing = 1.0 if target and within(ap, target, (*indexed.troopers, *indexed.fixtures)) else 0.5
        evades = self.stealer is not None and self.stealer.profile.evasive
        if gun and model.jammed:
            if self.cp > self.costs.unjam and (more or ap):
                yield 0.4, Unjam(model.id, cp=True)
            elif self.cp >= self.costs.unjam:
                yield 0.05, Unjam(model.id, cp=True)
        elif gun:
            hits = target and indexed.can_hit(
                model.square, model.facing, target, gun, indexed.blockers(model)
            )
            coming = min(ap, steps) if hits and not evades else 0
            if not model.overwatch and self.cp >= self.costs.overwatch and (steps or not target or not ap):
                shots = min(coming + 2.5 * min(more, 2), 5)
                yield kill_odds.shot(gun) * shots / self.costs.overwatch, SetOverwatch(model.id, cp=True)
            # Firing ends overwatch, but so will the assault.
            spent = (steps == 0 and ap > 0) or not (more or (ap and not evades))
            if (
                hits
                and target
                and self.cp >= (price := indexed.fire_cost(gun))
                and (spent or not model.overwatch)
                and not stealer_kinds.bursts_on_squad(indexed, target, model, model.square)
            ):
                unsaved = stealer_kinds.unsaved(indexed.view, indexed.at[target], model.square)
                yield (
                    pressing * unsaved * kill_odds.shot(gun) / price,
                    Fire(model.id, target, gun.id, cp=True),
                )
            if (
                target
                and not gun.heavy
                and not in_fire_arc(model.square, model.facing, target)
                and not (model.overwatch and steps)
            ):
                yield from self._turn_on(model, target, pressing * kill_odds.shot(gun))
        elif not model.overwatch and self.cp >= self.costs.overwatch:
            yield from self._watch_with_launcher(model, more)
        if target:
            yield from self._blasts(model, target, pressing, more)
        yield from self._traps(model)
        if target and self.stealer and model.abilities:
            yield from abilities.interrupts(indexed, model, self.stealer, more)
        if target and self._tactics.dodges:
            yield from self._dodges(model, target, ap, more)

    def _traps(self, model: Model) -> Iterator[Offer]:
        assert model.square
        view = self.indexed.view
        for console, trap in view.traps if self.cp >= self.costs.console else ():
            if view.reaches_console(model.square, console):
                lost = traps.harm(self.indexed, trap, model, model.square)
                yield sum(lost.values()), UseConsole(model.id, console, cp=True)

    def _watch_with_launcher(self, model: Model, more: float) -> Iterator[Offer]:
        """Overwatch costs as much as one rocket, so it is the better buy with more stealers to come."""
        assert model.square and model.facing
        indexed, stealer = self.indexed, self.stealer
        if launcher := indexed.watch_weapon(model):
            reach, blockers = indexed.rules.overwatch_range, indexed.lasting_blockers(model)
            lane = indexed.distances.lane(model.square, model.facing, reach, blockers)
            if lane := indexed.watched(model, model.square, launcher, lane):
                coming = bool(stealer and stealer.ap and stealer.square in lane and len(lane) > 1)
                stopped = kill_odds.shot(launcher) * (0.7 * coming + 0.5 * min(more, 3))
                yield stopped / self.costs.overwatch, SetOverwatch(model.id, cp=True)

    def _dodges(self, model: Model, target: Square, ap: int, more: float) -> Iterator[Offer]:
        """Step out of the reach of a stealer that is on its last AP, or turn a fighter to meet it."""
        assert model.square and model.facing
        indexed, gun = self.indexed, model.gun
        if not ap or target not in indexed.board.edges(model.square):
            return
        profile = model.profile
        if ahead(model.square, model.facing) != target and not gun:
            yield from self._turn_on(
                model,
                target,
                kill_odds.assault_chances(indexed.view.profile(indexed.at[target]), profile, True)[1][1],
            )
        shot = kill_odds.shot(gun) if gun and not gun.heavy and not model.jammed else 0
        for to in indexed.spaces(model.square):
            price = step_cost(indexed.gait(model), model.square, model.facing, to)
            if price and price <= self.cp and target not in indexed.board.edges(to):
                hits = shot * in_fire_arc(to, model.facing, target)
                # With more AP the stealer follows, but makes one assault fewer.
                escape = 1 if ap == 1 else 0.3 if ap == 2 else 0
                yield (hits + (1 - hits) * escape) / price, Step(model.id, to, cp=True)

    def _turn_on(self, model: Model, target: Square, value: float) -> Iterator[Offer]:
        assert model.square and model.facing
        facing = facing_towards(model.square, target)
        price = turn_cost(self.indexed.gait(model), model.facing, facing, False)
        if price and price <= self.cp:
            yield (value + 0.05) / price, Turn(model.id, facing, cp=True)

    def _blasts(self, model: Model, target: Square, pressing: float, more: float) -> Iterator[Offer]:
        assert model.square and model.facing
        indexed, section_of = self.indexed, self.indexed.board.section_of
        profile = model.profile
        for weapon, shots in indexed.loaded(model, WeaponKind.TEMPLATE) + indexed.loaded(
            model, WeaponKind.FRAG
        ):
            price, burns = indexed.fire_cost(weapon), weapon.kind is WeaponKind.TEMPLATE
            if burns and not blasts.flame_harm(indexed, target):
                continue
            # Firing ends overwatch.
            if not burns and model.overwatch and more:
                continue
            if price > self.cp or not indexed.can_hit(
                model.square, model.facing, target, weapon, indexed.blockers(model)
            ):
                continue
            squares = indexed.blast(target)
            if burns and (
                section_of[target] == section_of[model.square] or blasts.spare_shots(indexed, shots) <= 0
            ):
                continue
            enemies, friends = blasts.models_caught(indexed, squares, model, model_values.own_values(indexed))
            if (
                not friends
                and model.square not in squares
                and not stealer_kinds.bursts_on_squad(indexed, target, model, model.square)
                and not (burns and blasts.is_forbidden(indexed, squares))
            ):
                harmed = fsum(count * blasts.flame_harm(indexed, at) for at, count in enemies.items())
                stopped = self._tactics.flame_interrupt * (harmed + 0.4 * min(more, 3) - 0.4) if burns else 1
                yield (
                    pressing * kill_odds.shot(weapon) * stopped / price,
                    Fire(model.id, target, weapon.id, cp=True),
                )
        stealer = self.stealer
        doomed = stealer and stealer.facing and stealer.ap and ahead(target, stealer.facing) == model.square
        if profile.bomb and doomed and self.cp >= self.costs.detonate:
            squares = indexed.blast(model.square)
            enemies, friends = blasts.models_caught(indexed, squares, model, model_values.own_values(indexed))
            needed = indexed.targets and len(indexed.view.key_models) == 1
            if not (friends or needed or blasts.is_forbidden(indexed, squares)):
                yield 0.3 + 0.3 * (fsum(enemies.values()) + min(more, 2)), Detonate(model.id, cp=True)


def free_shot(indexed: IndexedView, model: Model) -> Command:
    """Return the shot that follows an interrupt's step or turn."""
    assert model.square and model.facing
    origin, facing, gun = model.square, model.facing, model.gun
    if gun is None or gun.heavy or model.jammed:
        return Pass()
    blockers = indexed.blockers(model)
    targets = [at for at in indexed.stealers if indexed.can_hit(origin, facing, at, gun, blockers)]
    targets.sort(key=lambda at: distance(origin, at))
    targets = stealer_kinds.free_targets(indexed, targets, model, origin)
    return Fire(model.id, targets[0], gun.id) if targets else Pass()
