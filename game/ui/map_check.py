"""Holds the parts of checking a map that need pygame: its image decoder and this system's fonts."""

from io import BytesIO

from msgspec.structs import replace

from ..board.scenario import ShowText
from ..content.checks.report import Report
from ..content.decor import ImageData, Label
from ..content.problems import Problem, quote


def image_decodes(image: str | ImageData) -> bool:
    """Try the decoder that the screen will use, as a sound header says nothing of the rest."""
    # pygame is slow to load, and not needed to list maps or to refuse one.
    import pygame

    try:
        pygame.image.load(image if isinstance(image, str) else BytesIO(image.data))
    except (OSError, pygame.error):
        return False
    return True


def with_font_warning(report: Report) -> Report:
    layout = report.partial.draft
    if layout is None:
        return report
    # It imports pygame, which is slow to load and not needed to list maps or to refuse one.
    from .widgets import text

    images = (stamp.sprite.image for stamp in (*report.decor.below, *report.decor.above))
    labels = [image.text for image in images if isinstance(image, Label)]
    story = [it.text for trigger in layout.triggers for it in trigger.actions if isinstance(it, ShowText)]
    story += [layout.victory_text, layout.defeat_text, *(goal.text for goal in layout.objectives)]
    story += [layout.stealer_victory_text, layout.stealer_defeat_text]
    story += [goal.stealer_text for goal in layout.objectives]
    letters = text.missing(
        " ".join([layout.title, layout.briefing, layout.stealer_briefing, *labels, *story])
    )
    if not letters:
        return report
    warning = Problem(
        f"No font on this computer has the characters {quote(''.join(letters))}, so they are drawn as boxes.",
        "Install a font that has them, such as one of the Noto family.",
    )
    return replace(report, warnings=(*report.warnings, warning))
