"""Two sessions that differ only in a secret must look the same to a seat that may not know it."""

import pytest
from msgspec.structs import replace

from derelict.core.game import Refusal
from derelict.mission.components import Brood, CommandRoll, Phase
from derelict.session import saves
from derelict.session.ai_worker import AiWorker
from derelict.session.modes import ruleset
from derelict.session.session import Session
from tests.session.games import both_modes, new_session, played, random_commands, until


def twin(session, change=lambda component: component, seed=None):
    snapshot = session.snapshot()
    entities = {entity: tuple(map(change, row)) for entity, row in snapshot.entities.items()}
    changed = replace(snapshot, entities=entities, seed=snapshot.seed if seed is None else seed)
    return Session.from_game(ruleset(session.mode).game.resume(session.setup, changed), session.seats)


def seen(session, seat):
    """All that the screen can get from a session for that seat."""
    past = [session.view_at(position, seat).entities for position in {0, session.moves // 2}]
    own_turn = session.decision and session.decision.seat == seat
    return {
        "view": session.view(seat).entities,
        "decision": session.decision,
        "history": session.history(seat),
        "past": past,
        "undo": session.undo_refusal,
        "legal": session.legal() if own_turn else None,
    }


def blips_worth(value):
    return lambda component: Brood(value) if isinstance(component, Brood) else component


def cp_roll_of(value):
    return lambda component: CommandRoll(value) if isinstance(component, CommandRoll) else component


def squad_phase(seed):
    return until(
        new_session(seed=seed), lambda it: it.view(None).phase is Phase.SQUAD and it.view(None).blips
    )


def in_step(one, other, seat, seed):
    """Play both alike until one shows its secret or is refused for it. Yields after each command."""
    for command in random_commands(one, 40, seed):
        if isinstance(other.check(command), Refusal):
            assert one.decision.seat != seat
            return
        events = one.apply(command, seat), other.apply(command, seat)
        if any(event.revealing for event in events[0]):
            return
        assert events[0] == events[1]
        yield


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("seat", "secrets"),
    [("squad", (blips_worth(1), blips_worth(3))), ("enemy", (cp_roll_of(5), cp_roll_of(6)))],
    ids=["blip values", "command points"],
)
def test_a_missions_secrets_stay_hidden_in_play_and_after_loading(seat, secrets, seed):
    start = squad_phase(seed)
    one, other = (twin(start, secret) for secret in secrets)
    assert one.snapshot() != other.snapshot()
    assert seen(one, seat) == seen(other, seat)
    assert seen(saves.load(saves.save(one)), seat) == seen(saves.load(saves.save(other)), seat)
    for _ in in_step(one, other, seat, seed):
        assert seen(one, seat) == seen(other, seat)
        assert seen(one, None) == seen(other, None)


@pytest.mark.parametrize("level", ["random", "easy", "normal", "hard"])
def test_a_hint_does_not_depend_on_the_values_of_blips(level):
    start = squad_phase(0)
    hints = [AiWorker(background=False).poll(twin(start, blips_worth(value)), level) for value in (1, 3)]
    assert hints[0] == hints[1] is not None


@both_modes
def test_future_dice_are_hidden_from_every_seat(mode):
    start = played(new_session(mode), 30)
    one, other = twin(start, seed=1), twin(start, seed=2)
    for seat in (*start.seats, None):
        assert seen(one, seat) == seen(other, seat)
        assert one.view(seat).determinize(7).snapshot() == other.view(seat).determinize(7).snapshot()
