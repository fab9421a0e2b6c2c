"""What the stealer player is told and shown."""

import datetime

import pytest
from msgspec.structs import replace

from derelict.board.layout import Objective
from derelict.content.folders import SHIPPED_MAPS
from derelict.content.maps import load_map
from derelict.mission import commands as cmd
from derelict.mission import events as ev
from derelict.session import best_results
from derelict.ui.board.clips import FloatText
from derelict.ui.board.marks import Area, Label
from derelict.ui.menus.missions import MissionsScene
from derelict.ui.mission.overlays import Overlays
from derelict.ui.mission.presenter import MissionPresenter
from derelict.ui.text.objectives import briefing, goal
from derelict.ui.widgets import theme
from tests.mission.positions import deployed, ring_game
from tests.session.games import finished, new_session


@pytest.mark.parametrize("number", range(1, 7))
def test_each_mission_briefs_the_stealers_and_each_objective_has_a_default(number):
    layout = load_map(SHIPPED_MAPS / f"mission-{number}.tmx").layout
    bare = replace(layout, stealer_briefing="")
    texts = {briefing(layout, "enemy"), briefing(bare, "enemy"), briefing(layout, "squad")}
    assert len(texts) == 3
    assert all(texts)
    assert goal(layout, "enemy") != goal(layout, "squad")


def test_the_stealers_see_overwatch_as_lanes_with_the_odds_of_dying():
    game = deployed(ring_game(Objective.ESCAPE, blips_start=0, blips_per_turn=0))
    orders = [each for each in game.legal() if isinstance(each, cmd.SetOverwatch)]
    order = max(orders, key=lambda each: len(game.state.field_of(each.model)))
    game.apply(order)
    (cover,), lanes = (Overlays(game.view(seat)).marks({"show_cover"}) for seat in ("squad", "enemy"))
    assert cover.squares
    assert [mark.squares for mark in lanes if isinstance(mark, Area)] == [cover.squares]
    assert [mark.text for mark in lanes if isinstance(mark, Label)] == ["31%"]


@pytest.mark.parametrize(("seat", "colour"), [("squad", theme.GREEN), ("enemy", theme.RED)])
def test_floating_dice_take_the_viewers_side(seat, colour):
    game = deployed(ring_game(Objective.ESCAPE))
    view = game.view(seat)
    model = view.troopers[0]
    hit = ev.Shot(model.id, view.profile(model).weapons[0], (0, 0), (6, 6), 6, ev.ShotKind.OVERWATCH)
    clips = MissionPresenter(view.setup).clips([hit], view, view)
    assert [clip.colour for clip in clips if isinstance(clip, FloatText)] == [colour]


def test_the_stealers_result_counts_their_prey_and_their_losses():
    session = finished(new_session())
    presenter, view = MissionPresenter(session.setup), session.view("enemy")
    table = dict(presenter.result_summary(view, "enemy").table)
    assert table["Prey slain"] == f"{5 - len(view.troopers)} of 5"
    assert table["Stealers lost"] == str(view.progress.kills)
    log = presenter.event_log(None)
    log.read([ev.Killed(next(iter(log.recruits)), (0, 0), 99, next(iter(ev.Cause)))])
    assert [each.detail for each in log.model_summaries("enemy")] == ["Slain, turn 0"]


def test_a_win_as_the_stealers_moves_the_mission_list_on(app):
    bests = best_results.BestResults()
    bests.add("mission-1.tmx", "enemy", best_results.BestResult(True, "easy", 5, 0, 3, datetime.date.today()))
    best_results.FORMAT.write(best_results.results_path(), bests)
    assert MissionsScene(app).chosen.name == "mission-2.tmx"
