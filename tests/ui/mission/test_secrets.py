"""Games that differ only in a secret look the same to whoever may not know it."""

import pygame
import pytest

from derelict.mission import commands as cmd
from derelict.ui.play.privacy_screen import PrivacyScreen
from tests.ui.mission.input_driver import BOTH, SQUAD, STEALERS
from tools import driver

BOARD = ["a....s", "#.####", "#+..z."]


def twin(player, seats, value=2, cp=3, **case):
    player.app.change_settings(reduced_motion=True)
    player.app.home()
    driver.move(player.app, (700, 20))
    models = {"a": "space_marine east", "s": "stealer west", "z": f"blip {value}"}
    return player.sketch(BOARD, models, seats, cp=cp, **case)


def sight(player):
    """Return the picture and all that can be called up over it: tips, refusals and the log."""
    player.app.draw()
    tips = [(control.name, control.tip, control.refusal) for control in driver.controls(player.app)]
    return (
        hash(pygame.image.tobytes(player.app.surface, "RGB")),
        tips,
        list(player.scene.display.event_log.entries),
    )


def key(player, kind):
    player.app.dispatch(pygame.Event(kind, key=pygame.K_p, scancode=pygame.KSCAN_P, mod=0))
    player.rest()


def test_the_squad_player_learns_nothing_of_a_blips_value(player):
    player.app.change_settings(interrupts="near")

    def watch(value):
        twin(
            player, SQUAD, value, script=lambda ids: [cmd.Step(ids["z"], (3, 2)), cmd.Step(ids["s"], (4, 0))]
        )
        player.press("f3")
        player.hover((4, 2))
        yield sight(player)
        player.press("backspace")
        assert player.asked == "interrupt"
        yield sight(player)

    assert list(watch(1)) == list(watch(3))


def test_the_stealer_player_learns_nothing_of_the_cp_roll(player):
    def watch(cp):
        twin(player, STEALERS, cp=cp, phase="stealer", dice=[cp])
        player.click((3, 0))
        yield sight(player)
        player.press("backspace")
        assert player.session.turn == 2
        yield sight(player)

    assert list(watch(1)) == list(watch(6))


def test_a_shared_screen_shows_neither_secret_all_through_a_turn(player):
    def watch(value, cp):
        twin(player, BOTH, value, cp, dice=[cp or 1])
        for step in (
            ("return",),
            ("backspace",),
            ("return",),
            ("left", "return"),
            ("backspace",) * 2,
            ("return",),
        ):
            yield sight(player)
            player.press(*step)
        assert player.session.turn == 2
        yield sight(player)

    assert list(watch(1, 0)) == list(watch(3, 5))


@pytest.mark.parametrize(("phase", "secret"), [("squad", "3 left"), ("stealer", "Blip of 2")])
def test_a_secret_shows_only_while_its_owner_holds_the_key(player, phase, secret):
    twin(player, BOTH, phase=phase)
    assert isinstance(player.app.scene, PrivacyScreen)
    player.button("Ready")
    hidden = sight(player)
    key(player, pygame.KEYDOWN)
    assert secret in str(sight(player)[1])
    key(player, pygame.KEYUP)
    assert sight(player) == hidden


def test_the_mouse_alone_can_peek(player, monkeypatch):
    scene = twin(player, BOTH)
    player.button("Ready")
    monkeypatch.setattr(pygame.mouse, "get_pressed", lambda: (True, False, False))
    player.button("Peek")
    assert scene.flow.view.cp == 3
    monkeypatch.setattr(pygame.mouse, "get_pressed", lambda: (False, False, False))
    player.rest()
    assert scene.flow.view.cp is None


def test_an_interrupt_needs_no_privacy_screen_and_ends_the_other_players_peek(player):
    player.app.change_settings(interrupts="near")
    scene = twin(player, BOTH, phase="stealer")
    player.button("Ready")
    key(player, pygame.KEYDOWN)
    player.click((5, 0))
    player.click((3, 0))
    assert (player.app.scene, player.asked, scene.flow.view.seat) == (scene, "interrupt", None)
    assert "SQUAD: INTERRUPT" in player.words()
    key(player, pygame.KEYUP)
    key(player, pygame.KEYDOWN)
    assert isinstance(player.app.scene, PrivacyScreen)
    player.button("Ready", "Pass", "Pass")
    assert (player.app.scene, player.pose("s")[0]) == (scene, (3, 0))


def test_revealed_stealers_are_placed_with_no_handover(player):
    scene = player.sketch(["a+..z."], {"a": "space_marine east", "z": "blip 2"}, BOTH)
    player.button("Ready")
    player.click((1, 0))
    player.click((5, 0))
    assert (player.app.scene, player.asked, len(scene.flow.view.stealers)) == (scene, "act", 2)


@pytest.mark.parametrize("phase", ["squad", "stealer"])
@pytest.mark.parametrize("peeking", [False, True])
def test_a_hint_on_a_shared_screen_depends_on_no_secret(player, phase, peeking):
    def hints(value, cp):
        scene = twin(player, BOTH, value, cp, phase=phase)
        player.button("Ready")
        if peeking:
            key(player, pygame.KEYDOWN)
        for _ in range(8):
            player.press("h")
            hint, line = scene.hint, scene.hint.search.line
            yield line, hint.words, hint.marks, None if peeking else sight(player)
            if isinstance(line[0], cmd.Reveal | cmd.EndPhase) or player.asked != "act":
                return
            moves = player.session.moves
            player.press("return")
            assert player.session.moves >= moves + len(line)
            if player.asked != "act":
                return

    assert list(hints(1, 1)) == list(hints(3, 6))
