"""Make the manual's pictures of a campaign, and its clip, from the liveliest moments of a simulated run."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, islice, takewhile
from pathlib import Path

import pygame
from msgspec.structs import replace
from PIL import Image

from derelict.ai import campaign as computer
from derelict.board.geometry import Square
from derelict.campaign import results, route
from derelict.campaign.state import Run
from derelict.content.campaigns.library import load_campaign
from derelict.core.game import Command
from derelict.mission import commands as cmd
from derelict.mission import events as ev
from derelict.mission.setup import SQUAD
from derelict.mission.tasks import Ask
from derelict.mission.view import MissionView
from derelict.session.ai_worker import AiWorker
from derelict.session.messages import AnySeenCommand
from derelict.session.runs import StoredRun
from derelict.session.session import Session
from derelict.ui.app import App
from derelict.ui.board.camera import bounds
from derelict.ui.game_scenes import play_scene
from derelict.ui.mission import hints
from derelict.ui.mission.selection import Selection
from derelict.ui.play.scene import PlayScene
from tools import driver
from tools.screens import sandbox

MISSION, GAMES = "green-deck", 16
# The hulk map is drawn after this many missions.
STEPS = 4
CLIP_SIZE, CLIP_RATE, CLIP_SECONDS = (864, 486), 20, 14
# How many squares fit on screen at once.
WIDEST, TALLEST = 14, 8
WORTH = {ev.Blast: 8, ev.Killed: 3, ev.Shot: 1, ev.OverwatchSet: 2, ev.DoorChanged: 1}


@dataclass
class Record:
    """A launched mission of a run, which the computer plays against itself."""

    run: Run
    level: str = "normal"

    def __post_init__(self) -> None:
        self.session, ai_worker = self._opening(), AiWorker(background=False)
        while command := ai_worker.poll(self.session, None if self.session.computer_to_move else self.level):
            self.session.apply(command)
        self.moves = self.session.history(SQUAD)

    def _opening(self) -> Session:
        return StoredRun.create(self.run).session()

    def show(self, app: App, position: int, squares: Sequence[Square]) -> PlayScene:
        """Open the game after that many moves, with the camera on those squares."""
        session = self._opening()
        for move in self.moves[:position]:
            session.apply(move.command)
        scene = play_scene(app, session)
        driver.script_opponent(scene, RecordedPlayer(self.moves, session))
        app.home(scene)
        driver.settle(app)
        box = bounds(squares)
        scene.board.camera.look_at((box.x + box.width / 2, box.y + box.height / 2), at_once=True)
        return scene


class RecordedPlayer:
    """Repeats the stealers' recorded commands."""

    def __init__(self, moves: list[AnySeenCommand], session: Session) -> None:
        self.moves, self.session = moves, session

    def choose(self, view: MissionView) -> Command:
        return self.moves[self.session.moves].command


def after_mission(run: Run) -> Run:
    run = computer.prepare(run)
    session = Record(run, "hard").session
    return route.close_debrief(results.after_mission(run, session.view(None), session.all_events()))


def hulk_map(app: App, run: Run, path: Path) -> None:
    while run.step < STEPS:
        run = after_mission(run)
    app.navigator.show_run(StoredRun.create(run))
    driver.move(app, (0, 0))
    driver.settle(app)
    _frame(app).save(path, quality=88)


def losses(view: MissionView) -> int:
    return len(view.setup.forces[0].recruits) - len(view.troopers)


def fits(squares: Sequence[Square]) -> bool:
    return bool(squares) and bounds(squares).width <= WIDEST and bounds(squares).height <= TALLEST


def picture_candidates(record: Record) -> Iterator[tuple[float, Record, int, int, Square, list[Square]]]:
    """Yield each moment when a model could walk and then shoot, scored by how much is in view."""
    for position in range(len(record.moves)):
        view = record.session.view_at(position, SQUAD)
        busy = view.flames or any(model.overwatch for model in view.troopers)
        if (view.decision.seat, view.decision.kind) != (SQUAD, Ask.ACT) or not view.stealers or not busy:
            continue
        selection = Selection(view)
        for model in selection.idle:
            selection.select(model.id)
            for target in (stealer.square for stealer in view.stealers if stealer.square):
                planned = selection.order_at(target)
                if not (planned and planned.route and planned.route.square != model.square):
                    continue
                squares = [model.square, planned.route.square, target]
                if not fits(squares) or selection.forecast(planned).blast:
                    continue
                for square in (*view.at, *view.flames):
                    squares += [square] * fits([*squares, square])
                watching = any(each.overwatch and each.square in squares for each in view.troopers)
                worth = min(len(set(squares) & set(view.at)), 9) + min(len(planned.commands), 4)
                worth += min(len(view.flames.intersection(squares)), 5) + 4 * watching - 5 * losses(view)
                yield worth, record, position, model.id, target, squares


def picture(app: App, records: list[Record], path: Path) -> None:
    _, record, position, model, target, squares = max(
        (pose for record in records for pose in picture_candidates(record)), key=lambda pose: pose[0]
    )
    scene = record.show(app, position, squares)
    scene.controls.select(model)
    driver.move(app, scene.board.camera.centre_of(target))
    driver.settle(app)
    _frame(app).save(path, optimize=True)


def turns(record: Record) -> Iterator[tuple[float, Record, range, list[Square]]]:
    """Yield each turn whose fighting fits on screen, scored by how much happens in it."""
    for turn, group in groupby(range(len(record.moves)), lambda index: record.moves[index].turn):
        span = list(group)
        moves = record.moves[span[0] : span[-1] + 1]
        events = [event for move in moves for event in move.events]
        squares = [move.command.to for move in moves if move.seat == SQUAD and type(move.command) is cmd.Step]
        squares += [event.target for event in events if isinstance(event, ev.Shot | ev.Blast)]
        if 0 < turn < record.session.turn and fits(squares):
            kinds = [type(event) for event in events]
            worth = sum(each * kinds.count(kind) ** 0.5 for kind, each in WORTH.items())
            worth -= 5 * losses(record.session.view_at(span[-1], SQUAD))
            yield worth, record, range(span[0], span[-1] + 1), squares


def record_frames(app: App, records: list[Record]) -> Iterator[Image.Image]:
    """The squad's orders are pointed at and then given, as a player would."""
    _, record, span, squares = max((turn for each in records for turn in turns(each)), key=lambda t: t[0])
    scene = record.show(app, span.start, squares)

    def roll(seconds: float) -> Iterator[Image.Image]:
        for _ in range(round(seconds * CLIP_RATE)):
            app.step(1 / CLIP_RATE)
            # A camera that neither pans nor shakes keeps the file small: a frame stores only its changes.
            scene.board.camera.jolt.update(0, 0)
            scene.board.camera.look_at(place, at_once=True)
            yield _frame(app).resize(CLIP_SIZE, Image.Resampling.LANCZOS)

    place = scene.board.camera.goal.copy()
    while driver.host_of(scene).session.moves in span or scene.board.busy:
        if not scene.flow.settled:
            yield from roll(1 / CLIP_RATE)
            continue
        first, *rest = (move.command for move in record.moves[driver.host_of(scene).session.moves :])
        walking = isinstance(first, cmd.Step | cmd.Turn)
        line = [first, *takewhile(partial(_walks_on, first), rest if walking else ())]
        if isinstance(first, cmd.Action):
            scene.controls.select(hints.actor(first))
            if isinstance(first, cmd.Fire) and first.target not in scene.flow.view.at:
                scene.controls.selection.aim("fire")
            if aims := hints.squares(line):
                driver.move(app, scene.board.camera.centre_of(aims[-1]))
                yield from roll(0.9 if isinstance(first, cmd.Fire) else 0.45)
        driver.move(app, (0, 0))
        scene.controls.order(line)


def _walks_on(first: Command, command: Command) -> bool:
    return isinstance(command, cmd.Step | cmd.Turn) and command.model == hints.actor(first)


def clip(app: App, records: list[Record], path: Path) -> None:
    frames = list(islice(record_frames(app, records), CLIP_SECONDS * CLIP_RATE))
    samples = frames[:: len(frames) // 12]
    strip = Image.new("RGB", (CLIP_SIZE[0], CLIP_SIZE[1] * len(samples)))
    for number, sample in enumerate(samples):
        strip.paste(sample, (0, CLIP_SIZE[1] * number))
    # One palette and no dithering, so that what stands still is the same in every frame.
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=8)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=1000 // CLIP_RATE, loop=0, optimize=True)


def _frame(app: App) -> Image.Image:
    app.draw()
    return Image.frombytes("RGB", app.surface.size, pygame.image.tobytes(app.surface, "RGB"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path(__file__).parents[1] / "docs" / "images")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    with sandbox() as app:
        # The record answers every question, so the game must answer none.
        app.change_settings(interrupts="always", auto_reroll=False, follow_camera=False)
        run = after_mission(route.new_run(load_campaign("late-harvest"), "marines", "easy", seed=2))
        hulk_map(app, run, folder / "campaign.jpg")
        ready = route.choose(replace(computer.prepare(run), launched=False, level="normal"), MISSION)
        # Each retry has other dice.
        records = [Record(route.launch(replace(ready, retries=number))) for number in range(GAMES)]
        picture(app, records, folder / "mission.png")
        clip(app, records, folder / "clip.gif")


if __name__ == "__main__":
    main()
