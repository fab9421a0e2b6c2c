from derelict.content.raids import roster
from derelict.ui.kit.shapes import ASSETS


def test_every_raid_model_has_a_figure_and_a_portrait_of_its_own():
    figures = [profile.figure for profile in (*roster().raiders.values(), *roster().nurgle.values())]
    for kind in ("figures", "portraits"):
        pictures = {
            (ASSETS / "art" / kind / f"{name}.png").read_bytes() for name in (*figures, "prisoner", "custom")
        }
        assert len(pictures) == 15 + 12 + 2
