"""Two hosted games that differ only in a secret send the same bytes to all who may not know it."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from derelict.core.dice import dice_key
from derelict.core.game import Refusal
from derelict.mission.commands import Step
from derelict.mission.components import Bag, Brood
from derelict.session.messages import Redo, Remember, SetOrder, Submit, Undo
from derelict.session.standing_order import StandingOrder
from tests.session.games import both_modes, new_session, played, random_commands
from tests.session.test_bad_requests import absurd_commands
from tests.session.test_online_host import corridor, online
from tests.session.test_twins import cp_roll_of, squad_phase, twin


@pytest.fixture(autouse=True)
def same_first_revision(monkeypatch):
    monkeypatch.setattr("derelict.session.host.secrets.randbits", lambda _: 1000)


class Tapped:
    """This is a host with a client in every seat and a spectator, and the bytes that each was sent."""

    def __init__(self, session):
        self.session, self.host = session, online(session)
        self.peers, self.sent = {}, {}
        for seat in (*session.people, None):
            self.rejoin(seat)

    def rejoin(self, seat):
        if seat in self.peers:
            self.host.leave(self.peers[seat])
        self.peers[seat], welcome = self.host.join((seat,) if seat else ())
        self.sent.setdefault(seat, []).append(msgspec.json.encode(welcome))

    def ask(self, kind, *values, seat=None):
        seat = seat or self.session.decision.seat
        self.tell(kind(seat, self.host.revision, *values))

    def tell(self, request):
        self.host.handle(self.peers[request.seat], request)
        while self.host.play_computer():
            pass
        for seat, peer in self.peers.items():
            self.sent[seat] += map(msgspec.json.encode, peer.outbox)
            peer.outbox.clear()


def stealer_secrets(value, kind):
    def change(component):
        if isinstance(component, Bag):
            return replace(component, left=(value,) * len(component.left))
        return Brood(value, kind) if isinstance(component, Brood) else component

    return change


def play_alike(games, strangers, seed, shows, count=60):
    """Give both the same requests, sound and not, for as long as `shows` finds that nothing is given away."""
    one, other = games
    rubbish = absurd_commands(one.session, random.Random(seed))
    for command in random_commands(one.session, count, seed):
        scratch = [twin(game.session) for game in games]
        if isinstance(other.session.check(command), Refusal):
            assert one.session.decision.seat not in strangers
            continue
        if shows(*[(copy.apply(command), copy)[1] for copy in scratch]):
            continue
        probe = next(rubbish)
        refused = isinstance(one.session.check(probe), Refusal)
        for game in games:
            for seat in filter(None, strangers):
                if seat != game.session.decision.seat or refused:
                    game.ask(Submit, probe, seat=seat)
            game.ask(Submit, command)
            game.ask(Undo, game.session.moves - 1)
            game.ask(Redo, game.session.moves + 1)
    for seat in strangers:
        for game in games:
            game.rejoin(seat)
        assert one.sent[seat] == other.sent[seat]


def reveals(one, _):
    return any(event.revealing and event.secret_of is None for event in one.all_events())


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("owner", "stranger", "secrets"),
    [
        ("enemy", "squad", (stealer_secrets(1, ""), stealer_secrets(3, "stalker"))),
        ("squad", "enemy", (cp_roll_of(2), cp_roll_of(6))),
    ],
    ids=["blips", "command points"],
)
def test_a_missions_secrets_are_in_no_message_refusal_or_memo(owner, stranger, secrets, seed):
    start = squad_phase(seed)
    games = [Tapped(twin(start, secret, dice_key(seed))) for secret in secrets]
    for number, game in enumerate(games):
        game.tell(Remember(owner, f"plan {number}"))
    play_alike(games, (stranger, None), seed, reveals)
    assert games[0].session.moves > 10
    assert games[0].sent[owner] != games[1].sent[owner]


@both_modes
def test_dice_and_loot_still_to_come_are_in_no_message(mode):
    start, moves = new_session(mode), 0
    for _ in range(4):
        played(start, 8)
        games = [Tapped(twin(start, seed=dice_key(seed))) for seed in (1, 2)]
        play_alike(games, (*start.people, None), 0, lambda one, _: one.showed_something, 15)
        moves += games[0].session.moves
    assert moves > 10


@pytest.mark.parametrize("when", ["never", "jam", "threat", "near", "always"])
def test_interrupts_look_the_same_to_the_stealers_whatever_the_cp_roll(when):
    def sent(cp):
        session, stealer = corridor(phase="stealer", cp=cp)
        game = Tapped(twin(session, seed=dice_key(1)))
        game.tell(SetOrder("squad", StandingOrder(when)))
        for x in range(5, 0, -1):
            game.ask(Submit, Step(stealer, (x, 0)), seat="enemy")
        return game.sent["enemy"], game.sent[None]

    assert sent(0) == sent(1) == sent(6)
