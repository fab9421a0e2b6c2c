"""Every trait and piece of gear has a button, a key, a preview and a line in the log."""

import pytest

from derelict.mission.ability_events import AbilityUsed
from derelict.session.session import Session
from derelict.ui.board.board_state import PropKind
from derelict.ui.game_scenes import play_scene
from tests.mission.positions import equipped, position
from tests.ui.mission.input_driver import SQUAD

MARINE, STEALER = "space_marine east", "stealer west"


def start(player, board, models, traits=(), gear=(), dice=(1,) * 20):
    play = position([board], {"A": MARINE, **models})
    player.ids = play.names
    game = equipped(play.game, traits, gear, "A", dice)
    return player.show(play_scene(player.app, Session.from_game(game, SQUAD)))


def used(player):
    events = (event for step in player.session.timeline.steps for event in step.events)
    return [(event.ability, event.target) for event in events if isinstance(event, AbilityUsed)]


@pytest.mark.parametrize(
    ("trait", "board", "models", "target", "logged"),
    [
        ("swap", "AB", {"B": MARINE}, (1, 0), "A uses Swap"),
        ("fire_past", "AB.S", {"B": MARINE, "S": STEALER}, (3, 0), "A fires, needing a 6: miss"),
        ("shove", "AS.", {"S": STEALER}, (1, 0), "A uses Shove"),
        ("guard", "A.", {}, None, "A uses Guard"),
        ("weld", "A+.", {}, (1, 0), "A door is welded"),
        ("urge", "A.B", {"B": MARINE}, (2, 0), "A uses Urge"),
        ("listen", "A#N", {"N": "blip 2"}, None, "A blip hides 2 stealers"),
    ],
)
def test_a_trait_with_one_target_takes_one_key(player, trait, board, models, target, logged):
    scene = start(player, board, models, (trait,))
    player.press("1", "comma")
    assert used(player) == [(trait, target)]
    assert logged in [entry.sentence for entry in scene.display.event_log.entries]


def test_a_grenade_shows_who_it_catches_and_its_button_goes_once_it_is_thrown(player):
    start(player, "A..SB", {"S": STEALER, "B": MARINE}, gear=("grenade", "mine"), dice=(6, 1))
    player.press("1")
    player.button("Grenade")
    assert "B is in it: 67% dies" in player.words()
    player.click((3, 0))
    assert player.model("S") is None
    assert "Grenade" not in player.words().replace("uses Grenade", "").replace("The Grenade", "")
    player.press("rightbracket")
    player.click((2, 0))
    assert used(player) == [("grenade", (3, 0)), ("mine", (2, 0))]
    assert PropKind.CHARGE in [
        prop.kind for prop in player.scene.controls.board_state(player.session.view(None)).props
    ]


def test_a_dodge_is_aimed_and_a_dim_button_says_why(player):
    start(player, ".AS#", {"S": STEALER}, ("dodge", "shove", "weld"))
    assert player.refusal("Shove") == "The square behind the stealer is not free."
    assert player.refusal("Weld") == "It needs a closed door in a front square."
    player.button("Overwatch", "Dodge")
    player.click((0, 0))
    assert (player.pose("A")[0], player.model("A").overwatch) == ((0, 0), True)


def test_a_click_opens_the_squads_own_weld(player):
    start(player, "A+.", {}, ("weld",))
    player.button("Weld")
    player.click((1, 0))
    assert not player.session.view(None).scenery.closed
