"""This package runs a game in progress, and stores saves, settings, results and the leaderboard."""
