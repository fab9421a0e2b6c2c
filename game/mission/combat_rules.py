"""The systems, the AI and the screen all call these pure rules of sight and fire."""

from collections.abc import Set

from ..board.board import Board
from ..board.geometry import Facing, Square, distance, in_fire_arc, reading_order
from ..board.search import breadth_first
from .setup import Costs, Profile, Rules, Special, Weapon, WeaponKind


def is_short(profile: Profile) -> bool:
    return Special.STUNTY in profile.specials


def sight_blockers(
    closed: Set[Square], flames: Set[Square], models: Set[Square], short: Set[Square], short_viewer: bool
) -> set[Square]:
    """Return the squares that block a viewer's sight. A short model blocks it only for another short one."""
    return {*closed, *flames, *(models - short if short and not short_viewer else models)}


def in_range(weapon: Weapon, origin: Square, target: Square) -> bool:
    return weapon.range is None or distance(origin, target) <= weapon.range


def in_overwatch_range(rules: Rules, origin: Square, target: Square) -> bool:
    return distance(origin, target) <= rules.overwatch_range


def in_throw_range(rules: Rules, origin: Square, target: Square) -> bool:
    return distance(origin, target) <= rules.charge_range


def allows_overwatch(profile: Profile, weapon: Weapon) -> bool:
    return weapon.kind is WeaponKind.GUN or (
        weapon.kind is WeaponKind.FRAG and Special.RANGEFINDER in profile.specials
    )


def holds_fire(board: Board, closed: Set[Square], weapon: Weapon, target: Square, squad: Set[Square]) -> bool:
    """Return whether overwatch lets a stealer there pass, because the burst would catch a squad model."""
    return weapon.kind is WeaponKind.FRAG and not squad.isdisjoint(blast_squares(board, closed, target))


def fire_cost(costs: Costs, weapon: Weapon) -> int:
    return costs.fire_heavy if weapon.heavy else costs.fire_light


def kill_score(weapon: Weapon, misses: int = 0) -> int:
    """Return the score that a shot needs after that many paid misses in a row, which is sustained fire."""
    return max(weapon.kill - misses, min(weapon.kill, weapon.max_sustain or 6))


def ally_kill_score(weapon: Weapon) -> int:
    """Return the score on which a template kills a squad model."""
    return weapon.kill_allies or weapon.kill


def direct_hit_rolls(profile: Profile) -> int:
    """Return how often a frag weapon may roll against the stealer that it targets."""
    return 2 if Special.RANGEFINDER in profile.specials else 1


def blast_squares(board: Board, closed: Set[Square], centre: Square) -> tuple[Square, ...]:
    """Return the squares that a blast covers, in reading order. It stops at closed doors."""
    inside = frozenset(board.sections[board.section_of[centre]]) - closed
    covered = breadth_first([centre], lambda square: inside.intersection(board.edges(square)))
    return tuple(sorted(covered, key=reading_order))


def front_save(profile: Profile, square: Square, facing: Facing | None, firer: Square) -> int | None:
    """Return the score on which a stealer stops a gun's hit from `firer`, or None if it has no save."""
    return (
        profile.front_save if profile.front_save and facing and in_fire_arc(square, facing, firer) else None
    )


def explosion_squares(board: Board, closed: Set[Square], centre: Square) -> tuple[Square, ...]:
    """Return the squares that a grenade or a mine covers."""
    return centre, *burst_squares(board, closed, centre)


def burst_squares(board: Board, closed: Set[Square], centre: Square) -> tuple[Square, ...]:
    """Return the squares next to a bursting stealer, in reading order."""
    return tuple(sorted(board.neighbours(centre, closed), key=reading_order))
