"""What a map's properties say that it is."""

from pathlib import Path

from ...board.layout import Layout, Mode, Objective
from ..tiled.schema import BRIEFING, MODE, NONE, OBJECTIVE, STEALER_BRIEFING, TITLE
from .properties import PropertyReader


def _objectives(reader: PropertyReader) -> list[Objective | None]:
    chosen = reader.choices(OBJECTIVE)
    if OBJECTIVE not in reader.faulty and len(set(chosen)) < len(chosen):
        reader.refuse(OBJECTIVE, "names an objective twice", "list each one once")
    return [Objective(word) for word in dict.fromkeys(chosen) if word != NONE] or [None]


def classic_objectives(layout: Layout) -> tuple[Objective, ...]:
    """Return those that the map's property `objective` lists."""
    return (layout.objective, *layout.later_objectives) if layout.objective else ()


def read_header(path: Path, reader: PropertyReader) -> Layout:
    """Return a layout with no floor yet. A map with no title takes its file's name."""
    mode = Mode(reader.choice(MODE))
    first, *later = _objectives(reader) if mode is Mode.MISSION else [None]
    return Layout(
        title=" ".join(reader.text(TITLE).split()) or path.stem.encode(errors="replace").decode(),
        sections=(),
        mode=mode,
        briefing=reader.text(BRIEFING),
        objective=first,
        later_objectives=tuple(filter(None, later)),
        stealer_briefing=reader.text(STEALER_BRIEFING) if mode is Mode.MISSION else "",
    )
