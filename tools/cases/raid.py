"""Plays a raid case's lines and checks what it expects."""

from collections import Counter
from typing import Any

from derelict.content.raids import find_weapon
from derelict.core.game import Command
from derelict.raid import commands as cmd
from derelict.raid.commands import Aim, Gait
from derelict.raid.components import Fate
from derelict.raid.game import RaidGame
from derelict.raid.tasks import Ask

from .failure import CaseFailedError
from .raid_position import NamedDraws, build
from .script import Script, parse_square

_WORDS = {"end": cmd.EndPhase, "yes": cmd.Accept, "no": cmd.Pass}
_GAITS = {"advance": Gait.ADVANCE, "sneak": Gait.SNEAK, "normal": Gait.NORMAL, "fall_back": Gait.FALL_BACK}


class Play(Script):
    game: RaidGame

    def __init__(self, case: dict[str, Any]) -> None:
        self.game, self.names = build(case)
        self._name_raiders()

    def line(self, line: str) -> None:
        match line.split():
            case ["until", *goal]:
                self._idle_until(" ".join(goal))
            case _:
                super().line(line)

    def finish(self) -> None:
        dice = self.game.dice
        if isinstance(dice, NamedDraws) and dice.draws:
            raise CaseFailedError(f"'{dice.draws[0]}' was never drawn")

    def _idle_until(self, goal: str) -> None:
        """End each turn and phase and say no to each question, until that one is asked."""
        while goal not in (self._asked(), self._asked().split()[-1], f"round {self.game.turn}"):
            if (decision := self.game.decision) is None:
                raise CaseFailedError(f"the raid ended before '{goal}'")
            if decision.subject is None:
                self._apply(cmd.EndPhase())
            else:
                self._apply(cmd.EndTurn(decision.subject) if decision.kind == Ask.TURN else cmd.Pass())

    def _asked(self) -> str:
        if (decision := self.game.decision) is None:
            return "over"
        subject = [name for name, entity in self.names.items() if entity == decision.subject]
        return " ".join([*subject, decision.kind])

    def _name_raiders(self) -> None:
        lives: Counter[str] = Counter()
        for model in self.game.state.characters:
            lives[model.name] += 1
            self.names[model.name + (str(lives[model.name]) if lives[model.name] > 1 else "")] = model.id

    def _apply(self, command: Command) -> None:
        self.game.apply(command)
        self._name_raiders()

    def _facts(self) -> dict[str, Any]:
        view, outcome = self.game.view(None), self.game.outcome
        name_of = {entity: name for name, entity in self.names.items()}
        models = {
            name: view.everyone[one] for name, one in sorted(self.names.items()) if one in view.everyone
        }
        fates = {name: model.gone and model.gone.fate for name, model in models.items()}
        return {
            "dead": [name for name, model in models.items() if model.id in view.bodies],
            "extracted": [name for name in models if fates[name] is Fate.EXTRACTED],
            "lost": [name for name in models if fates[name] is Fate.LOST],
            "awake": [name for name, model in models.items() if model.awake],
            "at": {name: "{},{}".format(*model.square) for name, model in models.items() if model.aboard},
            **{
                key: {name: getattr(model, key) for name, model in models.items()}
                for key in ("wounds", "sound", "archeotech", "kills")
            },
            "doors": {f"{x},{y}": "open" if door.open else "closed" for (x, y), door in view.doors.items()},
            "exits": [hatch.index + 1 for hatch in view.exits if hatch.open],
            "nurgle": len(view.nurgle),
            "order": " ".join(name_of[model] for model, _ in view.cards),
            "ranking": " ".join(one.name for one in view.results if one.fate is Fate.EXTRACTED),
            "asked": self._asked(),
            "round": self.game.turn,
            "ending": outcome and outcome.ending.value,
        }

    def _command(self, words: list[str]) -> Command:
        match words:
            case [word] if word in _WORDS:
                return _WORDS[word]()
            case ["wander", *names]:
                return cmd.Wander(tuple(map(self._entity, names)))
            case ["award", name, amount]:
                return cmd.Award(self._entity(name), int(amount))
            case ["post", profile, square]:
                return cmd.Post(profile, parse_square(square))
            case ["shift", name, square]:
                return cmd.Shift(self._entity(name), parse_square(square))
            case ["dismiss", name]:
                return cmd.Dismiss(self._entity(name))
        return self._action(self._entity(words[0]), words[1:])

    def _action(self, model: int, words: list[str]) -> Command:
        match words:
            case [gait] | [gait, "jump"] if gait in _GAITS:
                return cmd.Declare(model, _GAITS[gait], "jump" in words)
            case ["move", square]:
                return cmd.Move(model, parse_square(square))
            case ["door", square]:
                return cmd.UseDoor(model, parse_square(square))
            case ["guide", target]:
                return cmd.Guide(model, self._entity(target))
            case ["charge", target]:
                return cmd.Charge(model, self._entity(target))
            case ["shoot" | "boost_shot" as verb, *aims]:
                return cmd.Shoot(model, self._aims(model, aims, melee=False), verb == "boost_shot")
            case ["fight" | "boost" as verb, *aims]:
                return cmd.Fight(model, self._aims(model, aims, melee=True), verb == "boost")
            case ["end"]:
                return cmd.EndTurn(model)
        raise CaseFailedError(f"'{' '.join(words)}' is no command")

    def _aims(self, model: int, words: list[str], melee: bool) -> tuple[Aim, ...]:
        """Parse a phrase such as `p with plasma_pistol:standard and q with laspistol`."""
        profile, aims = self.game.state.everyone[model].profile, []
        first = next((weapon.name for weapon in profile.weapons if weapon.melee == melee), "")
        for part in " ".join(words).split(" and "):
            target, _, named = part.partition(" with ")
            target, _, share = target.partition(" x")
            name, _, mode = named.partition(":")
            weapon = find_weapon(profile, name or first, mode, melee)
            aims.append(Aim(profile.weapons.index(weapon), self._entity(target), int(share or 0)))
        return tuple(aims)
