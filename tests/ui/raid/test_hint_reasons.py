"""The line that says why a hint's move is good."""

import pytest

from derelict.ai.players import make_player
from derelict.board.layout import Mode
from derelict.raid import commands as cmd
from derelict.ui.raid.hint_reasons import reason
from derelict.ui.text.phrases import percent
from tests.raid.random_games import small_raid


def test_a_raider_is_told_of_loot_noise_and_odds(player):
    scene = player.raid([("lieutenant", (8, 3))], [("poxwalker", (11, 3))], crates=[(4, 3)])
    view = scene.flow.view
    me, foe = view.raiders[0].id, view.nurgle[0].id
    assert reason(view, [cmd.Move(me, (5, 3))]).startswith("A search there finds")
    assert reason(view, [cmd.Move(me, (7, 3))]).endswith("1 Nurgle model will hear you.")
    shot = view.shots(me, foe)[0]
    assert reason(view, [shot]) == f"{percent(view.odds(shot)[foe].kill)} to kill."


@pytest.mark.parametrize("level", ["random", "normal"])
@pytest.mark.parametrize("seed", range(3))
def test_every_command_of_either_side_has_a_reason(level, seed):
    game = small_raid(seed)
    players = {seat: make_player(Mode.RAID, seat, level, seed) for seat in game.seats}
    for _ in range(120):
        if not game.decision:
            break
        view = game.view(game.decision.seat)
        command = players[view.seat].choose(view)
        why = reason(view, [command])
        assert why.endswith(".")
        assert 'inf"' not in why
        game.apply(command)


def test_hints_alone_play_a_round_for_a_raider_and_for_nurgle(player):
    scene = player.raid([("lieutenant", (8, 3))], [("poxwalker", (12, 3))], people=("raider1", "enemy"))
    seats = set()
    while player.session.turn == 1 and player.session.decision:
        seats.add(player.session.decision.seat)
        moves = player.session.moves
        player.press("h")
        assert scene.hint.words.endswith(reason(scene.flow.view, scene.hint.search.line))
        player.button("Do it")
        assert player.session.moves > moves
    assert seats == {"raider1", "enemy"}
