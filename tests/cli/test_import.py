import json

from derelict.cli.main import main
from derelict.content.characters import own_characters
from tests.content.rosters import ability, figures, gun, hero, write_roster


def roster(folder):
    pilot = hero(gun(number=2), ability("Whistling", "It whistles."))
    return str(write_roster(folder / "list.rosz", hero(name="Giant", stats=figures(W="9")), pilot))


def test_json_lists_the_characters_in_order_and_saves_nothing(tmp_path, capsys):
    assert main(["import", roster(tmp_path), "--json"]) == 0
    giant, pilot = json.loads(capsys.readouterr().out)
    assert (giant["name"], giant["eligible"], giant["why_not"]) == ("Giant", False, ["wounds"])
    assert (pilot["M"], pilot["W"], pilot["invuln"], pilot["left_out"]) == ('6"', "4", None, ["Whistling"])
    assert [(weapon["name"], weapon["count"]) for weapon in pilot["weapons"]] == [("Rivet gun", 3)]
    assert own_characters() == []


def test_saving_twice_keeps_the_first_file(tmp_path, capsys):
    assert main(["import", roster(tmp_path), "--save"]) == 0
    said = capsys.readouterr().out
    assert "6 wounds or fewer" in said and "Left out: Whistling" in said
    (first,) = own_characters()
    first.path.write_text(first.path.read_text().replace("Pilot", "Mine"))
    assert main(["import", roster(tmp_path), "--save"]) == 0
    assert sorted(each.profile.name for each in own_characters()) == ["Mine", "Pilot"]


def test_a_missing_roster_is_bad_input(tmp_path, capsys):
    assert main(["import", str(tmp_path / "gone.ros")]) == 1
    assert "gone.ros: There is no such file." in capsys.readouterr().err
