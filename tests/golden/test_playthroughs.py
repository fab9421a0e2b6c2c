"""Seeded games do not drift. `python -m tools.playthroughs` records a change that is meant."""

import json

import pytest

from tools import playthroughs


@pytest.mark.parametrize("name", playthroughs.names())
def test_a_seeded_game_is_played_as_it_was_recorded(name):
    assert playthroughs.digest(name) == json.loads(playthroughs.GOLDEN.read_bytes())[name]
