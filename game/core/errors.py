"""Failures that the player can mend are reported with one exception."""


class InputError(Exception):
    """A file, name or option is at fault. The message is for the player, and names the cause."""
