import pytest

from derelict.ai.players import make_player
from derelict.board.layout import Mode
from derelict.content.checks.run import check_map
from derelict.content.folders import ASSETS
from derelict.content.raid_data import raid_data
from derelict.content.raids import raid_setup
from derelict.content.tiled.writer import tmx
from derelict.core.game import Refusal
from derelict.core.triggers import TextShown
from derelict.raid.commands import Accept, Declare, EndTurn, Gait, Move, UseConsole, UseDoor
from derelict.raid.components import Ending, Fate
from derelict.raid.game import RaidGame
from derelict.raid.tasks import AskSearch, AskTurn
from derelict.session import saves
from derelict.session.replay import Replay
from derelict.session.session import PERSON, Session
from tools.plan import map_spec

SHIP = """
aaaaa.bbbbb.c.d.e.f.g.i
aaaaaabbbbbhhhhhhhhhhhh
aaaaa.bbbbb.j.k.l.m.n.o
"""
# The raider starts in the west room, whose only door is locked.
LOCKED_IN = """
C...........X.X.X.X.X.X
...1.L.................
......R.....X.X.X.X.X.X
"""
# The raider starts in the east room, and the loot is behind the lock.
LOCKED_OUT = """
R.......C...X.X.X.X.X.X
R....L...1.............
R...........X.X.X.X.X.X
"""
GATE, CONSOLE = (5, 1), (0, 0)
LEGEND = {
    "L": ("door", {"name": "gate", "locked": True}),
    "C": ("console", {"name": "desk", "opens": "gate"}),
    "1": ("raider_start", {"character": "commissar"}),
}


@pytest.fixture
def checked(tmp_path):
    def check(*unplaced, objects=LOCKED_IN, **legend):
        spec = map_spec(SHIP, objects, LEGEND | legend, unplaced, mode="raid")
        path = tmp_path / "ship.tmx"
        path.write_text(tmx(spec, str(ASSETS / "tiled" / "derelict.tsx")), encoding="utf-8")
        return check_map(path)

    return check


@pytest.fixture
def begin(checked):
    def start(*unplaced, **options):
        report = checked(*unplaced, **options)
        assert not report.problems
        setup = raid_setup(report.layout, [("Ada", raid_data().raiders["kahl"])])
        return Session.start(setup, {"raider1": PERSON, "enemy": PERSON}, seed=1)

    return start


def trigger(**properties):
    return "trigger", properties


def me(session):
    return session.view(None).characters[0]


def told(session):
    return [text for _, text in session.view(None).story]


def unlock(session):
    session.apply(Move(me(session).id, (1, 1)))
    session.apply(UseConsole(me(session).id, CONSOLE))


def next_round(session):
    number = session.turn
    while session.decision and (
        session.turn == number or not isinstance(session.view(None).question, AskTurn)
    ):
        asked = session.view(None).question
        usual = EndTurn(asked.model) if isinstance(asked, AskTurn) else session.legal()[-1]
        session.apply(Accept() if isinstance(asked, AskSearch) else usual)


def test_a_map_fixes_a_raiders_square_and_character(begin):
    raider = me(begin())
    assert (raider.name, raider.square, raider.profile.id) == ("Ada", (3, 1), "commissar")


def test_a_lock_stops_walks_searches_and_the_way_out_until_its_console_is_used(begin):
    session = begin()
    view, raider = session.view(None), me(session).id
    assert view.check(Move(raider, GATE)) == Refusal("That door is locked.")
    assert isinstance(view.check(UseConsole(raider, CONSOLE)), Refusal)
    assert view.route((3, 1), view.extraction_squares) is None
    assert not view.loot_in_reach((4, 1))
    session.apply(Move(raider, (4, 1)))
    assert session.view(None).check(UseDoor(raider, GATE)) == Refusal("That door is locked.")
    unlock(session)
    view = session.view(None)
    assert (view.doors[GATE].open, view.move_left(raider)) == (True, 1)
    assert view.route((1, 1), view.extraction_squares)
    assert view.loot_in_reach((4, 1))


def test_triggers_answer_each_thing_that_a_raider_does(begin):
    kinds = "turn", "console", "door", "sneak", "search"
    session = begin(
        *(trigger(when=when, text=when) for when in kinds),
        trigger(when="enter", subject="gate", text="enter"),
    )
    unlock(session)
    next_round(session)
    session.apply(Move(me(session).id, (6, 1)))
    session.apply(Declare(me(session).id, Gait.SNEAK))
    next_round(session)
    assert told(session) == ["turn", "console", "door", "search", "enter", "sneak"]


def test_no_console_opens_a_sealed_door(begin):
    session = begin(trigger(seal="gate"))
    unlock(session)
    assert session.view(None).check(Move(me(session).id, GATE)) == Refusal("That door is sealed for good.")


def test_a_door_that_is_locked_on_a_raider_stays_open(begin):
    session = begin(trigger(open="gate"), trigger(when="enter", subject="gate", lock="gate"))
    session.apply(Move(me(session).id, GATE))
    door = session.view(None).doors[GATE]
    assert (door.open, door.locked) == (True, True)


def test_a_named_model_comes_on_and_its_death_meets_an_added_objective(begin):
    session = begin(
        ("objective", {"name": "hunt", "kind": "kill", "who": "Grub", "hidden": True}),
        trigger(spawn="poxwalker named Grub", at="desk", add_objective="hunt"),
        trigger(when="death", who="Grub", text="dead"),
        trigger(when="objective", subject="hunt", end="win"),
    )
    (grub,) = session.view(None).nurgle
    assert (grub.name, grub.square) == ("Grub", CONSOLE)
    while session.decision:
        view = session.view(None)
        shots = isinstance(view.question, AskTurn) and view.shots(me(session).id, grub.id)
        session.apply(shots[0] if shots else session.legal()[-1])
    assert told(session) == ["dead"]
    assert (session.outcome.ending, session.outcome.results[0].fate) == (Ending.WON, Fate.EXTRACTED)


def test_burn_contaminates_and_a_flag_can_lose_the_raid(begin):
    session = begin(
        trigger(burn="desk", set="doom"), trigger(turn=2, end="lose", **{"if": "doom, sound = 1"})
    )
    next_round(session)
    assert me(session).wounds < me(session).profile.wounds
    assert (session.outcome.ending, session.outcome.results[0].fate) == (Ending.FAILED, Fate.LOST)


def test_a_console_is_undone_and_what_has_fired_is_saved_and_replayed(begin):
    session = begin(trigger(text="once"))
    unlock(session)
    session.undo()
    assert GATE in session.view(None).barred
    session.apply(UseConsole(me(session).id, CONSOLE))
    loaded = saves.load(saves.save(session))
    next_round(loaded)
    assert told(loaded) == ["once"]
    assert not any(isinstance(event, TextShown) for event in loaded.events(None))
    replay = Replay(loaded)
    assert [GATE in replay.view(move, None).barred for move in (0, len(replay))] == [True, False]


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@pytest.mark.parametrize("objects", [LOCKED_IN, LOCKED_OUT], ids=["way out", "loot"])
def test_a_computer_raider_uses_a_console(checked, level, objects):
    setup = raid_setup(checked(objects=objects).layout, [("Ada", raid_data().raiders["kahl"])])
    game = RaidGame.start(setup, 1)
    while game.decision:
        view = game.view(game.decision.seat)
        game.apply(make_player(Mode.RAID, view.seat, level, 1).choose(view))
    (result,) = game.outcome.results
    assert game.state.progress.consoles
    assert result.fate is Fate.EXTRACTED
    assert objects is LOCKED_IN or result.archeotech == 3


def test_no_raider_starts_at_random_where_it_is_locked_in(checked):
    layout = checked(objects=LOCKED_OUT.replace("1", ".")).layout
    setup = raid_setup(layout, [("Ada", raid_data().raiders["kahl"])] * 3)
    assert all(one.square[0] > GATE[0] for one in RaidGame.start(setup, 1).state.raiders)


def test_check_names_what_has_no_place_in_a_raid(checked):
    report = checked(trigger(blips=2, ammo=1), ("objective", {"kind": "hold", "region": "desk"}))
    assert all(word in " ".join(map(str, report.warnings)) for word in ("blips", "ammo"))
    assert "a raid does not have" in str(report.problems[0])


def test_check_refuses_a_start_with_an_unknown_character_or_a_seat_out_of_order(checked):
    report = checked(**{"1": ("raider_start", {"character": "comissar", "seat": 2})})
    problems = " ".join(map(str, report.problems))
    assert "did you mean 'commissar'" in problems
    assert "but should be 1" in problems


def test_a_later_stage_counts_its_rounds_from_when_it_comes_into_force(begin):
    session = begin(
        ("objective", {"name": "go", "kind": "reach", "region": "desk"}),
        ("objective", {"name": "wait", "kind": "survive", "turns": 2, "stage": 2}),
    )
    next_round(session)
    session.apply(Move(me(session).id, CONSOLE))
    next_round(session)
    assert session.view(None).progress.met == ("go",)
    next_round(session)
    assert session.view(None).progress.met == ("go", "wait")
