"""Holds the rules of a run through a campaign. A `Run` is frozen, and each change returns a new one."""
