"""These tasks and questions can wait on a mission's agenda."""

from enum import StrEnum

from ..board.geometry import Facing, Square
from ..core.game import Seat
from ..core.tasks import Question, Task
from ..core.triggers import AnyTriggerTask


class Ask(StrEnum):
    """These are the kinds of decision, with the commands that answer them."""

    HOLD_BACK = "hold_back"  # Choose
    DEPLOY = "deploy"  # Deploy
    CARRIER = "carrier"  # Choose
    ENTRY = "entry"  # PlaceBlip
    ACT = "act"  # any action, Reveal or EndPhase
    PLACE = "place"  # Place
    FACING = "facing"  # Face
    REROLL = "reroll"  # Reroll or Pass
    TURN_TO_ATTACKER = "turn_to_attacker"  # TurnToAttacker or Pass
    INTERRUPT = "interrupt"  # an action paid in CP, or Pass
    FREE_SHOT = "free_shot"  # Fire or Pass


class SeatQuestion(Question):
    """The question is for `seat`, about the entity `subject`."""

    seat: Seat
    subject: int | None


class DrawBlips(Task, tag="draw_blips"):
    count: int


class AssignEntry(Task, tag="house_blip"):
    blip: int


class StartTurn(Task, tag="start_turn"):
    pass


class StartStealerPhase(Task, tag="start_stealer_phase"):
    pass


class FinishTurn(Task, tag="finish_turn"):
    pass


class JudgeTurn(Task, tag="judge_turn"):
    pass


class SpotBlips(Task, tag="spot_blips"):
    pass


class Burst(Task, tag="burst"):
    """The stealer died on `square`, and hits its neighbours on `need`."""

    stealer: int
    square: Square
    need: int


class RevealBlip(Task, tag="reveal_blip"):
    blip: int


class Emerge(Task, tag="emerge"):
    """`left` more stealers are to come out beside the first of `brood`, placed by `seat`."""

    brood: tuple[int, ...]
    left: int
    seat: Seat


class React(Task, tag="react"):
    """A stealer's action has ended."""

    stealer: int


class FireOverwatch(Task, tag="fire_overwatch"):
    stealer: int


class OfferInterrupt(Task, tag="offer_interrupt"):
    stealer: int
    witnesses: tuple[int, ...]


class OfferFreeShot(Task, tag="offer_free_shot"):
    pass


class AskHoldBack(SeatQuestion, tag="ask_hold_back"):
    kind = Ask.HOLD_BACK
    squad: int


class AskDeploy(SeatQuestion, tag="ask_deploy"):
    kind = Ask.DEPLOY
    squad: int


class AskCarrier(SeatQuestion, tag="ask_carrier"):
    """This asks who carries the probe in an escort, or the charges in a burn."""

    kind = Ask.CARRIER


class AskEntry(SeatQuestion, tag="ask_entry"):
    kind = Ask.ENTRY


class AskPlace(SeatQuestion, tag="ask_place"):
    kind = Ask.PLACE
    emerging: Emerge


class AskFacing(SeatQuestion, tag="ask_facing"):
    kind = Ask.FACING


class AskReroll(SeatQuestion, tag="ask_reroll"):
    kind = Ask.REROLL
    attacker: int
    defender: int
    attack: tuple[int, ...]
    defence: tuple[int, ...]


class AskTurnToAttacker(SeatQuestion, tag="ask_turn_to_attacker"):
    kind = Ask.TURN_TO_ATTACKER
    facing: Facing


class AskInterrupt(SeatQuestion, tag="ask_interrupt"):
    """The subject is the stealer that acted, which overwatch may since have killed."""

    kind = Ask.INTERRUPT
    witnesses: tuple[int, ...]


class AskFreeShot(SeatQuestion, tag="ask_free_shot"):
    kind = Ask.FREE_SHOT


AnyTask = (
    DrawBlips
    | AssignEntry
    | StartTurn
    | StartStealerPhase
    | FinishTurn
    | SpotBlips
    | Burst
    | RevealBlip
    | Emerge
    | React
    | FireOverwatch
    | OfferInterrupt
    | OfferFreeShot
    | AskHoldBack
    | AskDeploy
    | AskCarrier
    | AskEntry
    | AskPlace
    | AskFacing
    | AskReroll
    | AskTurnToAttacker
    | AskInterrupt
    | AskFreeShot
    | JudgeTurn
    | AnyTriggerTask
)
