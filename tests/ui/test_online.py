import socket
import time

import pygame
import pytest

from derelict.content.characters import EXAMPLE, characters_folder, load_character
from derelict.content.folders import SHIPPED_MAPS
from derelict.content.maps import load_map
from derelict.net import online
from derelict.net.addresses import LOOPBACK
from derelict.net.forces import Forces
from derelict.net.guest import Guest
from derelict.net.invitation import Invitation
from derelict.net.lobby import Terms
from derelict.net.memory_link import MemoryLink
from derelict.net.tickets import new_token
from derelict.session.ai_worker import AiWorker
from derelict.session.settings import settings_path
from derelict.ui.menus.title import TitleScene
from derelict.ui.online.chat import ChatBox
from derelict.ui.online.invitations import reach
from derelict.ui.online.lobby import OnlineLobby
from derelict.ui.online.play import OnlineScene
from derelict.ui.online.terms import terms_in_words
from derelict.ui.play.replay import ReplayScene
from derelict.ui.play.result import ResultScene
from tools import driver, screens


class Room:
    """The window under test, and the tables and guests of the other machines."""

    def __init__(self, app):
        self.app, self.others = app, []

    def until(self, holds):
        deadline = time.monotonic() + 60
        while not holds():
            assert time.monotonic() < deadline, (self.app.scene, driver.labels(self.app))
            for other in self.others:
                other.update(0.05)
            self.app.step(0.05)
            time.sleep(0.001)

    def showing(self, kind):
        self.until(lambda: isinstance(self.app.scene, kind))
        return self.app.scene

    def click(self, *labels):
        for label in labels:
            self.until(lambda label=label: label in driver.labels(self.app))
            self.until(lambda label=label: not driver.locate(self.app, label).refusal)
            driver.click(self.app, label)

    def host(self):
        self.click("Play with friends", "Reach: This machine only", "Host game", "Open lobby")
        return self.showing(OnlineLobby).visit.table

    def friend_of(self, table, side="any", token=None):
        def dial():
            table.attach((link := MemoryLink()).other)
            return link

        self.others.append(guest := Guest(dial, token or new_token(), "Ben", side))
        self.until(lambda: guest.lobby)
        return guest

    def join(self, name="mission-1", level="easy"):
        forces = Forces(load_map(SHIPPED_MAPS / f"{name}.tmx"), Terms(level), seed=3)
        self.others.append(table := online.HostedTable(forces, AiWorker(background=False), LOOPBACK))
        self.click("Play with friends", "Invitation")
        driver.type_text(self.app, f"Come and play: {table.invitation}")
        self.click("Join game")
        self.showing(OnlineLobby)
        return table

    def play_as_guest(self):
        table = self.join()
        self.click("Take seat")
        self.until(lambda: table.lobby.seat("squad").holder)
        table.begin()
        scene = self.showing(OnlineScene)
        self.until(lambda: scene.at_rest)
        return table, scene


@pytest.fixture
def room(app):
    with screens.headless():
        app.change_settings(player_name="Ana", ai_level="easy")
        app.home()
        yield (room := Room(app))
        app.home()
        for other in room.others:
            other.close()


def test_a_lobby_shows_a_level_that_only_the_command_line_offers(room):
    room.join(level="random")
    room.click("Take seat")
    assert terms_in_words(room.app.scene.visit.lobby) == "Open seats go to Random AI"


def test_a_host_copies_the_invitation_and_leaving_closes_the_port(room, monkeypatch):
    copied = []
    monkeypatch.setattr(pygame.scrap, "put_text", copied.append)
    table = room.host()
    room.click("Copy")
    assert Invitation.parse(copied[0]) == table.invitation
    friend = room.friend_of(table)
    driver.press(room.app, "escape")
    room.click("Close it")
    room.until(lambda: friend.ended)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((LOOPBACK, table.listener.port)).close()


def test_this_machine_only_asks_for_loopback(room, monkeypatch):
    binds, listen = [], online.Listener
    monkeypatch.setattr(online, "Listener", lambda bind, *rest: binds.append(bind) or listen(bind, *rest))
    room.host()
    assert binds == [LOOPBACK]
    monkeypatch.setattr(online, "Listener", listen)


@pytest.mark.parametrize(
    ("address", "words"),
    [("::1", "this machine"), ("192.168.1.4", "this network"), ("a.example", "internet")],
)
def test_the_lobby_says_who_can_reach_an_address(address, words):
    assert words in reach(address, 4000).partition(". ")[0]


def test_the_host_sets_terms_frees_a_seat_and_removes_a_player(room):
    table = room.host()
    friend = room.friend_of(table)
    room.click("Terms", "Computer: Hard", "Squad clock", "Done")
    room.until(lambda: friend.lobby.terms == Terms("hard", clock=True))
    room.click("Manage", "Free the seat")
    room.until(lambda: not friend.seats)
    room.click("Remove", "Remove")
    room.until(lambda: friend.ended)
    assert "removed" in friend.ended


def test_enter_in_the_lobbys_chat_sends_the_line_and_does_not_begin(room):
    table = room.host()
    friend = room.friend_of(table)
    room.click("Message")
    driver.type_text(room.app, "<b>{0}%s")
    driver.press(room.app, "return")
    room.until(lambda: friend.chat[-1].text == "<b>{0}%s")
    assert table.host is None


def test_a_cut_invitation_is_refused_in_plain_words(room):
    room.click("Play with friends", "Invitation")
    driver.type_text(room.app, "derelict://127.0.0.1:4000/abc")
    assert "cut short" in driver.locate(room.app, "Join game").refusal


def test_the_last_invitation_is_offered_again_and_a_failure_is_explained(room):
    table = room.join()
    room.app.home()
    room.click("Play with friends")
    assert room.app.scene.line == str(table.invitation)
    room.app.store_settings()
    assert "derelict://" not in settings_path().read_text()
    table.remove(table.seating.admit(online.token_for(table.invitation.fingerprint.hex()), "Ana").id)
    room.click("Join game")
    room.until(lambda: room.app.scene.title == "Could not join")
    assert "removed" in room.app.scene.text


def test_a_guest_brings_a_squad(room):
    table = room.join()
    room.click("Take seat", "Squad", "Eldar", "Done")
    room.until(lambda: table.forces.squads[0].species == "eldar")


def test_two_people_share_a_machine_and_one_brings_a_character(room):
    characters_folder().mkdir(parents=True)
    (characters_folder() / "own.toml").write_bytes(EXAMPLE.read_bytes())
    name, table = load_character(EXAMPLE).name, room.join(screens.SMALL_RAID)
    room.click("Take seat", "Character", name, "Choose", "Take seat")
    driver.type_text(room.app, "Cat")
    room.click("OK")
    room.until(lambda: table.seating.seat_names() == {"raider1": "Ana", "raider2": "Cat"})
    assert table.forces.character("raider1").id.startswith("own")


def test_typing_in_the_chat_gives_no_orders_and_a_ping_moves_nothing(room):
    table, scene = room.play_as_guest()
    moves = table.host.session.moves
    driver.press(room.app, "shift+t")
    assert isinstance(room.app.scene, ChatBox)
    for key in ("u", "backspace", "space", "h"):
        driver.press(room.app, key)
    driver.type_text(room.app, "hello")
    driver.press(room.app, "return")
    driver.press(room.app, "return", hasty=True)
    room.until(lambda: scene.guest.chat[-1].text == "hello")
    square = scene.client.layout.deployments[0].squares[0][0]
    room.click("Ping")
    driver.click_at(room.app, scene.ui.at(scene.board.rect_of(square).center))
    room.until(lambda: scene.pings)
    assert (scene.pings["Ana"][0].square, table.host.session.moves) == (square, moves)


def test_a_preview_asks_nothing_and_a_click_waits_for_a_slow_answer(room):
    table, scene = room.play_as_guest()
    sent, send = [], scene.guest.send
    scene.guest.send = lambda request: (sent.append(request), send(request))
    squares = [square for square, _ in scene.client.layout.deployments[0].squares[:2]]
    first, second = (scene.ui.at(scene.board.rect_of(square).center) for square in squares)
    driver.move(room.app, first)
    room.app.draw()
    assert not sent
    for pixel in first, second:
        driver.click_at(room.app, pixel)
        room.app.step(0.2)
    assert (scene.client.pending, table.host.session.moves) == (True, 0)
    room.until(lambda: table.host.session.moves == 2)
    assert {model.square for model in table.host.session.view(None).troopers} >= set(squares)


def test_a_map_dropped_on_a_lobby_asks_before_it_closes_the_table(room):
    room.host()
    room.app.dispatch(pygame.Event(pygame.DROPFILE, file=str(SHIPPED_MAPS / "mission-2.tmx")))
    room.click("Cancel")
    assert isinstance(room.app.scene, OnlineLobby)


def test_a_cut_link_is_announced_and_then_what_was_missed(room):
    table, scene = room.play_as_guest()
    room.others.remove(table)
    table._visitors[0].link.close("Cut.")
    room.until(lambda: scene.idle_words() == "Reconnecting…")
    session = table.host.session
    while session.turn < 2:
        session.apply(AiWorker(background=False).poll(session, "easy"))
    room.others.append(table)
    room.until(lambda: scene.client.moves >= session.moves)
    assert scene.flow.missed
    assert "Recap" in driver.labels(room.app)


def test_a_raider_who_left_joins_again_and_sees_what_happened_since(room):
    table = room.join(screens.SMALL_RAID)
    room.click("Take seat")
    room.until(lambda: table.lobby.seat("raider1").holder)
    table.begin()
    room.showing(OnlineScene)
    room.app.home()
    session, worker = table.host.session, AiWorker(background=False)
    while session.turn < 2 or session.decision.seat != "raider1":
        session.apply(worker.poll(session, "easy"))
    room.click("Play with friends", "Join game")
    scene = room.showing(OnlineScene)
    assert scene.client.local == ("raider1",)
    assert scene.flow.missed


def test_the_game_goes_on_behind_the_menu_and_the_host_lends_an_empty_seat(room):
    table = room.host()
    friend = room.friend_of(table)
    room.click("Begin")
    scene = room.showing(OnlineScene)
    room.until(lambda: scene.at_rest)
    driver.press(room.app, "u")
    room.until(lambda: scene.idle_words() == "Ben's move")
    room.until(lambda: scene.headline().status == "Waiting for Ben")
    driver.press(room.app, "escape")
    assert not {"Load", "Restart", "Save"} & set(driver.labels(room.app))
    friend.close()
    room.until(lambda: scene.idle_words() == "Ben is away")
    room.click("Resume", "Lend the seat")
    room.until(lambda: scene.client.turn == 1)


def test_continue_hosts_the_game_again_under_the_same_invitation(room):
    table, token = room.host(), new_token()
    friend = room.friend_of(table, token=token)
    room.click("Begin", "Menu", "Main menu", "Leave")
    room.others.remove(friend)
    room.showing(TitleScene)
    room.click("Continue", "Host again")
    scene = room.showing(OnlineScene)
    assert (scene.visit.table.invitation, scene.client.local) == (table.invitation, ("squad",))
    assert room.friend_of(scene.visit.table, None, token).seats == ("enemy",)


def test_a_freed_player_watches_to_the_end_and_gets_the_replay(room):
    table, _ = room.play_as_guest()
    table.free("squad")
    room.until(lambda: room.app.scenes[1].client.local == ())
    room.click("Back")
    scene = room.showing(OnlineScene)
    assert scene.client.viewer is None
    assert "Hint" not in driver.labels(room.app)
    table.lend("squad")
    room.until(lambda: scene.flow.skip() or isinstance(room.app.scene, ResultScene))
    room.click("Replay")
    room.showing(ReplayScene)
