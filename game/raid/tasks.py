"""These tasks and questions can wait on a raid's agenda."""

from enum import StrEnum

from ..core.tasks import Question, Task
from ..core.triggers import AnyTriggerTask
from .commands import Aim, AnyAction


class Ask(StrEnum):
    """These are the kinds of decision."""

    GARRISON = "garrison"
    RETURN = "return"
    TURN = "turn"
    NURGLE = "nurgle"
    REROLL = "reroll"
    SHIELD = "shield"
    REACT = "react"
    DODGE = "dodge"
    SEARCH = "search"
    GEAR = "gear"
    EXTRACT = "extract"


# These questions can break into another seat's turn.
INTERRUPTS = (Ask.SHIELD, Ask.REACT, Ask.DODGE)


class GmQuestion(Question):
    """The question is for the GM at that index."""

    gm: int = 0


class ModelQuestion(Question):
    """The question is for the seat that plays `model`."""

    model: int


class AskGarrison(GmQuestion, tag="ask_garrison"):
    kind = Ask.GARRISON


class AskNurgle(GmQuestion, tag="ask_nurgle"):
    """Ask which model acts next. An awake model's first action starts its turn."""

    kind = Ask.NURGLE


class AskReturn(ModelQuestion, tag="ask_return"):
    kind = Ask.RETURN


class AskTurn(ModelQuestion, tag="ask_turn"):
    kind = Ask.TURN


class AskReroll(ModelQuestion, tag="ask_reroll"):
    """Ask whether to re-roll an advance or, with a `target`, a failed charge that `needed` that score."""

    kind = Ask.REROLL
    dice: tuple[int, ...]
    target: int | None = None
    needed: int = 0


class AskShield(ModelQuestion, tag="ask_shield"):
    """Ask whether to spend the once-a-game invulnerable save against these declared attacks."""

    kind = Ask.SHIELD
    attacker: int
    aims: tuple[Aim, ...]


class AskReact(ModelQuestion, tag="ask_react"):
    """Ask whether to shoot one of the enemies that have just moved."""

    kind = Ask.REACT
    movers: tuple[int, ...]


class AskDodge(ModelQuestion, tag="ask_dodge"):
    """Ask where to move after a reaction shot."""

    kind = Ask.DODGE
    inches: float
    moved: bool = False


class AskSearch(ModelQuestion, tag="ask_search"):
    kind = Ask.SEARCH


class AskGear(ModelQuestion, tag="ask_gear"):
    """Ask whether a prisoner gives up what it has just `found` for its gear."""

    kind = Ask.GEAR
    found: int


class AskExtract(ModelQuestion, tag="ask_extract"):
    kind = Ask.EXTRACT


class PlaceRaiders(Task, tag="place_raiders"):
    pass


class BeginRound(Task, tag="begin_round"):
    pass


class DealCards(Task, tag="deal_cards"):
    pass


class BeginTurn(Task, tag="begin_turn"):
    model: int


class FinishTurn(Task, tag="finish_turn"):
    pass


class Resume(Task, tag="resume"):
    """Take an action that waited for reactions to the move before it, unless it is no longer allowed."""

    action: AnyAction


class Strike(Task, tag="strike"):
    """Roll the attacks that were declared."""

    model: int
    aims: tuple[Aim, ...]


class RollDodge(Task, tag="roll_dodge"):
    model: int


class Upkeep(Task, tag="upkeep"):
    pass


class WakeNurgle(Task, tag="wake_nurgle"):
    gm: int = 0


class BeginLoot(Task, tag="begin_loot"):
    pass


class EndRound(Task, tag="end_round"):
    pass


AnyTask = (
    AskGarrison
    | AskNurgle
    | AskReturn
    | AskTurn
    | AskReroll
    | AskShield
    | AskReact
    | AskDodge
    | AskSearch
    | AskGear
    | AskExtract
    | PlaceRaiders
    | BeginRound
    | DealCards
    | BeginTurn
    | FinishTurn
    | Resume
    | Strike
    | RollDodge
    | Upkeep
    | WakeNurgle
    | BeginLoot
    | EndRound
    | AnyTriggerTask
)
