"""The GM's controls: the garrison before the raid, and the Nurgle phase."""

from functools import partial
from math import dist

from pygame import Rect

from ...board.geometry import Square
from ...raid.commands import Award, Dismiss, EndPhase, EndTurn, Post, Shift, Wander
from ...raid.model import Model
from ...raid.setup import Profile
from ...raid.systems.sound import audible
from ...raid.tasks import Ask
from ...raid.view import RaidView
from ..board import marks
from ..board.marks import Mark
from ..play import hud
from ..play.flow import GameFlow
from ..play.hud import Button
from ..text.phrases import counted
from ..text.raid_rules import stats
from ..widgets import theme
from ..widgets.dialogs import Dialog
from ..widgets.ui import Ui
from .decision_controls import DecisionControls, PendingChoices
from .forecast import strip
from .menu import Choice, Menu
from .turn import TurnControls


def _summary(kind: Profile) -> str:
    figures = " · ".join(f"{name} {value}" for name, value in stats(kind).items())
    return f"{figures}\n{', '.join(dict.fromkeys(weapon.name for weapon in kind.weapons))}"


class GarrisonControls(DecisionControls):
    def __init__(self, flow: GameFlow[RaidView], pending: PendingChoices, view: RaidView) -> None:
        super().__init__(flow, pending, view)
        self.kinds = [profile for profile in view.setup.profiles.values() if profile.nurgle]
        self.pending.posting = self.pending.posting or self.kinds[0].id
        # The model that has been picked up, to stand elsewhere.
        self.held: Model | None = None

    def _command(self, square: Square) -> Post | Shift:
        return Shift(self.held.id, square) if self.held else Post(self.pending.posting, square)

    def click(self, square: Square) -> None:
        if model := self.view.at.get(square):
            self.held = None if model is self.held else model
        elif square in self.view.board.floor:
            self.order(self._command(square))

    def right_click(self, square: Square) -> None:
        if model := self.view.at.get(square):
            self.order(Dismiss(model.id))

    def cancel(self) -> bool:
        held, self.held = self.held, None
        return held is not None

    def cycle(self, step: int) -> None:
        ids = [kind.id for kind in self.kinds]
        self._choose(ids[(ids.index(self.pending.posting) + step) % len(ids)])

    def _choose(self, kind: str) -> None:
        self.pending.posting, self.held = kind, None

    def _remove(self) -> None:
        square = self.held.square if self.held else self.flow.pointer.square
        if square and square in self.view.at:
            self.right_click(square)
        else:
            self.flow.refuse("Pick a model first.")

    def cards(self) -> list[hud.Card]:
        return [
            hud.Card(
                kind.name,
                kind.figure,
                selected=kind.id == self.pending.posting and not self.held,
                tip=_summary(kind),
                on_click=partial(self._choose, kind.id),
                face=partial(self._face, kind),
            )
            for kind in self.kinds
        ]

    def _face(self, kind: Profile, ui: Ui, row: Rect) -> None:
        posted = sum(model.profile.id == kind.id for model in self.view.models.values())
        ui.portrait(kind.figure, (row.x + 20, row.centery), row.height / 2 - 2)
        ui.text(kind.name, (row.x + 42, row.centery), 15, face="bold", width=row.width - 74)
        ui.text(str(posted), (row.right - 10, row.centery), 13, theme.MUTED, "head", "midright")

    def buttons(self) -> list[Button]:
        everyone = [Dismiss(model) for model in self.view.models]
        empty = "" if everyone else "The ship is empty."
        return [
            Button("Next kind", partial(self.cycle, 1), "person", "next_model"),
            Button(
                "Remove",
                self._remove,
                "trash-can",
                "raid_remove",
                tip="Or right-click a model.",
                refusal=empty,
            ),
            Button("Clear all", partial(self.order, *everyone), "cancel", refusal=empty),
        ]

    def finish(self) -> Button:
        note = counted(len(self.view.models), "model")
        return Button("Begin", self._ask_to_begin, key="end_turn", note=note, primary=True)

    def _ask_to_begin(self) -> None:
        app = self.flow.app
        text = f"The garrison is {counted(len(self.view.models), 'model')}, and cannot be changed afterwards."
        answers = {"Begin": partial(self.order, EndPhase()), "Go back": None}
        app.push(Dialog(app, "Begin the raid?", text, answers))

    def marks(self) -> list[Mark]:
        shown: list[Mark] = [marks.Brackets(self.held.square, theme.CYAN)] if self.held else []
        square = self.flow.pointer.square
        if square and self.view.allows(self._command(square)):
            kind = self.held.profile if self.held else self.view.setup.profiles[self.pending.posting]
            shown.append(marks.Ghost(square, kind.figure))
        return shown

    def draw(self, ui: Ui, area: Rect) -> None:
        facts = [
            ("flying-flag", "Pick a kind on the left, then squares to post it", theme.GREEN),
            ("hand", "Pick a model to move it", theme.MUTED),
        ]
        if self.held:
            facts = [("hand", f"Pick a square for this {self.held.name}, or remove it", theme.CYAN)]
        strip(ui, area, facts)
        super().draw(ui, area)


class PhaseControls(DecisionControls):
    """The Nurgle phase with no model chosen. It is also mixed into a Nurgle model's turn."""

    def _ending_turn(self) -> list[EndTurn]:
        """What must come before another model may act."""
        return [EndTurn(self.view.active_turn.model)] if self.view.active_turn else []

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
        if model.awake:
            self.pick(model)
        elif model.idle:
            wander = partial(self.order, *self._ending_turn(), Wander((model.id,)))
            self.menu = Menu(
                square, model.name, "hears nobody", [Choice("Wander alone", '2D6" at random', wander)]
            )
        elif model is not self.me:
            self.flow.refuse("It has had its turn.")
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
        choices = [
            Choice(
                f"{raider.name}: +1 archeotech",
                f"Has {raider.archeotech}",
                partial(self.order, Award(raider.id)),
            )
            for raider in raiders
        ]
        square = self.me.square if self.me else raiders[0].square
        self.flow.pointer.jump(square)
        self.menu = Menu(square, "Award a bonus", "", choices)

    def phase_buttons(self) -> list[Button]:
        view = self.view
        wander = partial(self.order, *self._ending_turn(), Wander(view.idle))
        delegate = partial(self.flow.delegate, (Ask.NURGLE, Ask.TURN))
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
            Button(
                "Auto",
                delegate,
                "robot-golem",
                "raid_delegate",
                tip="Let the computer play the rest of this phase.",
            ),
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
            self.pending.goal = square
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
        return super().buttons() + self.phase_buttons()

    def marks(self) -> list[Mark]:
        return [*super().marks(), marks.Beacon(self.me.square, theme.CYAN)]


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
