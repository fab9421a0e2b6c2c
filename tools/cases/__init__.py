"""Runs rule cases through the real game. docs/developing/rule-cases.md has the format."""
