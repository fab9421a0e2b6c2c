"""Decides what salvage buys, and who carries the gear."""

from typing import NamedTuple

from msgspec.structs import replace

from ..mission.abilities import MOST_GEAR, suits
from . import squad
from .state import Run, busy, require


class Ware(NamedTuple):
    """This is a model or a piece of gear. The run has `owned` of it, and with no `refusal` can buy it."""

    id: str
    name: str
    price: int
    is_gear: bool
    owned: int
    refusal: str


def _fits(run: Run, gear: str, model: str) -> bool:
    return suits(run.data.gear[gear], run.data.profiles[model], run.data.weapons)


def wares(run: Run) -> list[Ware]:
    """List what the species can use, in the campaign's order."""
    models, listed = run.faction.models, []
    carried = [*run.stores, *(gear for soldier in run.soldiers for gear in soldier.gear)]
    for key, price in run.campaign.shop.items() if run.has_roster else ():
        short = f"It costs {price} salvage, and you have {run.salvage}." if price > run.salvage else ""
        if key in run.data.gear and any(_fits(run, key, model) for model in models):
            listed.append(
                Ware(key, run.data.gear[key].name, price, True, carried.count(key), busy(run) or short)
            )
        elif key in models and key != run.faction.plain_model:
            owned = sum(soldier.model == key for soldier in run.soldiers)
            listed.append(Ware(key, run.data.profiles[key].name, price, False, owned, busy(run) or short))
    return listed


def buy(run: Run, ware: str) -> Run:
    """Gear goes into the stores. A specialist joins the roster, and the squad if it has a place."""
    wanted = next((each for each in wares(run) if each.id == ware), None)
    require(wanted.refusal if wanted else "That is not for sale.")
    run = replace(run, salvage=run.salvage - run.campaign.shop[ware])
    if ware in run.data.gear:
        return replace(run, stores=(*run.stores, ware))
    return squad.refilled(squad.enlist(run, ware))


def equip_refusal(run: Run, soldier: int, gear: str) -> str:
    carrier = run.soldier(soldier)
    if reason := busy(run):
        return reason
    if carrier.death or gear not in run.stores:
        return "The dead carry nothing." if carrier.death else "There is none in the stores."
    if len(carrier.gear) >= MOST_GEAR:
        return f"A soldier carries {MOST_GEAR} pieces of gear at most."
    return "" if _fits(run, gear, carrier.model) else f"{carrier.name} cannot use it."


def _without(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    return items[: items.index(item)] + items[items.index(item) + 1 :]


def equip(run: Run, soldier: int, gear: str) -> Run:
    """Hand a soldier a piece of gear from the stores."""
    require(equip_refusal(run, soldier, gear))
    carrier = run.soldier(soldier)
    run = run.with_soldier(replace(carrier, gear=(*carrier.gear, gear)))
    return replace(run, stores=_without(run.stores, gear))


def unequip(run: Run, soldier: int, gear: str) -> Run:
    """Put a piece of a soldier's gear back in the stores."""
    carrier = run.soldier(soldier)
    require(busy(run) or ("" if gear in carrier.gear else f"{carrier.name} does not carry that."))
    run = run.with_soldier(replace(carrier, gear=_without(carrier.gear, gear)))
    return replace(run, stores=(*run.stores, gear))
