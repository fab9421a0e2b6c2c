"""The order of a round: rot, cards, extraction and the two endings."""

from itertools import product

from .. import agenda as ag
from .. import components as parts
from ..components import GAME, Ending, Fate, Phase
from ..events import CardsDealt, Cause, Ended, ExitRotted, Extracted, PhaseStarted
from ..position import Position
from ..table import Table
from . import casualties

DECK = [parts.Card(*card) for card in product(range(len(parts.RANKS)), range(len(parts.SUITS)))]


def begin_phase(table: Table, phase: Phase, next_round: bool = False) -> None:
    table.put(GAME, parts.Clock(table.round + next_round, phase))
    table.tell(PhaseStarted(table.round, phase))


def _waiting(position: Position) -> list[int]:
    return [model.id for model in position.characters if model.gone and model.gone.waiting]


def begin_round(table: Table, _: ag.BeginRound) -> None:
    if not table.raiders and not _waiting(table):
        _end(table, Ending.DESERTED, table.round)
        return
    begin_phase(table, Phase.ROT, next_round=True)
    if table.round > 1 and not _rot(table):
        _end(table, Ending.SEALED, table.round - 1)
        return
    table.schedule(*map(ag.AskReturn, _waiting(table)), ag.DealCards())


def _rot(table: Table) -> bool:
    """Whether an exit is left."""
    left = {hatch: entity for entity, hatch in table.hatches.items() if hatch.open}
    for _ in range(min(len(left), table.setup.layout.exits_closed_per_round)):
        hatch = table.dice.pick(list(left))
        table.change(left.pop(hatch), parts.Hatch, open=False)
        sections = sorted({table.board.section_of[square] for square in hatch.squares})
        table.tell(ExitRotted(hatch.index, tuple(sections), len(left)))
    return bool(left)


def deal_cards(table: Table, _: ag.DealCards) -> None:
    if not table.raiders:
        _end(table, Ending.DESERTED, table.round - 1)
        return
    dealt: dict[int, parts.Card] = {}
    for raider in table.raiders:
        dealt[raider.id] = table.dice.pick([card for card in DECK if card not in dealt.values()])
    begin_turns(table, tuple(sorted(dealt.items(), key=lambda pair: pair[1], reverse=True)))


def begin_turns(table: Table, cards: tuple[tuple[int, parts.Card], ...]) -> None:
    table.put(GAME, parts.Order(cards))
    begin_phase(table, Phase.RAIDERS)
    table.tell(CardsDealt(cards))
    turns = [ag.BeginTurn(model) for model, _ in cards]
    table.schedule(*turns, ag.WakeNurgle(), ag.BeginLoot(), ag.EndRound(), ag.BeginRound())


def begin_loot(table: Table, _: ag.BeginLoot) -> None:
    begin_phase(table, Phase.LOOT)
    table.schedule(*[ag.AskSearch(model) for model, _ in table.cards])


def end_round(table: Table, _: ag.EndRound) -> None:
    begin_phase(table, Phase.END)
    rotten = table.contaminated
    for model, _card in table.cards:
        if model in table.models and table.board.section_of[table.models[model].square] in rotten:
            casualties.hurt(table, model, table.rules.rot_wounds.roll(table.dice), Cause.ROT)
    table.schedule(ag.Upkeep(), *[ag.AskExtract(model) for model, _ in table.cards])


def can_extract(position: Position, question: ag.AskExtract) -> bool:
    me = position.models.get(question.model)
    return me is not None and me.square in position.extraction_squares


def _leave(table: Table, model: int, fate: Fate, last_round: int) -> None:
    table.put(model, parts.Gone(fate, last_round))
    table.drop(model, parts.Placed)


def extract(table: Table, question: ag.AskExtract) -> None:
    me = table.models[question.model]
    _leave(table, me.id, Fate.EXTRACTED, table.round)
    table.tell(Extracted(me.id, me.square, me.archeotech))


def _end(table: Table, ending: Ending, rounds: int) -> None:
    for raider in table.raiders:
        _leave(table, raider.id, Fate.LOST, rounds)
    outcome = parts.Outcome(ending, rounds, table.results)
    table.put(GAME, outcome)
    table.agenda.clear()
    table.tell(Ended(outcome))
