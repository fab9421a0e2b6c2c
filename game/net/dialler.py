"""Opens a guest's link to a host."""

from .invitation import Invitation
from .limits import LIMITS, Limits
from .link import Link


def dial(invitation: Invitation, limits: Limits = LIMITS) -> Link:
    """Connect in the background. A failure shows in the link's `closed`, and perhaps its `final`."""
    from .sockets.client import DialledLink

    return DialledLink(invitation, limits)
