"""Words where a run stands, and what is at stake in it."""

from ...campaign.state import Run, Stage
from ...content.campaigns.campaign import Mission
from ...session.runfile import About


def standing(about: About) -> str:
    if about.finished:
        return f"Ended: {about.ending}"
    if about.stage is Stage.DEBRIEF:
        return "At the debrief"
    if about.stage is Stage.MISSION:
        return f"In {about.mission}"
    return ", ".join(filter(None, (about.act, f"mission {about.step} of {about.steps}")))


def loss(run: Run, mission: Mission) -> str:
    return "ends the run" if mission.vital or run.ground <= 1 else "costs 1 ground"
