"""Picks the shipped raider's figure that is nearest to an imported character."""

from ..appearance import DEFAULT_FIGURE
from ..characters import Fields
from ..profile_fields import key_of
from ..raid_data import read_raid_file


def raider_figure(fields: Fields) -> str:
    marks = (fields["name"], fields.get("faction", ""), *fields["keywords"])
    said = " ".join(f"_{key_of(mark)}_" for mark in marks)

    def says(words: list[str]) -> bool:
        return any(f"_{key_of(word)}_" in said for word in words)

    for row in read_raid_file("figures")["rows"]:
        if says(row["factions"]) and ("words" not in row or says(row["words"])):
            return str(row["figure"])
    return DEFAULT_FIGURE
