"""Twins: games that differ only in a secret look the same to whoever may not know it."""

import pygame
import pytest

from derelict.mission import commands as cmd
from derelict.ui.play.curtain import Curtain
from tests.ui.mission.hands import BOTH, SQUAD, STEALERS
from tools import driver

BOARD = ["a....s", "#.####", "#+..z."]


def twin(hands, seats, value=2, cp=3, **case):
    hands.app.change_settings(reduced_motion=True)
    hands.app.home()
    driver.move(hands.app, (700, 20))
    models = {"a": "space_marine east", "s": "stealer west", "z": f"blip {value}"}
    return hands.sketch(BOARD, models, seats, cp=cp, **case)


def sight(hands):
    """The picture, and all that can be called up over it: tips, refusals and the log."""
    hands.app.draw()
    tips = [(control.name, control.tip, control.refusal) for control in driver.controls(hands.app)]
    return hash(pygame.image.tobytes(hands.app.surface, "RGB")), tips, list(hands.scene.chronicle.entries)


def key(hands, kind):
    hands.app.dispatch(pygame.Event(kind, key=pygame.K_p, scancode=pygame.KSCAN_P, mod=0))
    hands.rest()


def test_the_squad_player_learns_nothing_of_a_blips_value(hands):
    def watch(value):
        twin(hands, SQUAD, value, script=lambda ids: [cmd.Step(ids["z"], (3, 2)), cmd.Step(ids["s"], (4, 0))])
        hands.press("f3")
        hands.hover((4, 2))
        yield sight(hands)
        hands.press("backspace")
        assert hands.asked == "interrupt"
        yield sight(hands)

    assert list(watch(1)) == list(watch(3))


def test_the_stealer_player_learns_nothing_of_the_cp_roll(hands):
    def watch(cp):
        twin(hands, STEALERS, cp=cp, phase="stealer", dice=[cp])
        hands.click((3, 0))
        yield sight(hands)
        hands.press("backspace")
        assert hands.session.turn == 2
        yield sight(hands)

    assert list(watch(1)) == list(watch(6))


def test_a_shared_screen_shows_neither_secret_all_through_a_turn(hands):
    def watch(value, cp):
        twin(hands, BOTH, value, cp, dice=[cp or 1])
        for step in (
            ("return",),
            ("backspace",),
            ("return",),
            ("left", "return"),
            ("backspace",) * 2,
            ("return",),
        ):
            yield sight(hands)
            hands.press(*step)
        assert hands.session.turn == 2
        yield sight(hands)

    assert list(watch(1, 0)) == list(watch(3, 5))


@pytest.mark.parametrize(("phase", "secret"), [("squad", "3 left"), ("stealer", "Blip of 2")])
def test_a_secret_shows_only_while_its_owner_holds_the_key(hands, phase, secret):
    twin(hands, BOTH, phase=phase)
    assert isinstance(hands.app.scene, Curtain)
    hands.button("Ready")
    hidden = sight(hands)
    key(hands, pygame.KEYDOWN)
    assert secret in str(sight(hands)[1])
    key(hands, pygame.KEYUP)
    assert sight(hands) == hidden


def test_the_mouse_alone_can_peek(hands, monkeypatch):
    scene = twin(hands, BOTH)
    hands.button("Ready")
    monkeypatch.setattr(pygame.mouse, "get_pressed", lambda: (True, False, False))
    hands.button("Peek")
    assert scene.view.cp == 3
    monkeypatch.setattr(pygame.mouse, "get_pressed", lambda: (False, False, False))
    hands.rest()
    assert scene.view.cp is None


def test_an_interrupt_needs_no_curtain_and_ends_the_other_players_peek(hands):
    scene = twin(hands, BOTH, phase="stealer")
    hands.button("Ready")
    key(hands, pygame.KEYDOWN)
    hands.click((5, 0))
    hands.click((3, 0))
    assert (hands.app.scene, hands.asked, scene.view.seat) == (scene, "interrupt", None)
    assert "SQUAD: INTERRUPT" in hands.words()
    key(hands, pygame.KEYUP)
    key(hands, pygame.KEYDOWN)
    assert isinstance(hands.app.scene, Curtain)
    hands.button("Ready", "Pass", "Pass")
    assert (hands.app.scene, hands.pose("s")[0]) == (scene, (3, 0))


def test_revealed_stealers_are_placed_with_no_change_of_chairs(hands):
    scene = hands.sketch(["a+..z."], {"a": "space_marine east", "z": "blip 2"}, BOTH)
    hands.button("Ready")
    hands.click((1, 0))
    hands.click((5, 0))
    assert (hands.app.scene, hands.asked, len(scene.view.stealers)) == (scene, "act", 2)


@pytest.mark.parametrize("phase", ["squad", "stealer"])
@pytest.mark.parametrize("peeking", [False, True])
def test_a_hint_on_a_shared_screen_depends_on_no_secret(hands, phase, peeking):
    def hints(value, cp):
        scene = twin(hands, BOTH, value, cp, phase=phase)
        hands.button("Ready")
        if peeking:
            key(hands, pygame.KEYDOWN)
        for _ in range(8):
            hands.press("h")
            hint = scene.hint
            yield hint.line, hint.words, hint.marks, None if peeking else sight(hands)
            if isinstance(hint.line[0], cmd.Reveal | cmd.EndPhase) or hands.asked != "act":
                return
            moves = hands.session.moves
            hands.press("return")
            assert hands.session.moves >= moves + len(hint.line)
            if hands.asked != "act":
                return

    assert list(hints(1, 1)) == list(hints(3, 6))
