"""The raid rules, a subject to a module."""
