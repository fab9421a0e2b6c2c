"""Names recruits, and checks the names that a player gives."""

from itertools import count

from msgspec.structs import replace

from ..board.objectives import objectives_of
from ..board.scenario import ENEMY_SIDE, SQUAD_SIDE, Kill
from ..content.campaigns.campaign import OTHER
from ..content.shipped_file import shipped_file
from .state import Run, busy, require

LONGEST_NAME = 24


def _reserved(run: Run) -> set[str]:
    """Return what the maps' triggers call models. A soldier of such a name would set them off."""
    names = {SQUAD_SIDE, ENEMY_SIDE}
    for layout in run.layouts.values():
        names.update(subject for trigger in layout.triggers for subject in trigger.subjects)
        names.update(goal.subject for goal in objectives_of(layout) if isinstance(goal, Kill))
    return names


def fresh_name(run: Run, model: str, number: int) -> str:
    """Return a name that nobody in the run, living or dead, has had."""
    rules = shipped_file("campaign_rules")
    lists, titles = rules["names"], rules["titles"]
    pool = run.dice("name", number).shuffled(lists.get(model) or lists.get(run.species) or lists[OTHER])
    # The title is left out of the comparison, so that no sergeant shares a name with a brother.
    taken = {soldier.name.lower() for soldier in (*run.soldiers, *run.fallen)} | _reserved(run)
    taken |= {name.partition(" ")[2] for name in taken}
    names = (f"{name} {lap}" if lap > 1 else name for lap in count(1) for name in pool)
    name = next(name for name in names if name.lower() not in taken)
    return f"{titles.get(model, titles.get(run.species, ''))} {name}".strip()


def _tidy(name: str) -> str:
    return " ".join(name.split())


def name_refusal(run: Run, soldier: int, name: str) -> str:
    name = _tidy(name)
    if reason := busy(run):
        return reason
    if run.soldier(soldier).death:
        return "The dead keep their names."
    if not name or not name.isprintable() or len(name) > LONGEST_NAME:
        return f"A name has 1 to {LONGEST_NAME} letters."
    if any(other.id != soldier and other.name.lower() == name.lower() for other in run.soldiers):
        return "Another soldier has that name."
    if name.lower() in _reserved(run) and name != run.soldier(soldier).name:
        return "The campaign's story uses that name."
    return ""


def rename(run: Run, soldier: int, name: str) -> Run:
    require(name_refusal(run, soldier, name))
    return run.with_soldier(replace(run.soldier(soldier), name=_tidy(name)))
