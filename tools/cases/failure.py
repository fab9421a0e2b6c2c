"""How a case fails."""


class CaseFailedError(Exception):
    """The game did not do what the case says, or the case is miswritten."""
