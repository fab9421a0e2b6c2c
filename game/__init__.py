"""Derelict. The public surface is the command line and the file formats; every module is private."""
