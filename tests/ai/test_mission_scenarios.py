"""The computer plays scenarios. `apply` raises on an illegal command, so these games keep to the rules."""

import pytest
from msgspec.structs import replace

from derelict.ai.mission.indexed_view import IndexedView
from derelict.board import scenario as s
from derelict.board.geometry import Facing
from derelict.board.layout import Deployment, DoorSpot, Exit, Objective
from derelict.content.squads import mission_setup, parse_squad
from derelict.mission import commands as cmd
from derelict.mission.game import MissionGame
from tests.ai.seats import THINKING, players
from tools.cases.position import draw_layout

# The squad starts in the west. The hall has an arm to the north and one to the south, each with a room.
DECK = {
    "board": [
        "######...#######.##",
        "######...#######.##",
        "#######.########.##",
        "#######.#######...#",
        "...................",
        "#######.#######...#",
        "#######.###########",
        "######...##########",
        "######...##########",
    ],
    "sections": [
        "######333#######7##",
        "######333#######7##",
        "#######2########7##",
        "#######2#######666#",
        "1111112222555556668",
        "#######2#######666#",
        "#######2###########",
        "######444##########",
        "######444##########",
    ],
}
NORTH, SOUTH, EAST, ENTRY, WAY_OUT = (7, 0), (7, 8), (16, 4), (16, 0), (18, 4)
NORTH_DOOR, SOUTH_DOOR, EAST_DOOR = (7, 2), (7, 6), (12, 4)
EAST_ROOM = tuple((x, y) for y in (3, 4, 5) for x in (15, 16, 17))
SOUTH_ROOM = tuple((x, y) for y in (7, 8) for x in (6, 7, 8))
GET_EAST = s.Reach("east", squares=(EAST,))
# Nobody in this squad can break a locked door.
NO_BUSTER = "eldar:dire_avenger,fire_dragon"


def game_of(*goals, squad="marines", seed=1, **fields):
    start = Deployment(tuple(((x, 4), Facing.EAST) for x in range(1, 6)), (0, 4), Facing.EAST)
    fields = {"entries": (ENTRY,), "deployments": (start,), "objectives": goals, "turn_limit": 25} | fields
    return MissionGame.start(mission_setup(replace(draw_layout(DECK), **fields), [parse_squad(squad)]), seed)


def play(game, level, idle="enemy"):
    """The commands up to the end of the game. The idle seat only answers questions."""
    seated, line = players(level), []
    while decision := game.decision:
        rests = decision.seat == idle and decision.kind == "act"
        line.append(cmd.EndPhase() if rests else seated[decision.seat].choose(game.view(decision.seat)))
        game.apply(line[-1])
    return line


def consoles_used(line):
    return [command.square for command in line if isinstance(command, cmd.UseConsole)]


def met(game):
    return {goal.name for goal, state in game.view("squad").known_goals if state == "met"}


def locked(*squares):
    return tuple(DoorSpot(square, locked=True) for square in squares)


def spawn(square, name="", profile="genestealer", ally=False, turn=1):
    return s.Trigger(s.When.TURN, (s.Spawn((s.NamedModel(profile, name, ally),), (square,)),), turn=turn)


WINS = {
    "reach": (GET_EAST, {}),
    "reach together": (s.Reach("all", squares=SOUTH_ROOM, count=5), {}),
    "fill a row": (s.Reach("row", squares=((6, 7), (7, 7), (8, 7)), count=3), {}),
    "leave": (s.Reach("out", squares=(WAY_OUT,), count=5, leave=True), {}),
    "destroy": (s.Destroy("burn", targets=(NORTH, SOUTH)), {}),
    "destroy one": (s.Destroy("burn", targets=(EAST, SOUTH), count=1), {}),
    "hold": (s.Hold("hold", turns=3, squares=SOUTH_ROOM), {}),
    "clear and hold": (s.Hold("hold", turns=2, squares=SOUTH_ROOM), {"triggers": (spawn((8, 8)),)}),
    "kill": (s.Kill("kill", count=2), {"triggers": (spawn(NORTH), spawn(SOUTH))}),
    "hunt": (s.Kill("kill", subject="old one"), {"triggers": (spawn((17, 5), "Old One"),)}),
    "carry": (s.Carry("carry", squares=(WAY_OUT,)), {}),
    "fetch": (s.Carry("carry", squares=(NORTH,)), {"probe": SOUTH}),
    "carry out": (s.Carry("carry", squares=(WAY_OUT,), leave=True), {"probe": SOUTH}),
    "survive": (s.Survive("live", turns=3, count=5), {}),
    "use": (s.Use("use", squares=(NORTH, SOUTH)), {"consoles": (s.Console(NORTH, ()), s.Console(SOUTH, ()))}),
}


@pytest.mark.parametrize("level", THINKING)
@pytest.mark.parametrize("name", WINS)
def test_the_squad_meets_each_primitive_against_an_idle_enemy(name, level):
    goal, fields = WINS[name]
    game = game_of(goal, **fields)
    play(game, level)
    assert game.outcome.winner == "squad", game.outcome


@pytest.mark.parametrize(("name", "level"), list(zip(WINS, THINKING * 5, strict=False)))
def test_no_fight_over_a_primitive_stalls(name, level):
    goal, fields = WINS[name]
    game = game_of(goal, blips_per_turn=1, **fields)
    play(game, level, idle=None)
    assert game.outcome.ending != "turn_limit"


@pytest.mark.parametrize("level", THINKING)
def test_stages_are_met_in_turn(level):
    game = game_of(
        objective=Objective.BURN,
        later_objectives=(Objective.ESCAPE,),
        targets=(SOUTH,),
        exits=(Exit((WAY_OUT,)),),
    )
    play(game, level)
    assert game.outcome.ending == "escaped"


def test_nobody_leaves_before_the_rest_of_the_stage_is_done():
    game = game_of(s.Reach("out", squares=((0, 4),), count=5, leave=True), GET_EAST)
    play(game, "normal")
    assert met(game) == {"out", "east"}


@pytest.mark.parametrize("level", THINKING)
def test_a_chain_of_consoles_is_followed_and_a_useless_one_is_left(level):
    consoles = s.Console(NORTH, (EAST_DOOR,)), s.Console(SOUTH, (NORTH_DOOR,)), s.Console((0, 4), ((16, 2),))
    game = game_of(GET_EAST, doors=locked(NORTH_DOOR, EAST_DOOR, (16, 2)), consoles=consoles)
    assert consoles_used(play(game, level)) == [SOUTH, NORTH]
    assert game.outcome.winner == "squad"


UNLOCK = (s.Unlock((EAST_DOOR,)),)
BOTH = s.Condition("north"), s.Condition("south")
UNLOCKING = {
    "console": {"consoles": (s.Console(SOUTH),), "triggers": (s.Trigger(s.When.CONSOLE, UNLOCK, (SOUTH,)),)},
    "region": {"triggers": (s.Trigger(s.When.ENTER, UNLOCK, SOUTH_ROOM),)},
    "door": {"triggers": (s.Trigger(s.When.DOOR, UNLOCK, (SOUTH_DOOR,)),)},
    "death": {"triggers": (spawn((8, 8), "Keeper"), s.Trigger(s.When.DEATH, UNLOCK, subjects=("keeper",)))},
    "turn": {"triggers": (s.Trigger(s.When.TURN, UNLOCK, turn=5),)},
    "two flags": {
        "consoles": (s.Console(NORTH), s.Console(SOUTH)),
        "triggers": (
            s.Trigger(s.When.CONSOLE, (s.SetFlag("north"),), (NORTH,)),
            s.Trigger(s.When.CONSOLE, (s.SetFlag("south"),), (SOUTH,)),
            s.Trigger(s.When.CONSOLE, UNLOCK, conditions=BOTH),
        ),
    },
}


@pytest.mark.parametrize("name", UNLOCKING)
def test_the_squad_sets_off_the_trigger_that_unlocks_its_way(name):
    game = game_of(
        GET_EAST, squad=NO_BUSTER, doors=(*locked(EAST_DOOR), DoorSpot(SOUTH_DOOR)), **UNLOCKING[name]
    )
    play(game, "normal")
    assert game.outcome.winner == "squad"
    assert not game.view("squad").doors[EAST_DOOR].locked and game.view("squad").trigger_log.fired


def test_an_optional_objective_that_unlocks_the_way_is_met_at_any_level():
    key = s.Reach("key", optional=True, squares=(SOUTH,))
    trigger = s.Trigger(s.When.OBJECTIVE, UNLOCK, subjects=("key",))
    game = game_of(GET_EAST, key, squad=NO_BUSTER, doors=locked(EAST_DOOR), triggers=(trigger,))
    play(game, "easy")
    assert met(game) == {"east", "key"}


@pytest.mark.parametrize("level", THINKING)
@pytest.mark.parametrize("target", [(7, 7), (15, 4), (17, 3)])
def test_an_escort_makes_way_for_the_flamer(level, target):
    game = game_of(s.Destroy("burn", targets=(target,)), seed=2)
    play(game, level)
    assert game.outcome.winner == "squad"


def test_a_locked_door_that_nothing_opens_is_broken():
    game = game_of(GET_EAST, doors=locked(EAST_DOOR))
    assert cmd.Bust in map(type, play(game, "normal"))
    assert game.outcome.winner == "squad"


def test_the_squad_finds_the_trigger_that_wins_and_not_the_one_that_loses():
    endings = ((NORTH, False), (SOUTH, True))
    game = game_of(
        s.Reach("never", hidden=True, squares=(EAST,)),
        consoles=(s.Console(NORTH), s.Console(SOUTH)),
        triggers=tuple(s.Trigger(s.When.CONSOLE, (s.End(win),), (at,)) for at, win in endings),
    )
    assert consoles_used(play(game, "normal")) == [SOUTH]


@pytest.mark.parametrize(("limit", "expected"), [(25, {"east", "extra"}), (4, {"east"})])
def test_an_optional_objective_is_met_only_if_there_is_time(limit, expected):
    game = game_of(GET_EAST, s.Reach("extra", optional=True, squares=(SOUTH,)), turn_limit=limit)
    play(game, "normal")
    assert met(game) == expected


def test_a_model_that_joins_is_given_orders():
    everyone = s.Reach("out", squares=(WAY_OUT,), count=6, leave=True)
    game = game_of(everyone, triggers=(spawn(SOUTH, "Stray", "space_marine", ally=True, turn=2),))
    play(game, "normal")
    assert game.outcome.ending == "escaped"


def test_a_reserve_waits_for_its_turn():
    start = Deployment(tuple(((x, 4), Facing.EAST) for x in range(1, 6)), (0, 4), Facing.EAST, 3)
    game = game_of(s.Reach("all", squares=SOUTH_ROOM, count=6), squad="orks", deployments=(start,))
    play(game, "normal")
    assert game.outcome.winner == "squad"


@pytest.mark.parametrize("level", THINKING)
def test_blips_come_only_by_open_entries(level):
    spots = s.EntrySpot(SOUTH, from_turn=9), s.EntrySpot(NORTH, closed=True)
    game = game_of(
        s.Survive("live", turns=2), entries=(NORTH, ENTRY, SOUTH), entry_spots=spots, blips_per_turn=1
    )
    assert {each.entry for each in play(game, level, None) if isinstance(each, cmd.PlaceBlip)} == {ENTRY}


@pytest.mark.parametrize("level", THINKING)
def test_stealers_break_a_locked_door_to_reach_the_squad(level):
    game = game_of(s.Survive("live", turns=20, count=5), doors=locked(EAST_DOOR), blips_per_turn=1)
    play(game, level, idle="squad")
    assert game.outcome.ending == "failed"


def test_stealers_go_for_the_duct_of_a_later_stage():
    game = game_of(
        GET_EAST,
        s.Hold("duct", stage=2, ducts=(SOUTH,)),
        ducts=(SOUTH,),
        triggers=(spawn((7, 6)), spawn((6, 7))),
    )
    play(game, "normal", idle="squad")
    assert game.outcome.ending == "duct_lost"


def test_a_stealer_stands_on_the_ground_that_the_squad_must_hold():
    game = game_of(s.Hold("hold", turns=3, squares=EAST_ROOM), triggers=(spawn((13, 4)),), turn_limit=2)
    play(game, "normal", idle="squad")
    assert [model.square in EAST_ROOM for model in game.view("enemy").stealers] == [True]


def test_the_hunted_stealer_keeps_out_of_sight():
    game = game_of(s.Kill("kill", subject="old one"), triggers=(spawn(EAST, "Old One"),), turn_limit=3)
    play(game, "normal", idle="squad")
    [quarry] = game.view("enemy").stealers
    assert quarry.square[1] != 4


def test_some_stay_on_held_ground_while_the_rest_go_on():
    game = game_of(s.Hold("hold", turns=8, squares=SOUTH_ROOM), GET_EAST, turn_limit=10)
    play(game, "normal")
    assert met(game) == {"hold", "east"}


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_no_long_side_trip_is_made_while_blips_keep_coming(level):
    game = game_of(GET_EAST, s.Reach("extra", optional=True, squares=(SOUTH,)), blips_per_turn=1)
    play(game, level)
    assert met(game) == {"east"}


@pytest.mark.parametrize("level", THINKING)
def test_the_keeper_of_held_ground_leaves_its_doorway_free(level):
    game = game_of(s.Hold("hold", turns=5, squares=SOUTH_ROOM))
    play(game, level)
    assert game.outcome.winner == "squad"
    assert {(6, 7), (8, 7), (6, 8), (7, 8), (8, 8)} & game.view("squad").at.keys()


def test_those_far_from_a_console_make_for_its_door_meanwhile():
    near = Deployment(tuple((at, Facing.NORTH) for at in SOUTH_ROOM[:5]), (8, 8), Facing.NORTH)
    far = Deployment(tuple((at, Facing.WEST) for at in EAST_ROOM[:5]), WAY_OUT, Facing.WEST)
    layout = replace(
        game_of(s.Reach("north", squares=(NORTH,))).view("squad").setup.layout,
        deployments=(near, far),
        doors=locked(NORTH_DOOR),
        consoles=(s.Console(WAY_OUT, (NORTH_DOOR,)),),
    )
    game = MissionGame.start(mission_setup(layout, [parse_squad(NO_BUSTER)]), 1)
    seated = players("normal")
    while (decision := game.decision).kind != "act":
        game.apply(seated[decision.seat].choose(game.view(decision.seat)))
    view = game.view("squad")
    given = seated["squad"].give_orders(IndexedView(view))
    goals = {(m.trooper.squad, given[m.id].console, given[m.id].field[NORTH] == 0) for m in view.troopers}
    assert goals == {(0, None, True), (1, WAY_OUT, False)}


def test_one_model_stays_at_a_switch_and_passes_the_rest_through():
    outer, inner = (9, 4), (13, 4)

    def throw(position, *actions):
        return s.Trigger(
            s.When.CONSOLE, actions, once=False, conditions=(s.Condition("lever", s.Compare.EQUAL, position),)
        )

    triggers = (
        throw(0, s.SetFlag("lever", 2), s.Open((outer,)), s.Lock((inner,))),
        throw(1, s.SetFlag("lever", 0), s.Open((inner,)), s.Lock((outer,))),
        throw(2, s.SetFlag("lever", 1)),
    )
    game = game_of(
        s.Reach("through", squares=EAST_ROOM, count=2),
        doors=(*locked(outer), DoorSpot(inner, open=True)),
        consoles=(s.Console(NORTH, ()),),
        triggers=triggers,
    )
    line = play(game, "hard")
    assert game.outcome.winner == "squad" and consoles_used(line) == [NORTH, NORTH]
    assert not any(isinstance(command, cmd.Bust) for command in line)
