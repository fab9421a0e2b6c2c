"""These rules give the order of a round: rot, cards, turns, loot, extraction and the two endings."""

from itertools import product

from ...board.scenario import When
from ...core.tasks import Happening
from .. import components as parts
from .. import tasks
from ..components import GAME, Ending, Fate, Phase
from ..events import CardsDealt, Cause, Ended, ExitRotted, Extracted, PhaseStarted
from ..position import Position
from ..state import RaidState
from . import casualties

DECK = [parts.Card(*card) for card in product(range(len(parts.RANKS)), range(len(parts.SUITS)))]


def begin_phase(state: RaidState, phase: Phase, next_round: bool = False) -> None:
    state.put(GAME, parts.Clock(state.round + next_round, phase))
    state.emit(PhaseStarted(state.round, phase))


def _waiting(position: Position) -> list[int]:
    return [model.id for model in position.characters if model.gone and model.gone.waiting]


def begin_round(state: RaidState, _: tasks.BeginRound) -> None:
    if not state.raiders and not _waiting(state):
        end_raid(state, Ending.DESERTED, state.round)
        return
    begin_phase(state, Phase.ROT, next_round=True)
    if state.round > 1 and not _rot(state):
        end_raid(state, Ending.SEALED, state.round - 1)
        return
    state.schedule(*map(tasks.AskReturn, _waiting(state)), tasks.DealCards())


def _rot(state: RaidState) -> bool:
    """Close this round's exits, and tell whether any is left."""
    left = {exit_state: entity for entity, exit_state in state.exit_states.items() if exit_state.open}
    for _ in range(min(len(left), state.rot_rate)):
        exit_state = state.dice.pick(list(left))
        state.change(left.pop(exit_state), parts.ExitState, open=False)
        sections = sorted({state.board.section_of[square] for square in exit_state.squares})
        state.emit(ExitRotted(exit_state.index, tuple(sections), len(left)))
    return bool(left)


def deal_cards(state: RaidState, _: tasks.DealCards) -> None:
    if not state.raiders:
        end_raid(state, Ending.DESERTED, state.round - 1)
        return
    dealt: dict[int, parts.Card] = {}
    deck = DECK.copy()
    for raider in state.raiders:
        dealt[raider.id] = state.dice.pick(deck)
        deck.remove(dealt[raider.id])
    begin_turns(state, tuple(sorted(dealt.items(), key=lambda pair: pair[1], reverse=True)))


def begin_turns(state: RaidState, cards: tuple[tuple[int, parts.Card], ...]) -> None:
    state.put(GAME, parts.TurnOrder(cards))
    begin_phase(state, Phase.RAIDERS)
    state.emit(CardsDealt(cards))
    state.notice(Happening(When.TURN))
    turns = [tasks.BeginTurn(model) for model, _ in cards]
    state.schedule(*turns, tasks.WakeNurgle(), tasks.BeginLoot(), tasks.EndRound(), tasks.BeginRound())


def begin_loot(state: RaidState, _: tasks.BeginLoot) -> None:
    begin_phase(state, Phase.LOOT)
    state.schedule(*[tasks.AskSearch(model) for model, _ in state.cards])


def end_round(state: RaidState, _: tasks.EndRound) -> None:
    begin_phase(state, Phase.END)
    rotten = state.contaminated
    for model, _card in state.cards:
        if model in state.models and state.board.section_of[state.models[model].square] in rotten:
            casualties.hurt(state, model, state.rules.rot_wounds.roll(state.dice), Cause.ROT)
    state.schedule(tasks.Upkeep(), *[tasks.AskExtract(model) for model, _ in state.cards])


def can_extract(position: Position, question: tasks.AskExtract) -> bool:
    me = position.models.get(question.model)
    inches = position.rules.exit_range
    return me is not None and any(
        position.within_walk(square, me.square, inches) for square in position.open_exit_squares
    )


def _leave(state: RaidState, model: int, fate: Fate, last_round: int) -> None:
    state.put(model, parts.Gone(fate, last_round))
    state.drop(model, parts.Placed)


def extract(state: RaidState, question: tasks.AskExtract) -> None:
    me = state.models[question.model]
    _leave(state, me.id, Fate.EXTRACTED, state.round)
    state.emit(Extracted(me.id, me.square, me.archeotech))


def end_raid(state: RaidState, ending: Ending, rounds: int) -> None:
    for raider in state.raiders:
        _leave(state, raider.id, Fate.LOST, rounds)
    outcome = parts.Outcome(ending, rounds, state.results)
    state.put(GAME, outcome)
    state.agenda.clear()
    state.emit(Ended(outcome))
