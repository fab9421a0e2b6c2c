"""A player at the raid screen, who has only the mouse and the keys."""

from derelict.board.layout import Crate, DoorSpot, Exit, Layout, Mode
from derelict.content.raid_data import raid_data
from derelict.content.raids import raid_setup
from derelict.core.dice import Dice
from derelict.raid.components import Owner
from derelict.raid.fixed_start import start_from
from derelict.session.session import PERSON, Session
from derelict.ui.game_scenes import play_scene
from tests.ui.mission.input_driver import InputDriver

SHIP = (
    tuple((x, y) for y in range(7) for x in range(20)),
    *[((x, 7), (x, 8)) for x in (0, 2, 4, 6)],
    ((20, 3), (21, 3), (22, 3)),
)
DOOR = (20, 3)


class Loaded(Dice):
    """Its d6s show the listed faces, and then always the last of them."""

    def __init__(self, faces):
        super().__init__(1)
        self.faces = faces

    def d6(self):
        self.count += 1
        return self.faces.pop(0) if len(self.faces) > 1 else self.faces[0]

    def roll(self, count):
        return tuple(self.d6() for _ in range(count))


class RaidInputDriver(InputDriver):
    def raid(self, raiders, nurgle=(), dice=(4,), crates=(), exits=4, people=("raider1",), gms=1, vaults=()):
        """`raiders` and `nurgle` are profiles with their squares. The raiders act in that order."""
        layout = Layout(
            "Test hold",
            SHIP,
            Mode.RAID,
            doors=(DoorSpot(DOOR),),
            exits=tuple(Exit(((x, 8),)) for x in (0, 2, 4, 6)[:exits]),
            crates=(*map(Crate, crates), *(Crate(square, vault=3) for square in vaults)),
        )
        cast = [
            (name, raid_data().raiders.get(profile, profile))
            for name, (profile, _) in zip(("Ada", "Bo", "Cy"), raiders, strict=False)
        ]
        setup = raid_setup(layout, cast, "enemy" in people, gms)
        game = start_from(setup, Loaded(list(dice)), [square for _, square in raiders], nurgle)
        # The models go to the GMs in turn.
        for place, model in enumerate(game.state.nurgle):
            game.state.put(model.id, Owner(place % gms))
        return self.open(Session.from_game(game, dict.fromkeys(people, PERSON)))

    def rest(self):
        """Accept a hotseat handover, if one is waiting."""
        super().rest()
        if self.app.scene is self.scene and self.scene.flow.handing_over:
            self.button("Ready")

    def open(self, session):
        return self.show(play_scene(self.app, session))

    @property
    def view(self):
        return self.session.view(None)

    @property
    def me(self):
        return self.view.character("raider1")

    def events(self, kind):
        return [event for event in self.session.events(None) if isinstance(event, kind)]
