"""Triggers in missions: what sets them off, what they do, and what they must never do."""

import random

import pytest

from derelict.board import scenario as sc
from derelict.board.scenario import Compare, Condition, Trigger, When
from derelict.content.checks.conditions import parse_flags
from derelict.core.game import seen_by
from derelict.core.triggers import MOST_FIRINGS, TextShown, TriggerFired
from derelict.mission import commands as cmd
from derelict.mission import components as parts
from derelict.mission.game import MissionGame
from derelict.session import saves
from derelict.session.replay import Replay
from derelict.session.session import PERSON, Session
from tests.mission.positions import position
from tests.mission.scenarios import FRONT, end_turns, play, result, scenario, scenario_setup, states, walk

HELLO = sc.ShowText("Hello.")
# The first of these doors starts open, and the second closed.
OPEN_DOOR, DOOR = (7, 2), (9, 2)
STEALER = sc.NamedModel("stealer")
CONSOLE = sc.Console((6, 2))
USE = cmd.UseConsole(FRONT, (6, 2))


def texts(events):
    return [event.text for event in events if isinstance(event, TextShown)]


def after(*actions, **fields):
    """Return a game in which a console has just done those things."""
    game = scenario(consoles=(CONSOLE,), triggers=(Trigger(When.CONSOLE, actions),), **fields)
    play(game, USE)
    return game


@pytest.mark.parametrize(("once", "shown"), [(True, [0, 1, 0]), (False, [0, 1, 1])])
def test_a_turn_trigger_fires_once_or_from_then_on(once, shown):
    game = scenario(triggers=(Trigger(When.TURN, (HELLO,), turn=3, once=once),))
    assert [len(texts(end_turns(game))) for _ in range(3)] == shown
    assert game.view("enemy").trigger_log.story == ((3, "Hello."),)


def test_a_region_is_entered_only_from_outside():
    game = scenario(triggers=(Trigger(When.ENTER, (HELLO,), ((6, 2), (7, 2)), once=False),))
    assert [len(texts(walk(game, square))) for square in ((6, 2), (7, 2), (8, 2))] == [1, 0, 0]


@pytest.mark.parametrize(("subjects", "fired"), [((), ()), (("enemy",), (0,))])
def test_an_enemy_sets_off_only_a_trigger_that_names_it(subjects, fired):
    trigger = Trigger(When.ENTER, (HELLO,), ((2, 0),), subjects)
    models = {"a": "sergeant west", "s": "stealer west"}
    game = position(["a..s"], models, lines=["end", "s step w"], triggers=(trigger,)).game
    assert game.view(None).trigger_log.fired == fired


def test_a_door_trigger_answers_opening_and_not_closing():
    game = scenario(triggers=(Trigger(When.DOOR, (HELLO,), (OPEN_DOOR,), once=False),))
    walk(game, (6, 2))
    assert [len(texts(play(game, cmd.UseDoor(FRONT, OPEN_DOOR)))) for _ in range(2)] == [0, 1]


def test_conditions_see_the_flags_that_earlier_triggers_set():
    count = Trigger(When.CONSOLE, (sc.SetFlag("uses", add=True),), once=False)
    both = Condition("uses", Compare.AT_LEAST, 2), Condition("losses", Compare.EQUAL, 0)
    game = scenario(consoles=(CONSOLE,), triggers=(count, Trigger(When.CONSOLE, (HELLO,), conditions=both)))
    assert [len(texts(play(game, USE))) for _ in range(3)] == [0, 1, 0]


def test_a_spent_console_takes_no_ap():
    game = after(HELLO)
    assert USE not in game.legal()
    assert (game.view(None).working_consoles, game.view(None).used_consoles) == ([], ((6, 2),))


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ([sc.Lock], ("closed", True)),
        ([sc.Lock, sc.Unlock], ("closed", False)),
        ([sc.Lock, sc.Open], ("open", False)),
        ([sc.Seal, sc.Unlock, sc.Open], ("closed", True)),
    ],
)
def test_triggers_work_doors(actions, expected):
    door = after(*(action((OPEN_DOOR,)) for action in actions)).view(None).doors[OPEN_DOOR]
    assert (door.state, door.locked) == expected


def test_a_door_never_locks_on_a_model():
    game = scenario(triggers=(Trigger(When.ENTER, (sc.Lock((OPEN_DOOR,)),), (OPEN_DOOR,)),))
    walk(game, (6, 2), OPEN_DOOR)
    assert game.view(None).doors[OPEN_DOOR].state == "open"


def test_blips_come_to_entries_or_squares_and_are_revealed_in_sight():
    actions = sc.AddBlips(4, ((0, 6),)), sc.AddBlips(1, ((11, 2),)), sc.AddBlips(1, ((8, 2),)), sc.AddBlips(1)
    view = after(*actions).view("squad")
    assert [blip.square or blip.entry for blip in view.blips] == [*3 * [(0, 6)], (11, 2), (6, 0)]
    assert view.stealers[0].square == (8, 2)


def test_an_ally_comes_once_on_a_square_or_as_a_reserve():
    placed = sc.Spawn((sc.NamedModel("sergeant", "Voss", ally=True),), ((8, 2),))
    waiting = sc.Spawn((sc.NamedModel("space_marine", ally=True),))
    game = scenario(triggers=(Trigger(When.TURN, (placed, waiting), once=False),))
    end_turns(game)
    view = game.view("squad")
    allies = [(view.name(model), model.square, model.reserve) for model in view.troopers[5:]]
    assert allies == [("Voss", (8, 2), False), ("Space Marine", None, True)]


def test_entries_and_the_blip_rate_change():
    spots = (sc.EntrySpot((0, 6), closed=True),)
    game = after(
        sc.CloseEntry(((6, 0), (13, 2))), sc.OpenEntry(((0, 6),)), sc.SetBlipRate(2), entry_spots=spots
    )
    end_turns(game)
    assert [blip.entry for blip in game.view(None).blips] == 2 * [(0, 6)]


def test_ammo_goes_to_the_weapons_that_count_it():
    ammo = {model.ammo for model in after(sc.GiveAmmo(3)).view(None).troopers}
    assert ammo == {(None,), (9,)}


@pytest.mark.parametrize(("win", "expected"), [(True, ("squad", "completed")), (False, ("enemy", "failed"))])
def test_a_trigger_ends_the_mission_and_nothing_follows(win, expected):
    game = after(sc.End(win), HELLO)
    assert (result(game), game.view(None).trigger_log.story) == (expected, ())


@pytest.mark.parametrize("first", [sc.Reach("first", squares=((6, 2),)), sc.Survive("first", turns=1)])
def test_an_objective_added_as_the_last_is_met_delays_the_win(first):
    more = Trigger(When.OBJECTIVE, (sc.AddObjective("more"),), subjects=("first",))
    game = scenario(objectives=(first, sc.Reach("more", hidden=True, squares=((7, 2),))), triggers=(more,))
    assert list(states(game)) == ["first"]
    walk(game, (6, 2))
    end_turns(game)
    assert states(game) == {"first": "met", "more": "active"}
    walk(game, (7, 2))
    assert result(game) == ("squad", "completed")


def test_triggers_that_set_each_other_off_stop_and_work_again_later():
    flap = Trigger(When.DOOR, (sc.Lock((DOOR,)), sc.Open((DOOR,))), once=False)
    game = scenario(
        triggers=(Trigger(When.TURN, (sc.Lock((DOOR,)), sc.Open((DOOR,))), turn=2, once=False), flap)
    )
    for _ in range(2):
        assert sum(isinstance(event, TriggerFired) for event in end_turns(game)) == MOST_FIRINGS


def test_questions_do_not_reset_the_bound(monkeypatch):
    monkeypatch.setattr("derelict.core.triggers.MOST_FIRINGS", 5)
    again = sc.AddBlips(1), sc.Lock((DOOR,)), sc.Open((DOOR,))
    triggers = Trigger(When.CONSOLE, again), Trigger(When.DOOR, again, once=False)
    game = scenario(consoles=(CONSOLE,), triggers=triggers)
    play(game, USE)
    assert len(game.view(None).blips) == 5


def test_twins_that_differ_in_a_dead_blip_and_the_cp_roll_look_the_same():
    def seen(value, cp, seat):
        watchers = [
            Trigger(
                When.DEATH, (sc.ShowText(f"{name} {n}"),), conditions=(Condition(name, Compare.EQUAL, n),)
            )
            for name in (*sc.COUNTS, "cp")
            for n in range(7)
        ]
        game = position(
            ["a.#b"],
            {"a": "sergeant west", "b": f"blip {value}"},
            case={"sections": ["11#2"], "dice": [6], "cp": cp},
            objectives=(sc.Kill("cull", count=2),),
            triggers=(Trigger(When.ENTER, (sc.Burn(((3, 0),)),)), *watchers),
        ).game
        events = game.apply(cmd.Step(1, (1, 0)))
        assert "kills 1" in texts(events)
        return seen_by(seat, events), game.view(seat).entities, game.view(seat).objectives

    assert seen(1, 2, "squad") == seen(3, 2, "squad")
    assert seen(1, 2, "enemy") == seen(1, 6, "enemy")


def session_of(*triggers):
    setup = scenario_setup(consoles=(CONSOLE,), triggers=triggers)
    session = Session.start(setup, {"squad": PERSON, "enemy": PERSON}, seed=1)
    while session.view(None).phase is not parts.Phase.SQUAD:
        session.apply(session.legal()[0])
    return session


def test_undo_takes_back_a_flag_but_not_what_was_shown():
    session = session_of(
        Trigger(When.ENTER, (sc.SetFlag("moved"),)), Trigger(When.CONSOLE, (sc.Lock((DOOR,)),))
    )
    session.apply(cmd.Step(FRONT, (6, 2)))
    assert session.view(None).trigger_log.flags == (("moved", 1),)
    session.undo()
    assert session.view(None).trigger_log.flags == ()
    session.apply(USE)
    assert not session.can_undo


def test_a_game_saved_in_the_middle_of_a_trigger_finishes_it_once():
    session = session_of(Trigger(When.CONSOLE, (sc.AddBlips(1), HELLO, sc.Seal((DOOR,)))))
    session.apply(USE)
    copy = saves.load(saves.save(session))
    assert copy.snapshot() == session.snapshot()
    copy.apply(cmd.PlaceBlip((0, 6)))
    view = saves.load(saves.save(copy)).view(None)
    assert view.trigger_log.story == ((1, "Hello."),) and view.doors[DOOR].sealed
    assert not view.allows(USE)
    replay = Replay(copy)
    assert texts(replay.events(len(replay) - 1, None)) == ["Hello."]
    assert replay.view(len(replay) - 1, None).trigger_log.story == ()


@pytest.mark.parametrize("seed", range(6))
def test_random_play_among_violent_triggers_resumes_alike_at_every_step(seed):
    ally = sc.NamedModel("sergeant", ally=True)
    triggers = (
        Trigger(When.TURN, (sc.AddBlips(2, ((8, 2),)), sc.Spawn((STEALER,), ((6, 1),))), once=False),
        Trigger(
            When.ENTER,
            (sc.Burn((OPEN_DOOR,)), sc.Open((DOOR,))),
            ((6, 2), (7, 2)),
            ("squad", "enemy"),
            once=False,
        ),
        Trigger(When.DEATH, (sc.Spawn((ally, STEALER), ((6, 2),)), sc.AddBlips(1), HELLO), once=False),
        Trigger(When.DOOR, (sc.Lock((OPEN_DOOR,)),), once=False),
    )
    game, rng = scenario(seed=seed, triggers=triggers, blips_per_turn=1), random.Random(seed)
    for _ in range(80):
        if game.outcome:
            break
        twin, legal = MissionGame.resume(game.setup, game.snapshot()), game.legal()
        kind = rng.choice(sorted({type(each).__name__ for each in legal} - {"Detonate"}))
        command = rng.choice([each for each in legal if type(each).__name__ == kind])
        assert (twin.apply(command), twin.snapshot()) == (game.apply(command), game.snapshot())
    assert game.view(None).trigger_log.fired


def test_a_flag_can_be_set_by_a_die():
    (roll,) = parse_flags("Luck = D3", pytest.fail)
    seen = set()
    for seed in range(20):
        game = scenario(consoles=(CONSOLE,), triggers=(Trigger(When.CONSOLE, (roll,)),))
        game.dice.reset(seed)
        play(game, USE)
        seen.add(dict(game.view(None).trigger_log.flags)["luck"])
    assert seen == {1, 2, 3}


@pytest.mark.parametrize(
    ("flamer_dies", "later", "lost"),
    [
        (False, sc.GiveAmmo(2), False),
        (False, sc.GiveAmmo(-1), True),
        (True, sc.GiveAmmo(2), True),
        (True, sc.Burn(((13, 2),)), False),
        (True, sc.Burn(((0, 6),)), True),
    ],
)
def test_a_burn_is_lost_unless_what_is_to_come_could_help(flamer_dies, later, lost):
    goal = sc.Destroy("nest", targets=((13, 2),))
    flamer = next(model for model in scenario().view(None).troopers if model.ammo != (None,))
    blow = sc.Hit((flamer.square,)) if flamer_dies else sc.GiveAmmo(-9)
    triggers = (Trigger(When.TURN, (blow,), turn=2), Trigger(When.TURN, (later,), turn=9))
    game = scenario(objectives=(goal,), triggers=triggers)
    end_turns(game)
    assert result(game) == (("enemy", "no_means") if lost else None)


@pytest.mark.parametrize(
    ("taken", "expected"), [(True, ("squad", "completed")), (False, ("enemy", "turn_limit"))]
)
def test_a_hold_is_lost_once_too_few_turns_are_left(taken, expected):
    game = scenario(objectives=(sc.Hold("relay", turns=3, squares=((6, 2),)),), turn_limit=4)
    end_turns(game)
    assert result(game) is None
    if taken:
        walk(game, (6, 2))
    end_turns(game, 3 if taken else 1)
    assert result(game) == expected
