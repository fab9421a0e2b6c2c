"""The top bar's count of open exits."""

from derelict.ui.kit import theme


def test_no_exit_left_is_not_shown_as_safe(hands, monkeypatch):
    hands.raid([("lieutenant", (5, 3))], exits=1)
    hands.app.change_settings(warn_idle=False)
    hands.press("backspace")
    hands.button("See the board")
    ui, written = hands.scene.ui, {}
    write = ui.text

    def record(words, *rest, **named):
        written[words] = rest
        return write(words, *rest, **named)

    monkeypatch.setattr(ui, "text", record)
    hands.app.draw()
    assert theme.RED in written["0 / 1"]
