"""Which offers of an interrupt are put to the player."""

import pytest
from msgspec.structs import replace

from derelict.mission.commands import Pass, Step, Unjam
from derelict.mission.components import GAME, Brood, CommandRoll
from derelict.mission.setup import SQUAD
from derelict.session import interrupts
from derelict.session.standing_order import Reason, StandingOrder
from tests.mission.positions import position, random_play

DEFAULT = StandingOrder()
CORNER = ["a....s", "###.##"]


def after(board, steps, marine="space_marine east", **case):
    """The position once the stealer has taken those steps west."""
    play = position(board, {"a": marine, "s": "stealer west"}, case={"phase": "stealer", "cp": 3, **case})
    for step in range(steps):
        if step:
            play.game.apply(Pass())
        play.line("s step w")
    return play


def reasons(play, order=DEFAULT):
    return [concern.reason for concern in interrupts.concerns(play.game.view(None), order)]


@pytest.mark.parametrize(
    ("board", "steps", "expected"),
    [
        (["a....s"], 3, []),
        (["a....s"], 4, [Reason.ASSAULT]),
        # With its last AP spent on the step, it cannot assault.
        (["a......s"], 6, []),
        # A side passage that leads to nobody is no escape.
        (CORNER, 2, []),
    ],
)
def test_only_a_threat_is_a_concern(board, steps, expected):
    assert reasons(after(board, steps)) == expected


def test_a_stealer_that_crosses_the_lane_is_about_to_escape():
    play = position(
        ["###s", "a...", "###."], {"a": "space_marine east", "s": "stealer south"}, case={"phase": "stealer"}
    )
    play.line("s step s")
    assert reasons(play) == [Reason.ESCAPE]


def test_a_jam_is_asked_about_once_and_again_when_it_is_cleared():
    play = after(["a......s"], 1, overwatch="a", dice=[3, 3])
    game, view = play.game, play.game.view(SQUAD)
    assert interrupts.prompts(view, DEFAULT)
    assert not interrupts.prompts(view, interrupts.answered(view, DEFAULT, Pass()))
    order = interrupts.answered(view, DEFAULT, unjam := Unjam(play.names["a"], cp=True))
    game.apply(unjam)
    game.apply(Step(play.names["s"], (5, 0)))
    assert reasons(play, order) == [Reason.CLEARED]


def test_a_player_without_cp_is_spared_only_if_nobody_is_watching():
    view = after(["a.s"], 1, cp=0).game.view(SQUAD)
    assert interrupts.automatic(view, DEFAULT, watched=False) == Pass()
    assert interrupts.automatic(view, DEFAULT, watched=True) is None


def test_neither_the_cp_roll_nor_a_blips_value_changes_whether_a_prompt_comes():
    seen = set()
    for seed in range(25):
        for game, _, _ in random_play(seed):
            if game.decision.kind != "interrupt":
                continue
            public, twin = game.view(None), game.view(None).determinize(seed)
            orders = [replace(DEFAULT, when=when) for when in ("jam", "threat", "near", "always")]
            for order in (*orders, replace(DEFAULT, target=game.decision.subject)):
                expected = interrupts.prompts(public, order)
                seen.add((order.when, expected))
                for roll, value in (public.cp_spent, 1), (6, 3):
                    twin.world.put(GAME, CommandRoll(roll))
                    for blip in public.blips:
                        twin.world.put(blip.id, Brood(value))
                    assert (interrupts.automatic(twin.view(SQUAD), order, watched=True) is None) == expected
    assert {("threat", True), ("threat", False)} <= seen
