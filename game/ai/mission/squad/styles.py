"""These are the ways to play a turn among which `expert` chooses. Each re-weights `hard`."""

from msgspec import Struct
from msgspec.structs import replace

from ..levels import SQUAD_LEVELS, SquadTactics


class Style(Struct, frozen=True):
    # The Hint names the style in these words.
    advice: str
    tactics: SquadTactics


_HARD = SQUAD_LEVELS["hard"]
# The first wins a tie.
STYLES = (
    Style("a steady advance", _HARD),
    Style("pressing on", replace(_HARD, haste=2.2, restraint=0.4, shared_cp=0.08, reserve=0.08)),
    Style("putting safety before speed", replace(_HARD, haste=0.3, later=0.3, kill=0.5)),
    Style("a dash for the objective", replace(_HARD, haste=4, dash=1.0, restraint=0, kill=0.3, reach=0)),
    Style("killing all that you can", replace(_HARD, kill=2.2, haste=0.7, shared_cp=0.05, reserve=0.05)),
    Style("keeping CP for interrupts", replace(_HARD, reserve=0.45, shared_cp=0.35, reach=1, kill=0.4)),
    Style("spending shots freely", replace(_HARD, fuel=0.1, postponed=0.25, dash=0.25, kill=0.4)),
    Style("sending the escort ahead", replace(_HARD, haste=2.5, dash=0.08, shared_cp=0.04, fuel=1.2)),
)
