"""Says what a hint's move achieves, from what the player can check on the board."""

from collections.abc import Sequence

from ...board.geometry import Square, ahead, front_squares
from ...core.game import Command
from ...mission import commands as cmd
from ...mission import tasks
from ...mission.setup import SQUAD, WeaponKind
from ...mission.view import MissionView, Model, Role
from ..text.phrases import counted, percent
from .forecast import DESTROYS_TARGET, Forecast, forecast
from .hint_facts import HintFacts, enemies_text, place_of
from .overlays import cover
from .path_forecast import overwatch_risk
from .planner import OrderPlanner, PlannedOrder, scratch_game

# These commands are good for the same reason wherever they are given.
_PLAIN: dict[type[Command], str] = {
    cmd.Unjam: "A jammed gun cannot fire.",
    cmd.PlantCharge: "The charge destroys the target.",
    cmd.TakeProbe: "The probe must be carried to win.",
    cmd.GiveProbe: "The other model can take it further.",
    cmd.UseConsole: "The way on depends on it.",
    cmd.Leave: "Getting off the ship counts towards the objective.",
    cmd.Reroll: "A new die is more likely to help than to harm.",
    cmd.TurnToAttacker: "Only a model that faces its attacker can kill it.",
}


def reason(view: MissionView, commands: Sequence[Command], model: Model | None) -> str:
    """Return one sentence. `model` is the one that the commands are for, if they name one."""
    last = commands[-1]
    deed = next((each for each in reversed(commands) if not isinstance(each, cmd.Step | cmd.Turn)), last)
    if type(deed) in _PLAIN:
        return _PLAIN[type(deed)]
    if isinstance(deed, cmd.UseAbility):
        return view.setup.abilities[deed.ability].about
    facts = HintFacts(view, commands)
    if model is None or not isinstance(last, cmd.Action | cmd.Reveal):
        return _answer(facts)
    match last:
        case cmd.Reveal():
            return _reveal(facts, model)
        case cmd.Fire() | cmd.Assault() | cmd.Detonate():
            return _attack(facts, facts.ready.models[model.id], last)
        case cmd.Bust():
            return "The door is in the way."
        case cmd.SetOverwatch():
            return _overwatch(facts, model)
    return _squad_move(facts, model) if model.trooper else _swarm_move(facts, model)


def _attack(facts: HintFacts, model: Model, command: cmd.Fire | cmd.Assault | cmd.Detonate) -> str:
    view, target = facts.ready, place_of(model)
    if isinstance(command, cmd.Fire):
        target = command.target
    elif isinstance(command, cmd.Assault) and model.square and model.facing:
        target = ahead(model.square, model.facing)
    cost = facts.game.check(command)
    assert isinstance(cost, cmd.Cost)
    planner = OrderPlanner(view, facts.game, model, command.cp, 0)
    told = forecast(planner, PlannedOrder("", (command,), cost, target=target))
    victim, chance = view.at.get(target) if target else None, percent(told.chance or 0)
    frag = (
        isinstance(command, cmd.Fire) and view.setup.weapons[command.weapon].kind is not WeaponKind.TEMPLATE
    )
    if told.blast and not (frag and victim):
        return _blast(facts, told)
    if victim is None:
        if target in view.doors:
            return f"{chance} to destroy the door, which would clear the way{' at no cost' * cost.free_shot}."
        return f"{chance} to hit the {told.title.lower()}, which the squad must keep whole."
    risk = f", and {percent(told.dies)} to die" if told.dies else ""
    if victim.trooper:
        needed = ", whom the mission needs" * (victim in view.key_models)
        return f"{chance} to kill {view.name(victim)}{needed}{risk or ', with no blow in return'}."
    prey = facts.prey(view, victim)
    threat = f"that could reach {view.name(prey)}" if prey else "before it comes near"
    return f"{chance} to {'wound' if view.wounds_left(victim) > 1 else 'kill'} the stealer {threat}{risk}."


def _blast(facts: HintFacts, told: Forecast) -> str:
    if any(note == DESTROYS_TARGET for note, _ in told.notes):
        return "This destroys the target."
    if told.chance and (caught := [enemy for enemy in facts.swarm if enemy.square in told.blast]):
        return f"The blast catches {enemies_text(caught)}, with {percent(told.chance)} to kill."
    if barred := facts.reaching(facts.ready, told.blast):
        return f"The blast falls on the way that {enemies_text(barred)} could take."
    return "The blast clears the way."


def _overwatch(facts: HintFacts, model: Model) -> str:
    if comers := facts.reaching(facts.ready, cover(facts.game.state, model.id)):
        return f"Overwatch covers ground that {enemies_text(comers)} can reach."
    return "No enemy in play can get there yet, but overwatch is ready for new ones."


def _squad_move(facts: HintFacts, model: Model) -> str:
    before, after = facts.before, facts.after
    start, end = model.square, facts.end_of(model)
    if start is None or end is None:
        return "The squad needs it aboard."
    if isinstance(facts.last, cmd.UseDoor) and facts.last.square not in facts.game.state.closed:
        comers = facts.reaching(facts.ready, [facts.last.square])
        return f"The door costs {enemies_text(comers) or 'any stealer'} AP to open."
    was, now = facts.reaching(before, [start]), facts.reaching(after, [end])
    if len(now) < len(was):
        return f"This takes it out of reach of {enemies_text([each for each in was if each not in now])}."
    moved = after.model(model.id)
    if now and moved and moved.facing and moved.facing is not model.facing:
        steps = facts.steps_from(before.board.floor.intersection(front_squares(end, moved.facing)))
        around = facts.steps_from([end])
        if faced := [e for e in now if (at := place_of(e)) in steps and at and steps[at] < around[at]]:
            return f"It then faces the way by which {enemies_text(faced)} can reach it."
    opened = facts.last.square if isinstance(facts.last, cmd.UseDoor) else None
    for name, squares in facts.destinations():
        steps = facts.steps_from(squares)
        if start not in steps or end not in steps:
            continue
        if gain := max(0, steps[start] - steps[end]):
            return f"This is {counted(gain, 'step')} nearer {name}, with {steps[end] or 'none'} to go."
        if opened and steps[opened] < steps[end]:
            return f"The door is on the way to {name}."
    if watched := facts.reaching(after, scratch_game(after).state.field_of(model.id) if moved else ()):
        return f"From there it sees ground that {enemies_text(watched)} can reach."
    if now:
        return f"It takes a stand against {enemies_text(now)}."
    return "It takes its place in the formation, where no enemy in play can reach it."


def _swarm_move(facts: HintFacts, model: Model) -> str:
    view, start, end = facts.before, place_of(model), facts.end_of(model)
    if not (start and end and (nearest := facts.nearest_trooper(end))):
        return "It gets ready for the squad."
    prey, steps = nearest
    gain = facts.steps_from([prey.square] if prey.square else []).get(start, 0) - steps
    where = f"{counted(steps, 'step')} from {view.name(prey)}"
    game = scratch_game(view)
    planner = OrderPlanner(view, game, model, False, 0)
    if model.role is Role.STEALER and (
        risk := overwatch_risk(planner, PlannedOrder("", tuple(facts.commands)))
    ):
        return f"It risks overwatch ({percent(risk)} to die) to {'get' if gain > 0 else 'stand'} {where}."
    if isinstance(facts.last, cmd.UseDoor | cmd.Turn) and start == end:
        return f"It readies its next move, {where}."
    seen = any(end in facts.game.state.field_of(each) for each in facts.game.state.troopers())
    verb = "closes to" if gain > 0 or model.square is None else "takes up a place"
    return f"It {verb} {where}{'' if seen else ', out of sight'}."


def _reveal(facts: HintFacts, blip: Model) -> str:
    if prey := facts.prey(facts.before, blip):
        return f"A blip cannot attack, and its stealers could reach {facts.before.name(prey)}."
    return "A blip can neither attack nor step into the squad's sight, and its stealers can."


def _distance(facts: HintFacts, square: Square) -> str:
    if nearest := facts.nearest_trooper(square):
        return f"{counted(nearest[1], 'step')} from {facts.before.name(nearest[0])}"
    return "ready for the squad"


def _answer(facts: HintFacts) -> str:
    view = facts.before
    match facts.last, view.question:
        case cmd.EndPhase(), _:
            return _end(facts)
        case cmd.PlaceBlip(entry), _:
            return f"That entry is {_distance(facts, entry)}."
        case cmd.Place(square) | cmd.Deploy(square=square), question if question and question.seat != SQUAD:
            return f"There it is {_distance(facts, square)}."
        case cmd.Place(square), _:
            return f"There it is {_distance(facts, square)}, and can do the least harm."
        case cmd.Deploy(square=square), _:
            return _deployment(facts, square)
        case cmd.Face(), _:
            return "It then needs the fewest turns on its way to the squad."
        case cmd.Choose(), tasks.AskHoldBack():
            return "The squad can best spare it at the start."
        case cmd.Choose(), _:
            return "It is best placed to carry it safely."
        case cmd.Pass(), tasks.AskReroll():
            return "A new die is more likely to harm than to help."
        case cmd.Pass(), tasks.AskInterrupt() if view.cp:
            return f"Your {view.cp} CP may do more good later in this turn."
    return "Nothing that can be done now would help."


def _deployment(facts: HintFacts, square: Square) -> str:
    for name, squares in facts.destinations():
        if steps := facts.steps_from(squares).get(square):
            return f"That is its place in the file, {counted(steps, 'step')} from {name}."
    return "That is its place in the file."


def _end(facts: HintFacts) -> str:
    view = facts.before
    if view.decision and view.decision.seat != SQUAD:
        return "No other stealer or blip gains by moving now."
    comers = facts.reaching(view, (model.square for model in view.troopers))
    if not comers:
        return "No enemy in play can reach the squad this turn."
    watching = sum(model.overwatch for model in view.troopers)
    kept = [f"{watching} on overwatch"] * bool(watching) + [f"{view.cp} CP for interrupts"] * bool(view.cp)
    if not kept:
        return f"Nothing more would help against {enemies_text(comers)} in reach."
    return f"You meet {enemies_text(comers)} with {' and '.join(kept)}."
