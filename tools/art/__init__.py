"""Bakers for the images in assets/art."""
