"""Record the mixer's own output while the computer plays at top speed and volume, and print its levels."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep

import numpy as np
import pygame

from derelict.ui.app import App
from derelict.ui.navigation import SceneNavigator
from derelict.ui.play.scene import PlayScene
from tools import driver, screens

from .measure import loudness, peak
from .synth import RATE, Wave

SECONDS = 40
LOUDEST = {"master_volume": 1, "effects_volume": 1, "ambience_volume": 1, "own_speed": 4, "enemy_speed": 4}
GAMES = {
    "mission": lambda: screens.mission(6, "orks", "squad", moves=120),
    "raid": lambda: screens.raid(screens.LARGE_RAID, "raider1", moves=30),
}


def record(name: str, folder: Path) -> Wave:
    tape = folder / f"{name}.raw"
    os.environ.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(tape))
    pygame.mixer.pre_init(RATE, -16, 2, allowedchanges=0)
    app = App(SceneNavigator, (1280, 720))
    app.change_settings(**LOUDEST)
    app.navigator.play(GAMES[name]())
    now = monotonic()
    until = now + SECONDS
    while now < until and isinstance(scene := app.scene, PlayScene):
        if scene.flow.settled and (
            command := driver.host_of(scene).ai_worker.poll(driver.host_of(scene).session, "easy")
        ):
            scene.controls.order([command])
        sleep(1 / 60)
        before, now = now, monotonic()
        app.step(now - before)
    app.close()
    return np.fromfile(tape, np.int16).reshape(-1, 2) / 2**15


def main() -> None:
    with TemporaryDirectory() as home, screens.headless():
        os.environ.update(SDL_VIDEODRIVER="dummy", DERELICT_HOME=home)
        for name in GAMES:
            wave = record(name, Path(home))
            clipped = np.count_nonzero(np.abs(wave) > 0.9999)
            print(
                f"{name}: {len(wave) / RATE:.0f} s, peak {peak(wave):.1f} dB,"
                f" loudest fifth of a second {loudness(wave):.1f} dB, {clipped} samples clipped"
            )


if __name__ == "__main__":
    main()
