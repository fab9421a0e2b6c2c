"""The views of both modes offer the same services, and answer as the game does."""

import pickle

from derelict.session.modes import ruleset
from tests.session.games import both_modes, new_session, random_commands


@both_modes
def test_a_view_answers_as_the_game_does_even_when_rebuilt_or_pickled(mode):
    game_type, session = ruleset(mode).game, new_session(mode)
    for command in random_commands(session, 25, 1):
        game = game_type.resume(session.setup, session.snapshot())
        view = game.view(game.decision.seat)
        rebuilt = game_type.rebuild_view(view.seat, view.setup, view.entities)
        for one in (view, rebuilt, pickle.loads(pickle.dumps(view))):
            assert (one.decision, one.turn, one.outcome) == (game.decision, game.turn, game.outcome)
            assert one.models == view.models
            assert one.check(command) == game.check(command)
            assert one.legal() == game.legal()
            assert one.determinize(3).decision == game.decision
        session.apply(command, view.seat)
