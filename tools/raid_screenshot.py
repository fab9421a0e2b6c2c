"""Make the manual's picture of a raid, from the most crowded moment of a few simulated ones."""

from collections.abc import Iterator
from math import dist
from pathlib import Path

import pygame

from derelict.content.maps import find_map, load_map
from derelict.content.raids import raid_setup, random_rivals
from derelict.core.game import Command
from derelict.raid.setup import raider_seat
from derelict.raid.tasks import Ask
from derelict.session.ai_worker import AiWorker
from derelict.session.session import PERSON, Session
from derelict.ui.game_scenes import play_scene
from tools import driver
from tools.screens import sandbox

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "raid.png"
SEAT, GAMES = raider_seat(0), 12
# This is in squares, and is about what the window shows.
NEAR = 8


def opening(seed: int) -> Session:
    loaded = load_map(find_map("baccillum-dulcis"))
    return Session.start(raid_setup(loaded.layout, random_rivals(5, seed)), {SEAT: PERSON}, seed, loaded)


def picture_candidates(seed: int) -> Iterator[tuple[float, int, list[Command], int]]:
    """Yield each moment when the raider could move and shoot, scored by how much is in view."""
    session, ai_worker, line = opening(seed), AiWorker(background=False), []
    while command := ai_worker.poll(session, "normal"):
        view = session.view(SEAT)
        me = view.character(SEAT)
        if (view.decision.seat, view.decision.kind) == (SEAT, Ask.TURN) and not view.engaged(me.id):
            near = [foe for foe in view.enemies(me) if dist(foe.square, me.square) < NEAR]
            targets = [foe for foe in near if view.shots(me.id, foe.id)]
            if targets and view.move_left(me.id) >= me.profile.move:
                worth = len({foe.profile.id for foe in near}) + len(view.loot_in_reach(me.square)) - me.sound
                worth += len(view.raiders)
                yield worth, seed, list(line), targets[0].id
        session.apply(command)
        line.append(command)


def main() -> None:
    with sandbox() as app:
        found = (moment for seed in range(GAMES) for moment in picture_candidates(seed))
        _, seed, line, target = max(found, key=lambda moment: moment[0])
        session = opening(seed)
        for command in line:
            session.apply(command)
        scene = play_scene(app, session)
        app.home(scene)
        driver.settle(app)
        driver.move(app, scene.board.camera.centre_of(scene.flow.view.models[target].square))
        driver.settle(app)
        app.draw()
        pygame.image.save(app.surface, PICTURE)


if __name__ == "__main__":
    main()
