"""Reads the army rosters that BattleScribe and New Recruit export."""
