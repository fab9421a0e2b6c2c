from derelict.session.packs import switch_pack
from derelict.ui.audio import Audio
from derelict.ui.board import art
from derelict.ui.pack_assets import PackAssets
from tests.content.test_packs import pack, png


def test_a_packs_figure_is_drawn_at_the_usual_size_and_falls_back_when_it_is_off():
    assets = PackAssets(Audio())
    folder = pack("a", {"figures/scout.png": png(400, "RGB")})
    assets.follow()
    drawn = art.figure("scout", 64, 0)
    assert drawn.size == (96, 96)
    assert drawn.get_at((1, 1)).r > 250
    switch_pack(folder, False)
    assets.follow()
    assert art.figure("scout", 64, 0).get_buffer().raw == art.figure("custom", 64, 0).get_buffer().raw
