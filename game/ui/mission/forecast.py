"""Works out the exact odds and consequences of an order before it is given."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ...board.geometry import OPPOSITE, Square, facing_towards
from ...mission import combat_rules
from ...mission import commands as cmd
from ...mission.odds import assault_odds, break_chance, jam_chance, kill_chance, shot_chance, unsaved_chance
from ...mission.setup import Effect, Weapon, WeaponKind
from ...mission.systems import blasts, overwatch, shooting, traits
from ...mission.view import Model, Role
from ..play.hud import Callout
from ..text.abilities import figures
from ..text.phrases import counted, percent
from ..widgets import theme
from ..widgets.theme import Colour
from . import objectives
from .hit_odds import volley_kills
from .kind_callout import kind_callout
from .path_forecast import path_notes
from .planner import OrderPlanner, PlannedOrder
from .warnings import warning_for

DESTROYS_TARGET = "Destroys the target"


@dataclass
class Forecast(Callout):
    blast: tuple[Square, ...] = ()
    # These squares hold friends that the blast would catch.
    friends: list[Square] = field(default_factory=list)
    # This is the chance that the attacker dies in the assault.
    dies: float = 0
    warned: bool = False


def need_text(need: int) -> str:
    return "a 6" if need == 6 else f"{need}+"


def forecast(planner: OrderPlanner, planned: PlannedOrder) -> Forecast:
    view = planner.view
    victim = view.at.get(planned.target) if planned.target else None
    result = Forecast(view.name(victim), planned.title) if victim else Forecast(planned.title, planned.price)
    if planned.refusal:
        about = kind_callout(view, victim) if victim else None
        return Forecast(
            result.title, "", notes=[(planned.refusal, theme.AMBER), *(about.notes if about else ())]
        )
    _last_action(planner, planned, result)
    if warning := warning_for(view, planned.commands):
        result.warned = True
        result.notes.insert(0, (warning.text, theme.RED))
    if victim and victim.role is Role.STEALER:
        result.notes += _kind_notes(planner, planned, victim)
        dies, _ = assault_odds(view.profile(victim), planner.profile)
        result.notes.append((f"If it attacks you: {percent(dies)} you die", theme.RED))
    result.notes += path_notes(planner, planned)
    last = planned.commands[-1]
    keeps = isinstance(last, cmd.UseAbility) and view.setup.abilities[last.ability].keeps_overwatch
    if planner.model.overwatch and not keeps:
        result.notes.append(("Ends its overwatch", theme.AMBER))
    if planned.cost.cp and view.cp is not None and planned.target:
        result.notes.append((f"Leaves {view.cp - planned.cost.cp} CP", theme.TEXT))
    if planned.cost.forfeits is not None:
        other = view.models[planned.cost.forfeits]
        result.notes.append((f"{view.name(other)} gives up {other.ap} AP", theme.AMBER))
    return result


def _last_action(planner: OrderPlanner, planned: PlannedOrder, result: Forecast) -> None:
    with planner.standing(planned.route):
        match planned.commands[-1]:
            case cmd.Fire() as fire:
                _fire(planner, planned, fire, result)
            case cmd.Assault():
                _assault(planner, planned, result)
            case cmd.Detonate():
                _detonate(planner, result)
            case cmd.SetOverwatch():
                _overwatch(planner, result)
            case cmd.UseConsole(square=square):
                _console(planner, square, result)
            case cmd.UseAbility() as use:
                _ability(planner, planned, use, result)
            case cmd.PlantCharge():
                result.notes.append((f"{DESTROYS_TARGET}, and harms nobody", theme.GREEN))


def _kind_notes(planner: OrderPlanner, planned: PlannedOrder, victim: Model) -> Iterator[tuple[str, Colour]]:
    view, kind = planner.view, planner.view.profile(victim)
    if about := kind_callout(view, victim):
        yield from about.notes
    if kind.burst and view.wounds_left(victim) == 1 and victim.square:
        squares = combat_rules.burst_squares(view.board, planner.state.closed, victim.square)
        places = {each.id: each.square for each in view.troopers}
        if planned.route:
            places[planner.model.id] = planned.route.square
        for friend in (view.models[model] for model, at in places.items() if at in squares):
            yield f"{view.name(friend)} is next to it: {percent(kill_chance(1, kind.burst))} dies", theme.RED


def _fire(planner: OrderPlanner, planned: PlannedOrder, fire: cmd.Fire, result: Forecast) -> None:
    state, weapon = planner.state, planner.view.setup.weapons[fire.weapon]
    if weapon.kind is WeaponKind.GUN:
        target = state.occupant.get(fire.target) or state.doors[fire.target]
        sustained = not planned.cost.free_shot and not planned.route
        misses = shooting.sustained_misses(state, fire.model, weapon, target) if sustained else 0
        need = combat_rules.kill_score(weapon, misses)
        victim, save = planner.view.at.get(fire.target), None
        if victim:
            firer = state.positions[fire.model].square
            save = combat_rules.front_save(state.profile(target), fire.target, victim.facing, firer)
        if save:
            result.notes.append(("This shot meets its front", theme.RED))
        result.chance = kill_chance(weapon.dice, need) * unsaved_chance(save)
        result.detail = f"{planned.title}: {weapon.dice}d6, needs {need_text(need)}"
        if fire.target in state.closed:
            result.title = "Door"
        if planned.cost.free_shot:
            result.notes.append(("The shot is free after moving", theme.GREEN))
        elif need < weapon.kill:
            result.notes.append(("Sustained fire", theme.GREEN))
        _all_shots(planner, planned, weapon, misses, save, result)
        return
    result.blast = combat_rules.blast_squares(state.board, state.closed, fire.target)
    if weapon.kind is WeaponKind.TEMPLATE:
        _template(planner, weapon, result)
        return
    splash = kill_chance(1, state.rules.frag_kill)
    result.chance = splash
    result.detail = f"{weapon.name}: {percent(splash)} for each in the burst"
    if fire.target in state.occupant:
        result.chance = shot_chance(state.rules, planner.profile, weapon)
    _note_victims(planner, result, splash)


def _all_shots(
    planner: OrderPlanner, planned: PlannedOrder, gun: Weapon, misses: int, save: int | None, result: Forecast
) -> None:
    """Note the chance of a kill if the model keeps firing with all its AP."""
    costs = planner.state.rules.costs
    more = (planner.ap - planned.cost.ap) // combat_rules.fire_cost(costs, gun)
    victim = planner.view.at.get(planned.target) if planned.target else None
    wounds = planner.view.wounds_left(victim) if victim else 1
    if more:
        chance = percent(volley_kills(gun, more + 1, misses, planned.cost.free_shot, wounds, save))
        result.notes.append(
            (f"With all {more + 1} shots that its AP allow: {chance}{' kill' * (wounds > 1)}", theme.TEXT)
        )


def _template(planner: OrderPlanner, weapon: Weapon, result: Forecast, spared: int | None = None) -> None:
    result.chance = kill_chance(weapon.dice, weapon.kill)
    # The notes on the model that is aimed at say this already.
    named = result.title
    result.title, result.detail = weapon.name, f"Each in the blast dies on {need_text(weapon.kill)}"
    _note_victims(planner, result, kill_chance(weapon.dice, combat_rules.ally_kill_score(weapon)), spared)
    state = planner.state
    enemies = [state.profile(model) for model in state.models_in(result.blast) if model not in state.squad]
    for name in dict.fromkeys(kind.name for kind in enemies if kind.fireproof and kind.name != named):
        result.notes.append((f"{name}: flames do not harm it", theme.AMBER))
    if enemies and all(kind.fireproof for kind in enemies):
        result.chance = 0
    _note_target(planner, result)


def _note_victims(planner: OrderPlanner, result: Forecast, danger: float, spared: int | None = None) -> None:
    state, view = planner.state, planner.view
    caught = [model for model in state.models_in(result.blast) if model != spared]
    friends = [model for model in caught if model in state.squad]
    enemies = len(caught) - len(friends)
    result.notes.append((f"Catches {enemies or 'no'} {'enemy' if enemies < 2 else 'enemies'}", theme.TEXT))
    result.chance = result.chance if enemies else None
    for friend in friends:
        result.friends.append(state.positions[friend].square)
        result.notes.append((f"{view.name(view.models[friend])} is in it: {percent(danger)} dies", theme.RED))


def _note_target(planner: OrderPlanner, result: Forecast) -> None:
    view, section_of = planner.view, planner.state.board.section_of
    if any(section_of[at] == section_of[result.blast[0]] for at in view.standing_targets):
        result.notes.append((DESTROYS_TARGET, theme.GREEN))


def _detonate(planner: OrderPlanner, result: Forecast) -> None:
    model = planner.model.id
    result.blast = blasts.detonation_squares(planner.state, model)
    if planner.profile.bomb:
        _template(planner, planner.view.setup.weapons[planner.profile.bomb], result, spared=model)
    else:
        result.chance, result.detail = 1, "All in the section die"
        _note_victims(planner, result, 1, spared=model)
        kinds = (planner.state.profile(each) for each in planner.state.models_in(result.blast))
        result.notes += [
            (f"{kind.name}: it takes only one hit", theme.AMBER) for kind in kinds if kind.fireproof
        ]
        _note_target(planner, result)
    result.notes.append((f"{planner.view.name(planner.model)} dies", theme.RED))


def _assault(planner: OrderPlanner, planned: PlannedOrder, result: Forecast) -> None:
    view, square = planner.view, planned.target
    assert square
    if defender := view.at.get(square):
        placed = planner.state.placed(planner.model.id)
        origin = placed.square if placed else planner.behind_entry
        faces = defender.guarding or defender.facing is OPPOSITE[facing_towards(origin, square)]
        result.chance, result.dies = assault_odds(planner.profile, view.profile(defender), faces)
        survives = view.wounds_left(planner.model) > 1
        risk = f"You {'are wounded' if survives else 'die'}: {percent(result.dies)}"
        result.notes.append((risk, theme.RED) if faces else ("It cannot strike back", theme.GREEN))
        result.dies = 0 if survives else result.dies
    elif view.probe and view.probe.square == square:
        result.title, result.chance = "Probe", 1
        result.detail = "Destroys it" if view.probe.damaged else "Damages it"
    else:
        door = view.doors.get(square)
        result.title = "Duct" if door is None else "Bulkhead" if door.bulkhead else "Door"
        result.detail = planned.title
        result.chance = break_chance(planner.profile, view.setup.rules, bool(door and door.armoured))


def _ability(planner: OrderPlanner, planned: PlannedOrder, use: cmd.UseAbility, result: Forecast) -> None:
    state, ability = planner.state, planner.view.setup.abilities[use.ability]
    effect, target = ability.effect, use.target
    if target and effect is Effect.FIRE_PAST and (gun := traits.first_gun(state, use.model)):
        _fire(planner, planned, cmd.Fire(use.model, target, gun.id), result)
        return
    result.title, result.detail = ability.name, figures(ability) or planned.price
    if target and effect in (Effect.GRENADE, Effect.MINE, Effect.FIREBOMB):
        spread = combat_rules.explosion_squares(state.board, state.closed, target)
        result.blast = (target,) if effect is Effect.FIREBOMB else spread
    if effect in (Effect.GRENADE, Effect.FIREBOMB):
        victim = planner.view.at.get(target) if target and effect is Effect.FIREBOMB else None
        result.chance = 0 if victim and victim.profile.fireproof else kill_chance(1, ability.kill)
        _note_victims(planner, result, kill_chance(1, ability.kill))
    elif target:
        result.notes.append((ability.about, theme.TEXT))


def _console(planner: OrderPlanner, square: Square, result: Forecast) -> None:
    view = planner.view
    wired = (at for each in view.working_consoles if each.square == square for at in each.opens)
    doors = sum(objectives.opens(view, at) for at in wired)
    traps = [trap for console, trap in view.traps if console == square]
    if doors or not traps:
        result.notes.append(
            (f"Opens {counted(doors, 'door')}" if doors else "Sets something off", theme.CYAN)
        )
    for trap in traps:
        result.blast += trap.squares
        result.notes.append((f"{counted(trap.count, 'hit')} on all in the marked place", theme.CYAN))
        caught = [view.models[model] for model in planner.state.models_in(trap.squares)]
        for model in caught:
            left = view.wounds_left(model) - trap.count
            fate = (
                f"is left with {counted(left, 'wound')}"
                if left > 0
                else "dies"
                if model.role is not Role.BLIP
                else "is hit"
            )
            result.notes.append((f"{view.name(model)} {fate}", theme.RED if model.trooper else theme.GREEN))
        if not caught:
            result.notes.append(("Nothing is there now", theme.AMBER))


def _overwatch(planner: OrderPlanner, result: Forecast) -> None:
    gun = overwatch.gun_of(planner.state, planner.model.id)
    assert gun
    result.chance = shot_chance(planner.state.rules, planner.profile, gun)
    result.detail = "A shot at each action that it sees"
    if gun.kind is WeaponKind.FRAG:
        result.notes.append(("Holds fire if the burst would catch it or a friend", theme.AMBER))
    for kind in planner.view.setup.kinds.values():
        if kind.evasive:
            result.notes.append((f"Does not fire at a {kind.name}", theme.AMBER))
    if jam_chance(gun):
        result.notes.append((f"Each shot jams {percent(jam_chance(gun))} of the time", theme.AMBER))
