"""A mission of a run, as the play screen's menus see it."""

from functools import partial

from ..campaign import route
from ..session.host import Host
from ..session.runs import StoredRun
from .app import App
from .leaving import leave
from .local_game import LocalGame
from .play.hud import Button
from .play.presenter import ResultSummary
from .text.runs import loss
from .widgets.dialogs import Dialog


class RunGame(LocalGame):
    def __init__(self, app: App, host: Host, stored: StoredRun) -> None:
        super().__init__(app, host)
        self.stored = stored
        # A run keeps its own copy of each map, so a change to the file is no reason to restart.
        self._watch = None

    def menu_buttons(self) -> list[Button]:
        if self.host.session.outcome:
            return [self._to_debrief()]
        give_up = Button("Give up", self._ask_to_give_up, "flying-flag")
        return [give_up] if self.stored.run.ironman else [*super().menu_buttons(), give_up]

    def result_buttons(self, summary: ResultSummary) -> list[Button]:
        return [Button("Replay", self.watch_replay, "film-projector"), self._to_debrief()]

    def restart(self) -> None:
        run = self.stored.run
        # A game that was loaded from a save may be of a mission whose result still stands.
        self.stored.update(route.retry(run.before or run))
        self._go_on()

    def _to_debrief(self) -> Button:
        return Button("Debrief", partial(leave, self.app, self._go_on), "scroll-unfurled")

    def _go_on(self) -> None:
        self.app.navigator.show_run(self.stored)

    def _ask_to_give_up(self) -> None:
        run = self.stored.run.before or self.stored.run
        text = f"The mission is lost, which {loss(run, run.chosen)}."
        if run.has_roster:
            text += " The living fall back, and leave their gear behind."
        answers = {"Fight on": None, "Give up": partial(leave, self.app, self._give_up)}
        self.app.push(Dialog(self.app, "Give up?", text, answers))

    def _give_up(self) -> None:
        self.stored.keep(self.host.session, give_up=True)
        self._go_on()
