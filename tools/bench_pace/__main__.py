"""How many inputs, prompts and seconds a turn takes with two squads, on the real screens."""

import json
import os
from tempfile import TemporaryDirectory

from derelict.ui import game_scenes
from derelict.ui.app import App
from derelict.ui.navigation import SceneNavigator
from tools.doc_blocks import argument_parser, heading, publish, row

from . import prompts, standing, walking, watching
from .harness import Figure

MISSIONS = ("mission-4", "mission-6")
# Each has `measure(app, mission, games)`, which returns its figures.
MEASURES = {
    "walking": walking,
    "prompts": prompts,
    "standing": standing,
    "watching": watching,
}


def run(name: str, mission: str, games: int) -> list[Figure]:
    """Take one measure with default settings, in a user folder of its own."""
    with TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", DERELICT_HOME=home)
        app = App(SceneNavigator, (1280, 720))
        try:
            return list(MEASURES[name].measure(app, mission, games))
        finally:
            app.close()


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--json", action="store_true", help="print the worse mission's figures as JSON")
    parser.add_argument("--games", type=int, default=50, help="seeded games on each mission")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES), help="these measures")
    options = parser.parse_args()
    if options.json and options.write:
        parser.error("--write puts a table into the docs, so it cannot go with --json")
    game_scenes.BACKGROUND_AI = False
    rows = [
        figures
        for name in options.only
        for figures in zip(*(run(name, mission, options.games) for mission in MISSIONS), strict=True)
    ]
    if options.json:
        print(json.dumps({figures[0].key: max(each.value for each in figures) for figures in rows}))
        return
    lines = [heading("", "Target", *(mission.replace("-", " ").capitalize() for mission in MISSIONS))]
    lines += [row(each[0].label, each[0].target, *(f"{figure.value:g}" for figure in each)) for each in rows]
    publish("developing/performance.md", "pace", lines, options.write)


if __name__ == "__main__":
    main()
