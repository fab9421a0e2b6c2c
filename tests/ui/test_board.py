"""The board's camera, light and animations, judged by the pixels that they draw."""

import random

import numpy as np
import pygame
import pytest

from derelict.board.geometry import Facing
from derelict.board.layout import Layout
from derelict.ui.app import Scene
from derelict.ui.board import clips
from derelict.ui.board.board_state import Door, Piece
from derelict.ui.board.view import BoardView
from tools import animation_samples, driver
from tools.animation_samples import DOOR, FOE, HERO, MIDDLE, ROOM, SAMPLES


class BoardScene(Scene):
    def __init__(self, app):
        super().__init__(app)
        self.heard = []
        self.board = BoardView(animation_samples.LAYOUT, cue=lambda name, *_: self.heard.append(name))
        self.board.follow = False
        self.board.reset(animation_samples.opening_state())

    def draw(self, ui):
        self.board.draw(ui)

    def handle(self, event):
        return self.board.handle(event, self.app.keys)

    def pixels(self, square=None):
        self.app.draw()
        area = (
            self.board.rect_of(square)
            if square
            else self.board.rect_of((0, 0)).union(self.board.rect_of((6, 2)))
        )
        return pygame.surfarray.array3d(self.app.surface.subsurface(area)).astype(int)


@pytest.fixture
def board_scene(app):
    app.push(BoardScene(app))
    app.draw()
    return app.scene


def test_every_animation_moves_and_is_heard(board_scene):
    for name, clip in SAMPLES.items():
        board_scene.heard.clear()
        frames = {
            board_scene.pixels().tobytes()
            for _ in animation_samples.play_in_steps(board_scene.board, clip, 4)
        }
        assert len(frames) == 4, name
        assert board_scene.heard or name == "loot", name


@pytest.mark.parametrize("how", ["skipped", "calm"])
def test_an_animation_ends_the_same_however_it_is_watched(board_scene, how):
    board = board_scene.board
    for name, clip in SAMPLES.items():
        board.reduced_motion = False
        list(animation_samples.play_in_steps(board, clip, 3))
        watched = board.state.copy(), board.stains
        board.reset(animation_samples.opening_state())
        board.play(clip)
        if how == "skipped":
            board.skip()
        else:
            board.reduced_motion = True
            board.update(10)
        assert (board.state, board.stains) == watched, name
        assert not board.busy


def test_a_death_leaves_a_mark(board_scene):
    board, empty = board_scene.board, animation_samples.opening_state()
    del empty.pieces[FOE]
    board.reset(empty)
    clean = board_scene.pixels(MIDDLE)
    list(animation_samples.play_in_steps(board, clips.Die(FOE), 2))
    assert np.abs(board_scene.pixels(MIDDLE) - clean).mean() > 5


def test_a_shut_door_keeps_out_a_torch_and_the_light_of_a_fire(board_scene):
    def brightness(square, shut, torch=False, fire=False):
        state = animation_samples.opening_state()
        state.pieces = {HERO: Piece((2, 1), "space_marine", Facing.EAST)} if torch else {}
        state.doors[DOOR], state.flames = Door(open=not shut), set(ROOM) if fire else set()
        board_scene.board.reset(state)
        return board_scene.pixels(square).mean()

    for square, light in (((4, 1), {"torch": True}), ((2, 1), {"fire": True})):
        assert brightness(square, False, **light) > brightness(square, False) + 5
        assert brightness(square, True, **light) == pytest.approx(brightness(square, True), abs=0.5)


def test_the_wheel_zooms_about_the_pointer(app, board_scene):
    board = board_scene.board
    pointer = board.rect_of(MIDDLE).center
    side, under = board.rect_of(MIDDLE).width, board.point_at(pointer)
    driver.move(app, pointer)
    app.dispatch(pygame.Event(pygame.MOUSEWHEEL, x=0, y=2))
    assert board.rect_of(MIDDLE).width > side
    assert board.point_at(pointer) == pytest.approx(under, abs=0.03)


def test_the_board_follows_a_drag_but_cannot_be_lost(app, board_scene):
    board = board_scene.board
    start = board.rect_of(MIDDLE)
    driver.drag(app, (600, 300), (660, 280), pygame.BUTTON_RIGHT)
    assert board.rect_of(MIDDLE) == start.move(60, -20)
    board.pan(50_000, 50_000)
    assert board.camera.shows((0, 1))


@pytest.mark.parametrize("size", [(960, 540), (1283, 721), (2560, 1080)])
def test_a_click_finds_the_square_that_is_drawn_there(app, board_scene, size):
    driver.resize(app, size)
    app.draw()
    assert all(
        board_scene.board.square_at(board_scene.board.rect_of(square).center) == square for square in ROOM
    )


def test_a_still_board_asks_for_no_frames(board_scene):
    list(animation_samples.play_in_steps(board_scene.board, SAMPLES["shot: bolt"], 2))
    board_scene.pixels()
    assert board_scene.board.frame_rate() == 0


def test_the_camera_may_jump_anywhere_on_a_deck_larger_than_is_kept(app):
    board = BoardView(Layout("Long", (tuple((x, 0) for x in range(200)),)))
    app.home()
    for x in random.Random(1).choices(range(70), k=12):
        board.look_at((x, 0), at_once=True)
        board.draw(app.scene.ui)
        assert board.square_at(app.scene.ui.rect.center) == (x, 0)


@pytest.mark.parametrize("turns", [-3, 2])
def test_a_zoom_shows_at_once_and_sharpens_to_the_true_picture(app, board_scene, turns):
    board = board_scene.board
    app.dispatch(pygame.Event(pygame.MOUSEWHEEL, x=0, y=turns))
    frames = [board_scene.pixels()]
    while board.frame_rate():
        frames.append(board_scene.pixels())
    fresh = BoardView(animation_samples.LAYOUT)
    fresh.reset(animation_samples.opening_state())
    fresh.camera, board_scene.board = board.camera, fresh
    assert 1 < len(frames) < 20
    assert np.abs(frames[0] - frames[-1]).mean() < 12
    assert (frames[-1] == board_scene.pixels()).all()


def test_the_whole_map_stays_in_view_when_something_happens_at_its_edge(board_scene):
    board = board_scene.board
    board.camera.frame(pygame.Rect(0, 0, 400, 300), pygame.Rect(0, 0, 400, 300), 1)
    board.fit()
    board.bring_into_view((-1, 1))
    assert not board.camera.moving
