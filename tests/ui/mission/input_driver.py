"""A player at the mission screen, who has only the mouse and the keys."""

from derelict.board.geometry import AHEAD, Facing
from derelict.mission import commands as cmd
from derelict.session.session import PERSON, Session
from derelict.ui.game_scenes import play_scene
from tools import driver
from tools.cases.position import build

SQUAD, STEALERS, BOTH = {"squad": PERSON}, {"enemy": PERSON}, {"squad": PERSON, "enemy": PERSON}


class Script:
    """This computer player gives the listed commands, and then passes or ends its phase."""

    def __init__(self, session, commands):
        self.session, self.commands, self.start = session, list(commands), session.moves

    def choose(self, view):
        session = self.session
        given = sum(move.seat not in session.people for move in session.history(None, self.start))
        if given < len(self.commands):
            return self.commands[given]
        return next(
            (each for each in (cmd.Pass(), cmd.EndPhase()) if each in session.legal()), session.legal()[0]
        )


class InputDriver:
    def __init__(self, app):
        self.app = app

    def open(self, session):
        return self.show(play_scene(self.app, session))

    def show(self, scene):
        self.scene, self.session = scene, driver.host_of(scene).session
        self.app.home(scene)
        self.rest()
        return scene

    def sketch(self, board, models, seats=SQUAD, script=lambda ids: [], layout=None, **case):
        """Open a position drawn as a rule case draws it. Its models' ids are kept by letter."""
        case["dice"] = [*case.get("dice", ()), *[1] * 30]
        game, self.ids = build({"board": board, "models": models, **case}, **layout or {})
        scene = play_scene(self.app, Session.from_game(game, seats))
        driver.script_opponent(scene, Script(driver.host_of(scene).session, script(self.ids)))
        return self.show(scene)

    def rest(self):
        """Wait until the game needs a person."""
        for _ in range(3000):
            self.app.step(0.5)
            if self.app.scene is not self.scene or self.scene.at_rest:
                self.scene.board.camera.arrive()
                return
        raise AssertionError("The game never came to rest.")

    def pixel(self, square):
        self.app.lay_out()
        if not self.scene.board.camera.shows(square):
            self.scene.board.look_at(square, at_once=True)
        return self.scene.board.camera.centre_of(square)

    def hover(self, square):
        driver.move(self.app, self.pixel(square))

    def click(self, square, wait=True, button=1):
        driver.click_at(self.app, self.pixel(square), button)
        if wait:
            self.rest()

    def drag(self, square, facing):
        x, y = self.pixel(square)
        dx, dy = AHEAD[Facing(facing)]
        driver.drag(self.app, (x, y), (x + 40 * dx, y + 40 * dy))
        self.rest()

    def press(self, *chords, wait=True):
        for chord in chords:
            driver.press(self.app, chord)
            if wait:
                self.rest()

    def button(self, *labels):
        for label in labels:
            driver.click(self.app, label)
            self.rest()

    def refusal(self, label):
        return driver.locate(self.app, label).refusal

    def model(self, letter):
        return self.session.view(None).model(self.ids[letter])

    def pose(self, letter):
        return self.model(letter).square, self.model(letter).facing

    @property
    def asked(self):
        return self.session.decision.kind

    def words(self):
        """Return every line of text on the screen."""
        seen, ui = [], self.app.scene.ui
        write = ui.text
        ui.text = lambda words, *rest, **named: seen.append(words) or write(words, *rest, **named)
        self.app.draw()
        del ui.text
        return " ".join(seen)
