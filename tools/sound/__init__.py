"""Synthesises every sound in assets/sounds: python -m tools.sound [NAME ...]"""
