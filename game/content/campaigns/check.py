"""Checks a whole campaign: its data, its maps, its flags, and every path through it."""

from collections.abc import Collection, Iterator
from pathlib import Path

from msgspec import Struct

from ...board.layout import Layout, Mode
from ...board.objectives import objectives_of
from ...core.errors import InputError
from ...mission.setup import SQUAD
from ..checks.run import check_map
from ..decor import ImageData
from ..packs.active import campaign_in_force
from ..packs.files import CAMPAIGN_FILE, PackFiles
from ..packs.merge import shipped_content
from ..packs.report import PackProblem, PackReport
from ..packs.tables import suggestion
from ..problems import nearest, quote
from ..squad_fit import default_squad, force_misfit
from ..squads import Squad, mission_data
from ..tiled.images import ImageCheck
from . import paths
from .campaign import MOST_OFFERED, OTHER, PLAIN_RECRUIT, Campaign, Mission, Story
from .library import MOST_PICTURE_KILOBYTES, MOST_PICTURE_SIDE, picture_of, recruits_for
from .reader import campaign_id, read_campaign


class CampaignReport(Struct):
    """`campaign` is None if its own file cannot be read."""

    name: str
    campaign: Campaign | None
    problems: list[PackProblem]
    warnings: list[PackProblem] = []


def _in_words(path: paths.Path) -> str:
    """Return a path in words, such as "after winning breach and losing spine"."""
    parts = []
    for key, won, final in path:
        kept = [name if value == 1 else f"{name} = {value}" for name, value in final.items() if value]
        parts.append(f"{'winning' if won else 'losing'} {key}{f' with {_joined(kept)}' if kept else ''}")
    return f"after {', then '.join(parts)}" if parts else "at the start"


def _joined(names: Collection[str]) -> str:
    return " and ".join(names)


def _guess(name: str, known: Collection[str]) -> str:
    return f" Did you mean {guess}?" if (guess := nearest(name, sorted(known), 0.6)) else ""


def _roster_misfit(layout: Layout, species: str) -> str:
    """Return why a run's first squad cannot play the map, even with some soldiers left on the bench."""
    limits = layout.limits
    members = [model for model in Squad(species).members() if model not in limits.banned]
    if not members:
        return "This mission allows none of their models."
    squad = Squad(species, fixed=tuple(members[: limits.max_models or None]))
    return force_misfit(layout, [squad] * len(layout.deployments))


class _Check:
    def __init__(self, campaign: Campaign, report: CampaignReport) -> None:
        self.campaign, self.report = campaign, report
        self.layouts: dict[str, Layout] = {}
        self.root = PackFiles(Path(campaign.path)).root

    def refuse(self, key: str, message: str, file: str = CAMPAIGN_FILE) -> None:
        self.report.problems.append(PackProblem(file, key, message))

    def warn(self, key: str, message: str, file: str = CAMPAIGN_FILE) -> None:
        self.report.warnings.append(PackProblem(file, key, message))

    def file_of(self, mission: Mission) -> str:
        return Path(mission.map).relative_to(self.root).as_posix()

    def maps(self, decodes: ImageCheck | None) -> None:
        present = set(map(str, PackFiles(Path(self.campaign.path)).paths.values()))
        for key, mission in self.campaign.missions.items():
            file = self.file_of(mission)
            if mission.map not in present:
                self.refuse(f"missions.{key}.map", f"There is no file {quote(file)}.")
                continue
            found = check_map(Path(mission.map), decodes)
            self.report.problems += [PackProblem(file, "", str(each)) for each in found.problems]
            self.report.warnings += [PackProblem(file, "", str(each)) for each in found.warnings]
            if found.layout and found.layout.mode is Mode.RAID:
                self.refuse(f"missions.{key}.map", f"{quote(file)} is a raid, not a mission.")
            elif found.layout:
                self.layouts[key] = found.layout

    def squads(self, own: Collection[str]) -> None:
        """A species from some other pack only earns a warning, since the maker need not know of it."""
        by_roster = {
            key: layout
            for key, layout in self.layouts.items()
            if self.campaign.side == SQUAD and not layout.limits.fixed
        }
        for key, layout in self.layouts.items():
            squads = [default_squad(layout)] * len(layout.deployments)
            if key not in by_roster and (reason := force_misfit(layout, squads)):
                self.refuse("", f"No squad can play it. {reason}", self.file_of(self.campaign.missions[key]))
        for species in mission_data().species.values():
            # A campaign may be made for some species only.
            if not any(species.id in (it.limits.species or [species.id]) for it in self.layouts.values()):
                continue
            note = self.refuse if species.id in (*own, *shipped_content().mission.species) else self.warn
            for key, layout in by_roster.items():
                if reason := _roster_misfit(layout, species.id):
                    note(
                        "",
                        f"{species.name} cannot play it. {reason}",
                        self.file_of(self.campaign.missions[key]),
                    )

    def picture(self, decodes: ImageCheck | None) -> None:
        if not self.campaign.picture:
            return
        name = quote(self.campaign.picture)
        if (data := picture_of(self.campaign)) is None:
            limits = f"{MOST_PICTURE_KILOBYTES // 1024} MB and {MOST_PICTURE_SIDE:,} pixels a side"
            self.refuse("picture", f"{name} is missing, or is not a PNG or JPEG of at most {limits}.")
        elif decodes and not decodes(ImageData(data)):
            self.refuse("picture", f"{name} is cut short or damaged.")

    def _stories(self) -> Iterator[tuple[str, Story]]:
        yield "opening", self.campaign.opening
        yield from ((f"steps[{n}].text", step.text) for n, step in enumerate(self.campaign.steps, 1))
        yield from ((f"endings[{n}].text", it.text) for n, it in enumerate(self.campaign.endings, 1))

    def _species_keys(self, key: str, named: Collection[str]) -> None:
        known = [*mission_data().species, OTHER]
        for name in named:
            if name not in known:
                self.warn(f"{key}.{name}", f"There is no such species. {suggestion(name, known)}")

    def ids(self) -> None:
        data = mission_data()
        for key, story in self._stories():
            self._species_keys(key, story)
            if story and OTHER not in story:
                self.warn(key, f"It has no text for a species that it does not name. Add one as {OTHER}.")
        wares = [*data.profiles, *data.gear]
        for ware in self.campaign.shop:
            if ware not in wares:
                self.refuse(f"shop.{ware}", f"There is no such model or gear. {suggestion(ware, wares)}")
        models = [PLAIN_RECRUIT, *data.profiles]
        for name, mission in self.campaign.missions.items():
            key = f"missions.{name}.recruits"
            self._species_keys(key, mission.recruits)
            for model in sorted({it for listed in mission.recruits.values() for it in listed} - {*models}):
                self.refuse(key, f"There is no model {quote(model)}. {suggestion(model, models)}")
            left_out = [it.name for it in data.species.values() if not recruits_for(mission, it.id)]
            if mission.recruits.keys() == {OTHER} and left_out:
                self.warn(key, f"{_joined(left_out)} get nobody. Write {PLAIN_RECRUIT} for a plain soldier.")

    def kept_flags(self) -> None:
        for key, layout in self.layouts.items():
            mission, inherited = self.campaign.missions[key], set(dict(layout.inherits))
            changed = {change.name for change, _ in paths.map_changes(layout)}
            asked = {it.name for trigger in layout.triggers for it in trigger.conditions}
            known, file = changed | {goal.name for goal in objectives_of(layout)}, self.file_of(mission)
            for name in (name for name in mission.keep if name not in known):
                fault = (
                    f"{quote(name)} is neither an objective of its map nor a flag that a trigger there sets."
                )
                self.refuse(f"missions.{key}.keep", fault + _guess(name, known))
            kept = {
                name for it in self.campaign.missions.values() if it.map == mission.map for name in it.keep
            }
            for name in sorted(changed - asked - kept):
                self.warn("set", f"No if asks for {quote(name)}, and missions.{key} does not keep it.", file)
            for name in sorted(inherited - asked - kept):
                self.warn("inherits", f"No trigger's if asks for {quote(name)}.", file)

    def _reads(self) -> Iterator[tuple[str, str, str, int]]:
        """Yield the file, key and name of each flag that is read, and the step at which it is."""
        campaign = self.campaign
        for key, mission in campaign.missions.items():
            step = campaign.step_of(key)
            yield from ((CAMPAIGN_FILE, f"missions.{key}.if", it.name, step) for it in mission.conditions)
            yield from (
                (self.file_of(mission), "inherits", name, step) for name, _ in self.layouts[key].inherits
            )
        for number, ending in enumerate(campaign.endings, 1):
            for condition in ending.conditions:
                yield CAMPAIGN_FILE, f"endings[{number}].if", condition.name, len(campaign.steps)

    def run_flags(self) -> None:
        missions, first_set, last_read = self.campaign.missions, dict[str, int](), dict[str, int]()
        for key, mission in missions.items():
            for name in paths.changed_by(mission):
                first_set.setdefault(name, self.campaign.step_of(key))
        for file, key, name, step in self._reads():
            last_read[name] = step
            if name not in first_set:
                fault = f"No mission's won, lost or keep sets {quote(name)}."
                self.refuse(key, fault + _guess(name, first_set), file)
            elif first_set[name] >= step and not any(name in it.keep for it in missions.values()):
                self.warn(key, f"No earlier step sets {quote(name)}, so it is always 0 here.", file)
        for key, mission in missions.items() if not self.report.problems else ():
            for name in sorted(paths.changed_by(mission) - last_read.keys()):
                self.warn(
                    f"missions.{key}", f"It sets {quote(name)}, which no if asks for and no map inherits."
                )

    def every_path(self) -> None:
        campaign, found = self.campaign, paths.Paths(self.campaign, self.layouts)
        for step, path in found.empty_steps.items():
            fault = f"It offers no mission {_in_words(path)}."
            self.refuse(f"steps[{step + 1}]", f"{fault} Add one whose if holds then.")
        for step, path in found.crowded_steps.items():
            fault = f"It offers more than {MOST_OFFERED} missions {_in_words(path)}."
            self.refuse(f"steps[{step + 1}]", f"{fault} Give some an if.")
        if found.endless is not None:
            self.refuse("endings", f"None holds {_in_words(found.endless)}. Add a last ending with no if.")
        # A step that offers nothing cuts off all that follows it.
        if found.empty_steps:
            return
        for key in campaign.missions:
            if key not in found.reached:
                self.refuse(f"missions.{key}.if", "It holds on no path, so the mission is never offered.")
        for number in range(len(campaign.endings)):
            if number not in found.reached:
                fault = "No path reaches it: its if never holds, or an earlier ending always comes first."
                self.refuse(f"endings[{number + 1}]", fault)
        if not any(ending.won for ending in campaign.endings):
            self.warn("endings", "None has won = true, so no run can be won.")

    def run(self, data: PackReport, decodes: ImageCheck | None) -> None:
        self.report.problems += data.problems
        self.report.warnings += data.warnings
        # The maps may name what the faulty data was meant to define.
        if data.problems:
            return
        self.picture(decodes)
        self.ids()
        self.maps(decodes)
        self.squads(data.adds.get("squads", ()))
        self.kept_flags()
        if len(self.layouts) == len(self.campaign.missions):
            self.run_flags()
        if not self.report.problems:
            self.every_path()


def check_campaign(path: Path, decodes: ImageCheck | None = None) -> CampaignReport:
    """Report all that is wrong, and never raise."""
    campaign, problems = read_campaign(path.absolute())
    report = CampaignReport(campaign.title if campaign else campaign_id(path), campaign, problems)
    if campaign:
        with campaign_in_force(campaign.path) as data:
            assert data
            try:
                _Check(campaign, report).run(data, decodes)
            except InputError as error:
                report.problems.append(PackProblem(CAMPAIGN_FILE, "", str(error)))
    # Two missions may share a map.
    report.problems, report.warnings = [*dict.fromkeys(report.problems)], [*dict.fromkeys(report.warnings)]
    return report
