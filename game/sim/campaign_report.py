"""Adds up a campaign's runs, and formats the totals as text and as JSON."""

from collections import Counter
from collections.abc import Iterable

from ..content.campaigns.campaign import Campaign
from .campaign import RunResult
from .report import interval, rate_text

_COUNTS = ("reached", "won", "turns", "deaths", "unfinished")


class CampaignTotals:
    """Each mission's and each act's counts are named in `_COUNTS`."""

    def __init__(self, campaign: Campaign, played: Iterable[RunResult] = ()) -> None:
        self.campaign, self.games, self.won = campaign, 0, 0
        self.endings = Counter(dict.fromkeys((ending.title for ending in campaign.endings), 0))
        self.missions = {key: Counter[str]() for key in campaign.missions}
        self.acts = {act: Counter[str]() for act in campaign.acts}
        self.whole = Counter[str]()
        for run in played:
            self.add(run)

    def add(self, run: RunResult) -> None:
        self.games, self.won = self.games + 1, self.won + run.won
        self.endings[run.ending] += 1
        for it in run.missions:
            counts = dict(
                zip(_COUNTS, (1, int(it.won), it.turns, it.deaths, int(it.unfinished)), strict=True)
            )
            for total in self.whole, self.missions[it.mission], self.acts[self.campaign.act_of(it.mission)]:
                total.update(counts)


def summary(totals: CampaignTotals) -> dict[str, object]:
    def counted(parts: dict[str, Counter[str]]) -> dict[str, dict[str, int]]:
        return {key: {name: counts[name] for name in _COUNTS} for key, counts in parts.items()}

    return {
        "games": totals.games,
        "won": totals.won,
        "missions_played": totals.whole["reached"],
        "unfinished": totals.whole["unfinished"],
        "deaths": totals.whole["deaths"],
        "rate": round(totals.won / totals.games, 4),
        "interval": [round(end, 4) for end in interval(totals.won, totals.games)],
        "endings": dict(totals.endings),
        "acts": counted(totals.acts),
        "missions": counted(totals.missions),
    }


def result_lines(totals: CampaignTotals) -> list[str]:
    whole, games = totals.whole, totals.games
    endings = ", ".join(f"{title} {count}" for title, count in totals.endings.items())
    return [
        f"Runs won: {rate_text(totals.won, games)}.",
        f"A run averaged {whole['reached'] / games:.1f} missions and {whole['deaths'] / games:.1f} deaths."
        f" Missions out of turns: {whole['unfinished']}.",
        f"Endings: {endings}.",
    ]


def _row(name: str, counts: Counter[str]) -> tuple[str, ...]:
    if not (reached := counts["reached"]):
        return name, "0", "", "", ""
    means = (f"{counts[key] / reached:.1f}" for key in ("turns", "deaths"))
    return name, str(reached), f"{counts['won'] / reached:.0%}", *means


def table_rows(totals: CampaignTotals) -> list[tuple[str, ...]]:
    """Return a heading, and a row for each act with its missions under it."""
    rows: list[tuple[str, ...]] = [("MISSION", "REACHED", "WON", "TURNS", "DEATHS")]
    for act, counts in totals.acts.items():
        rows.append(_row(act or "All", counts))
        rows += [
            _row(f"  {key}", it) for key, it in totals.missions.items() if totals.campaign.act_of(key) == act
        ]
    return rows
