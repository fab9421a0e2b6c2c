"""Carries a guest's own character to a host, which reads it as it would a dropped file."""

from hashlib import sha256
from io import BytesIO
from typing import Annotated

import tomlkit
from msgspec import Meta, Struct
from msgspec.structs import replace

from ..content.appearance import Appearance
from ..content.characters import (
    LARGEST_FILE,
    OWN_PREFIX,
    Fields,
    own_characters,
    parse_fields,
    profile_of,
    read_text,
)
from ..content.packs.active import content, figures
from ..content.packs.media import check_picture
from ..content.packs.merge import shipped_content
from ..content.pictures import find_picture, received_pictures_folder, small_picture
from ..content.profile_fields import key_of
from ..core.errors import InputError
from ..raid.setup import Profile
from ..session.store import write_atomically

MOST_PICTURE_BYTES = 300_000
MOST_CACHED_PICTURES = 64


class CharacterOffer(Struct, frozen=True):
    """It has the `id` of a character that the host knows, or else the `text` of a character file."""

    id: Annotated[str, Meta(max_length=80)] = ""
    text: Annotated[str, Meta(max_length=LARGEST_FILE)] = ""
    picture: Annotated[bytes, Meta(max_length=MOST_PICTURE_BYTES)] = b""


def _without(fields: Fields, name: str) -> Fields:
    return {key: value for key, value in fields.items() if key_of(key) != name}


def offer_character(profile: Profile) -> CharacterOffer:
    """Describe one of this machine's characters. Its file's name and comments stay here."""
    if profile == shipped_content().raid.raiders.get(profile.id):
        return CharacterOffer(profile.id)
    if profile.id in content().raid.raiders:
        fields = content().tables["raid_raiders"][profile.id]
    elif path := next((own.path for own in own_characters() if own.profile == profile), None):
        fields = parse_fields(read_text(path))
    else:
        raise InputError(f"{profile.name} is no longer among your characters.")
    look = Appearance.of(profile.figure)
    fields = {"figure": look.figure} | _without(_without(fields, "picture"), "figure")
    return CharacterOffer("", tomlkit.dumps(fields), (look.picture and find_picture(look.picture)) or b"")


def _keep_picture(data: bytes) -> str:
    """Store it in a bounded cache, so that a game which is served again still has it."""
    check_picture(data)
    data, folder = small_picture(BytesIO(data), "The picture"), received_pictures_folder()
    path = folder / f"{sha256(data).hexdigest()[:16]}.png"
    write_atomically(path, data)
    others = sorted(set(folder.glob("*.png")) - {path}, key=lambda each: -each.stat().st_mtime)
    for old in others[MOST_CACHED_PICTURES - 1 :]:
        old.unlink(missing_ok=True)
    return path.name


def accept_character(offer: CharacterOffer) -> Profile:
    """Return the character if it may raid, or raise an `InputError` that says why not."""
    if not offer.text:
        if offer.id not in content().raid.raiders:
            raise InputError("The host does not have that character.")
        return content().raid.raiders[offer.id]
    if len(offer.text.encode(errors="replace")) > LARGEST_FILE:
        raise InputError(f"It is larger than {LARGEST_FILE // 1024} KB, the limit for a character.")
    # A guest who could name a picture would be sent that file of the host's.
    fields = _without(parse_fields(offer.text), "picture")
    if not any(key_of(key) == "figure" and value in figures() for key, value in fields.items()):
        fields = _without(fields, "figure")
    profile = profile_of(fields)
    look = Appearance.of(profile.figure)._replace(
        picture=_keep_picture(offer.picture) if offer.picture else ""
    )
    return replace(profile, id=OWN_PREFIX + key_of(profile.name), figure=look.key)
