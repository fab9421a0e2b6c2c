"""Keeps the screen's pictures and sounds in step with the packs in force."""

from ..content.packs.active import content
from .audio import Audio
from .board import art
from .widgets import shapes
from .widgets.appearance import round_picture
from .widgets.soldier_portrait import soldier_portrait


class PackAssets:
    def __init__(self, audio: Audio) -> None:
        self._audio = audio
        self._media: object = None

    def follow(self) -> None:
        """Drop what was loaded, if the packs have changed since."""
        if (media := content().media) is not self._media:
            self._media = media
            art.forget_sprites()
            shapes.forget_portraits()
            round_picture.cache_clear()
            soldier_portrait.cache_clear()
            self._audio.forget_sounds()
