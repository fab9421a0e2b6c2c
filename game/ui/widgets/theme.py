"""These are the interface's colours."""

Colour = tuple[int, int, int]

CYAN: Colour = (96, 220, 255)
AMBER: Colour = (255, 196, 70)
RED: Colour = (255, 96, 84)
GREEN: Colour = (120, 255, 160)

TEXT: Colour = (232, 238, 244)
MUTED: Colour = (158, 172, 188)
FAINT: Colour = (104, 116, 132)
# This is the colour of text on amber.
INK: Colour = (20, 16, 8)

BACK: Colour = (7, 10, 15)
PANEL: Colour = (13, 18, 26)
RAISED: Colour = (24, 33, 46)
SELECTED: Colour = (17, 36, 50)
TRACK: Colour = (44, 55, 70)
EDGE: Colour = (58, 72, 90)


def mix(one: Colour, other: Colour, amount: float) -> Colour:
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(one, other, strict=True))
    return red, green, blue
