"""How many inputs it takes to walk both squads towards the far end of the map and end the turn."""

from derelict.mission.commands import EndPhase, Step
from derelict.mission.setup import SQUAD
from derelict.ui.app import App
from derelict.ui.play.hud import HudLayout
from tools import driver

from .harness import Figure, first_turn, rest

MOST_INPUTS = 20


def measure(app: App, mission: str, games: int) -> list[Figure]:
    """Each squad is selected and sent off by itself, as a player with a plan for each would do."""
    scene = first_turn(app, mission)
    client, start, camera = scene.client, scene.client.moves, scene.board.camera
    view, inputs = client.view(SQUAD), 0
    for _ in view.setup.layout.deployments:
        driver.press(app, "y")
        rest(app)
        camera.arrive()
        app.lay_out()
        squad = [model.square for model in scene.controls.selection.members]  # type: ignore[attr-defined]
        now, clear = client.view(SQUAD), HudLayout(scene.ui.rect).clear
        # The goal is the farthest square that can be clicked without moving the camera.
        seen = [
            at
            for at in view.board.walk(squad)
            if clear.contains(scene.board.rect_of(at)) and at not in now.at
        ]
        driver.click_at(app, camera.centre_of(seen[-1]))
        rest(app)
        inputs += 2
    while inputs < MOST_INPUTS:
        if app.scene is scene:
            driver.press(app, "backspace")
        else:
            driver.click(app, next(name for name in driver.labels(app) if name.startswith(("End", "Do it"))))
        rest(app)
        inputs += 1
        given = [move.command for move in client.history[start:] if move.seat == SQUAD]
        if EndPhase() in given:
            walked = {command.model for command in given if isinstance(command, Step)}
            if len(walked) < len(view.troopers):
                raise RuntimeError(f"Only {len(walked)} of {len(view.troopers)} models walked.")
            return [Figure("walk_inputs", "Inputs to walk ten models and end the turn", "6 or fewer", inputs)]
    raise RuntimeError("The turn never ended.")
