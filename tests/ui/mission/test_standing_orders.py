"""The default interrupt prompts on the play screen, and the answers that last."""

from derelict.mission import commands as cmd
from tests.ui.mission.test_reactions import DUEL, LANE, charge, offers

MISS, KILL = [1, 2], [6, 1]


def to_the_last_step(ids):
    return [*charge(ids), cmd.Step(ids["s"], (1, 0))]


def test_a_charge_is_asked_about_once_at_its_last_step(player):
    script = lambda ids: [cmd.Step(ids["s"], (x, 0)) for x in (3, 2, 1)]  # noqa: E731
    player.sketch(["a...s"], DUEL, script=script, phase="stealer", cp=2)
    assert "about to assault" in player.words()
    assert offers(player) == [1]


def test_shooting_goes_on_unasked_until_the_stealer_is_dead(player):
    player.app.change_settings(interrupts="always")
    script = lambda ids: charge(ids)[:3]  # noqa: E731
    player.sketch(LANE, DUEL, script=script, phase="stealer", cp=6, dice=MISS * 2 + KILL)
    player.button("Shoot it dead")
    assert player.model("s") is None
    assert player.session.turn == 2


def test_shooting_stops_when_the_cp_are_gone(player):
    player.app.change_settings(interrupts="always")
    player.sketch(LANE, DUEL, script=to_the_last_step, phase="stealer", cp=2, dice=MISS * 2 + KILL)
    player.button("Shoot it dead")
    assert player.pose("s")[0] == (1, 0)
    assert player.session.turn == 2


def test_letting_a_stealer_finish_still_asks_about_the_next(player):
    def script(ids):
        return [*(cmd.Step(ids["s"], (x, 0)) for x in (4, 3)), cmd.Step(ids["t"], (1, 1))]

    player.app.change_settings(interrupts="always")
    player.sketch(["a....s", "..t..."], {**DUEL, "t": "stealer west"}, script=script, phase="stealer", cp=2)
    player.button("Let it finish")
    assert player.asked == "interrupt"
    assert (player.pose("s")[0], player.pose("t")[0]) == ((3, 0), (1, 1))


def test_breaking_in_overrides_passing_the_turn_for_the_move_on_show(player):
    player.app.change_settings(interrupts="always")
    player.sketch(LANE, DUEL, script=charge, phase="stealer", cp=2)
    player.press("u", wait=False)
    while player.pose("s")[0] != (4, 0):
        player.app.step(0.02)
    player.press("i")
    assert offers(player) == [4]
