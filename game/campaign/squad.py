"""Decides who goes on a mission, within the species' and the map's limits. Recruits fill the gaps."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ..board.layout import SquadLimits
from ..mission.setup import WeaponKind
from .names import fresh_name
from .state import Run, Soldier, busy, require

_PORTRAITS = 2**31


def has_flames(run: Run, model: str) -> bool:
    weapons = run.data.profiles[model].weapons
    return any(run.data.weapons[weapon].kind is WeaponKind.TEMPLATE for weapon in weapons)


def _limits(run: Run) -> SquadLimits:
    return run.layouts[run.mission].limits if run.mission else SquadLimits()


def _free_models(run: Run) -> list[str]:
    """Return the model that fills each place for nothing. Whatever has a price is a specialist."""
    firsts = [slot.options[0] for slot in run.faction.slots for _ in range(slot.count)]
    return [run.faction.plain_model if model in run.campaign.shop else model for model in firsts]


def _places(run: Run) -> list[set[str]]:
    """Return the models that each place takes. A model with no slot of its own takes a plain one's place."""
    options = [slot.options for slot in run.faction.slots for _ in range(slot.count)]
    slotless = {soldier.model for soldier in run.soldiers} - run.faction.models
    places = [{*each, free} for each, free in zip(options, _free_models(run), strict=True)]
    return [place | slotless if run.faction.plain_model in place else place for place in places]


def _seated(run: Run, soldiers: Sequence[Soldier]) -> list[Soldier] | None:
    """Return the soldiers in the order of their places, or None if there is no place for each."""
    places, seats = _places(run), dict[int, Soldier]()

    def seat(soldier: Soldier, tried: set[int]) -> bool:
        # A free place is tried first. Failing that, somebody who has a choice moves over.
        for number in sorted(range(len(places)), key=seats.__contains__):
            if number not in tried and soldier.model in places[number]:
                tried.add(number)
                if number not in seats or seat(seats[number], tried):
                    seats[number] = soldier
                    return True
        return False

    fits = all(seat(soldier, set()) for soldier in soldiers)
    return [seats[number] for number in sorted(seats)] if fits else None


def uses_roster(run: Run) -> bool:
    """Return whether the run's soldiers go. They stay behind if the chosen map fixes its own squad."""
    return run.has_roster and not _limits(run).fixed


def _refusal(run: Run, going: Sequence[Soldier], soldier: Soldier) -> str:
    limits, name = _limits(run), run.data.profiles[soldier.model].name
    if not uses_roster(run):
        return "This mission has a squad of its own."
    if soldier.model in limits.banned:
        return f"This mission allows no {name}."
    if len(going) >= min(len(_places(run)), limits.max_models or len(_places(run))):
        return "The squad is full. Send somebody to the bench first."
    if _seated(run, [*going, soldier]) is None:
        return f"Every place that a {name} can take is filled."
    return ""


def best_squad(run: Run, preferred: Iterable[Soldier]) -> tuple[int, ...]:
    """Return the ids of a full squad, which takes each of these soldiers in turn if there is a place."""
    going: list[Soldier] = []
    for soldier in (*preferred, *by_rank(run)):
        if soldier not in going and not _refusal(run, going, soldier):
            going.append(soldier)
    return _in_order(run, going)


def _in_order(run: Run, going: Sequence[Soldier]) -> tuple[int, ...]:
    return tuple(soldier.id for soldier in _seated(run, going) or ())


def by_rank(run: Run) -> list[Soldier]:
    """Return the living, with specialists first and then veterans."""
    free = set(_free_models(run))
    return sorted(run.soldiers, key=lambda it: (it.model in free, -it.missions, -it.kills, it.id))


def squad_size(run: Run) -> int:
    """Return how many must go on the chosen mission."""
    return len(best_squad(run, ()))


def refilled(run: Run) -> Run:
    """Return the run with a full squad: specialists, then those who went before, and last the benched."""
    free = set(_free_models(run))
    preferred = sorted(by_rank(run), key=lambda it: (it.benched, it.model in free, it.id not in run.squad))
    return replace(run, squad=best_squad(run, preferred))


def pick_refusal(run: Run, soldier: int) -> str:
    """Return why a soldier cannot move between the squad and the bench, or nothing."""
    if run.soldier(soldier).death:
        return "The dead stay dead."
    return busy(run) or ("" if soldier in run.squad else _refusal(run, run.going, run.soldier(soldier)))


def toggle(run: Run, soldier: int) -> Run:
    """Move a soldier from the squad to the bench, or from the bench to the squad."""
    require(pick_refusal(run, soldier))
    run = run.with_soldier(replace(run.soldier(soldier), benched=soldier in run.squad))
    others = [each for each in run.going if each.id != soldier]
    return replace(
        run, squad=_in_order(run, others if soldier in run.squad else [*others, run.soldier(soldier)])
    )


def send(run: Run, soldier: int) -> Run:
    """Put a soldier in the squad. If there is no place, the least of those who could make one is benched."""
    require(busy(run) or ("The dead stay dead." if run.soldier(soldier).death else ""))
    require(_refusal(run, (), run.soldier(soldier)))
    if not pick_refusal(run, soldier):
        return run if soldier in run.squad else toggle(run, soldier)
    benched = (toggle(run, each.id) for each in reversed(by_rank(run)) if each.id in run.squad)
    return toggle(next(each for each in benched if not pick_refusal(each, soldier)), soldier)


def enlist(run: Run, model: str, name: str = "", kills: int = 0) -> Run:
    """Add a soldier to the end of the roster. Without a name of its own, it is given a fresh one."""
    number = max((soldier.id for soldier in (*run.soldiers, *run.fallen)), default=0) + 1
    if not name or any(soldier.name.lower() == name.lower() for soldier in run.soldiers):
        name = fresh_name(run, model, number)
    soldier = Soldier(number, name, run.dice("portrait", number).below(_PORTRAITS), model, kills=kills)
    return replace(run, soldiers=(*run.soldiers, soldier))


def recruited(run: Run) -> Run:
    """Add free recruits until every place could be filled with no specialist, as any map may demand."""
    missing = Counter(_free_models(run)) - Counter(soldier.model for soldier in run.soldiers)
    for model in missing.elements():
        run = enlist(run, model)
    return run
