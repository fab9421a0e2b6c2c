"""Which models hold until an enemy comes into sight. The rules know nothing of it."""

from collections.abc import Collection, Sequence

from ...core.game import Event, Seat
from ...mission import commands as cmd
from ...mission import events as ev
from ...mission.setup import ENEMY, SQUAD
from ...mission.state import MissionState
from ...mission.view import MissionView, Model
from ...session.client import GameClient
from .planner import scratch_game


def enemies_in_sight(state: MissionState, view: MissionView, model: Model) -> set[int]:
    """Stealers and blips look all round, and those behind an entry look from it."""
    foes = {at: other.id for at, other in view.at.items() if bool(other.trooper) != bool(model.trooper)}
    if model.trooper:
        return {foe for at, foe in foes.items() if model.square and state.sees(model.id, at)}
    origin, blockers = model.square or model.entry, state.blockers(model.id)
    return {foe for at, foe in foes.items() if origin and view.board.sight.clear(origin, at, blockers)}


def overwatch_orders(view: MissionView, models: Collection[int]) -> list[cmd.SetOverwatch]:
    """Return an order for each of those models that can pay for overwatch with its own AP."""
    game, orders = scratch_game(view), []
    # The active model goes first, because it gives up its AP once another acts.
    for model in sorted(models, key=lambda model: (model != view.active, model)):
        order = cmd.SetOverwatch(model)
        if isinstance(cost := game.check(order), cmd.Cost) and not cost.cp:
            game.apply(order)
            orders.append(order)
    return orders


class Holds:
    """Each seat's holding models are kept as its memo with the host, so that they are saved."""

    def __init__(self, client: GameClient[MissionView]) -> None:
        self._client = client
        words = {word for memo in client.memos.values() for word in memo.split()}
        self.models = {model for model in client.view(client.viewer).models if str(model) in words}

    def of(self, view: MissionView, seat: Seat) -> list[Model]:
        side = view.troopers if seat == SQUAD else [*view.stealers, *view.blips]
        return [model for model in side if model.id in self.models]

    def change(self, models: Collection[int], holding: bool) -> None:
        before = self.models
        self.models = before.union(models) if holding else before.difference(models)
        view = self._client.view(self._client.viewer)
        for seat in self._client.local if self.models != before else ():
            self._client.remember(seat, " ".join(str(model.id) for model in self.of(view, seat)))

    def wake(self, events: Sequence[Event], before: MissionView, after: MissionView) -> list[Model]:
        """End the hold of each model that was attacked or has a new enemy in sight, and return them."""
        holders = [*self.of(after, SQUAD), *self.of(after, ENEMY)]
        if not holders or not events:
            return []
        then, now = scratch_game(before).state, scratch_game(after).state
        attacked = {event.defender for event in events if isinstance(event, ev.Assaulted)}
        woken = [
            model
            for model in holders
            if model.id in attacked
            or enemies_in_sight(now, after, model) - enemies_in_sight(then, before, before.models[model.id])
        ]
        self.change([model.id for model in woken], False)
        return woken
