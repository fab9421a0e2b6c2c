"""What every measure shares: its result, and a mission on the real play screen."""

from typing import Any, NamedTuple

from derelict.content.maps import find_map, load_map
from derelict.content.squads import mission_setup, parse_squad
from derelict.mission.setup import ENEMY, SQUAD
from derelict.mission.tasks import Ask
from derelict.session.session import PERSON, Session
from derelict.ui.app import App
from derelict.ui.game_scenes import play_scene
from derelict.ui.play.scene import PlayScene

MOST_STEPS = 5000


class Figure(NamedTuple):
    """A higher value is a worse one."""

    key: str
    label: str
    target: str
    value: float


def new_session(mission: str, seed: int) -> Session:
    """Start a game of a person's squads against `hard` stealers."""
    loaded = load_map(find_map(mission))
    setup = mission_setup(loaded.layout, [parse_squad("marines")])
    return Session.start(setup, {SQUAD: PERSON, ENEMY: "hard"}, seed, loaded)


def rest(app: App) -> None:
    """Run the screen until it needs a person."""
    for _ in range(MOST_STEPS):
        app.step(0.5)
        if not isinstance(app.scene, PlayScene) or app.scene.at_rest:
            return
    raise RuntimeError("The game never came to rest.")


def first_turn(app: App, mission: str, seed: int = 0) -> PlayScene[Any]:
    """Open the mission, with the squads deployed by the computer and waiting for their first orders."""
    scene = play_scene(app, new_session(mission, seed))
    app.home(scene)
    rest(app)
    while scene.flow.decision.kind != Ask.ACT:
        scene.flow.delegate([scene.flow.decision.kind])
        rest(app)
    return scene
