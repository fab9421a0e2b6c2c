"""Builds the buttons for a model's traits and gear."""

from collections.abc import Iterator
from dataclasses import replace

from ...board.geometry import Square
from ...mission import commands as cmd
from ...mission.abilities import MOST_GEAR, MOST_TRAITS
from ...mission.setup import Ability, Effect
from ...mission.systems import abilities
from ..text.abilities import ICONS, labels, summary
from .action_button import ActionButton, Aim, button
from .move_paths import MovePath
from .planner import OrderPlanner, PlannedOrder

TRAIT_KEYS = tuple(f"trait_{n}" for n in range(1, MOST_TRAITS + 1))
GEAR_KEYS = tuple(f"gear_{n}" for n in range(1, MOST_GEAR + 1))
ABILITY_KEYS = TRAIT_KEYS + GEAR_KEYS
_THROWN = (Effect.GRENADE, Effect.FIREBOMB)


def ability_options(planner: OrderPlanner) -> Iterator[ActionButton]:
    model = planner.model
    if model.trooper:
        recruit = planner.view.recruit(model.trooper)
        # A piece of gear keeps its key when the other is used up.
        keys = dict(zip(recruit.traits, TRAIT_KEYS, strict=False))
        keys |= zip(dict.fromkeys(recruit.gear), GEAR_KEYS, strict=False)
        for ability, label in labels(model.abilities).items():
            if ability.id in keys:
                yield _option(planner, ability, label, keys[ability.id])


def _order(planner: OrderPlanner, ability: Ability, target: Square | None) -> PlannedOrder:
    model = planner.model
    planned = planner.here(ability.name, cmd.UseAbility(model.id, ability.id, target, planner.cp), target)
    if target and ability.effect is Effect.DODGE and not planned.refusal:
        return replace(planned, route=MovePath(target, model.facing), target=None)
    return planned


def _option(planner: OrderPlanner, ability: Ability, label: str, key: str) -> ActionButton:
    targets = abilities.targets(planner.state, planner.model.id, ability)
    plans = [_order(planner, ability, target) for target in targets or [None]]
    # The rule says the same of every square that is no target, so any other refusal tells more.
    usual = _order(planner, ability, None).refusal
    plans.sort(key=lambda plan: (plan.refusal == usual, not plan.refusal.startswith("Needs")))
    if ability.effect in _THROWN:
        enemies = {at for at, model in planner.view.at.items() if not model.trooper}
        plans.sort(key=lambda plan: plan.target not in enemies)
    aim: Aim = lambda square, _: _order(planner, ability, square)  # noqa: E731
    # Gear is previewed before it is thrown, since it works only once.
    aimed = abilities.takes_target(ability) and (key in GEAR_KEYS or ability.effect is Effect.DODGE)
    tip = summary(ability) + " It works once." * (key in GEAR_KEYS)
    return button(label, ICONS[ability.effect], key, tip, plans, aim=aim if aimed else None)
