"""A game being played: seats, undo, saves, replays, leaderboard and settings."""
