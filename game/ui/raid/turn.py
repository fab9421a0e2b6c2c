"""A model's turn: its buttons, and the warnings before it ends."""

from functools import cached_property, partial

from ...board.geometry import Square
from ...raid.commands import Action, Charge, Declare, EndTurn, Fight, Gait, Guide, Shoot, UseConsole
from ...raid.systems import consoles
from ...raid.systems.sound import level_after
from ...raid.view import Alarm
from ..board import marks
from ..board.marks import Mark
from ..play.hud import Button
from ..text.phrases import counted
from ..widgets import theme
from ..widgets.dialogs import Dialog
from ..widgets.ui import Callback
from .aiming import Kind
from .attacks import Note
from .formatting import inches
from .map_marks import Range
from .move_paths import rot_squares, safe_squares
from .moving import MovingControls
from .search_preview import SearchPreview


class TurnControls(MovingControls):
    @cached_property
    def _previews(self) -> dict[str, Declare]:
        """The actions whose noise shows while their button is pointed at."""
        return {"Sneak": Declare(self.me.id, Gait.SNEAK), "Advance": self.paths.advance}

    @property
    def _pointed_button(self) -> str:
        """A mouse that was left on one counts for nothing while the keys are in use."""
        attended = self.flow.ui.controls.attended
        return attended[0] if attended and not self.flow.pointer.cursor else ""

    def alarm(self) -> Alarm:
        name = self._pointed_button
        return self.view.noise(self._previews[name]) if name in self._previews else super().alarm()

    def weighed_gait(self) -> Gait | None:
        order = self._previews.get(self._pointed_button)
        return order.gait if order and self.view.allows(order) else None

    def marks(self) -> list[Mark]:
        name = self._pointed_button
        guns = {weapon.range for weapon in self.me.profile.weapons if not weapon.melee}
        shown = super().marks() + [self.charge_range()] * (name == "Charge")
        for reach in guns if name == "Shoot" else ():
            shown.append(
                Range(self.me.square, reach, theme.RED, True, f"Range {inches(reach)}", self.view.at)
            )
        goal = self.pending.goals.get(self.me.id)
        if goal and goal in self.paths.advance_rolls and not self.paths.squares:
            shown.append(marks.Label(goal, self.paths.advance_needed(goal)))
        return shown

    def advance(self) -> None:
        self.pending.advancing = True
        self.order(self.paths.advance)

    def go_on(self) -> None:
        """An advance carries on towards the square that the walk fell short of."""
        pending, goal = self.pending, self.pending.goals.get(self.me.id)
        advanced = pending.advancing and self.view.turn_of(self.me.id).gait is Gait.ADVANCE
        pending.advancing = False
        if advanced and goal and (leg := self.paths.towards(goal)):
            self.order(*leg.commands)

    def buttons(self) -> list[Button]:
        return [] if self.split else self._actions

    @cached_property
    def _actions(self) -> list[Button]:
        me = self.me
        close = self._attack(Fight, "crossed-swords", "raid_melee")
        if not self.view.engaged(me.id):
            close = self._attack(Charge, "broadsword", "raid_melee")
        listed = [self._sneak()] * bool(me.raider) + [
            self._advance(),
            self._attack(Shoot, "crosshair", "raid_shoot"),
            close,
        ]
        if me.profile.jump_pack:
            listed.append(self._jump())
        if me.profile.traits.guide_hit_bonus:
            listed.append(
                self._attack(Guide, "all-seeing-eye", None if me.profile.jump_pack else "raid_trait")
            )
        return [*listed, self.door_button(), *self._console_buttons()]

    def _console_buttons(self) -> list[Button]:
        if not (self.me.raider and (near := consoles.within_reach(self.view, self.me.square))):
            return []
        working = {one.square for one in consoles.working(self.view)}
        best = min(
            near, key=lambda one: (one.square not in working, one.square in self.view.progress.consoles)
        )
        use, cost = UseConsole(self.me.id, best.square), inches(self.view.rules.door)
        tip = "Use the console, as part of the move. A right-click on it does the same."
        return [
            Button(
                "Console", partial(self.order, use), "keyboard", "raid_console", cost, tip, self.refusal(use)
            )
        ]

    def right_click(self, square: Square) -> None:
        if consoles.console_at(self.view, square) and self.view.at.get(square, self.me).id == self.me.id:
            self.order(UseConsole(self.me.id, square))
        else:
            super().right_click(square)

    def _attack(self, kind: Kind, icon: str, key: str | None) -> Button:
        targets = self.targets[kind]
        note = counted(len(targets), "target") if targets else ""
        tip = "Press again for the next target." if len(targets) > 1 else ""
        return Button(
            kind.__name__,
            partial(self.next_target, kind),
            icon,
            key,
            note,
            tip,
            "" if targets else self._why_not(kind),
            usual_note=counted(2, "target"),
        )

    def _why_not(self, kind: Kind) -> str:
        view, me = self.view, self.me
        foe = next((foe for foe in self.foes if view.sees(me.square, foe.square)), None)
        if foe is None:
            return "No enemy is in sight."
        if kind is Shoot:
            return view.why_not_shoot(me.id, foe.id)
        if kind is Fight:
            return "It has no blow to strike."
        return self.refusal(Charge(me.id, foe.id) if kind is Charge else Guide(me.id, foe.id))

    def _loudness(self, action: Action) -> str:
        """What it would do to the raider's sound."""
        if not self.me.raider or not self.view.allows(action):
            return ""
        alarm = self.view.noise(action)
        hearers = counted(len(alarm.hearers), "Nurgle model") if alarm.hearers else "no Nurgle model"
        return f"\nAt sound {alarm.level}, {hearers} would hear."

    def sneak(self) -> None:
        self.order(Declare(self.me.id, Gait.SNEAK), EndTurn(self.me.id))

    def _sneak(self) -> Button:
        sneak = self._previews["Sneak"]
        tip = f"Move first. This makes the move a sneak, and ends the turn.{self._loudness(sneak)}"
        note = f"Sound {self.view.rules.noise.sneaking:+}".replace("-", "−")
        return Button(
            "Sneak",
            partial(self._end, self.sneak, False),
            "ninja-mask",
            "raid_sneak",
            note,
            tip,
            self.refusal(sneak),
        )

    def _advance(self) -> Button:
        advance = self.paths.advance
        traits = self.me.profile.traits
        guns = "Any gun fires" if traits.shoot_after_advance else "Only Assault weapons fire"
        charge = "may" if traits.charge_after_advance else "cannot"
        tip = f"Add a die to the move. {guns} afterwards, and it {charge} charge."
        tip += " It cannot search this round." * bool(
            self.me.raider and self.view.rules.search_bars.advancing
        )
        tip += self._loudness(advance)
        return Button(
            "Advance",
            self.advance,
            "sprint",
            "raid_advance",
            '+D6"',
            tip,
            self.refusal(advance),
        )

    def _jump(self) -> Button:
        noise = self.view.rules.noise.jump_pack
        tip = f"Fly {inches(self.me.profile.move)}, over models. Sound +{noise}."
        tip += " No search this round." * self.view.rules.search_bars.jump_pack
        refusal = "" if self.paths.can_take_off else "It has already chosen its move."
        return Button(
            "Jump",
            self._toggle_jump,
            "jetpack",
            "raid_trait",
            f"Sound +{noise}",
            tip,
            refusal,
            self.paths.jump,
        )

    def _toggle_jump(self) -> None:
        self.pending.jump = not self.pending.jump
        self.flow.controls.on_state_changed()

    def finish(self) -> Button | None:
        if self.split:
            return None
        engaged = self.view.engaged(self.me.id)
        left = (
            f"{inches(self.paths.left)} {'to fall back' if engaged else 'of move left'}"
            if self.paths.squares
            else ""
        )
        end = partial(self._end, partial(self.order, EndTurn(self.me.id)), True)
        return Button("End turn", end, key="end_turn", note=left, primary=True)

    @property
    def _could_still_leave(self) -> bool:
        """Whether it is the last round, and only more movement can get it out."""
        view, paths = self.view, self.paths
        stranded = self.me.raider and view.last_round and self.me.square not in view.extraction_squares
        return bool(stranded and (paths.squares | paths.advance_squares) & safe_squares(view))

    def cautions(self) -> list[Note]:
        return [("Last round: this ends your move short of the exit", theme.AMBER)] * self._could_still_leave

    def _end(self, end: Callback, offer_sneak: bool) -> None:
        """End the turn, first saying what it would waste."""
        view, me, app = self.view, self.me, self.flow.app
        answers: dict[str, Callback | None] = {"End the turn": end, "Go back": None}
        quieter = level_after(view, me.sound, view.rules.noise.sneaking)
        if self._could_still_leave:
            warning = "Last round", "You are too far from an open exit to extract, and could still reach one."
            answers = {"Go back": None, "End the turn": end}
        elif (
            me.raider
            and me.square in (rot := rot_squares(view))
            and (self.paths.squares | self.paths.advance_squares) - rot
        ):
            warning = "In the rot", f"Ending the round here costs {view.rules.rot_wounds} mortal wounds."
        elif self.targets[Fight]:
            warning = "It has not fought", f"{me.name} is engaged, and can still strike."
        elif offer_sneak and (gain := SearchPreview(view, me, me.square, me.sound).sneak_gain):
            risk = " Nurgle hears you and acts first: you cannot search if it engages you."
            heard = bool(view.noise(self._previews["Sneak"]).hearers)
            warning = "Sneak instead?", f"Only a sneak opens {gain} in reach.{risk * heard}"
            answers = {"Sneak": self.sneak, "Don't sneak": end, "Go back": None}
        elif offer_sneak and quieter < me.sound and view.allows(self._previews["Sneak"]):
            warning = (
                "Sneak instead?",
                f"It costs nothing more, and takes your sound from {me.sound} to {quieter}.",
            )
            answers = {"Sneak": self.sneak, "Stay loud": end, "Go back": None}
        else:
            warning = None
        if warning and app.settings.warn_idle:
            app.push(Dialog(app, *warning, answers))
        else:
            end()
