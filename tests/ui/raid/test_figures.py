from derelict.content.raid_data import raid_data
from derelict.ui.widgets.shapes import ASSETS


def test_every_raid_model_has_a_figure_and_a_portrait_of_its_own():
    figures = [profile.figure for profile in (*raid_data().raiders.values(), *raid_data().nurgle.values())]
    for kind in ("figures", "portraits"):
        pictures = {
            (ASSETS / "art" / kind / f"{name}.png").read_bytes() for name in (*figures, "prisoner", "custom")
        }
        assert len(pictures) == len(figures) + len(("prisoner", "custom"))
