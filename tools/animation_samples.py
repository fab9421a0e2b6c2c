"""Every animation of the board, each on a small state of its own, for the contact sheet and the tests."""

from collections.abc import Iterator
from itertools import product

from derelict.board.geometry import Facing
from derelict.board.layout import DoorSpot, Layout
from derelict.content.squads import mission_data
from derelict.ui.board import clips
from derelict.ui.board.board_state import BLIP, ENEMY_HUE, BoardState, Door, Piece, Prop, PropKind, opening
from derelict.ui.board.view import BoardView

CORRIDOR, ROOM = tuple((x, 1) for x in range(4)), tuple(product(range(4, 7), range(3)))
DOOR, MIDDLE = (3, 1), (5, 1)
LAYOUT = Layout("Samples", (CORRIDOR, ROOM), doors=(DoorSpot(DOOR, open=True),))
HERO, FOE, CONTACT = range(3)
STEALER = Piece(MIDDLE, "stealer", Facing.WEST, ENEMY_HUE, hostile=True)

SAMPLES: dict[str, clips.Clip] = {
    "step": clips.Series(clips.WalkStep(HERO, (2, 1)), clips.WalkStep(HERO, DOOR)),
    "turn": clips.Rotate(HERO, Facing.SOUTH),
    **{f"shot: {style}": clips.Shoot(HERO, MIDDLE, style) for style in mission_data().gun_looks},
    "hit": clips.Hit(FOE, "−2"),
    "assault": clips.Strike(FOE, (4, 1)),
    "death": clips.Die(FOE),
    "door": clips.SetDoor(DOOR, Door()),
    "door broken": clips.SetDoor(DOOR, Door(broken=True)),
    "flames": clips.Ignite(ROOM, (4, 1)),
    **{f"burst: {style}": clips.Burst(ROOM, MIDDLE, style) for style in ("frag", "web", "plague")},
    "warp jump": clips.Warp(HERO, (4, 2)),
    "jump pack": clips.Leap(HERO, (4, 2)),
    "reveal": clips.Reveal(CONTACT, Piece((6, 0), "stealer", Facing.SOUTH, ENEMY_HUE, hostile=True)),
    "loot": clips.SetProp(Prop(PropKind.CRATE_OPEN, (6, 2), "red")),
    "rot": clips.Rot(ROOM, MIDDLE),
    "extraction": clips.Extract(HERO),
}


def opening_state() -> BoardState:
    state = opening(LAYOUT)
    state.props.append(Prop(PropKind.CRATE, (6, 2), "red"))
    state.pieces = {
        HERO: Piece((1, 1), "space_marine", Facing.EAST),
        FOE: STEALER,
        CONTACT: Piece((6, 0), BLIP),
    }
    return state


def play_in_steps(board: BoardView, clip: clips.Clip, count: int) -> Iterator[None]:
    """Play the clip from the opening state, stopping `count` times; the last is when all is still."""
    board.reset(opening_state())
    board.play(clip)
    for _ in range(count - 1):
        board.update(clip.seconds / (count - 0.9))
        yield
    board.update(10)
    board.update(10)
    yield
