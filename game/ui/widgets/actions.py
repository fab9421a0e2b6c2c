"""Lists everything that a key can be bound to.

A chord is pygame's KSCAN_ name of a key in lower case, after any of "ctrl+", "alt+" and "shift+". Action
names are stored in players' settings, so they never change.
"""

from typing import NamedTuple


class Action(NamedTuple):
    label: str
    chords: tuple[str, ...]


# Models past the tenth are picked with Shift, in missions only.
MODEL_KEYS = 20

# These groups are never on screen together, so they may share keys.
EXCLUSIVE_GROUPS = frozenset({"Missions", "Raids", "Replays"})

GROUPS: dict[str, dict[str, Action]] = {
    "General": {
        "full_screen": Action("Full screen", ("f11", "alt+return", "alt+kp_enter")),
    },
    "Board": {
        "confirm": Action("Click at the cursor, or answer", ("return", "kp_enter")),
        "end_turn": Action("End the turn, or pass", ("backspace",)),
        "next_model": Action("Next model", ("tab",)),
        "previous_model": Action("Previous model", ("shift+tab",)),
        **{f"model_{n}": Action(f"Model {n}", (str(n % 10),)) for n in range(1, 11)},
        "undo": Action("Undo", ("ctrl+z",)),
        "redo": Action("Redo", ("ctrl+y", "ctrl+shift+z")),
        "skip": Action("Skip the animation", ("space",)),
        "hint": Action("Hint", ("h",)),
        "peek": Action("Hold to see your secrets", ("p",)),
        "log": Action("What has happened", ("l",)),
        "quick_save": Action("Save", ("f5", "ctrl+s")),
        "cursor_up": Action("Cursor up", ("up",)),
        "cursor_down": Action("Cursor down", ("down",)),
        "cursor_left": Action("Cursor left", ("left",)),
        "cursor_right": Action("Cursor right", ("right",)),
        "pan_up": Action("Pan up", ("w",)),
        "pan_down": Action("Pan down", ("s",)),
        "pan_left": Action("Pan left", ("a",)),
        "pan_right": Action("Pan right", ("d",)),
        "zoom_in": Action("Zoom in", ("equals", "kp_plus")),
        "zoom_out": Action("Zoom out", ("minus", "kp_minus")),
        "centre": Action("Centre on the model", ("c",)),
        "whole_map": Action("Show the whole map", ("home",)),
    },
    "Missions": {
        "fire": Action("Fire", ("f",)),
        "fire_second": Action("Fire the second weapon", ("g",)),
        "overwatch": Action("Overwatch, or clear a jam", ("o",)),
        "assault": Action("Assault", ("m",)),
        "door": Action("Door", ("e",)),
        "bust": Action("Bust a door", ("b",)),
        "special": Action("Jump, or blow up", ("x",)),
        "objective": Action("Charge, or probe", ("t",)),
        "leave": Action("Leave by an exit", ("n",)),
        "reveal": Action("Reveal a blip", ("v",)),
        "face_north": Action("Go to the cursor, facing up", ("shift+up",)),
        "face_south": Action("Go to the cursor, facing down", ("shift+down",)),
        "face_west": Action("Go to the cursor, facing left", ("shift+left",)),
        "face_east": Action("Go to the cursor, facing right", ("shift+right",)),
        "break_in": Action("Break into the stealers' phase", ("i",)),
        "delegate": Action("Auto-deploy, or pass this turn", ("u",)),
        "keep_ap": Action("Keep AP for overwatch", ("r",)),
        "pay_cp": Action("Pay wholly in CP", ("k",)),
        "show_sight": Action("Show the squad's sight", ("f1",)),
        "show_cover": Action("Show overwatch cover", ("f2",)),
        "show_threat": Action("Show the enemy's reach", ("f3",)),
        "next_attack": Action("Next way to attack", ("z",)),
        "overwatch_all": Action("Everyone left on overwatch", ("shift+o",)),
        "hold": Action("Hold until an enemy is in sight", ("q",)),
        # These come last, so that a player who has bound such a chord to something else keeps it.
        "keep_shooting": Action("Interrupt: shoot it dead", ("shift+f",)),
        "let_finish": Action("Interrupt: let it finish", ("shift+u",)),
        **{f"model_{n}": Action(f"Model {n}", (f"shift+{n % 10}",)) for n in range(11, MODEL_KEYS + 1)},
        "group_squad": Action("Select the squad, or the pack", ("y",)),
        "group_all": Action("Select everyone", ("ctrl+a",)),
        "group_file": Action("Walk in file", ("shift+y",)),
        "console": Action("Use a console", ("shift+e",)),
        "group_walk_on": Action("Go on with unfinished walks", ("j",)),
        **{f"group_{n}": Action(f"Add or drop model {n}", (f"ctrl+{n % 10}",)) for n in range(1, 11)},
        "trait_1": Action("First trait", ("comma",)),
        "trait_2": Action("Second trait", ("period",)),
        "trait_3": Action("Third trait", ("slash",)),
        "gear_1": Action("First piece of gear", ("leftbracket",)),
        "gear_2": Action("Second piece of gear", ("rightbracket",)),
    },
    "Raids": {
        "raid_sneak": Action("Sneak, and end the turn", ("q",)),
        "raid_advance": Action("Advance", ("r",)),
        "raid_shoot": Action("Shoot, or the next target", ("f",)),
        "raid_melee": Action("Charge, or fight", ("m",)),
        "raid_trait": Action("Jump pack, or guide", ("x",)),
        "raid_door": Action("Door", ("e",)),
        "raid_console": Action("Use a console", ("shift+e",)),
        "raid_decline": Action("Answer no", ("n",)),
        "raid_card": Action("Character card", ("i",)),
        "raid_asking": Action("Ask before every search and save", ("k",)),
        "raid_wander": Action("GM: let the idle wander", ("v",)),
        "raid_award": Action("GM: award archeotech", ("b",)),
        "raid_remove": Action("GM: remove a model", ("delete",)),
        "raid_delegate": Action("GM: leave the phase to the computer", ("u",)),
        "raid_sight": Action("Show sight", ("f1",)),
        "raid_sound": Action("Show every raider's sound", ("f2",)),
        "raid_threat": Action("Show the enemy's reach", ("f3",)),
        "raid_exits": Action("Show the way out", ("f4",)),
        "raid_rot": Action("GM: choose how many exits rot", ("t",)),
        "raid_give": Action("GM: give a model to another GM", ("j",)),
        "raid_group": Action("GM: move a group", ("y",)),
        "raid_group_all": Action("GM: pick all that are awake", ("ctrl+a",)),
    },
    "Online": {
        "chat": Action("Chat", ("shift+t",)),
        "ping": Action("Ping the square under the pointer", ("shift+p",)),
        "players": Action("Players", ("f6",)),
    },
    "Replays": {
        "replay_back": Action("Step back", ("comma",)),
        "replay_on": Action("Step on", ("period",)),
        "replay_turn_back": Action("Previous turn", ("pageup",)),
        "replay_turn_on": Action("Next turn", ("pagedown",)),
        "replay_slower": Action("Slower", ("leftbracket",)),
        "replay_faster": Action("Faster", ("rightbracket",)),
        "replay_side": Action("See as another side", ("v",)),
    },
}
