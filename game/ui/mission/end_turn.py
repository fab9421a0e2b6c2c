"""The one question that End turn may ask, about threats and about models that have yet to act."""

from functools import partial

from pygame import Rect

from ...board.geometry import Square, distance
from ...core.game import Seat
from ...mission import commands as cmd
from ...mission.setup import SQUAD
from ...mission.tasks import Ask
from ...mission.view import MissionView, Model, Role
from ..board.marks import Brackets, Mark, Path
from ..play.hud import HudLayout
from ..widgets import theme
from ..widgets.dialogs import Dialog
from ..widgets.ui import Callback, Ui
from .controls import MissionControls
from .threats import Threat, threats


class _ThreatDialog(Dialog):
    """This leaves the board lit, and stands in the corner where it hides the least of `avoid`."""

    avoid: tuple[Rect, ...] = ()

    def place(self, ui: Ui, box: Rect) -> Rect:
        area = HudLayout(ui.rect).clear
        corners = ("midbottom", "midtop", "bottomleft", "bottomright", "topleft", "topright")
        places = (box.move_to(**{corner: getattr(area, corner)}).clamp(ui.rect) for corner in corners)
        return min(places, key=lambda place: len(place.collidelistall(self.avoid)))


class EndTurn:
    def __init__(self, controls: MissionControls) -> None:
        self.controls, self.flow, self.app = controls, controls.flow, controls.app
        self._warned_in: dict[Seat, int] = {}
        # A side has been told of these threats, and they have stood unchanged since.
        self._known: dict[Seat, set[object]] = {}
        self._marked: tuple[MissionView | None, list[Threat]] = None, []

    def marks(self) -> list[Mark]:
        """Mark the threats that were last named, until the position changes."""
        view, named = self._marked
        marks: list[Mark] = []
        for threat in named if view is self.flow.common_view else ():
            ends = threat.path[0], threat.target
            marks += [Path((*threat.path, ends[1]), theme.RED), *map(Brackets, ends)]
        return marks

    def ask(self) -> None:
        """End the turn, after a question if there is reason for one."""
        if self.controls.selection.asked != Ask.ACT:
            return
        view, seat, idle = self.flow.common_view, self.flow.decision.seat, self.controls.selection.idle
        if self._warned_in.get(seat) == view.turn:
            self._end()
            return
        found = threats(view) if self.app.settings.warn_threats else []
        known = self._known.get(seat, set())
        self._known[seat] = {threat.identity for threat in found}
        names = ", ".join(view.name(model) for model in idle if model.trooper)
        waiting = f"Yet to act: {names or f'{len(idle)} of your stealers and blips'}." if idle else ""
        if new := [threat for threat in found if threat.identity not in known]:
            self._warned_in[seat] = view.turn
            self._warn(view, new, waiting)
        elif idle and self.app.settings.warn_idle:
            answers: dict[str, Callback] = {
                "End turn": self._end,
                "Back": partial(self.controls.select, idle[0].id),
                "Never ask": self._stop_asking,
            }
            self.app.push(Dialog(self.app, "End the turn?", waiting, answers))
        else:
            self._end()

    def _warn(self, view: MissionView, found: list[Threat], waiting: str) -> None:
        first, squad, board = found[0], self.flow.decision.seat == SQUAD, self.flow.board
        lines = _sentences(view, found, squad)
        chosen = (first.victim or _nearest_trooper(view, first.target)) if squad else first.attacker
        answers: dict[str, Callback] = {
            "Go back": partial(self.controls.select, chosen.id),
            "End turn": self._end,
        }
        self._marked, squares = (view, found), (*first.path, first.target)
        self.flow.peek_as(None)
        board.bring_into_view(*squares)
        board.camera.arrive()
        dialog = _ThreatDialog(self.app, "End the turn?", " ".join([*lines, waiting]).strip(), answers)
        dialog.avoid = tuple(map(board.rect_of, squares))
        self.app.push(dialog)

    def _end(self) -> None:
        self.controls.order([cmd.EndPhase()])

    def _stop_asking(self) -> None:
        self.app.change_settings(warn_idle=False)
        self._end()


def _nearest_trooper(view: MissionView, square: Square) -> Model:
    gaps = {at: distance(at, square) for at, model in view.at.items() if model.role is Role.TROOPER}
    return view.at[min(gaps, key=gaps.__getitem__)]


def _sentences(view: MissionView, found: list[Threat], squad: bool) -> list[str]:
    """Return one sentence for each kind of threat, which names every model under it."""
    victims: dict[tuple[str, str], list[str]] = {}
    for threat in found:
        subject = f"A {threat.attacker.role} can" if squad else f"Your {threat.attacker.role} can still"
        if threat.victim:
            stake = ", on whom the mission depends" if threat.vital else " from behind"
            victims.setdefault((subject, stake), []).append(view.name(threat.victim))
        else:
            victims[subject, ", on which the mission depends"] = ["a duct"]
    return [f"{subject} reach {' or '.join(names)}{stake}." for (subject, stake), names in victims.items()]
