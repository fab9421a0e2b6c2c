"""The sounds as SDL decodes them, and the player."""

import numpy as np
import pygame
import pytest

from derelict.content.folders import ASSETS
from derelict.content.raid_data import raid_data
from derelict.content.squads import mission_data
from derelict.ui.audio import TRACKER_CHANNEL, Audio
from derelict.ui.board.art import ART
from derelict.ui.board.board_state import BLIP, GORE
from derelict.ui.board.figure_effects import all_figure_effects
from tools.sound import ambience
from tools.sound.effects import LEVELS
from tools.sound.measure import loudness, peak
from tools.sound.synth import RATE

WANTED = {name: level for level, recipes in LEVELS for name in recipes}
WANTED |= dict.fromkeys(ambience.LOOPS, ambience.LEVEL)


@pytest.fixture(scope="module")
def waves():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDL_AUDIODRIVER", "dummy")
        pygame.mixer.init(RATE, -16, 2, allowedchanges=0)
    sounds = {
        path.stem: pygame.sndarray.array(pygame.mixer.Sound(path)) for path in (ASSETS / "sounds").iterdir()
    }
    pygame.mixer.quit()
    return {name: samples.astype(np.float32) / 2**15 for name, samples in sounds.items()}


@pytest.fixture
def audio(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    audio = Audio()
    yield audio
    audio.close()


def test_every_sound_is_at_its_level_with_headroom(waves):
    assert {name: pytest.approx(level, abs=1) for name, level in WANTED.items()} == {
        name: loudness(wave) for name, wave in waves.items()
    }
    assert max(map(peak, waves.values())) < -8


def test_effects_end_in_silence_and_loops_have_no_seam(waves):
    for name, wave in waves.items():
        assert abs(wave.mean()) < 0.002, name
        if name in ambience.LOOPS:
            assert np.abs(wave[0] - wave[-1]).max() <= np.abs(np.diff(wave, axis=0)).max(), name
        else:
            assert np.abs(wave[-8:]).max() < 0.005, name


def test_the_busiest_moment_does_not_clip(waves):
    others = "ambience_hulk", "ping", "explosion", "hit", "death", "death_alien", "dice"
    for shot in (name for name in waves if name.startswith("shot_")):
        total = np.zeros((RATE, 2))
        for name in (shot, *others):
            total[: len(waves[name])] += waves[name][:RATE]
        assert peak(total) < 0, shot


def test_every_weapon_has_a_sound():
    profiles = (*raid_data().raiders.values(), *raid_data().nurgle.values())
    weapons = [*mission_data().weapons.values(), *(weapon for each in profiles for weapon in each.weapons)]
    assert {f"shot_{weapon.style}" for weapon in weapons} <= WANTED.keys()


def test_figure_effects_have_their_sounds_and_name_real_figures():
    for effects in all_figure_effects():
        assert {effects.step, effects.blow, effects.death} <= WANTED.keys()
        assert effects.gore in GORE
        assert all((ART / "figures" / f"{name}.png").exists() for name in effects.figures - {BLIP})


def test_the_tracker_quickens_as_a_contact_nears(audio):
    def pings(distance):
        audio.track(distance)
        channel, count = pygame.mixer.Channel(TRACKER_CHANNEL), 0
        for _ in range(300):
            audio.update(0.1)
            count += channel.get_busy()
            channel.stop()
        return count

    audio.play("click")
    assert pings(1) > pings(6) > pings(18) > pings(30) == pings(None) == 0


def test_volumes_reach_the_loop_that_is_playing(audio):
    audio.ambience("ambience_hulk")
    audio.set_volumes(0.5, 1, 0.5)
    (loop,) = filter(None, (pygame.mixer.Channel(number).get_sound() for number in range(TRACKER_CHANNEL)))
    assert loop.get_volume() == 0.25


def test_with_no_audio_device_nothing_plays_and_nothing_fails(audio, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    audio.play("click")
    audio.ambience("ambience_hulk")
    audio.set_volumes(1, 1, 1)
    audio.track(1)
    audio.update(10)
    assert pygame.mixer.get_init() is None
