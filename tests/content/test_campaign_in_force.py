from concurrent.futures import ThreadPoolExecutor

from derelict.content.packs.active import campaign_in_force, content, use_campaign


def test_a_check_in_the_background_leaves_the_games_campaign_in_force(tmp_path):
    (tmp_path / "campaign.toml").touch()
    (tmp_path / "weapons.toml").write_text("[storm_bolter]\ndice = 3\n", encoding="utf-8")
    plain, checking = content(), campaign_in_force(None)
    with ThreadPoolExecutor(1) as reader:
        reader.submit(checking.__enter__).result()
        use_campaign(tmp_path)
        own = content()
        assert reader.submit(content).result() is plain
        reader.submit(checking.__exit__, None, None, None).result()
    assert content() is own is not plain
