"""A squad model that joins a game under way."""

from msgspec.structs import replace

from derelict.board.layout import Objective
from derelict.mission.components import Progress
from derelict.mission.game import MissionGame
from derelict.mission.setup import Recruit
from derelict.mission.systems import deployment, turns
from derelict.session.session import Session
from tests.mission.positions import deployed, ring_game


def test_it_gets_the_next_card_a_line_in_the_log_and_can_be_walked_on(player, monkeypatch):
    setup = ring_game(Objective.ESCAPE, blips_start=0, blips_per_turn=0).setup
    force = replace(setup.forces[0], latecomers=(Recruit("warp_spider", "Latecomer"),))
    game, end_phase, joined = (
        deployed(MissionGame.start(replace(setup, forces=(force,)), 0)),
        turns.end_phase,
        [],
    )

    def end_and_join(state):
        if not state.singleton(Progress).joined:
            joined.append(deployment.join(state, 0, 0))
        end_phase(state)

    monkeypatch.setattr(turns, "end_phase", end_and_join)
    scene = player.open(Session.from_game(game, {"squad": "person", "enemy": "easy"}))
    player.button("End turn")
    assert len(scene.hud.cards()) == 6
    assert "Latecomer joins the squad" in [entry.sentence for entry in scene.display.event_log.entries]
    player.press("6")
    player.click((0, 2))
    assert player.session.view(None).model(joined[0]).square == (0, 2)
