"""The top bar's count of open exits."""

from derelict.ui.widgets import theme


def test_no_exit_left_is_not_shown_as_safe(player, monkeypatch):
    player.raid([("lieutenant", (5, 3))], exits=1)
    player.app.change_settings(warn_idle=False)
    player.press("backspace")
    player.button("See the board")
    ui, written = player.scene.ui, {}
    write = ui.text

    def record(words, *rest, **named):
        written[words] = rest
        return write(words, *rest, **named)

    monkeypatch.setattr(ui, "text", record)
    player.app.draw()
    assert theme.RED in written["0 / 1"]
