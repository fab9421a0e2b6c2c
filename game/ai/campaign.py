"""The computer's choices between a campaign's missions: route, traits, purchases, squad and gear."""

from msgspec.structs import replace

from ..board.layout import Layout
from ..board.objectives import objectives_of
from ..board.scenario import Destroy
from ..campaign import route, shop, squad, traits
from ..campaign.state import Run
from .mission.squad.abilities import UNUSED_EFFECTS

# It buys an optional specialist before one mission in this many, if it can.
_SPECIALIST_ODDS = 3


def _has_targets(layout: Layout) -> bool:
    return any(isinstance(goal, Destroy) for goal in objectives_of(layout))


def _usual_models(run: Run) -> list[str]:
    """Return the specialists of the species' default squad, with those that burn first."""
    usual = [slot.default or slot.options[0] for slot in run.faction.slots]
    return sorted(
        (it for it in usual if it in run.campaign.shop), key=lambda it: not squad.has_flames(run, it)
    )


def _with_traits(run: Run) -> Run:
    while soldier := next((it for it in run.soldiers if it.offered), None):
        useful = [it for it in soldier.offered if run.data.traits[it].effect not in UNUSED_EFFECTS]
        pick = run.dice("pick", soldier.id, len(soldier.traits)).pick(useful or soldier.offered)
        run = traits.choose_trait(run, soldier.id, pick)
    return run


def _with_specialists(run: Run) -> Run:
    """Replace the default squad's dead specialists, saving up for each, and now and then try another."""
    dice = run.dice("specialists", run.step)
    others = [it.id for it in shop.wares(run) if not it.is_gear]
    whim = [dice.pick(others)] if others and not dice.below(_SPECIALIST_ODDS) else []
    for model in [*_usual_models(run), *whim]:
        if ware := next((it for it in shop.wares(run) if it.id == model and not it.owned), None):
            if ware.refusal:
                break
            bought = shop.buy(run, model)
            # One that could not go on this mission is not worth its price yet.
            run = bought if bought.soldiers[-1].id in bought.squad else run
    return run


def _with_squad(run: Run) -> Run:
    ranked = squad.by_rank(run)
    burners = [it for it in ranked if squad.has_flames(run, it.model)][:1] if _has_targets(run.layout) else []
    return replace(run, squad=squad.best_squad(run, [*burners, *ranked]))


def _with_gear(run: Run) -> Run:
    """Spend what is over the price of a specialist, or everything before a vital mission, and hand it out."""
    dice, prices = run.dice("gear", run.step), run.campaign.shop
    last = run.chosen.vital or run.step == len(run.campaign.steps) - 1
    kept = 0 if last else max((prices[model] for model in _usual_models(run)), default=0)
    for soldier in run.bench:
        for gear in soldier.gear:
            run = shop.unequip(run, soldier.id, gear)
    for soldier in sorted(run.going, key=lambda it: len(it.gear)):
        affordable = [it.id for it in shop.wares(run) if it.is_gear and it.price <= run.salvage - kept]
        if affordable and not run.stores and not soldier.gear:
            run = shop.buy(run, dice.pick(affordable))
        if gear := next((it for it in run.stores if not shop.equip_refusal(run, soldier.id, it)), ""):
            run = shop.equip(run, soldier.id, gear)
    return run


def prepare(run: Run) -> Run:
    """Make every choice up to the next mission, and launch it. Each mission on offer is as likely."""
    run = route.close_debrief(run)
    run = route.choose(run, run.dice("route", run.step).pick(route.choices(run)).id)
    if squad.uses_roster(run):
        run = _with_gear(_with_squad(_with_specialists(_with_traits(run))))
    return route.launch(run)
