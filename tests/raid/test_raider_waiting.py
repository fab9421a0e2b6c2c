import pytest

from derelict.content.folders import TUTORIALS
from derelict.content.maps import load_map
from derelict.content.raid_data import raid_data
from derelict.content.raids import raid_setup
from derelict.raid.commands import Charge, Shoot
from derelict.raid.setup import raider_seat
from derelict.session.modes import ruleset
from derelict.session.seats import AiPlayers


@pytest.mark.parametrize("level", ["normal", "hard", "expert"])
@pytest.mark.parametrize("seed", [0, 2])
def test_a_raider_does_not_put_off_a_sure_attack_on_guards(level, seed):
    layout = load_map(TUTORIALS / "raid.tmx").layout
    cast = [(start.character, raid_data().raiders[start.character]) for start in layout.starts]
    game = ruleset(layout.mode).game.start(raid_setup(layout, cast), seed)
    players, given = AiPlayers(layout.mode, seed), []
    while game.turn <= 2:
        seat = game.decision.seat
        command = players[seat, level if seat == raider_seat(0) else "easy"].choose(game.view(seat))
        game.apply(command)
        if seat == raider_seat(0):
            given.append(command)
    assert any(isinstance(command, Charge | Shoot) for command in given)
