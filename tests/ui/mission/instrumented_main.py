"""The `derelict` command, which also writes after each frame where things are, so that xdotool can aim."""

import json
import sys
from pathlib import Path

from derelict.cli.main import main
from derelict.ui.app import App
from derelict.ui.play.scene import PlayScene


def report(app, path):
    scene = app.scene
    usable = (control for control in scene.ui.controls.drawn if not control.refusal)
    controls = {control.name: scene.ui.at(control.rect.center) for control in usable}
    state = {"window": app.window.position, "controls": controls, "turn": None, "ready": False}
    if isinstance(scene, PlayScene):
        camera = scene.board.camera
        state |= {"turn": scene.flow.view.turn, "ready": scene.at_rest and not camera.moving}
        state["squares"] = {str(square): camera.centre_of(square) for square in scene.flow.view.board.floor}
        state["events"] = [type(event).__name__ for event in scene.client.events()]
    path.with_suffix(".new").write_text(json.dumps(state))
    path.with_suffix(".new").replace(path)


if __name__ == "__main__":
    draw, state_path = App.draw, Path(sys.argv.pop())
    App.draw = lambda app: draw(app) or report(app, state_path)
    sys.exit(main())
