"""Writes campaigns for tests, most of them as changes to the starter."""

import shutil
from pathlib import Path

from derelict.content.campaigns.starter import write_starter_campaign


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def starter(folder, *changes):
    """Each change is a text of campaign.toml and what takes its place."""
    write_starter_campaign(folder)
    for old, new in changes:
        edit(folder / "campaign.toml", old, new)
    return folder


def zipped(folder, into):
    return Path(shutil.make_archive(str(into / folder.name), "zip", folder.parent, folder.name))
