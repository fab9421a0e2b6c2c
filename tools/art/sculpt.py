"""Miniatures from solid shapes: a height buffer seen from above, lit by one lamp.

x runs right, y runs down the picture and z towards the viewer, all in the caller's units.
Angles are degrees, clockwise. Where shapes overlap the higher surface wins.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor
from scipy import ndimage

Field = NDArray[np.float32]
Point = tuple[float, float]
Point3 = tuple[float, float, float]
Joint = tuple[float, float, float, float]
"""x, y, z and radius."""
Surface = Callable[[Field, Field], tuple[NDArray[np.bool_], Field]]

EMPTY = -4.0
LAMP = np.array([-0.45, -0.55, 0.70], np.float32)
OUTLINE = "#06070c"


def rgb(colour: str) -> Field:
    return np.array(ImageColor.getrgb(colour), np.float32) / 255


def blur(field: Field, pixels: float) -> Field:
    """Approximate a Gaussian blur by two box passes, at the same cost for any radius."""
    size = (2 * round(pixels * 0.7) + 1,) * 2 + (1,) * (field.ndim - 2)
    return ndimage.uniform_filter(ndimage.uniform_filter(field, size), size)


def noise(shape: tuple[int, ...], cell: float, seed: int, octaves: int = 4) -> Field:
    """Return cloudy noise of deviation 1, whose largest features are `cell` pixels across."""
    random = np.random.default_rng(seed)
    height, width = shape[:2]
    total = np.zeros((height, width), np.float32)
    for octave in range(octaves):
        step = cell / 2**octave
        grid = random.standard_normal((int(height / step) + 2, int(width / step) + 2), np.float32)
        layer = Image.fromarray(grid).resize((width, height), Image.Resampling.BICUBIC)
        total += np.asarray(layer) * 0.55**octave
    return total / total.std()


@dataclass(frozen=True)
class Material:
    colour: str
    gloss: float = 0.4
    metal: float = 0.0
    glow: float = 0.0
    wear: float = 0.0
    """How chipped and stained it is."""
    rough: float = 0.0
    """How lumpy its surface is."""

    def toned(self, factor: float) -> "Material":
        """Return the same stuff, darker (below 1) or lighter."""
        red, green, blue = (np.clip(rgb(self.colour) * factor, 0, 1) * 255).astype(int)
        return replace(self, colour=f"#{red:02x}{green:02x}{blue:02x}")


def _transform(x: float, y: float, angle: float, scale: float = 1, flip: bool = False) -> NDArray[np.float64]:
    cos, sin = np.cos(np.radians(angle)) * scale, np.sin(np.radians(angle)) * scale
    side = -1 if flip else 1
    return np.array([[cos * side, -sin, x], [sin * side, cos, y], [0, 0, 1]])


class Sculpture:
    """A picture of `size` pixels at `unit` pixels to the unit, with (0, 0) at `origin` or its centre."""

    def __init__(
        self, size: tuple[int, int], unit: float, *, supersample: int = 3, origin: Point | None = None
    ) -> None:
        self.size = size
        self.unit = unit * supersample
        shape = (size[1] * supersample, size[0] * supersample)
        self.height: Field = np.full(shape, EMPTY, np.float32)
        self.slope: Field = np.zeros((*shape, 2), np.float32)
        self.stuff = np.zeros(shape, np.int16)
        self.materials: dict[Material, int] = {Material(OUTLINE, gloss=0): 0}
        x, y = origin or (size[0] / 2, size[1] / 2)
        self._to_pixels = _transform(x * supersample, y * supersample, 0, self.unit)
        self._floor, self._scale = 0.0, 1.0
        self._mode = "add"
        self._fillet = 0.0

    @contextmanager
    def placed(
        self, x: float = 0, y: float = 0, z: float = 0, angle: float = 0, scale: float = 1, flip: bool = False
    ) -> Iterator[None]:
        """Shapes inside are given relative to this place."""
        before = self._to_pixels, self._floor, self._scale
        self._to_pixels = self._to_pixels @ _transform(x, y, angle, scale, flip)
        self._floor += z * self._scale
        self._scale *= scale
        yield
        self._to_pixels, self._floor, self._scale = before

    def mirrored(self) -> Iterator[int]:
        """Runs a loop's body for the left (-1) and the right (1); the body describes the right."""
        for side in (-1, 1):
            with self.placed(flip=side < 0):
                yield side

    @contextmanager
    def _working(self, mode: str, fillet: float = 0) -> Iterator[None]:
        before = self._mode, self._fillet
        self._mode, self._fillet = mode, fillet
        yield
        self._mode, self._fillet = before

    def painting(self) -> AbstractContextManager[None]:
        """Shapes inside only colour what already stands above their own z."""
        return self._working("paint")

    def carving(self) -> AbstractContextManager[None]:
        """Shapes inside replace what is there, even if they are lower."""
        return self._working("carve")

    def melding(self, fillet: float = 0.08) -> AbstractContextManager[None]:
        """Shapes inside flow into what they touch, as flesh does."""
        return self._working("add", fillet)

    def ellipsoid(
        self, centre: Point3, radii: Point3, material: Material, angle: float = 0, power: float = 2
    ) -> None:
        """A `power` above 2 squares its outline off."""

        def surface(x: Field, y: Field) -> tuple[NDArray[np.bool_], Field]:
            room = 1 - np.abs(x / radii[0]) ** power - np.abs(y / radii[1]) ** power
            return room > 0, radii[2] * np.sqrt(np.maximum(room, 0))

        with self.placed(*centre, angle):
            self.add((-radii[0], -radii[1]), radii[:2], surface, material)

    def ball(self, centre: Point3, radius: float, material: Material) -> None:
        self.ellipsoid(centre, (radius, radius, radius), material)

    def capsule(self, joints: Sequence[Joint], material: Material) -> None:
        """Add a limb, pipe or horn through the joints."""
        for start, end in pairwise(joints):
            self._segment(start, end, material)

    def _segment(self, start: Joint, end: Joint, material: Material) -> None:
        run_x, run_y, rise, swell = (b - a for a, b in zip(start, end, strict=True))

        def surface(x: Field, y: Field) -> tuple[NDArray[np.bool_], Field]:
            along = np.clip((x * run_x + y * run_y) / (run_x**2 + run_y**2 or 1), 0, 1)
            room = (start[3] + swell * along) ** 2 - (x - along * run_x) ** 2 - (y - along * run_y) ** 2
            return room > 0, rise * along + np.sqrt(np.maximum(room, 0))

        reach = max(start[3], end[3])
        low = (min(0, run_x) - reach, min(0, run_y) - reach)
        with self.placed(*start[:3]):
            self.add(low, (max(0, run_x) + reach, max(0, run_y) + reach), surface, material)

    def box(
        self,
        top: Point3,
        half: Point,
        material: Material,
        bevel: float = 0.03,
        corner: float = 0.01,
        angle: float = 0,
    ) -> None:
        """`top` is the middle of its upper face; `half` is half its width and length."""

        def surface(x: Field, y: Field) -> tuple[NDArray[np.bool_], Field]:
            over_x, over_y = np.abs(x) - half[0] + corner, np.abs(y) - half[1] + corner
            outside = np.hypot(np.maximum(over_x, 0), np.maximum(over_y, 0))
            depth = corner - outside - np.minimum(np.maximum(over_x, over_y), 0)
            return depth > 0, np.minimum(depth - bevel, 0)

        with self.placed(*top, angle):
            self.add((-half[0], -half[1]), half, surface, material)

    def plate(self, points: Sequence[Point], top: float, material: Material, bevel: float = 0.03) -> None:
        """Add any simple polygon. A bevel wider than the plate gives a blade's ridge."""

        def surface(x: Field, y: Field) -> tuple[NDArray[np.bool_], Field]:
            inside = np.zeros(x.shape, bool)
            depth = np.full(x.shape, bevel, np.float32)
            for (ax, ay), (bx, by) in pairwise([*points, points[0]]):
                run_x, run_y = bx - ax, by - ay
                along = np.clip(((x - ax) * run_x + (y - ay) * run_y) / (run_x**2 + run_y**2), 0, 1)
                depth = np.minimum(depth, np.hypot(x - ax - along * run_x, y - ay - along * run_y))
                if run_y:
                    inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * run_x / run_y)
            return inside, 0.75 * (np.where(inside, depth, -depth) - bevel)

        xs, ys = zip(*points, strict=True)
        with self.placed(z=top):
            self.add((min(xs), min(ys)), (max(xs), max(ys)), surface, material)

    def ring(self, centre: Point3, radius: float, thickness: float, material: Material) -> None:
        def surface(x: Field, y: Field) -> tuple[NDArray[np.bool_], Field]:
            room = thickness**2 - (np.hypot(x, y) - radius) ** 2
            return room > 0, np.sqrt(np.maximum(room, 0))

        reach = radius + thickness
        with self.placed(*centre):
            self.add((-reach, -reach), (reach, reach), surface, material)

    def add(self, low: Point, high: Point, surface: Surface, material: Material) -> None:
        """Add any shape between two corners: `surface(x, y)` gives where it is and how high."""
        corners = self._to_pixels @ np.array([[low[0], high[0]] * 2, [low[1]] * 2 + [high[1]] * 2, [1] * 4])
        left, top = np.maximum(corners[:2].min(axis=1) - 2, 0).astype(int)
        right, bottom = np.minimum(corners[:2].max(axis=1) + 3, self.height.shape[::-1]).astype(int)
        if right - left < 2 or bottom - top < 2:
            return
        columns = np.arange(left, right, dtype=np.float32)[None, :] + 0.5
        rows = np.arange(top, bottom, dtype=np.float32)[:, None] + 0.5
        back = np.linalg.inv(self._to_pixels).astype(np.float32)
        inside, height = surface(*(a * columns + b * rows + c for a, b, c in back[:2]))
        self._merge(np.s_[top:bottom, left:right], inside, height * self._scale + self._floor, material)

    def _merge(
        self, window: tuple[slice, slice], inside: NDArray[np.bool_], height: Field, material: Material
    ) -> None:
        index = self.materials.setdefault(material, len(self.materials))
        below = self.height[window]
        if self._mode == "paint":
            self.stuff[window][inside & (below > self._floor)] = index
            return
        # Slopes are taken from each shape alone, so that one shape's edge does not smear over another.
        slope = np.clip(np.dstack(np.gradient(height * self.unit)[::-1]), -5, 5)
        shown = inside if self._mode == "carve" else inside & (height > below)
        if self._fillet:
            share = np.clip((height - below) / self._fillet, 0, 1)[..., None]
            slope = slope * share + self.slope[window] * (1 - share)
        self.slope[window][shown] = slope[shown]
        self.stuff[window][shown] = index
        below[shown] = height[shown]

    def finish(self, name: str) -> Field:
        """Return a Material field's value at each pixel."""
        values = [getattr(material, name) for material in self.materials]
        table = [rgb(value) for value in values] if name == "colour" else values
        return np.array(table, np.float32)[self.stuff]


def _normals(sculpture: Sculpture, seed: int) -> Field:
    lumps = np.dstack(np.gradient(noise(sculpture.height.shape, sculpture.unit * 0.09, seed + 1, 2))[::-1])
    slope = sculpture.slope + lumps * (sculpture.finish("rough") * sculpture.unit * 0.008)[..., None]
    normals = np.dstack([-slope, np.ones_like(sculpture.height)])
    return normals / np.linalg.norm(normals, axis=2, keepdims=True)


def _paintwork(sculpture: Sculpture, height: Field, seed: int, ink: float) -> Field:
    """Return flat colour as a painter would leave it: a wash in the recesses, pale edges, chips and grime."""
    colour, wear = sculpture.finish("colour"), sculpture.finish("wear")
    colour = colour * (1 + 0.035 * noise(height.shape, sculpture.unit * 0.15, seed))[..., None]
    hollow = blur(height, sculpture.unit * 0.016) - height
    grime = np.clip(noise(height.shape, sculpture.unit * 0.25, seed + 2) - 0.4, 0, 1) * wear * 0.45
    colour += (rgb("#3a2413") - colour) * grime[..., None]
    chips = (
        noise(height.shape, sculpture.unit * 0.06, seed + 3, 3) + np.clip(-hollow * 60, 0, 0.8) > 3.2 - wear
    )
    colour[chips & (wear > 0)] *= 0.45
    colour *= 1 - ink * np.clip(hollow * 50, 0, 0.75)[..., None]
    return colour + (np.clip(-hollow * 12, 0, 0.2))[..., None] * (0.35 + colour)


def _shadow(height: Field, unit: float) -> Field:
    """Return 1 where something stands between a pixel and the lamp."""
    hidden = np.zeros_like(height)
    for distance in (0.02, 0.04, 0.07, 0.11):
        shift = (round(-LAMP[1] * distance * unit * 1.4), round(-LAMP[0] * distance * unit * 1.4))
        blocker = np.roll(height, shift, (0, 1))
        hidden = np.maximum(hidden, np.clip((blocker - height - distance * 1.3) * 25, 0, 1))
    return blur(hidden, unit * 0.012)


def shade(sculpture: Sculpture, *, seed: int = 0, ink: float = 1.0, occlusion: float = 2.4) -> Field:
    """Return the lit colours, at the supersampled size; 1 is white and highlights may pass it."""
    solid = sculpture.height > EMPTY
    height = np.where(solid, sculpture.height, sculpture.height[solid].min())
    normals = _normals(sculpture, seed)
    gloss, metal, glow = (sculpture.finish(name)[..., None] for name in ("gloss", "metal", "glow"))
    paint = _paintwork(sculpture, height, seed, ink)

    lit = 1 - 0.6 * _shadow(height, sculpture.unit)[..., None]
    facing = (normals @ LAMP)[..., None]
    light = rgb("#525d78") + np.clip(facing, 0, 1) * lit * rgb("#fff2d9") * 1.02
    # Metal mirrors a bright sky, a dark horizon and a paler floor.
    light *= 1 + metal * 0.38 * np.sin(facing * 9.5 - 0.6)
    halfway = (LAMP + np.float32([0, 0, 1])) / np.linalg.norm(LAMP + np.float32([0, 0, 1]))
    mirror = np.clip(normals @ halfway, 0, 1)[..., None]
    shine = (0.62 * mirror**60 + 0.12 * mirror**9) * gloss * lit * (1 + metal * (paint * 1.6 - 0.6))
    rim = np.clip(normals @ np.float32([0.72, 0.66, -0.05]), 0, 1)[..., None] ** 3
    colour = paint * light + shine + rim * (0.3 + gloss) * (rgb("#1d3350") + paint * 0.22)
    colour *= np.clip(1 - occlusion * (blur(height, sculpture.unit * 0.08) - height), 0.35, 1)[..., None]

    flat = sculpture.finish("colour")
    core = flat * (0.75 + 0.4 * normals[..., 2:]) + 0.22 * normals[..., 2:] ** 8
    return colour * (1 - glow) + core * glow + blur(flat * glow, sculpture.unit * 0.05) * 0.55


def picture(colour: Field, alpha: Field, size: tuple[int, int]) -> Image.Image:
    """Return float colours and coverage as an RGBA image, scaled down to `size`."""
    pixels = (np.clip(np.dstack([colour, alpha]), 0, 1) * 255).round().astype(np.uint8)
    return Image.fromarray(pixels).resize(size, Image.Resampling.LANCZOS)


def render(sculpture: Sculpture, *, outline: float = 0.0, seed: int = 0, ink: float = 1.0) -> Image.Image:
    """Return the finished picture, clear where there is no shape, inside a dark line `outline` units wide."""
    solid = sculpture.height > EMPTY
    colour = np.where(solid[..., None], shade(sculpture, seed=seed, ink=ink), rgb(OUTLINE))
    covered = ndimage.distance_transform_edt(~solid) <= outline * sculpture.unit if outline else solid
    return picture(colour, covered.astype(np.float32), sculpture.size)
