from msgspec.structs import replace

from derelict.raid.events import Ended
from derelict.ui.raid.event_log import RaidEventLog
from derelict.ui.raid.presenter import RaidPresenter


def summary(player):
    return RaidPresenter(player.session.setup).result_summary(player.view, "raider1")


def test_a_killed_raider_is_told_so_and_has_no_place(player):
    player.raid([("commissar", (8, 3))], [("blightlord_terminator", (9, 3))], dice=[3], exits=2)
    for _ in range(8):
        if player.view.outcome:
            break
        player.press("backspace" if player.me.aboard else "n")
    assert summary(player).text.startswith("You died in round")
    assert summary(player).table[1][0] == "Ada"


def test_equal_hauls_share_a_place(player):
    player.raid([("kahl", (0, 8)), ("lieutenant", (2, 8))], people=("raider1", "raider2"))
    player.press("backspace", "backspace", "return", "return")
    assert [row[0] for row in summary(player).table[1:]] == ["1. Ada", "1. Bo"]


def test_the_portraits_order_a_tie_as_the_table_does(player):
    player.raid([("kahl", (0, 8)), ("lieutenant", (2, 8))], people=("raider1", "raider2"))
    player.press("backspace", "backspace", "return", "return")
    view = player.view
    log = RaidEventLog(view.everyone, {}, None)
    log.read([Ended(replace(view.outcome, results=view.outcome.results[::-1]))])
    assert [each.name for each in log.model_summaries(None)] == ["Bo", "Ada"]
