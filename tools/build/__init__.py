"""Makes the archive that players download. `python -m tools.build` runs it."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DIST = ROOT / "dist"
# This is the one folder that an archive holds.
FOLDER_NAME = "Derelict"
# Windows takes Derelict.exe and derelict.exe for the same file, so the one with no console has this name.
WINDOWS_GAME = "Play Derelict"
