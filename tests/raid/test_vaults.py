from derelict.content.checks.run import check_map
from derelict.content.folders import ASSETS
from derelict.content.tiled.writer import tmx
from derelict.raid.commands import Gait
from derelict.raid.events import GuardsReturned, Searched
from derelict.session import saves
from derelict.ui.raid.event_log import RaidEventLog
from tools.cases.raid import Play
from tools.fuzz import SAMPLES
from tools.plan import map_spec

HALL = "...aaaaaaaaaa...\nbbbaaaaaaaaaaccc\n...aaaaaaaaaa..."


def checked(tmp_path, objects):
    legend = {"1": ("garrison", {"models": "plague_marine", "guard": True})}
    path = tmp_path / "vault.tmx"
    path.write_text(
        tmx(map_spec(HALL, objects, legend, mode="raid"), str(ASSETS / "tiled" / "derelict.tsx")),
        encoding="utf-8",
    )
    return check_map(path)


def test_a_map_has_vaults_and_guards(tmp_path):
    report = checked(tmp_path, ".......V1\nX..............X")
    assert (report.layout.crates[0].vault, report.layout.garrisons[0].guard) == (3, True)
    assert "emptied from an exit" not in str(report)


def test_a_vault_beside_an_exit_is_warned_of(tmp_path):
    assert "emptied from an exit" in str(checked(tmp_path, "...V\nX..............X"))


def test_a_raid_of_the_first_release_bars_no_search():
    view = saves.load(SAMPLES / "raid-1.save.json").view(None)
    me = view.raiders[0]
    assert [view.search_bar(me.id, me.square, gait, True) for gait in Gait] == [None] * len(Gait)


def test_the_log_tells_of_vaults_and_guards():
    play = Play({"board": ["$.a..........p"], "models": {"a": "kahl", "p": "poxwalker"}, "guard": True})
    for line in ("a sneak", "a end", "end"):
        play.line(line)
    view = play.game.view(None)
    search = next(one for one in play.game.apply(play._command(["yes"])) if isinstance(one, Searched))
    log = RaidEventLog(view.everyone, {"raider1": "a", "enemy": "Nurgle"}, None)
    log.add_event(search)
    log.add_event(GuardsReturned((play.names["p"],)))
    said = [entry.sentence for entry in log.entries]
    assert (said[0], said[-1]) == ("a opens a vault of 3", "1 guard lost the trail and turned back")


def test_vaults_opened_together_take_one_line_of_the_log():
    play = Play({"board": ["$.a.$........p"], "models": {"a": "kahl", "p": "poxwalker"}, "guard": True})
    for line in ("a sneak", "a end", "end"):
        play.line(line)
    log = RaidEventLog(play.game.view(None).everyone, {"raider1": "a", "enemy": "Nurgle"}, None)
    log.add_event(next(one for one in play.game.apply(play._command(["yes"])) if isinstance(one, Searched)))
    said = [entry.sentence for entry in log.entries]
    assert said == ["a opens 2 vaults that hold 6", "a finds 6 archeotech"]
