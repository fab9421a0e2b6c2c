"""Packs: folders and zips of data that are laid over the shipped content."""
