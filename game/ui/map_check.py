"""The part of checking a map that needs this system's fonts."""

from msgspec.structs import replace

from ..content.decor import Label
from ..content.maps import Problem, Report
from ..content.problems import quote


def with_font_warning(report: Report) -> Report:
    layout = report.sketch.draft
    if layout is None:
        return report
    # It imports pygame, which is slow to load and not needed to list maps or to refuse one.
    from .widgets import text

    images = (stamp.sprite.image for stamp in (*report.decor.below, *report.decor.above))
    labels = [image.text for image in images if isinstance(image, Label)]
    letters = text.missing(" ".join([layout.title, layout.briefing, *labels]))
    if not letters:
        return report
    warning = Problem(
        f"No font on this computer has the characters {quote(''.join(letters))}, so they are drawn as boxes.",
        "Install a font that has them, such as one of the Noto family.",
    )
    return replace(report, warnings=(*report.warnings, warning))
