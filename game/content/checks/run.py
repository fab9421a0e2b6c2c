"""Reading one map and running every check on it."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from ...board.board import Board
from ...board.layout import Layout, Mode, Objective
from ..decor import Deck, Decor
from ..packs.active import campaign_in_force
from ..packs.files import campaign_holding
from ..problems import Findings, UnreadableError, listing, plain, quote
from ..tiled import schema
from ..tiled.document import Document, read_document
from ..tiled.files import Files
from ..tiled.images import ImageCheck
from ..tiled.layers import FLOOR, TILES
from ..tiled.scenery import decor_of, warn_missing_tiles
from ..tiled.schema import KINDS
from .floor import FloorInfo, find_sections, in_order
from .goals import kinds_used
from .header import classic_objectives, read_header
from .markers import Marker, read_markers
from .mission import mission_layout, mission_numbers
from .placement import warn_hidden, warn_misplaced
from .properties import PropertyReader
from .raid import raid_layout
from .report import PartialMap, Report
from .scenario import read_scenario


def _refuse_floorless(document: Document, findings: Findings) -> None:
    layers = [loaded.layer for loaded in document.loaded_layers]
    tile_layers = ", ".join(quote(layer.name) for layer in layers if layer.node.tag == TILES)
    if any(layer.is_floor for layer in layers):
        findings.refuse(f"The layer '{FLOOR}' has no tiles.", "Paint the squares that can be walked on.")
    elif any(plain(layer.name) == FLOOR for layer in layers):
        findings.refuse(
            f"The layer '{FLOOR}' is not a tile layer.",
            f"Add one with Layer > New > Tile Layer, name it '{FLOOR}' and paint on it.",
        )
    else:
        findings.refuse(
            f"The map has no tile layer named '{FLOOR}'{f', only {tile_layers}' if tile_layers else ''}.",
            f"In the Layers panel, give the name '{FLOOR}' to the layer that is to be walked on.",
        )


def _numbers(layout: Layout, reader: PropertyReader, findings: Findings) -> Layout:
    for field, objective in ((schema.KILLS, Objective.EXTERMINATE), (schema.TURNS, Objective.DEFEND)):
        ignored = layout.mode is Mode.MISSION and objective not in classic_objectives(layout)
        if ignored and reader.number(field) != field.default:
            findings.warn(
                f"The property {field.name} is ignored, as only the objective {objective} uses it.",
                "In Map > Map Properties, remove it or change the objective.",
            )
    if layout.mode is Mode.RAID:
        return replace(
            layout,
            exits_closed_per_round=reader.number(schema.EXITS_CLOSED),
            raiders=reader.number(schema.RAIDERS),
        )
    return mission_numbers(layout, reader)


def _in_use(markers: list[Marker], layout: Layout, findings: Findings) -> Iterator[Marker]:
    """Leave out, with a warning, the kinds that this mode or objective has no use for."""
    classic, wanted_by_own = classic_objectives(layout), kinds_used(markers)
    for name, kind in KINDS.items():
        alike = [marker for marker in markers if marker.kind == name]
        if layout.mode not in kind.modes:
            setting, wanted = f"mode is {layout.mode}", f"mode to {kind.modes[0]}"
        elif (
            layout.mode is Mode.MISSION
            and kind.objectives
            and name not in wanted_by_own
            and not set(classic) & set(kind.objectives)
        ):
            setting, wanted = (
                f"objective is {', '.join(classic) or schema.NONE}",
                f"objective to {' or '.join(kind.objectives)}",
            )
        else:
            yield from alike
            continue
        if squares := {square for marker in alike for square in marker.squares or [marker.centre]}:
            findings.warn(
                f"The {name} at {listing(squares)} is ignored, as the map's {setting}.",
                f"Delete it, or in Map > Map Properties set {wanted}.",
                squares,
            )


def _looks(reader: PropertyReader, markers: list[Marker]) -> Decor:
    chosen = [(it.reader.choice(schema.DECK_LOOK), it.squares) for it in markers if it.kind == "section"]
    own = tuple((Deck(look), squares) for look, squares in chosen if look != schema.AUTOMATIC)
    whole = reader.choice(schema.DECK_LOOK)
    return Decor(look=Deck.PLAIN if whole == schema.AUTOMATIC else Deck(whole), section_looks=own)


def _check_document(document: Document, files: Files, findings: Findings) -> tuple[PartialMap, Decor]:
    reader = PropertyReader(document.properties, findings)
    if (version := reader.number(schema.VERSION)) > schema.FORMAT:
        raise UnreadableError(
            f"The map is in format {version}, and this Derelict reads up to format {schema.FORMAT}.",
            "Install a newer Derelict to play it.",
        )
    reader.warn_misspelt(schema.MAP_FIELDS, document.properties)
    layout = _numbers(read_header(document.path, reader), reader, findings)
    if not document.floor:
        _refuse_floorless(document, findings)
    markers = read_markers(document, files.budget, findings)
    warn_misplaced(document, findings)
    warn_hidden(document, findings)
    if not document.floor:
        return PartialMap(), Decor()
    sections = tuple(
        find_sections(document.floor, [each for each in markers if each.kind == "section"], findings)
    )
    complete = not any(each.source.orphan and not each.source.kind for each in document.objects)
    info = FloorInfo(Board(sections), _in_use(markers, layout, findings), findings, complete)
    layout = replace(layout, sections=sections, doors=info.doors)
    scenario = read_scenario(layout, info, document, reader)
    if layout.mode is Mode.RAID:
        layout = raid_layout(scenario, info)
    else:
        layout = mission_layout(scenario, info, reader)
    placed = {
        kind: in_order(square for marker in markers if marker.kind == kind for square in marker.squares)
        for kind in KINDS
        if kind != "section"
    }
    triggers = tuple(marker.centre for marker in scenario.triggers)
    partial = PartialMap(
        document.floor, sections, {kind: at for kind, at in placed.items() if at}, layout, triggers
    )
    return partial, _looks(reader, markers)


def check_map(path: Path, decodes: ImageCheck | None = None) -> Report:
    """Report all that is wrong, and never raise. Without `decodes`, images go by their headers."""
    path = path.absolute()
    files, findings, partial, decor = Files(), Findings(), PartialMap(), Decor()
    try:
        document = read_document(path, files, findings, decodes)
        with campaign_in_force(campaign_holding(path)):
            partial, looks = _check_document(document, files, findings)
        drawn = decor_of(document, KINDS, files.budget)
        decor = replace(drawn, look=looks.look, section_looks=looks.section_looks)
        warn_missing_tiles(document, findings)
    except UnreadableError as error:
        findings.problems[error.problem] = None
    return Report(path, tuple(findings.problems), tuple(findings.warnings), files.sources, partial, decor)
