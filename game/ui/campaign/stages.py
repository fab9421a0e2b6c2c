"""Opens the screen for whatever a run is waiting for."""

from ...campaign.state import Stage
from ...content.packs.active import use_campaign
from ...session.runs import StoredRun
from ..app import App
from .briefing import RunBriefingScene
from .debrief import DebriefScene
from .hulk_map import HulkMapScene
from .story import EndingScene


def show_run(app: App, stored: StoredRun) -> None:
    use_campaign(stored.run.campaign.path)
    match stored.run.stage:
        case Stage.ROUTE:
            app.home(HulkMapScene(app, stored))
        case Stage.SQUAD:
            app.home(HulkMapScene(app, stored), RunBriefingScene(app, stored))
        case Stage.MISSION:
            app.navigator.play(stored.session())
        case Stage.DEBRIEF:
            app.home(DebriefScene(app, stored))
        case Stage.ENDED:
            app.home(EndingScene(app, stored))
