from pathlib import Path

from derelict.campaign.route import read_layouts
from derelict.content.campaigns.library import load_campaign
from derelict.sim.campaign import CampaignPlan
from tests.cli import test_commands
from tests.content.campaign_files import edit, starter, zipped
from tools import campaign_balance

run = test_commands.run
QUICK = test_commands.QUICK
BRUTE = '[brute]\nname = "Brute"\ngait = "stealer"\nassault_dice = 4\n'


def with_own_kind(folder):
    (starter(folder) / "stealers.toml").write_text(BRUTE)
    edit(folder / "maps/hold.tmx", "<properties>", '<properties><property name="blip_kinds" value="brute"/>')
    return folder


def test_whole_runs_add_up_and_do_not_depend_on_jobs_or_zipping(run, tmp_path):
    zipped(with_own_kind(tmp_path / "war"), tmp_path)
    line = f"{QUICK} --squad Orks --games 2 --seed 4 --json"
    alone, shared = run(f"sim war {line} --save-dir replays"), run(f"sim war.zip {line} --jobs 2")
    assert alone | {"seconds": 0} == shared | {"seconds": 0}
    assert (alone["games"], alone["missions_played"], alone["unfinished"], alone["squad"]) == (
        2,
        4,
        0,
        "orks",
    )
    hold, endings = alone["missions"]["hold"], alone["endings"]
    assert hold == alone["acts"]["The Hold"] and hold["reached"] == sum(endings.values()) == 2
    assert alone["won"] == hold["won"] == 2 - endings["Still drifting"]
    assert alone["deaths"] == sum(it["deaths"] for it in alone["missions"].values()) > 0
    replays = [run(f"replay {path.as_posix()} --json") for path in Path("replays").glob("*-hold*")]
    assert sum(it["outcome"]["winner"] == "squad" for it in replays) == hold["won"] and len(replays) == 2


def test_a_swarm_campaign_counts_the_swarms_wins(run):
    starter(Path("war"), ("ground = 2", 'side = "enemy"'))
    totals = run("sim war --squad-ai random --enemy-ai normal --games 1 --json")
    assert (totals["side"], totals["won"], totals["deaths"]) == ("enemy", 1, 0)


def test_a_map_plays_alone_with_its_campaigns_data(run):
    with_own_kind(Path("war"))
    assert run(f"sim war/maps/hold.tmx {QUICK} --games 1 --json")["games"] == 1


def test_flags_that_do_not_suit_a_campaign_are_refused(run):
    starter(Path("war"))
    assert "usual squad" in run("sim war --squad eldar:warp_spider", 1)
    assert "Unknown squad 'elves'" in run("sim war --squad elves", 1)
    assert "--raiders is for a single map" in run("sim war --raiders 2", 1)
    assert "The Outer Deck" in run(f"sim war {QUICK} --games 1")


def test_the_balance_tool_goes_on_from_its_file_until_the_campaign_changes(tmp_path):
    def measured(games):
        campaign = load_campaign(tmp_path / "war")
        plan = CampaignPlan(campaign, read_layouts(campaign), "marines", "easy", "easy")
        return campaign, campaign_balance.measure(plan, games, file=file), len(file.read_bytes().splitlines())

    starter(tmp_path / "war")
    file = tmp_path / "runs.jsonl"
    (_, first, _), (campaign, both, lines) = measured(1), measured(2)
    assert both[:1] == first and lines == 2
    rows = list(campaign_balance.table(campaign, {"Marines": both}))
    assert f"{sum(it.won for it in both) / 2:.0%} of 2 (" in rows[1]
    edit(tmp_path / "war/campaign.toml", "salvage = 2", "salvage = 9")
    assert measured(1)[2] == 3
