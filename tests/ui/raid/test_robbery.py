import pygame

from derelict.raid import events as ev
from derelict.raid.commands import Declare, Gait
from derelict.ui.board import props
from derelict.ui.board.board_state import PropKind
from derelict.ui.raid.board_state import loot_prop
from derelict.ui.raid.event_log import RaidEventLog


def test_a_raiders_body_shows_what_it_holds_until_it_is_searched(player):
    player.raid(
        [("chaos_lord", (8, 3)), ("farseer", (9, 3)), ("lieutenant", (22, 3))],
        dice=(3,),
        people=("raider1", "raider2", "raider3"),
    )
    player.press("m", "return")
    (body,) = player.view.bodies
    assert loot_prop(player.view, body).value == player.view.rules.raider_loot
    player.press("backspace")
    assert player.view.bodies[body].searched
    assert loot_prop(player.view, body).value == 0


def test_the_amount_is_drawn_on_a_body(player):
    player.raid([("chaos_lord", (8, 3))])
    pictures = (
        props.picture(PropKind.BODY, "", 45, player.me.profile.figure, 40, value) for value in (0, 4, 7)
    )
    assert len({pygame.image.tobytes(picture, "RGBA") for picture in pictures}) == 3


def test_falling_back_is_named_as_the_reason_against_a_sneak_or_an_advance(player):
    player.raid([("chaos_lord", (8, 3))], [("poxwalker", (7, 3))])
    player.click((11, 3))
    for gait in (Gait.SNEAK, Gait.ADVANCE):
        assert "after falling back" in player.view.check(Declare(player.me.id, gait)).reason


def test_the_recap_names_who_killed_you_in_your_own_turn(player):
    player.raid([("lieutenant", (8, 3)), ("chaos_lord", (22, 3))])
    me, models = player.me, player.view.everyone
    rival = next(model for model in models.values() if model.id != me.id)
    log = RaidEventLog(models, {me.seat: me.name, rival.seat: rival.name}, me.seat)
    log.add_event(ev.TurnStarted(me.id))
    log.add_event(ev.Killed(model=me.id, square=me.square, cause=ev.Cause.SHOT, killer=rival.id))
    log.add_event(ev.TurnStarted(rival.id))
    assert [line for line, _ in log.recap()] == ["Ada is killed by Bo"]


def test_the_recap_tells_once_of_a_bonus_won_in_your_own_turn(player):
    player.raid([("lieutenant", (8, 3)), ("chaos_lord", (22, 3))])
    me, models = player.me, player.view.everyone
    rival = next(model for model in models.values() if model.id != me.id)
    log = RaidEventLog(models, {me.seat: me.name, rival.seat: rival.name}, me.seat)
    for event in (ev.TurnStarted(me.id), ev.Awarded(me.id, 2, 0), ev.TurnStarted(rival.id)):
        log.add_event(event)
    assert [line for line, _ in log.recap()] == ["Ada gains 2 archeotech for clearing a garrison"]
    log.add_event(ev.TurnStarted(me.id))
    log.add_event(ev.TurnStarted(rival.id))
    assert log.recap() == []
