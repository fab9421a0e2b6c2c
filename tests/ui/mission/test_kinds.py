"""What the screen says of the kinds of stealer."""

import pytest

from derelict.ui.mission.kind_callout import kind_callout
from derelict.ui.text.mission_rules import kind_table
from tests.mission.test_stealer_kinds import facing


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("brute", "2 wounds left"),
        ("shell", "side or back"),
        ("bloat", "on 4+"),
        ("dart", "Overwatch does not"),
    ],
)
def test_pointing_at_a_kind_says_how_it_is_beaten(kind, words):
    view = facing(kind, ["a..s"], {"a": "space_marine east", "s": "stealer west"}, []).view("squad")
    [(note, _)] = kind_callout(view, view.at[3, 0]).notes
    assert words in note
    assert kind_callout(view, view.at[0, 0]) is None


def test_the_reference_lists_each_kind_with_its_own_figure():
    table = kind_table()
    assert table.models == ["stealer", "shieldback", "bloater", "skitter", "matriarch"]
    assert table.rows[3][:4] == ("Skitter", "8", "d6", "1")
