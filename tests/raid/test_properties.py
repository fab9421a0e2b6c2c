import random

import msgspec
import pytest
from msgspec.structs import replace

from derelict.core.game import Refusal, RefusedError
from derelict.raid import commands as cmd
from derelict.raid.components import AnyComponent
from derelict.raid.events import AnyEvent, Awarded, GearTaken, Moved, Pace, Searched
from derelict.raid.game import RaidGame
from derelict.session import saves
from derelict.session.session import PERSON, Session
from tests.raid.random_games import random_play, small_raid

SEEDS = range(17)


def any_command(rng, game):
    def entity():
        return rng.choice([-1, 0, 1, 999, *game.state.everyone, *game.state.models])

    model = game.decision.subject if game.decision.subject and rng.random() < 0.8 else entity()
    square = rng.randint(-1, 13), rng.randint(-1, 10)
    aims = tuple(cmd.Aim(rng.randint(-1, 4), entity()) for _ in range(rng.choice((0, 1, 1, 1, 2))))
    values = {"model": model, "raider": entity(), "target": entity(), "to": square, "square": square}
    values |= {"aims": aims, "gait": rng.choice(list(cmd.Gait)), "amount": rng.randint(-1, 7)}
    values |= {"jump": rng.random() < 0.2, "boost": rng.random() < 0.2}
    values |= {"models": (entity(),) * rng.randint(0, 2), "profile": rng.choice(["cultist", "kahl", ""])}
    values |= {"exits": rng.randint(-1, 7), "gm": rng.randint(-1, 2)}
    kind = rng.choice(cmd.AnyCommand.__args__)
    return kind(**{field: values[field] for field in kind.__struct_fields__})


def as_listed(command):
    """The order of a model's weapons is its own to choose, and is listed only one way."""
    return (
        replace(command, aims=tuple(sorted(command.aims, key=repr))) if hasattr(command, "aims") else command
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_exactly_the_legal_commands_apply_and_the_rest_change_nothing(seed):
    rng = random.Random(seed)
    for game, legal, _ in random_play(seed):
        before, listed = game.snapshot(), set(map(as_listed, legal))
        assert not any(isinstance(game.check(command), Refusal) for command in legal)
        for command in (any_command(rng, game) for _ in range(15)):
            if as_listed(command) not in listed:
                with pytest.raises(RefusedError):
                    game.apply(command)
                assert game.snapshot() == before
        game.apply(rng.choice(legal))
        game.restore(before)


@pytest.mark.parametrize("seed", SEEDS)
def test_one_model_to_a_square_nothing_negative_and_a_stored_game_goes_on_alike(seed):
    for game, _, command in random_play(seed):
        view, before = game.view(None), game.snapshot()
        standing = [model.square for model in view.models.values()]
        assert len(standing) == len(set(standing))
        assert set(standing) <= view.board.floor - view.terrain
        assert all(1 <= model.wounds <= model.profile.wounds for model in view.models.values())
        assert all(1 <= model.sound <= 6 and model.archeotech >= 0 for model in view.characters)
        assert view.active_turn is None or 0 <= view.active_turn.spent <= view.active_turn.allowance
        assert len({raider.seat for raider in view.raiders}) == len(view.raiders)

        stored = msgspec.json.encode(before.entities)
        entities = msgspec.json.decode(stored, type=dict[int, tuple[AnyComponent, ...]])
        copy = RaidGame.resume(game.setup, replace(before, entities=entities))
        events = msgspec.json.decode(msgspec.json.encode(copy.apply(command)), type=list[AnyEvent])
        assert game.apply(command) == events
        assert game.snapshot() == copy.snapshot()
        game.restore(before)


@pytest.mark.parametrize("seed", SEEDS)
def test_archeotech_comes_only_from_finds_and_awards_and_only_a_charge_ends_engaged(seed):
    for game, _, command in random_play(seed):
        trial = RaidGame.resume(game.setup, game.snapshot())
        events, gain = trial.apply(command), 0
        for event in events:
            if isinstance(event, Searched):
                gain += event.found - sum(
                    game.state.everyone[find.source].archeotech
                    for find in event.finds
                    if find.source in game.state.everyone
                )
            gain += event.amount if isinstance(event, Awarded) else 0
            gain -= event.price if isinstance(event, GearTaken) else 0
        before, after = (sum(model.archeotech for model in it.state.characters) for it in (game, trial))
        assert after == before + gain
        if isinstance(command, cmd.Move):
            assert not trial.state.engaged(command.model)
        elif isinstance(command, cmd.Charge) and any(
            isinstance(event, Moved) and event.pace is Pace.CHARGE for event in events
        ):
            assert command.target in [foe.id for foe in trial.state.engaged(command.model)]


@pytest.mark.parametrize("seed", range(3))
def test_twins_that_differ_in_the_dice_to_come_look_the_same(seed):
    for game, legal, _ in random_play(seed):
        twin, seat = RaidGame.resume(game.setup, replace(game.snapshot(), seed=seed + 1)), game.decision.seat
        views = (
            game.view(seat),
            twin.view(seat),
            game.rebuild_view(seat, game.setup, game.snapshot().entities),
        )
        assert all(view.everyone == game.state.everyone and view.legal() == legal for view in views)
        assert views[0].determinize(3).snapshot() == views[1].determinize(3).snapshot()
        assert not hasattr(views[0], "dice")


@pytest.mark.parametrize("seed", [*range(5), 16])
def test_undo_then_redo_and_save_then_load_change_nothing(seed):
    start = small_raid(seed)
    session, undone = Session.from_game(start, dict.fromkeys(start.seats, PERSON)), 0
    for step, (game, _, command) in enumerate(random_play(seed)):
        before = session.snapshot()
        assert before == game.snapshot()
        session.apply(command)
        after = session.snapshot()
        if not session.undo_refusal:
            session.undo()
            assert session.snapshot() == before
            session.redo()
            undone += 1
        assert session.snapshot() == after
        assert after.rolled == before.rolled or session.undo_refusal
        if step % 25 == 0:
            session = saves.load(saves.save(session))
    assert undone


def test_random_play_reaches_every_command_and_nearly_every_event():
    commands, events = set(), set()
    for seed in SEEDS:
        for game, _, command in random_play(seed):
            commands.add(type(command))
            before = game.snapshot()
            events.update(map(type, game.apply(command)))
            game.restore(before)
    assert commands == set(cmd.AnyCommand.__args__)
    assert len(set(AnyEvent.__args__) - events) <= 3
