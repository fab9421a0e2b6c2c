"""The swarm's campaign, and what a map may say to that side."""

import pytest

from derelict.board import scenario as sc
from derelict.campaign.route import species_matters
from derelict.content.campaigns.flags import ending_for
from derelict.content.campaigns.library import load_campaign, load_mission
from derelict.content.squad_fit import default_squad
from derelict.core.triggers import TextShown
from derelict.mission import commands as cmd
from derelict.mission.game import MissionGame
from derelict.mission.goals import GoalState
from derelict.mission.setup import ENEMY, SQUAD
from derelict.sim.batch import play_out
from derelict.sim.plan import BatchPlan
from derelict.ui.mission.results import summary
from derelict.ui.text.objectives import goal
from tests.mission.scenarios import play, scenario


@pytest.fixture(scope="module")
def brood():
    return load_campaign("brood")


@pytest.fixture(scope="module")
def layouts(brood):
    return {key: load_mission(mission).layout for key, mission in brood.missions.items()}


@pytest.fixture(scope="module")
def first_hunt(layouts):
    layout = layouts["waking"]
    plan = BatchPlan(layout, squads=(default_squad(layout),), squad_ai="hard", enemy_ai="hard")
    game = MissionGame.start(plan.setup(1), 1)
    play_out(game, plan, 1, keep=False)
    return game


def test_every_mission_speaks_to_the_stealers_and_all_species_are_met(layouts):
    for layout in layouts.values():
        assert all((layout.stealer_briefing, layout.stealer_victory_text, layout.stealer_defeat_text))
        assert all(each.stealer_text for each in layout.objectives)
        assert goal(layout, ENEMY) == layout.objectives[0].stealer_text != goal(layout, SQUAD)
    assert {default_squad(layout).species for layout in layouts.values()} == {"marines", "eldar", "orks"}


def test_the_first_hunt_gives_every_lesson(first_hunt):
    lessons = [text.split(".")[0] for _, text in first_hunt.view(ENEMY).trigger_log.story]
    assert lessons[0] == "PLACE"
    assert {"MOVE UNSEEN", "BLUFF", "REVEAL", "OVERWATCH", "FLANK", "WAIT"} <= set(lessons)


def test_each_side_is_told_its_own_ending(first_hunt):
    view = first_hunt.view(None)
    layout = view.setup.layout
    told = {
        ENEMY: (layout.stealer_victory_text, layout.defeat_text),
        SQUAD: (layout.stealer_defeat_text, layout.victory_text),
    }
    assert (summary(view, ENEMY).story, summary(view, SQUAD).story) == told[view.outcome.winner]


def test_what_the_squad_never_met_is_done_for_the_stealers(first_hunt):
    view = first_hunt.view(ENEMY)
    verdicts = dict(summary(view, ENEMY).table)
    for each, state in view.known_goals:
        assert verdicts[each.stealer_text] == ("Failed" if state is GoalState.MET else "Done")


def test_no_species_is_chosen_where_the_maps_name_the_prey(brood):
    assert not species_matters(brood)


def test_the_ending_follows_the_mother_and_the_boat(brood):
    fates = ({"mother_lives": 1}, {"mother_lives": 1, "stranded": 1}, {})
    assert [ending_for(brood, flags).title for flags in fates] == ["Tarn", "The Long Way Round", "Chaff"]


@pytest.mark.parametrize(("who", "fired"), [((), True), (("stealer",), True), (("bloater",), False)])
def test_a_reveal_sets_off_a_trigger(who, fired):
    game = scenario(blips_start=1, triggers=(sc.Trigger(sc.When.REVEAL, (sc.ShowText("Out."),), (), who),))
    assert TextShown("Out.") not in play(game, cmd.EndPhase())
    assert (TextShown("Out.") in play(game, cmd.Reveal(game.view(ENEMY).blips[0].id))) == fired
