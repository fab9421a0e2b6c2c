"""Raiders of every level go to a console that opens their way out, or loot that they have time to fetch."""

from ...board.geometry import Square
from ...board.scenario import Console
from ...core.game import Command
from ...raid.commands import Move, UseConsole
from ...raid.components import TurnStep
from ...raid.locks import console_squares, reach_by_consoles
from ...raid.model import Model
from ...raid.systems.consoles import within_reach, working
from ...raid.systems.loot import is_vault, unsearched
from ...raid.view import RaidView
from .answers import rounds_left
from .distance_maps import FAR, distance_maps_of

# A raider keeps this many rounds in hand, in case an exit rots on the way.
_MARGIN = 2
# It goes to a console for loot from this many moves away.
_FARTHEST = 3


def _loot(view: RaidView, vaults: bool) -> list[Square]:
    things = unsearched(view).items()
    return [at for one, at in things if view.loot_value(one) >= 1 and (vaults or not is_vault(view, one))]


def _worth_using(view: RaidView, me: Model, console: Console, here: set[Square], vaults: bool) -> bool:
    board, solid = view.board, view.terrain - view.openable
    farther = [one for one in working(view) if here.isdisjoint(console_squares(board, one, solid))]
    beyond = reach_by_consoles(board, [me.square], solid - set(console.opens), farther)
    exits = view.open_exit_squares
    if here.isdisjoint(exits):
        return not beyond.isdisjoint(exits)
    maps, opened = distance_maps_of(view), distance_maps_of(view, view.barred & beyond)
    walks, onward = maps.far(me.square), opened.far(console.square)
    inches, in_hand = walks.get(console.square, FAR), (rounds_left(view) - _MARGIN) * me.profile.move

    def way_out(square: Square) -> float:
        return opened.nearest_exit(view.exits, square).get(square, FAR)

    plain = min(walks.get(at, FAR) for at in exits)
    if plain >= in_hand:
        return inches + way_out(console.square) + me.profile.move < plain
    sites = [site for at in _loot(view, vaults) for site in board.neighbours(at, solid - beyond)]
    nearest = min((walks.get(site, FAR) for site in sites), default=FAR)
    return inches <= min(_FARTHEST * me.profile.move, max(nearest, me.profile.move)) and any(
        inches + onward.get(site, FAR) + way_out(site) < in_hand for site in sites if site not in here
    )


def wanted_console(view: RaidView, me: Model, vaults: bool = True) -> Console | None:
    """Return the nearest console that is worth the walk. Without `vaults`, a vault is no reason."""
    if not (consoles := working(view)):
        return None
    solid = view.terrain - view.openable
    walks = view.board.walk([me.square], solid)
    steps = {
        one: min(near)
        for one in consoles
        if (near := [walks[at] for at in console_squares(view.board, one, solid) if at in walks])
    }
    nearest_first = sorted(steps, key=steps.__getitem__)
    return next((one for one in nearest_first if _worth_using(view, me, one, set(walks), vaults)), None)


def _walk(view: RaidView, me: Model, goals: list[Square]) -> Move | None:
    """Return the shortest move of those that end nearest to a goal."""
    left = distance_maps_of(view).search(goals, len(view.board.floor) * view.rules.diagonal)
    squares = [at for at in (me.square, *view.reach(me.id).costs) if at in left]
    to = min(squares, key=left.__getitem__, default=me.square)
    return None if to == me.square else Move(me.id, to)


def console_command(view: RaidView, me: Model, vaults: bool = True) -> Command | None:
    """Return the next part of the raider's move if a console decides it."""
    turn = view.turn_of(me.id)
    if not view.setup.layout.consoles or turn.stage is not TurnStep.MOVE or view.engaged(me.id):
        return None
    if console := wanted_console(view, me, vaults):
        if view.allows(use := UseConsole(me.id, console.square)):
            return use
        return _walk(view, me, console_squares(view.board, console, view.terrain - view.openable))
    # The planners move only a raider that has spent nothing, so one that began at a console goes on here.
    used = [one for one in within_reach(view, me.square) if one.square in view.progress.consoles]
    doors = [at for one in used for at in one.opens if at not in view.closed]
    return _walk(view, me, doors) if doors and turn.spent == view.rules.door else None
