"""Says what a hint's move achieves, from what the player can check on the board."""

from collections.abc import Iterable, Sequence
from math import inf

from ...board.geometry import Square
from ...core.game import Command, Refusal
from ...raid import commands as cmd
from ...raid import tasks
from ...raid.model import Model
from ...raid.odds import Odds
from ...raid.systems.loot import unsearched
from ...raid.view import RaidView
from ..text.phrases import counted, percent
from .formatting import inches, wounds_lost
from .move_paths import safe_squares

# These are the reasons for a yes and for a no.
_ANSWERS: dict[type, tuple[str, str]] = {
    tasks.AskReturn: ("A prisoner can still bring out loot.", "A prisoner could gain nothing now."),
    tasks.AskReroll: ("A second roll is likely to be better.", "A second roll is not likely to be better."),
    tasks.AskShield: ("This attack is dangerous enough for it.", "A worse attack may come."),
    tasks.AskGear: ("Your gear is worth more than this find.", "The loot is worth more than your gear now."),
    tasks.AskReact: ("", "No shot is worth its noise."),
    tasks.AskDodge: ("", "No square in reach is safer."),
}


def reason(view: RaidView, commands: Sequence[Command]) -> str:
    """Return one sentence. Only the last command may roll, so the others are played through."""
    game, first, last = view.determinize(), commands[0], commands[-1]
    for command in commands[:-1]:
        game.apply(command)
    ready = game.view(view.seat)
    match last:
        case cmd.Shoot() | cmd.Fight():
            target = ready.models[last.aims[0].target]
            return f"{_harm(ready.odds(last)[target.id])}{_stakes(target)}."
        case cmd.Charge(model, target) if not isinstance(plan := ready.charge_odds(model, target), Refusal):
            _, melee = ready.threat(model, target, charged=True)
            return f"{percent(plan.chance)} to get there, then {_harm(melee) if melee else 'a fight'}."
        case cmd.Guide(model):
            return f"It gives +{ready.models[model].profile.traits.guide_hit_bonus} to hit this turn."
        case cmd.Wander():
            return "They hear nobody, and may drift into earshot of a raider."
    if not isinstance(first, cmd.Action):
        return _answer(view, first)
    if any(isinstance(command, cmd.UseConsole) for command in commands):
        return "The way on depends on that console."
    me = view.models[first.model]
    end = next((each.to for each in reversed(commands) if isinstance(each, cmd.Move)), me.square)
    if isinstance(last, cmd.Declare) and last.gait is cmd.Gait.ADVANCE:
        return _advance(ready, me, end)
    return _raider_move(view, ready, me, end, last) if me.raider else _nurgle_move(view, me, end)


def _harm(odds: Odds) -> str:
    return f"{percent(odds.kill)} to kill" if odds.kill else f"{wounds_lost(odds)} on average"


def _advance(view: RaidView, me: Model, start: Square) -> str:
    places = {"raider": [each.square for each in view.raiders]}
    if me.raider:
        places = {"loot": [*unsearched(view).values()], "way out": [*safe_squares(view)]}
    gaps = ((name, _way(view, start, squares)) for name, squares in places.items())
    far = " and ".join(f"the nearest {name} {inches(gap)} away" for name, gap in gaps if 0 < gap < inf)
    return f"A die is added to the move{f', with {far}' if far else ''}."


def _stakes(target: Model) -> str:
    return f", and it carries {target.archeotech} archeotech" if target.raider and target.archeotech else ""


def _way(view: RaidView, start: Square, goals: Iterable[Square]) -> float:
    route = view.route(start, goals)
    return route[0] if route else inf


def _raider_move(view: RaidView, ready: RaidView, me: Model, end: Square, last: Command) -> str:
    assert isinstance(last, cmd.Action)
    alarm = ready.noise(last)
    heard = (
        f"{counted(len(alarm.hearers), 'Nurgle model') if alarm.hearers else 'no Nurgle model'} will hear you"
    )
    gait = ready.turn_of(me.id).gait
    if not ready.search_bar(me.id, end, gait) and (
        things := ready.lootable(me.id, end, ready.opens_vaults(gait, alarm.level))
    ):
        worth = sum(map(view.loot_value, things))
        return f"A search there finds {worth:.1f} archeotech on average, and {heard}."
    exits, loot = safe_squares(view), unsearched(view).values()
    if end in exits and me.archeotech:
        return f"From there you can extract with {me.archeotech} archeotech."
    leaving = [("a way out", exits)] if me.archeotech or view.last_round or not loot else []
    for name, squares in *leaving, ("loot", loot):
        if (left := _way(view, end, squares)) < _way(view, me.square, squares):
            return f"This brings {name} within {inches(left)}, and {heard}."
    if end == me.square:
        return f"Nothing more would gain anything, and {heard}."
    foes = [foe.square for foe in view.enemies(me)]
    if (gap := _way(view, end, foes)) > _way(view, me.square, foes):
        return f"The nearest enemy is then {inches(gap)} away, and {heard}."
    return f"This heads for better loot than the nearest, and {heard}." if loot else f"There, {heard}."


def _nurgle_move(view: RaidView, me: Model, end: Square) -> str:
    if end == me.square:
        return "It has no better square, and no attack worth making."
    gap, prey = min(((_way(view, end, [each.square]), each.id) for each in view.raiders), default=(inf, 0))
    if gap == inf:
        return "It takes up a post."
    raider, exits = view.models[prey], safe_squares(view)
    nearer = ", and nearer a way out than the raider is" * (
        _way(view, end, exits) < _way(view, raider.square, exits)
    )
    return f"It is then {inches(gap)} from {raider.name}{nearer}."


def _answer(view: RaidView, command: Command) -> str:
    yes = isinstance(command, cmd.Accept)
    match question := view.question:
        case tasks.AskExtract(model) if yes:
            haul = view.models[model].archeotech
            if view.last_round:
                return "Whoever stays now is lost."
            return f"What is left aboard is not worth the risk to your life and {haul} archeotech."
        case tasks.AskExtract():
            return (
                f"With {counted(sum(each.open for each in view.exits), 'exit')} open, there is time for more."
            )
        case tasks.AskSearch(model):
            return f"It finds {sum(map(view.loot_value, view.searchable(model))):.1f} archeotech on average."
        case tasks.AskGarrison():
            return "The garrison can start as it stands."
    if type(question) in _ANSWERS:
        return _ANSWERS[type(question)][not yes]
    return "No other model gains by acting now."
