"""The Hint's button and panel."""

from collections.abc import Sequence
from functools import partial
from typing import Generic

from pygame import Rect

from ...core.game import ViewT
from ...session.ai_worker import AiWorker
from ...session.hint_search import Adviser, HintSearch
from ..board.marks import Mark
from ..widgets import theme
from ..widgets.ui import Ui
from . import hud
from .flow import GameFlow
from .hud import Button


class HintPanel(Generic[ViewT]):
    def __init__(self, flow: GameFlow[ViewT], ai_worker: AiWorker) -> None:
        self.flow, self._adviser = flow, Adviser(ai_worker)
        self.search: HintSearch | None = None
        self.words = ""
        self.marks: Sequence[Mark] = ()
        self._revision = -1

    @property
    def thinking(self) -> bool:
        return self.search is not None and not self.search.ready

    def button(self) -> Button:
        refusal = "" if self.flow.listening else "It is not your move."
        return Button("Hint", self._open, "light-bulb", "hint", refusal=refusal)

    def update(self) -> None:
        if self._revision != self.flow.client.revision:
            self.close()
        if self.search and self.thinking:
            self.search.think()
            if self.search.ready:
                self.words, self.marks = self.flow.controls.describe(self.search.line)

    def close(self) -> bool:
        """Return whether a hint was open."""
        was_open = self.search is not None
        self.search, self.marks, self.flow.hint_open = None, (), False
        return was_open

    def draw(self, ui: Ui, area: Rect, avoid: Sequence[Rect]) -> None:
        assert self.search
        follow = Button(
            "Do it", partial(self.flow.controls.order, self.search.line), key="confirm", primary=True
        )
        buttons = [follow] * self.search.ready + [Button("Close", self.close)]
        hud.prompt(ui, area, "Hint", self.words, buttons, theme.GREEN, True, avoid)

    def _open(self) -> None:
        controls = self.flow.controls
        self.search = HintSearch(self._adviser, controls.determinize(), controls.joins)
        self.words, self.marks, self.flow.hint_open = "Thinking…", (), True
        self._revision = self.flow.client.revision
