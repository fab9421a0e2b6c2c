"""Turns the records of raids into tables. Intervals resample whole raids, whose seats affect each other."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from random import Random
from statistics import StatisticsError, fmean, median, quantiles
from typing import TypeVar

from derelict.ai.raid.forbidden import Act
from derelict.raid.components import Fate, Result
from tools.doc_blocks import heading, row
from tools.raid_records import BASELINE, EASY, RaidRecord, haul, layout_of

T = TypeVar("T")
Records = Sequence[RaidRecord]
_RESAMPLES = 400
_COUNTERS = ("attacks", "rival_attacks", "rival_kills", "sneaks", "archeotech")


def estimate(raids: Sequence[T], figure: Callable[[Sequence[T]], float], form: str) -> str:
    """Return the figure with its 95% bootstrap interval, or a dash if these raids do not give it."""
    random, values = Random(0), []
    try:
        value = figure(raids)
        for _ in range(_RESAMPLES):
            with suppress(ZeroDivisionError, StatisticsError):
                values.append(figure(random.choices(raids, k=len(raids))))
    except (ZeroDivisionError, StatisticsError):
        return "-"
    low, *_, high = quantiles(values, n=40)
    return f"{value:{form}} ({low:{form}} to {high:{form}})"


def ratio(pairs: Sequence[tuple[float, float]], form: str = ".0%") -> str:
    """Estimate the sum of each raid's first number over the sum of its second."""
    return estimate(pairs, lambda some: sum([a for a, _ in some]) / sum([b for _, b in some]), form)


def _share(raids: Records, test: Callable[[Result], object], prisoners: bool | None = None) -> str:
    groups = [[one for one in raid.results if prisoners in (None, one.prisoner)] for raid in raids]
    return ratio([(sum(bool(test(one)) for one in group), len(group)) for group in groups])


def _variant(records: Records, variant: str) -> list[RaidRecord]:
    return [record for record in records if record.job.variant == variant]


def _by_ship(records: Records) -> dict[str, Records]:
    ships = sorted({record.job.ship for record in records})
    return {ship: [one for one in records if one.job.ship == ship] for ship in ships} | {"All": records}


def ban_cost(records: Records, act: Act) -> str:
    """Estimate the share of their haul that the banned seats lose, beside the same seats and seeds."""
    usual = {(one.job.ship, one.job.seed): one.results for one in _variant(records, BASELINE)}
    pairs = []
    for raid in _variant(records, act):
        if results := usual.get((raid.job.ship, raid.job.seed)):
            free, banned = (sum(haul(each, seat) for seat in raid.banned) for each in (results, raid.results))
            pairs.append((free - banned, free))
    return ratio(pairs)


def _acts(records: Records) -> Iterator[str]:
    costs = "Never attacking costs", "Never sneaking costs", "A robbery gains"
    yield heading("Ship", "Raids", *costs, "Robberies")
    for ship, raids in _by_ship(records).items():
        gains = [
            (sum(haul(raid.results, seat) - left for seat, left in raid.unrobbed.items()), len(raid.unrobbed))
            for raid in raids
        ]
        bans = ban_cost(raids, Act.ATTACK), ban_cost(raids, Act.SNEAK)
        yield row(ship, len(raids), *bans, ratio(gains, "+.2f"), sum(count for _, count in gains))
    yield row("Aim", "", "25% or more", "10% or more", "Above 0", "")


def _median_round(raids: Records) -> float:
    return median(one.round for raid in raids for one in raid.results if one.archeotech)


def _ships(records: Records) -> Iterator[str]:
    outcomes = "Out with loot", "In round, median", "Held by cheap models", "Prisoners out with loot"
    yield heading("Ship", "Raiders", "Raids", *outcomes, "Died", "`easy` raiders out")
    for ship, played in _by_ship(records).items():
        raids = _variant(played, BASELINE)
        yield row(
            *(ship, "" if played is records else layout_of(ship).raiders, len(raids)),
            _share(raids, lambda one: one.archeotech),
            estimate(raids, _median_round, ".2g"),
            ratio([(raid.held, len(raid.results)) for raid in raids]),
            _share(raids, lambda one: one.archeotech, prisoners=True),
            _share(raids, lambda one: one.fate is Fate.DEAD),
            _share(_variant(played, EASY), lambda one: one.fate is Fate.EXTRACTED, prisoners=False),
        )
    yield row("Aim", "", "", "35% to 65%", "4 or later", "Under 10%", "25% or more", "", "")


def _counters(records: Records) -> Iterator[str]:
    yield heading("A raid's mean", *[f"`{name}`" for name in _COUNTERS], "CPU seconds")
    for ship, raids in _by_ship(_variant(records, BASELINE)).items():
        means = [f"{fmean(raid.counts[name] for raid in raids):.1f}" for name in _COUNTERS]
        yield row(ship, *means, f"{fmean(raid.seconds for raid in raids):.1f}")


def _hauls(raids: Records) -> dict[str, list[int]]:
    hauls = defaultdict(list)
    for raid in raids:
        for result in raid.results:
            if not result.prisoner:
                hauls[result.profile].append(result.archeotech)
    return hauls


def _beside_median(raids: Records, pick: Callable[[list[float]], float]) -> float:
    means = [fmean(hauls) for hauls in _hauls(raids).values()]
    return pick(means) / median(means)


def _characters(records: Records) -> Iterator[str]:
    raids = _variant(records, BASELINE)
    yield heading("Character", "Raids", "Haul")
    for name, hauls in sorted(_hauls(raids).items(), key=lambda pair: -fmean(pair[1])):
        yield row(name, len(hauls), estimate(hauls, fmean, ".2f"))
    best = estimate(raids, lambda some: _beside_median(some, max), ".2f")
    worst = estimate(raids, lambda some: _beside_median(some, min), ".2f")
    yield row("The best over the median; the aim is 2 or less", "", best)
    yield row("The worst over the median; the aim is 0.4 or more", "", worst)


def report(records: Records) -> Iterator[str]:
    for table in (_acts, _ships, _characters, _counters):
        yield from table(records)
        yield ""
