"""The one kind of failure that is a player's to mend."""


class InputError(Exception):
    """A file, name or option is at fault. The message is for the player, and names the cause."""
