import zlib
from io import BytesIO

import msgspec
import pytest
from msgspec.structs import replace
from PIL import Image

from derelict.content.appearance import Appearance
from derelict.content.characters import EXAMPLE, characters_folder, load_character
from derelict.content.decor import Decor, ImageData, Label, Sprite, Stamp
from derelict.content.folders import ASSETS, SHIPPED_MAPS
from derelict.content.maps import find_map, load_map
from derelict.content.packs.active import asset, content, refresh
from derelict.content.packs.files import packs_folder
from derelict.content.pictures import pictures_folder, received_pictures_folder
from derelict.content.raids import find_character, raid_setup
from derelict.content.squads import mission_setup
from derelict.core.errors import InputError
from derelict.net import shared_characters
from derelict.net.bundle import Bundle, forget_bundle, open_bundle, pack_bundle, use_bundle
from derelict.net.setup_check import check_setup
from derelict.net.shared_characters import CharacterOffer, accept_character, offer_character
from derelict.net.shared_decor import SharedDecor
from derelict.raid.setup import Amount
from derelict.sim.plan import BatchPlan

SCOUT = 'name = "Scout"\nM = 6\nT = 4\nW = 3\n'
KNIFE = 'weapons = [{ name = "Knife", range = "melee", A = 3, WS = "3+", S = 4, D = 1 }]\n'


def picture(colour="red", size=(32, 32), kind="PNG", **options):
    Image.new("RGB", size, colour).save(data := BytesIO(), kind, **options)
    return data.getvalue()


def put(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def mission():
    return mission_setup(load_map(find_map("mission-1")).layout)


def raid(character):
    return raid_setup(load_map(find_map("baccillum-dulcis")).layout, [("Guest", character)])


def test_a_maps_art_arrives_without_its_folder_or_its_metadata(tmp_path):
    exif = Image.Exif()
    exif[0x013B] = "a private note"
    photo = put(tmp_path / "private-folder" / "deck.jpg", picture(kind="JPEG", exif=exif))
    label = Sprite(Label("Hold", 0.5, (1, 2, 3), True, False, (0.5, 0)))
    shipped = Sprite(str(ASSETS / "art" / "hulk.jpg"), (0, 0, 8, 8))
    above = Stamp(label, 1, 2), Stamp(shipped, 3, 4, degrees=90)
    data = pack_bundle(mission(), Decor((Stamp(Sprite(str(photo), flip_x=True), 5, 6),), (), above, False))
    bundle = msgspec.msgpack.decode(data, type=Bundle)
    assert b"private" not in data + zlib.decompress(bundle.decor.placing)
    assert len(bundle.decor.images) == 1
    decor = use_bundle(data)
    assert (decor.above, decor.deck, decor.below[0].x, decor.below[0].sprite.flip_x) == (
        above,
        False,
        5,
        True,
    )
    assert Image.open(BytesIO(decor.below[0].sprite.image.data)).size == (32, 32)


def test_a_lost_image_leaves_the_games_own_deck():
    decor = Decor((Stamp(Sprite(ImageData(b"rubbish")), 1, 1),), deck=False, walls=False)
    assert use_bundle(pack_bundle(mission(), decor)) == Decor()


def test_only_the_packs_files_in_play_travel_and_none_is_written(home, tmp_path, monkeypatch):
    model = mission().forces[0].recruits[0].profile
    put(packs_folder() / "mine" / "figures" / f"{model}.png", picture())
    put(packs_folder() / "mine" / "figures" / "unused.png", picture("blue"))
    put(packs_folder() / "mine" / "gun_looks.toml", b'[bolt]\ncolour = "green"\n')
    refresh()
    look, data = content().mission.gun_looks["bolt"], pack_bundle(mission(), Decor())
    monkeypatch.setenv("DERELICT_HOME", str(tmp_path))
    use_bundle(data)
    assert asset("figures", model).read() == picture()
    assert (asset("figures", "unused"), content().mission.gun_looks["bolt"]) == (None, look)
    assert not [*tmp_path.iterdir()]
    forget_bundle()
    assert asset("figures", model).is_relative_to(ASSETS)


@pytest.mark.parametrize(
    "change",
    [
        {"files": [("figures", "../up", picture())]},
        {"files": [("maps", "one", picture())]},
        {"files": [("figures", "wide", picture(size=(600, 600)))]},
        {"files": [("sounds", "ping", b"rubbish")]},
        {"decor": SharedDecor([picture(size=(9000, 1))], b"")},
        {"decor": SharedDecor([], zlib.compress(bytes(30_000_000), 1))},
    ],
)
def test_a_faulty_bundle_is_refused_and_the_art_is_plain(change):
    sound = msgspec.msgpack.decode(pack_bundle(mission(), Decor()), type=Bundle)
    with pytest.raises(InputError):
        open_bundle(data := msgspec.msgpack.encode(replace(sound, **change)))
    assert use_bundle(data) == use_bundle(None) == Decor()


def test_a_bundle_cannot_name_a_file_of_the_guests(tmp_path):
    path = put(tmp_path / "own.png", picture())
    sprite = [str(path), None, False, False, False, None, None, 1.0, "normal"]
    placing = zlib.compress(msgspec.msgpack.encode([[sprite], [[]] * 4, True, True, "plain", []]))
    with pytest.raises(InputError):
        open_bundle(msgspec.msgpack.encode(Bundle(SharedDecor([], placing), [], [])))


def test_a_guests_character_and_picture_reach_the_host_and_the_others(tmp_path, monkeypatch):
    put(pictures_folder() / "private.png", picture())
    text = f'# A private remark.\npicture = "private.png"\n{SCOUT}{KNIFE}'
    own = load_character(put(characters_folder() / "private.toml", text.encode()))
    offer = offer_character(own)
    assert "private" not in offer.id + offer.text
    monkeypatch.setenv("DERELICT_HOME", str(tmp_path / "host"))
    taken = accept_character(offer)
    assert replace(taken, id=own.id, figure=own.figure) == own
    data = pack_bundle(raid(taken), Decor())
    monkeypatch.setenv("DERELICT_HOME", str(tmp_path / "other"))
    use_bundle(data)
    assert Image.open(asset("pictures", Appearance.of(taken.figure).picture)).getpixel((9, 9))[0] == 255


def test_shipped_and_example_characters_arrive_whole():
    assert accept_character(offer_character(find_character("farseer"))) == find_character("farseer")
    own = load_character(put(characters_folder() / "example.toml", EXAMPLE.read_bytes()))
    assert replace(accept_character(offer_character(own)), id=own.id) == own


def test_a_guest_cannot_ask_for_a_picture_of_the_hosts():
    put(pictures_folder() / "own.png", picture())
    assert accept_character(CharacterOffer(text=f'Picture = "own.png"\n{SCOUT}{KNIFE}')).figure == "custom"


@pytest.mark.parametrize(
    ("offer", "message"),
    [
        (CharacterOffer(text=SCOUT.replace("W = 3", "W = 40") + KNIFE), "wounds or fewer"),
        (CharacterOffer(text=f"epic = true\n{SCOUT}{KNIFE}"), "may not be"),
        (CharacterOffer(text=SCOUT + KNIFE, picture=b"rubbish"), "not a PNG"),
        (CharacterOffer("poxwalker"), "does not have"),
    ],
)
def test_a_guests_character_meets_the_local_checks(offer, message):
    with pytest.raises(InputError, match=message):
        accept_character(offer)


def test_the_cache_of_pictures_is_bounded(monkeypatch):
    monkeypatch.setattr(shared_characters, "MOST_CACHED_PICTURES", 2)
    for colour in "red", "green", "blue":
        last = accept_character(CharacterOffer(text=SCOUT + KNIFE, picture=picture(colour)))
    kept = [path.name for path in received_pictures_folder().iterdir()]
    assert len(kept) == 2
    assert Appearance.of(last.figure).picture in kept


@pytest.mark.parametrize("path", sorted(SHIPPED_MAPS.glob("*.tmx")), ids=lambda path: path.stem)
def test_every_shipped_map_arrives_whole(path):
    loaded = load_map(path)
    check_setup(setup := BatchPlan(loaded.layout).setup(0))
    decor, _ = open_bundle(pack_bundle(setup, loaded.decor))
    assert (decor.look, decor.landmarks) == (loaded.decor.look, loaded.decor.landmarks)
    assert len(decor.above) == len(loaded.decor.above)


def test_a_setup_past_the_limits_is_refused():
    sound, scout = mission(), find_character("farseer")
    key, gun = next(iter(sound.weapons.items()))
    swarm = replace(scout, weapons=(replace(scout.weapons[0], attacks=Amount(dice=5000)),))
    for setup in (
        replace(sound, layout=replace(sound.layout, sections=(*sound.layout.sections, ((9000, 0),)))),
        replace(sound, layout=replace(sound.layout, deployments=())),
        replace(sound, weapons=sound.weapons | {key: replace(gun, dice=40)}),
        replace(sound, rules=replace(sound.rules, bag=(10**5,))),
        replace(sound, weapons={}),
        raid(swarm),
    ):
        with pytest.raises(InputError, match="cannot be played"):
            check_setup(setup)
