import random
from itertools import product

import pytest
from PIL import Image

from derelict.board.layout import Layout
from derelict.board.scenario import Compare, Condition, SetFlag, Trigger, When
from derelict.content.campaigns.campaign import Campaign, Ending, Mission, Step
from derelict.content.campaigns.check import check_campaign
from derelict.content.campaigns.flags import ending_for, flags_after, offered
from derelict.content.campaigns.library import SHIPPED_CAMPAIGNS
from derelict.content.campaigns.paths import Paths
from derelict.content.pack_check import check_pack
from derelict.core.errors import InputError
from derelict.ui.map_check import image_decodes
from tests.content.campaign_files import edit, starter

LAST_ENDING = 'title = "Still drifting"'
HOLD = "[missions.hold]"


def faults(problems):
    return [str(problem) for problem in problems]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            LAST_ENDING,
            f'if = "alarm"\n{LAST_ENDING}',
            "endings: None holds after winning pump-room, then losing hold.",
        ),
        (
            HOLD,
            f'{HOLD}\nif = "not valve_shut"',
            "steps[2]: It offers no mission after winning pump-room with valve_shut.",
        ),
        ("[missions.stores]", '[missions.stores]\nif = "alarm"', "missions.stores.if: It holds on no path"),
        ('"nest_burnt, not alarm"', '"nest_burnt"', "endings[2]: No path reaches it"),
        (
            '"nest_burnt, not alarm"',
            '"nest_brunt"',
            "endings[1].if: No mission's won, lost or keep sets 'nest_brunt'. Did",
        ),
        ('keep = "valve_shut"', 'keep = "valve_shut, valve"', "missions.pump-room.keep: 'valve' is neither"),
        ("maps/stores.tmx", "maps/store.tmx", "missions.stores.map: There is no file 'maps/store.tmx'."),
        ("flamer_marine", "flamer_marin", "shop.flamer_marin: There is no such model or gear. Did you mean"),
        (
            '"recruit"',
            '"recriut"',
            "missions.stores.recruits: There is no model 'recriut'. Did you mean recruit?",
        ),
        ("ground = 2", 'picture = "hulk.png"', "picture: 'hulk.png' is missing"),
    ],
)
def test_a_campaign_that_can_go_wrong_is_refused(tmp_path, old, new, message):
    (problem,) = faults(check_campaign(starter(tmp_path, (old, new))).problems)
    assert problem.startswith(f"campaign.toml: {message}")


@pytest.mark.parametrize("path", sorted(SHIPPED_CAMPAIGNS.iterdir()), ids=lambda path: path.name)
def test_a_shipped_campaign_has_no_problem_and_no_warning(path):
    report = check_campaign(path, image_decodes)
    assert (faults(report.problems), faults(report.warnings)) == ([], [])


@pytest.mark.parametrize(("width", "problems"), [(4096, 0), (4097, 1)])
def test_the_picture_has_a_limit_on_its_sides(tmp_path, width, problems):
    Image.new("1", (width, 1)).save(starter(tmp_path, ("ground = 2", 'picture = "Hulk.png"')) / "hulk.PNG")
    assert len(check_campaign(tmp_path).problems) == problems


def test_running_out_of_ground_needs_an_ending_too(tmp_path):
    changes = ("vital = true", 'lost = "routed"'), (LAST_ENDING, f'if = "routed"\n{LAST_ENDING}')
    assert not check_campaign(starter(tmp_path, *changes)).problems
    edit(tmp_path / "campaign.toml", "ground = 2", "ground = 1")
    assert "None holds after losing pump-room." in faults(check_campaign(tmp_path).problems)[0]


def test_a_maps_faults_are_told_under_its_name(tmp_path):
    starter(tmp_path, ('keep = "valve_shut"', ""))
    report = check_campaign(tmp_path)
    assert faults(report.problems) == [
        "maps/hold.tmx: inherits: No mission's won, lost or keep sets 'valve_shut'."
    ]
    assert faults(report.warnings) == [
        "maps/pump-room.tmx: set: No if asks for 'valve_shut', and missions.pump-room does not keep it."
    ]


def test_every_species_must_be_able_to_play_every_mission(tmp_path):
    limit = '<properties><property name="allowed_squads" value="marines, eldar"/>'
    edit(starter(tmp_path) / "maps/stores.tmx", "<properties>", limit)
    assert faults(check_campaign(tmp_path).problems) == [
        "maps/stores.tmx: Orks cannot play it. This mission is only for Marines or Eldar."
    ]
    for name in "pump-room", "hold":
        edit(tmp_path / f"maps/{name}.tmx", "<properties>", limit)
    assert not check_campaign(tmp_path).problems


def test_a_squad_that_is_too_large_for_a_map_leaves_some_on_the_bench(tmp_path):
    edit(
        starter(tmp_path) / "maps/stores.tmx",
        "<properties>",
        '<properties><property name="max_models" value="5"/>',
    )
    assert not check_campaign(tmp_path).problems


def test_a_flag_that_nothing_reads_is_warned_of(tmp_path):
    report = check_campaign(starter(tmp_path, ("bonus = 1", 'won = "looted"')))
    assert not report.problems and "It sets 'looted', which no if" in faults(report.warnings)[0]


def test_a_pack_is_checked_with_its_campaigns_and_a_campaign_with_its_data(tmp_path):
    (starter(tmp_path / "campaigns" / "war") / "weapons.toml").write_text("[storm_bolter]\ndice = 70\n")
    (problem,) = check_pack(tmp_path).problems
    assert (problem.file, problem.key) == ("campaigns/war/weapons.toml", "storm_bolter.dice")


def layout_with(*changes):
    return Layout("", (), triggers=tuple(Trigger(When.TURN, (change,)) for change in changes))


def campaign_of(steps, endings, ground=3):
    missions = {mission.id: mission for step in steps for mission in step}
    listed = tuple(Step("", tuple(mission.id for mission in step)) for step in steps)
    return Campaign(
        "", "", "", listed, missions, tuple(Ending("", conditions=it) for it in endings), ground=ground
    )


def random_campaign(chance):
    def conditions(most):
        count = chance.randint(0, most)
        return tuple(
            Condition(chance.choice("abc"), chance.choice([*Compare]), chance.randint(0, 2))
            for _ in range(count)
        )

    def changes():
        count = chance.randint(0, 2)
        return tuple(
            SetFlag(chance.choice("abc"), chance.randint(0, 1), chance.random() < 0.5) for _ in range(count)
        )

    def mission(name):
        keep, vital = tuple(chance.sample("abc", chance.randint(0, 1))), chance.random() < 0.2
        return Mission(
            name, "", "", conditions=conditions(1), won=changes(), lost=changes(), keep=keep, vital=vital
        )

    steps = [[mission(f"{step}{letter}") for letter in "xy"] for step in range(4)]
    return campaign_of(steps, [conditions(2) for _ in range(3)], chance.randint(1, 3))


def walk(campaign, layout, step, ground, flags):
    """Yield what each path meets, one path at a time."""
    if step == len(campaign.steps) or not ground:
        ending = ending_for(campaign, flags)
        yield campaign.endings.index(ending) if ending else "no ending"
        return
    if not (missions := offered(campaign, step, flags)):
        yield "empty", step
    for mission, won, kept in product(missions, (True, False), (0, 1)):
        yield mission.id
        after = flags_after(mission, layout, flags, won, dict.fromkeys(mission.keep, kept))
        yield from walk(
            campaign, layout, step + 1, ground if won else 0 if mission.vital else ground - 1, after
        )


def test_the_search_finds_what_walking_every_path_finds():
    layout = layout_with(*map(SetFlag, "abc"))
    for seed in range(60):
        campaign = random_campaign(random.Random(seed))
        paths = Paths(campaign, dict.fromkeys(campaign.missions, layout))
        found = {*paths.reached, *(("empty", step) for step in paths.empty_steps)}
        found |= set() if paths.endless is None else {"no ending"}
        assert found == set(walk(campaign, layout, 0, campaign.ground, {})), seed


def test_a_kept_counter_reaches_only_what_its_triggers_can_add():
    layout = layout_with(*[SetFlag("rods", 1, add=True)] * 3)
    endings = [(Condition("rods", Compare.EQUAL, count),) for count in (4, 3, 2)]
    paths = Paths(campaign_of([[Mission("m", "", "", keep=("rods",))]], [*endings, ()]), {"m": layout})
    assert paths.reached == {"m", 1, 2, 3}


def test_a_flag_for_each_of_thirty_steps_is_checked_without_an_explosion():
    steps = [
        [Mission(f"{n}{side}", "", "", won=(SetFlag(f"f{n}{side}"),)) for side in "xy"] for n in range(30)
    ]
    endings = [tuple(Condition(f"f{n}x") for n in range(first, 30, 4)) for first in range(4)]
    campaign = campaign_of(steps, [*endings, ()])
    paths = Paths(campaign, dict.fromkeys(campaign.missions, layout_with()))
    assert paths.endless is None and len(paths.reached) == 65


def test_too_many_outcomes_are_refused():
    names = [f"f{n}" for n in range(16)]
    campaign = campaign_of([[Mission("m", "", "", keep=tuple(names))]], [(Condition(it),) for it in names])
    with pytest.raises(InputError, match="more than 20,000"):
        Paths(campaign, {"m": layout_with(*map(SetFlag, names))})
