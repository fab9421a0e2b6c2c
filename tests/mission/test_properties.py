import random

import msgspec
import pytest
from msgspec.structs import replace

from derelict.board.geometry import FACINGS
from derelict.core.game import Refusal, RefusedError, seen_by
from derelict.mission import commands as cmd
from derelict.mission.components import GAME, AnyComponent, Bag, Blip, Brood, CommandRoll
from derelict.mission.events import AnyEvent
from derelict.mission.game import MissionGame
from derelict.mission.routes import routes
from derelict.mission.setup import ENEMY, SQUAD
from tests.mission.positions import random_play

SEEDS = range(25)


def any_command(rng, game):
    model, other = rng.randrange(-1, 22), rng.randrange(0, 9)
    placed = game.state.placed(model)
    x, y = placed.square if placed else (6, 2)
    square = x + rng.randint(-2, 2), y + rng.randint(-1, 1)
    values = {"model": model, "blip": model, "facing": rng.choice(FACINGS), "cp": rng.random() < 0.3}
    values |= {"weapon": rng.choice(list(game.setup.weapons))}
    kind = rng.choice(cmd.AnyCommand.__args__)
    fallback = other if kind is cmd.GiveProbe else square
    return kind(**{field: values.get(field, fallback) for field in kind.__struct_fields__})


@pytest.mark.parametrize("seed", SEEDS)
def test_exactly_the_legal_commands_apply_and_the_rest_change_nothing(seed):
    rng = random.Random(seed)
    for game, legal, _ in random_play(seed):
        before = game.snapshot()
        for command in (any_command(rng, game) for _ in range(12)):
            if command not in legal:
                with pytest.raises(RefusedError):
                    game.apply(command)
                assert game.snapshot() == before
        for command in rng.sample(legal, min(2, len(legal))):
            game.apply(command)
            game.restore(before)


@pytest.mark.parametrize("seed", SEEDS)
def test_one_model_to_a_square_nothing_negative_and_a_stored_game_goes_on_alike(seed):
    for game, _, command in random_play(seed):
        view = game.view(SQUAD)
        standing = [model.square for model in view.models.values() if model.square]
        assert len(standing) == len(set(standing))
        assert not set(standing) & (game.state.closed | set(game.state.fixtures))
        assert view.cp >= 0
        assert len(view.stealers) <= 20
        assert all(n is None or n >= 0 for model in view.models.values() for n in (model.ap, *model.ammo))

        before = game.snapshot()
        stored = msgspec.json.encode(before.entities)
        entities = msgspec.json.decode(stored, type=dict[int, tuple[AnyComponent, ...]])
        copy = MissionGame.resume(game.setup, replace(before, entities=entities))
        events = msgspec.json.decode(msgspec.json.encode(copy.apply(command)), type=list[AnyEvent])
        assert game.apply(command) == events
        assert game.snapshot() == copy.snapshot()
        game.restore(before)


def twin_of(game, seat):
    """The same game but for all that `seat` may not know."""
    twin = MissionGame.resume(game.setup, game.snapshot())
    world = twin.world
    if seat == SQUAD:
        world.put(GAME, Bag(tuple(value % 3 + 1 for value in world.get(GAME, Bag).left)))
        for blip in world.having(Blip):
            world.put(blip, Brood(world.get(blip, Brood).value % 3 + 1))
    else:
        world.put(GAME, CommandRoll(6))
    return twin


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("seat", [SQUAD, ENEMY])
def test_twins_give_equal_views_commands_refusals_and_events(seed, seat):
    rng = random.Random(seed)
    for game, legal, command in random_play(seed):
        twin, before = twin_of(game, seat), game.snapshot()
        assert twin.view(seat) == game.view(seat)
        assert twin.view(None) == game.view(None)
        if game.decision.seat == seat:
            assert twin.legal() == legal == game.view(seat).determinize(seed).legal()
            tried = any_command(rng, game)
            assert twin.check(tried) == game.check(tried)
        events = seen_by(seat, game.apply(command))
        scored = game.setup.layout.objective == "exterminate" and game.view(seat).progress.kills
        if not scored and not any(event.revealing for event in events):
            assert seen_by(seat, twin.apply(command)) == events
            assert twin.decision == game.decision
        game.restore(before)


@pytest.mark.parametrize("seed", range(0, 25, 3))
def test_every_route_is_walked_at_its_stated_cost(seed):
    for game, legal, command in random_play(seed, 80):
        if game.decision.kind != "act" or not isinstance(command, cmd.Step) or command.cp:
            continue
        before, found = game.snapshot(), routes(game, command.model)
        first_steps = {
            step.to for step in legal if isinstance(step, cmd.Step) and step.model == command.model
        }
        assert first_steps <= {square for square, _ in found}
        route, ap, cp = list(found.values())[-1], 0, 0
        for move in route.commands:
            if game.decision is None or game.decision.kind != "act" or command.model not in game.world:
                break
            cost = game.check(move)
            assert not isinstance(cost, Refusal)
            ap, cp = ap + cost.ap, cp + cost.cp
            game.apply(move)
        else:
            assert (ap, cp) == (route.ap, route.cp)
        game.restore(before)
