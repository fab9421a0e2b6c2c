"""The enemy's unseen moves are shown together, and those in sight one by one."""

from derelict.mission import commands as cmd


def watch(player, board, facing):
    """Return the squares of both stealers in each frame, as they walk three squares west."""
    models = {"a": f"space_marine {facing}", "s": "stealer west", "t": "stealer west"}

    def script(ids):
        return [cmd.Step(ids[name], (x - n, 0)) for name, x in (("s", 6), ("t", 7)) for n in (1, 2, 3)]

    player.app.change_settings(interrupts="never")
    scene = player.sketch(board, models, script=script)
    player.press("backspace", wait=False)
    frames = []
    while not scene.at_rest or not frames:
        scene.update(1 / 120)
        pieces = scene.board._animation.state.pieces
        frames.append(tuple(pieces[player.ids[name]].square[0] for name in "st"))
    assert frames[-1] == (3, 4)
    assert all(front < back for front, back in frames)
    return frames


def test_unseen_stealers_walk_together_in_file(player):
    assert (5, 6) in watch(player, ["a.....st"], "west")


def test_a_stealer_in_sight_walks_alone(player):
    frames = watch(player, ["a.....st"], "east")
    assert {(5, 7), (4, 7), (3, 7)} <= set(frames)
