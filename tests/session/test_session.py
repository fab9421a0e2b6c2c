import pytest
from msgspec.structs import replace

from derelict.board.layout import Mode
from derelict.content.maps import find_map, load_map
from derelict.core.errors import InputError
from derelict.core.game import RefusedError
from derelict.mission import commands as cmd
from derelict.mission.components import Phase
from derelict.mission.events import BlipRevealed, CommandRolled
from derelict.mission.game import MissionGame
from derelict.session.ai_worker import AiWorker
from derelict.session.replay import Replay
from derelict.session.session import PERSON, Session
from tests.session.games import both_modes, finished, loaded, new_session, played, random_commands, until


def in_squad_phase():
    return until(new_session(), lambda session: session.view(None).phase is Phase.SQUAD)


def legal(session, kind):
    return [command for command in session.legal() if isinstance(command, kind)]


def test_an_empty_seat_goes_to_the_computer():
    session = Session.start(new_session().setup, {"enemy": PERSON})
    assert session.seats == {"squad": "normal", "enemy": PERSON}
    assert session.people == ("enemy",)
    assert not session.hotseat


def test_an_unknown_level_is_named():
    with pytest.raises(InputError, match="'brutal'"):
        new_session(enemy="brutal")


def test_a_refused_command_changes_nothing():
    session = in_squad_phase()
    before = session.snapshot(), session.moves, session.revision
    with pytest.raises(RefusedError):
        session.apply(cmd.Step(1, (-5, -5)))
    assert (session.snapshot(), session.moves, session.revision) == before


def test_an_error_in_the_rules_leaves_the_position_whole(monkeypatch):
    session = in_squad_phase()
    before, perform = session.snapshot(), MissionGame.perform

    def fail_late(*arguments):
        perform(*arguments)
        raise ZeroDivisionError

    monkeypatch.setattr(MissionGame, "perform", fail_late)
    with pytest.raises(ZeroDivisionError):
        session.apply(cmd.EndPhase())
    assert session.snapshot() == before


@both_modes
@pytest.mark.parametrize("seed", range(2))
def test_undo_then_redo_changes_nothing(mode, seed):
    session, undone = new_session(mode, seed), 0
    for command in random_commands(session, 70, seed):
        before, options = session.snapshot(), session.legal()
        events = session.apply(command)
        after, history = session.snapshot(), session.history(None)
        if session.can_undo:
            undone += 1
            session.undo()
            assert (session.snapshot(), session.legal()) == (before, options)
            assert session.redo() == events
            assert (session.snapshot(), session.history(None)) == (after, history)
            assert not session.can_redo
    assert undone


@both_modes
def test_undo_stops_at_a_roll_and_at_a_change_of_seat(mode):
    session = new_session(mode)
    unseen = {"Dice have been rolled since.", "Play has passed to another side since."}
    while unseen:
        command = AiWorker(background=False).poll(session, "easy")
        seat, rolled = session.decision.seat, session.snapshot().rolled
        session.apply(command)
        if session.outcome or session.snapshot().rolled != rolled or session.decision.seat != seat:
            unseen.discard(session.undo_refusal)
            with pytest.raises(RefusedError):
                session.undo()


def test_undo_stops_at_a_reveal():
    session = until(new_session(), lambda session: legal(session, cmd.Reveal))
    events = session.apply(legal(session, cmd.Reveal)[0])
    assert any(isinstance(event, BlipRevealed) for event in events)
    assert session.undo_refusal == "Something has been revealed since."


def test_the_computers_moves_cannot_be_undone():
    session = new_session(squad="marines")
    session.seats["squad"] = "easy"
    until(session, lambda session: session.timeline.steps[-1].seat == "squad")
    assert session.computer_to_move
    assert not session.can_undo


def test_several_commands_are_undone_and_redone_in_order_until_another_is_given():
    session = new_session()
    until(session, lambda session: legal(session, cmd.Deploy))
    start = session.snapshot()
    end = played(session, 3).snapshot()
    for _ in range(3):
        session.undo()
    assert session.snapshot() == start
    while session.can_redo:
        session.redo()
    assert session.snapshot() == end

    last = session.history(None)[-1].command
    session.undo()
    session.apply(next(command for command in session.legal() if command != last))
    assert not session.can_redo


def test_a_secret_event_reaches_only_its_seat():
    session = in_squad_phase()

    def rolls(seat):
        in_history = [event for move in session.history(seat) for event in move.events]
        assert in_history == session.events(seat)
        return sum(isinstance(event, CommandRolled) for event in in_history)

    assert (rolls("squad"), rolls("enemy"), rolls(None)) == (1, 0, 0)


@both_modes
def test_a_replay_shows_every_position_in_any_order_without_the_rules(mode, monkeypatch):
    session = new_session(mode, seed=2)
    seen = [(session.view("enemy").entities, session.decision, session.turn)]
    for command in random_commands(session, 140):
        session.apply(command)
        seen.append((session.view("enemy").entities, session.decision, session.turn))
    finished(session)
    monkeypatch.setattr(type(session.view(None).determinize()), "perform", None)
    replay = Replay(session)
    for position in [*range(len(seen) - 1, -1, -7), *range(len(seen))]:
        view = replay.view(position, "enemy")
        assert (view.entities, view.decision, replay.turn(position)) == seen[position]


def test_a_replays_cursor_steps_and_jumps_by_turns():
    replay = Replay(until(new_session(), lambda session: session.turn == 2))
    assert replay.step(None) == replay.events(0, None)
    replay.seek_turn(+1)
    assert (replay.turn(replay.position - 1), replay.turn(replay.position)) == (0, 1)
    replay.seek(10**6)
    replay.seek_turn(+1)
    assert replay.at_end
    assert replay.step(None) == []
    for _ in range(3):
        replay.seek_turn(-1)
    assert replay.position == 0


def test_nothing_follows_the_end():
    session = finished(new_session())
    assert not session.can_undo
    with pytest.raises(RefusedError):
        session.apply(cmd.EndPhase())


@both_modes
def test_a_restart_keeps_the_seats_and_forces_and_has_new_dice(mode):
    session = played(new_session(mode, squad="eldar:warp_spider", enemy="easy"), 20)
    for again in session.restart(), session.restart(loaded(mode)):
        assert (again.setup, again.seats, again.map_path) == (session.setup, session.seats, session.map_path)
        assert again.moves == 0
        assert again.snapshot().seed != session.snapshot().seed
        assert again.terms == replace(session.terms, id=again.terms.id) != session.terms


def test_a_restart_follows_a_map_that_now_takes_two_squads():
    session = new_session(squad="marines:cannon_marine")
    again = session.restart(load_map(find_map("mission-4")))
    squads = [[recruit.profile for recruit in force.recruits] for force in again.setup.forces]
    assert squads == 2 * [[recruit.profile for recruit in session.setup.forces[0].recruits]]


def test_a_restart_on_a_map_of_the_other_mode_is_refused():
    with pytest.raises(InputError, match="no longer a mission"):
        new_session().restart(loaded(Mode.RAID))
