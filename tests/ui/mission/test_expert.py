"""What the screen shows of a computer that takes its time."""

from derelict.ai.players import make_player
from derelict.board.layout import Mode, Objective
from derelict.mission.commands import EndPhase
from derelict.session import hint_search, seats
from derelict.session.session import PERSON, Session
from derelict.ui.mission.hint_reasons import reason
from tests.mission.positions import ring_game
from tools.driver import host_of, settle

THINKING = "Computer is thinking…"
MARINE = "space_marine east"


def open_ring(player):
    scene = player.open(Session.from_game(ring_game(Objective.BURN, "marines"), {"squad": PERSON}))
    player.press("u")
    return scene


def test_a_long_wait_for_the_computer_is_announced(player, monkeypatch):
    scene = open_ring(player)
    assert THINKING not in player.words()
    with monkeypatch.context() as patch:
        patch.setattr(host_of(scene).ai_worker, "poll", lambda *_: None)
        scene.controls.order([EndPhase()])
        for _ in range(40):
            player.app.step(0.25)
        assert THINKING in player.words()
    settle(player.app)
    assert THINKING not in player.words()


def test_a_turn_of_hints_is_the_experts_own_turn_by_one_player(player, monkeypatch):
    scene = player.sketch(
        ["ab.........", "####.######", "####z######"], {"a": MARINE, "b": MARINE, "z": "blip 1"}
    )
    expert = make_player(Mode.MISSION, "squad", "expert", seats.derive_seed(0, "squad"))
    made = []
    monkeypatch.setattr(seats, "make_player", lambda *who: made.append(who[2]) or make_player(*who))
    for _ in range(12):
        player.press("h")
        line = scene.hint.search.line
        # Asking twice does not move the plan on.
        scene.hint.close()
        player.press("h")
        assert scene.hint.search.line == line
        game = scene.flow.view.determinize()
        for command in line:
            assert command == expert.choose(game.view("squad"))
            game.apply(command)
        if line == [EndPhase()]:
            break
        player.press("return")
        if player.session.decision.seat != "squad":
            break
    assert player.session.moves > 1
    assert made.count("expert") == 1


def test_a_hint_gives_a_whole_walk_and_says_why(player, monkeypatch):
    monkeypatch.setattr(hint_search, "LEVEL", "hard")
    scene = open_ring(player)
    player.press("h")
    assert len(scene.hint.search.line) > 1
    assert scene.hint.words.endswith(
        reason(scene.flow.view, scene.hint.search.line, scene.controls.selection.model)
    )


def test_the_window_draws_while_a_hint_is_worked_out(player, monkeypatch):
    scene = open_ring(player)
    monkeypatch.setattr(host_of(scene).ai_worker, "poll", lambda *_: None)
    scene.hint.button().on_click()
    player.app.step(0.25)
    assert "Thinking…" in player.words()
    assert scene.frame_rate() >= 30
