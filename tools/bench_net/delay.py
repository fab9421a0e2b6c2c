"""How long an answer takes, and how many round trips the real play screen needs."""

import os
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from types import SimpleNamespace
from typing import Any

from derelict.ai.players import make_player
from derelict.mission.commands import EndPhase, Step
from derelict.mission.setup import SQUAD
from derelict.mission.tasks import Ask
from derelict.net.dialler import dial
from derelict.net.guest import Guest
from derelict.net.link import wait
from derelict.net.tickets import new_token
from derelict.session.ai_worker import AiWorker
from derelict.session.messages import PlayRequest
from tools import driver

from .games import MOST_SECONDS, Match

DELAY = 0.2


def _pump(guest: Guest, done: Callable[[], object], step: Callable[[], object] = lambda: None) -> None:
    until = time.monotonic() + MOST_SECONDS
    while True:
        guest.update(0.01)
        step()
        if done():
            return
        if guest.ended or time.monotonic() > until:
            raise RuntimeError(guest.ended or "The host did not answer.")
        wait(0.01)


@contextmanager
def _seated(flags: list[object], delay: float) -> Iterator[Guest]:
    """Yield a guest in this process, on the squad's side of a game against `join --ai`."""
    with Match([*flags, "--ai", "easy"], delay) as match:
        os.environ["DERELICT_HOME"] = str(match.folder / "bench")
        with closing(Guest(partial(dial, match.invitation), new_token(), "Bench", "squad")) as guest:
            _pump(guest, lambda: guest.seats)
            match.add_guest()
            _pump(guest, lambda: guest.client)
            yield guest


def answer_times(flags: list[object]) -> tuple[int, float, float]:
    """Return one seat's commands in a game, and their answers' median and 95th percentile in ms."""
    times = []
    with _seated(flags, 0) as guest:
        client, (seat,) = guest.client, guest.seats
        player = make_player(client.layout.mode, seat, "normal", 0)

        def take_news() -> None:
            while client.receive():
                pass

        while client.decision:
            if client.local_to_move:
                command, began = player.choose(client.view(seat)), time.perf_counter()
                client.submit(command)
                _pump(guest, lambda: not client.pending, take_news)
                times.append(1000 * (time.perf_counter() - began))
            _pump(guest, lambda: client.local_to_move or not client.decision, take_news)
    return len(times), statistics.median(times), statistics.quantiles(times, n=20)[-1]


def round_trips() -> Iterator[tuple[str, int, int]]:
    """Yield things that a player does on the real screen, with how many there were and their round trips."""
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    from derelict.ui.app import App
    from derelict.ui.game_scenes import client_scene
    from derelict.ui.navigation import SceneNavigator
    from derelict.ui.play.hud import HudLayout

    with (
        _seated(["mission-1", "--seed", 1], DELAY) as guest,
        closing(App(SceneNavigator, (1280, 720))) as app,
    ):
        client, sent = guest.client, []
        client.connection = SimpleNamespace(
            send=lambda request: (sent.append(request), guest.send(request)), receive=guest.receive
        )
        idle = dict.fromkeys(("update", "autosave", "autosave_quietly", "close"), lambda *_: None)
        hosting: Any = SimpleNamespace(can_save=False, **idle)
        scene = client_scene(app, client, guest.decor, hosting, AiWorker(background=False))
        app.home(scene)
        rest = partial(_pump, guest, lambda: app.scene is not scene or scene.at_rest, lambda: app.step(0.5))

        def counted(label: str, act: Callable[[], int]) -> tuple[str, int, int]:
            sent.clear()
            return label, act(), sum(isinstance(request, PlayRequest) for request in sent)

        def squares() -> list[Any]:
            """Return the free squares on screen, nearest to the squad first."""
            scene.board.camera.arrive()
            app.lay_out()
            view, clear = client.view(SQUAD), HudLayout(scene.ui.rect).clear
            near = view.board.walk([model.square for model in view.troopers if model.square])
            return [at for at in near if clear.contains(scene.board.rect_of(at)) and at not in view.at]

        def point() -> int:
            for square in (shown := squares()[:20]):
                driver.move(app, scene.board.camera.centre_of(square))
                app.step(0.5)
                app.draw()
            return len(shown)

        def walk() -> int:
            start = client.moves
            driver.click_at(app, scene.board.camera.centre_of(squares()[-1]))
            rest()
            steps = sum(isinstance(move.command, Step) for move in client.history[start:])
            if not steps:
                raise RuntimeError("Nobody walked.")
            return steps

        def end_turn() -> int:
            start = client.moves
            scene.flow.order([EndPhase()])
            rest()
            return client.moves - start

        rest()
        while scene.flow.decision.kind != Ask.ACT:
            scene.flow.delegate([scene.flow.decision.kind])
            rest()
        driver.press(app, "y")
        rest()
        yield counted("Squares pointed at, each with its preview", point)
        yield counted("Steps in one walk of the whole squad", walk)
        yield counted("Commands from ending that turn to the squad's next question", end_turn)
