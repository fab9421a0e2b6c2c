"""A rule case sees only wounds, so it cannot tell whether an unhurt model was said to heal."""

import pytest

from derelict.raid.commands import EndTurn
from derelict.raid.events import Healed
from tools.cases.raid import Play


@pytest.mark.parametrize(
    ("profile", "wounds", "heals"),
    [("beast_of_nurgle", {"p": 6}, True), ("beast_of_nurgle", {}, False), ("nurglings", {"p": 1}, False)],
)
def test_only_a_hurt_model_with_the_trait_heals(profile, wounds, heals):
    play = Play({"board": ["a.....p"], "models": {"a": "autarch", "p": profile}, "wounds": wounds})
    events = play.game.apply(EndTurn(play.names["a"]))
    assert any(isinstance(event, Healed) for event in events) is heals
