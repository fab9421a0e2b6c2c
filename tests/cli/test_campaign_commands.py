from pathlib import Path

from derelict.content.campaigns.library import campaigns_folder, load_campaign
from derelict.session import runs
from derelict.ui import launch
from tests.cli import test_commands
from tests.content.campaign_files import edit, starter

run = test_commands.run


def test_a_new_campaign_passes_its_check_and_so_does_each_map(run):
    assert run("new war --campaign --json") == {"path": "war"}
    report = run("check war --json")
    assert (report["ok"], report["warnings"], report["missions"], report["endings"]) == (True, [], 3, 3)
    assert "every path reaches an ending" in run("check war/campaign.toml")
    for path in Path("war/maps").iterdir():
        assert "warnings" not in run(f"check {path.as_posix()} --json")
    assert Path("war/derelict.tiled-project").is_file()


def test_new_overwrites_nothing_and_check_names_the_fault(run):
    edit(starter(Path("war")) / "campaign.toml", "ground = 2", "ground = 0")
    assert "already exists" in run("new war --campaign", 1)
    assert "1. campaign.toml: ground: It must be" in run("check war", 1)
    assert run("check war --json", 1)["places"][0]["key"] == "ground"
    assert "takes no --raid" in run("new other --campaign --raid", 1)


def test_campaigns_have_a_list_of_their_own(run):
    maps, folder = run("list --json"), starter(campaigns_folder() / "war")
    missions = [str(folder / "maps" / f"{name}.tmx") for name in ("pump-room", "stores", "hold")]
    listed = run("list --campaigns --json")
    assert listed[0]["id"] == "late-harvest"
    assert listed[-1] == {"id": "war", "title": "The Tanker", "path": str(folder), "missions": missions}
    assert "The Tanker" in run("list --campaigns") and run("list --json") == maps
    assert run("check war --json")["campaign"] == "The Tanker"


def test_play_offers_a_campaign_with_its_flags_and_goes_on_with_a_run(run, monkeypatch):
    shown, folder = [], starter(Path("war")).absolute()
    for name in "open_campaign", "open_run":
        monkeypatch.setattr(launch, name, lambda what, balance: shown.append(what))
    run("play war --squad Orks --ai HARD --seed 0")
    assert shown.pop() == (folder, "orks", "hard", 0)
    assert "--hotseat is for a single map" in run("play war --hotseat", 1)
    assert "for a single map" in run("play war --ai random", 1)
    stored = runs.start(load_campaign(folder), "eldar", "easy")
    run(f"play '{stored.path}'")
    assert shown.pop().run == stored.run


def test_a_campaign_does_not_hide_a_map_of_its_name(run):
    starter(campaigns_folder() / "mission-1")
    assert run("check mission-1 --json")["mode"] == "mission"
