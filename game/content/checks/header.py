"""What a map's properties say that it is."""

from pathlib import Path

from ...board.layout import Layout, Mode, Objective
from ..tiled.schema import BRIEFING, MODE, OBJECTIVE, STEALER_BRIEFING, TITLE
from .properties import PropertyReader


def read_header(path: Path, reader: PropertyReader) -> Layout:
    """Return a layout with no floor yet. A map with no title takes its file's name."""
    mode = Mode(reader.choice(MODE))
    return Layout(
        title=" ".join(reader.text(TITLE).split()) or path.stem.encode(errors="replace").decode(),
        sections=(),
        mode=mode,
        briefing=reader.text(BRIEFING),
        objective=Objective(reader.choice(OBJECTIVE)) if mode is Mode.MISSION else None,
        stealer_briefing=reader.text(STEALER_BRIEFING) if mode is Mode.MISSION else "",
    )
