"""Holds the screens of a campaign, from the list of runs to the ending."""
