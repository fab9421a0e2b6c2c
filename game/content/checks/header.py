"""What a map's properties say that it is."""

from pathlib import Path

from ...board.layout import Layout, Mode, Objective
from .properties import PropertyReader
from .schema import BRIEFING, MODE, OBJECTIVE, TITLE


def heading(path: Path, form: PropertyReader) -> Layout:
    """A layout with no floor yet. A map with no title takes its file's name."""
    mode = Mode(form.choice(MODE))
    return Layout(
        title=" ".join(form.text(TITLE).split()) or path.stem.encode(errors="replace").decode(),
        sections=(),
        mode=mode,
        briefing=form.text(BRIEFING),
        objective=Objective(form.choice(OBJECTIVE)) if mode is Mode.MISSION else None,
    )
