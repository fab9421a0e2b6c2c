"""These functions list the commands that answer the decision."""

from collections.abc import Iterator

from ..core.game import Command, Refusal
from . import commands as cmd
from . import tasks
from .components import TurnStep
from .dispatch import check, in_turn
from .model import Model
from .position import Position
from .systems import consoles, fights, movement, reactions, shooting


def legal(position: Position) -> list[Command]:
    """List the legal commands, with only the plainest ways to group wanderers or to order weapons."""
    return _allowed(position, _candidates(position))


def answerable(position: Position) -> bool:
    """Every question can be accepted, declined or brought to an end, so no move need be searched for."""
    endings = cmd.Accept(), cmd.Pass(), cmd.EndPhase(), *map(cmd.EndTurn, position.models)
    return any(not isinstance(check(position, one), Refusal) for one in endings)


def legal_for(position: Position, model: int) -> list[Command]:
    """List the legal actions of one model, in a turn or in the Nurgle phase."""
    acts = in_turn(position.question) and not isinstance(check(position, cmd.EndTurn(model)), Refusal)
    return _allowed(position, _actions(position, position.models[model])) if acts else []


def _allowed(position: Position, options: Iterator[Command]) -> list[Command]:
    # Moves, which are most of the options, come straight from the search that would check them.
    return [
        one for one in options if isinstance(one, cmd.Move) or not isinstance(check(position, one), Refusal)
    ]


def _candidates(position: Position) -> Iterator[Command]:
    match question := position.question:
        case tasks.AskGarrison():
            yield from _arrangements(position)
        case tasks.AskNurgle():
            idle = tuple(model.id for model in position.commanded if model.idle)
            yield from map(cmd.Wander, dict.fromkeys([idle, *[(model,) for model in idle]]))
            for model in position.commanded:
                yield from _actions(position, model) if model.awake else ()
        case tasks.AskTurn():
            yield from _actions(position, position.models[question.model])
        case tasks.AskReact():
            yield from reactions.reaction_shots(position, question)
        case tasks.AskDodge():
            for square in movement.reach(position, question.model, question.inches).costs:
                yield cmd.Move(question.model, square)
            yield from _doors(position, position.models[question.model])
    if position.setup.gm and in_turn(question):
        for raider in position.raiders:
            yield from (cmd.Award(raider.id, amount + 1) for amount in range(position.rules.most_award))
    if position.setup.gm:
        yield from (cmd.ChooseRot(exits + 1) for exits in range(len(position.open_exits)))
    yield from (cmd.Accept(), cmd.Pass(), cmd.EndPhase())


def _arrangements(position: Position) -> Iterator[Command]:
    free = [square for section in position.board.sections for square in section if position.free(square)]
    for profile in position.setup.profiles.values():
        yield from (cmd.Post(profile.id, square) for square in free if profile.nurgle)
    for model in [model.id for model in position.commanded]:
        yield cmd.Dismiss(model)
        yield from (cmd.Transfer((model,), gm) for gm in range(position.setup.gm_count))
        yield from (cmd.Shift(model, square) for square in free)


def _doors(position: Position, me: Model) -> Iterator[Command]:
    return (cmd.UseDoor(me.id, square) for square in position.contact(me.square) if square in position.doors)


def _actions(position: Position, me: Model) -> Iterator[Command]:
    """Yield the actions that the model might try in its turn. Some may be refused."""
    turn, enemies = movement.planned(position, me.id), position.enemies(me)
    if turn.stage is TurnStep.MOVE:
        yield from (cmd.Declare(me.id, gait, jump) for gait in cmd.Gait for jump in (False, True))
        yield from (cmd.Move(me.id, square) for square in movement.reach_now(position, turn).costs)
        yield from _doors(position, me)
        yield from (cmd.UseConsole(me.id, one.square) for one in consoles.within_reach(position, me.square))
    if me.profile.traits.guide_hit_bonus:
        yield from (cmd.Guide(me.id, foe.id) for foe in enemies)
    yield from shooting.shot_options(position, me, enemies)
    yield from (cmd.Charge(me.id, foe.id) for foe in enemies)
    yield from fights.fight_options(me, position.engaged(me.id))
    if position.setup.gm:
        yield cmd.Wait(me.id)
    yield cmd.EndTurn(me.id)
