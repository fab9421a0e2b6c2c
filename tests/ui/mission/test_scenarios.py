from pygame import Vector2

from derelict.board import scenario as sc
from derelict.board.layout import DoorSpot
from derelict.mission.components import DoorState
from derelict.ui.board.board_state import PropKind
from derelict.ui.board.marks import Area, Link
from derelict.ui.play.result import ResultScene
from derelict.ui.text.objectives import orders
from tools import driver

BOARD = ["#", "#A..+..."]
CONSOLE, DOOR, END = (3, 1), (4, 1), (6, 1)
STORY = "Press {overwatch}. {0} {nothing.here} <b>100%</b> {"


def start(player, **more):
    said = sc.Trigger(sc.When.CONSOLE, (sc.ShowText(STORY),))
    layout = {
        "doors": (DoorSpot(DOOR, locked=True),),
        "consoles": (sc.Console(CONSOLE, (DOOR,)),),
        "objectives": (
            sc.Reach("bridge", "Take the bridge", squares=(END,)),
            sc.Kill("cull", count=3, optional=True),
            sc.Survive("secret", "Hide", hidden=True),
        ),
        "triggers": (said,),
        "turn_limit": 3,
        "victory_text": "The bridge is ours.",
    }
    return player.sketch(BOARD, {"A": "space_marine east"}, layout=layout | more, cp=6)


def test_the_panel_lists_known_objectives_and_the_turns_left(player):
    start(player)
    words = player.words()
    assert "Kill 3 stealers (optional)" in words
    assert "0 / 3" in words
    assert "3 TURNS LEFT" in words
    assert "Hide" not in words
    player.button("Objectives")
    assert "optional" not in player.words()


def test_the_board_marks_the_region_the_lock_and_what_the_console_opens(player):
    scene = start(player)
    region, link = scene.flow.presenter.scenario_marks(scene.flow.view, DOOR)
    assert isinstance(region, Area)
    assert set(region.squares) == {END}
    assert link == Link(CONSOLE, DOOR, bright=True)
    assert scene.controls.board_state(scene.flow.view).doors[DOOR].locked
    assert "console" in scene.controls.selection.order_at(DOOR).refusal


def test_a_click_walks_to_the_console_and_uses_it_after_a_preview(player):
    scene = start(player)
    player.hover(CONSOLE)
    assert "Opens 1 door" in player.words()
    player.click(CONSOLE)
    assert scene.flow.view.doors[DOOR].state is DoorState.OPEN
    assert player.model("A").ap == 2
    assert PropKind.CONSOLE_USED in [prop.kind for prop in scene.controls.board_state(scene.flow.view).props]
    assert {"A uses a console", "A door is opened"} <= {e.sentence for e in scene.display.event_log.entries}


def test_story_stays_text_names_keys_and_can_be_read_again(player):
    start(player)
    player.click((2, 1))
    player.press("shift+e")
    shown = "Press O. {0} {nothing.here} <b>100%</b> {"
    assert shown in player.words()
    player.button("Close the message")
    assert shown not in player.words()
    for key in ("l", "escape"):
        player.press(key)
        assert shown in player.words()
        player.press("escape")


def test_the_result_gives_the_maps_own_ending(player):
    start(player)
    player.click(CONSOLE)
    player.click(END)
    assert isinstance(player.app.scene, ResultScene)
    assert "The bridge is ours." in player.words()


def test_ending_the_last_turn_with_an_objective_open_asks_first(player):
    start(player, turn_limit=1)
    player.press("backspace")
    assert "Do it anyway" in driver.labels(player.app)
    assert player.session.moves == 0


def test_briefings_list_the_objectives_for_both_sides(player):
    layout = start(player).client.layout
    limit = "The squad must win by the end of turn 3."
    assert orders(layout, "squad") == ["• Take the bridge", "• Kill 3 stealers (optional)", limit]
    assert orders(layout, "enemy")[0] == "• Prevent: Take the bridge"


def test_every_kind_of_action_is_animated_and_logged_even_if_its_models_die_at_once(player):
    entry, inner, room = (9, 1), (5, 1), ((6, 1), (7, 1), (8, 1), (9, 1))
    actions = (
        sc.Seal((DOOR,)),
        sc.Lock((inner,)),
        sc.CloseEntry((entry,)),
        sc.SetBlipRate(2),
        sc.GiveAmmo(1),
        sc.AddObjective("secret"),
        sc.AddBlips(1, (room[0],)),
        sc.Spawn((sc.NamedModel("stealer", "Old Scar"),), (room[2],)),
        sc.Burn(room),
    )
    layout = {
        "doors": (DoorSpot(DOOR), DoorSpot(inner, open=True)),
        "entries": (entry,),
        "objectives": (sc.Survive("live", turns=3), sc.Kill("secret", subject="old scar", hidden=True)),
        "triggers": (sc.Trigger(sc.When.ENTER, actions, ((2, 1),)),),
    }
    board, sections = ["#", "#A..+/...."], ["#", "#aaaaabbbb"]
    scene = player.sketch(board, {"A": "flamer_marine east"}, layout=layout, sections=sections, dice=[6] * 4)
    player.click((2, 1))
    state = scene.controls.board_state(scene.flow.view)
    assert state.doors[DOOR].sealed
    assert state.doors[inner].locked
    assert [prop.kind for prop in state.props] == [PropKind.ENTRY_CLOSED]
    assert {entry.sentence for entry in scene.display.event_log.entries} >= {
        "A door is sealed",
        "An entry closes",
        "From now on, 2 blips a turn",
        "A gains 1 shot",
        "A blip appears",
        "Fire breaks out",
        "Old Scar is killed",
        "Objective met: Kill Old Scar",
    }


def test_the_story_card_moves_off_a_model(player):
    scene = start(player)
    player.click(CONSOLE)
    story, board = scene.display.story, scene.display.board
    player.words()
    first, square = story.box.copy(), player.model("A").square
    board.camera.limits.inflate_ip(40, 40)
    board.camera.pan(Vector2(first.center) - board.rect_of(square).center)
    player.words()
    player.words()
    assert first.colliderect(board.rect_of(square))
    assert story.box.height and not story.box.colliderect(board.rect_of(square))
