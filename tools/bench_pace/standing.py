"""How many inputs it takes to put everyone on overwatch and end the turn."""

from derelict.mission.commands import EndPhase, SetOverwatch
from derelict.mission.setup import SQUAD
from derelict.ui.app import App
from tools import driver

from .harness import Figure, first_turn, rest

MOST_INPUTS = 20


def measure(app: App, mission: str, games: int) -> list[Figure]:
    scene = first_turn(app, mission)
    client, start = scene.client, scene.client.moves
    view = client.view(SQUAD)
    able = {command.model for command in view.legal() if isinstance(command, SetOverwatch)}
    driver.press(app, "shift+o")
    rest(app)
    for inputs in range(2, MOST_INPUTS):
        if app.scene is scene:
            driver.press(app, "backspace")
        else:
            driver.click(app, next(name for name in driver.labels(app) if name.startswith(("End", "Do it"))))
        rest(app)
        given = [move.command for move in client.history[start:] if move.seat == SQUAD]
        if EndPhase() in given:
            if able != {command.model for command in given if isinstance(command, SetOverwatch)}:
                raise RuntimeError("A model that could take overwatch did not.")
            return [Figure("overwatch_inputs", "Inputs to stand on overwatch and end the turn", "2", inputs)]
    raise RuntimeError("The turn never ended.")
