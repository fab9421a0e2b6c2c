"""Sessions of both modes on small shipped maps, and random play in them."""

import random
from functools import cache

import pytest

from derelict.board.layout import Mode
from derelict.content.maps import find_map, load_map
from derelict.content.squads import parse_squad
from derelict.core.game import Refusal
from derelict.mission import commands as mission
from derelict.raid import commands as raid
from derelict.session.session import PERSON, Session
from derelict.sim.plan import BatchPlan

MAPS = {Mode.MISSION: "mission-1", Mode.RAID: "bilge-deck"}
both_modes = pytest.mark.parametrize("mode", list(Mode))


@cache
def loaded(mode):
    return load_map(find_map(MAPS[mode]))


def new_session(mode=Mode.MISSION, seed=1, squad="eldar", **seats):
    """People sit in every seat that is not named."""
    plan = BatchPlan(loaded(mode).layout, squads=(parse_squad(squad),), raiders=2)
    everyone = dict.fromkeys(("squad", "enemy", "raider1", "raider2"), PERSON)
    return Session.start(plan.setup(seed), everyone | seats, seed, loaded(mode))


def random_commands(session, count, seed=0):
    """Each kind of command is as likely as any other, or the many moves would crowd out the rest."""
    chance = random.Random(seed)
    for _ in range(count):
        if session.decision is None:
            return
        kinds = {}
        for command in session.legal():
            kinds.setdefault(type(command), []).append(command)
        yield chance.choice(chance.choice(list(kinds.values())))


def played(session, count, seed=0):
    for command in random_commands(session, count, seed):
        session.apply(command)
    return session


def finished(session):
    """The quick way to an end: nobody does anything that is not required."""
    while decision := session.decision:
        idle = [mission.EndPhase(), mission.Pass()]
        if session.mode is Mode.RAID:
            idle = [raid.EndPhase(), raid.Pass(), raid.EndTurn(decision.subject)]
        allowed = (command for command in idle if not isinstance(session.check(command), Refusal))
        session.apply(next(allowed, None) or session.legal()[0])
    return session


def until(session, condition, seed=0):
    for command in random_commands(session, 2_000, seed):
        session.apply(command)
        if condition(session):
            return session
    raise AssertionError("The game never came to that.")
