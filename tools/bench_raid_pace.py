"""How long a raider watches others play, in seconds of animation at the usual speed, over whole raids."""

import os
from collections import Counter
from collections.abc import Iterator
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from derelict.content.maps import find_map, load_map
from derelict.content.raids import raid_setup, random_rivals
from derelict.raid.components import Phase
from derelict.raid.setup import raider_seat
from derelict.raid.tasks import Ask
from derelict.session.session import PERSON, Session
from derelict.ui import game_scenes
from derelict.ui.app import App
from derelict.ui.game_scenes import play_scene
from derelict.ui.navigation import SceneNavigator
from tools import driver
from tools.doc_blocks import argument_parser, heading, publish, row

FRAME = 1 / 30
SEAT = raider_seat(0)


def rounds(app: App, name: str, seed: int) -> Iterator[Counter[Phase]]:
    """Yield the frames of each phase, for each round that the person's raider finishes aboard."""
    setup = raid_setup(load_map(find_map(name)).layout, random_rivals(4, seed))
    scene = play_scene(app, Session.start(setup, {SEAT: PERSON}, seed))
    app.home(scene)
    frames, number = Counter[Phase](), 1
    while driver.host_of(scene).session.decision and (me := scene.display.shown.character(SEAT)):
        if me.gone and not me.gone.waiting:
            return
        if scene.flow.settled:
            scene.flow.delegate(list(Ask))
        scene.update(FRAME)
        if scene.display.shown.round != number:
            yield frames
            frames, number = Counter(), scene.display.shown.round
        frames[scene.display.shown.phase] += 1


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("map", nargs="?", default="baccillum-dulcis")
    parser.add_argument("--games", type=int, default=10)
    options = parser.parse_args()
    game_scenes.BACKGROUND_AI = False
    with TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", DERELICT_HOME=home)
        app = App(SceneNavigator, (1280, 720))
        seen = [each for seed in range(options.games) for each in rounds(app, options.map, seed)]
        app.close()
    lines = [heading("Seconds to watch", "Median", "90th percentile", "Longest")]
    for label, counts in (
        ("Nurgle phase", [each[Phase.NURGLE] for each in seen]),
        ("Whole round, thinking aside", [each.total() for each in seen]),
    ):
        figures = median(counts), quantiles(counts, n=10)[-1], max(counts)
        lines.append(row(label, *(f"{frames * FRAME:.1f}" for frames in figures)))
    publish("developing/raid-opponent.md", "pace", lines, options.write)


if __name__ == "__main__":
    main()
