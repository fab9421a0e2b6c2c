"""A small campaign whose missions end as their names say, whatever the players do."""

from derelict.campaign import results, route
from derelict.content.campaigns.library import load_campaign
from derelict.content.folders import ASSETS
from derelict.content.tiled.writer import tmx
from derelict.core.game import Refusal
from derelict.mission.commands import EndPhase, Pass
from derelict.mission.game import MissionGame
from derelict.session.ai_worker import AiWorker
from derelict.session.host import Host
from derelict.session.runs import StoredRun
from tools.plan import map_spec

LEGEND = {
    "S": ("region", {"name": "start"}),
    "F": ("region", {"name": "far"}),
    "G": ("objective", {"name": "loiter", "kind": "survive", "turns": 1, "optional": True}),
}
WIN = ("trigger", {"turn": 3, "end": "win"})
LOSE = ("trigger", {"turn": 3, "end": "lose"})
FIRE = ("trigger", {"turn": 2, "burn": "start"})
RESCUE = ("trigger", {"turn": 1, "spawn": "soldier named Kael, cannon_marine", "at": "far", "set": "found"})
MAPS = {
    "win": ([WIN], {}),
    "lose": ([LOSE], {}),
    "fire": ([FIRE, WIN], {}),
    "rescue": ([RESCUE, WIN], {}),
    "narrow": ([WIN], {"banned_models": "flamer_marine, fire_dragon, ork_nob", "max_models": 5}),
    "eldar": ([WIN], {"allowed_squads": "eldar"}),
    "strangers": ([FIRE, WIN], {"fixed_squad": "2 space_marine"}),
}
SHOP = (
    "flamer_marine = 3\ncannon_marine = 3\nsergeant = 2\nfire_dragon = 3\nhowling_banshee = 2\nork_nob = 3\n"
)


def write_campaign(folder, *steps, head="salvage = 4", tables=None):
    """Each step names its maps, such as "win lose". A mission's id is its map and its step's number."""
    (folder / "maps").mkdir(parents=True)
    text = f'title = "Trial"\n{head}\n'
    for number, step in enumerate(steps, 1):
        text += f"[[steps]]\nact = 'One'\nmissions = {[f'{name}{number}' for name in step.split()]}\n"
    for number, step in enumerate(steps, 1):
        for name in step.split():
            triggers, properties = MAPS[name]
            spec = map_spec(
                "aaaaaabbbbbbbbccc",
                "S>>>>>.G.F..+..TE",
                LEGEND,
                triggers,
                title=name.title(),
                objective="burn",
                blips_start=0,
                blips_per_turn=0,
                **properties,
            )
            tileset = (ASSETS / "tiled" / "derelict.tsx").as_posix()
            (folder / "maps" / f"{name}.tmx").write_text(tmx(spec, tileset), encoding="utf-8")
            text += f"[missions.{name}{number}]\nmap = 'maps/{name}.tmx'\nsalvage = 2\nbonus = 1\n"
            text += f"won = 'wins + 1'\nlost = 'alarm'\n{(tables or {}).get(f'{name}{number}', '')}\n"
    text += "[[endings]]\nif = 'not alarm'\nwon = true\ntitle = 'Clean'\n[[endings]]\ntitle = 'Bloody'\n"
    (folder / "campaign.toml").write_text(f"{text}[shop]\n{SHOP}stimulant = 1\nmine = 1\n", encoding="utf-8")
    return load_campaign(folder)


def new_run(folder, *steps, species="marines", seed=1, ironman=False, **options):
    return route.new_run(write_campaign(folder, *steps, **options), species, "easy", seed, ironman)


def idle_command(game):
    allowed = (it for it in (EndPhase(), Pass()) if not isinstance(game.check(it), Refusal))
    return next(allowed, None) or game.legal()[0]


def play(run, mission="", choose=idle_command):
    """Play the next mission to its debrief."""
    if not run.launched:
        run = route.close_debrief(run)
        run = route.launch(route.choose(run, mission or route.choices(run)[0].id))
    game, events = MissionGame.start(route.setup_of(run), route.mission_seed(run)), []
    while game.decision:
        events += game.apply(choose(game))
    return results.after_mission(run, game.view(None), events)


def models(soldiers):
    return sorted(soldier.model for soldier in soldiers)


def under_way(stored):
    """Host the run's mission, after choosing the first on offer if there is none."""
    if not stored.run.launched:
        run = route.close_debrief(stored.run)
        stored.update(route.choose(run, route.choices(run)[0].id))
    return Host(stored.session(), AiWorker(False))


def host_plays(host, turn=None, after_command=None):
    """Idle up to a turn, or to the end, with a frame after each command."""
    session = host.session
    while session.decision and session.turn != turn:
        host._apply(idle_command(session))
        if after_command:
            after_command(session)
        host.update(0)
    return host


def play_to_the_end(path):
    """Do as a player does who comes back to a run's file."""
    while not (stored := StoredRun.open(path)).run.ending:
        host_plays(under_way(stored)).close()
    return stored.run
