import pytest
from msgspec.structs import replace

from derelict.content.characters import EXAMPLE, characters_folder, load_character
from derelict.content.maps import find_map, load_map
from derelict.core.errors import InputError
from derelict.net.guest import Guest
from derelict.net.lobby import MOST_MEMBERS, Stage
from derelict.net.seating import REMOVED
from derelict.net.table import BARRED_SECONDS, REPLACED
from derelict.net.text import plain_name
from tests.net.tables import Room, at_home, duel, forces


def test_players_pick_seats_and_a_squad_and_the_computer_fills_the_rest():
    room = Room()
    ann, bo = room.join("Ann"), room.join("Bo")
    ann.take_seat("squad")
    bo.take_seat("squad")
    ann.choose_squads(["orks"])
    bo.choose_squads(["orks"])
    room.pump()
    assert (ann.seats, bo.seats) == (("squad",), ())
    assert list(bo.notices) == ["That seat is not free.", "That is not your seat."]
    assert bo.layout == room.table.forces.layout
    room.table.begin()
    room.pump()
    assert room.session.seats == {"squad": "person", "enemy": "easy"}
    assert ann.client.setup.forces[0].species == "orks"
    assert bo.lobby.stage is Stage.PLAYING
    assert bo.client.local == ()
    assert bo.client.view(None).entities == room.session.view(None).entities


def test_one_machine_takes_several_raid_seats_with_its_own_character():
    room = Room(forces("the-kennel", raiders=3))
    ann = room.join("Ann")
    ann.take_seat("raider1")
    ann.take_seat("raider2", "Cy")
    with at_home("Ann"):
        characters_folder().mkdir(parents=True)
        (path := characters_folder() / "mine.toml").write_text(EXAMPLE.read_text())
        ann.choose_character("raider2", own := load_character(path))
    room.join("Bo", "enemy")
    room.table.begin()
    room.pump()
    setup = ann.client.setup
    assert ann.client.local == ("raider1", "raider2")
    assert [entrant.name for entrant in setup.entrants[:2]] == ["Ann", "Cy"]
    assert setup.profiles[setup.entrants[1].profile].weapons == own.weapons
    assert setup.gm
    assert room.session.seats["raider3"] == "easy"


def test_new_terms_or_another_map_free_the_seats_that_are_gone():
    room = Room(forces("the-kennel", raiders=3))
    ann = room.join("Ann")
    ann.take_seat("raider3")
    room.pump()
    room.table.forces.terms = replace(room.table.forces.terms, raiders=2)
    room.pump()
    assert ann.seats == ()
    room.table.forces.set_map(loaded := load_map(find_map("mission-2")))
    room.pump()
    assert ann.layout.title == ann.lobby.title == loaded.layout.title


def test_a_windowless_table_begins_when_its_open_seats_are_taken_and_ready():
    game = forces()
    game.set_computer("enemy", "hard")
    room = Room(game, begins_itself=True)
    assert room.join("Bo", "enemy").ended == "No seat is free on that side."
    ann = room.join("Ann", "any", ready=False)
    assert ann.client is None
    ann.set_ready(True)
    room.pump()
    assert ann.client.seats == {"squad": "person", "enemy": "hard"}


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  A\x1b[2J\nnn\u202e ", "A 2J nn"),
        ("Ann (host)", "Ann host"),
        ("\uff28 OST", "Player"),
        ("* \u3164", "Player"),
        ("Zoë" + "\u0336" * 50, "Zoë\u0336\u0336"),
        ("x" * 999, "x" * 24),
    ],
)
def test_a_name_stays_plain_text(typed, shown):
    assert plain_name(typed) == plain_name(shown) == shown


def test_chat_tells_players_the_host_and_the_game_apart_and_is_rate_limited():
    room = Room()
    room.guests.append(("Hal", hal := Guest(room.table.dial_locally, "f" * 32, "Hal")))
    room.pump()
    twin = room.join("h al")
    hal.say("Ready?")
    for _ in range(8):
        twin.say("yes\n* Hal has left.")
    room.pump()
    said = ["* Hal has joined.", "* h al 2 has joined.", "Hal (host): Ready?"]
    assert list(map(str, hal.chat)) == [*said, *["h al 2: yes * Hal has left."] * 5]
    assert len(twin.notices) == 3
    assert list(room.join("Late").chat)[:-1] == list(hal.chat)[:-1]


def test_pings_on_the_floor_reach_everybody_within_a_rate():
    room, ann, bo = duel()
    square = ann.layout.sections[0][0]
    ann.ping((-5, 10**9))
    for _ in range(9):
        ann.ping(square)
    room.pump()
    assert [(ping.square, ping.name, ping.seat) for ping in bo.pings] == [(square, "Ann", "squad")] * 4


def test_a_second_link_with_the_token_replaces_the_first_at_once():
    room, ann, _ = duel()
    again = room.join("Somebody", "any", folder="Ann")
    assert ann.ended == REPLACED
    assert again.client.local == ("squad",)
    assert again.lobby.seat("squad").name == "Ann"


def test_a_seat_waits_for_its_first_taker():
    room, ann, _ = duel()
    ann.close()
    room.pump()
    assert room.join("Ann", "squad", folder="Cy").ended == "No seat is free on that side."
    assert room.join("Ann", folder="Ann").client.local == ("squad",)


def test_a_freed_seat_goes_to_a_spectator_but_not_to_the_other_side():
    room, ann, bo = duel()
    cy = room.join("Cy")
    room.table.free("squad")
    bo.take_seat("squad")
    cy.take_seat("squad")
    room.pump()
    assert [each.client.local for each in (ann, bo, cy)] == [(), ("enemy",), ("squad",)]


def test_a_freed_player_cannot_take_the_seat_straight_back():
    room, ann, _ = duel()
    room.table.free("squad")
    ann.take_seat("squad")
    room.pump()
    assert list(ann.notices) == ["The host freed that seat for others."]
    again = room.join("Ann", "squad")
    assert again.seats == ()
    room.pump(1, dt=BARRED_SECONDS)
    again.take_seat("squad")
    room.pump()
    assert again.client.local == ("squad",)


def test_a_removed_player_cannot_come_back():
    room, ann, bo = duel()
    room.table.remove(ann.member)
    room.pump()
    assert ann.ended == room.join("New name", "squad", folder="Ann").ended == REMOVED
    assert bo.lobby.seat("squad").open


def test_leaving_the_lobby_frees_the_seat_and_closing_it_sends_guests_home():
    room = Room()
    ann, bo = room.join("Ann", "squad"), room.join("Bo")
    ann.close()
    room.pump()
    assert bo.lobby.seat("squad").open
    with pytest.raises(InputError):
        room.table.lend("squad")
    room.table.close()
    bo.update(0)
    assert bo.ended == "The host has closed the table."


def test_a_full_table_says_so():
    room = Room()
    for number in range(MOST_MEMBERS):
        room.table.seating.admit(str(number), "Ann")
    assert "full" in room.join("Late").ended
