"""Games, runs and a filled user folder, for the tools that show the screens."""

import datetime
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from derelict.ai import campaign as computer
from derelict.campaign import names, results, route
from derelict.campaign.state import Death, Run
from derelict.content.armies import armies_folder
from derelict.content.campaigns.library import load_campaign
from derelict.content.characters import EXAMPLE, characters_folder
from derelict.content.folders import SHIPPED_MAPS, user_folder
from derelict.content.maps import LoadedMap, load_map, maps_folder
from derelict.content.raids import raid_setup, random_rivals
from derelict.content.squads import mission_setup, parse_squad
from derelict.content.starter_map import write_starter
from derelict.mission.events import Cause
from derelict.mission.game import MissionGame
from derelict.session import leaderboard, saves
from derelict.session.ai_worker import AiWorker
from derelict.session.session import PERSON, Session

SMALL_RAID, LARGE_RAID = "bilge-deck", "baccillum-dulcis"
NAMES = ("Zoë d'Arc", "Ελένη", "Жанна", "<b>{0}%s", "Wolfgang Amadeus Wolkenstein")
TESTS = Path(__file__).resolve().parent.parent / "tests"
ROSTER = TESTS / "content" / "night-shift.json"


def populate_user_folder() -> None:
    """Fill the user folder with sound and faulty files of every kind."""
    starter = write_starter(maps_folder() / "sound")
    write_file(
        starter.with_name("faulty.tmx"),
        starter.read_bytes().replace(b'"entry"', b'"entyr"').replace(b"Sound", b"Faulty"),
    )
    write_file(maps_folder() / "empty.tmx", b"")
    write_file(characters_folder() / "example.toml", EXAMPLE.read_bytes())
    write_file(characters_folder() / "faulty.toml", b'name = "Half a card"\n')
    write_file(armies_folder() / "army.toml", (TESTS / "samples" / "army-1.toml").read_bytes())
    write_file(user_folder() / ROSTER.name, ROSTER.read_bytes())
    saves.save(mission(2, "eldar", moves=40), name=NAMES[1])
    saves.autosave(raid(SMALL_RAID, moves=10))
    saves.finish(mission(1, "marines", moves=10_000))
    write_file(saves.saves_folder() / f"cut-short{saves.SUFFIX}", b'{"derelict": "save", "form')
    for number, name in enumerate(NAMES * 4):
        ship, date = (
            shipped_map((SMALL_RAID, LARGE_RAID)[number % 2]).layout.title,
            datetime.date(2026, 3, 1 + number),
        )
        character, level = random_rivals(1, number)[0][1].name, "normal" * (number % 3 == 0)
        entry = leaderboard.Entry(name, character, ship, number // 2, number % 7, date, level)
        leaderboard.enter(str(number), [("raider1", entry)])


def write_file(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


@cache
def shipped_map(name: str) -> LoadedMap:
    return load_map(SHIPPED_MAPS / f"{name}.tmx")


def _played(session: Session, moves: int) -> Session:
    """Play that many commands, and then on to a person's decision."""
    ai_worker = AiWorker(background=False)
    while (session.moves < moves or session.computer_to_move) and (
        command := ai_worker.poll(session, "easy")
    ):
        session.apply(command)
    return session


def mission(number: int, squad: str, people: str = "squad", moves: int = 0, seed: int = 1) -> Session:
    loaded = shipped_map(f"mission-{number}")
    seats = {seat: PERSON if seat in people else "easy" for seat in ("squad", "enemy")}
    setup = mission_setup(loaded.layout, [parse_squad(squad)])
    return _played(Session.start(setup, seats, seed, loaded, clock=number == 2), moves)


def raid(ship: str, people: str = "raider1", moves: int = 0, seed: int = 1) -> Session:
    loaded = shipped_map(ship)
    party = [(name, profile) for name, (_, profile) in zip(NAMES, random_rivals(3, seed), strict=False)]
    seats = {
        seat: PERSON if seat in people else "easy" for seat in ("raider1", "raider2", "raider3", "enemy")
    }
    setup = raid_setup(loaded.layout, party, gm="enemy" in people)
    return _played(Session.start(setup, seats, seed, loaded), moves)


@cache
def new_run(campaign: str) -> Run:
    return route.new_run(load_campaign(campaign), "", "easy", 2)


@cache
def fought_run() -> tuple[Run, Run]:
    """Return a new run, and the same run after the computer has played its first mission."""
    new = new_run("late-harvest")
    for soldier, name in zip(new.soldiers[1:], NAMES[:4], strict=False):
        new = names.rename(new, soldier.id, name)
    run = computer.prepare(new)
    game = MissionGame.start(route.setup_of(run), route.mission_seed(run))
    session, ai_worker = (
        Session.from_game(game, {"squad": "hard", "enemy": "easy"}),
        AiWorker(background=False),
    )
    while command := ai_worker.poll(session):
        session.apply(command)
    return new, results.after_mission(run, session.view(None), session.all_events())


def lived_in(run: Run) -> Run:
    """Give a run a death, gear and salvage, whatever its first mission brought."""
    run = route.close_debrief(run)
    dead = replace(run.soldiers[0], id=99, death=Death("The Breach", 4, Cause.ASSAULT, "Stealer"), offered=())
    return replace(run, fallen=(*run.fallen, dead), salvage=4, stores=("grenade", "mine"))
