"""A GM's controls in the Nurgle phase, and those that it has at every decision."""

from collections.abc import Sequence
from functools import partial
from math import ceil, dist

from pygame import Rect

from ...board.geometry import Square
from ...raid.commands import Award, ChooseRot, EndPhase, EndTurn, Wander
from ...raid.model import Model
from ...raid.systems.sound import audible
from ...raid.view import RaidView
from ..board import marks
from ..board.marks import Mark
from ..play.hud import Button
from ..text.phrases import counted
from ..widgets import theme
from ..widgets.chords import adding
from ..widgets.dialogs import Dialog
from ..widgets.ui import Ui
from .decision_controls import DecisionControls
from .forecast import strip
from .menu import Choice, Menu
from .turn import TurnControls


class GmControls(DecisionControls):
    """What a GM can do both before the raid and in the Nurgle phase."""

    def open_menu(
        self, title: str, choices: Sequence[Choice], square: Square | None = None, chosen: int = 0
    ) -> None:
        square = square or self.flow.board.square_at(self.flow.board.camera.clear.center)
        self.flow.pointer.jump(square)
        self.menu = Menu(square, title, "", choices, chosen=chosen)

    def click_with_menu(self, square: Square) -> None:
        if self.menu and self.menu.square == square:
            self.menu.pick()
        else:
            self.menu = None

    def refuse_other_gms(self, model: Model) -> None:
        self.flow.refuse(f"That model belongs to {self.flow.presenter.seat_name(model.seat)}.")

    def _offer_rot(self) -> None:
        view, left = self.view, len(self.view.open_exits)
        choices = [
            Choice(
                f"{counted(exits, 'exit')} a round",
                f"The raid ends after round {max(view.round, 1) + ceil(left / exits) - 1}",
                partial(self.order, ChooseRot(exits)),
            )
            for exits in range(1, left + 1)
        ]
        self.open_menu("How many exits rot?", choices, chosen=min(view.rot_rate, left) - 1)

    def rot_button(self) -> Button:
        tip = "Choose how many exits rot as each round begins."
        return Button(
            "Rot", self._offer_rot, "biohazard", "raid_rot", counted(self.view.rot_rate, "exit"), tip
        )


class PhaseControls(GmControls):
    """The Nurgle phase with no model chosen. It is also mixed into a Nurgle model's turn."""

    def _ending_turn(self) -> list[EndTurn]:
        """What must come before another model may act."""
        return [EndTurn(self.view.active_turn.model)] if self.view.active_turn else []

    def refuse_actor(self, model: Model) -> None:
        spent = (
            "A guard acts once in a round, and only if it hears a raider."
            if model.post
            else "It has had its turn."
        )
        self.flow.refuse("It hears no raider." if model.idle else spent)

    def pick(self, model: Model) -> None:
        self.pending.picked = model.id
        if ending := self._ending_turn():
            self.order(*ending)
        else:
            self.flow.controls.on_state_changed()

    def pick_at(self, square: Square) -> bool:
        """Whether there was a Nurgle model there to pick."""
        model = self.view.at.get(square)
        if model is None or model.raider:
            return False
        if model.seat != self.flow.decision.seat:
            self.refuse_other_gms(model)
        elif adding() or self.pending.group is not None:
            self.toggle_in_group(model)
        elif model.awake:
            self.pick(model)
        elif model.idle:
            wander = partial(self.order, *self._ending_turn(), Wander((model.id,)))
            self.menu = Menu(
                square, model.name, "hears nobody", [Choice("Wander alone", '2D6" at random', wander)]
            )
        elif model is not self.me:
            self.refuse_actor(model)
        return True

    def click(self, square: Square) -> None:
        if self.menu and self.menu.square == square:
            self.menu.pick()
        elif not self.pick_at(square):
            self.cancel()

    def cycle(self, step: int) -> None:
        awake, now = self.view.awake, self.me.id if self.me else 0
        later = [model for model in awake[::step] if (model - now) * step > 0]
        if awake:
            self.pick(self.view.models[(later or awake[::step])[0]])

    def _offer_awards(self) -> None:
        raiders = self.view.raiders
        if len(raiders) == 1:
            self._offer_amounts(raiders[0])
            return
        choices = [
            Choice(raider.name, f"Has {raider.archeotech}", partial(self._offer_amounts, raider))
            for raider in raiders
        ]
        self.open_menu("Award a bonus to", choices)

    def _offer_amounts(self, raider: Model) -> None:
        choices = [
            Choice(
                f"+{amount} archeotech",
                f"Then has {raider.archeotech + amount}",
                partial(self.order, Award(raider.id, amount)),
            )
            for amount in range(1, self.view.rules.most_award + 1)
        ]
        self.open_menu(f"Award {raider.name}", choices)

    def set_group(self, models: Sequence[int] | None) -> None:
        """Pick those models to move together, or with None go back to one at a time."""
        self.pending.group = None if models is None else tuple(models)
        self.flow.controls.on_state_changed()

    def toggle_in_group(self, model: Model) -> None:
        group = self.pending.group or ((self.me.id,) if self.me and self.me.id != model.id else ())
        if model.id in group:
            self.set_group([other for other in group if other != model.id])
        elif model.id in can_act(self.view):
            self.set_group([*group, model.id])
        else:
            self.refuse_actor(model)

    def group_button(self) -> Button:
        tip = "Pick several models, then click once to move them all. Or Shift-click models."
        refusal = "" if can_act(self.view) else "None is left to move."
        return Button(
            "Group",
            partial(self.set_group, [self.me.id] if self.me else []),
            "flying-flag",
            "raid_group",
            tip=tip,
            refusal=refusal,
        )

    def phase_buttons(self) -> list[Button]:
        view = self.view
        wander = partial(self.order, *self._ending_turn(), Wander(view.idle))
        return [
            Button(
                "Wander",
                wander,
                "footprint",
                "raid_wander",
                f"{len(view.idle)} idle",
                "All that hear nobody drift together.",
                "" if view.idle else "None is left to wander.",
            ),
            Button(
                "Award",
                self._offer_awards,
                "cut-diamond",
                "raid_award",
                tip="Give a raider bonus archeotech.",
                refusal="" if view.raiders else "No raider is aboard.",
            ),
            self.rot_button(),
            *self.auto_buttons(),
        ]

    def buttons(self) -> list[Button]:
        return self.phase_buttons()

    def finish(self) -> Button | None:
        return Button("End phase", self._end_phase, key="end_turn", note="All have acted", primary=True)

    def _end_phase(self) -> None:
        app, idle, end = self.flow.app, self.view.idle, partial(self.order, EndPhase())
        if idle and app.settings.warn_idle:
            answers = {
                "Wander, then end": partial(self.order, Wander(idle), EndPhase()),
                "End now": end,
                "Go back": None,
            }
            app.push(
                Dialog(app, "End the phase?", f"{counted(len(idle), 'model')} may still wander.", answers)
            )
        else:
            end()


class NurgleControls(TurnControls, PhaseControls):
    """One awake model's turn."""

    def click_ground(self, square: Square) -> None:
        if self.pick_at(square):
            return
        # A raider that cannot be attacked yet is hunted.
        if square in self.view.at and (leg := self.paths.towards(square)):
            self.pending.goals[self.me.id] = square
            self.order(*leg.commands)
        else:
            super().click_ground(square)

    def draw_strip(self, ui: Ui, area: Rect) -> None:
        facts = [("biohazard", f"{self.me.name} to act", theme.CYAN)]
        if heard := [raider.name for raider in audible(self.view, self.me)]:
            facts.append(("sound-waves", f"Hears {', '.join(heard)}", theme.AMBER))
        if others := len(set(self.view.awake) - {self.me.id}):
            facts.append(
                ("person", f"{others} more awake · {self.flow.app.keys.label('next_model')}", theme.MUTED)
            )
        strip(ui, area, facts)

    def cycle(self, step: int) -> None:
        PhaseControls.cycle(self, step)

    def buttons(self) -> list[Button]:
        return [*super().buttons(), self.group_button(), *self.phase_buttons()]

    def marks(self) -> list[Mark]:
        return [*super().marks(), marks.Beacon(self.me.square, theme.CYAN)]


def can_act(view: RaidView) -> tuple[int, ...]:
    """List the GM's models that are in their turn, or have it still to come."""
    return (*([view.active_turn.model] if view.active_turn else ()), *view.awake)


def next_to_act(view: RaidView, picked: int | None) -> Model | None:
    """The model in its turn, or the one picked, or else the awake one nearest to a raider."""
    if view.active_turn:
        return view.models.get(view.active_turn.model)
    awake = [view.models[model] for model in view.awake]

    def rank(model: Model) -> tuple[bool, float]:
        return model.id != picked, min(
            (dist(model.square, raider.square) for raider in view.raiders), default=0
        )

    return min(awake, key=rank, default=None)
