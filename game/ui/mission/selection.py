"""Tracks the player's selection, and works out what a click on each square would do."""

from collections.abc import Sequence
from math import inf

from ...board.geometry import FACINGS, Facing, Square, ahead, distance, facing_towards
from ...core.game import Command, Refusal
from ...mission import commands as cmd
from ...mission.entries import outward
from ...mission.game import MissionGame
from ...mission.setup import SQUAD
from ...mission.systems import reinforcement, reveals
from ...mission.tasks import Ask, AskDeploy, AskHoldBack, AskInterrupt, AskPlace
from ...mission.view import MissionView, Model
from .action_button import ActionButton
from .attacks import Attacks
from .board_state import entry_square
from .forecast import Forecast, forecast
from .options import options
from .planner import OrderPlanner, PlannedOrder, scratch_game

# A model's actions answer these decisions.
ACTING = (Ask.ACT, Ask.INTERRUPT, Ask.FREE_SHOT)


class Selection:
    def __init__(self, view: MissionView) -> None:
        self.selected: int | None = None
        # These models take an order together. It is empty, or holds the selected model and others.
        self.group: tuple[int, ...] = ()
        # This is the key of the action button whose target is being chosen.
        self.aiming: str | None = None
        # These models have been told to stay as they are, so none of them has yet to act.
        self.resting: set[int] = set()
        self.pay_cp = False
        self.keep_ap = False
        self.on_state_changed(view)

    def on_state_changed(self, view: MissionView) -> None:
        self.view = view
        self.asked = view.decision.kind if view.decision else None
        self.aiming = None
        self._game: MissionGame | None = None
        self._clear_cache()

    def _clear_cache(self) -> None:
        self._planner: OrderPlanner | None = None
        self._attacks: Attacks | None = None
        self._options: list[ActionButton] | None = None
        self._orders: dict[tuple[Square, Facing | None], PlannedOrder | None] = {}
        self._forecasts: dict[PlannedOrder, Forecast] = {}

    @property
    def game(self) -> MissionGame:
        if self._game is None:
            self._game = scratch_game(self.view)
        return self._game

    @property
    def model(self) -> Model | None:
        return None if self.selected is None else self.view.models.get(self.selected)

    @property
    def planner(self) -> OrderPlanner | None:
        if self._planner is None and self.asked in ACTING and (model := self.model) in self.candidates:
            assert model
            keep = self.view.setup.rules.costs.overwatch if self.keep_ap else 0
            self._planner = OrderPlanner(self.view, self.game, model, self.pay_cp, keep)
        return self._planner

    @property
    def attacks(self) -> Attacks | None:
        if self._attacks is None and self.planner:
            self._attacks = Attacks(self.planner)
        return self._attacks

    def next_attack(self, square: Square | None) -> None:
        """Make a click on that enemy take the next way to attack it."""
        if square and self.attacks:
            self.attacks.pick_next(square)
            self.aim(None)

    @property
    def options(self) -> list[ActionButton]:
        if self._options is None:
            self._options = options(self.planner) if self.planner else []
        return self._options

    @property
    def aimed(self) -> ActionButton | None:
        return next((option for option in self.options if option.key == self.aiming), None)

    @property
    def candidates(self) -> list[Model]:
        """Return the models that can answer the current decision."""
        view, question = self.view, self.view.question
        if isinstance(question, AskDeploy | AskHoldBack):
            return view.undeployed(question.squad)
        if isinstance(question, AskInterrupt):
            return [model for model in view.troopers if model.id in question.witnesses]
        if self.asked == Ask.FREE_SHOT:
            return [model for model in view.troopers if model.id == view.free_shot]
        if view.decision is None or self.asked not in (Ask.ACT, Ask.CARRIER):
            return []
        return view.troopers if view.decision.seat == SQUAD else [*view.stealers, *view.blips]

    @property
    def idle(self) -> list[Model]:
        """Return the models that could act and have not yet done so this phase."""
        awake = (model for model in self.candidates if model.id not in self.resting)
        return [m for m in awake if m.ap and not m.activated and not m.held and not m.overwatch]

    def next_idle(self) -> int | None:
        """Return the next model that has yet to act, preferring one that no friend blocks."""
        last = self.selected or 0
        order = sorted(self.idle, key=lambda m: (self._blocked_by_friend(m), m.id <= last, m.id))
        return order[0].id if order else None

    @property
    def members(self) -> list[Model]:
        """Return the models that an order is for: the group, or else the selected model."""
        chosen = (self.asked == Ask.ACT and self.group) or (self.selected,)
        return [model for model in self.candidates if model.id in chosen]

    @property
    def grouped(self) -> bool:
        return bool(self.group) and len(self.members) > 1

    def select(self, model: int | None) -> None:
        self.selected, self.aiming, self.group = model, None, ()
        self._clear_cache()

    def select_group(self, models: Sequence[int]) -> None:
        self.select(self.selected if self.selected in models else next(iter(models), None))
        self.group = tuple(models) if len(models) > 1 else ()

    def aim(self, key: str | None) -> None:
        self.aiming = key
        self._orders.clear()

    def switch(self, setting: str) -> None:
        """Turn `pay_cp` or `keep_ap` on or off."""
        setattr(self, setting, not getattr(self, setting))
        self._clear_cache()

    def choose_for_decision(self) -> None:
        """Select a model that can answer, unless one is selected already."""
        view, able = self.view, self.candidates
        stealer = view.models.get(view.decision.subject or 0) if view.decision else None
        if self.asked == Ask.INTERRUPT and stealer and (threat := stealer.square):
            # A jammed model comes first, and then the one nearest to the stealer.
            self.select(min(able, key=lambda m: (not m.jammed, distance(m.square or threat, threat))).id)
        elif able and self.model not in able:
            active = [model for model in able if model.id == view.active and model.ap]
            self.select(min(active or self.idle or able, key=self._priority).id)

    def _priority(self, model: Model) -> tuple[bool, float]:
        """Return a sort key that puts unblocked models first, and then those nearest to the enemy."""
        foes = (
            at for at, other in self.view.at.items() if (other.trooper is None) != (model.trooper is None)
        )
        gaps = [distance(model.square, at) for at in foes] if model.square else []
        return self._blocked_by_friend(model), min(gaps, default=inf)

    def _blocked_by_friend(self, model: Model) -> bool:
        """Return whether a friend stands directly ahead, and so should move first."""
        next_square = ahead(model.square, model.facing) if model.square and model.facing else None
        next_square = next_square or entry_square(self.view, model)
        front = self.view.at.get(next_square) if next_square else None
        return front is not None and (front.trooper is None) == (model.trooper is None)

    def neighbour(self, step: int) -> int | None:
        """Return the next model that can still act, or else the next of any."""
        able = sorted(self.candidates, key=lambda model: model.id)
        free = [model.id for model in self.idle if not self._blocked_by_friend(model)]
        if step > 0 and self.selected == self.view.active and free:
            return free[0]
        fresh = [m for m in able if m.ap and not self.view.done(m) and not m.held and m.id != self.selected]
        fresh = [model for model in fresh if model.id not in self.resting]
        ids = [model.id for model in fresh or able][::step]
        onward = [model for model in ids if self.selected is None or (model - self.selected) * step > 0]
        return next(iter(onward or ids), self.selected)

    def answers(self) -> dict[Square, Command]:
        """Map each square to its answer, for a question about placing or facing."""
        view, question = self.view, self.view.question
        if isinstance(question, AskDeploy) and (model := self.model) in self.candidates and model:
            starts = view.setup.layout.deployments[question.squad].squares
            return {square: cmd.Deploy(model.id, square) for square, _ in starts if square not in view.at}
        if isinstance(question, AskPlace):
            return {
                square: cmd.Place(square) for square in reveals.spaces(self.game.state, question.emerging)
            }
        if self.asked == Ask.ENTRY:
            return {
                square: cmd.PlaceBlip(entry)
                for entry in reinforcement.open_entries(self.game.state)
                for square in (entry, ahead(entry, outward(view.board, entry)))
            }
        if self.asked == Ask.CARRIER:
            return {
                model.square: cmd.Choose(model.id)
                for model in view.troopers
                if model.square and not model.charges
            }
        if self.asked == Ask.FACING and question and question.subject:
            origin = self.game.state.positions[question.subject].square
            return {ahead(origin, facing): cmd.Face(facing) for facing in FACINGS}
        return {}

    def order_at(self, square: Square, facing: Facing | None = None) -> PlannedOrder | None:
        if (square, facing) not in self._orders:
            self._orders[square, facing] = self._plan(square, facing)
        return self._orders[square, facing]

    def forecast(self, planned: PlannedOrder) -> Forecast:
        assert self.planner
        if planned not in self._forecasts:
            self._forecasts[planned] = forecast(self.planner, planned)
        return self._forecasts[planned]

    def turn_towards(self, square: Square) -> PlannedOrder | None:
        model = self.model
        if not self.planner or not model or not model.square or square == model.square:
            return None
        return self.planner.walk(model.square, facing_towards(model.square, square))

    def _plan(self, square: Square, facing: Facing | None) -> PlannedOrder | None:
        if option := self.aimed:
            use = None if facing else option.uses.get(square)
            return use or (option.aim(square, facing) if option.aim else None)
        if self.attacks and (attack := self.attacks.chosen(square)):
            return attack.order
        if self.planner:
            return self.planner.at(square, facing)
        answer = self.answers().get(square)
        if answer is None or isinstance(self.game.check(answer), Refusal):
            return None
        return PlannedOrder("", (answer,))
