"""Bakers, benchmarks and other programs for developers. Run as `python -m tools.NAME`."""
