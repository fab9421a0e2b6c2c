"""The recipe of each effect, by the loudness that it is brought to."""

from collections.abc import Callable

from .synth import (
    Wave,
    beep,
    bubbles,
    burst,
    clang,
    crack,
    driven,
    flutter,
    horn,
    mix,
    noise,
    room,
    scatter,
    shaped,
    struck,
    thump,
    tone,
    voice,
    whoosh,
)

Recipes = dict[str, Callable[[], Wave]]
MAN, ALIEN, CORPSE = (620, 1100, 2500), (1500, 2700, 4300), (330, 720, 2100)


def tune(gap: float, seconds: float, *hertz: float) -> Wave:
    return mix(*((gap * n, beep(seconds, pitch)) for n, pitch in enumerate(hertz)))


def swell(wave: Wave) -> Wave:
    return shaped(wave, 0, 1, 0.8, 0.5, 0.2, 0)


def servo(seconds: float, *hertz: float) -> Wave:
    return shaped(tone(seconds, *hertz, harmonics=9, waver=(45, 0.02)), 0, 1, 1, 0.8, 0)


def latch(hertz: float) -> Wave:
    return mix(crack(0.03, hertz, hertz * 5), 0.6 * clang(0.12, hertz))


def gunshot(seconds: float, body: float, bright: float) -> Wave:
    parts = thump(seconds, body), 1.3 * crack(seconds, 250, bright / 2), crack(seconds / 4, 1500, bright)
    return driven(mix(*parts), 2.5)


def blast(seconds: float) -> Wave:
    roar = mix(thump(seconds * 0.6, 52), 1.6 * crack(seconds, 50, 700), crack(seconds / 3, 500, 5000))
    return mix(driven(roar, 4), (0.18, 0.14 * scatter(seconds * 0.7, 22, 500, 2600)))


def fire(seconds: float) -> Wave:
    roar = mix(flutter(noise(seconds, 70, 650), 17, 0.4), 0.45 * whoosh(seconds, 700, 2600, 1300))
    return mix(swell(driven(roar, 2)), (0.1, 0.1 * scatter(seconds, 26, 1500, 4000)))


def sliding(seconds: float, hertz: float) -> Wave:
    motor = mix(0.2 * servo(seconds, hertz, hertz * 1.5, hertz * 1.4), swell(noise(seconds, 90, 600)) * 0.7)
    stop = mix(thump(0.25, hertz * 0.7), 0.6 * clang(0.45, hertz * 1.6))
    return mix(0.5 * latch(hertz * 4), 0.35 * crack(seconds * 1.5, 2500, 8000), motor, (seconds * 0.9, stop))


def swing(seconds: float, hertz: float, impact: Wave) -> Wave:
    return mix(0.5 * shaped(whoosh(seconds, hertz, hertz * 3), 0, 0.3, 1, 0), (seconds * 0.75, impact))


def flesh(seconds: float) -> Wave:
    return mix(thump(seconds, 95), crack(seconds, 300, 2400), (0.02, 0.3 * bubbles(seconds / 2, 5, 420)))


def crash() -> Wave:
    return mix(thump(0.35, 60), 0.7 * clang(0.5, 150), (0.08, 0.35 * scatter(0.3, 6, 300, 900)))


def ping() -> Wave:
    return mix(
        0.5 * thump(0.09, 140), (0.07, struck(tone(0.38, 1480), 0.004)), (0.07, 0.12 * beep(0.2, 2960))
    )


# These are heard all the time, so they stay in the background.
FAINT: Recipes = {
    "click": lambda: mix(0.5 * crack(0.02, 1500, 6000), beep(0.05, 1320)),
    "select": lambda: tune(0.045, 0.09, 880, 1320),
    "confirm": lambda: tune(0.06, 0.16, 660, 990),
    "cancel": lambda: tune(0.06, 0.14, 660, 440),
    "clock": lambda: latch(1250),
    "card": lambda: mix(shaped(whoosh(0.09, 1800, 5200), 0, 1, 0), (0.08, crack(0.04, 600, 3000))),
    "step": lambda: mix(0.07 * servo(0.09, 310, 420), (0.05, thump(0.15, 72)), (0.05, 0.5 * latch(240))),
    "step_light": lambda: mix(0.6 * thump(0.07, 130), crack(0.07, 500, 3000), 0.2 * clang(0.1, 480)),
    "step_alien": lambda: burst(mix(crack(0.025, 1800, 7000), 0.4 * clang(0.05, 1100)), 3, 0.04),
    "step_rot": lambda: mix(thump(0.12, 80), 0.6 * swell(noise(0.2, 300, 1400)), 0.3 * bubbles(0.1, 3, 300)),
    "turn": lambda: mix(0.4 * servo(0.16, 260, 390, 350), (0.14, latch(420))),
    "miss": lambda: mix(crack(0.03, 2000, 8000), 0.5 * struck(tone(0.35, 3400, 1300, waver=(70, 0.03)))),
}

QUIET: Recipes = {
    "refuse": lambda: burst(shaped(tone(0.08, 175, harmonics=10), 0, 1, 1, 1, 0), 2, 0.1),
    "notice": lambda: tune(0.09, 0.4, 784, 1047),
    "dice": lambda: scatter(0.36, 11, 900, 1900),
    "ping": ping,
    "blip": lambda: mix(struck(tone(0.3, 560, 470), 0.006), 0.5 * thump(0.15, 90)),
    "overwatch": lambda: mix(latch(620), (0.07, latch(830)), (0.14, 0.4 * tune(0.07, 0.12, 1175, 1175))),
    "jam": lambda: mix(burst(latch(340), 3, 0.06), (0.2, 0.45 * servo(0.25, 150, 95))),
    "unjam": lambda: mix(latch(450), (0.04, 0.4 * swell(whoosh(0.14, 1500, 3600))), (0.18, latch(700))),
    "deploy": lambda: mix(0.4 * crack(0.3, 2500, 8000), (0.08, thump(0.2, 70)), (0.08, 0.6 * latch(210))),
    "pickup": lambda: mix(latch(560), (0.06, 0.6 * tune(0.06, 0.16, 988, 1319))),
    "charge_planted": lambda: mix(latch(380), (0.12, 0.6 * tune(0.11, 0.08, 1568, 1568, 1568, 2093))),
    "loot": lambda: mix(latch(300), (0.1, 0.7 * tune(0.07, 0.6, 1047, 1319, 1568, 2093))),
    "heal": lambda: swell(mix(*(tone(0.8, f, f * 1.5, waver=(7, 0.006)) for f in (330, 415, 495)))),
    "door": lambda: sliding(0.3, 120),
    "save": lambda: mix(crack(0.03, 1500, 8000), clang(0.45, 920), 0.4 * thump(0.08, 150)),
    "turn_squad": lambda: mix(thump(0.4, 62), horn(0.9, 147, 220), (0.14, horn(1.1, 220, 294))),
    "turn_enemy": lambda: mix(burst(thump(0.3, 50), 2, 0.22), horn(1.5, 98, 104, 139)),
    "wake": lambda: mix(voice(0.8, CORPSE, 62, 95, 110, 70), 0.2 * bubbles(0.6, 8, 240)),
}

FIRM: Recipes = {
    "alarm": lambda: burst(servo(0.32, 380, 520, 540), 3, 0.4),
    "objective": lambda: mix(thump(0.5, 58), horn(1.3, 196, 294), (0.2, horn(1.6, 294, 392, 494))),
    "victory": lambda: mix(
        *((0.24 * n, horn(0.9, f, f * 1.5)) for n, f in enumerate((147, 175, 196))),
        (0.8, 1.3 * horn(3.4, 147, 220, 294, 370, 440)),
        (0.8, 0.6 * thump(0.8, 55)),
    ),
    "defeat": lambda: mix(
        *((0.5 * n, horn(1.6, f, f * 1.19)) for n, f in enumerate((220, 196, 165))),
        (1.5, horn(3.2, 73, 110, 147, 156)),
        (1.5, 0.5 * clang(3, 98)),
    ),
    "bulkhead": lambda: sliding(0.6, 70),
    "warp": lambda: mix(
        flutter(shaped(tone(0.3, 180, 2400, harmonics=4), 0, 0.4, 0.7, 0), 38, 0.7),
        (0.3, crack(0.1, 800, 7000)),
        (0.3, 0.6 * struck(flutter(tone(0.5, 2000, 160, harmonics=3), 30, 0.7))),
    ),
    "jump_pack": lambda: mix(thump(0.2, 80), swell(driven(whoosh(0.8, 250, 1500, 900, 400), 2))),
    "extract": lambda: mix(swell(whoosh(0.9, 400, 4500)), (0.25, 0.5 * tune(0.1, 0.7, 587, 784, 1175))),
    "reveal": lambda: mix(thump(0.3, 60), voice(0.7, ALIEN, 320, 690, 620, 410, rasp=0.7)),
    "rot": lambda: mix(swell(noise(1.6, 60, 420)), 0.4 * bubbles(1.3, 36, 210), 0.6 * horn(1.9, 69, 73)),
    "flames": lambda: fire(1.1),
    "hit": lambda: flesh(0.18),
    "charge": lambda: mix(burst(thump(0.1, 85), 4, 0.1), voice(0.55, MAN, 115, 165, 150)),
    "melee": lambda: swing(0.14, 700, mix(clang(0.4, 640), flesh(0.15))),
    "claw": lambda: mix(burst(struck(whoosh(0.13, 5200, 1500), 0.02), 3, 0.06), (0.13, 0.7 * flesh(0.14))),
    "shot_blade": lambda: swing(0.15, 1000, mix(clang(0.55, 1180), 0.7 * crack(0.15, 2000, 8000))),
    "shot_blunt": lambda: swing(0.19, 260, mix(thump(0.3, 62), crack(0.16, 150, 1600), clang(0.25, 190) / 2)),
    "death": lambda: mix(voice(0.6, MAN, 150, 135, 100, 72), (0.38, 0.9 * crash())),
    "death_alien": lambda: mix(flesh(0.2), voice(0.7, ALIEN, 820, 900, 480, 190, rasp=0.4)),
    "death_shell": lambda: mix(
        burst(crack(0.09, 400, 3500), 3, 0.06), voice(0.7, ALIEN, 330, 300, 110, rasp=0.5)
    ),
    "death_burst": lambda: mix(thump(0.35, 58), flesh(0.35), (0.08, 0.7 * bubbles(0.7, 34, 340))),
    "death_shrill": lambda: mix(flesh(0.1), voice(0.32, ALIEN, 1500, 1750, 900, rasp=0.3)),
    "death_roar": lambda: mix(
        voice(1.9, ALIEN, 300, 620, 560, 330, 90, rasp=0.7), voice(1.9, CORPSE, 75, 110, 45), (1.4, crash())
    ),
    "death_rot": lambda: mix(flesh(0.3), voice(0.7, CORPSE, 95, 70, 45), (0.2, 0.4 * bubbles(0.5, 14, 260))),
    "shot_shuriken": lambda: burst(mix(struck(tone(0.09, 4200, 1700)), crack(0.06, 3000, 9000)), 6, 0.04),
    "shot_web": lambda: struck(mix(flutter(whoosh(0.8, 5000, 1300), 46), tone(0.8, 1900, 500) / 4), 0.03),
    "shot_las": lambda: mix(crack(0.05, 1500, 9000), struck(tone(0.24, 2600, 520, 230, harmonics=5))),
    "shot_psychic": lambda: mix(
        shaped(mix(*(tone(0.3, f, f * 2, waver=(9, 0.03)) for f in (220, 311, 466))), 0, 0.1, 0.3, 0),
        (0.24, driven(struck(flutter(noise(0.7, 500, 7000), 52)), 3)),
        (0.24, thump(0.4, 65)),
    ),
    "shot_plague": lambda: mix(thump(0.15, 90), swell(whoosh(0.5, 1500, 450)), 0.5 * bubbles(0.45, 20, 380)),
}

LOUD: Recipes = {
    "shot_bolt": lambda: burst(mix(gunshot(0.22, 88, 6000), 0.25 * struck(whoosh(0.2, 1400, 3800))), 2, 0.11),
    "shot_cannon": lambda: mix(
        0.16 * servo(0.7, 160, 640, 700, 300), (0.06, burst(gunshot(0.1, 76, 5000), 11, 0.04))
    ),
    "shot_stub": lambda: burst(mix(gunshot(0.11, 135, 8000), (0.03, 0.2 * latch(900))), 4, 0.075),
    "shot_flame": lambda: mix(0.5 * latch(700), 0.7 * thump(0.3, 60), (0.03, fire(0.85))),
    "shot_melta": lambda: mix(
        swell(driven(whoosh(0.7, 6000, 2600, 900), 2)), 0.5 * swell(tone(0.7, 110, 70, harmonics=14))
    ),
    "shot_plasma": lambda: mix(
        0.25 * servo(0.12, 500, 1900),
        (0.1, driven(struck(tone(0.5, 900, 140, 70, harmonics=6, waver=(60, 0.2))), 3)),
        (0.1, 0.6 * crack(0.4, 1800, 7000)),
    ),
    "shot_rocket": lambda: mix(gunshot(0.2, 70, 3000), 0.8 * swell(driven(whoosh(0.6, 600, 2800, 1500), 2))),
    "door_break": lambda: mix(
        gunshot(0.3, 58, 4000), clang(0.9, 130), (0.12, scatter(0.6, 14, 250, 1300) / 2)
    ),
    "explosion": lambda: blast(1.4),
}

# Loudness in dB below full scale, as measure.loudness reads it.
LEVELS = ((-34, FAINT), (-29, QUIET), (-24, FIRM), (-21, LOUD))
# The interface is not in the ship, so it has no echo.
DRY = ("click", "select", "confirm", "cancel", "refuse", "clock", "card", "dice")


def effect(name: str, recipes: Recipes) -> Wave:
    wave = recipes[name]()
    return wave if name in DRY else room(wave, 0.35 if recipes is FAINT else 0.9, 0.35)
